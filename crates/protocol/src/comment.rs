//! The comment of `yxedittextdatabase`. It stands in double quotes, with `\"` and `\\` escaped, and
//! may run over several lines. The request goes on straight after the closing quote, on the same line.

/// Adds a line of a comment to its text, and gives what follows the closing quote if the line holds it.
pub(crate) fn read_line<'a>(line: &'a str, text: &mut String) -> Option<&'a str> {
    let mut characters = line.chars();
    loop {
        match characters.next() {
            Some('"') => return Some(characters.as_str()),
            Some('\\') => text.extend(characters.next()),
            Some(other) => text.push(other),
            None => {
                text.push('\n');
                return None;
            }
        }
    }
}

pub(crate) fn quoted(text: &str) -> String {
    let plain = text.replace(|c: char| c.is_control() && c != '\n', " ");
    format!("\"{}\"", plain.replace('\\', "\\\\").replace('"', "\\\""))
}
