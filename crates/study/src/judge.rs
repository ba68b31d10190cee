//! Weighs one move against the best, with the engine for estimates and the solver for wins.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use narabe_engine::{Control, Engine, Limits, Line};
use narabe_formats::NodeId;
use narabe_rules::{Color, End, Game, Move, Point, Status};

use crate::wins::Wins;
use crate::{ReviewedMove, Verdict};

/// From this win rate on, the solver is asked for a proof.
const WORTH_PROVING: f64 = 0.85;
/// Before a win is called missed, the solver gets this many times its nodes to show that it is kept.
const BENEFIT_OF_DOUBT: u64 = 10;
/// A lost player is faulted only for a defence that is at least so many stones shorter than the best.
const SHORTER_DEFENCE: i32 = 4;

/// A move with the position before it, from which the opening protocol has been dropped.
pub(crate) struct Turn {
    pub(crate) node: NodeId,
    pub(crate) number: usize,
    pub(crate) played: Move,
    pub(crate) before: Game,
    pub(crate) is_graded: bool,
    /// The only points that the protocol allowed, unless it is empty.
    pub(crate) choices: Vec<Point>,
}

/// What is known of a position.
pub(crate) struct Assessment {
    game: Game,
    /// The mover's.
    win_rate: f64,
    winner: Option<Color>,
    /// The solver's line for the mover's win.
    win: Option<Vec<Move>>,
    /// None once the game is over.
    best: Option<Line>,
}

impl Assessment {
    fn win_rate_of(&self, color: Color) -> f64 {
        match self.winner {
            Some(winner) => f64::from(winner == color),
            None if self.game.to_move() == color => self.win_rate,
            None => 1.0 - self.win_rate,
        }
    }
}

pub(crate) struct Judge<'a> {
    pub(crate) engine: &'a mut Engine,
    pub(crate) wins: Wins,
    pub(crate) limits: &'a Limits,
    pub(crate) solver_nodes: u64,
    pub(crate) elapsed: &'a dyn Fn() -> Duration,
    pub(crate) stop: &'a AtomicBool,
    /// The position before the move that was judged last, which is the next in the game.
    pub(crate) later: Option<Assessment>,
}

