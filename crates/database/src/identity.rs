//! Which records are copies of one game.
//!
//! Copies have the same main line, players, event and round, and contradict each other in nothing else.
//! What only one of them says is no contradiction, since formats keep different things. In doubt they are two
//! games, which loses nothing.

use narabe_formats::{Record, RulesSource, tag};
use narabe_rules::{Action, Color, Opening, Point, RuleSet, Standing, Status};
use xxhash_rust::xxh3::{Xxh3, xxh3_64};

use crate::schema::kind;

/// The properties that narabe keeps without reading them, and that tell of the play rather than of an annotator:
/// the terms of a match, the time control, and the clocks.
const PROPERTIES_OF_PLAY: [&str; 5] = ["NT", "TM", "OT", "BL", "WL"];

/// A hash of what copies must share, by which they are looked up. It is part of the file's format. The rules
/// are left out, and with them the colours of the moves, so that a game read under the wrong ones is found.
pub(crate) fn hash(record: &Record) -> [u8; 16] {
    let mut hasher = Xxh3::new();
    for name in [tag::PLAYERS[0], tag::PLAYERS[1], tag::EVENT, tag::ROUND] {
        hasher.update(record.tags.get(name).unwrap_or_default().as_bytes());
        hasher.update(&[0]);
    }
    let mut add = |kind: usize, point: Option<Point>| {
        hasher.update(&((kind << 10 | point.map_or(1023, Point::index)) as u16).to_le_bytes());
    };
    for node in record.tree.main_line().map(|id| &record.tree[id]) {
        if let Some(set_up) = &node.notes().set_up {
            let mut points = set_up.points.clone();
            points.sort_by_key(|placed| placed.0);
            for (point, stone) in points {
                add(1 + stone.map_or(2, Color::index), Some(point));
            }
        }
        if let Some((played, _)) = node.as_move() {
            add(0, played.point());
        }
    }
    hasher.digest128().to_le_bytes()
}

/// A record, with the facts of its main line laid out for comparing. The games of a deterministic
/// match are each compared with all the others, so that must be quick.
pub(crate) struct Candidate {
    pub(crate) record: Record,
    pub(crate) rules_source: RulesSource,
    pub(crate) colors: Vec<Color>,
    /// Hashes of each name and its value.
    tags: Vec<(u64, u64)>,
    date: Option<String>,
    actions: Vec<Action>,
    milliseconds: Vec<Option<u32>>,
    set_ups: Vec<(Option<Color>, Standing)>,
    properties_of_play: [Vec<String>; PROPERTIES_OF_PLAY.len()],
}

impl Candidate {
    pub(crate) fn new(record: Record, rules_source: RulesSource) -> Candidate {
        let line = || record.tree.main_line().map(|id| &record.tree[id]);
        let moves = || line().filter_map(|node| Some((node.as_move()?.1, node.notes())));
        let values_of = |name| {
            let properties = line().flat_map(|node| &node.notes().other);
            properties.filter(|other| other.0 == name).map(|other| other.1.clone()).collect()
        };
        Candidate {
            colors: moves().map(|(color, _)| color).collect(),
            tags: tag_hashes(&record),
            date: record.date(),
            actions: line().filter_map(|node| Some(node.step?.action())).collect(),
            milliseconds: moves().map(|(_, notes)| notes.milliseconds).collect(),
            set_ups: line()
                .filter_map(|node| node.notes().set_up.as_ref())
                .map(|set_up| (set_up.to_move, set_up.standing))
                .collect(),
            properties_of_play: PROPERTIES_OF_PLAY.map(values_of),
            record,
            rules_source,
        }
    }

    /// Whether its rules replace those of a copy that is stored.
    pub(crate) fn overrules(&self, stored: &Candidate) -> bool {
        self.rules_source == RulesSource::Given || self.rules_source > stored.rules_source
    }

