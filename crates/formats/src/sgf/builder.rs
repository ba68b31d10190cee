//! Builds one game's tree from its nodes.

use arrayvec::ArrayVec;
use narabe_rules::{Action, Color, Move, Point, RuleSet, Size, Status};

use super::notes::NotesBuilder;
use super::parser::{Parser, Property, Token, split_pair, unescape};
use super::properties::{has_tt_pass, read_point, show};
use super::root::{self, Dialect, is_root_property};
use crate::draft::{Draft, not_understood};
use crate::tokens::{MoveToken, tokens};
use crate::{NodeId, Notes, Options, Step, pente, tag};

/// The properties of SGF, old and new, that narabe only keeps. None of them holds a move.
const WITHOUT_MOVES: &str = "AN AR BT CP DD L LN M N ON OT RG SC SE SL SO TB TE TW US VW WT DBNM";

type Steps = ArrayVec<Step, 8>;

pub(super) fn read_game(parser: &mut Parser, options: &Options) -> Result<Draft, String> {
    let has_move = |node: &[Property]| node.iter().any(|(name, _)| name == "B" || name == "W");
    let mut root = vec![];
    let mut branches = vec![];
    let mut token = parser.next()?;
    while token == Some(Token::Open) {
        branches.push(NodeId::ROOT);
        token = parser.next()?;
    }
    // Some programs spread the root over several nodes.
    let mut is_root = token == Some(Token::Node);
    while is_root {
        let is_whole = has_move(&parser.properties);
        root.append(&mut parser.properties);
        token = parser.next()?;
        is_root = token == Some(Token::Node)
            && !is_whole
            && !has_move(&parser.properties)
            && parser.properties.iter().any(|(name, _)| is_root_property(name));
    }
    let mut game = TreeBuilder::new(root, options)?;
    while let Some(current) = token {
        match current {
            Token::Open => branches.push(game.last),
            Token::Close => game.last = branches.pop().unwrap_or(NodeId::ROOT),
            Token::Node => game.node(&parser.properties, Place::Below)?,
        }
        token = parser.next()?;
    }
    game.name_fifths();
    Ok(game.draft)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Root,
    Below,
    /// Within the value of `XO`.
    Nested,
}

struct TreeBuilder {
    draft: Draft,
    dialect: Dialect,
    size: Size,
    /// Whether the file or the user gave the size.
    is_size_given: bool,
    /// Whether pente.org's points are [wrapped](pente::is_wrapped), once its first move tells.
    is_wrapped: Option<bool>,
    last: NodeId,
    fifths: Vec<String>,
    /// The properties that have had their warning.
    doubted: ArrayVec<String, 8>,
}

impl TreeBuilder {
    fn new(mut properties: Vec<Property>, options: &Options) -> Result<TreeBuilder, String> {
        let mut draft = Draft::default();
        let dialect = root::read(&properties, &mut draft, options)?;
        let given = draft.size.or(options.size);
        let size =
            given.unwrap_or(options.rules.or(draft.rules).unwrap_or(RuleSet::STANDARD).size());
        draft.size = Some(size);
        let mut game = TreeBuilder {
            draft,
            dialect,
            size,
            is_size_given: given.is_some(),
            is_wrapped: None,
            last: NodeId::ROOT,
            fifths: vec![],
            doubted: ArrayVec::new(),
        };
        game.check_brackets(&properties);
        properties.retain(|(name, _)| !is_root_property(name));
        game.node(&properties, Place::Root)?;
        Ok(game)
    }

