//! Finding a move, and pondering after it.

use std::time::Duration;

use narabe_engine::{Analysis, Control, Level, Limits};
use narabe_protocol::{Owner, Reply};
use narabe_rules::{Game, Point};

use super::{Answer, Brain, decision};
use crate::display::{self, Display};
use crate::inbox::Activity;
use crate::stones::Stones;

/// The most time for a move that came together with `END`. Managers wait half a second.
const LAST_MOVE_TIME: Duration = Duration::from_millis(200);
/// A balancing move is chosen from so many of the best.
const BALANCE_LINES: usize = 64;

/// Which move is wanted.
#[derive(Clone, Copy)]
pub(super) enum Goal {
    /// A move in a game, at the engine's level. The others are analysis, at full strength.
    Play,
    MultiPv {
        lines: usize,
    },
    Balance {
        stones: usize,
        score: i64,
    },
}

impl Brain {
    /// Moves in this position, which becomes the board unless the settings forbid a search.
    pub(super) fn think(&mut self, mut stones: Stones, goal: Goal) -> Answer {
        let level = if matches!(goal, Goal::Play) { self.level } else { Level::FULL };
        let rules = self.rules()?;
        self.apply_settings(&rules, level)?;
        let mut game = match level {
            Level::FULL => stones.game(rules)?,
            _ => stones.game_with_last_move(rules)?,
        };
        self.stones = Some(stones.clone());

        if let Some(point) = self.book_stone(&stones, &game).filter(|_| matches!(goal, Goal::Play))
        {
            stones.put(point, Owner::Engine)?;
            let pair = self.dialect().pair(point, stones.size);
            self.stones = Some(stones);
            self.settings.spend(self.asked_at.elapsed());
            return Ok(Some(Reply::Moves(vec![pair])));
        }
        let (count, lines) = match goal {
            Goal::Play => (1, 1),
            Goal::MultiPv { lines } => (1, lines),
            Goal::Balance { stones, .. } => (stones, BALANCE_LINES),
        };
        let mut pairs = vec![];
        for (parts, owner) in [(count, Owner::Engine), (1, Owner::Opponent)].into_iter().take(count)
        {
            let limits =
                Limits { lines, moves: self.unblocked(&game), ..self.limits(parts as u32) };
            let chosen = match level {
                Level::FULL => choose(&self.search(&game, &limits)?, goal, owner),
                _ => decision::stones(&self.decide_at_level(&game, &limits)?).next(),
            };
            if self.inbox.has_ended() {
                return Ok(None);
            }
            // The protocol has no pass: then any legal point must do, or failing that a foul.
            let any_point = || game.legal_points().chain(game.board().empty_points()).next();
            let point = chosen.or_else(any_point).expect("a game that goes on has an empty point");
            pairs.push(self.dialect().pair(point, stones.size));
            stones.put(point, owner)?;
            if game.play(point).is_err() || game.legal_points().next().is_none() {
                break;
            }
        }
        self.stones = Some(stones);
        self.settings.spend(self.asked_at.elapsed());
        Ok(Some(Reply::Moves(pairs)))
    }

    /// A proof is followed move by move, so it gets the stones in their order if they have one.
    fn book_stone(&mut self, stones: &Stones, set_up: &Game) -> Option<Point> {
        let book = self.book.as_mut()?;
        let mut game = Game::new(*set_up.rules());
        let is_in_order = stones.points().all(|point| game.play(point).is_ok())
            && game.to_set_up() == set_up.to_set_up();
        let chosen = book.book_move(if is_in_order { &game } else { set_up })?;
        let point = chosen.actions[0].point().filter(|point| !self.blocked.contains(point))?;
        display::show_book(&chosen);
        Some(point)
    }

    /// The limits of a search that gets 1/`parts` of the move's time.
    pub(super) fn limits(&self, parts: u32) -> Limits {
        self.settings.limits(parts, self.inbox.is_ending().then_some(LAST_MOVE_TIME))
    }

    fn search(&mut self, game: &Game, limits: &Limits) -> Result<Analysis, String> {
        let mut display = Display::new(&self.settings, game.rules().size());
        let control = Control {
            elapsed: &|| self.asked_at.elapsed(),
            stop: self.inbox.start(Activity::Thinking),
            report: &mut |analysis| display.show_depth(analysis),
        };
        let analysis =
            self.engine.search(game, limits, control).map_err(|cause| cause.to_string())?;
        if !self.inbox.has_ended() {
            display.show_result(&analysis);
        }
        Ok(analysis)
    }

    /// Searches the opponent's position until the next request comes.
    pub(super) fn ponder(&mut self) {
        let game = || self.stones.as_ref()?.game_for_opponent(self.rules().ok()?).ok();
        let ponders = self.settings.ponders && self.level == Level::FULL;
        if let Some(game) = ponders.then(game).flatten() {
            let elapsed = &|| Duration::ZERO;
            let stop = self.inbox.start(Activity::Pondering);
            // If the game is over, there is nothing to ponder.
            let _ = self.engine.search(
                &game,
                &Limits::default(),
                Control { elapsed, stop, report: &mut |_| {} },
            );
        }
    }

    /// The points to choose from; none, which means all, if none or all are blocked.
    fn unblocked(&self, game: &Game) -> Vec<Point> {
        if self.blocked.is_empty() {
            return vec![];
        }
        game.legal_points().filter(|point| !self.blocked.contains(point)).collect()
    }
}

fn choose(analysis: &Analysis, goal: Goal, owner: Owner) -> Option<Point> {
    let line = match goal {
        Goal::Play | Goal::MultiPv { .. } => None,
        Goal::Balance { score, .. } => {
            let aim = if owner == Owner::Engine { score } else { score.saturating_neg() };
            analysis.lines.iter().min_by_key(|line| display::value(line.score).abs_diff(aim))
        }
    };
    line.unwrap_or(analysis.best()).first().point()
}
