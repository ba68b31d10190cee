//! Tells a text's encoding. Every reader of text, and of standard input, decides here.

use std::io::{self, BufRead, BufReader, Read};
use std::str::FromStr;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{EUC_KR, GBK, SHIFT_JIS, UTF_8, WINDOWS_1250, WINDOWS_1251, WINDOWS_1252};

/// The code pages of the countries where the game is played, each with its top-level domain.
pub(crate) const CODE_PAGES: [(&encoding_rs::Encoding, &str); 5] = [
    (GBK, "cn"),
    (SHIFT_JIS, "jp"),
    (WINDOWS_1251, "ru"),
    (WINDOWS_1250, "cz"),
    (WINDOWS_1252, "se"),
];
/// How much of a file the detector reads.
const SAMPLE_BYTES: u64 = 1 << 18;
/// With fewer bytes outside ASCII, a text is short: see [`detect`].
const SHORT_TEXT_BYTES: usize = 200;
/// Korean is told from Chinese sooner, though not by two or three characters.
const SHORT_KOREAN_BYTES: usize = 16;

/// A character encoding, by any of its usual names: `gbk`, `shift-jis`, `windows-1251`, `utf-16`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(crate) &'static encoding_rs::Encoding);

/// A name that no encoding has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("unknown encoding: try utf-8, utf-16, gbk, shift-jis, windows-1250 or windows-1251")]
pub struct UnknownEncoding;

impl FromStr for Encoding {
    type Err = UnknownEncoding;

    fn from_str(name: &str) -> Result<Encoding, UnknownEncoding> {
        let name = name.trim().to_ascii_lowercase().replace('_', "-");
        // Windows' and Python's names, where the web's standard lacks them.
        let label = match &name[..] {
            "cp936" => "gbk",
            "cp932" | "shiftjis" => "shift-jis",
            "cp949" => "euc-kr",
            "cp950" => "big5",
            "latin-1" => "latin1",
            "utf-8-sig" => "utf-8",
            "utf16" | "utf-16-le" => "utf-16le",
            "utf-16-be" => "utf-16be",
            other => other,
        };
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes())
            .map(Encoding)
            .ok_or(UnknownEncoding)
    }
}

/// The lines that are not plain ASCII, wherever in the file they stand.
pub(crate) fn sample(source: impl Read) -> io::Result<Vec<u8>> {
    let mut source = BufReader::new(source);
    let mut sample = vec![];
    while (sample.len() as u64) < SAMPLE_BYTES {
        let start = sample.len();
        if source.by_ref().take(SAMPLE_BYTES).read_until(b'\n', &mut sample)? == 0 {
            sample.push(b'\n');
            break;
        } else if sample[start..].is_ascii() {
            sample.truncate(start);
        }
    }
    Ok(sample)
}

/// chardetng's answer, with one rule of ours. Many records have only a name or a few labels outside
/// ASCII, and so few bytes also fit Thai, Hebrew or Big5: without the rule, libraries with short
/// comments, narabe's own among them, would be misread. So a short text is in the encoding that it
/// declares, if it can be, or else in one of [`CODE_PAGES`], if chardetng accepts that for its country.
pub(crate) fn detect(sample: &[u8], declared: Option<Encoding>) -> Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, false);
    let best = detector.guess(None, Utf8Detection::Allow);
    let enough = if best == EUC_KR { SHORT_KOREAN_BYTES } else { SHORT_TEXT_BYTES };
    let is_short = sample.iter().filter(|byte| !byte.is_ascii()).count() < enough;
    if best == UTF_8 || !is_short {
        return Encoding(best);
    }
    // Programs declare Latin-1 when they do not know.
    let fits = |Encoding(page): &Encoding| {
        *page != WINDOWS_1252
            && page.is_ascii_compatible()
            && !page.decode_without_bom_handling(sample).1
    };
    let is_accepted = |&&(page, domain): &&(_, &str)| {
        detector.guess(Some(domain.as_bytes()), Utf8Detection::Allow) == page
    };
    let usual =
        CODE_PAGES.iter().find(|page| page.0 == best).or(CODE_PAGES.iter().find(is_accepted));
    declared.filter(fits).unwrap_or(Encoding(usual.map_or(best, |page| page.0)))
}
