//! What SGF's properties mean.

use narabe_rules::{Action, Color, Move, Opening, Point, RuleSet, Size, Status};

use super::properties::{SHAPES, TAGS, VERSION, read_point};
use super::syntax::{Parser, Property, Token, unescape};
use crate::draft::Draft;
use crate::text::excerpt;
use crate::{Mark, NodeId, Notes, Options, Step, gomocup, pente, tag};

/// Those of the root that say how the file was written, or that are read before all others.
const HEADER: [&str; 10] = ["FF", "GM", "CA", "AP", "XV", "SZ", "RU", "OP", "RE", "XT"];

pub(super) fn read_game(parser: &mut Parser, options: &Options) -> Result<Draft, String> {
    let mut game = Reading {
        draft: Draft::default(),
        size: None,
        last: NodeId::ROOT,
        fifths: vec![],
        is_from_pente_org: false,
    };
    let (mut branches, mut root) = (vec![], None::<Vec<Property>>);
    while let Some(token) = parser.next()? {
        game.note_swallowed_moves(&parser.properties, token);
        // Some programs spread the root over several nodes.
        let is_more_root = |root: &Vec<Property>| {
            let (names, is_move) =
                (parser.properties.iter().map(|property| &property.0[..]), |name: &str| {
                    name == "B" || name == "W"
                });
            token == Token::Node
                && names.clone().any(is_of_root)
                && !names.chain(root.iter().map(|property| &property.0[..])).any(is_move)
        };
        if let Some(mut whole) = root.take_if(|root| !is_more_root(root)) {
            game.root(&mut whole, options)?;
        }
        match (token, game.size) {
            (Token::Open, _) => branches.push(game.last),
            (Token::Close, _) => game.last = branches.pop().unwrap_or(NodeId::ROOT),
            (Token::Node, None) => root.get_or_insert_default().append(&mut parser.properties),
            (Token::Node, Some(size)) => game.node(&parser.properties, size, false)?,
        }
    }
    game.name_fifths();
    Ok(game.draft)
}

fn is_of_root(name: &str) -> bool {
    name == "SW" || HEADER.contains(&name) || TAGS.iter().any(|known| known.0 == name)
}

struct Reading {
    draft: Draft,
    /// Known once the root has been read.
    size: Option<Size>,
    last: NodeId,
    fifths: Vec<String>,
    /// Its `GM[101]` has the points of its text.
    is_from_pente_org: bool,
}

impl Reading {
    fn root(&mut self, properties: &mut Vec<Property>, options: &Options) -> Result<(), String> {
        let draft = &mut self.draft;
        let is_ours = properties.iter().any(|(name, _)| name == "XV" || name == "NT");
        for (name, value) in properties.iter() {
            let (text, wrong) =
                (unescape(value), |cause: &dyn std::fmt::Display| bad(name, value, cause));
            match &name[..] {
                "XV" if text.trim().parse().is_ok_and(|version: u32| version > VERSION) => {
                    return Err(wrong(&"a newer narabe wrote this game"));
                }
                "SZ" if !text.trim().is_empty() => {
                    draft.size =
                        Some(text.replace(':', "x").parse().map_err(|cause| wrong(&cause))?);
                }
                "RU" if is_ours => draft.rules = Some(text.parse().map_err(|cause| wrong(&cause))?),
                "RU" => {
                    draft.rules = rules_named(&text);
                    draft.tags.set(
                        "rules",
                        if text.trim().parse::<u8>().is_ok() || text.parse::<RuleSet>().is_ok() {
                            ""
                        } else {
                            &text
                        },
                    );
                }
                "OP" => match text.parse() {
                    Ok(opening) if is_ours => draft.opening = opening,
                    Err(cause) if is_ours => return Err(wrong(&cause)),
                    _ => draft.tags.set("opening", &text),
                },
                "GM" => self.is_from_pente_org = text.trim() == "101",
                "RE" => read_result(&text, draft),
                "XT" => {
                    let (name, text) = split_pair(value);
                    draft.tags.set(&unescape(name), &unescape(text));
                }
                "SW" => draft.tags.set(tag::SWAPS, &text),
                _ => TAGS
                    .iter()
                    .filter(|known| known.0 == name)
                    .for_each(|known| draft.tags.set(known.1, &text)),
            }
        }
        properties.retain(|(name, _)| !is_of_root(name));
        if self.is_from_pente_org {
            draft.rules = Some(RuleSet::PENTE);
        }
        let by_rules = options.rules.or(draft.rules).unwrap_or(RuleSet::STANDARD).size();
        let size = *self.size.insert(draft.size.or(options.size).unwrap_or(by_rules));
        self.node(properties, size, true)
    }

