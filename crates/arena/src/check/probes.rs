//! The points of the protocol that are tried.

use std::time::Duration;

use narabe_protocol::{Dialect, Reply};
use narabe_rules::{Game, Point, RuleSet, Size, Status};

use super::Grade::{self, Failure, Warning};
use super::{Outcome, Subject, empty_board, require};
use narabe_players::USUAL_MEMORY;
use narabe_players::quoted;

type Probe = fn(Subject) -> Outcome;

/// Each with the grade that an engine gets for failing it.
pub(super) const ALL: [(&str, Grade, Probe); 22] = [
    ("START is answered by OK", Failure, |mut subject| subject.start(QUICK).map(drop)),
    ("nothing else is printed before OK", Warning, no_banner),
    ("20×20 is supported", Warning, |subject| plays_on(subject, 20, 20)),
    ("BEGIN and TURN get legal moves", Failure, plays_a_few_moves),
    ("lines may end in CRLF", Failure, reads_crlf),
    ("BOARD is read as x,y,owner", Failure, reads_boards),
    ("a second BOARD replaces the first", Warning, replaces_boards),
    ("INFO is never answered", Warning, ignores_info),
    ("timeout_turn is obeyed", Failure, |subject| moves_within(subject, "timeout_turn 300", 300)),
    ("timeout_turn 0 is as fast as possible", Warning, |subject| {
        moves_within(subject, "timeout_turn 0", 200)
    }),
    ("time_left is obeyed", Failure, obeys_time_left),
    ("max_memory is obeyed", Failure, obeys_memory),
    ("nothing is written to standard error", Failure, no_standard_error),
    ("END ends the process", Failure, ends),
    ("an unknown command gets UNKNOWN", Warning, refuses_unknown_commands),
    ("an unsupported size gets ERROR", Warning, |mut subject| {
        subject.expect("START 1000", "ERROR")
    }),
    ("ABOUT gives a name (optional)", Warning, has_a_name),
    ("RESTART empties the board (optional)", Warning, restarts),
    ("TAKEBACK lifts stones (optional)", Warning, takes_back),
    ("RECTSTART is supported (optional)", Warning, |subject| plays_on(subject, 17, 9)),
    ("rule 1: an overline does not win (optional)", Warning, knows_exact_five),
    ("rule 4: Black avoids fouls (optional)", Warning, knows_fouls),
];

/// Milliseconds a move, where time is not the point.
const QUICK: u64 = 100;
/// For the pipes and a busy machine.
const SLACK: Duration = Duration::from_millis(100);
const QUIET_POSITION: &str = "h8 i9 c3 m12";

fn no_banner(mut subject: Subject) -> Outcome {
    let banner = subject.start(QUICK)?;
    require(banner.is_none(), || {
        format!(
            "it printed {}; start such a line with MESSAGE",
            quoted(&banner.unwrap_or_default())
        )
    })
}

fn plays_on(mut subject: Subject, width: usize, height: usize) -> Outcome {
    subject.game = empty_board(RuleSet::FREESTYLE, Size::new(width, height).expect("a legal size"));
    plays_a_few_moves(subject)
}

fn plays_a_few_moves(mut subject: Subject) -> Outcome {
    subject.start(QUICK)?;
    subject.take_turn(true)?;
    (0..3).try_for_each(|_| subject.exchange())
}

fn reads_crlf(mut subject: Subject) -> Outcome {
    subject.line_end = "\r\n";
    subject.start(QUICK)?;
    subject.reply_to(QUIET_POSITION)?;
    subject.exchange()
}

/// Both sides have a four, so a mix-up of owners or of axes shows in the reply.
const BOTH_HAVE_A_FOUR: [&str; 2] =
    ["a2 o9 b2 o10 c2 o11 d2 n1 h8 o12", "o9 a2 o10 b2 o11 c2 o12 d2 h8"];

fn reads_boards(mut subject: Subject) -> Outcome {
    subject.start(QUICK)?;
    makes_five(
        &mut subject,
        BOTH_HAVE_A_FOUR[1],
        "field 1 is its own stone, and x runs from the left",
    )
}

fn replaces_boards(mut subject: Subject) -> Outcome {
    subject.start(QUICK)?;
    BOTH_HAVE_A_FOUR
        .iter()
        .try_for_each(|moves| makes_five(&mut subject, moves, "BOARD starts from an empty board"))
}

