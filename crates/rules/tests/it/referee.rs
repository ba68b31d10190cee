//! The rules, case by case.

use narabe_rules::{Ban, Color, Game, IllegalMove, Move, RuleSet, Size, Status};

fn game(rules: &str, position: &str) -> Game {
    Game::parse(rules.parse().unwrap(), position).unwrap()
}

fn after(rules: &str, position: &str, point: &str) -> Result<Status, IllegalMove> {
    let mut game = game(rules, position);
    game.play(Move::Place(point.parse().unwrap())).map(|()| game.status())
}

fn ban(rules: &str, position: &str, point: &str) -> Option<Ban> {
    game(rules, position).ban(point.parse().unwrap())
}

fn error(position: &str) -> String {
    Game::parse(RuleSet::STANDARD, position).unwrap_err().to_string()
}

const BLACK_WINS: Result<Status, IllegalMove> = Ok(Status::Won(Color::Black));
const WHITE_WINS: Result<Status, IllegalMove> = Ok(Status::Won(Color::White));
const GOES_ON: Result<Status, IllegalMove> = Ok(Status::Ongoing);

#[test]
fn an_overline_does_what_the_rule_set_says() {
    let black = "c8,d8,e8,g8,h8//b";
    assert_eq!(after("freestyle", black, "f8"), BLACK_WINS);
    assert_eq!(after("caro", black, "f8"), BLACK_WINS);
    assert_eq!(after("standard", black, "f8"), GOES_ON);
    assert_eq!(after("caro5", black, "f8"), GOES_ON);
    assert_eq!(after("renju", black, "f8"), WHITE_WINS);
    assert_eq!(after("renju", "/c8,d8,e8,g8,h8/w", "f8"), WHITE_WINS);
}

#[test]
fn in_caro_stones_shut_a_five_in_and_the_edge_does_not() {
    assert_eq!(after("caro", "c8,d8,e8,f8/b8,h8/b", "g8"), GOES_ON);
    assert_eq!(after("caro", "c8,d8,e8,f8/b8/b", "g8"), BLACK_WINS);
    assert_eq!(after("caro", "a8,b8,c8,d8/f8/b", "e8"), BLACK_WINS);
}

#[test]
fn one_line_can_hold_two_fours() {
    assert_eq!(ban("renju", "d8,f8,h8,j8//b", "g8"), Some(Ban::DoubleFour));
    assert_eq!(ban("renju", "d8,e8,g8,j8,k8//b", "h8"), Some(Ban::DoubleFour));
    assert_eq!(ban("renju", "e8,f8,g8//b", "h8"), None);
}

#[test]
fn a_five_outranks_every_foul() {
    assert_eq!(after("renju", "d8,e8,f8,g8,h9,h10,i9,j10//b", "h8"), BLACK_WINS);
}

#[test]
fn a_renju_three_needs_a_straight_four_point_that_is_no_foul() {
    // White's d8 leaves i8 as the only way to a straight four along row 8.
    assert_eq!(ban("renju", "f8,g8,h6,h7/d8/b", "h8"), Some(Ban::DoubleThree));
    let with_overline_on_i8 = "f8,g8,h6,h7,i5,i6,i7,i9,i10/d8/b";
    assert_eq!(ban("renju", with_overline_on_i8, "h8"), None);
    assert_eq!(ban("standard+no33", with_overline_on_i8, "h8"), Some(Ban::DoubleThree));
}

#[test]
fn a_modifier_refuses_the_move_to_both_colours() {
    let refused = Err(IllegalMove::Banned(Ban::DoubleThree));
    assert_eq!(after("omok", "f8,g8,h6,h7//b", "h8"), refused);
    assert_eq!(after("freestyle+no33", "/f8,g8,h6,h7/w", "h8"), refused);
    assert_eq!(after("freestyle+no44", "/f8,g8,h6,h7/w", "h8"), GOES_ON);
}

#[test]
fn renju_allows_passes_after_three_stones_and_two_draw() {
    assert_eq!(game("renju", "h8 h9 h10 pass pass").status(), Status::Draw);
    assert!(Game::parse(RuleSet::RENJU, "h8 h9 pass").is_err());
    assert!(Game::parse(RuleSet::STANDARD, "h8 h9 h10 pass").is_err());
}

#[test]
fn undo_restores_the_game() {
    let mut played = game("standard", "h8 a1 i8 a2 j8 a3 k8 a4 l8");
    played.undo();
    assert_eq!(played, game("standard", "h8 a1 i8 a2 j8 a3 k8 a4"));
}

#[test]
fn sequences_are_counted_on_a_rectangle() {
    let mut game = Game::new(RuleSet::FREESTYLE.with_size("6x5".parse().unwrap()).unwrap());
    assert_eq!(game.count_sequences(3), 30 * 29 * 28);
}

#[test]
fn a_position_reads_the_same_however_it_is_typed() {
    let clean = game("standard", "h8i9j10");
    for typed in ["H8, I9, J10", "1. h8 2. i9 3. j10", "\u{feff}h8\r\ni9\r\nj10\r\n", "ｈ８ i9 j10"]
    {
        assert_eq!(game("standard", typed), clean, "{typed:?}");
    }
}

#[test]
fn errors_name_the_move_and_the_cause() {
    assert_eq!(error("h8 i9 h8"), "move 3 (h8): the point is taken");
    assert_eq!(error("h8 p1"), "move 2 (p1): the point is off the 15x15 board");
    assert_eq!(error("h8 a1 i8 a2 j8 a3 k8 a4 l8 a5"), "move 10 (a5): the game is over");
    assert!(error("h8 8h").starts_with("move 2 (8h): not a point"));
}

#[test]
fn games_of_five_take_sizes_from_5_to_26() {
    let fits =
        |size: &&str| size.parse::<Size>().is_ok_and(|size| RuleSet::RENJU.with_size(size).is_ok());
    assert!(["5", "26", "26x5"].iter().all(fits));
    assert!(!["0", "4", "26x4", "27", "1000", "15x", "-1"].iter().any(fits));
}
