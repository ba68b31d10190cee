//! The position database of Yixin and Rapfi: a count and then its entries, raw or in an LZ4 frame.
//! An entry is a key, which names a position, and a body with what is known of it.

use std::io::{self, BufReader, ErrorKind, Read, Write};

use lz4_flex::frame::{BlockMode, FrameDecoder, FrameEncoder, FrameInfo};
use narabe_rules::{Color, Point, RuleSet, Size, Symmetry};

use crate::{Encoding, encoding};

/// The most that a file may unpack to.
pub const MAX_BYTES: u64 = 1 << 30;
/// The most entries.
pub const MAX_ENTRIES: u32 = 30_000_000;
const MAX_SIDE: usize = 22;
const LZ4_MAGIC: [u8; 4] = [0x04, 0x22, 0x4d, 0x18];
/// By their numbers in a key.
const RULES: [RuleSet; 3] = [RuleSet::FREESTYLE, RuleSet::STANDARD, RuleSet::RENJU];
const HEADER_KEY: [u8; 3] = [0; 3];
const HEADER_BODY: &[u8] = b"\0\0\0\0\0charset=\"UTF-8\"";
const BOARD_TEXTS: &[u8] = b"@BTXT@";
const PASS: [u8; 2] = [0xff; 2];
const SAMPLE_BYTES: usize = 1 << 18;

/// What a database says of a position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Note {
    /// The value and the mark.
    pub mark: Mark,
    /// Its lines end with LF.
    pub comment: String,
    /// What is written on empty points. No text has white space.
    pub board_texts: Vec<(Point, String)>,
}

/// The numbers of a [`Note`], as the file has them. The default says nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Mark {
    /// For the player who has just moved: `w`, `l` or `d`; `!` to play the move and `x` not to; or a user's own sign.
    pub label: u8,
    /// For the player to move.
    pub value: i16,
    /// Four times the depth, and the kind of bound.
    pub depth_bound: i16,
}

impl Mark {
    /// The label of a position that is not decided.
    pub const UNDECIDED: u8 = 0xff;
    const EXACT: i16 = 3;
    const POINTS_PER_LOGIT: f64 = 200.0;
    const MATE: i32 = 30_000;
    const LONGEST_MATE: i32 = 500;
    /// The value of a result whose length is not known.
    const DECIDED: f64 = 6_000.0;

    /// An estimate for the player to move.
    pub fn estimate(win_rate: f64, depth: u32) -> Mark {
        let points = (win_rate / (1.0 - win_rate)).ln() * Mark::POINTS_PER_LOGIT;
        let value = points.clamp(-Mark::DECIDED, Mark::DECIDED).round() as i16;
        Mark {
            label: Mark::UNDECIDED,
            value,
            depth_bound: 4 * depth.min(1000) as i16 + Mark::EXACT,
        }
    }

    /// A result for the player to move: 0, 0.5 or 1.
    pub fn result(win_rate: f64) -> Mark {
        Mark { label: b"wdl"[(2.0 * win_rate) as usize], ..Mark::estimate(win_rate, 0) }
    }

    /// The result that it claims for the player to move, if it claims one.
    pub fn claim(self) -> Option<f64> {
        match self.label.to_ascii_lowercase() {
            b'w' => Some(0.0),
            b'd' => Some(0.5),
            b'l' => Some(1.0),
            _ => self.plies().filter(|_| self.is_exact()).map(|_| f64::from(self.value > 0)),
        }
    }

    /// For the player to move, unless it has no value or only a bound.
    pub fn win_rate(self) -> Option<f64> {
        let logit = f64::from(self.value) / Mark::POINTS_PER_LOGIT;
        self.claim().or(self.is_exact().then(|| 1.0 / (1.0 + (-logit).exp())))
    }

    /// The stones to a forced end, if its value tells them.
    pub fn plies(self) -> Option<i32> {
        Some(Mark::MATE - i32::from(self.value).abs())
            .filter(|plies| (0..Mark::LONGEST_MATE).contains(plies))
    }

