//! A game's rules of conduct, on a clock that the tests move.

use std::time::Duration;

use narabe_rules::{Action, Color, End, Game, IllegalMove, RuleSet, Seat, Status, write_actions};
use narabe_session::Occupant::{Engine, Person};
use narabe_session::{
    Clock, Decision, Ending, Event, Occupant, Refusal, Session, State, TimeControl,
};

fn at(seconds: u64) -> Duration {
    Duration::from_secs(seconds)
}

/// With a minute each, and 5 s for each turn.
fn timed(game: Game, occupants: [Occupant; 2]) -> Session {
    let clock = Clock::new(TimeControl { game: Some(at(60)), per_move: None, increment: at(5) });
    Session::new(game, State::new(occupants, Some([clock; 2])))
}

fn standard(occupants: [Occupant; 2]) -> Session {
    timed(Game::new(RuleSet::STANDARD), occupants)
}

fn action(word: &str) -> Action {
    word.parse().unwrap()
}

fn play(session: &mut Session, words: &str, seconds: u64) {
    for word in words.split(' ') {
        session.play(session.game().actor(), action(word), at(seconds)).unwrap();
    }
}

fn left(session: &Session) -> [u64; 2] {
    [Seat::A, Seat::B].map(|seat| session.clock(seat).unwrap().left().unwrap().as_secs())
}

fn moves(session: &Session) -> String {
    write_actions(session.game().actions())
}

#[test]
fn the_clocks_start_with_the_first_move_and_each_turn_earns_its_increment() {
    let mut session = standard([Person; 2]);
    play(&mut session, "h8", 1000);
    assert_eq!((left(&session), session.running()), ([60, 60], Some(Seat::B)));
    play(&mut session, "h9", 1010);
    session.advance(at(1030));
    assert_eq!((left(&session), session.running()), ([40, 55], Some(Seat::A)));
}

#[test]
fn a_turn_of_two_stones_earns_one_increment() {
    let mut session = timed(Game::new("connect6".parse().unwrap()), [Person; 2]);
    play(&mut session, "j10", 0);
    play(&mut session, "a1 a2", 10);
    assert_eq!(left(&session), [60, 55]);
}

#[test]
fn a_clock_stays_with_its_seat_when_the_colours_are_swapped() {
    let game = Game::with_opening(RuleSet::STANDARD, "swap2".parse().unwrap()).unwrap();
    let mut session = timed(game, [Person; 2]);
    play(&mut session, "h8 h9 j10", 0);
    play(&mut session, "black", 20);
    session.advance(at(200));
    assert_eq!(left(&session), [0, 45]);
    assert_eq!(session.ending(), Some(Ending::Decided(Decision::Time(Color::White))));
}

#[test]
fn a_move_after_the_flag_is_refused() {
    let mut session = standard([Person; 2]);
    play(&mut session, "h8", 0);
    assert_eq!(session.play(Seat::A, action("h9"), at(1)), Err(Refusal::OutOfTurn));
    assert_eq!(session.clone().play(Seat::B, action("h9"), at(60)), Ok(()));
    assert_eq!(session.play(Seat::B, action("h9"), at(61)), Err(IllegalMove::GameOver.into()));
    assert_eq!((session.status(), session.running()), (Status::Won(Color::Black), None));
}

#[test]
fn the_margin_of_the_game_is_granted_once_and_that_of_a_move_each_time() {
    let control = TimeControl { game: Some(at(100)), per_move: Some(at(60)), increment: at(1) };
    let state = State::new([Engine; 2], Some([Clock::with_margin(control, at(5)); 2]));
    let mut session = Session::new(Game::new(RuleSet::STANDARD), state);
    let allowance = |session: &Session| session.clock(Seat::A).unwrap().allowance().as_secs();
    session.resume(at(0));
    assert_eq!(allowance(&session), 65);
    play(&mut session, "h8 h9", 64);
    assert_eq!((left(&session)[0], allowance(&session)), (37, 42));
    play(&mut session, "a1 a2", 105);
    assert_eq!((left(&session)[0], allowance(&session)), (0, 2));
}

#[test]
fn undo_after_a_resignation_takes_back_only_that() {
    let mut session = standard([Person, Engine]);
    play(&mut session, "h8 h9", 0);
    session.resign(session.person(), at(10)).unwrap();
    assert_eq!(session.status(), Status::Won(Color::White));
    session.undo(at(100)).unwrap();
    assert_eq!((moves(&session), session.status()), ("h8 h9".into(), Status::Ongoing));
    assert_eq!((left(&session), session.running()), ([50, 65], Some(Seat::A)));
    session.undo(at(100)).unwrap();
    assert_eq!((moves(&session), session.may_undo()), ("".into(), false));
    session.redo(at(100)).unwrap();
    session.redo(at(100)).unwrap();
    assert_eq!((moves(&session), session.status()), ("h8 h9".into(), Status::Won(Color::White)));
}

