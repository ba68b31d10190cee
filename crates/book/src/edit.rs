//! A user's own changes to a book.

use std::collections::HashSet;

use narabe_database::Error;
use narabe_formats::yixin_db::Note;
use narabe_protocol::Removal;
use narabe_rules::Game;

use crate::edges::follow;
use crate::{Book, key_of, plain};

impl Book<'_> {
    /// Changes a position's note, and makes sure that the position can be found from the start.
    pub fn edit_note(self, game: &Game, change: impl FnOnce(&mut Note)) -> Result<(), Error> {
        self.0.write_transaction(|| {
            let mut note = self.0.note(&plain(game))?.unwrap_or_default();
            change(&mut note);
            self.store_way_to(game)?;
            self.0.store_note(&plain(game), &note)
        })
    }

    /// Removes a position's value and its note.
    pub fn remove(self, game: &Game) -> Result<(), Error> {
        self.remove_all(vec![key_of(game)])
    }

    /// Removes some of a position's moves, each with all that lies below it; and counts the positions.
    pub fn remove_below(self, game: &Game, removal: &Removal) -> Result<usize, Error> {
        self.0.write_transaction(|| {
            let mut seen = HashSet::new();
            let mut removed = vec![];
            let mut open = vec![(plain(game), false)];
            while let Some((game, is_removed)) = open.pop() {
                for known in self.known(&game)?.moves {
                    let is_listed =
                        removal.labels.as_bytes().contains(&known.mark.label.to_ascii_lowercase());
                    let goes = is_removed || is_listed != removal.is_inverted;
                    let next =
                        follow(&game, known.actions[0]).filter(|_| goes || removal.is_recursive);
                    if let Some((next, _)) =
                        next.filter(|(next, _)| seen.insert((key_of(next), goes)))
                    {
                        removed.extend(goes.then(|| key_of(&next)));
                        open.push((next, goes));
                    }
                }
            }
            let count = removed.len();
            self.remove_all(removed).map(|()| count)
        })
    }

    fn remove_all(self, keys: Vec<u64>) -> Result<(), Error> {
        self.0.write_transaction(|| {
            keys.iter().try_for_each(|&key| self.0.remove_note(key))?;
            self.0.forget_values(keys)
        })
    }
}
