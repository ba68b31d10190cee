//! One self-play game, and its bytes.

use narabe_rules::{Color, End, Game, Point, RuleSet};

/// Where a stone came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// The random opening: there was no search.
    Opening,
    /// The search's best move.
    Best,
    /// A random move, played in place of the best one.
    Random,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Turn {
    pub(crate) point: Point,
    /// Not stored: the referee knows it.
    pub(crate) color: Color,
    pub(crate) origin: Origin,
    /// What the search expected for the mover: from 0, a proved loss, to `u16::MAX`, a proved win.
    pub(crate) win_rate: u16,
}

/// A game is a draw unless the search of its last turn proved otherwise.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Record {
    pub(crate) number: u32,
    pub(crate) turns: Vec<Turn>,
}

const ORIGIN_SHIFT: u32 = 14;

/// Turns Black's result into this colour's, or back.
pub(crate) fn seen_by(color: Color, result: f32) -> f32 {
    if color == Color::Black { result } else { 1.0 - result }
}

impl Turn {
    pub(crate) fn is_proved(&self) -> bool {
        self.origin != Origin::Opening && matches!(self.win_rate, 0 | u16::MAX)
    }

    pub(crate) fn expected_result(&self) -> f32 {
        f32::from(self.win_rate) / f32::from(u16::MAX)
    }
}

impl Record {
    /// The result for Black.
    pub(crate) fn result(&self) -> f32 {
        let last = self.turns.last().filter(|turn| turn.is_proved());
        last.map_or(0.5, |turn| seen_by(turn.color, turn.expected_result()))
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let words = self.turns.iter().flat_map(|turn| {
            [turn.point.index() as u16 | (turn.origin as u16) << ORIGIN_SHIFT, turn.win_rate]
        });
        self.number.to_le_bytes().into_iter().chain(words.flat_map(u16::to_le_bytes)).collect()
    }

    /// Reads a game, and has the referee check it.
    pub(crate) fn from_bytes(bytes: &[u8], rules: RuleSet) -> Result<Record, String> {
        let ([number, turns @ ..], []) = bytes.as_chunks() else {
            return Err("a game has the wrong length".into());
        };
        let mut game = Game::new(rules);
        let turns = turns.iter().enumerate().map(|(at, &[a, b, c, d])| {
            let word = u16::from_le_bytes([a, b]);
            let origin = [Origin::Opening, Origin::Best, Origin::Random];
            let origin = origin.get(usize::from(word >> ORIGIN_SHIFT));
            let point = Point::from_index(usize::from(word % (1 << ORIGIN_SHIFT)));
            let (point, &origin) =
                point.zip(origin).ok_or(format!("move {}: not a move", at + 1))?;
            let color = game.to_move();
            game.play(point).map_err(|cause| format!("move {} ({point}): {cause}", at + 1))?;
            if matches!(game.end(), Some(End::Foul(..))) {
                return Err(format!("move {} ({point}): the point is a foul", at + 1));
            }
            Ok(Turn { point, color, origin, win_rate: u16::from_le_bytes([c, d]) })
        });
        Ok(Record {
            number: u32::from_le_bytes(*number),
            turns: turns.collect::<Result<_, String>>()?,
        })
    }
}
