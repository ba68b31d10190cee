//! Whatever a game asks of a player: a turn, or a step of the opening protocol.

mod proposal;

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use fastrand::Rng;
use narabe_rules::{Action, Color, Game, Point, Status, Task};

use crate::openings::distinct_points;
use crate::score::MAX_ESTIMATE;
use crate::{Analysis, CannotSearch, Control, Engine, Limits, Line, Score, TimeBudget};

/// The searches of one decision plan for this share of its time; the rest is for their overheads.
const TIME_PLANNED: f64 = 0.85;
/// To turn a time into a number of things worth trying, and for a decision without any limit.
const NODES_PER_SECOND: f64 = 1e6;
/// So many of White's best 4th moves are weighed by the 5ths that they leave Black.
const FOURTHS: usize = 4;
/// A position within this of even was made so with care, and adding stones may spoil the plan.
const EVEN: i32 = 16;

/// What the engine does when it must act.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decision {
    /// At least one, and all by the same player.
    pub actions: Vec<Action>,
    /// What that player expects.
    pub score: Score,
    /// The depth of the last search.
    pub depth: u32,
    /// The nodes of all searches.
    pub nodes: u64,
}

impl Engine {
    /// Acts for the player who must, within the limits of one move. The seed varies the positions
    /// that it proposes; only an ordinary turn is reported depth by depth.
    pub fn decide(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: Control,
        seed: u64,
    ) -> Result<Decision, CannotSearch> {
        if game.status() != Status::Ongoing
            || matches!(game.task(), Task::Play(_)) && game.fifths().is_none()
        {
            let Analysis { lines, depth, nodes, .. } = self.search(game, limits, control)?;
            return Ok(Decision {
                actions: turn(&lines[0]).collect(),
                score: lines[0].score,
                depth,
                nodes,
            });
        }
        let time = limits.time.map(|time| time.planned().mul_f64(TIME_PLANNED));
        let by_depth = limits.depth.map(|depth| 100 << depth.min(20));
        let nodes = limits.nodes.or(by_depth).or(time.is_none().then_some(NODES_PER_SECOND as u64));
        let random = Rng::with_seed(seed);
        let mut thought =
            Thought { engine: self, control, time, nodes, random, depth: 0, searched: 0 };
        let (actions, score) = match game.task() {
            Task::Play(_) => thought.fourth(game, 1.0),
            Task::Propose(_) | Task::Declare { .. } => thought.propose(game, 1.0),
            Task::Choose { or_add, or_offer } => thought.choose(game, or_add > 0, or_offer.into()),
            Task::Offer { .. } => thought.offer(game, game.fifths().unwrap_or(1), 1.0),
            Task::Keep => thought.keep(game),
        };
        Ok(Decision { actions, score: Score(score), depth: thought.depth, nodes: thought.searched })
    }
}

/// Actions, and the score that their player expects.
type Plan = (Vec<Action>, i32);

/// The searches behind one decision. Each is given a share of the whole.
struct Thought<'a, 'b> {
    engine: &'a mut Engine,
    control: Control<'b>,
    time: Option<Duration>,
    nodes: Option<u64>,
    random: Rng,
    depth: u32,
    searched: u64,
}

impl Thought<'_, '_> {
    fn choose(&mut self, game: &Game, may_add: bool, may_offer: usize) -> Plan {
        let share = if may_add || may_offer > 0 { 0.6 } else { 1.0 };
        if may_offer > 0
            && let offers @ (_, 1..) = self.offer(game, may_offer, 1.0 - share)
        {
            return offers;
        }
        if game.fifths().is_some() {
            let for_black = self.worth(game, share);
            let color = if for_black >= 0 { Color::Black } else { Color::White };
            return (vec![Action::Choose(color)], for_black.abs());
        }

        let best = self.search(game, share, 1, vec![]).swap_remove(0);
        let (Score(score), mut next) = (best.score, game.clone());
        if may_add && score.abs() <= EVEN && self.random.bool() && next.play(Action::Add).is_ok() {
            let (stones, score) = self.propose(&next, 1.0 - share);
            return ([vec![Action::Add], stones].concat(), score);
        }
        let mut actions =
            vec![Action::Choose(if score >= 0 { game.to_move() } else { !game.to_move() })];
        // The search has also found the move, if free play starts with ours.
        if score >= 0 && next.play(actions[0]).is_ok() && !next.is_in_opening() {
            actions.extend(
                turn(&best).filter(|action| action.as_move().and_then(|it| it.point()).is_some()),
            );
        }
        (actions, score.abs())
    }

