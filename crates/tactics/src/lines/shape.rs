//! What a stone makes on one line, worked out from the rule set alone.

use narabe_rules::{Color, Overline, RuleSet};

use super::half::{Cell, Half, Halves, REACH};

/// The most that a stone makes on a line. One more stone turns an open shape into the next open
/// one, and a closed shape into the next closed one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Shape {
    Dead,
    ClosedOne,
    OpenOne,
    ClosedTwo,
    OpenTwo,
    ClosedThree,
    OpenThree,
    Four,
    /// A four that no one stone stops.
    OpenFour,
    Five,
    /// An overline or two fours, for a colour that may not make them.
    Banned,
}

impl Shape {
    pub(crate) const COUNT: usize = Shape::Banned as usize + 1;

    fn with_one_stone_less(self) -> Shape {
        match self {
            Shape::OpenFour => Shape::OpenThree,
            Shape::OpenThree => Shape::OpenTwo,
            Shape::OpenTwo => Shape::OpenOne,
            Shape::Four => Shape::ClosedThree,
            Shape::ClosedThree => Shape::ClosedTwo,
            Shape::ClosedTwo => Shape::ClosedOne,
            _ => Shape::Dead,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Facts {
    pub(crate) shape: Shape,
    /// Whether the bans count the line as a three, before any test of its straight-four points.
    pub(crate) is_three: bool,
    pub(crate) is_straight_four: bool,
}

/// The two halves of a line, with a stone of the colour in question between them.
pub(crate) type Line = [Half; 2];

pub(crate) fn bans_double_four(rules: &RuleSet, color: Color) -> bool {
    rules.fouls(color).double_four || rules.illegal(color).double_four
}

/// Finds the facts of lines for one colour, each once.
pub(crate) struct Classifier<'a> {
    rules: &'a RuleSet,
    color: Color,
    halves: &'a Halves,
    known: Vec<Option<Facts>>,
}

impl<'a> Classifier<'a> {
    pub(crate) fn new(rules: &'a RuleSet, color: Color, halves: &'a Halves) -> Classifier<'a> {
        Classifier { rules, color, halves, known: vec![None; halves.all.len().pow(2)] }
    }

    pub(crate) fn facts(&mut self, line: Line) -> Facts {
        let [a, b] = line.map(|half| self.halves.number(half));
        let slot = a.max(b) * self.halves.all.len() + a.min(b);
        let facts = self.known[slot].unwrap_or_else(|| self.classify(line));
        *self.known[slot].insert(facts)
    }

    fn classify(&mut self, line: Line) -> Facts {
        let plain = |shape| Facts { shape, is_three: false, is_straight_four: false };
        let length = self.row_length(line);
        // Rows of six have patterns only for the network's sake.
        if self.rules.row_length() != 5 {
            return plain(Shape::Dead);
        }
        if self.wins(line) {
            return plain(Shape::Five);
        }
        if length > 5 && self.rules.overline(self.color) == Overline::Foul {
            return plain(Shape::Banned);
        }
        let winning_points = self.winning_points(line);
        if winning_points == 0 {
            let mut facts = plain(Shape::Dead);
            for longer in with_one_more(line, self.color) {
                let longer = self.facts(longer);
                facts.shape = facts.shape.max(longer.shape.with_one_stone_less());
                facts.is_three |= longer.is_straight_four;
            }
            return facts;
        }
        let is_straight_four = length == 4 && winning_points == 2;
        if winning_points == 2 && !is_straight_four && bans_double_four(self.rules, self.color) {
            return plain(Shape::Banned);
        }
        let can_be_stopped =
            with_one_more(line, !self.color).any(|blocked| self.winning_points(blocked) == 0);
        let shape = if can_be_stopped { Shape::Four } else { Shape::OpenFour };
        Facts { shape, is_three: false, is_straight_four }
    }

    fn run(&self, half: Half) -> usize {
        half.0.iter().take_while(|&&cell| cell == Cell::stone(self.color)).count()
    }

    fn row_length(&self, line: Line) -> usize {
        1 + self.run(line[0]) + self.run(line[1])
    }

    fn wins(&self, line: Line) -> bool {
        let ends_on_enemy = |half: Half| half.0[self.run(half)] == Cell::stone(!self.color);
        match self.row_length(line) {
            ..5 => false,
            5 => !(self.rules.shut_rows_are_void() && line.into_iter().all(ends_on_enemy)),
            _ => self.rules.overline(self.color) == Overline::Wins,
        }
    }

    fn winning_points(&self, line: Line) -> usize {
        let wins_at_end = |&side: &usize| {
            filled(line, side, self.run(line[side]), self.color).is_some_and(|line| self.wins(line))
        };
        (0..2).filter(wins_at_end).count()
    }
}

fn filled(mut line: Line, side: usize, at: usize, color: Color) -> Option<Line> {
    *line[side].0.get_mut(at).filter(|cell| **cell == Cell::Empty)? = Cell::stone(color);
    Some(line)
}

fn with_one_more(line: Line, color: Color) -> impl Iterator<Item = Line> {
    (0..2 * REACH).filter_map(move |at| filled(line, at / REACH, at % REACH, color))
}