    /// Whether it is a copy of a stored record that has the same [`hash`].
    pub(crate) fn is_copy_of(&self, stored: &Candidate) -> bool {
        let mut times = self.milliseconds.iter().zip(&stored.milliseconds);
        let mut properties = self.properties_of_play.iter().zip(&stored.properties_of_play);
        self.tags_agree(stored)
            && times.all(|(a, b)| a.is_none() || b.is_none() || a == b)
            && properties.all(|(a, b)| a.is_empty() || b.is_empty() || a == b)
            && self.set_ups == stored.set_ups
            && self.openings_agree(stored)
            && self.rules_agree(stored)
            && self.results_agree(stored)
    }

    /// Its result, unless that only follows from the moves under its rules, and those give way to others.
    pub(crate) fn result_under(&self, rules: RuleSet) -> Status {
        let record = &self.record;
        let is_from_the_board = || {
            let mut end = Status::Ongoing;
            let _ = record.replay(|_, game| {
                end = game.status();
                true
            });
            end == record.result
        };
        if rules != record.rules && is_from_the_board() { Status::Ongoing } else { record.result }
    }

    fn tags_agree(&self, stored: &Candidate) -> bool {
        let agrees =
            |new: &(u64, u64)| stored.tags.iter().all(|old| new.0 != old.0 || new.1 == old.1);
        self.tags.iter().all(agrees) && self.date == stored.date
    }

    fn openings_agree(&self, stored: &Candidate) -> bool {
        let [new, old] = [&self.record, &stored.record];
        match [new.opening, old.opening].map(|protocol| protocol != Opening::NONE) {
            [true, true] => new.opening == old.opening && self.actions == stored.actions,
            // A file that tells of swaps may be silent just because there were none.
            [false, false] => [tag::SWAPS, tag::FIFTHS]
                .into_iter()
                .all(|name| new.tags.get(name).is_some() == old.tags.get(name).is_some()),
            _ => true,
        }
    }

    fn rules_agree(&self, stored: &Candidate) -> bool {
        use RulesSource::{Given, Stated};
        let [new, old] = [self.record.rules, stored.record.rules];
        if new == old {
            return self.colors == stored.colors;
        }
        // A rule set brings its own board and turns to a file that states none.
        new.to_string() != old.to_string()
            && match (self.rules_source, stored.rules_source) {
                (Stated, Stated) => false,
                (Given, Stated) | (Stated, Given) => new.size() == old.size(),
                (Given, _) | (_, Given) => true,
                _ => kind(&new) == kind(&old) && self.colors == stored.colors,
            }
    }

    fn results_agree(&self, stored: &Candidate) -> bool {
        let rules = if self.overrules(stored) { self.record.rules } else { stored.record.rules };
        let [new, old] = [self, stored].map(|copy| copy.result_under(rules));
        new == old || new == Status::Ongoing || old == Status::Ongoing
    }
}

/// The tags in which copies may not differ. Formats differ in case, spaces and punctuation.
fn tag_hashes(record: &Record) -> Vec<(u64, u64)> {
    let hashes = |(name, value): (&str, &str)| {
        let value = match name {
            tag::SUMMARY => return None,
            // `05/08/2019` and `06/08/2019` are two days, although only their year is sure.
            tag::DATE => fuller_date(record)?,
            _ => value,
        }
        .to_lowercase();
        let value = match (name, &value[..]) {
            (tag::REASON, "resign" | "time" | "forfeit") => &value[..1],
            _ => &value,
        };
        let words = value.split(|c: char| c.is_whitespace() || ",.-/".contains(c));
        let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
        Some((xxh3_64(name.as_bytes()), xxh3_64(words.join(" ").as_bytes())))
    };
    record.tags.iter().filter_map(hashes).collect()
}

/// The date as written, if it says more than [`Record::date`]: an hour, or a day that could be a month.
pub(crate) fn fuller_date(record: &Record) -> Option<&str> {
    let text = record.tags.get(tag::DATE)?;
    let digits = |text: &str| text.chars().filter(|c| ('1'..='9').contains(c)).count();
    let has_words = text.chars().any(|c| c.is_alphabetic() && !"年月日".contains(c));
    (has_words || digits(text) > digits(&record.date().unwrap_or_default())).then_some(text)
}