    /// Black's best 5ths. They are as good as the worst of them, which White will keep.
    fn offer(&mut self, game: &Game, count: usize, share: f64) -> Plan {
        let (offered, mut free): (Vec<Point>, _) = (game.offers().collect(), game.clone());
        free.end_opening();
        let (distinct, count) = (distinct_points(&free, &offered), count - offered.len());
        let lines = self.search(game, share, count, distinct);
        let offers = lines.iter().filter_map(|line| line.first().point()).map(Action::Offer);
        (offers.collect(), lines[lines.len() - 1].score.0)
    }

    fn keep(&mut self, game: &Game) -> Plan {
        let offers: Vec<Point> = game.offers().collect();
        let lines = self.search(game, 1.0, offers.len(), offers.clone());
        let worst = &lines[lines.len() - 1];
        (vec![Action::Keep(worst.first().point().unwrap_or(offers[0]))], -worst.score.0)
    }

    /// White's 4th move, when the number of 5ths is known.
    fn fourth(&mut self, game: &Game, share: f64) -> Plan {
        let (share, count, mut free) =
            (share / (FOURTHS + 1) as f64, game.fifths().unwrap_or(1), game.clone());
        free.end_opening();
        let lines = self.search(game, share, FOURTHS, free.legal_points().collect());
        let mut best: Option<Plan> = None;
        for played in lines.iter().map(Line::first) {
            if best.is_some() && self.is_out_of_time() {
                break;
            }
            free.play(played).expect("a search finds legal moves");
            let score = -self.offer(&free, count, share).1;
            free.undo();
            best = best.filter(|best| best.1 >= score).or(Some((vec![played.into()], score)));
        }
        best.expect("a search has a line")
    }

    /// Black's score if no more colours were to be chosen, given the 5ths that are still to come.
    fn worth(&mut self, game: &Game, share: f64) -> i32 {
        let for_black =
            |color: Color, score: i32| if color == Color::Black { score } else { -score };
        match (game.status(), game.fifths(), game.to_move()) {
            (Status::Won(winner), ..) => for_black(winner, 2 * MAX_ESTIMATE),
            (Status::Draw, ..) => 0,
            (_, None, mover) => for_black(mover, self.search(game, share, 1, vec![])[0].score.0),
            (_, Some(count), Color::Black) => self.offer(game, count, share).1,
            (_, Some(_), Color::White) => -self.fourth(game, share).1,
        }
    }

    /// The best lines if play were free from here.
    fn search(&mut self, game: &Game, share: f64, lines: usize, moves: Vec<Point>) -> Vec<Line> {
        let (clock, mut free) = (self.control.elapsed, game.clone());
        let start = clock();
        let time = self.time.map(|time| time.mul_f64(share).min(time.saturating_sub(start)));
        let nodes = self.nodes.map(|nodes| 1 + (nodes as f64 * share) as u64);
        let limits =
            Limits { time: time.map(TimeBudget::exactly), nodes, lines, moves, depth: None };
        let elapsed = &|| clock().saturating_sub(start);
        let control = Control { elapsed, stop: self.control.stop, report: &mut |_| {} };
        free.end_opening();
        let analysis = self.engine.search(&free, &limits, control).expect("the game goes on");
        (self.depth, self.searched) = (analysis.depth, self.searched + analysis.nodes);
        analysis.lines
    }

    fn is_out_of_time(&self) -> bool {
        self.control.stop.load(Relaxed)
            || self.time.is_some_and(|time| (self.control.elapsed)() >= time)
    }

    /// About how many nodes the whole decision can search.
    fn capacity(&self) -> f64 {
        let by_time = self.time.map_or(f64::MAX, |time| time.as_secs_f64() * NODES_PER_SECOND);
        by_time.min(self.nodes.map_or(f64::MAX, |nodes| nodes as f64))
    }
}

fn turn(line: &Line) -> impl Iterator<Item = Action> {
    line.turn().iter().map(|&played| played.into())
}
