//! Yixin-Board's database commands, answered from the library that `--book` names.

use narabe_book::{Book, Known};
use narabe_database::Error;
use narabe_formats::yixin_db::{Mark, Note};
use narabe_protocol::{DatabaseCommand, Pair, Reply};
use narabe_rules::{Game, Move, Point};

use super::{Answer, Brain};
use crate::display::message;
use crate::send;

impl Brain {
    pub(super) fn warn_of_storage(&mut self) {
        if !std::mem::replace(&mut self.has_warned_of_storage, true) {
            message(
                "narabe's only database is the library that --book names, and `narabe book` imports and exports \
                 files: nothing is loaded or saved here"
                    .into(),
            );
        }
    }

    pub(super) fn answer_database(&mut self, command: DatabaseCommand, moves: &[Pair]) -> Answer {
        use DatabaseCommand::*;
        let Some(library) = self.book.as_ref().and_then(|book| book.library()) else {
            if !matches!(command, QueryMoves { .. } | QueryValue | QueryText) {
                self.warn_of_storage();
            }
            return Ok(None);
        };
        if command == Save {
            return Ok(Some(Reply::Message("every change is in the library already".into())));
        }
        let book = Book(library);
        let mut game = Game::new(self.rules()?);
        for &pair in moves {
            let played = if pair == Pair(-1, -1) { Move::Pass } else { self.point(pair)?.into() };
            // The board lets its user go on after the end of a game, where a book has nothing.
            if game.play(played).is_err() {
                return Ok(None);
            }
        }
        let known = || book.known(&game);
        let answered = match command {
            QueryMoves { and_text } => known().map(|known| {
                self.show_moves(&known, &game);
                and_text.then(|| send(Reply::Comment(known.note.comment)));
            }),
            QueryValue => known().map(|known| show_value(&known)),
            QueryText => known().map(|known| send(Reply::Comment(known.note.comment))),
            EditValue { label, value, depth } => book
                .edit_note(&game, |note| edit_mark(&mut note.mark, label, value, depth))
                .and_then(|()| known().map(|known| show_value(&known))),
            EditText(text) => book.edit_note(&game, |note| note.comment = text),
            EditBoardText(pair, text) => {
                let point = self.point(pair)?;
                book.edit_note(&game, |note| edit_board_text(note, &game, point, &text))
            }
            RemoveOne => book.remove(&game),
            RemoveBelow(removal) => book.remove_below(&game, &removal).and_then(|count| {
                message(format!("{count} position(s) removed"));
                known().map(|known| self.show_moves(&known, &game))
            }),
            Save => Ok(()),
        };
        answered.map(|()| None).map_err(|cause: Error| format!("the library: {cause}"))
    }

    /// A line for each point: its label as up to four characters in a number, its value, depth and
    /// bound, whether it has a comment, and its board text.
    fn show_moves(&self, known: &Known, game: &Game) {
        message("DATABASE REFRESH".into());
        let symmetries: Vec<_> = game.symmetries().collect();
        for point in game.board().empty_points() {
            let own = known.moves.iter().find(|known| known.actions.contains(&point.into()));
            let is_its =
                |at: &Point| symmetries.iter().any(|symmetry| symmetry.apply(*at) == point);
            let text =
                known.note.board_texts.iter().find(|(at, _)| is_its(at)).map(|(_, text)| &**text);
            if own.is_none() && text.is_none() {
                continue;
            }
            let mark = own.map_or(Mark::default(), |own| own.mark);
            let label =
                mark.on_board().bytes().take(4).map(i64::from).reduce(|all, byte| all << 8 | byte);
            let Pair(first, second) = self.dialect().pair(point, game.rules().size());
            message(format!(
                "DATABASE {first} {second} {} {} {} {} {} {}",
                label.unwrap_or(-1),
                mark.value,
                mark.depth(),
                mark.bound(),
                u8::from(own.is_some_and(|own| own.has_comment)),
                text.unwrap_or_default(),
            ));
        }
        message("DATABASE DONE".into());
    }
}

fn show_value(known: &Known) {
    let mark = known.mark();
    let label = mark.label.cast_signed();
    let line = format!(
        "DATABASE ONE {label} {} {} {} {}",
        mark.value,
        mark.depth(),
        mark.bound(),
        mark.on_board()
    );
    message(line.trim_end().into());
}

fn edit_mark(mark: &mut Mark, label: Option<i64>, value: Option<i64>, depth: Option<i64>) {
    if let Some(label) = label.map(|label| label as u8) {
        mark.label = if b"WLDX".contains(&label) { label.to_ascii_lowercase() } else { label };
    }
    mark.value = value.map_or(mark.value, |value| value.clamp(-30_000, 30_000) as i16);
    mark.depth_bound =
        depth.map_or(mark.depth_bound, |depth| 4 * depth.clamp(-1000, 1000) as i16 + 3);
}

fn edit_board_text(note: &mut Note, game: &Game, point: Point, text: &str) {
    note.board_texts
        .retain(|(at, _)| game.symmetries().all(|symmetry| symmetry.apply(*at) != point));
    let text: String = text.split_whitespace().collect();
    note.board_texts.extend((!text.is_empty()).then_some((point, text)));
}
