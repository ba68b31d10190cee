//! Books in and out: Yixin's and Rapfi's databases, and trees in RenLib's format or SGF.
//!
//! A tree has no field for a value, so it gets a line of its node's comment, which is read back.

use std::collections::HashSet;

use narabe_database::{AnalysisEntry, Error, Source};
use narabe_formats::yixin_db::{self, Entry, Mark, Note};
use narabe_formats::{
    BadRecord, CannotWrite, Format, Found, Loss, NodeId, Options, Record, RulesSource, Step, Visit,
    advance, read_all, write_one,
};
use narabe_rules::{Action, Color, Game, RuleSet, Status};

use crate::{Book, KnownMove, flipped, key_of, plain};

const VALUE_LINE: &str = "book: ";

/// What a book can be written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BookFormat {
    /// Every position, for Yixin and Rapfi.
    Yixin,
    /// The tree below one position.
    Tree(Format),
}

impl BookFormat {
    /// By a file's extension.
    pub fn of_name(name: &str) -> Option<BookFormat> {
        let tree =
            Format::of_name(name).filter(|format| matches!(format, Format::Sgf | Format::Lib));
        tree.map(BookFormat::Tree)
            .or(name.to_ascii_lowercase().ends_with(".db").then_some(BookFormat::Yixin))
    }
}