    /// One node of the file is several of ours if it has several stones, and none if it is empty.
    fn node(&mut self, properties: &[Property], size: Size, is_root: bool) -> Result<(), String> {
        let (mut notes, mut steps) = (Notes::default(), arrayvec::ArrayVec::<Step, 8>::new());
        let mut opening_step = None;
        for (name, value) in properties {
            let off_board = || bad(name, value, &format_args!("not a point of the {size} board"));
            let color = if name.ends_with('B') { Color::Black } else { Color::White };
            match &name[..] {
                "B" | "W" => {
                    let played = match self.is_from_pente_org {
                        true => pente::read_point(&value.to_ascii_lowercase(), size, false)
                            .filter(|&point| size.contains(point))
                            .map(Move::from),
                        false => read_move(value, size),
                    };
                    let step = Step::new(played.ok_or_else(off_board)?, color);
                    steps
                        .try_push(step)
                        .map_err(|_| bad(name, value, &"too many moves in one node"))?;
                }
                "AB" | "AW" | "AE" => {
                    let stone = Some(color).filter(|_| name != "AE");
                    let points = read_area(value, size).ok_or_else(off_board)?;
                    let placed = &mut notes.set_up.get_or_insert_default().points;
                    placed.retain(|placed| !points.contains(&placed.0));
                    placed.extend(points.into_iter().map(|point| (point, stone)));
                }
                "OA" => {
                    let action = value.trim().to_ascii_lowercase().parse::<Action>().ok();
                    let is_on_board = |action: &Action| match *action {
                        Action::Offer(point) | Action::Keep(point) => size.contains(point),
                        other => other.as_move().is_none(),
                    };
                    opening_step = Some(
                        action
                            .filter(is_on_board)
                            .ok_or_else(|| bad(name, value, &"not a step of an opening"))?,
                    );
                }
                // Written at the start of a variation, they would pass for the start of a game.
                "FF" | "GM" | "SZ" => {}
                "5A" => self.fifths.extend(value.split([',', ' ']).map(str::to_owned)),
                _ if note(&mut notes, name, value, size).is_some() => {}
                _ => notes.other.push((name.to_string(), unescape(value))),
            }
        }
        if let Some(action) = opening_step {
            steps.retain(|step| step.action().as_move() != action.as_move());
            steps
                .try_push(Step::new(action, Color::Black))
                .map_err(|_| "too many moves in one node")?;
        }
        let tree = &mut self.draft.tree;
        if is_root {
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

    /// A value that lacks its `]` ends with the next move's.
    fn note_swallowed_moves(&mut self, properties: &[Property], token: Token) {
        let ends_in_move =
            |value: &str| matches!(value.as_bytes(), [.., b';', b'B' | b'W', b'[', _, _]);
        let found =
            properties.iter().find(|property| token == Token::Node && ends_in_move(property.1));
        if let Some((name, _)) = found.filter(|_| self.draft.remarks.is_empty()) {
            self.draft.remarks.push(format!(
                "the value of {name} ends in a move, so its ] may be missing, or --encoding needed"
            ));
        }
    }

    /// A number stands for the point of that move.
    fn name_fifths(&mut self) {
        let (Some(size), false) = (self.size, self.fifths.is_empty()) else { return };
        let moves: Vec<Move> = self.draft.tree.moves().collect();
        let point = |word: &String| match word.parse::<usize>() {
            Ok(number) => moves.get(number.checked_sub(1)?)?.point(),
            Err(_) => read_point(word, size),
        };
        let names = self
            .fifths
            .iter()
            .map(|word| point(word).map_or(word.clone(), |point| point.to_string()));
        self.draft.tags.set(tag::FIFTHS, &names.collect::<Vec<_>>().join(" "));
    }
}

/// Takes in a property, if it is known and its value makes sense.
fn note(notes: &mut Notes, name: &str, value: &str, size: Size) -> Option<()> {
    match name {
        "C" => {
            let gap = if notes.comment.is_empty() || value.is_empty() { "" } else { "\n" };
            notes.comment.extend([gap, &unescape(value)]);
        }
        "LB" => {
            let (point, label) = split_pair(value);
            notes.marks.push((read_point(point, size)?, Mark::Label(unescape(label))));
        }
        "PL" => {
            let color = match value.trim() {
                "B" | "b" | "1" => Color::Black,
                "W" | "w" | "2" => Color::White,
                _ => return None,
            };
            notes.set_up.get_or_insert_default().to_move = Some(color);
        }
        "XS" => notes.set_up.get_or_insert_default().standing.state(value)?,
        "XM" => notes.milliseconds = Some(value.trim().parse().ok()?),
        _ => {
            let (_, shape) = SHAPES.iter().find(|shape| shape.0 == name)?;
            for point in read_area(value, size)? {
                let mark = (point, shape.clone());
                if !notes.marks.contains(&mark) {
                    notes.marks.push(mark);
                }
            }
        }
    }
    Some(())
}

fn bad(name: &str, value: &str, cause: &dyn std::fmt::Display) -> String {
    format!("{name}[{}]: {cause}", excerpt(value))
}

/// At the first colon that is not escaped.
fn split_pair(value: &str) -> (&str, &str) {
    let mut is_escaped = false;
    let colon = value.bytes().position(|byte| {
        let was_escaped = std::mem::take(&mut is_escaped);
        is_escaped = byte == b'\\' && !was_escaped;
        byte == b':' && !was_escaped
    });
    colon.map_or((value, ""), |at| (&value[..at], &value[at + 1..]))
}

fn read_move(value: &str, size: Size) -> Option<Move> {
    let is_pass = match value.trim() {
        "tt" | "TT" => size.width().max(size.height()) <= 19,
        other => other.is_empty() || other.eq_ignore_ascii_case("pass"),
    };
    if is_pass { Some(Move::Pass) } else { read_point(value, size).map(Move::from) }
}

/// A point, or the rectangle between two.
fn read_area(value: &str, size: Size) -> Option<Vec<Point>> {
    let Some((first, last)) = value.split_once(':') else {
        return if value.trim().is_empty() {
            Some(vec![])
        } else {
            Some(vec![read_point(value, size)?])
        };
    };
    let (first, last) = (read_point(first, size)?, read_point(last, size)?);
    let is_between = |of: fn(Point) -> usize, point| {
        (of(first).min(of(last))..=of(first).max(of(last))).contains(&of(point))
    };
    Some(
        size.points()
            .filter(|&point| is_between(Point::column, point) && is_between(Point::row, point))
            .collect(),
    )
}

/// Our name, Gomocup's number, or the name of one of renju's opening protocols.
fn rules_named(text: &str) -> Option<RuleSet> {
    let name = text.trim().to_lowercase();
    let is_renju_opening = || {
        let known = Opening::NAMES.iter().skip_while(|known| known.0 != "rif");
        known.filter_map(|known| known.0.split('-').next()).any(|known| name.contains(known))
    };
    match &name[..] {
        "0" => Some(RuleSet::FREESTYLE),
        "1" | "gomoku" => Some(RuleSet::STANDARD),
        "4" => Some(RuleSet::RENJU),
        "8" => Some(RuleSet::CARO),
        "9" => Some(RuleSet::CARO5),
        _ => name
            .parse()
            .ok()
            .or(gomocup::rules_within(&name.replace(['-', ' '], "")))
            .or(is_renju_opening().then_some(RuleSet::RENJU)),
    }
}

fn read_result(text: &str, draft: &mut Draft) {
    let (text, [black, white]) = (text.trim(), Color::ALL.map(Status::Won));
    let (first, reason) = text.split_once('+').unwrap_or((text, ""));
    // The colour that stands last before the character for a win, or for a loss.
    let named_before = |marks: [char; 2]| {
        let color =
            text[..text.rfind(marks)?].chars().rev().find(|c| ['黑', '黒', '白'].contains(c))?;
        Some(if color == '白' { Color::White } else { Color::Black })
    };
    let in_chinese = named_before(['胜', '勝']).or(named_before(['负', '負']).map(|loser| !loser));
    draft.result = match &first.trim().to_lowercase()[..] {
        "b" | "black" | "1-0" | "1:0" => black,
        "w" | "white" | "0-1" | "0:1" => white,
        "0" | "draw" | "jigo" | "1/2-1/2" | "和棋" | "和" | "平局" => Status::Draw,
        _ => match in_chinese {
            Some(winner) => Status::Won(winner),
            None => return draft.tags.set("result", text),
        },
    };
    if !reason.is_empty() {
        draft.tags.set(tag::REASON, reason);
    }
}
