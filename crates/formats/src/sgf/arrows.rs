//! Arrows, which a node keeps as SGF's property `AR`.

use narabe_rules::{Point, Size, Symmetry};

use super::properties::{letters, read_point};
use crate::Notes;

const NAME: &str = "AR";

fn read((name, value): &(String, String), size: Size) -> Option<[Point; 2]> {
    let (from, to) = value.split_once(':').filter(|_| name == NAME)?;
    Some([read_point(from, size)?, read_point(to, size)?])
}

fn write(ends: [Point; 2], size: Size) -> (String, String) {
    (NAME.into(), ends.map(|point| String::from_iter(letters(point, size))).join(":"))
}

impl Notes {
    /// Each from a point to a point, on a board of this size.
    pub fn arrows(&self, size: Size) -> impl Iterator<Item = [Point; 2]> {
        self.other.iter().filter_map(move |property| read(property, size))
    }

    /// Adds an arrow that is not there.
    pub fn add_arrow(&mut self, ends: [Point; 2], size: Size) {
        if self.arrows(size).all(|arrow| arrow != ends) {
            self.other.push(write(ends, size));
        }
    }

    /// Removes the arrows that pass a test.
    pub fn remove_arrows(&mut self, size: Size, is_removed: impl Fn([Point; 2]) -> bool) {
        self.other.retain(|property| !read(property, size).is_some_and(&is_removed));
    }

    pub(crate) fn turn_arrows(&mut self, symmetry: Symmetry) {
        for property in &mut self.other {
            if let Some(ends) = read(property, symmetry.size()) {
                *property = write(ends.map(|point| symmetry.apply(point)), symmetry.size());
            }
        }
    }
}
