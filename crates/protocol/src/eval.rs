use std::fmt;

use narabe_rules::Action;

/// What another engine makes of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Opinion {
    /// What it does: at least one action, and all legal.
    pub actions: Vec<Action>,
    /// Its score, if it told one.
    pub eval: Option<Eval>,
    /// The play that it expects, which starts with those actions.
    pub line: Vec<Action>,
}

/// An engine's opinion of its own position. The protocol has no field for it, but engines put it
/// in their messages in much the same way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Eval {
    /// A score on the engine's own scale; 0 is even.
    Points(i64),
    /// A forced end in so many stones, written `+M5` or `-M4`: negative for a loss.
    Mate(i32),
}

impl Eval {
    /// The value after the word `eval`, `evaluation`, `ev` or `score` in a message.
    pub fn find(message: &str) -> Option<Eval> {
        let is_key = |word: &str| {
            ["eval", "evaluation", "ev", "score"].iter().any(|key| word.eq_ignore_ascii_case(key))
        };
        let words = message.split(|c: char| c.is_whitespace() || ",:=|;".contains(c));
        let mut words =
            words.filter(|word| !word.is_empty()).skip_while(|word| !is_key(word)).skip(1);
        match words.next()? {
            "cp" => Eval::parse(words.next()?),
            "mate" => words.next()?.parse().ok().map(Eval::Mate),
            word => Eval::parse(word),
        }
    }

    /// Reads what `Display` writes.
    pub fn parse(word: &str) -> Option<Eval> {
        match word.split_once(['M', 'm']) {
            Some((sign, stones)) => format!("{sign}{stones}").parse().ok().map(Eval::Mate),
            None => word.parse().ok().map(Eval::Points),
        }
    }

    /// The stones to a forced end, if it is one.
    pub fn mate(self) -> Option<i32> {
        if let Eval::Mate(stones) = self { Some(stones) } else { None }
    }

    /// On Yixin's and Rapfi's usual scale, of 200 points to a logit.
    pub fn win_rate(self) -> f64 {
        1.0 / (1.0 + (-(self.points() as f64) / 200.0).exp())
    }

    /// The score, with a forced end beyond any other.
    pub fn points(self) -> i64 {
        match self {
            Eval::Points(points) => points.max(-i64::MAX),
            Eval::Mate(stones) => {
                if stones > 0 {
                    i64::MAX
                } else {
                    -i64::MAX
                }
            }
        }
    }
}

impl fmt::Display for Eval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Eval::Points(points) => write!(f, "{points}"),
            Eval::Mate(stones @ 1..) => write!(f, "+M{stones}"),
            Eval::Mate(stones) => write!(f, "-M{}", stones.unsigned_abs()),
        }
    }
}