#[test]
fn undo_after_a_flag_takes_back_only_that_and_leaves_time_to_move() {
    let mut session = standard([Person; 2]);
    play(&mut session, "h8", 0);
    session.advance(at(70));
    session.undo(at(80)).unwrap();
    assert_eq!((moves(&session), left(&session)), ("h8".into(), [60, 15]));
    session.redo(at(81)).unwrap();
    assert_eq!((session.status(), left(&session)), (Status::Won(Color::Black), [60, 0]));
}

#[test]
fn undo_stops_no_clock_and_gives_no_time() {
    let mut session = standard([Person, Engine]);
    play(&mut session, "h8 h9", 0);
    play(&mut session, "i8 i9", 10);
    for round in 1..=3 {
        session.undo(at(10 + 10 * round)).unwrap();
        assert_eq!((moves(&session), session.running()), ("h8 h9".into(), Some(Seat::A)));
        play(&mut session, "j8 j9", 15 + 10 * round);
    }
    assert_eq!(left(&session), [20, 70]);
}

#[test]
fn redo_restores_each_take_back_until_another_move_is_played() {
    let mut session = standard([Engine, Person]);
    play(&mut session, "h8", 0);
    assert_eq!(session.undo(at(0)), Err(Refusal::NothingToUndo));
    play(&mut session, "h9 i8 i9 j8", 0);
    session.undo(at(0)).unwrap();
    session.undo(at(0)).unwrap();
    session.redo(at(0)).unwrap();
    assert_eq!((moves(&session), session.may_redo()), ("h8 h9 i8".into(), true));
    play(&mut session, "a1", 0);
    assert_eq!(session.redo(at(0)), Err(Refusal::NothingToRedo));
}

#[test]
fn a_pause_is_charged_to_nobody() {
    let mut session = standard([Person, Engine]);
    play(&mut session, "h8", 0);
    session.pause(at(10));
    session.resume(at(500));
    session.advance(at(505));
    assert_eq!(left(&session), [60, 45]);
}

#[test]
fn an_offer_of_a_draw_stands_until_the_other_side_moves() {
    let mut session = standard([Person; 2]);
    session.offer_draw(Seat::A, at(0)).unwrap();
    play(&mut session, "h8", 0);
    assert_eq!(session.draw_offer(), Some(Seat::A));
    play(&mut session, "h9", 0);
    session.offer_draw(Seat::B, at(0)).unwrap();
    session.offer_draw(Seat::B, at(0)).unwrap();
    assert_eq!((session.status(), session.draw_offer()), (Status::Ongoing, Some(Seat::B)));
    session.offer_draw(Seat::A, at(0)).unwrap();
    assert_eq!(session.status(), Status::Draw);
}

#[test]
fn events_tell_of_an_end_and_of_its_take_back() {
    let mut session = standard([Person; 2]);
    play(&mut session, "h8 a1 i8 a2 j8 a3 k8 a4", 0);
    session.take_events();
    play(&mut session, "l8", 0);
    session.undo(at(0)).unwrap();
    let wanted = [
        Event::Played(action("l8"), Color::Black),
        Event::Ended(Ending::OnBoard(End::Row(Color::Black))),
        Event::Reopened,
        Event::TakenBack(action("l8")),
    ];
    assert_eq!(session.take_events(), wanted);
}

#[test]
fn a_stored_state_goes_on_where_it_was() {
    let game = Game::with_opening(RuleSet::RENJU, "taraguchi-10".parse().unwrap()).unwrap();
    let mut session = timed(game, [Person; 2]);
    play(&mut session, "h8 white h9 black h6 black h10", 0);
    session.play(session.game().actor(), action("offer a1"), at(3)).unwrap();
    session.resign(Seat::B, at(4)).unwrap();
    (0..4).for_each(|_| session.undo(at(5)).unwrap());
    let stored = serde_json::to_string(session.state()).unwrap();
    let mut again = Session::new(session.game().clone(), serde_json::from_str(&stored).unwrap());
    for session in [&mut session, &mut again] {
        (0..4).for_each(|_| session.redo(at(9)).unwrap());
    }
    assert_eq!((again.state(), moves(&again)), (session.state(), moves(&session)));
    assert!(moves(&again).ends_with("offer a1") && again.ending().is_some());
}

#[test]
fn the_lag_allowance_is_free_once_for_each_action_however_often_the_clock_is_read() {
    let clock = Clock::new(TimeControl { game: Some(at(60)), ..TimeControl::default() });
    let state = State::new([Person; 2], Some([clock; 2])).with_lag_allowance(at(2));
    let mut session = Session::new(Game::new(RuleSet::STANDARD), state);
    play(&mut session, "h8", 0);
    (1..10).for_each(|second| session.advance(at(second)));
    play(&mut session, "h9", 10);
    play(&mut session, "h10", 11);
    assert_eq!((left(&session), session.deadline()), ([60, 52], Some(at(65))));
    session.advance(at(65));
    assert_eq!(session.ending(), None);
    session.advance(at(66));
    assert_eq!(session.ending(), Some(Ending::Decided(Decision::Time(Color::White))));
}

#[test]
fn a_state_at_one_screen_is_stored_without_the_fields_of_remote_play() {
    let stored = serde_json::to_string(standard([Person; 2]).state()).unwrap();
    assert!(!stored.contains("lag") && !stored.contains("take_back"), "{stored}");
}
