//! The stored games of which a record may be a copy.

use std::cell::OnceCell;

use narabe_formats::{Record, RulesSource};
use rusqlite::Connection;

use crate::Error;
use crate::games::RULES_SOURCES;
use crate::identity::Candidate;
use crate::merge::merge;

/// A game in the database. Its SGF is parsed only if comparing the text is not enough.
pub(crate) struct Stored {
    pub(crate) id: i64,
    pub(crate) rules_source: RulesSource,
    sgf: String,
    parsed: OnceCell<Option<Box<Candidate>>>,
}

impl Stored {
    pub(crate) fn new(id: i64, rules_source: RulesSource, sgf: String) -> Stored {
        Stored { id, rules_source, sgf, parsed: OnceCell::new() }
    }

    /// Those with an [identity](crate::identity::hash), the oldest first.
    pub(crate) fn all(connection: &Connection, identity: [u8; 16]) -> Result<Vec<Stored>, Error> {
        let query = "SELECT id, rules_source, sgf FROM games CROSS JOIN records USING (id) \
                     WHERE identity = ? ORDER BY games.id";
        let stored = |row: &rusqlite::Row| {
            let source = RULES_SOURCES.get(usize::from(row.get::<_, u8>(1)?));
            let source = source.ok_or_else(|| Error::damaged("a game's rules have no source"))?;
            Ok(Stored::new(row.get(0)?, *source, row.get(2)?))
        };
        connection.prepare_cached(query)?.query_and_then([identity], stored)?.collect()
    }

    /// The same game, now that its rules are surer.
    pub(crate) fn with_source(&self, rules_source: RulesSource) -> Stored {
        Stored::new(self.id, rules_source, self.sgf.clone())
    }

    /// None if it is damaged; it is then nobody's copy.
    pub(crate) fn candidate(&self) -> Option<&Candidate> {
        self.parsed.get_or_init(|| parse(&self.sgf, self.rules_source).map(Box::new)).as_deref()
    }
}

/// A record that is on its way in is read back from its SGF too, so that both sides were read alike.
fn parse(sgf: &str, rules_source: RulesSource) -> Option<Candidate> {
    Some(Candidate::new(Record::from_sgf(sgf).ok()?, rules_source))
}

/// What a record is to the stored games that have its identity.
pub(crate) enum Comparison {
    /// Another game.
    New,
    /// The one at this place says all that it does.
    Duplicate(usize),
    /// The one at this place, which is to become this record.
    Update(usize, Box<Record>),
}

pub(crate) fn compare(sgf: &str, rules_source: RulesSource, stored: &[Stored]) -> Comparison {
    if let Some(at) = stored.iter().position(|stored| stored.sgf == sgf) {
        return Comparison::Duplicate(at);
    }
    let mut comparison = Comparison::New;
    let Some(new) = stored.first().and_then(|_| parse(sgf, rules_source)) else {
        return comparison;
    };
    for (at, old) in stored.iter().enumerate() {
        let Some(old) = old.candidate() else { continue };
        match (merge(old, &new), &comparison) {
            (Some(merged), _) if merged == old.record => return Comparison::Duplicate(at),
            (Some(merged), Comparison::New) => {
                comparison = Comparison::Update(at, Box::new(merged))
            }
            _ => {}
        }
    }
    comparison
}