    /// The depth of its search.
    pub fn depth(self) -> i16 {
        self.depth_bound >> 2
    }

    /// 0 for none, 1 for an upper bound, 2 for a lower one, and 3 if the value is exact.
    pub fn bound(self) -> i16 {
        self.depth_bound & 3
    }

    /// The label, if it is a sign that says something beside the value.
    pub fn sign(self) -> Option<char> {
        Some(char::from(self.label))
            .filter(|sign| sign.is_ascii_graphic() && !"wldWLD".contains(*sign))
    }

    /// What Yixin-Board writes on the point of the move that leads here.
    pub fn on_board(self) -> String {
        match (self.label, self.win_rate()) {
            (Mark::UNDECIDED, Some(rate)) => format!("{}%", (100.0 * (1.0 - rate)).min(99.0) as u8),
            (label @ (b'w' | b'l' | b'W' | b'L'), _) => {
                let length = self.plies().map_or("*".into(), |plies| (plies + 1).to_string());
                format!("{}{length}", char::from(label))
            }
            (label, _) if label.is_ascii_graphic() => char::from(label).into(),
            _ => String::new(),
        }
    }

    fn is_exact(self) -> bool {
        self.label != 0 && self.bound() == Mark::EXACT
    }
}

/// A position and its note.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// With the board's size.
    pub rules: RuleSet,
    /// No point has two.
    pub stones: Vec<(Point, Color)>,
    /// Whose turn it is.
    pub to_move: Color,
    /// What is known.
    pub note: Note,
}

/// Why a file cannot be read. The text names the place and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BadDatabase(String);

/// A file that has been read through once, and found whole.
pub struct Database<'a> {
    bytes: &'a [u8],
    encoding: Encoding,
    positions: u64,
}

impl<'a> Database<'a> {
    /// Whether a file is more likely one of these than a game record.
    pub fn is_likely(bytes: &[u8], name: &str) -> bool {
        bytes.starts_with(&LZ4_MAGIC) || name.to_ascii_lowercase().ends_with(".db")
    }

    /// Checks all of a file. Without `encoding`, texts are in the one that it states, or that they seem to be in.
    pub fn open(bytes: &'a [u8], encoding: Option<Encoding>) -> Result<Database<'a>, BadDatabase> {
        let mut entries = RawEntries::new(bytes)?;
        let mut stated = None;
        let mut sample = vec![];
        let mut positions = 0;
        while entries.advance()? {
            if entries.key == HEADER_KEY {
                stated = (entries.body == HEADER_BODY).then_some(Encoding(encoding_rs::UTF_8));
            } else if !entries.key.is_empty() {
                read_key(&entries.key).map_err(|cause| entries.bad(cause))?;
                positions += 1;
                let text = entries
                    .body
                    .get(5..)
                    .filter(|text| sample.len() < SAMPLE_BYTES && !text.is_ascii());
                sample.extend(text.into_iter().flatten().chain(text.map(|_| &b'\n')));
            }
        }
        let encoding = encoding.or(stated).unwrap_or_else(|| encoding::detect(&sample, None));
        Ok(Database { bytes, encoding, positions })
    }

    /// The entries that name a position.
    pub fn positions(&self) -> u64 {
        self.positions
    }

    /// Those entries.
    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        let checked = "the file was checked";
        let mut entries = RawEntries::new(self.bytes).expect(checked);
        std::iter::from_fn(move || {
            while entries.advance().expect(checked) {
                if !entries.key.is_empty() && entries.key != HEADER_KEY {
                    return Some(entries.entry(self.encoding).expect(checked));
                }
            }
            None
        })
        .fuse()
    }
}

/// Follows a frame. The decoder would take a plain end between two blocks for the frame's own, and
/// so never see its checksum.
struct Cut;

