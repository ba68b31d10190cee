//! One self-play game, and its bytes.

use narabe_rules::{Color, End, Game, Point, RuleSet};

/// Where a stone came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The random opening: there was no search.
    Opening,
    /// The search's best move.
    Best,
    /// A random move, played in place of the best one.
    Random,
}

/// One of the search's best moves that was not played, with its win rate for the mover.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Alternative {
    /// The move.
    pub point: Point,
    /// As a [`Turn`]'s.
    pub win_rate: u16,
}

/// A stone, and what the search made of the position before it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Turn {
    /// Where it was played.
    pub point: Point,
    /// Not stored: the referee knows it.
    pub color: Color,
    /// What chose it.
    pub origin: Origin,
    /// What the search expected for the mover: from 0, a proved loss, to `u16::MAX`, a proved win.
    pub win_rate: u16,
    /// Best first. After a random move, the first is the search's choice.
    pub alternatives: Vec<Alternative>,
}

/// A game is a draw unless the search of its last turn proved otherwise.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// With the settings, it decides all of the game.
    pub number: u32,
    /// Every stone, from the empty board on.
    pub turns: Vec<Turn>,
}

const ORIGIN_SHIFT: u32 = 14;
/// Stands in place of an origin.
const ALTERNATIVE: u16 = 3;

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
    pub fn result(&self) -> f32 {
        let last = self.turns.last().filter(|turn| turn.is_proved());
        last.map_or(0.5, |turn| seen_by(turn.color, turn.expected_result()))
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let mut bytes = self.number.to_le_bytes().to_vec();
        let mut push = |point: Point, kind: u16, win_rate: u16| {
            bytes.extend((point.index() as u16 | kind << ORIGIN_SHIFT).to_le_bytes());
            bytes.extend(win_rate.to_le_bytes());
        };
        for turn in &self.turns {
            for alternative in &turn.alternatives {
                push(alternative.point, ALTERNATIVE, alternative.win_rate);
            }
            push(turn.point, turn.origin as u16, turn.win_rate);
        }
        bytes
    }

    /// Reads a game, and has the referee check it.
    pub(crate) fn from_bytes(bytes: &[u8], rules: RuleSet) -> Result<Record, String> {
        let ([number, entries @ ..], []) = bytes.as_chunks() else {
            return Err("a game has the wrong length".into());
        };
        let mut game = Game::new(rules);
        let mut turns = vec![];
        let mut alternatives = vec![];
        for &[a, b, c, d] in entries {
            let word = u16::from_le_bytes([a, b]);
            let win_rate = u16::from_le_bytes([c, d]);
            let at = turns.len() + 1;
            let point = Point::from_index(usize::from(word % (1 << ORIGIN_SHIFT)))
                .ok_or_else(|| format!("move {at}: not a move"))?;
            let illegal = |cause| format!("move {at} ({point}): {cause}");
            let origin = match word >> ORIGIN_SHIFT {
                0 => Origin::Opening,
                1 => Origin::Best,
                2 => Origin::Random,
                _ => {
                    game.check(point).map_err(illegal)?;
                    alternatives.push(Alternative { point, win_rate });
                    continue;
                }
            };
            let color = game.to_move();
            game.play(point).map_err(illegal)?;
            if matches!(game.end(), Some(End::Foul(..))) {
                return Err(format!("move {at} ({point}): the point is a foul"));
            }
            let alternatives = std::mem::take(&mut alternatives);
            turns.push(Turn { point, color, origin, win_rate, alternatives });
        }
        if !alternatives.is_empty() {
            return Err("a game ends with alternatives to no move".into());
        }
        Ok(Record { number: u32::from_le_bytes(*number), turns })
    }
}