    /// One node of the file is several of ours if it has several stones, and none if it is empty.
    fn node(&mut self, properties: &[Property], place: Place) -> Result<(), String> {
        self.check_brackets(properties);
        let is_ours = matches!(self.dialect, Dialect::Narabe(_));
        let has_earlier_steps =
            place == Place::Below && matches!(self.dialect, Dialect::Narabe(2..));
        let mut notes = NotesBuilder::new(self.size);
        let mut steps = Steps::new();
        let mut opening_step = None;
        for (name, value) in properties {
            let wrong = |cause: String| format!("{}: {cause}", show(name, value));
            let color = if name.ends_with('B') { Color::Black } else { Color::White };
            match &name[..] {
                "B" | "W" => self.turn(value, color, &mut steps).map_err(wrong)?,
                // Gomoku Quest's opening: the three stones on offer, and the move of whoever chose.
                "QPR" if !is_ours => value.split(',').try_for_each(|point| {
                    self.turn(point, Color::ALL[steps.len() % 2], &mut steps).map_err(wrong)
                })?,
                "QSLB" | "QSLW" if !is_ours && !value.trim().is_empty() => {
                    self.turn(value, color, &mut steps).map_err(wrong)?;
                }
                "AB" | "AW" | "AE" => {
                    let stone = Some(color).filter(|_| name != "AE");
                    notes.set_up(value, stone).ok_or_else(|| wrong(self.off_board()))?;
                }
                "OA" => opening_step = Some(self.opening_step(value).map_err(wrong)?),
                "XO" if has_earlier_steps => self.earlier_step(value).map_err(wrong)?,
                "5A" => self.fifths.extend(value.split([',', ' ']).map(str::to_owned)),
                _ if notes.add(name, value).is_some() => {}
                _ => {
                    if !is_ours {
                        self.check_unknown(name, value);
                    }
                    // Written at the start of a variation, these would pass for the start of a game.
                    if !["FF", "GM", "SZ"].contains(&&name[..]) {
                        notes.keep(name, value);
                    }
                }
            }
        }
        if let Some(action) = opening_step {
            steps.retain(|step| step.action().as_move() != action.as_move());
            push(&mut steps, Step::new(action, Color::Black))?;
        }
        self.add(steps, notes.notes, place)
    }

    fn add(&mut self, steps: Steps, mut notes: Notes, place: Place) -> Result<(), String> {
        let tree = &mut self.draft.tree;
        if place == Place::Root {
            tree[NodeId::ROOT].set_notes(std::mem::take(&mut notes));
        } else if notes.set_up.is_some() && steps.len() > 1 {
            self.last = tree.add(self.last, None);
            tree[self.last].notes_mut().set_up = notes.set_up.take();
        }
        let has_notes = notes != Notes::default();
        if steps.is_empty() && has_notes {
            self.last = tree.add(self.last, None);
        }
        self.last = steps.into_iter().fold(self.last, |last, step| tree.add(last, Some(step)));
        if has_notes {
            tree[self.last].set_notes(notes);
        }
        tree.check_size()
    }

    /// The value of `B` or `W`.
    fn turn(&mut self, value: &str, color: Color, steps: &mut Steps) -> Result<(), String> {
        if let Some(played) = self.read_move(value) {
            return push(steps, Step::new(played, color));
        }
        // Little Golem's forms: `resign`, and both stones of a turn of Connect6, as in `i9k9`.
        let value = value.to_ascii_lowercase();
        match tokens(&value).take(3).collect::<Vec<_>>()[..] {
            [MoveToken::Resignation] => {
                if self.draft.result == Status::Ongoing {
                    self.draft.result = Status::Won(!color);
                    self.draft.tags.set(tag::REASON, "R");
                }
                Ok(())
            }
            [MoveToken::Point(first), MoveToken::Point(second)]
                if self.dialect == Dialect::Other =>
            {
                if self.draft.rules.is_none() {
                    self.draft.rules = Some(RuleSet::CONNECT6);
                    if !self.is_size_given {
                        self.size = *self.draft.size.insert(RuleSet::CONNECT6.size());
                    }
                }
                [first, second].into_iter().try_for_each(|text| {
                    let point = read_point(text, self.size).ok_or_else(|| self.off_board())?;
                    push(steps, Step::new(point, color))
                })
            }
            _ => Err(self.off_board()),
        }
    }

