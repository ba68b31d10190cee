//! The lines that a user has marked as their own. They are followed by position, so a game that
//! reaches one by another order of moves, or turned, is still within them.

use std::collections::HashMap;

use narabe_database::{Error, PositionKey, StoredLine};
use narabe_formats::{NodeId, Record};
use narabe_rules::{Action, Game, Seat};

use crate::Book;

/// A marked line.
pub struct Line {
    /// With when it is due.
    pub stored: StoredLine,
    /// From the empty board.
    pub actions: Vec<Action>,
}

impl Line {
    /// The game after so many of its actions.
    pub fn game_after(&self, count: usize) -> Game {
        let place = &self.stored.place;
        let mut game = Game::with_opening(place.rules, place.protocol).expect("the line was read");
        self.actions
            .iter()
            .take(count)
            .for_each(|&action| game.play(action).expect("the line was read"));
        game
    }
}

/// Where a game leaves the lines of one of its players.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Departure {
    /// The first node that no line has.
    pub node: NodeId,
    /// The moves up to and with that.
    pub number: usize,
    /// What the game has there.
    pub action: Action,
    /// Whether the lines' owner played it, and not their opponent.
    pub is_own: bool,
    /// What the lines have instead, in the game's orientation; none if they end there.
    pub expected: Vec<Action>,
}

/// A position and whether the user acts in it; and so what a step of a line leads from or to.
type Step = (u64, bool);

fn step_of(game: &Game, seat: Seat) -> Step {
    (PositionKey::of(game).canonical, game.actor() == seat)
}

/// All of a user's lines.
pub struct Repertoire {
    /// The one that is due first comes first.
    pub lines: Vec<Line>,
    /// What follows each position: the next one, the place of a line that goes there, and its length so far.
    next: HashMap<Step, Vec<(Step, usize, usize)>>,
}

impl Book<'_> {
    /// The most lines that a repertoire may have.
    pub const MAX_LINES: usize = 5_000;

    /// The user's lines.
    pub fn repertoire(self) -> Result<Repertoire, Error> {
        let mut repertoire = Repertoire { lines: vec![], next: HashMap::new() };
        for (at, stored) in self.0.lines()?.into_iter().enumerate() {
            let mut game = stored.place.game()?;
            let actions: Vec<Action> = game.actions().collect();
            let mut after = step_of(&game, stored.seat);
            for length in (1..=actions.len()).rev() {
                game.undo();
                let before = step_of(&game, stored.seat);
                repertoire.next.entry(before).or_default().push((after, at, length));
                after = before;
            }
            repertoire.lines.push(Line { stored, actions });
        }
        Ok(repertoire)
    }

    /// Marks a game's actions as a line of the player in this seat. It takes the place of the lines
    /// that it goes on from, and is not added if one goes on from it.
    pub fn mark_line(self, game: &Game, seat: Seat) -> Result<Result<(), &'static str>, Error> {
        let actions: Vec<Action> = game.actions().collect();
        let mut start = game.clone();
        let mut has_own_move = false;
        while start.undo().is_some() {
            has_own_move |= start.actor() == seat;
        }
        if start.board().stone_count() > 0 {
            return Ok(Err("a line starts from the empty board"));
        } else if !has_own_move {
            return Ok(Err("the line has no move of that side"));
        }
        self.0.write_transaction(|| {
            let lines = self.repertoire()?.lines;
            if lines.len() >= Book::MAX_LINES {
                return Ok(Err("the repertoire is full"));
            }
            for Line { stored, actions: other } in lines {
                if (stored.place.rules, stored.place.protocol, stored.seat)
                    != (*game.rules(), game.opening(), seat)
                {
                    continue;
                } else if other.starts_with(&actions) {
                    return Ok(Ok(()));
                } else if actions.starts_with(&other) {
                    self.0.remove_line(stored.id)?;
                }
            }
            self.0.add_line(game, seat).map(Ok)
        })
    }
}

impl Repertoire {
    /// The actions that the lines of this seat have in a position.
    pub fn expected(&self, game: &Game, seat: Seat) -> Vec<Action> {
        let is_expected = |&action: &Action| {
            let mut next = game.clone();
            next.play(action).is_ok() && self.lines_through(game, &next, seat).next().is_some()
        };
        let mut actions = game.legal_actions();
        actions.push(narabe_rules::Move::Pass.into());
        actions.dedup();
        actions.into_iter().filter(is_expected).collect()
    }

    /// The lines that go from one position to the next, each with the number of its actions so far.
    pub fn lines_through(
        &self,
        before: &Game,
        after: &Game,
        seat: Seat,
    ) -> impl Iterator<Item = (&Line, usize)> {
        let wanted = step_of(after, seat);
        let steps = self.next.get(&step_of(before, seat)).into_iter().flatten();
        steps.filter(move |step| step.0 == wanted).map(|&(_, at, length)| (&self.lines[at], length))
    }

    /// Where a game's main line last leaves the lines of a seat, if it was ever in them and does leave.
    pub fn departure(&self, record: &Record, seat: Seat) -> Option<Departure> {
        let is_within = |game: &Game| {
            let step = step_of(game, seat);
            self.next.contains_key(&step) || self.next.values().flatten().any(|next| next.0 == step)
        };
        let mut before = record.empty_board();
        let mut number = 0;
        let mut departure = None;
        let mut was_within = is_within(&before);
        let visit = |node: NodeId, game: &Game| {
            let is_in = is_within(game);
            if let Some(step) = record.tree[node].step {
                number += usize::from(step.as_move().is_some());
                if is_in {
                    departure = None;
                } else if was_within {
                    let (action, is_own) = (step.action(), before.actor() == seat);
                    departure = Some(Departure {
                        node,
                        number,
                        action,
                        is_own,
                        expected: self.expected(&before, seat),
                    });
                }
            }
            (before, was_within) = (game.clone(), is_in);
            true
        };
        // A record that goes on after the game's end has left every line by then.
        let _ = record.replay(visit);
        departure
    }
}
