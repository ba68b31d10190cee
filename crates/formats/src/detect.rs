//! Tells a file's format from its first bytes.

use crate::{Format, contest, gomocup, list, pos, renlib, sgf, tagged, yixin};

/// The format of a file that is not text, by its first bytes.
pub(crate) fn binary_format(head: &[u8], named: Option<Format>) -> Option<Format> {
    (renlib::is_library(head, named == Some(Format::Lib)).then_some(Format::Lib))
        .or(pos::is_game(head).then_some(Format::Pos))
}

/// The format of a text, by its start.
pub(crate) fn text_format(head: &str, named: Option<Format>) -> Option<Format> {
    // Room for a title, and for the heading of an e-mail.
    let lines: Vec<&str> =
        head.lines().map(str::trim).filter(|line| !line.is_empty()).take(30).collect();
    let lower = head[..head.floor_char_boundary(8192)].to_ascii_lowercase();
    let mut starts = [
        (sgf::find_start(&lower), Format::Sgf),
        (lower.find("<database").or(lower.find("<game")), Format::Rif),
    ];
    starts.sort_by_key(|start| start.0.unwrap_or(usize::MAX));
    // What starts a file outweighs what its comments quote.
    let first = starts[0].0.map(|at| (at, starts[0].1));
    let opens = |&(at, _): &(usize, Format)| {
        lower[..at].trim().is_empty() || lower.trim_start().starts_with('<')
    };
    let gomocup = gomocup::recognise(&lines);
    (gomocup.filter(|_| gomocup == named))
        .or(first.filter(opens).map(|first| first.1))
        .or(gomocup)
        .or_else(|| contest::is_game(&lines).then_some(Format::Contest))
        .or_else(|| tagged::recognise(&lines))
        .or(first.map(|first| first.1))
        .or_else(|| yixin::is_game(&lines).then_some(Format::Sav))
        .or_else(|| list::is_list(&lines).then_some(Format::Moves))
}
