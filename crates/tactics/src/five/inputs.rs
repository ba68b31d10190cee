//! The network inputs of a pattern. They mean the same in every rule set, so that one network can
//! learn from several and be borrowed by the rest. Changing them changes the weights format.

use narabe_net::RowInputs;
use narabe_net::layout::{INPUTS, INPUTS_PER_VIEW};
use narabe_rules::{Bans, Color, Overline, RuleSet};

use super::half::{Cell, Half, Halves};
use super::shape::{Line, Shape};

/// One colour's stones and room within four steps: up to four cells, each a stone or empty.
const ONE_COLOR_HALVES: usize = 31;
/// Both colours' stones within four steps: the halves of freestyle.
const BOTH_COLOR_HALVES: usize = 79;

const OWN: usize = 0;
const OTHER: usize = OWN + 2 * pairs(ONE_COLOR_HALVES);
const BOTH: usize = OTHER + 2 * pairs(ONE_COLOR_HALVES);
const SHAPES: usize = BOTH + 2 * pairs(BOTH_COLOR_HALVES);
const _: () = assert!(SHAPES + Role::COUNT * Shape::COUNT * Shape::COUNT == INPUTS);

/// What a colour plays for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    FiveOrMore,
    ExactFive,
    AvoidsFouls,
    ForcesFouls,
}

impl Role {
    const COUNT: usize = 4;

    pub(super) fn new(rules: &RuleSet, color: Color) -> Role {
        if rules.fouls(color) != Bans::NONE {
            Role::AvoidsFouls
        } else if rules.fouls(!color) != Bans::NONE {
            Role::ForcesFouls
        } else if rules.overline(color) == Overline::Wins {
            Role::FiveOrMore
        } else {
            Role::ExactFive
        }
    }
}

pub(super) struct InputNumbers {
    roles: [Role; 2],
    both_colors: Halves,
}

impl InputNumbers {
    pub(super) fn new(rules: &RuleSet) -> InputNumbers {
        let both_colors = Halves::new(&RuleSet::FREESTYLE);
        assert_eq!(both_colors.all.len(), BOTH_COLOR_HALVES);
        InputNumbers { roles: Color::ALL.map(|color| Role::new(rules, color)), both_colors }
    }

    /// The inputs of a pattern across or up, and on a diagonal.
    pub(super) fn of(&self, line: Line, [black, white]: [Shape; 2]) -> [RowInputs; 2] {
        let swapped = line.map(Half::with_colors_swapped);
        [0, 1].map(|diagonal| {
            [
                self.view(line, [black, white], self.roles[0], diagonal),
                self.view(swapped, [white, black], self.roles[1], diagonal),
            ]
        })
    }

    /// The inputs of the view whose own stones are the line's black ones.
    fn view(
        &self,
        line: Line,
        [own, other]: [Shape; 2],
        role: Role,
        diagonal: usize,
    ) -> [u16; INPUTS_PER_VIEW] {
        [
            OWN + 2 * pair(line.map(|half| one_color(half, Cell::Black))) + diagonal,
            OTHER + 2 * pair(line.map(|half| one_color(half, Cell::White))) + diagonal,
            BOTH + 2 * pair(line.map(|half| self.both_colors.number(half))) + diagonal,
            SHAPES + (role as usize * Shape::COUNT + own as usize) * Shape::COUNT + other as usize,
        ]
        .map(|input| input as u16)
    }
}

fn one_color(half: Half, stone: Cell) -> usize {
    let room = half.0[..4].iter().take_while(|&&cell| cell == stone || cell == Cell::Empty);
    room.fold(1, |code, &cell| code << 1 | usize::from(cell == stone)) - 1
}

const fn pairs(halves: usize) -> usize {
    halves * (halves + 1) / 2
}

/// Numbers two halves in either order alike, which makes the network symmetric.
fn pair([a, b]: [usize; 2]) -> usize {
    pairs(a.max(b)) + a.min(b)
}
