//! Captures, several stones a turn, gravity and the handicap, case by case.

use narabe_rules::{Ban, Color, End, Game, Handicap, RuleSet, Status};

fn game(rules: &str, position: &str) -> Game {
    Game::parse(rules.parse().unwrap(), position).unwrap()
}

fn then(rules: &str, position: &str, moves: &str) -> Game {
    let mut game = game(rules, position);
    game.play_text(moves).unwrap();
    game
}

fn refusal(rules: &str, position: &str, moves: &str) -> String {
    game(rules, position).play_text(moves).unwrap_err().to_string()
}

fn legal(game: &Game) -> String {
    game.legal_points().map(|point| point.to_string()).collect::<Vec<_>>().join(" ")
}

#[test]
fn counts_are_the_published_ones() {
    assert_eq!(game("mnk:3,3,3", "").count_sequences(9), 127_872);
    assert_eq!(game("connect4", "").count_sequences(7), 823_536);
    assert_eq!(game("connect:4,4,3,2,1", "").count_sequences(3), 16 * 15 * 14);
}

#[test]
fn one_stone_lifts_several_pairs_and_undo_puts_them_back() {
    let before = game("pente", "g10,j13/h10,i10,j11,j12,k10,l10/b/pairs=1,2");
    let mut after = before.clone();
    after.play_text("j10").unwrap();
    assert_eq!((after.pairs(Color::Black), after.board().stone_count()), (3, 5));
    assert_eq!(after.last_captures().count(), 4);
    after.undo();
    assert_eq!(after, before);
}

#[test]
fn moving_into_a_bracket_is_safe_and_the_fifth_pair_wins() {
    assert_eq!(then("pente", "g10,j10/h10/w", "i10").board().stone_count(), 4);
    assert_eq!(
        then("pente", "g10/h10,i10/b/pairs=4,0", "j10").end(),
        Some(End::Pairs(Color::Black))
    );
}

#[test]
fn a_ninuki_five_wins_only_if_no_capture_breaks_it() {
    let position = "f10,g10,h10,i10,h11/h12/b";
    assert_eq!(then("pente", position, "j10").status(), Status::Won(Color::Black));
    let five = then("ninuki", position, "j10");
    assert_eq!((five.status(), legal(&five)), (Status::Ongoing, "h9".into()));
    assert!(refusal("ninuki", position, "j10 a1").ends_with("breaks the five is allowed"));
    assert_eq!(then("ninuki", position, "j10 h9 h10").status(), Status::Won(Color::Black));
    assert!(game("ninuki", "f10,g10,h10,i10,j10,h11/h12/w").must_break_five());
}

#[test]
fn cutting_an_overline_down_to_five_loses_or_draws() {
    let position = "e10,f10,g10,h10,i10,j10,e11/e12/w";
    assert_eq!(then("ninuki", position, "e9").end(), Some(End::Row(Color::Black)));
    assert_eq!(then("ninuki", &format!("{position}/pairs=0,4"), "e9").end(), Some(End::BothWon));
}

#[test]
fn a_ninuki_double_three_is_judged_after_its_captures_and_may_stop_a_five() {
    let ban = |position: &str| game("ninuki", position).ban("j10".parse().unwrap());
    assert_eq!(ban("h10,i10,j8,j9//b"), Some(Ban::DoubleThree));
    assert_eq!(ban("h10,i10,j8,j9/k11,l12,m13,n14/b"), None);
    assert_eq!(ban("h10,i10,j8,j9,m13/k11,l12/b"), Some(Ban::DoubleThree));
    assert_eq!(ban("h10,i10,j8,j9,m13/k11,l12/b/pairs=4,0"), None);
}

#[test]
fn a_turn_has_its_stones_and_ends_on_the_one_that_wins() {
    let turn = |game: Game| (game.to_move(), game.stones_left());
    assert_eq!(turn(game("connect6", "j10")), (Color::White, 2));
    assert_eq!(turn(game("connect6", "j10 a1")), (Color::White, 1));
    assert_eq!(turn(game("connect:9,9,7,3,2", "a1 a2 b1")), (Color::White, 2));
    assert_eq!(turn(game("connect6", "j10/a1/w/left=1")), (Color::White, 1));
    assert!(refusal("connect6", "a1,a2,a3,a4,a5/j10/b", "a6 b1").ends_with("the game is over"));
}

