//! The points of the protocol that are tried.

use std::time::Duration;

use narabe_protocol::{Dialect, Reply};
use narabe_rules::{Game, Point, RuleSet, Size, Status};

use super::Grade::{self, Failure, Warning};
use super::{Outcome, Session, empty_board, require};
use crate::engine::USUAL_MEMORY;
use crate::process::quoted;

type Probe = fn(Session) -> Outcome;

/// Each with the grade that a complaint earns.
pub(super) const ALL: [(&str, Grade, Probe); 22] = [
    ("START is answered by OK", Failure, |mut session| session.start(QUICK).map(drop)),
    ("nothing else is printed before OK", Warning, no_banner),
    ("20×20 is supported", Warning, |session| plays_on(session, 20, 20)),
    ("BEGIN and TURN get legal moves", Failure, plays_a_few_moves),
    ("lines may end in CRLF", Failure, reads_crlf),
    ("BOARD is read as x,y,owner", Failure, reads_boards),
    ("a second BOARD replaces the first", Warning, replaces_boards),
    ("INFO is never answered", Warning, ignores_info),
    ("timeout_turn is obeyed", Failure, |session| moves_within(session, "timeout_turn 300", 300)),
    ("timeout_turn 0 is as fast as possible", Warning, |session| {
        moves_within(session, "timeout_turn 0", 200)
    }),
    ("time_left is obeyed", Failure, obeys_time_left),
    ("max_memory is obeyed", Failure, obeys_memory),
    ("nothing is written to standard error", Failure, no_standard_error),
    ("END ends the process", Failure, ends),
    ("an unknown command gets UNKNOWN", Warning, refuses_unknown_commands),
    ("an unsupported size gets ERROR", Warning, |mut session| {
        session.expect("START 1000", "ERROR")
    }),
    ("ABOUT gives a name (optional)", Warning, has_a_name),
    ("RESTART empties the board (optional)", Warning, restarts),
    ("TAKEBACK lifts stones (optional)", Warning, takes_back),
    ("RECTSTART is supported (optional)", Warning, |session| plays_on(session, 17, 9)),
    ("rule 1: an overline does not win (optional)", Warning, knows_exact_five),
    ("rule 4: Black avoids fouls (optional)", Warning, knows_fouls),
];

/// Milliseconds a move, where time is not the point.
const QUICK: u64 = 100;
/// For the pipes and a busy machine.
const SLACK: Duration = Duration::from_millis(100);
const QUIET_POSITION: &str = "h8 i9 c3 m12";

fn no_banner(mut session: Session) -> Outcome {
    let banner = session.start(QUICK)?;
    require(banner.is_none(), || {
        format!(
            "it printed {}; start such a line with MESSAGE",
            quoted(&banner.unwrap_or_default())
        )
    })
}

fn plays_on(mut session: Session, width: usize, height: usize) -> Outcome {
    session.game = empty_board(RuleSet::FREESTYLE, Size::new(width, height).expect("a legal size"));
    plays_a_few_moves(session)
}

fn plays_a_few_moves(mut session: Session) -> Outcome {
    session.start(QUICK)?;
    session.take_turn(true)?;
    (0..3).try_for_each(|_| session.exchange())
}

fn reads_crlf(mut session: Session) -> Outcome {
    session.line_end = "\r\n";
    session.start(QUICK)?;
    session.reply_to(QUIET_POSITION)?;
    session.exchange()
}

/// Both sides have a four, so a mix-up of owners or of axes shows in the reply.
const RACES: [&str; 2] = ["a2 o9 b2 o10 c2 o11 d2 n1 h8 o12", "o9 a2 o10 b2 o11 c2 o12 d2 h8"];

fn reads_boards(mut session: Session) -> Outcome {
    session.start(QUICK)?;
    wins_race(&mut session, RACES[1], "field 1 is its own stone, and x runs from the left")
}

fn replaces_boards(mut session: Session) -> Outcome {
    session.start(QUICK)?;
    RACES
        .iter()
        .try_for_each(|moves| wins_race(&mut session, moves, "BOARD starts from an empty board"))
}

fn wins_race(session: &mut Session, moves: &str, hint: &str) -> Outcome {
    let (point, answer) = session.reply_to(moves)?;
    let five = Dialect::Gomocup.pair(Point::new(4, 1).expect("e2"), session.size());
    require(matches!(session.game.status(), Status::Won(_)), || {
        format!("it played {} ({point}) when {five} made five; {hint}", answer.content)
    })
}

