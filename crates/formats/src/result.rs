//! A result, as files and people state it.

use narabe_rules::{Color, Status, normalise};

use crate::tokens::{MoveToken, tokens};

const DRAWS: [&str; 5] = ["和", "平局", "引分", "引き分", "満局"];

/// None if it is not understood. The first player counts as Black.
pub(crate) fn read(text: &str) -> Option<Status> {
    let text = normalise(text.trim());
    match &text[..] {
        "" | "?" | "-" | "void" | "unknown" | "未知" | "未知结果" => Some(Status::Ongoing),
        "b" | "black" | "1:0" => Some(Status::Won(Color::Black)),
        "w" | "white" | "0:1" => Some(Status::Won(Color::White)),
        "0" | "d" | "jigo" | "1/2" | "½" | "0.5:0.5" => Some(Status::Draw),
        _ => match tokens(&text).next() {
            Some(MoveToken::Result(result)) => Some(result),
            _ => in_chinese_or_japanese(&text),
        },
    }
}

fn in_chinese_or_japanese(text: &str) -> Option<Status> {
    const COLORS: [char; 3] = ['黑', '黒', '白'];
    let text = match text.contains(COLORS) {
        true => text.into(),
        false => text.replace("先手", "黑").replace("后手", "白").replace("後手", "白"),
    };
    // The colour that stands last before the character for a win, or for a loss.
    let named_before = |marks: [char; 2]| {
        let color = text[..text.rfind(marks)?].chars().rev().find(|c| COLORS.contains(c))?;
        Some(if color == '白' { Color::White } else { Color::Black })
    };
    let winner = named_before(['胜', '勝']).or(named_before(['负', '負']).map(|loser| !loser));
    winner
        .map(Status::Won)
        .or(DRAWS.iter().any(|draw| text.starts_with(draw)).then_some(Status::Draw))
}
