//! Adjudication: ending a game early, by the engines' scores or by a move limit.

use std::fmt;

use narabe_rules::Color;
use serde::{Deserialize, Serialize};

use crate::record::Turn;

/// When a game ends early. By default, never.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Adjudication {
    /// A win, when one engine reports at least the score and the other at most its negative.
    pub win: Option<ScoreThreshold>,
    /// A draw, when both report no more than the score, either way.
    pub draw: Option<ScoreThreshold>,
    /// A draw, when so many stones have been played.
    pub max_stones: Option<usize>,
}

/// What both engines must report. Each scores on its own scale; one that reports nothing never agrees.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ScoreThreshold {
    /// The threshold.
    pub score: u32,
    /// For how many moves in a row each.
    pub moves: usize,
    /// And not before so many stones have been played.
    pub after: usize,
}

impl Adjudication {
    /// The winner, if any, and the ground; or none if the game goes on.
    pub(crate) fn judge(&self, turns: &[Turn]) -> Option<(Option<Color>, &'static str)> {
        let stones = || turns.iter().filter_map(|turn| turn.action.as_move()?.point()).count();
        let agreed = |terms: Option<ScoreThreshold>, test: &dyn Fn(i64, i64) -> bool| {
            terms.is_some_and(|ScoreThreshold { score, moves, after }| {
                let for_black = |turn: &[Turn]| {
                    let last = turn.last()?;
                    Some(last.eval?.points() * [1, -1][last.color.index()])
                };
                let latest = turns.chunk_by(|a, b| a.color == b.color).rev().map(for_black);
                let agreeing = latest
                    .take_while(|points| points.is_some_and(|points| test(points, score.into())));
                agreeing.count() / 2 >= moves.max(1) && stones() >= after
            })
        };
        if agreed(self.win, &|points, score| points >= score) {
            Some((Some(Color::Black), "both engines agreed on the winner"))
        } else if agreed(self.win, &|points, score| points <= -score) {
            Some((Some(Color::White), "both engines agreed on the winner"))
        } else if agreed(self.draw, &|points, score| points.abs() <= score) {
            Some((None, "both engines agreed on a draw"))
        } else {
            self.max_stones
                .filter(|&most| stones() >= most)
                .map(|_| (None, "the move limit was reached"))
        }
    }
}

impl fmt::Display for Adjudication {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (result, terms) in [("win", self.win), ("draw", self.draw)] {
            if let Some(ScoreThreshold { score, moves, after }) = terms {
                write!(f, "{result} {score},{moves},{after}; ")?;
            }
        }
        self.max_stones.map_or(Ok(()), |most| write!(f, "draw at {most}"))
    }
}

#[cfg(test)]
mod tests {
    use narabe_protocol::Eval;
    use narabe_rules::{Point, Seat};

    use super::*;

    fn winner(adjudication: Adjudication, evals: &str) -> Option<Option<Color>> {
        let turn = |(at, word): (usize, &str)| {
            let action = Point::new(0, 0).unwrap().into();
            let color = Color::ALL[at % 2];
            Turn { action, color, seat: Seat::A, time: None, eval: Eval::parse(word) }
        };
        adjudication
            .judge(&evals.split(' ').enumerate().map(turn).collect::<Vec<_>>())
            .map(|(winner, _)| winner)
    }

    #[test]
    fn both_engines_must_agree_for_long_enough() {
        let terms = |score, after| Some(ScoreThreshold { score, moves: 2, after });
        let rules = Adjudication { win: terms(500, 0), draw: terms(10, 5), max_stones: Some(7) };
        assert_eq!(winner(rules, "500 -600 +M9 -M8"), Some(Some(Color::Black)));
        assert_eq!(winner(rules, "0 700 -700 700 -700"), Some(Some(Color::White)));
        assert_eq!(winner(rules, "500 -499 +M9 -M8"), None);
        assert_eq!(winner(rules, "900 900 900 900"), None);
        assert_eq!(winner(rules, "900 ? 900 ? 900 ?"), None);
        assert_eq!(winner(rules, "0 5 -10 0"), None);
        assert_eq!(winner(rules, "99 0 5 -10 0"), Some(None));
        assert_eq!(winner(rules, "? ? ? ? ? ? ?"), Some(None));
    }
}
