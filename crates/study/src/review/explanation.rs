//! Why a move is a fault, and that in English.

use narabe_engine::as_free_play;
use narabe_rules::{Action, Color, End, Game, Move, Task, write_actions};

use crate::motif::Attack;
use crate::{Motif, Review, ReviewedMove, Threat, Verdict};

/// What is wrong with a move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Explanation {
    /// It loses by the rules.
    Foul,
    /// The player had this win.
    Misses(Threat),
    /// The opponent now has this win.
    Allows(Threat),
    /// No forced win is found, but the win rate drops.
    Ground,
    /// The other player may choose a colour in a position that is not even.
    Uneven,
    /// It takes the worse side of a choice.
    Choice,
    /// It declares a number of 5ths that gives the other player a good choice.
    Number,
    /// It offers a 5th that White can keep with profit.
    Offer,
    /// It keeps a 5th that is better for Black than another on offer.
    Pick,
}

impl Explanation {
    pub(super) fn of_fault(before: &Game, after: &Game, reviewed: &ReviewedMove) -> Explanation {
        let of_step = match (before.task(), reviewed.action) {
            (_, Action::Offer(_)) => Some(Explanation::Offer),
            (Task::Propose(_), _) => Some(Explanation::Uneven),
            (Task::Choose { .. }, _) => Some(Explanation::Choice),
            (Task::Declare { .. }, _) => Some(Explanation::Number),
            (Task::Keep, _) => Some(Explanation::Pick),
            _ => None,
        };
        let loss = Explanation::of_loss(after, &reviewed.allows);
        let foul = loss.clone().filter(|loss| *loss == Explanation::Foul);
        let missed = threat(before, &reviewed.missed).map(Explanation::Misses);
        foul.or(of_step).or(missed).or(loss).unwrap_or(Explanation::Ground)
    }

    /// Of the position after a move, and the opponent's win there.
    pub(crate) fn of_loss(after: &Game, win: &[Move]) -> Option<Explanation> {
        match after.end() {
            Some(End::Foul(..)) => Some(Explanation::Foul),
            _ => threat(after, win).map(Explanation::Allows),
        }
    }

    /// A word for its kind.
    pub fn kind(&self) -> &'static str {
        match self {
            Explanation::Foul => "foul",
            Explanation::Misses(_) => "misses",
            Explanation::Allows(_) => "allows",
            Explanation::Ground => "ground",
            Explanation::Uneven => "uneven",
            Explanation::Choice => "choice",
            Explanation::Number => "number",
            Explanation::Offer => "offer",
            Explanation::Pick => "pick",
        }
    }

    /// The win that is missed or allowed.
    pub fn threat(&self) -> Option<&Threat> {
        match self {
            Explanation::Misses(threat) | Explanation::Allows(threat) => Some(threat),
            _ => None,
        }
    }

    /// In words that name no point, so that faults can be counted.
    pub fn summary(&self) -> String {
        match self {
            Explanation::Foul => "is a foul".into(),
            Explanation::Misses(threat) => format!("misses {}", noun(threat.motif)),
            Explanation::Allows(threat) => format!("allows {}", noun(threat.motif)),
            Explanation::Ground => "gives ground".into(),
            Explanation::Uneven => "leaves the other player a side that stands better".into(),
            Explanation::Choice => "makes the worse choice".into(),
            Explanation::Number => "declares a number of 5ths that favours one side".into(),
            Explanation::Offer => "offers a weak 5th".into(),
            Explanation::Pick => "keeps a strong 5th".into(),
        }
    }

    /// In words, for a move of this colour.
    pub fn describe(&self, mover: Color) -> String {
        let summary = self.summary();
        let Some(Threat { motif, point, .. }) = self.threat() else { return summary };
        let victim = if matches!(self, Explanation::Allows(_)) { mover } else { !mover };
        match motif {
            Motif::Foul => format!("{summary}: {victim:?}'s only block, {point}, is a foul"),
            Motif::Fours | Motif::Threats => format!("{summary} from {point}"),
            _ => format!("{summary} at {point}"),
        }
    }
}

fn threat(game: &Game, win: &[Move]) -> Option<Threat> {
    Attack::new(&as_free_play(game)?, win).threat()
}

fn noun(motif: Motif) -> &'static str {
    match motif {
        Motif::Five => "a win at once",
        Motif::OpenFour => "an open four",
        Motif::FourThree => "a four-three",
        Motif::DoubleThree => "a double three",
        Motif::DoubleFour => "a double four",
        Motif::Fours => "a chain of fours",
        Motif::Quiet => "a quiet winning move",
        Motif::Foul => "a forced foul",
        _ => "a win by threats",
    }
}

impl Review {
    /// A sentence on the move that lost the game for good.
    pub fn decision(&self) -> Option<String> {
        let ReviewedMove { number, action, player, verdict, .. } = self.deciding_move()?;
        let place = match action.as_move() {
            Some(_) => format!("move {number} ({action})"),
            None => format!("the step after move {number} ({action})"),
        };
        let given = if *verdict == Verdict::Opening { ", which was given" } else { "" };
        Some(format!("{player:?} is proved lost from {place}{given}."))
    }
}

impl ReviewedMove {
    /// The verdict and its grounds, in English.
    pub(super) fn to_words(&self) -> String {
        let rate = 100.0 * self.win_rate;
        let grounds = self.grounds();
        let joint = if grounds.is_empty() { "" } else { "; " };
        format!("{}: {}'s win rate is {rate:.0}%{joint}{grounds}.", self.verdict, self.player)
    }

    /// What is wrong with it, the better move and the forced wins, if there are any.
    pub fn grounds(&self) -> String {
        let line = |moves: &[Move]| write_actions(moves.iter().map(|&played| played.into()));
        let better = self.best_line[0];
        let has_better = self.verdict.is_fault() && self.missed.is_empty();
        let parts = [
            self.explanation.as_ref().map(|explanation| explanation.describe(self.color)),
            has_better.then(|| format!("{better} keeps {:.0}%", 100.0 * self.best_win_rate)),
            (self.verdict == Verdict::SlowerWin).then(|| format!("{better} wins sooner")),
            (!self.missed.is_empty()).then(|| format!("the win was {}", line(&self.missed))),
            (self.explanation.is_some() && !self.allows.is_empty())
                .then(|| format!("{:?} wins by {}", !self.player, line(&self.allows))),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join("; ")
    }
}
