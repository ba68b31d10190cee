//! A record as SGF.

use std::fmt::Write;

use narabe_rules::{Action, Color, Opening, Point, Size, Status};

use super::properties::{SHAPES, TAGS, VERSION, letters};
use crate::{Mark, Node, NodeId, Record, Visit, tag};

impl Record {
    /// All of the record. Only a variation, or a line break in a text, starts a new line.
    pub fn to_sgf(&self) -> String {
        let (tree, size) = (&self.tree, self.rules.size());
        let mut sgf = Sgf { text: "(;".into(), size, last_name: "" };
        sgf.header(self);
        let is_branch =
            |id| tree.parent(id).is_some_and(|parent| tree.children(parent).nth(1).is_some());
        for visit in tree.walk() {
            match visit {
                Visit::Enter(NodeId::ROOT) => sgf.node(&tree[NodeId::ROOT]),
                Visit::Enter(id) => {
                    sgf.text.push_str(if is_branch(id) { "\n(;" } else { ";" });
                    sgf.last_name = "";
                    sgf.node(&tree[id]);
                }
                Visit::Leave(id) if id == NodeId::ROOT || is_branch(id) => sgf.text.push(')'),
                Visit::Leave(_) => {}
            }
        }
        sgf.text
    }
}

impl Node {
    /// The node's properties alone, without the `;` before them.
    pub fn to_sgf(&self, size: Size) -> String {
        let mut sgf = Sgf { text: String::new(), size, last_name: "" };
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
    fn header(&mut self, record: &'a Record) {
        let (width, height) = (self.size.width(), self.size.height());
        let _ = write!(
            self.text,
            "FF[4]GM[4]CA[UTF-8]AP[narabe:{}]XV[{VERSION}]",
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
        for (name, tag) in TAGS {
            record.tags.get(tag).into_iter().for_each(|value| self.value(name, value));
        }
        let reason = record.tags.get(tag::REASON).unwrap_or_default();
        match record.result {
            Status::Won(color) => self.value("RE", &format!("{}+{reason}", letter(color))),
            Status::Draw => self.value("RE", "0"),
            Status::Ongoing => {}
        }
        for (name, value) in record.tags.iter() {
            let is_in_result = name == tag::REASON && matches!(record.result, Status::Won(_));
            if !is_in_result && TAGS.iter().all(|known| known.1 != name) {
                self.pair("XT", name, value);
            }
        }
    }

    fn node(&mut self, node: &'a Node) {
        let notes = node.notes();
        if let Some((played, color)) = node.as_move() {
            match played.point() {
                Some(point) => self.point(letter(color), point),
                None => self.value(letter(color), ""),
            }
        }
        if let Some(action) =
            node.step.map(|step| step.action()).filter(|action| !matches!(action, Action::Move(_)))
        {
            self.value("OA", &action.to_string());
        }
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

fn letter(color: Color) -> &'static str {
    ["B", "W"][color.index()]
}
