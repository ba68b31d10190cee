//! Which board and which evaluation a rule set gets.

use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;

use narabe_net::{Shipped, Simd, Weights};
use narabe_rules::{Color, Game, RuleSet};

use crate::captures::CapturePosition;
use crate::connect::{ConnectPosition, Layout};
use crate::handicap::Handicapped;
use crate::lines::{LineTables, Role};
use crate::{FivePosition, Patterns, Position};

/// What judges positions.
#[derive(Clone, Default)]
pub enum Evaluation {
    /// The built-in network of the nearest rule set.
    #[default]
    Shipped,
    /// This network.
    Network(Arc<Weights>),
    /// The hand-written evaluation.
    Bootstrap,
}

/// A network that has learnt rows of one length is asked about the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the network has learnt {learnt}, and cannot judge {asked}")]
pub struct OtherGame {
    learnt: RuleSet,
    asked: RuleSet,
}

impl Evaluation {
    /// The evaluation that a user names: the word `bootstrap`, or a network's file to `open`.
    pub fn named<'a, R: Read>(
        name: &'a Path,
        open: impl FnOnce(&'a Path) -> io::Result<R>,
    ) -> io::Result<Evaluation> {
        if name.as_os_str() == "bootstrap" {
            return Ok(Evaluation::Bootstrap);
        }
        let weights = Weights::read(open(name)?)?;
        if weights.rule_sets() == Weights::THREATS {
            let cause = "a threat network cannot judge games: train one without --threats";
            return Err(io::Error::new(io::ErrorKind::InvalidData, cause));
        }
        Ok(Evaluation::Network(Arc::new(weights)))
    }

    /// Refuses rules whose patterns mean something else to the network. Captures only add to those
    /// of five in a row, and a file of version 1 does not say what it has learnt.
    pub fn check(&self, rules: &RuleSet) -> Result<(), OtherGame> {
        let Evaluation::Network(weights) = self else { return Ok(()) };
        let mut learnt = weights.rule_sets().split(' ').filter_map(|name| name.parse().ok());
        let is_other = |learnt: &RuleSet| learnt.row_length() != rules.row_length();
        match Family::of(rules).and_then(|_| learnt.find(is_other)) {
            Some(learnt) => Err(OtherGame { learnt, asked: *rules }),
            None => Ok(()),
        }
    }

    /// The threat network, for this side's attack.
    pub fn of_threats(attacker: Color) -> Evaluation {
        let weights = Weights::shipped(Shipped::Threats);
        Evaluation::Network(Arc::new(match attacker {
            Color::Black => weights,
            Color::White => weights.with_colors_exchanged(),
        }))
    }

    /// What judges games of these rules, for a stored result to name: the network's checksum in
    /// hexadecimal, `bootstrap`, or `none` where no network is used.
    pub fn identity(&self, rules: &RuleSet) -> String {
        match self.checksum(rules) {
            Some(checksum) => format!("{checksum:08x}"),
            None if Family::of(rules).is_some() => "bootstrap".into(),
            None => "none".into(),
        }
    }

    /// The checksum of the network that judges games of these rules, if one does.
    pub fn checksum(&self, rules: &RuleSet) -> Option<u32> {
        let family = Family::of(rules)?;
        match self {
            Evaluation::Bootstrap => None,
            Evaluation::Network(weights) => Some(weights.checksum()),
            Evaluation::Shipped => Some(Weights::shipped(family.shipped(rules)).checksum()),
        }
    }
}

/// The games that one network can learn together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// Rows of five, one stone a turn.
    Five,
    /// The same, with captures.
    Captures,
    /// Rows of six, two stones a turn.
    Six,
}

impl Family {
    /// None for the games that are judged by their open windows alone.
    pub fn of(rules: &RuleSet) -> Option<Family> {
        let size = rules.size();
        let is_cramped = size.area() <= 30 || size.width().min(size.height()) < rules.row_length();
        if rules.has_captures() {
            Some(Family::Captures)
        } else if rules.has_gravity() {
            None
        } else if rules.row_length() == 5 && rules.has_single_stones() {
            (!is_cramped || !rules.plays_like(&RuleSet::FREESTYLE)).then_some(Family::Five)
        } else {
            (rules.row_length() == 6 && rules.turn_stones() == 2 && !is_cramped)
                .then_some(Family::Six)
        }
    }

