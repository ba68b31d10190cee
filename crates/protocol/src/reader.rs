//! From a manager's lines to its requests, some of which take several lines.

use narabe_rules::{Opening, RuleSet, Size};

use crate::{DatabaseCommand, Info, Owner, Pair, Reply, Request, SoosyrvStep, comment, connect6};

/// The longest line or comment: twice the longest that Yixin-Board sends. A caller need keep no
/// more than one byte beyond it.
pub const MAX_LINE_BYTES: usize = 1 << 17;
/// The most lines between a command and its `DONE`.
const MAX_BODY_LINES: usize = 4096;

/// A request that cannot be read. Either way, the next line starts a new one.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadRequest {
    /// There is no such command.
    #[error("command {0}")]
    Unknown(String),
    /// The command's arguments are wrong.
    #[error("{0}")]
    Malformed(String),
    /// A setting's value is wrong. `INFO` is never answered, so this waits for the next move.
    #[error("{0}")]
    Setting(String),
}

impl From<BadRequest> for Reply {
    fn from(bad: BadRequest) -> Reply {
        match bad {
            BadRequest::Unknown(_) => Reply::Unknown(bad.to_string()),
            BadRequest::Malformed(text) => Reply::Error(text),
            BadRequest::Setting(text) => Reply::Message(text),
        }
    }
}

/// Reads lines in any case, with any spaces around their parts.
#[derive(Default)]
pub struct RequestReader {
    pending: Option<Pending>,
}

enum Pending {
    /// The lines that follow a first line, up to `DONE`. A user's `text` in the first keeps its case.
    Body { head: String, text: String, lines: Vec<String> },
    /// The rest of a comment.
    Comment { text: String },
    /// One line with a file's path, which is not used.
    Path,
}

const EDIT_COMMENT: &str = "yxedittextdatabase";

type Read = Result<Request, BadRequest>;

impl RequestReader {
    /// The request that this line completes. Lines that need no action or reply give none.
    pub fn read(&mut self, line: &str) -> Option<Read> {
        let is_too_long = line.len() > MAX_LINE_BYTES;
        let as_sent = line.trim_end_matches(['\r', '\n']);
        let line = line.trim_matches(|c: char| c.is_whitespace() || "\u{feff}\u{1a}\0".contains(c));
        let with_case = line;
        let line = if is_too_long { "…".into() } else { line.to_ascii_lowercase() };
        match self.pending.take() {
            // Comments and paths are a user's text, in which no word is a command.
            Some(Pending::Comment { text }) => return self.read_comment(as_sent, text),
            pending if line.is_empty() => self.pending = pending,
            Some(Pending::Path) => return Some(Ok(Request::Storage)),
            _ if ["end", "exit", "quit"].contains(&&*line) => return Some(Ok(Request::End)),
            Some(Pending::Body { head, text, lines }) if line == "done" => {
                return with_body(&head, text, &lines);
            }
            Some(Pending::Body { head, text, mut lines }) => {
                if lines.len() <= MAX_BODY_LINES {
                    lines.push(line);
                }
                self.pending = Some(Pending::Body { head, text, lines });
            }
            None if is_too_long => return Some(Err(too_long("line"))),
            None => return self.start(&line, first_word(with_case).1),
        }
        None
    }

    /// Takes one more line of a comment.
    fn read_comment(&mut self, line: &str, mut text: String) -> Option<Read> {
        if text.len() + line.len() > MAX_LINE_BYTES {
            return Some(Err(too_long("comment")));
        }
        let Some(rest) = comment::read_line(line, &mut text) else {
            self.pending = Some(Pending::Comment { text });
            return None;
        };
        self.pending = Some(Pending::Body { head: EDIT_COMMENT.into(), text, lines: vec![] });
        self.read(rest)
    }

