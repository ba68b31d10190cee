//! All that the page needs to draw a position and to ask for the next action. It knows no rules itself.

use narabe_formats::{Mark, Node};
use narabe_rules::{Action, Color, End, Game, Handicap, Move, Point, Status, Task, Zone};
use narabe_session::Decision;
use serde::{Deserialize, Serialize, Serializer};
use ts_rs::TS;

use crate::foul::{Foul, banned_points};
use crate::position::{Position, words};

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    Black,
    White,
}

impl From<Color> for Side {
    fn from(color: Color) -> Side {
        [Side::Black, Side::White][color.index()]
    }
}

impl From<Side> for Color {
    fn from(side: Side) -> Color {
        Color::ALL[side as usize]
    }
}

/// A stone, a pass or a step of an opening, with its number in the game or the line; 0 for a stone that was set up.
#[derive(Clone, Serialize, Deserialize, TS)]
pub struct Stone {
    pub point: String,
    color: Side,
    number: usize,
}

/// Moves of free play from a position, as far as they can be played.
pub fn line(game: &Game, moves: &[Move]) -> Vec<Stone> {
    let mut free = game.clone();
    free.end_opening();
    steps(&free, moves.iter().map(|&played| played.into())).0
}

/// Actions from a position, as far as they can be played, and the game after them.
pub fn steps(game: &Game, actions: impl Iterator<Item = Action>) -> (Vec<Stone>, Game) {
    let mut end = game.clone();
    let stone = |action: Action| {
        let color = end.to_move().into();
        end.play(action).ok()?;
        // A click keeps an offer, and the page draws only bare points.
        let point =
            if let Action::Keep(point) = action { point.to_string() } else { action.to_string() };
        Some(Stone { point, color, number: end.moves().len() - game.moves().len() })
    };
    (actions.map_while(stone).collect(), end)
}

#[derive(Clone, Serialize, Deserialize, TS)]
#[serde(tag = "shape", rename_all = "lowercase")]
pub enum Sign {
    Triangle,
    Square,
    Circle,
    Cross,
    Label { text: String },
}

impl From<Sign> for Mark {
    fn from(sign: Sign) -> Mark {
        match sign {
            Sign::Triangle => Mark::Triangle,
            Sign::Square => Mark::Square,
            Sign::Circle => Mark::Circle,
            Sign::Cross => Mark::Cross,
            Sign::Label { text } => {
                Mark::Label(text.chars().filter(|c| !c.is_control()).take(40).collect())
            }
        }
    }
}

impl From<&Mark> for Sign {
    fn from(mark: &Mark) -> Sign {
        match mark {
            Mark::Triangle => Sign::Triangle,
            Mark::Square => Sign::Square,
            Mark::Circle => Sign::Circle,
            Mark::Cross => Sign::Cross,
            Mark::Label(text) => Sign::Label { text: text.clone() },
        }
    }
}

/// What the player to act must do.
#[derive(Serialize, TS)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Due {
    /// A square's side is 0 where there is none. A proposal is for the other player to choose from.
    Place {
        within: u8,
        outside: u8,
        is_proposal: bool,
        stones: usize,
    },
    BreakFive,
    AnswerThrees {
        stones: usize,
    },
    Choose {
        or_add: u16,
        or_offer: u16,
    },
    Declare {
        most: u16,
    },
    Offer {
        left: u16,
    },
    Keep,
    Nothing {
        ending: Ending,
    },
}

#[derive(Clone, Copy, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Reason {
    Row,
    Pairs,
    Foul,
    Rule,
    Resignation,
    Time,
    Agreement,
}

#[derive(Clone, Copy, Serialize, Deserialize, TS)]
pub struct Ending {
    pub winner: Option<Side>,
    pub reason: Reason,
}

impl From<narabe_session::Ending> for Ending {
    fn from(ending: narabe_session::Ending) -> Ending {
        use narabe_session::Ending::{Decided, OnBoard};
        let reason = match ending {
            OnBoard(End::Row(_)) => Reason::Row,
            OnBoard(End::Pairs(_)) => Reason::Pairs,
            OnBoard(End::Foul(..)) => Reason::Foul,
            OnBoard(End::FullBoard | End::Passes | End::BothWon) => Reason::Rule,
            Decided(Decision::Resignation(_)) => Reason::Resignation,
            Decided(Decision::Time(_)) => Reason::Time,
            Decided(Decision::Agreement) => Reason::Agreement,
        };
        let winner =
            if let Status::Won(color) = ending.status() { Some(color.into()) } else { None };
        Ending { winner, reason }
    }
}

/// A point that is written only as it is sent, since a board has hundreds.
struct Word(Point);

impl Serialize for Word {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(&self.0)
    }
}

/// What people play a game on.
#[derive(Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Surface {
    /// A go board, or squared paper if the user likes.
    Lines,
    /// The cells of noughts and crosses.
    Cells,
    /// An upright rack, in which discs fall.
    Rack,
}

#[derive(Serialize, TS)]
pub struct Board {
    position: Position,
    surface: Surface,
    width: usize,
    height: usize,
    stones: Vec<Stone>,
    /// The stones of the last turn, and those that its last one captured.
    last: Vec<String>,
    captured: Vec<String>,
    row: Vec<String>,
    /// The points that are forbidden, and to whom.
    fouls: Vec<String>,
    fouls_for: Side,
    foul: Option<Foul>,
    offers: Vec<String>,
    marks: Vec<(String, Sign)>,
    /// Each from a point to a point.
    arrows: Vec<[String; 2]>,
    /// Each point that may be clicked, with the point on which the stone then lies.
    #[ts(as = "Vec<(String, String)>")]
    clicks: Vec<(Word, Word)>,
    pub due: Due,
    to_move: Side,
    /// 0 for the player who began, 1 for the other.
    actor: usize,
    /// Null while the colours are still to be chosen.
    black_seat: Option<usize>,
    /// The same, even while it may change.
    #[serde(skip)]
    black_seat_so_far: usize,
    may_pass: bool,
    is_in_opening: bool,
    /// Captured by Black and by White, if the rules have captures.
    pairs: Option<[usize; 2]>,
    opening_name: Option<&'static str>,
}

