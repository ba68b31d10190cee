//! The user's own lines: marking them, drilling them, and where a game has left them.

use narabe_book::{Book, Departure, Line, Repertoire};
use narabe_database::Database;
use narabe_rules::{Game, Seat, write_actions};
use narabe_study::Card;
use narabe_view::board::Board;
use narabe_view::position::{self, Position, words};
use narabe_view::{Answer, Code, Problem};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::source::{Opened, Source};
use crate::api::Call;
use crate::{Caller, Event, Library};

const SEATS: [Seat; 2] = [Seat::A, Seat::B];

#[derive(Deserialize, TS)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub(crate) enum LineChange {
    /// Seat 0 acts first; without an opening protocol, it is Black.
    Mark {
        position: Position,
        seat: usize,
    },
    Remove {
        id: i64,
    },
}

/// The lines, after a change if there is one. The one that is due first comes first.
#[derive(Deserialize, TS)]
pub(crate) struct InRepertoire {
    change: Option<LineChange>,
}

#[derive(Serialize, TS)]
pub(crate) struct LineEntry {
    id: i64,
    position: Position,
    seat: usize,
    is_due: bool,
}

impl Call for InRepertoire {
    type Reply = Vec<LineEntry>;
    type Update = ();

    fn run(self, library: &Library, _: Caller) -> Answer<Vec<LineEntry>> {
        let database = library.database()?;
        match &self.change {
            Some(LineChange::Mark { position, seat }) => {
                let marked = Book(&database).mark_line(&position.game()?, SEATS[seat % 2])?;
                marked.map_err(|cause| Problem::new(Code::BadLine, cause))?;
            }
            Some(LineChange::Remove { id }) => database.remove_line(*id)?,
            None => {}
        }
        self.change.inspect(|_| library.notify(Event::Book));
        let entry = |line: narabe_database::StoredLine| {
            let position = Position::of(&line.place.game()?);
            Ok(LineEntry {
                id: line.id,
                position,
                seat: line.seat.index(),
                is_due: line.due <= library.now(),
            })
        };
        database.lines()?.into_iter().map(entry).collect()
    }
}

#[derive(Deserialize, TS)]
pub(crate) struct DrillStep {
    /// The actions of the line that are on the board.
    done: usize,
    /// Without it, the user gives up on this move.
    action: Option<String>,
    /// Whether every earlier move was right at once.
    is_clean: bool,
}

/// Shows a line up to the user's next move, after a step if there is one.
#[derive(Deserialize, TS)]
pub(crate) struct Drill {
    id: i64,
    step: Option<DrillStep>,
}

#[derive(Serialize, TS)]
pub(crate) struct DrillView {
    /// It changes if the user plays the move of another of their lines.
    id: i64,
    done: usize,
    board: Board,
    #[ts(type = r#""asks" | "wrong" | "ended""#)]
    progress: &'static str,
    /// After a wrong move: those that the lines have.
    expected: Vec<String>,
}

impl DrillView {
    /// The opponent's moves are played, up to the user's next.
    fn from(line: &Line, mut done: usize) -> DrillView {
        while done < line.actions.len() && line.game_after(done).actor() != line.stored.seat {
            done += 1;
        }
        let progress = if done < line.actions.len() { "asks" } else { "ended" };
        DrillView {
            id: line.stored.id,
            done,
            board: Board::of(&line.game_after(done)),
            progress,
            expected: vec![],
        }
    }
}

fn schedule(library: &Library, database: &Database, line: &Line, is_known: bool) -> Answer<()> {
    let card =
        Card { due: line.stored.due, streak: line.stored.streak }.after(is_known, library.now());
    database.schedule_line(line.stored.id, card.due, card.streak)?;
    library.notify(Event::Book);
    Ok(())
}

/// The line that a move goes on in: this one if it can, and its actions so far.
fn line_after<'a>(
    all: &'a Repertoire,
    line: &Line,
    before: &Game,
    after: &Game,
) -> Option<(&'a Line, usize)> {
    all.lines_through(before, after, line.stored.seat)
        .min_by_key(|(other, _)| other.stored.id != line.stored.id)
}

impl Call for Drill {
    type Reply = DrillView;
    type Update = ();

    fn run(self, library: &Library, _: Caller) -> Answer<DrillView> {
        let database = library.database()?;
        let all = Book(&database).repertoire()?;
        let line = all
            .lines
            .iter()
            .find(|line| line.stored.id == self.id)
            .ok_or(Problem::missing("line"))?;
        let Some(DrillStep { done, action, is_clean }) = self.step else {
            return Ok(DrillView::from(line, 0));
        };
        let before = line.game_after(done);
        let mut after = before.clone();
        action.map(|word| position::play(&mut after, &word)).transpose()?;
        let Some((line, done)) = line_after(&all, line, &before, &after) else {
            schedule(library, &database, line, false)?;
            let expected = words(all.expected(&before, line.stored.seat));
            return Ok(DrillView { progress: "wrong", expected, ..DrillView::from(line, done) });
        };
        let view = DrillView::from(line, done);
        if view.progress == "ended" && is_clean {
            schedule(library, &database, line, true)?;
        }
        Ok(view)
    }
}

/// Where a study's main line has left the user's lines, for each seat that has any.
#[derive(Deserialize, TS)]
pub(crate) struct Departures {
    source: Source,
}

#[derive(Serialize, TS)]
#[ts(rename = "Departure")]
pub(crate) struct DepartureView {
    seat: usize,
    node: i64,
    number: usize,
    action: String,
    /// Whether the lines' owner played it.
    is_own: bool,
    /// Empty if the lines end there.
    expected: String,
}

impl Call for Departures {
    type Reply = Vec<DepartureView>;
    type Update = ();

    fn run(self, library: &Library, _: Caller) -> Answer<Vec<DepartureView>> {
        let opened = Opened::new(library, &self.source)?;
        let (record, ids) = opened.main_line()?;
        let all = Book(&opened.library).repertoire()?;
        let view = |seat: Seat| {
            let Departure { node, number, action, is_own, expected } =
                all.departure(&record, seat)?;
            let node = ids[record.tree.main_line().position(|id| id == node)?];
            Some(DepartureView {
                seat: seat.index(),
                node,
                number,
                action: action.to_string(),
                is_own,
                expected: write_actions(expected),
            })
        };
        Ok(SEATS.into_iter().filter_map(view).collect())
    }
}
