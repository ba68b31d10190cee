//! A game's state in words.

use narabe_rules::{Color, End, Game, Handicap, Task, Zone};

pub(crate) fn name(color: Color) -> &'static str {
    match color {
        Color::Black => "Black",
        Color::White => "White",
    }
}

/// What is due, or how the game ended; and the captures.
pub(crate) fn describe_status(game: &Game) -> String {
    let mut text = match game.end() {
        None => describe_task(game),
        Some(End::Row(color)) => format!("{} wins", name(color)),
        Some(End::Pairs(color)) => format!("{} wins by captures", name(color)),
        Some(End::Foul(color, _)) => {
            format!("{} wins: {} played a foul", name(!color), name(color))
        }
        Some(End::BothWon) => "Draw: the last move won for both".into(),
        Some(End::FullBoard | End::Passes) => "Draw".into(),
    };
    if game.rules().has_captures() {
        let [black, white] = Color::ALL.map(|color| game.pairs(color));
        text += &format!("; pairs captured: Black {black}, White {white}");
    }
    text
}

fn describe_task(game: &Game) -> String {
    let mover = name(game.to_move());
    let actor = game.actor();
    match (game.task(), game.stones_left()) {
        _ if game.must_break_five() => format!("{mover} must break the five by a capture"),
        (_, left) if matches!(game.handicap(), Handicap::Due { .. }) => {
            format!("{mover} answers the double three, with {left} stone(s)")
        }
        (Task::Play(Zone::Anywhere), 1) => format!("{mover} to move"),
        (Task::Play(Zone::Anywhere), left) => format!("{mover} to move, with {left} stones"),
        (Task::Play(zone), _) => format!("{mover} to move {zone}"),
        (Task::Propose(zone), _) => {
            format!("Player {actor} must place a {} stone {zone}", game.to_move())
        }
        (task, _) => format!("Player {actor} must {task}"),
    }
}