impl Board {
    pub fn of(game: &Game) -> Board {
        Board::numbered(game, game.moves().iter().copied())
    }

    /// The board at the end of a record's path. Stones are numbered by the path, since a set-up
    /// empties the game's own list of moves.
    pub fn after(game: &Game, path: &[&Node]) -> Board {
        let mut board =
            Board::numbered(game, path.iter().filter_map(|node| Some(node.as_move()?.0)));
        let marks = path.last().into_iter().flat_map(|last| &last.notes().marks);
        board.marks = marks.map(|(point, mark)| (point.to_string(), mark.into())).collect();
        let arrows =
            path.last().into_iter().flat_map(|last| last.notes().arrows(game.rules().size()));
        board.arrows = arrows.map(|ends| ends.map(|point| point.to_string())).collect();
        board
    }

    fn numbered(game: &Game, moves: impl Iterator<Item = Move>) -> Board {
        let rules = game.rules();
        let board = game.board();
        let mut numbers = [0; Point::INDICES];
        moves.zip(1..).for_each(|(played, number)| {
            played.point().into_iter().for_each(|point| numbers[point.index()] = number)
        });
        let stone = |(point, color): (Point, Color)| Stone {
            point: point.to_string(),
            color: color.into(),
            number: numbers[point.index()],
        };
        let last_color = game.stones_played().next_back().map(|stone| stone.1);
        let last = game
            .stones_played()
            .rev()
            .take(rules.turn_stones())
            .take_while(|stone| Some(stone.1) == last_color);
        // Where stones fall, a click anywhere in a column lands alike.
        let slot = |point: Point| if rules.has_gravity() { point.column() } else { point.index() };
        let mut landings = [None; Point::INDICES];
        for point in board.empty_points().filter(|&at| game.check(game.action_on(at)).is_ok()) {
            landings[slot(point)] = Some(point);
        }
        let click = |point: Point| Some((Word(point), Word(landings[slot(point)]?)));
        let surface = match (rules.has_gravity(), rules.row_length()) {
            (true, _) => Surface::Rack,
            (false, ..=4) => Surface::Cells,
            (false, _) => Surface::Lines,
        };
        let (fouls_for, fouls) = banned_points(game);
        Board {
            position: Position::of(game),
            surface,
            width: rules.size().width(),
            height: rules.size().height(),
            stones: board.stones().map(stone).collect(),
            last: words(last.map(|stone| stone.0)),
            captured: words(game.last_captures()),
            row: words(game.winning_row()),
            fouls: words(fouls),
            fouls_for: fouls_for.into(),
            foul: Foul::of(game),
            offers: words(game.offers()),
            marks: vec![],
            arrows: vec![],
            clicks: rules.size().points().filter_map(click).collect(),
            due: due(game),
            to_move: game.to_move().into(),
            actor: game.actor().index(),
            black_seat: (!has_a_choice_to_come(game)).then(|| game.seat(Color::Black).index()),
            black_seat_so_far: game.seat(Color::Black).index(),
            may_pass: game.check(Move::Pass).is_ok(),
            is_in_opening: game.is_in_opening(),
            pairs: rules.has_captures().then(|| Color::ALL.map(|color| game.pairs(color))),
            opening_name: game.opening_name(),
        }
    }

    /// For a game that has ended off the board.
    pub fn end(&mut self, ending: Ending) {
        (self.due, self.clicks, self.may_pass) = (Due::Nothing { ending }, vec![], false);
        self.black_seat = Some(self.black_seat_so_far);
    }
}

/// Which steps follow does not depend on where the stones go, so any way through the opening tells.
fn has_a_choice_to_come(game: &Game) -> bool {
    let mut game = game.clone();
    while game.is_in_opening() {
        if matches!(game.task(), Task::Choose { .. }) {
            return true;
        }
        let any = game.legal_points().next().map(|point| game.action_on(point));
        let Some(action) = any.or_else(|| game.legal_actions().pop()) else { break };
        game.play(action).expect("the action is legal");
    }
    false
}

fn due(game: &Game) -> Due {
    let stones = game.stones_left();
    match (game.end(), game.task()) {
        (Some(end), _) => Due::Nothing { ending: narabe_session::Ending::OnBoard(end).into() },
        _ if game.must_break_five() => Due::BreakFive,
        _ if matches!(game.handicap(), Handicap::Due { .. }) => Due::AnswerThrees { stones },
        (_, task @ (Task::Play(zone) | Task::Propose(zone))) => {
            let (within, outside) = match zone {
                Zone::Anywhere => (0, 0),
                Zone::Within(side) => (side, 0),
                Zone::Outside(side) => (0, side),
            };
            Due::Place { within, outside, is_proposal: matches!(task, Task::Propose(_)), stones }
        }
        (_, Task::Choose { or_add, or_offer }) => Due::Choose { or_add, or_offer },
        (_, Task::Declare { most }) => Due::Declare { most },
        (_, Task::Offer { left }) => Due::Offer { left },
        (_, Task::Keep) => Due::Keep,
    }
}
