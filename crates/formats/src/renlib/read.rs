use narabe_rules::{Color, Move, Point, RuleSet};

use super::code_page;
use super::layout::{
    CENTRE, HAS_COMMENT, HAS_LABEL, HAS_MORE_FLAGS, HAS_OLD_COMMENT, HAS_SIBLING, HEADER_BYTES,
    IS_LEAF, IS_MARKED, IS_NO_MOVE, MAGIC, TITLE_END,
};
use crate::coordinates::from_top_left;
use crate::draft::Draft;
use crate::error::ReadError;
use crate::text::clean;
use crate::{Encoding, Mark, NodeId, Step, Tree};

/// Texts wait until all of them have told their encoding.
enum RawText<'a> {
    Comment(&'a [u8]),
    OldComment(&'a [u8]),
    Label(Point, &'a [u8]),
}

pub(crate) fn read(bytes: &[u8], encoding: Option<Encoding>) -> Result<Draft, ReadError> {
    let size = RuleSet::RENJU.size();
    let start = skip_header(bytes)?;
    let mut tree = Tree::default();
    let mut texts = vec![];
    let mut rest = &bytes[start..];
    // The node to hang the next one on, and the colour of that next one.
    let mut current = (NodeId::ROOT, Color::Black);
    let mut branches = vec![];
    while let Some((&[place, flags], after)) = rest.split_first_chunk() {
        let at = bytes.len() - rest.len();
        let (parent, color) = current;
        rest = after;
        let point = from_top_left(i64::from(place % 16) - 1, (place / 16).into(), size);
        if place != 0 && point.is_none() {
            return Err(ReadError::at_byte(at, format!("{place:#04x} is off the board")));
        }
        let is_root = place == 0 && at == start;
        if !is_root && flags & IS_NO_MOVE == 0 {
            let step = Some(Step::new(point.map_or(Move::Pass, Move::from), color));
            let twin = tree.children(parent).find(|&child| tree[child].step == step);
            current = (twin.unwrap_or_else(|| tree.add(parent, step)), !color);
            tree.check_size().map_err(|cause| ReadError::at_byte(at, cause))?;
        }
        let has_label = flags & HAS_MORE_FLAGS != 0
            && take(&mut rest, 2).get(1).is_some_and(|more| more & HAS_LABEL != 0);
        if flags & HAS_COMMENT != 0 {
            texts.push((current.0, RawText::Comment(take_text(&mut rest))));
        } else if flags & HAS_OLD_COMMENT != 0 {
            let length =
                rest.iter().position(|byte| byte & 0x80 != 0).map_or(rest.len(), |last| last + 1);
            texts.push((
                current.0,
                RawText::OldComment(&take(&mut rest, length.next_multiple_of(2))[..length]),
            ));
        }
        let label = has_label.then(|| take_text(&mut rest)).filter(|label| !label.is_empty());
        texts.extend(point.zip(label).map(|(point, label)| (parent, RawText::Label(point, label))));
        if let Some(point) = point.filter(|_| flags & IS_MARKED != 0) {
            let marks = &mut tree[current.0].notes_mut().marks;
            marks.retain(|mark| mark.0 != point);
            marks.push((point, Mark::Triangle));
        }
        if flags & HAS_SIBLING != 0 {
            branches.push((parent, color));
        }
        if flags & IS_LEAF != 0 {
            current = branches.pop().unwrap_or(current);
        }
    }
    add_texts(&mut tree, &texts, encoding);
    Ok(Draft { size: Some(size), usual_rules: &[RuleSet::RENJU], tree, ..Draft::default() })
}

fn skip_header(bytes: &[u8]) -> Result<usize, ReadError> {
    match bytes.strip_prefix(MAGIC) {
        None if bytes.first() == Some(&CENTRE) => Ok(0),
        None => Err(ReadError::at_byte(0, "not a RenLib library")),
        Some(_) if bytes.len() < HEADER_BYTES => {
            Err(ReadError::at_byte(bytes.len(), "the header is cut short"))
        }
        Some(&[major, minor, ..]) if (major, minor) > (3, 4) => Err(ReadError::at_byte(
            MAGIC.len(),
            format!("RenLib {major}.{minor} is unknown: the latest is 3.4"),
        )),
        Some(_) => Ok(HEADER_BYTES),
    }
}

fn take<'a>(rest: &mut &'a [u8], length: usize) -> &'a [u8] {
    rest.split_off(..length.min(rest.len())).unwrap_or_default()
}

/// Up to a zero, and then on to an even length.
fn take_text<'a>(rest: &mut &'a [u8]) -> &'a [u8] {
    let length = rest.iter().position(|&byte| byte == 0).unwrap_or(rest.len());
    &take(rest, (length + 1).next_multiple_of(2))[..length]
}

fn add_texts(tree: &mut Tree, texts: &[(NodeId, RawText)], encoding: Option<Encoding>) {
    let encoding = encoding.unwrap_or_else(|| {
        code_page::detect(texts.iter().filter_map(|(_, text)| match *text {
            RawText::Comment(bytes) | RawText::Label(_, bytes) => Some(bytes),
            RawText::OldComment(_) => None,
        }))
    });
    let decode = |bytes| clean(&encoding.0.decode_without_bom_handling(bytes).0).into_owned();
    for (id, text) in texts {
        let notes = tree[*id].notes_mut();
        let comment = match *text {
            RawText::Comment(bytes) => decode(bytes),
            RawText::OldComment(bytes) => {
                clean(&bytes.iter().map(|&byte| swedish(byte & 0x7f)).collect::<String>())
                    .into_owned()
            }
            RawText::Label(point, bytes) => {
                notes.marks.retain(|mark| mark.0 != point || mark.1 == Mark::Triangle);
                notes.marks.push((point, Mark::Label(decode(bytes))));
                continue;
            }
        };
        let comment = comment.trim_matches(TITLE_END).replace(TITLE_END, "\n");
        if notes.comment != comment {
            notes.comment.extend([if notes.comment.is_empty() { "" } else { "\n" }, &comment]);
        }
    }
}

/// The oldest comments are in Sweden's seven-bit code.
fn swedish(byte: u8) -> char {
    b"}{|][\\"
        .iter()
        .zip("åäöÅÄÖ".chars())
        .find(|pair| *pair.0 == byte)
        .map_or(byte.into(), |pair| pair.1)
}

/// The oldest files have no header, and start with the centre.
pub(crate) fn is_library(head: &[u8], is_named_so: bool) -> bool {
    let is_headless = head.first() == Some(&CENTRE) && (is_named_so || head.contains(&0));
    head.starts_with(MAGIC) || is_headless && !crate::pos::is_game(head)
}
