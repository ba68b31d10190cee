//! A library's text is in the code page of its author's Windows, which the file does not name.

use encoding_rs::UTF_8;

use crate::Encoding;
use crate::encoding::{self, CODE_PAGES};

/// The encoding of all a library's comments and labels.
pub(super) fn detect(texts: impl Iterator<Item = impl AsRef<[u8]>>) -> Encoding {
    let mut lines = vec![];
    for text in texts {
        lines.extend(text.as_ref());
        lines.push(b'\n');
    }
    encoding::detect(&encoding::sample(&lines[..]).expect("memory can be read"), None)
}

/// Text that fits no code page, or that would be taken for another, is written as UTF-8, so that it
/// is not lost.
pub(super) fn choose(texts: impl Iterator<Item = String>) -> Encoding {
    let texts: Vec<String> = texts.filter(|text| !text.is_ascii()).collect();
    let reads_back = |&page: &Encoding| {
        let encode = |text| page.0.encode(text).0;
        texts.iter().all(|text| page.0.decode_without_bom_handling(&encode(text)).0 == *text)
            && detect(texts.iter().map(|text| encode(text))) == page
    };
    CODE_PAGES.iter().rev().map(|page| Encoding(page.0)).find(reads_back).unwrap_or(Encoding(UTF_8))
}
