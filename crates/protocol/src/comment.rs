//! The comment of `yxedittextdatabase`. It stands in double quotes, with `\"` and `\\` escaped, and
//! may run over several lines. The request goes on straight after the closing quote, on the same line.

/// What follows the closing quote, if this line of a comment holds it.
pub(crate) fn after_closing_quote(line: &str) -> Option<&str> {
    let mut characters = line.chars();
    loop {
        match characters.next()? {
            '"' => return Some(characters.as_str()),
            '\\' => _ = characters.next(),
            _ => {}
        }
    }
}