/// Why a book is not read or written.
#[derive(Debug, thiserror::Error)]
pub enum CannotExchange {
    /// The library fails.
    #[error(transparent)]
    Library(#[from] Error),
    /// A Yixin database is not whole.
    #[error(transparent)]
    BadDatabase(#[from] yixin_db::BadDatabase),
    /// A record cannot be read. This one's text names the file.
    #[error(transparent)]
    BadRecord(#[from] BadRecord),
    /// The format cannot hold the game.
    #[error(transparent)]
    Format(#[from] CannotWrite),
    /// The caller has given up.
    #[error("interrupted; nothing is changed")]
    Stopped,
}

/// A book's file.
pub struct Exported {
    /// All of it.
    pub bytes: Vec<u8>,
    /// The positions in it.
    pub positions: u64,
    /// Those of the library that it lacks.
    pub left_out: u64,
    /// What else the format does not hold.
    pub losses: Vec<Loss>,
}

/// Is told how many positions are done, and gives up by answering false.
type MayGoOn<'a> = &'a mut dyn FnMut(u64) -> bool;

fn check(may_go_on: MayGoOn, done: u64) -> Result<(), CannotExchange> {
    may_go_on(done).then_some(()).ok_or(CannotExchange::Stopped)
}

impl Book<'_> {
    /// Takes in all of a file or nothing, and counts its positions. A tree that does not state its rules
    /// is read under the `meant` ones, if it fits their board.
    pub fn import(
        self,
        bytes: &[u8],
        name: &str,
        options: Options,
        meant: Option<RuleSet>,
        may_go_on: MayGoOn,
    ) -> Result<u64, CannotExchange> {
        if options.format.is_none() && yixin_db::Database::is_likely(bytes, name) {
            let file = yixin_db::Database::open(bytes, options.encoding)?;
            return self
                .0
                .import_notes(file.entries(), |done| check(may_go_on, done))
                .map(|()| file.positions());
        }
        self.0.write_transaction(|| {
            let mut seen = HashSet::new();
            for found in read_all(bytes, name, &options) {
                let Found { mut record, rules_source, .. } = found?;
                let fits = |meant: &RuleSet| {
                    meant.size() == record.rules.size()
                        && meant.row_length() == record.rules.row_length()
                };
                record.rules = meant
                    .filter(|it| rules_source == RulesSource::Guessed && fits(it))
                    .unwrap_or(record.rules);
                self.import_record(&record, &mut seen, may_go_on)?;
            }
            Ok(seen.len() as u64)
        })
    }

    fn import_record(
        self,
        record: &Record,
        seen: &mut HashSet<u64>,
        may_go_on: MayGoOn,
    ) -> Result<(), CannotExchange> {
        let tree = &record.tree;
        // None below a move that cannot be played, as after the end of a game.
        let mut games = vec![Some(record.empty_board())];
        for visit in tree.walk() {
            let Visit::Enter(id) = visit else {
                games.pop();
                continue;
            };
            // A line that does not branch needs no copy of each position.
            let has_one_child =
                tree.parent(id).is_none_or(|parent| tree.children(parent).nth(1).is_none());
            let before = games
                .last_mut()
                .and_then(|last| if has_one_child { last.take() } else { last.clone() });
            let game =
                before.and_then(|mut game| advance(&mut game, tree, id, 0).ok().map(|()| game));
            if let Some(game) = game.as_ref().map(plain) {
                self.0.merge_note(&game, &note_of(tree[id].notes(), &game))?;
                seen.insert(key_of(&game));
                check(may_go_on, seen.len() as u64)?;
            }
            games.push(game);
        }
        Ok(())
    }

    /// A Yixin database holds all positions that it can, and a tree those below `root`.
    pub fn export(
        self,
        format: BookFormat,
        root: &Game,
        may_go_on: MayGoOn,
    ) -> Result<Exported, CannotExchange> {
        self.0.read_transaction(|| {
            let (bytes, positions, losses) = match format {
                BookFormat::Yixin => {
                    self.to_database().map(|(bytes, count)| (bytes, count, vec![]))?
                }
                BookFormat::Tree(format) => {
                    let (record, positions) = self.to_record(root, may_go_on)?;
                    let (bytes, losses) = write_one(&record, format, "book")?;
                    (bytes, positions, losses)
                }
            };
            Ok(Exported {
                bytes,
                positions,
                left_out: self.0.book_size()?.saturating_sub(positions),
                losses,
            })
        })
    }

    fn to_database(self) -> Result<(Vec<u8>, u64), Error> {
        let mut writer = yixin_db::Writer::default();
        let mut count = 0;
        self.0.for_each_position(|place, entry, note| {
            let Some((stones, to_move)) = place.stones() else { return };
            let mut note = note.unwrap_or_default();
            note.mark = with_own_value(note.mark, entry);
            count += u64::from(writer.add(&Entry { rules: place.rules, stones, to_move, note }));
        })?;
        Ok((writer.finish(), count))
    }

    /// A position that is reached again has no moves there.
    fn to_record(self, root: &Game, may_go_on: MayGoOn) -> Result<(Record, u64), CannotExchange> {
        let mut record = Record { result: Status::Ongoing, ..Record::from_game(root) };
        let start = record.tree.main_line().last().unwrap_or(NodeId::ROOT);
        let mut seen = HashSet::from([key_of(root)]);
        let mut count = 0;
        let mut open = vec![(start, root.clone())];
        while let Some((id, game)) = open.pop() {
            let known = self.known(&game)?;
            count += u64::from(self.0.stored(key_of(&game))? != Default::default());
            check(may_go_on, count)?;
            let value = describe(with_own_value(known.note.mark, known.own), &plain(&game));
            let lines = [Some(known.note.comment), value]
                .into_iter()
                .flatten()
                .filter(|line| !line.is_empty());
            let notes = record.tree[id].notes_mut();
            notes.comment = lines.collect::<Vec<_>>().join("\n");
            let label = |(point, text)| (point, narabe_formats::Mark::Label(text));
            notes.marks = known.note.board_texts.into_iter().map(label).collect();
            let mut children = vec![];
            for action in known.moves.iter().map(|it| it.actions[0]) {
                let (mut child, mut next) = (id, game.clone());
                for step in steps_of(&game, action, &known.moves) {
                    child = record.tree.add(child, Some(Step::new(step, next.to_move())));
                    next.play(step).expect("a book's moves are legal");
                }
                if child != id && seen.insert(key_of(&next)) {
                    children.push((child, next));
                }
            }
            open.extend(children.into_iter().rev());
        }
        Ok((record, count))
    }
}

/// A book's move as a tree's actions. A 5th is offered along with the best of the others, and then kept;
/// there are none if it cannot be.
fn steps_of(game: &Game, action: Action, moves: &[KnownMove]) -> Vec<Action> {
    let Action::Offer(point) = action else { return vec![action] };
    let mut game = game.clone();
    let others = moves.iter().map(|it| it.actions[0]).chain(game.legal_actions());
    let offers = [action].into_iter().chain(others).filter(|it| matches!(it, Action::Offer(_)));
    let steps = offers.chain([Action::Keep(point)]).filter(|&step| game.play(step).is_ok());
    let steps: Vec<Action> = steps.collect();
    if game.board().get(point).is_some() { steps } else { vec![] }
}

/// narabe's result replaces a file's unless the two agree. Its estimate replaces only an estimate
/// that is no deeper; and a user's sign stays.
pub(crate) fn with_own_value(mark: Mark, entry: Option<AnalysisEntry>) -> Mark {
    let Some(AnalysisEntry { win_rate, source }) = entry else { return mark };
    let own = match source {
        Source::Mate | Source::Proof if mark.claim() != Some(win_rate) => {
            return Mark::result(win_rate);
        }
        Source::Search { depth, .. } if mark.claim().is_none() => Mark::estimate(win_rate, depth),
        Source::Imported if mark.win_rate().is_none() => Mark::estimate(win_rate, 0),
        _ => return mark,
    };
    match mark.win_rate() {
        Some(_) if mark.depth() > own.depth() => mark,
        _ => Mark { label: mark.sign().map_or(own.label, |_| mark.label), ..own },
    }
}

/// Within a protocol, colours say nothing of who is ahead.
fn subject(game: &Game) -> (&'static str, bool) {
    match game.is_in_opening() {
        true => ("the player to act", false),
        false => ("Black", game.to_move() == Color::White),
    }
}

fn describe(mark: Mark, game: &Game) -> Option<String> {
    let (subject, flips) = subject(game);
    let win_rate = flipped(mark.win_rate()?, flips);
    Some(match mark.claim() {
        Some(_) => format!(
            "{VALUE_LINE}{subject} {}",
            ["loses", "draws", "wins"][(2.0 * win_rate) as usize]
        ),
        None => format!("{VALUE_LINE}{subject} {:.1}%, depth {}", 100.0 * win_rate, mark.depth()),
    })
}

fn read_value(line: &str, game: &Game) -> Option<Mark> {
    let (subject, flips) = subject(game);
    let value = line.trim().strip_prefix(VALUE_LINE)?.strip_prefix(subject)?.trim();
    if let Some(halves) = ["loses", "draws", "wins"].iter().position(|word| *word == value) {
        return Some(Mark::result(flipped(halves as f64 / 2.0, flips)));
    }
    let (percent, depth) = value.split_once("%, depth ")?;
    let percent = percent.parse::<f64>().ok().filter(|percent| (0.0..=100.0).contains(percent))?;
    Some(Mark::estimate(flipped(percent / 100.0, flips), depth.parse().unwrap_or(0)))
}

fn note_of(notes: &narabe_formats::Notes, game: &Game) -> Note {
    let board_text = |(point, mark): &(_, narabe_formats::Mark)| match mark {
        narabe_formats::Mark::Label(text) => {
            Some((*point, text.split_whitespace().collect::<Vec<_>>().join("_")))
                .filter(|it| !it.1.is_empty())
        }
        _ => None,
    };
    let comment = notes.comment.lines().filter(|line| read_value(line, game).is_none());
    Note {
        mark: notes.comment.lines().find_map(|line| read_value(line, game)).unwrap_or_default(),
        comment: comment.collect::<Vec<_>>().join("\n"),
        board_texts: notes.marks.iter().filter_map(board_text).collect(),
    }
}