impl Judge<'_> {
    pub(crate) fn judge(&mut self, turn: &Turn) -> ReviewedMove {
        let &Turn { node, number, played, ref before, is_graded, ref choices } = turn;
        let color = before.to_move();
        let mut game = before.clone();
        game.play(played).expect("the move was checked");
        let known = self.later.take().filter(|later| later.game.to_set_up() == game.to_set_up());
        let mut after = known.unwrap_or_else(|| self.assess(&game, &[]));
        let mut own = self.assess(before, choices);
        let best = own.best.clone().expect("the game goes on");

        // A score can fairly be compared only with that of the same search.
        let alone = match played.point() {
            _ if best.first() == played => Some(best.clone()),
            Some(point) if game.status() == Status::Ongoing => {
                self.search_among(before, vec![point])
            }
            _ => None,
        };
        after.winner = after.winner.or(self.winner_after(&own, &after, played, alone.as_ref()));
        let estimate = alone.as_ref().filter(|_| after.winner.is_none());
        let win_rate = estimate.map_or(after.win_rate_of(color), |line| line.score.win_rate());
        let (best_line, best_win_rate) = self.best_beside(&own, turn, win_rate);

        let is_lost = after.winner == Some(!color);
        // A row that could have been made at once is missed even if the game stays won.
        let is_put_off = |win: &Vec<Move>| win.len() == 1 && game.status() == Status::Ongoing;
        let missed = own.win.clone().filter(|win| after.winner != Some(color) || is_put_off(win));
        let best_line = missed.clone().unwrap_or(best_line);
        let lasts = |line: &Line| line.score.mate().map_or(i32::MAX, i32::abs);
        let is_slower = alone.as_ref().is_some_and(|line| line.score < best.score);
        let is_hasty = is_lost
            && best_line[0] != played
            && alone.as_ref().is_some_and(|line| {
                lasts(line) <= lasts(&best) - SHORTER_DEFENCE || best_win_rate > 0.0
            });
        let verdict = match Verdict::of_cost(best_win_rate - win_rate) {
            _ if missed.is_some() => Verdict::MissedWin,
            _ if self.is_forced(before, played) => Verdict::Forced,
            Verdict::Best | Verdict::Good if is_hasty => Verdict::Inaccuracy,
            Verdict::Best
                if best_line[0] != played && (is_lost || own.winner.is_some() && is_slower) =>
            {
                Verdict::Good
            }
            verdict => verdict,
        };
        let allows = match after.win {
            _ if !is_lost || game.status() != Status::Ongoing => None,
            Some(line) if game.to_move() != color => Some(line),
            _ => self.prove(&game, !color, BENEFIT_OF_DOUBT),
        };
        own.winner = own
            .winner
            .or(after.winner.filter(|&winner| winner == color || verdict == Verdict::Forced));
        self.later = Some(own);
        ReviewedMove {
            number,
            node,
            played,
            color,
            verdict: is_graded.then_some(verdict),
            win_rate,
            best_line: if verdict == Verdict::Best && best_line[0] != played {
                vec![played]
            } else {
                best_line
            },
            best_win_rate,
            is_foul: matches!(game.end(), Some(End::Foul(..))),
            missed: missed.unwrap_or_default(),
            allows: allows.unwrap_or_default(),
        }
    }

    fn assess(&mut self, game: &Game, choices: &[Point]) -> Assessment {
        let mover = game.to_move();
        let best = self.search_among(game, choices.into());
        let win_rate = best.as_ref().map_or(0.5, |best| best.score.win_rate());
        let win = (win_rate >= WORTH_PROVING && choices.is_empty())
            .then(|| self.prove(game, mover, 1))
            .flatten();
        let winner = match game.status() {
            Status::Won(winner) => Some(winner),
            _ => win
                .as_ref()
                .map(|_| mover)
                .or(best.as_ref().and_then(|best| winner_of(best, mover))),
        };
        Assessment { game: game.clone(), win_rate, winner, win, best }
    }

    /// What the position before a move, and the search of that move, tell of the one after it.
    fn winner_after(
        &mut self,
        own: &Assessment,
        after: &Assessment,
        played: Move,
        alone: Option<&Line>,
    ) -> Option<Color> {
        let color = own.game.to_move();
        match (after.winner.or(alone.and_then(|line| winner_of(line, color))), own.winner) {
            (Some(winner), _) => Some(winner),
            (None, Some(winner)) if winner == color => {
                let follows_proof =
                    own.win.as_ref().is_some_and(|line| line.first() == Some(&played));
                let may_be_kept = after.win_rate_of(color) >= WORTH_PROVING;
                (follows_proof
                    || may_be_kept && self.prove(&after.game, color, BENEFIT_OF_DOUBT).is_some())
                .then_some(color)
            }
            (None, lost) => lost,
        }
    }

    /// The game's move may turn out better than the search's, and the search's may turn out to lose.
    fn best_beside(&mut self, own: &Assessment, turn: &Turn, win_rate: f64) -> (Vec<Move>, f64) {
        let played = turn.played;
        let own_rate = own.win_rate_of(own.game.to_move());
        let searched =
            own.best.as_ref().filter(|best| own.win.is_none() || best.score.mate().is_some());
        let line = searched
            .map(|best| best.moves.clone())
            .or(own.win.clone())
            .filter(|line| !line.is_empty());
        match line {
            Some(line) if win_rate == own_rate || win_rate < own_rate && line[0] != played => {
                (line, own_rate)
            }
            _ if win_rate < own_rate => {
                let is_other = |point: &Point| {
                    played != (*point).into()
                        && (turn.choices.is_empty() || turn.choices.contains(point))
                };
                let others: Vec<Point> = own.game.legal_points().filter(is_other).collect();
                let other =
                    (!others.is_empty()).then(|| self.search_among(&own.game, others)).flatten();
                let better = other.filter(|line| line.score.win_rate() > win_rate);
                better.map_or((vec![played], win_rate), |line| (line.moves, line.score.win_rate()))
            }
            _ => (vec![played], win_rate),
        }
    }

    /// Whether every other move loses on the opponent's next turn, and this one does not.
    fn is_forced(&mut self, game: &Game, played: Move) -> bool {
        let turns = (game.stones_left() + game.rules().turn_stones()) as i32;
        let loses_at_once =
            |line: &Line| line.score.mate().is_some_and(|stones| (-turns..0).contains(&stones));
        match &self.search(game, &Limits { nodes: Some(2_000), lines: 2, ..Limits::default() })[..]
        {
            [only, rest @ ..] if only.first() == played && only.score.mate() != Some(1) => {
                !loses_at_once(only) && rest.iter().all(loses_at_once)
            }
            _ => false,
        }
    }

    fn search_among(&mut self, game: &Game, moves: Vec<Point>) -> Option<Line> {
        self.search(game, &Limits { moves, ..self.limits.clone() }).pop()
    }

    /// Nothing if the game is over, or the one move asked for is a foul.
    fn search(&mut self, game: &Game, limits: &Limits) -> Vec<Line> {
        let clock = self.elapsed;
        let start = (self.elapsed)();
        let control = Control {
            elapsed: &|| clock().saturating_sub(start),
            stop: self.stop,
            report: &mut |_| {},
        };
        self.engine.search(game, limits, control).map_or(vec![], |analysis| analysis.lines)
    }

    fn prove(&mut self, game: &Game, winner: Color, effort: u64) -> Option<Vec<Move>> {
        self.wins.line(game, winner, self.solver_nodes.saturating_mul(effort), self.stop)
    }
}

fn winner_of(line: &Line, mover: Color) -> Option<Color> {
    line.score.mate().map(|stones| if stones > 0 { mover } else { !mover })
}