    fn read_move(&mut self, value: &str) -> Option<Move> {
        let size = self.size;
        let value = value.trim();
        let is_pass = value.is_empty()
            || value.eq_ignore_ascii_case("pass")
            || value.eq_ignore_ascii_case("tt") && has_tt_pass(size);
        if is_pass {
            return Some(Move::Pass);
        } else if self.dialect != Dialect::PenteOrg {
            return read_point(value, size).map(Move::from);
        }
        let value = value.to_ascii_lowercase();
        let is_wrapped = *self.is_wrapped.get_or_insert(pente::is_wrapped(&value, size));
        let point = pente::read_point(&value, size, is_wrapped);
        point.filter(|&point| size.contains(point)).map(Move::from)
    }

    fn off_board(&self) -> String {
        format!("not a point of the {} board", self.size)
    }

    fn opening_step(&self, value: &str) -> Result<Action, String> {
        let is_step = |action: &Action| match *action {
            Action::Offer(point) | Action::Keep(point) => self.size.contains(point),
            other => other.as_move().is_none(),
        };
        let action = value.trim().to_ascii_lowercase().parse().ok();
        action.filter(is_step).ok_or("not a step of an opening".into())
    }

    /// `XO` holds a step before its node's move, and that step's notes as SGF.
    fn earlier_step(&mut self, value: &str) -> Result<(), String> {
        let (action, notes) = split_pair(value);
        let text = format!("(;OA[{action}]{})", unescape(notes));
        let mut parser = Parser::new(&text);
        parser.next()?;
        parser.next()?;
        self.node(&parser.properties, Place::Nested)
    }

    /// Warns of a property that is only kept, if it may bear on the game.
    fn check_unknown(&mut self, name: &str, value: &str) {
        let is_point = |text: &str| read_point(text, self.size).is_some();
        let place = || show(name, value);
        let remark = match name {
            "GM" | "SZ" | "RU" | "RE" => format!("{} is ignored outside the first node", place()),
            "PL" | "XS" => not_understood(&place()),
            _ if is_root_property(name) || WITHOUT_MOVES.split(' ').any(|known| known == name) => {
                return;
            }
            _ if value.split([',', ' ', ':']).filter(|part| !part.is_empty()).all(is_point)
                && !value.trim().is_empty() =>
            {
                format!("{}; if it holds a move, that is missing", not_understood(&place()))
            }
            _ => return,
        };
        self.warn_once(name, remark);
    }

    /// A value that lacks its `]` ends with the next move's.
    fn check_brackets(&mut self, properties: &[Property]) {
        let ends_in_move =
            |value: &str| matches!(value.as_bytes(), [.., b';', b'B' | b'W', b'[', _, _]);
        if let Some((name, _)) = properties.iter().find(|property| ends_in_move(property.1)) {
            let cause = "ends in a move, so its ] may be missing, or --encoding needed";
            self.warn_once(name, format!("the value of {name} {cause}"));
        }
    }

    fn warn_once(&mut self, name: &str, remark: String) {
        let is_new = self.doubted.iter().all(|doubted| doubted != name);
        if is_new && self.doubted.try_push(name.into()).is_ok() {
            self.draft.remarks.push(remark);
        }
    }

    /// A number in `5A` stands for the point of that move.
    fn name_fifths(&mut self) {
        if self.fifths.is_empty() {
            return;
        }
        let moves: Vec<Move> = self.draft.tree.moves().collect();
        let point = |word: &str| -> Option<Point> {
            match word.parse::<usize>() {
                Ok(number) => moves.get(number.checked_sub(1)?)?.point(),
                Err(_) => read_point(word, self.size),
            }
        };
        let name = |word: &String| point(word).map_or(word.clone(), |point| point.to_string());
        let names: Vec<String> = self.fifths.iter().map(name).collect();
        self.draft.tags.set(tag::FIFTHS, &names.join(" "));
    }
}

fn push(steps: &mut Steps, step: Step) -> Result<(), String> {
    steps.try_push(step).map_err(|_| "too many moves in one node".into())
}