fn makes_five(subject: &mut Subject, moves: &str, hint: &str) -> Outcome {
    let (point, answer) = subject.reply_to(moves)?;
    let five = Dialect::Gomocup.pair(Point::new(4, 1).expect("e2"), subject.size());
    require(matches!(subject.game.status(), Status::Won(_)), || {
        format!("it played {} ({point}) when {five} made five; {hint}", answer.content)
    })
}

fn ignores_info(mut subject: Subject) -> Outcome {
    subject.start(QUICK)?;
    let infos = "INFO game_type 1\nINFO evaluate 3,3\nINFO no_such_key some text\nINFO time_left 2147483647";
    let answer = subject.ask(&format!("{infos}\nBEGIN"))?;
    require(matches!(Reply::parse(&answer), Some(Reply::Moves(_) | Reply::Suggest(_))), || {
        format!(
            "it printed {}; unknown keys must be ignored, to the end of their line",
            quoted(&answer)
        )
    })
}

fn moves_within(mut subject: Subject, infos: &str, millis: u64) -> Outcome {
    subject.start(QUICK)?;
    subject.tell(&format!("INFO {infos}"))?;
    let time = subject.reply_to(QUIET_POSITION)?.1.time;
    require(time <= Duration::from_millis(millis) + SLACK, || {
        format!("it took {} ms, not {millis} at most", time.as_millis())
    })
}

fn obeys_time_left(mut subject: Subject) -> Outcome {
    subject.time_left = Some(Duration::from_millis(500));
    moves_within(subject, "timeout_turn 30000\nINFO timeout_match 180000", 500)
}

fn obeys_memory(mut subject: Subject) -> Outcome {
    subject.engine.process.memory_limit = Some(USUAL_MEMORY);
    subject.start(500)?;
    subject.reply_to(QUIET_POSITION)?;
    Ok(subject.engine.process.check_memory()?)
}

fn no_standard_error(mut subject: Subject) -> Outcome {
    subject.start(QUICK)?;
    subject.reply_to(QUIET_POSITION)?;
    subject.tell("END")?;
    subject.engine.process.ends_within(SLACK);
    std::thread::sleep(SLACK);
    let line = subject.engine.process.last_error_line();
    require(line.is_none(), || {
        format!("it wrote {}, which Piskvork takes for a move", quoted(&line.unwrap_or_default()))
    })
}

fn ends(mut subject: Subject) -> Outcome {
    subject.start(QUICK)?;
    require(subject.engine.end(), || {
        "it still ran after half a second, when managers kill it".into()
    })
}

fn refuses_unknown_commands(mut subject: Subject) -> Outcome {
    subject.start(QUICK)?;
    subject.expect("SOMERSAULT", "UNKNOWN")?;
    subject.take_turn(true).map(drop)
}

fn has_a_name(mut subject: Subject) -> Outcome {
    subject.start(QUICK)?;
    let answer = subject.ask("ABOUT")?;
    require(answer.contains("name=\""), || {
        format!("it answered {}, not name=\"…\", version=\"…\"", quoted(&answer))
    })
}

fn restarts(mut subject: Subject) -> Outcome {
    subject.start(QUICK)?;
    let (point, _) = subject.take_turn(true)?;
    subject.expect("RESTART", "OK")?;
    answers_on_the_same_point(subject, point)
}

fn takes_back(mut subject: Subject) -> Outcome {
    subject.start(QUICK)?;
    let (point, answer) = subject.take_turn(true)?;
    subject.expect(&format!("TAKEBACK {}", answer.content), "OK")?;
    answers_on_the_same_point(subject, point)
}

/// The point of the engine's only stone must be free again.
fn answers_on_the_same_point(mut subject: Subject, point: Point) -> Outcome {
    subject.game = Game::new(*subject.game.rules());
    subject.game.play(point).expect("the board is empty");
    subject.take_turn(false).map(drop)
}

fn knows_exact_five(mut subject: Subject) -> Outcome {
    subject.start(QUICK)?;
    subject.tell("INFO rule 1")?;
    let (point, answer) = subject.reply_to("c8 b8 d8 i8 e8 a1 g8 a2 h8 a3 o15 a4")?;
    require(point.to_string() == "a5", || {
        format!("it played {} ({point}), and left a four unblocked", answer.content)
    })
}

fn knows_fouls(mut subject: Subject) -> Outcome {
    subject.game = empty_board(RuleSet::RENJU, subject.size());
    subject.start(QUICK)?;
    subject.tell("INFO rule 4")?;
    let (point, answer) = subject.reply_to("e8 d8 f8 h4 g8 a1 h5 a15 h6 o1 h7 o15")?;
    require(subject.game.status() == Status::Ongoing, || {
        format!("it played {} ({point}), a double four", answer.content)
    })
}