fn ignores_info(mut session: Session) -> Outcome {
    session.start(QUICK)?;
    let infos = "INFO game_type 1\nINFO evaluate 3,3\nINFO no_such_key some text\nINFO time_left 2147483647";
    let answer = session.ask(&format!("{infos}\nBEGIN"))?;
    require(matches!(Reply::parse(&answer), Some(Reply::Moves(_) | Reply::Suggest(_))), || {
        format!(
            "it printed {}; unknown keys must be ignored, to the end of their line",
            quoted(&answer)
        )
    })
}

fn moves_within(mut session: Session, infos: &str, millis: u64) -> Outcome {
    session.start(QUICK)?;
    session.tell(&format!("INFO {infos}"))?;
    let time = session.reply_to(QUIET_POSITION)?.1.time;
    require(time <= Duration::from_millis(millis) + SLACK, || {
        format!("it took {} ms, not {millis} at most", time.as_millis())
    })
}

fn obeys_time_left(mut session: Session) -> Outcome {
    session.time_left = Some(Duration::from_millis(500));
    moves_within(session, "timeout_turn 30000\nINFO timeout_match 180000", 500)
}

fn obeys_memory(mut session: Session) -> Outcome {
    session.engine.process.memory_limit = Some(USUAL_MEMORY);
    session.start(500)?;
    session.reply_to(QUIET_POSITION)?;
    Ok(session.engine.process.check_memory()?)
}

fn no_standard_error(mut session: Session) -> Outcome {
    session.start(QUICK)?;
    session.reply_to(QUIET_POSITION)?;
    session.tell("END")?;
    session.engine.process.ends_within(SLACK);
    std::thread::sleep(SLACK);
    let line = session.engine.process.last_error_line();
    require(line.is_none(), || {
        format!("it wrote {}, which Piskvork takes for a move", quoted(&line.unwrap_or_default()))
    })
}

fn ends(mut session: Session) -> Outcome {
    session.start(QUICK)?;
    require(session.engine.end(), || {
        "it still ran after half a second, when managers kill it".into()
    })
}

fn refuses_unknown_commands(mut session: Session) -> Outcome {
    session.start(QUICK)?;
    session.expect("SOMERSAULT", "UNKNOWN")?;
    session.take_turn(true).map(drop)
}

fn has_a_name(mut session: Session) -> Outcome {
    session.start(QUICK)?;
    let answer = session.ask("ABOUT")?;
    require(answer.contains("name=\""), || {
        format!("it answered {}, not name=\"…\", version=\"…\"", quoted(&answer))
    })
}

fn restarts(mut session: Session) -> Outcome {
    session.start(QUICK)?;
    let (point, _) = session.take_turn(true)?;
    session.expect("RESTART", "OK")?;
    answers_on_the_same_point(session, point)
}

fn takes_back(mut session: Session) -> Outcome {
    session.start(QUICK)?;
    let (point, answer) = session.take_turn(true)?;
    session.expect(&format!("TAKEBACK {}", answer.content), "OK")?;
    answers_on_the_same_point(session, point)
}

/// The point of the engine's only stone must be free again.
fn answers_on_the_same_point(mut session: Session, point: Point) -> Outcome {
    session.game = Game::new(*session.game.rules());
    session.game.play(point).expect("the board is empty");
    session.take_turn(false).map(drop)
}

fn knows_exact_five(mut session: Session) -> Outcome {
    session.start(QUICK)?;
    session.tell("INFO rule 1")?;
    let (point, answer) = session.reply_to("c8 b8 d8 i8 e8 a1 g8 a2 h8 a3 o15 a4")?;
    require(point.to_string() == "a5", || {
        format!("it played {} ({point}), and left a four unblocked", answer.content)
    })
}

fn knows_fouls(mut session: Session) -> Outcome {
    session.game = empty_board(RuleSet::RENJU, session.size());
    session.start(QUICK)?;
    session.tell("INFO rule 4")?;
    let (point, answer) = session.reply_to("e8 d8 f8 h4 g8 a1 h5 a15 h6 o1 h7 o15")?;
    require(session.game.status() == Status::Ongoing, || {
        format!("it played {} ({point}), a double four", answer.content)
    })
}