#[test]
fn stones_fall() {
    assert_eq!(legal(&game("connect4", "d1 d2")), "a1 b1 c1 e1 f1 g1 d3");
    assert!(refusal("connect4", "", "d2").contains("would fall"));
}

#[test]
fn the_first_double_three_is_answered_by_two_blocks() {
    let (rules, position) = ("freestyle+handicap", "f8,g8,h6,h7/a1/b");
    let due = then(rules, position, "h8");
    assert_eq!((due.stones_left(), legal(&due)), (2, "h5 e8 i8 h9".into()));
    assert!(refusal(rules, position, "h8 a2").contains("must stop one of the threes"));
    assert!(refusal(rules, position, "h8 e8 i8").starts_with("move 3 (i8)"));
    let answered = then(rules, position, "h8 e8 h9");
    assert_eq!((answered.to_move(), answered.handicap()), (Color::Black, Handicap::Spent));
    assert_eq!(then(rules, &format!("{position}/handicap=spent"), "h8").stones_left(), 1);
    assert_eq!(legal(&game(rules, "f8,g8,h6,h7,h8/a1/w/handicap=h8")), legal(&due));
}

#[test]
fn a_handicap_stone_may_stop_a_five_or_win_and_a_capture_may_end_the_turn() {
    let with_a_four = then("freestyle+handicap", "f8,g8,h6,h7,i9,j10,k11/g7,a1,a2,a3,a4/b", "h8");
    assert_eq!(legal(&with_a_four), "a5 h5 e8 i8 h9 l12");
    let captured = then("pente+handicap", "f8,g8,h6,h7,i9/j10/b", "h8 g7");
    assert_eq!((captured.to_move(), captured.handicap()), (Color::Black, Handicap::Spent));
}

#[test]
fn a_player_with_no_legal_move_passes() {
    // Any of the four corners would give Black two fours.
    let position = "b1,c1,d1,a2,a3,a4,e2,e3,e4,b5,c5,d5/b2,c2,d2,b3,c3,d3,b4,c4,d4/b";
    let stuck = game("mnk:5,5,5+no44", position);
    assert_eq!((stuck.status(), legal(&stuck)), (Status::Ongoing, String::new()));
    assert!(refusal("mnk:5,5,5+no44", position, "pass pass").starts_with("move 2 (pass)"));
}

#[test]
fn names_read_back() {
    for name in
        ["ninuki+no44", "connect6+gravity", "mnk:15,9,5+no44+handicap", "connect:8,6,5,2,1+gravity"]
    {
        assert_eq!(name.parse::<RuleSet>().unwrap().to_string(), name);
    }
    let connect6: RuleSet = " Connect: 19, 19, 6, 2, 1".parse().unwrap();
    assert!(connect6.plays_like(&RuleSet::CONNECT6) && !connect6.plays_like(&RuleSet::CONNECT4));
    assert!(RuleSet::NAMES[..10].iter().all(|(name, _)| name.parse::<RuleSet>().is_ok()));
}

#[test]
fn what_makes_no_sense_is_refused_with_the_reason() {
    for (name, reason) in [
        ("mnk:3,3,9", "no row of 9 fits on a 3x3 board"),
        ("mnk:27,3,3", "from 1 to 26"),
        ("mnk:3,3", "write mnk:M,N,K"),
        ("mnk:3,3,0", "at least 1"),
        ("connect:19,19,6,0,1", "every turn has a stone"),
        ("connect:3,3,3,10,1", "more stones than the board has points"),
        ("renju+gravity", "out of reach"),
        ("pente+gravity", "stones in the air"),
        ("connect6+no33", "rows of five and one stone a turn"),
        ("omok+handicap", "which these rules ban"),
    ] {
        let refusal = name.parse::<RuleSet>().unwrap_err().to_string();
        assert!(refusal.contains(reason), "{name}: {refusal}");
    }
    for (rules, position, reason) in [
        ("standard", "h8//w/pairs=1,0", "no captures"),
        ("pente", "h8//w/pairs=5,0", "from 0 to 4 pairs"),
        ("pente", "h8//w/pairs", "write pairs=BLACK,WHITE"),
        ("connect6", "h8//w/left=3", "from 1 to 2"),
        ("connect4", "d2//w", "would fall"),
        ("standard+handicap", "h8//w/handicap=h8", "with a three"),
    ] {
        let refusal = Game::parse(rules.parse().unwrap(), position).unwrap_err().to_string();
        assert!(refusal.contains(reason), "{position}: {refusal}");
    }
}
