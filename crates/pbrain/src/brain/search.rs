//! Finding a move, and pondering after it.

use std::time::Duration;

use narabe_engine::{Analysis, Control, Limits};
use narabe_protocol::{Dialect, Owner, Reply};
use narabe_rules::{Game, Point};

use super::{Answer, Brain};
use crate::inbox::Activity;
use crate::stones::Stones;
use crate::{display, send};

/// The most time for a move that came together with `END`. Managers wait half a second.
const LAST_MOVE_TIME: Duration = Duration::from_millis(200);
/// A balancing move is chosen from so many of the best.
const BALANCE_LINES: usize = 64;

/// Which move is wanted.
#[derive(Clone, Copy)]
pub(super) enum Goal {
    MultiPv { lines: usize },
    Balance { stones: usize, score: i64 },
}

pub(super) const BEST_MOVE: Goal = Goal::MultiPv { lines: 1 };

impl Brain {
    /// Moves in this position, which becomes the board unless the settings forbid a search.
    pub(super) fn think(&mut self, mut stones: Stones, goal: Goal) -> Answer {
        self.bad_info.take().into_iter().for_each(|bad| send(bad.into()));
        let mut game = stones.game(self.rules()?)?;
        self.settings.apply(&mut self.engine)?;
        self.stones = Some(stones.clone());

        let (count, lines) = match goal {
            Goal::MultiPv { lines } => (1, lines),
            Goal::Balance { stones, .. } => (stones, BALANCE_LINES),
        };
        let mut pairs = vec![];
        for (parts, owner) in [(count, Owner::Engine), (1, Owner::Opponent)].into_iter().take(count)
        {
            let limits = self.limits(parts as u32);
            let analysis =
                self.search(&game, Limits { lines, moves: self.unblocked(&game), ..limits })?;
            if self.inbox.has_ended() {
                return Ok(None);
            }
            let point = choose(&game, &analysis, goal, owner);
            pairs.push(self.dialect.pair(point, stones.size));
            stones.put(point, owner)?;
            if game.play(point).is_err() || game.legal_points().next().is_none() {
                break;
            }
        }
        self.stones = Some(stones);
        self.settings.spend(self.asked_at.elapsed());
        Ok(Some(Reply::Moves(pairs)))
    }

    /// The limits of a search that may take one part in so many of the move's time.
    pub(super) fn limits(&self, parts: u32) -> Limits {
        self.settings.limits(parts, self.inbox.is_ending().then_some(LAST_MOVE_TIME))
    }

    fn search(&mut self, game: &Game, limits: Limits) -> Result<Analysis, String> {
        let (asked_at, size) = (self.asked_at, game.rules().size());
        let (shows_detail, is_yixin) = (self.settings.shows_detail, self.dialect == Dialect::Yixin);
        let mut report = |analysis: &Analysis| {
            if shows_detail && is_yixin {
                display::show_live(analysis, size);
            }
            if shows_detail && limits.lines < BALANCE_LINES {
                display::show_lines(analysis);
            }
        };
        let (elapsed, stop) = (&|| asked_at.elapsed(), self.inbox.start(Activity::Thinking));
        let control = Control { elapsed, stop, report: &mut report };
        let analysis =
            self.engine.search(game, &limits, control).map_err(|cause| cause.to_string())?;
        if !self.inbox.has_ended() {
            display::show_lines(&analysis);
        }
        Ok(analysis)
    }

    /// Searches the opponent's position until the next request comes.
    pub(super) fn ponder(&mut self) {
        let game = || self.stones.as_ref()?.game_for_opponent(self.rules().ok()?).ok();
        if let Some(game) = self.settings.ponders.then(game).flatten() {
            let (elapsed, stop) = (&|| Duration::ZERO, self.inbox.start(Activity::Pondering));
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

fn choose(game: &Game, analysis: &Analysis, goal: Goal, owner: Owner) -> Point {
    let line = match goal {
        Goal::MultiPv { .. } => None,
        Goal::Balance { score, .. } => {
            let aim = if owner == Owner::Engine { score } else { score.saturating_neg() };
            analysis.lines.iter().min_by_key(|line| display::value(line.score).abs_diff(aim))
        }
    };
    // The protocol has no pass: then any legal point must do, or failing that a foul.
    let any_point = || game.legal_points().chain(game.board().empty_points()).next();
    let point = line.unwrap_or(analysis.best()).first().point().or_else(any_point);
    point.expect("a game that goes on has an empty point")
}