    fn start(&mut self, line: &str, text: &str) -> Option<Read> {
        let (command, rest) = first_word(line);
        let wrong = |cause: &str| {
            BadRequest::Malformed(format!("{} {}: {cause}", command.to_uppercase(), quoted(rest)))
        };
        let pair = || parse_pair(rest).ok_or_else(|| wrong("write a point as x,y"));
        let number = || match numbers(rest).as_deref() {
            Some(&[number]) => Ok(number),
            _ => Err(wrong("give one number")),
        };
        let size = || {
            let cause = format!("unsupported size; each side is from 5 to {}", Size::MAX_SIDE);
            parse_size(rest).ok_or_else(|| wrong(&cause))
        };
        if let Some(request) = connect6::Request::parse(command, rest) {
            return Some(request.map(Request::Connect6).map_err(wrong));
        }
        Some(match command {
            "game" => parse_game(rest).map_err(|cause| wrong(&cause)),
            "position" => Ok(Request::Position(rest.into())),
            "yxswap2step1" => Ok(Request::Swap2Step(1)),
            "yxswap2step2" => Ok(Request::Swap2Step(2)),
            "yxswap2step3" => Ok(Request::Swap2Step(3)),
            "start" if numbers(rest).is_some_and(|sides| sides.len() == 2) => {
                size().map(Request::YixinStart)
            }
            "start" | "rectstart" => size().map(Request::Start),
            "restart" => Ok(Request::Restart),
            "begin" => Ok(Request::Begin),
            "turn" => pair().map(Request::Turn),
            "takeback" => pair().map(Request::TakeBack),
            "play" => pair().map(Request::Play),
            "info" => return parse_info(rest),
            "about" => Ok(Request::About),
            "yxshowinfo" => Ok(Request::ShowInfo),
            "yxstop" => Ok(Request::Stop),
            "yxshowforbid" => Ok(Request::ShowForbidden),
            "yxnbest" => number().map(|count| Request::BestMoves(count.clamp(1, 1024) as usize)),
            "yxsearchdefend" => Ok(Request::Defences),
            "yxsoosorvstep1" => Ok(Request::Soosyrv(SoosyrvStep::Open, vec![])),
            "yxbalanceone" => number().map(|score| Request::Balance { stones: 1, score }),
            "yxbalancetwo" => number().map(|score| Request::Balance { stones: 2, score }),
            "yxblockreset" => Ok(Request::UnblockAll),
            "yxhashclear" => Ok(Request::ClearHash),
            "yxshowhashusage" => Ok(Request::ShowHashUsage),
            "yxsavedatabase" => Ok(Request::Database(DatabaseCommand::Save, vec![])),
            EDIT_COMMENT if rest.starts_with('"') => {
                return self.read_comment(&text[1..], String::new());
            }
            _ if has_path(command) => {
                self.pending = Some(Pending::Path);
                return None;
            }
            _ if has_body(command) => {
                self.pending =
                    Some(Pending::Body { head: line.to_owned(), text: text.into(), lines: vec![] });
                return None;
            }
            "yxblockpathreset" | "yxdbcheck" | "yxdbfix" | "yxforbid" | "yxdraw" | "yxresign"
            | "yxprintfeature" | "vcf" | "unvcf" => return None,
            _ => Err(BadRequest::Unknown(quoted(command))),
        })
    }
}

fn too_long(what: &str) -> BadRequest {
    BadRequest::Malformed(format!("the {what} is longer than {MAX_LINE_BYTES} bytes"))
}

fn has_path(command: &str) -> bool {
    matches!(command, "yxhashdump" | "yxhashload" | "yxsetdatabase" | "yxdbmerge" | "yxdbsplit")
        || matches!(command, "yxtxttodb" | "yxlibtodb")
        || command.starts_with("yxdbto")
}

fn has_body(command: &str) -> bool {
    matches!(command, "board" | "swap2board" | "yxboard" | "yxblock" | "yxblockundo")
        || matches!(command, "yxblockpath" | "yxblockpathundo")
        || command.starts_with(SoosyrvStep::COMMAND)
        || command.starts_with("yx") && command.contains("database")
}

fn with_body(head: &str, text: String, lines: &[String]) -> Option<Read> {
    let (command, rest) = first_word(head);
    if let Some(number) = command.strip_prefix(SoosyrvStep::COMMAND) {
        let wrong = |cause| BadRequest::Malformed(format!("{}: {cause}", quoted(head)));
        let request = |step| Ok(Request::Soosyrv(step, parse_lines(command, lines, parse_point)?));
        return Some(SoosyrvStep::parse(number, rest).map_err(wrong).and_then(request));
    }
    Some(match command {
        "board" => parse_lines(command, lines, parse_stone).map(Request::Board),
        "yxboard" => parse_lines(command, lines, parse_stone).map(Request::SetBoard),
        "yxblock" => parse_lines(command, lines, parse_point).map(Request::Block),
        "yxblockundo" => parse_lines(command, lines, parse_point).map(Request::Unblock),
        "swap2board" => parse_lines(command, lines, parse_swap2_stone).map(Request::Swap2),
        _ => {
            let wrong = |cause| BadRequest::Malformed(format!("{}: {cause}", quoted(head)));
            let request = |command_read| {
                Ok(Request::Database(command_read, parse_lines(command, lines, parse_point)?))
            };
            DatabaseCommand::parse(command, text)?.map_err(wrong).and_then(request)
        }
    })
}

