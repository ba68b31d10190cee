//! A game or a library, whichever file it came from.

use std::collections::BTreeMap;

use narabe_rules::{Color, Game, Opening, RuleSet, Status};

use crate::{Node, NodeId, Notes, SetUp, Step, Tree, normal_date};

/// The names of the tags that narabe knows. Any other is kept under the name that its file gave it.
pub mod tag {
    /// Black's name, and White's.
    pub const PLAYERS: [&str; 2] = ["black", "white"];
    /// Their ratings or ranks.
    pub const RATINGS: [&str; 2] = ["black rating", "white rating"];
    /// The tournament.
    pub const EVENT: &str = "event";
    /// Its round.
    pub const ROUND: &str = "round";
    /// The day, as the file wrote it.
    pub const DATE: &str = "date";
    /// The town or the server.
    pub const PLACE: &str = "place";
    /// The game's title.
    pub const NAME: &str = "name";
    /// A remark on the whole game.
    pub const SUMMARY: &str = "summary";
    /// How the game was won, in SGF's words: `R`, `T`, `F`.
    pub const REASON: &str = "reason";
    /// The 5th moves that were offered and not kept, where the record has no opening protocol.
    pub const FIFTHS: &str = "fifths";
    /// Who swapped when, likewise.
    pub const SWAPS: &str = "swaps";
}

/// Facts about a game, by [name](tag).
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tags(BTreeMap<String, String>);

impl Tags {
    /// A tag's value.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(String::as_str)
    }

    /// Sets a tag. A blank, `?` and `-` all mean unknown, and remove it.
    pub fn set(&mut self, name: &str, value: &str) {
        match value.trim() {
            "" | "?" | "-" => self.0.remove(name),
            value => self.0.insert(name.into(), value.into()),
        };
    }

    /// Every name with its value.
    pub fn iter(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, value)| (name.as_str(), value.as_str()))
    }

    /// For a format that has one line for the value.
    pub(crate) fn line(&self, name: &str) -> Option<String> {
        self.get(name).map(|value| value.replace(char::is_control, " "))
    }
}

/// A game tree with its rules and tags. Like the files, it may go on after the game is over, and
/// a colour may move out of turn.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    /// With the board's size.
    pub rules: RuleSet,
    /// The protocol whose steps stand among the moves.
    pub opening: Opening,
    /// [`Status::Ongoing`] if it is not known.
    pub result: Status,
    /// The players, the event and the rest.
    pub tags: Tags,
    /// The moves.
    pub tree: Tree,
}

impl Record {
    /// The empty board.
    pub fn new(rules: RuleSet, opening: Opening) -> Record {
        let (tags, tree) = Default::default();
        Record { rules, opening, result: Status::Ongoing, tags, tree }
    }

    /// A game's set-up and actions.
    pub fn from_game(game: &Game) -> Record {
        let mut start = game.clone();
        let mut steps = vec![];
        while let Some(action) = start.undo() {
            steps.push(Step::new(action, start.to_move()));
        }
        let mut record =
            Record { result: game.status(), ..Record::new(*game.rules(), game.opening()) };
        if start.to_set_up() != Game::new(record.rules).to_set_up() {
            let mut points: Vec<_> =
                start.board().stones().map(|(at, color)| (at, Some(color))).collect();
            points.sort_by_key(|placed| placed.1 == Some(Color::White));
            let set_up =
                SetUp { points, to_move: Some(start.to_move()), standing: start.standing() };
            record.tree[NodeId::ROOT].notes_mut().set_up = Some(set_up);
        }
        steps.into_iter().rev().fold(NodeId::ROOT, |last, step| record.tree.add(last, Some(step)));
        record
    }

    /// The name of whoever had a colour in the end.
    pub fn player(&self, color: Color) -> Option<&str> {
        self.tags.get(tag::PLAYERS[color.index()])
    }

    /// The date as `YYYY-MM-DD`, or as much of it as is known.
    pub fn date(&self) -> Option<String> {
        normal_date(self.tags.get(tag::DATE)?)
    }

    /// How many of the main line's first moves no player chose for their own colour: those that a
    /// match marks as its opening, those that a judge lays in no time, and renju's first five where
    /// the record tells of swaps or offers but has no steps for them.
    pub fn given_moves(&self) -> usize {
        let nodes = self.tree.main_line().map(|id| &self.tree[id]);
        let notes: Vec<&Notes> =
            nodes.filter(|node| node.as_move().is_some()).map(Node::notes).collect();
        let leading =
            |is_given: fn(&Notes) -> bool| notes.iter().take_while(|notes| is_given(notes)).count();
        let marked = leading(|notes| {
            let is_mark =
                |line: &str| ["opening", "opening move"].contains(&&*line.trim().to_lowercase());
            notes.comment.lines().any(is_mark)
        });
        // Where no move has a time, the times say nothing.
        let instant = Some(leading(|notes| notes.milliseconds.unwrap_or(0) <= 1))
            .filter(|&count| count < notes.len());
        let has_swaps = [tag::FIFTHS, tag::SWAPS].iter().any(|name| self.tags.get(name).is_some());
        let swapped = if has_swaps && self.opening == Opening::NONE { 5 } else { 0 };
        marked.max(instant.unwrap_or(0)).max(swapped).min(notes.len())
    }

    /// `black-wins`, `white-wins`, `draw` or `unknown`.
    pub fn result_name(&self) -> String {
        if self.result == Status::Ongoing { "unknown".into() } else { self.result.to_string() }
    }
}
