//! Writing games: their rows, their records and their positions in the index, always together.

use std::collections::{BTreeMap, HashMap};

use narabe_formats::{Record, RulesSource, tag};
use narabe_rules::{Color, RuleSet};
use rusqlite::{Connection, OptionalExtension, params};

use crate::lsm::{self, Entry};
use crate::positions::Positions;
use crate::{Database, Error, identity, positions, schema};

/// The column `rules_source` holds a place in this list.
pub(crate) const RULES_SOURCES: [RulesSource; 3] =
    [RulesSource::Guessed, RulesSource::Stated, RulesSource::Given];

pub(crate) fn rules_source_code(source: RulesSource) -> Option<u8> {
    (0..).zip(RULES_SOURCES).find(|known| known.1 == source).map(|known| known.0)
}

impl Database {
    /// Adds a game that was played here, and gives its id, which is never used again. Unlike an
    /// [import](Self::import), it does not ask whether the game is there.
    pub fn add_game(&self, record: &Record) -> Result<i64, Error> {
        self.change_games(|changes| changes.insert(GameRow::new(record, RulesSource::Stated)))
    }

    /// Removes games, and gives the number of those that were there.
    pub fn remove_games(&self, ids: &[i64]) -> Result<u64, Error> {
        self.change_games(|changes| ids.iter().map(|&id| changes.remove(id).map(u64::from)).sum())
    }

    /// Makes some changes in one transaction.
    pub(crate) fn change_games<T>(
        &self,
        work: impl FnOnce(&mut Changes) -> Result<T, Error>,
    ) -> Result<T, Error> {
        self.write_transaction(|| {
            let mut changes = Changes::new(&self.connection)?;
            let result = work(&mut changes)?;
            changes.finish().map(|()| result)
        })
    }
}

/// A game that is ready to be written.
pub(crate) struct GameRow {
    pub(crate) identity: [u8; 16],
    rules: RuleSet,
    pub(crate) rules_source: RulesSource,
    /// Black, White, the event, the date, the result, the protocol and the opening's name.
    texts: [String; 7],
    moves: u32,
    pub(crate) sgf: String,
    pub(crate) positions: Positions,
}

impl GameRow {
    pub(crate) fn new(record: &Record, rules_source: RulesSource) -> GameRow {
        let (positions, opening_name) = positions::of(record);
        let [black, white] =
            Color::ALL.map(|color| record.player(color).unwrap_or_default().into());
        let texts = [
            black,
            white,
            record.tags.get(tag::EVENT).unwrap_or_default().into(),
            record.date().unwrap_or_default(),
            record.result_name(),
            record.opening.to_string(),
            opening_name.unwrap_or_default().into(),
        ];
        GameRow {
            identity: identity::hash(record),
            rules_source,
            rules: record.rules,
            texts,
            moves: record.tree.moves().count() as u32,
            sgf: record.to_sgf(),
            positions,
        }
    }
}

/// Changes within one transaction. The index and the counts follow at its end, all at once.
pub(crate) struct Changes<'a> {
    pub(crate) connection: &'a Connection,
    first_new_id: i64,
    added: u32,
    new_entries: Vec<Entry>,
    /// The positions that games are to have in place of those in the index.
    reindexed: BTreeMap<i64, Positions>,
    rule_set_ids: HashMap<RuleSet, i64>,
    /// By the id of a rule set, the games that it gains or loses.
    gains: HashMap<i64, i64>,
}

impl<'a> Changes<'a> {
    fn new(connection: &'a Connection) -> Result<Changes<'a>, Error> {
        let last_id = "SELECT coalesce(max(seq), 0) FROM sqlite_sequence WHERE name = 'games'";
        Ok(Changes {
            connection,
            first_new_id: connection.query_row(last_id, [], |row| row.get::<_, i64>(0))? + 1,
            added: 0,
            new_entries: vec![],
            reindexed: BTreeMap::new(),
            rule_set_ids: HashMap::new(),
            gains: HashMap::new(),
        })
    }

    pub(crate) fn insert(&mut self, row: GameRow) -> Result<i64, Error> {
        let game = self.added;
        let id = self.first_new_id + i64::from(game);
        self.write(id, &row)?;
        let entry = |(key, continuation)| Entry { key, game, continuation };
        self.new_entries.extend(row.positions.into_iter().map(entry));
        self.added += 1;
        Ok(id)
    }

    /// Puts another record in the place of one. If its positions are as before, the index is spared.
    pub(crate) fn update(
        &mut self,
        id: i64,
        row: GameRow,
        before: Option<Positions>,
    ) -> Result<(), Error> {
        self.delete(id)?;
        self.write(id, &row)?;
        if Some(&row.positions) != before.as_ref() {
            self.reindexed.insert(id, row.positions);
        }
        Ok(())
    }

    pub(crate) fn set_rules_source(&self, id: i64, source: RulesSource) -> Result<(), Error> {
        let mut update =
            self.connection.prepare_cached("UPDATE games SET rules_source = ? WHERE id = ?")?;
        update.execute(params![rules_source_code(source), id])?;
        Ok(())
    }

    /// Says whether the game was there.
    fn remove(&mut self, id: i64) -> Result<bool, Error> {
        let was_there = self.delete(id)?;
        if was_there {
            self.reindexed.insert(id, vec![]);
        }
        Ok(was_there)
    }

    fn delete(&mut self, id: i64) -> Result<bool, Error> {
        let mut delete =
            self.connection.prepare_cached("DELETE FROM games WHERE id = ? RETURNING rule_set")?;
        let Some(rule_set) = delete.query_row([id], |row| row.get(0)).optional()? else {
            return Ok(false);
        };
        self.connection.prepare_cached("DELETE FROM records WHERE id = ?")?.execute([id])?;
        *self.gains.entry(rule_set).or_default() -= 1;
        Ok(true)
    }

    fn write(&mut self, id: i64, row: &GameRow) -> Result<(), Error> {
        let GameRow { identity, rules, rules_source, texts, moves, sgf, .. } = row;
        if !self.rule_set_ids.contains_key(rules) {
            self.rule_set_ids.insert(*rules, schema::rule_set_id(self.connection, rules)?);
        }
        let rule_set = self.rule_set_ids[rules];
        *self.gains.entry(rule_set).or_default() += 1;
        let [black, white, event, date, result, protocol, opening] = texts;
        let rules_source = rules_source_code(*rules_source);
        self.connection
            .prepare_cached("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?
            .execute(params![
                id,
                identity,
                rule_set,
                black,
                white,
                event,
                date,
                result,
                protocol,
                opening,
                moves,
                rules_source
            ])?;
        self.connection
            .prepare_cached("INSERT INTO records VALUES (?, ?)")?
            .execute(params![id, sgf])?;
        Ok(())
    }

    fn finish(self) -> Result<(), Error> {
        for (rule_set, games) in self.gains {
            let update = "UPDATE rule_sets SET games = games + ? WHERE id = ?";
            self.connection.execute(update, [games, rule_set])?;
        }
        if self.added > 0 {
            let last_id = self.first_new_id + i64::from(self.added) - 1;
            lsm::append(self.connection, self.first_new_id, last_id, self.new_entries)?;
        }
        lsm::replace(self.connection, self.reindexed)
    }
}