impl Cut {
    const KIND: ErrorKind = ErrorKind::BrokenPipe;
}

impl Read for Cut {
    fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
        Err(Cut::KIND.into())
    }
}

struct RawEntries<'a> {
    source: Box<dyn Read + 'a>,
    is_packed: bool,
    count: u32,
    /// The entry in hand, from 1, and where in the unpacked bytes it starts.
    number: u32,
    start: u64,
    read: u64,
    key: Vec<u8>,
    body: Vec<u8>,
}

impl<'a> RawEntries<'a> {
    fn new(bytes: &'a [u8]) -> Result<RawEntries<'a>, BadDatabase> {
        if bytes.starts_with(b"SQLite format") {
            return Err(BadDatabase(
                "this is an SQLite file, such as narabe's library, and no Yixin database".into(),
            ));
        }
        let is_packed = bytes.starts_with(&LZ4_MAGIC);
        let source: Box<dyn Read> = if is_packed {
            Box::new(BufReader::new(FrameDecoder::new(bytes.chain(Cut))))
        } else {
            Box::new(bytes)
        };
        let (key, body) = Default::default();
        let mut entries =
            RawEntries { source, is_packed, count: 0, number: 0, start: 0, read: 0, key, body };
        entries.count = u32::from_le_bytes(entries.array()?);
        match entries.count {
            ..=MAX_ENTRIES => Ok(entries),
            count => Err(entries.bad(format_args!(
                "it claims {count} entries, and the limit is {MAX_ENTRIES}; is it a Yixin database?"
            ))),
        }
    }

    /// Reads the next entry's bytes, if there is one.
    fn advance(&mut self) -> Result<bool, BadDatabase> {
        self.start = self.read;
        if self.number == self.count {
            // Reading on also checks the frame's checksum.
            return match self.source.read(&mut [0]).map_err(|cause| self.unreadable(cause))? {
                0 => Ok(false),
                _ => Err(self.bad("more follows the last entry")),
            };
        }
        self.number += 1;
        let mut key = std::mem::take(&mut self.key);
        let mut body = std::mem::take(&mut self.body);
        body.clear();
        self.field(&mut key)?;
        if !key.is_empty() {
            self.field(&mut body)?;
        }
        (self.key, self.body) = (key, body);
        Ok(true)
    }

    fn field(&mut self, bytes: &mut Vec<u8>) -> Result<(), BadDatabase> {
        bytes.resize(u16::from_le_bytes(self.array()?).into(), 0);
        self.fill(bytes)
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N], BadDatabase> {
        let mut bytes = [0; N];
        self.fill(&mut bytes).map(|()| bytes)
    }

    fn fill(&mut self, bytes: &mut [u8]) -> Result<(), BadDatabase> {
        self.read += bytes.len() as u64;
        if self.read > MAX_BYTES {
            return Err(self.bad(format_args!("it unpacks to more than {} MiB", MAX_BYTES >> 20)));
        }
        self.source.read_exact(bytes).map_err(|cause| self.unreadable(cause))
    }

    fn unreadable(&self, cause: io::Error) -> BadDatabase {
        match cause.kind() {
            ErrorKind::UnexpectedEof | Cut::KIND => self.bad("the file is cut short"),
            _ => self.bad(format_args!("its LZ4 frame is damaged ({cause})")),
        }
    }

    fn bad(&self, cause: impl std::fmt::Display) -> BadDatabase {
        let RawEntries { number, count, start, .. } = self;
        let unpacked = if self.is_packed { " once unpacked" } else { "" };
        let entry =
            if *number > 0 { format!(", in entry {number} of {count}") } else { String::new() };
        BadDatabase(format!("byte {start}{unpacked}{entry}: {cause}"))
    }

    fn entry(&self, encoding: Encoding) -> Result<Entry, BadDatabase> {
        let (rules, stones, to_move) = read_key(&self.key).map_err(|cause| self.bad(cause))?;
        Ok(Entry { rules, stones, to_move, note: read_body(&self.body, rules.size(), encoding) })
    }
}

type Position = (RuleSet, Vec<(Point, Color)>, Color);

fn read_key(key: &[u8]) -> Result<Position, String> {
    let Some((&[rule, width, height], (pairs, []))) =
        key.split_first_chunk().map(|(head, rest)| (head, rest.as_chunks::<2>()))
    else {
        return Err(format!("a key cannot have {} bytes", key.len()));
    };
    let rules =
        RULES.get(usize::from(rule)).ok_or_else(|| format!("the rule {rule} is unknown"))?;
    let size = Size::new(width.into(), height.into()).map_err(|cause| cause.to_string())?;
    let rules = rules.with_size(size).map_err(|cause| cause.to_string())?;
    let mut stones = Vec::with_capacity(pairs.len());
    let mut is_taken = [false; Point::INDICES];
    for (at, &[x, y]) in pairs.iter().enumerate().filter(|(_, pair)| **pair != PASS) {
        let point = Point::new(x.into(), y.into()).filter(|&point| size.contains(point));
        let point = point.ok_or_else(|| format!("the stone {x},{y} is off the {size} board"))?;
        if std::mem::replace(&mut is_taken[point.index()], true) {
            return Err(format!("the point {x},{y} has two stones"));
        }
        stones.push((point, Color::ALL[usize::from(at >= pairs.len().div_ceil(2))]));
    }
    Ok((rules, stones, Color::ALL[pairs.len() % 2]))
}

fn read_body(body: &[u8], size: Size, Encoding(encoding): Encoding) -> Note {
    let number = |at: usize| {
        body.get(at..).and_then(<[u8]>::first_chunk).map_or(0, |&it| i16::from_le_bytes(it))
    };
    let mark = Mark {
        label: body.first().copied().unwrap_or(0),
        value: number(1),
        depth_bound: number(3),
    };
    let text = body.get(5..).unwrap_or_default();
    let (texts, comment) = match text.strip_prefix(BOARD_TEXTS) {
        Some(rest) => match rest.iter().position(|&byte| byte == 8) {
            Some(end) => (&rest[..end], &rest[end + 1..]),
            None => (rest, &[][..]),
        },
        None => (&[][..], text),
    };
    let decode = |bytes: &[u8]| encoding.decode_without_bom_handling(bytes).0.replace('\0', "");
    let board_text = |line: &[u8]| {
        let (&[x, y], text) = line.split_first_chunk()?;
        let [x, y] = [x, y].map(|digit| char::from(digit).to_digit(36).map(|it| it as usize));
        let point = Point::new(x?, y?).filter(|&point| size.contains(point))?;
        Some((point, decode(text).split_whitespace().collect::<String>()))
            .filter(|it| !it.1.is_empty())
    };
    Note {
        mark,
        comment: decode(comment).replace("\r\n", "\n").replace('\u{8}', "\n"),
        board_texts: texts.split(|&byte| byte == b'\n').filter_map(board_text).collect(),
    }
}

/// Collects entries, and writes them as Rapfi does: sorted, in UTF-8, and packed.
#[derive(Default)]
pub struct Writer(Vec<(Vec<u8>, Vec<u8>)>);

impl Writer {
    /// Says whether the format can hold the entry's position.
    pub fn add(&mut self, entry: &Entry) -> bool {
        let Some((key, symmetries)) = write_key(entry) else { return false };
        self.0.push((key, write_body(&entry.note, &symmetries)));
        true
    }