fn parse_lines<T>(
    command: &str,
    lines: &[String],
    parse: fn(&str) -> Result<T, &'static str>,
) -> Result<Vec<T>, BadRequest> {
    let command = command.to_uppercase();
    if lines.len() > MAX_BODY_LINES {
        return Err(BadRequest::Malformed(format!("{command}: more than {MAX_BODY_LINES} lines")));
    }
    let parse = |(at, line): (usize, &String)| {
        let place = || format!("{command} line {} {}", at + 1, quoted(line));
        parse(line).map_err(|cause| BadRequest::Malformed(format!("{}: {cause}", place())))
    };
    lines.iter().enumerate().map(parse).collect()
}

fn parse_stone(line: &str) -> Result<(Pair, Owner), &'static str> {
    match numbers(line).as_deref() {
        Some(&[x, y, 1]) => Ok((Pair(x, y), Owner::Engine)),
        Some(&[x, y, 2]) => Ok((Pair(x, y), Owner::Opponent)),
        Some(&[_, _, 3]) => Err("the continuous game is not supported"),
        _ => Err("write a stone as x,y,1 or x,y,2"),
    }
}

fn parse_swap2_stone(line: &str) -> Result<(Pair, Option<Owner>), &'static str> {
    let with_owner = parse_stone(line).map(|(pair, owner)| (pair, Some(owner)));
    with_owner.or_else(|_| Ok((parse_point(line)?, None)))
}

/// A rule set; then its size, an opening protocol, or both.
fn parse_game(text: &str) -> Result<Request, String> {
    let mut words = text.split_whitespace().peekable();
    let mut rules =
        words.next().unwrap_or_default().parse::<RuleSet>().map_err(|cause| cause.to_string())?;
    if let Some(size) = words.next_if(|word| word.starts_with(|c: char| c.is_ascii_digit())) {
        let size = size.parse::<Size>().map_err(|cause| cause.to_string())?;
        rules = rules.with_size(size).map_err(|cause| cause.to_string())?;
    }
    let opening =
        words.next().map_or(Ok(Opening::NONE), str::parse).map_err(|cause| cause.to_string())?;
    words
        .next()
        .map_or(Ok(Request::Game(rules, opening)), |_| Err("write RULES SIZE OPENING".into()))
}

fn parse_point(line: &str) -> Result<Pair, &'static str> {
    parse_pair(line).ok_or("write a point as x,y")
}

pub(crate) fn parse_pair(text: &str) -> Option<Pair> {
    numbers(text)?.try_into().ok().map(|[first, second]: [i64; 2]| Pair(first, second))
}

fn parse_size(text: &str) -> Option<Size> {
    let (&[width, height] | &[width @ height]) = &numbers(text)?[..] else { return None };
    let size = Size::new(width.try_into().ok()?, height.try_into().ok()?).ok()?;
    RuleSet::FREESTYLE.with_size(size).is_ok().then_some(size)
}

fn parse_info(text: &str) -> Option<Read> {
    let (key, value) = first_word(text);
    let info = Info::reader(key)?;
    Some(match numbers(value).as_deref() {
        Some(&[number]) => Ok(Request::Info(info(number))),
        _ => Err(BadRequest::Setting(format!(
            "INFO {key} {} was ignored: not a number",
            quoted(value)
        ))),
    })
}

/// A number too large to hold is read as the largest, which is as good as no limit.
pub(crate) fn numbers(text: &str) -> Option<Vec<i64>> {
    let words = text.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty());
    let number = |word: &str| match word.parse::<i64>() {
        Err(error) if *error.kind() == std::num::IntErrorKind::PosOverflow => Some(i64::MAX),
        parsed => parsed.ok(),
    };
    words.map(number).collect()
}

pub(crate) fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

fn quoted(text: &str) -> String {
    format!("{:?}", text.chars().take(40).collect::<String>())
}
