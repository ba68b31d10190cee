//! A record as SGF.

use std::fmt::Write;

use narabe_rules::{Action, Color, Opening, Point, Size, Status};

use super::properties::{SHAPES, TAGS, VERSION, has_tt_pass, letters};
use crate::{Mark, Node, NodeId, Notes, Record, Visit, tag};

impl Record {
    /// All of the record. Only a variation, or a line break in a text, starts a new line.
    pub fn to_sgf(&self) -> String {
        let tree = &self.tree;
        let mut nodes = Sgf::new(self.rules.size());
        let has_one_child = |id| tree.children(id).take(2).count() == 1;
        let is_branch = |id| tree.parent(id).is_some_and(|parent| !has_one_child(parent));
        // RenLib stops at a node with no move, so steps of the opening wait for the next move's.
        let mut steps: Vec<&Node> = vec![];
        let mut version = 1;
        for visit in tree.walk() {
            match visit {
                Visit::Enter(NodeId::ROOT) => nodes.node(&tree[NodeId::ROOT]),
                Visit::Enter(id) => {
                    let node = &tree[id];
                    nodes.text.push_str(if is_branch(id) { "\n(" } else { "" });
                    if node.as_move().is_some() {
                        nodes.next_node(node);
                        version = if steps.is_empty() { version } else { VERSION };
                        steps.drain(..).for_each(|step| nodes.earlier_step(step));
                    } else if node.step.is_some() && has_one_child(id) {
                        steps.push(node);
                    } else {
                        steps.drain(..).chain([node]).for_each(|node| nodes.next_node(node));
                    }
                }
                Visit::Leave(id) if id == NodeId::ROOT || is_branch(id) => nodes.text.push(')'),
                Visit::Leave(_) => {}
            }
        }
        let mut header = Sgf::new(self.rules.size());
        header.header(self, version);
        header.text + &nodes.text
    }
}

impl Node {
    /// The node's properties alone, without the `;` before them.
    pub fn to_sgf(&self, size: Size) -> String {
        let mut sgf = Sgf::new(size);
        sgf.node(self);
        sgf.text
    }
}

struct Sgf<'a> {
    text: String,
    size: Size,
    /// Values of one property follow each other without its name.
    last_name: &'a str,
}

impl<'a> Sgf<'a> {
    fn new(size: Size) -> Sgf<'a> {
        Sgf { text: String::new(), size, last_name: "" }
    }

    fn header(&mut self, record: &'a Record, version: u32) {
        let (width, height) = (self.size.width(), self.size.height());
        let _ = write!(
            self.text,
            "(;FF[4]GM[4]CA[UTF-8]AP[narabe:{}]XV[{version}]",
            env!("CARGO_PKG_VERSION")
        );
        self.value(
            "SZ",
            &if width == height { width.to_string() } else { format!("{width}:{height}") },
        );
        self.value("RU", &record.rules.to_string());
        if record.opening != Opening::NONE {
            self.value("OP", &record.opening.to_string());
        }
        let date = iso_date(record);
        for (name, tag) in TAGS {
            let value = if tag == tag::DATE { date.as_deref() } else { record.tags.get(tag) };
            value.into_iter().for_each(|value| self.value(name, value));
        }
        let reason = record.tags.get(tag::REASON).unwrap_or_default();
        match record.result {
            Status::Won(color) => self.value("RE", &format!("{}+{reason}", letter(color))),
            Status::Draw => self.value("RE", "0"),
            Status::Ongoing => {}
        }
        for (name, value) in record.tags.iter() {
            let is_in_result = name == tag::REASON && matches!(record.result, Status::Won(_));
            let has_property = match name {
                tag::DATE => date.as_deref() == Some(value),
                _ => TAGS.iter().any(|known| known.1 == name),
            };
            if !is_in_result && !has_property {
                self.pair("XT", name, value);
            }
        }
    }

    fn next_node(&mut self, node: &'a Node) {
        self.text.push(';');
        self.last_name = "";
        self.node(node);
    }

    /// A step of the opening, with its notes, in the node of the move that follows it.
    fn earlier_step(&mut self, node: &Node) {
        let action = node.step.map(|step| step.action().to_string()).unwrap_or_default();
        let mut notes = Sgf::new(self.size);
        notes.notes(node.notes());
        match &notes.text[..] {
            "" => self.value("XO", &action),
            notes => self.pair("XO", &action, notes),
        }
    }

    fn node(&mut self, node: &'a Node) {
        if let Some((played, color)) = node.as_move() {
            match played.point() {
                Some(point) => self.point(letter(color), point),
                // RenLib knows only this form of a pass.
                None if has_tt_pass(self.size) => self.value(letter(color), "tt"),
                None => self.value(letter(color), ""),
            }
        }
        if let Some(action) =
            node.step.map(|step| step.action()).filter(|action| !matches!(action, Action::Move(_)))
        {
            self.value("OA", &action.to_string());
        }
        self.notes(node.notes());
    }

    fn notes(&mut self, notes: &'a Notes) {
        if let Some(set_up) = &notes.set_up {
            for (name, stone) in
                [("AB", Some(Color::Black)), ("AW", Some(Color::White)), ("AE", None)]
            {
                set_up
                    .points
                    .iter()
                    .filter(|placed| placed.1 == stone)
                    .for_each(|placed| self.point(name, placed.0));
            }
            set_up.to_move.into_iter().for_each(|color| self.value("PL", letter(color)));
            set_up.standing.parts().for_each(|part| self.value("XS", &part));
        }
        for (name, shape) in &SHAPES {
            notes
                .marks
                .iter()
                .filter(|mark| mark.1 == *shape)
                .for_each(|mark| self.point(name, mark.0));
        }
        for (point, mark) in &notes.marks {
            if let Mark::Label(label) = mark {
                self.pair("LB", &String::from_iter(letters(*point, self.size)), label);
            }
        }
        notes.milliseconds.into_iter().for_each(|time| self.value("XM", &time.to_string()));
        notes.other.iter().for_each(|(name, value)| self.value(name, value));
        if !notes.comment.is_empty() {
            self.value("C", &notes.comment);
        }
    }

    fn open(&mut self, name: &'a str) {
        if std::mem::replace(&mut self.last_name, name) != name {
            self.text.push_str(name);
        }
        self.text.push('[');
    }

    fn point(&mut self, name: &'a str, point: Point) {
        self.open(name);
        self.text.extend(letters(point, self.size));
        self.text.push(']');
    }

    fn value(&mut self, name: &'a str, value: &str) {
        self.open(name);
        self.escape(value, "]\\");
        self.text.push(']');
    }

    fn pair(&mut self, name: &'a str, first: &str, second: &str) {
        self.open(name);
        self.escape(first, "]\\:");
        self.text.push(':');
        self.escape(second, "]\\:");
        self.text.push(']');
    }

    fn escape(&mut self, text: &str, special: &str) {
        for c in text.chars() {
            self.text.extend(special.contains(c).then_some('\\').into_iter().chain([c]));
        }
    }
}

/// `DT` takes only ISO dates, and lists of them such as `2019-08-05,06`.
fn iso_date(record: &Record) -> Option<String> {
    let date = record.date()?;
    let text = record.tags.get(tag::DATE)?;
    let is_list = text.strip_prefix(&date).is_some_and(|rest| {
        rest.starts_with(',')
            && rest.bytes().all(|byte| byte.is_ascii_digit() || b",-".contains(&byte))
    });
    Some(if is_list { text.into() } else { date })
}

fn letter(color: Color) -> &'static str {
    ["B", "W"][color.index()]
}
