//! The properties of a node that are no move: its comment, marks and set-up.

use std::collections::HashSet;

use narabe_rules::{Color, Point, Size};

use super::parser::{split_pair, unescape};
use super::properties::{SHAPES, read_point};
use crate::{Mark, Notes};

pub(super) struct NotesBuilder {
    pub(super) notes: Notes,
    size: Size,
    /// The shapes that are drawn already, by their place in [`SHAPES`].
    drawn: HashSet<(Point, usize)>,
}

impl NotesBuilder {
    pub(super) fn new(size: Size) -> NotesBuilder {
        NotesBuilder { notes: Notes::default(), size, drawn: HashSet::new() }
    }

    /// None if the value is no point or rectangle of the board.
    pub(super) fn set_up(&mut self, value: &str, stone: Option<Color>) -> Option<()> {
        let area = Area::read(value, self.size)?;
        let placed = &mut self.notes.set_up.get_or_insert_default().points;
        placed.retain(|placed| !area.contains(placed.0));
        placed.extend(area.points().map(|point| (point, stone)));
        Some(())
    }

    /// None if the property is unknown, or its value makes no sense.
    pub(super) fn add(&mut self, name: &str, value: &str) -> Option<()> {
        let notes = &mut self.notes;
        match name {
            "C" => {
                let gap = if notes.comment.is_empty() || value.is_empty() { "" } else { "\n" };
                notes.comment.extend([gap, &unescape(value)]);
            }
            "LB" => {
                let (point, label) = split_pair(value);
                notes.marks.push((read_point(point, self.size)?, Mark::Label(unescape(label))));
            }
            "PL" => {
                let color = match &value.trim().to_ascii_lowercase()[..] {
                    "b" | "1" | "black" => Color::Black,
                    "w" | "2" | "white" => Color::White,
                    _ => return None,
                };
                notes.set_up.get_or_insert_default().to_move = Some(color);
            }
            "XS" => notes.set_up.get_or_insert_default().standing.state(value)?,
            "XM" => notes.milliseconds = Some(value.trim().parse().ok()?),
            _ => {
                let shape = SHAPES.iter().position(|shape| shape.0 == name)?;
                let points = Area::read(value, self.size)?.points();
                let new = points.filter(|&point| self.drawn.insert((point, shape)));
                notes.marks.extend(new.map(|point| (point, SHAPES[shape].1.clone())));
            }
        }
        Some(())
    }

    /// Keeps a property as it is.
    pub(super) fn keep(&mut self, name: &str, value: &str) {
        // Tournament programs put the cause of a game's end in `TE`, which SGF has for a good move.
        let is_cause = name == "TE" && !matches!(value.trim(), "" | "1" | "2");
        self.notes.other.push((if is_cause { "XE" } else { name }.into(), unescape(value)));
    }
}

/// A rectangle by its corners, or nothing.
#[derive(Clone, Copy)]
struct Area {
    corners: Option<[Point; 2]>,
    size: Size,
}

impl Area {
    fn read(value: &str, size: Size) -> Option<Area> {
        let (first, last) = value.split_once(':').unwrap_or((value, value));
        let corners = match value.trim() {
            "" => None,
            _ => Some([read_point(first, size)?, read_point(last, size)?]),
        };
        Some(Area { corners, size })
    }

    fn contains(self, point: Point) -> bool {
        let is_between =
            |[first, last]: [usize; 2], at| (first.min(last)..=first.max(last)).contains(&at);
        self.corners.is_some_and(|corners| {
            is_between(corners.map(Point::column), point.column())
                && is_between(corners.map(Point::row), point.row())
        })
    }

    fn points(self) -> impl Iterator<Item = Point> {
        let only = self.corners.filter(|[first, last]| first == last).map(|[point, _]| point);
        let searched = if only.is_some() { 0 } else { self.size.area() };
        self.size.points().take(searched).filter(move |&point| self.contains(point)).chain(only)
    }
}