    fn shipped(self, rules: &RuleSet) -> Shipped {
        match (self, Role::new(rules, Color::Black)) {
            (Family::Captures, _) => Shipped::Captures,
            (Family::Six, _) => Shipped::Connect6,
            (_, Role::AvoidsFouls | Role::ForcesFouls) => Shipped::Renju,
            _ if rules.shut_rows_are_void() => Shipped::Caro,
            _ if rules.illegal(Color::Black).double_three => Shipped::Omok,
            (_, Role::FiveOrMore) => Shipped::Freestyle,
            (_, Role::ExactFive) => Shipped::Standard,
        }
    }
}

/// Work that is compiled once for each type of position.
pub trait Visitor {
    /// What the work gives.
    type Output;

    /// Does the work.
    fn visit<P: Position + Clone + 'static>(self, position: P) -> Self::Output;
}

/// The tables for one rule set and evaluation. They take some milliseconds to build, and any
/// number of positions can share them.
#[derive(Clone)]
pub struct Setup {
    rules: RuleSet,
    pub(crate) tables: Option<LineTables>,
    pub(crate) layout: Option<Arc<Layout>>,
}

impl Setup {
    /// Builds the tables.
    pub fn new(rules: RuleSet, evaluation: &Evaluation, simd: Simd) -> Setup {
        Setup::as_family(rules, Family::of(&rules), evaluation, simd)
    }

    /// Whether the game has rows of five and one stone a turn, and no captures, gravity or handicap.
    pub fn suits_fives(rules: &RuleSet) -> bool {
        let has_more = rules.has_captures() || rules.has_gravity() || rules.has_handicap();
        rules.row_length() == 5 && rules.has_single_stones() && !has_more
    }

    /// The tables for a [`FivePosition`], on however small a board, if the rules [suit](Self::suits_fives) one.
    pub fn for_fives(rules: RuleSet, evaluation: &Evaluation, simd: Simd) -> Option<Setup> {
        Setup::suits_fives(&rules)
            .then(|| Setup::as_family(rules, Some(Family::Five), evaluation, simd))
    }

    fn as_family(
        rules: RuleSet,
        family: Option<Family>,
        evaluation: &Evaluation,
        simd: Simd,
    ) -> Setup {
        let tables = family.map(|family| match evaluation {
            Evaluation::Shipped => {
                LineTables::new(rules, Some(&Weights::shipped(family.shipped(&rules))), simd)
            }
            Evaluation::Network(weights) => LineTables::new(rules, Some(weights), simd),
            Evaluation::Bootstrap => LineTables::new(rules, None, simd),
        });
        let layout =
            matches!(family, None | Some(Family::Six)).then(|| Arc::new(Layout::new(rules)));
        Setup { rules, tables, layout }
    }

    /// The rule set, with its size.
    pub fn rules(&self) -> &RuleSet {
        &self.rules
    }

    /// The line patterns, if the rules have a [`Family`].
    pub fn patterns(&self) -> Option<&Patterns> {
        self.tables.as_ref().map(|tables| &*tables.patterns)
    }

    /// Shows the visitor the position of a game that is not over.
    ///
    /// # Panics
    /// If the tables are for other rules than the game's.
    pub fn visit<V: Visitor>(&self, game: &Game, visitor: V) -> V::Output {
        assert_eq!(self.rules(), game.rules());
        match (&self.layout, self.rules.has_captures(), self.rules.has_handicap()) {
            (Some(layout), ..) => {
                visitor.visit(ConnectPosition::new(layout, self.tables.as_ref(), game))
            }
            (_, false, false) => visitor.visit(FivePosition::new(self, game)),
            (_, false, true) => {
                visitor.visit(Handicapped::new(FivePosition::new(self, game), game))
            }
            (_, true, false) => visitor.visit(CapturePosition::new(self, game)),
            (_, true, true) => {
                visitor.visit(Handicapped::new(CapturePosition::new(self, game), game))
            }
        }
    }

    /// The same position, for work that is not in a hurry.
    pub fn position(&self, game: &Game) -> Box<dyn Position> {
        struct Boxing;

        impl Visitor for Boxing {
            type Output = Box<dyn Position>;

            fn visit<P: Position + Clone + 'static>(self, position: P) -> Box<dyn Position> {
                Box::new(position)
            }
        }
        self.visit(game, Boxing)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_rule_set_gets_the_nearest_network() {
        for (names, network) in [
            ("freestyle", Shipped::Freestyle),
            ("standard", Shipped::Standard),
            ("omok", Shipped::Omok),
            ("renju", Shipped::Renju),
            ("caro caro5 caro+handicap", Shipped::Caro),
            ("pente ninuki", Shipped::Captures),
            ("connect6", Shipped::Connect6),
        ] {
            for name in names.split(' ') {
                let rules: RuleSet = name.parse().unwrap();
                assert_eq!(Family::of(&rules).unwrap().shipped(&rules), network, "{name}");
            }
        }
    }
}