    /// The whole file.
    pub fn finish(mut self) -> Vec<u8> {
        fn stones(key: &[u8]) -> impl Iterator<Item = &[u8; 2]> {
            key[3..].as_chunks().0.iter().filter(|pair| **pair != PASS)
        }
        self.0.sort_by(|(a, _), (b, _)| {
            let turn = |key: &[u8]| (key.len() - 3) / 2 % 2;
            (a[..3].cmp(&b[..3]))
                .then_with(|| stones(a).count().cmp(&stones(b).count()))
                .then_with(|| stones(a).cmp(stones(b)))
                .then_with(|| turn(a).cmp(&turn(b)))
        });
        let frame = FrameInfo::new().block_mode(BlockMode::Linked).content_checksum(true);
        let mut file = FrameEncoder::with_frame_info(frame, vec![]);
        let mut write = |bytes: &[u8]| file.write_all(bytes).expect("memory takes any bytes");
        write(&(self.0.len() as u32 + 1).to_le_bytes());
        let entries = self.0.iter().flat_map(|(key, body)| [&key[..], &body[..]]);
        for field in [&HEADER_KEY[..], HEADER_BODY].into_iter().chain(entries) {
            write(&(field.len() as u16).to_le_bytes());
            write(field);
        }
        file.finish().expect("memory takes any bytes")
    }
}

/// The key of the position's least image, and the symmetries that give that image.
fn write_key(Entry { rules, stones, to_move, .. }: &Entry) -> Option<(Vec<u8>, Vec<Symmetry>)> {
    let size = rules.size();
    let rule = RULES.iter().position(|known| known.plays_like(rules))?;
    (size.width().max(size.height()) <= MAX_SIDE).then_some(())?;
    let image = |symmetry: Symmetry| {
        let mut stones: Vec<(usize, [u8; 2])> = (stones.iter())
            .map(|&(point, color)| (color.index(), symmetry.apply(point)))
            .map(|(color, point)| (color, [point.column() as u8, point.row() as u8]))
            .collect();
        stones.sort_unstable();
        (stones, symmetry)
    };
    let images: Vec<_> = Symmetry::all(size).map(image).collect();
    let least = images.iter().map(|image| &image.0).min()?;
    let black = least.partition_point(|stone| stone.0 == 0);
    let mut pairs: Vec<[u8; 2]> = least.iter().map(|stone| stone.1).collect();
    // A pass stands in where the stones would give the other side the move.
    let black_passes = pairs.len().is_multiple_of(2) && *to_move == Color::White;
    if pairs.len() % 2 != to_move.index() {
        pairs.insert(if black_passes { black } else { pairs.len() }, PASS);
    }
    (black + usize::from(black_passes) == pairs.len().div_ceil(2)).then_some(())?;
    let head = [rule as u8, size.width() as u8, size.height() as u8];
    let symmetries = images.iter().filter(|image| image.0 == *least).map(|image| image.1);
    Some(([&head, pairs.as_flattened()].concat(), symmetries.collect()))
}

fn write_body(Note { mark, comment, board_texts }: &Note, symmetries: &[Symmetry]) -> Vec<u8> {
    let line = |(point, text): &(Point, String)| {
        let twins = symmetries.iter().map(|symmetry| symmetry.apply(*point));
        let point = twins.min_by_key(|twin| (twin.row(), twin.column())).unwrap_or(*point);
        let digit = |at: usize| char::from_digit(at as u32, 36).unwrap_or('0').to_ascii_uppercase();
        format!("{}{}{text}", digit(point.column()), digit(point.row()))
    };
    let mut text = comment.replace('\n', "\u{8}");
    if !board_texts.is_empty() || text.as_bytes().starts_with(BOARD_TEXTS) {
        let lines: Vec<String> = board_texts.iter().map(line).collect();
        let end = if text.is_empty() { "" } else { "\u{8}" };
        text = format!("@BTXT@{}{end}{text}", lines.join("\n"));
    }
    text.truncate(text.floor_char_boundary(usize::from(u16::MAX) - 5));
    if *mark == Mark::default() && text.is_empty() {
        return vec![];
    }
    [&[mark.label][..], &mark.value.to_le_bytes(), &mark.depth_bound.to_le_bytes(), text.as_bytes()]
        .concat()
}
