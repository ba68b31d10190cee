//! The network inputs of a pattern. They mean the same in every rule set of a family, so that one network can
//! learn from several and be borrowed by the rest. Changing them changes the weights format.

use narabe_net::RowInputs;
use narabe_net::layout::{INPUTS, INPUTS_PER_VIEW};
use narabe_rules::{Bans, Color, Overline, RuleSet};

use super::evaluator::GlobalFeatures;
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

/// For rows of six: five steps, and in place of shapes the fullest windows and their number.
const LONG_HALVES: usize = 63;
const GRADES: usize = 1 + 6 * 3;
const LONG_OTHER: usize = 2 * pairs(LONG_HALVES);
const BOTH_GRADES: usize = 2 * LONG_OTHER;
const OWN_GRADE: usize = BOTH_GRADES + GRADES * GRADES;

/// The last inputs, which otherwise only renju's roles use.
const GLOBALS: usize = INPUTS - GlobalFeatures::COUNT - 2 * GlobalFeatures::LIMIT - 1;
const _: () = assert!(OWN_GRADE + 2 * GRADES <= GLOBALS);

/// What a colour plays for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    FiveOrMore,
    ExactFive,
    AvoidsFouls,
    ForcesFouls,
}

impl Role {
    const COUNT: usize = 4;

    pub(crate) fn new(rules: &RuleSet, color: Color) -> Role {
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

pub(crate) struct InputNumbers {
    roles: [Role; 2],
    both_colors: Halves,
    is_for_six: bool,
}

impl InputNumbers {
    pub(crate) fn new(rules: &RuleSet) -> InputNumbers {
        let both_colors = Halves::new(&RuleSet::FREESTYLE);
        assert_eq!(both_colors.all.len(), BOTH_COLOR_HALVES);
        let roles = Color::ALL.map(|color| Role::new(rules, color));
        InputNumbers { roles, both_colors, is_for_six: rules.row_length() == 6 }
    }

    /// The inputs of a pattern across or up, and on a diagonal.
    pub(crate) fn of(&self, line: Line, [black, white]: [Shape; 2]) -> [RowInputs; 2] {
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
        if self.is_for_six {
            return view_of_six(line, diagonal);
        }
        [
            OWN + 2 * pair(line.map(|half| one_color(&half.0[..4], Cell::Black))) + diagonal,
            OTHER + 2 * pair(line.map(|half| one_color(&half.0[..4], Cell::White))) + diagonal,
            BOTH + 2 * pair(line.map(|half| self.both_colors.number(half))) + diagonal,
            SHAPES + (role as usize * Shape::COUNT + own as usize) * Shape::COUNT + other as usize,
        ]
        .map(|input| input as u16)
    }
}

fn view_of_six(line: Line, diagonal: usize) -> [u16; INPUTS_PER_VIEW] {
    let [own, other] = [Cell::Black, Cell::White].map(|stone| grade(line, stone));
    [
        2 * pair(line.map(|half| one_color(&half.0, Cell::Black))) + diagonal,
        LONG_OTHER + 2 * pair(line.map(|half| one_color(&half.0, Cell::White))) + diagonal,
        BOTH_GRADES + own * GRADES + other,
        OWN_GRADE + 2 * own + diagonal,
    ]
    .map(|input| input as u16)
}

/// The most stones in an open window of six through the point, and up to three such windows.
fn grade([a, b]: Line, stone: Cell) -> usize {
    let counts = (0..6).filter_map(|behind| {
        let cells = || a.0[..behind].iter().chain(&b.0[..5 - behind]);
        let is_open = cells().all(|&cell| cell == stone || cell == Cell::Empty);
        is_open.then(|| cells().filter(|&&cell| cell == stone).count())
    });
    let most = counts.clone().max();
    most.map_or(0, |most| 3 * most + counts.filter(|&count| count == most).count().min(3))
}

pub(crate) fn of_globals(index: usize) -> RowInputs {
    let [black, white] = GlobalFeatures::from_index(index).0.map(usize::from);
    let limit = GlobalFeatures::LIMIT;
    [(black, white), (white, black)].map(|(own, other)| {
        [0, 1 + own, 1 + limit + other, 1 + 2 * limit + own * limit + other]
            .map(|input| (GLOBALS + input) as u16)
    })
}

fn one_color(cells: &[Cell], stone: Cell) -> usize {
    let room = cells.iter().take_while(|&&cell| cell == stone || cell == Cell::Empty);
    room.fold(1, |code, &cell| code << 1 | usize::from(cell == stone)) - 1
}

const fn pairs(halves: usize) -> usize {
    halves * (halves + 1) / 2
}

/// Numbers two halves in either order alike, which makes the network symmetric.
fn pair([a, b]: [usize; 2]) -> usize {
    pairs(a.max(b)) + a.min(b)
}
