//! A position as SVG, PNG or text.
//!
//! ```
//! use narabe_diagram::{Diagram, Style};
//! use narabe_rules::{Game, RuleSet};
//!
//! let game = Game::parse(RuleSet::RENJU, "h8 i9")?;
//! assert!(Diagram::of(&game).to_svg(Style::Stones).starts_with("<svg"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "png")]
mod png;
mod svg;
mod text;

use narabe_formats::{Mark, Node};
use narabe_rules::{Color, Game, Point, Size};

#[cfg(feature = "png")]
pub use png::{CannotDraw, MAX_PIXELS};
pub use text::TextDiagram;

/// How a board looks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Style {
    /// Stones on the crossings of a wooden board.
    #[default]
    Stones,
    /// X and O in the squares of paper.
    Paper,
}

/// All that a picture shows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagram {
    /// The board's.
    pub size: Size,
    /// The stones.
    pub stones: Vec<(Point, Color)>,
    /// Of two on one point, the later is drawn.
    pub marks: Vec<(Point, Mark)>,
    /// Each from a point to a point.
    pub arrows: Vec<[Point; 2]>,
    /// Where the side to move may not play.
    pub fouls: Vec<Point>,
    /// Its stone or its number stands out.
    pub last_move: Option<Point>,
    /// Lines under the board.
    pub caption: String,
}

impl Diagram {
    /// A game's stones and foul points.
    pub fn of(game: &Game) -> Diagram {
        let fouls = game.board().empty_points().filter(|&point| game.ban(point).is_some());
        Diagram {
            size: game.rules().size(),
            stones: game.board().stones().collect(),
            marks: vec![],
            arrows: vec![],
            fouls: fouls.collect(),
            last_move: game.moves().last().and_then(|last| last.point()),
            caption: String::new(),
        }
    }

    /// The game after these nodes, with the marks and the comment of the last. A stone that still
    /// stands can show the number of its move.
    pub fn after(game: &Game, line: &[&Node], has_numbers: bool) -> Diagram {
        let mut diagram = Diagram::of(game);
        let moves = line.iter().filter_map(|node| node.as_move());
        for ((played, color), number) in moves.zip(1usize..) {
            diagram.last_move =
                played.point().filter(|&point| game.board().get(point) == Some(color));
            let numbered = diagram.last_move.filter(|_| has_numbers);
            diagram.marks.extend(numbered.map(|point| (point, Mark::Label(number.to_string()))));
        }
        if let Some(notes) = line.last().map(|last| last.notes()) {
            diagram.marks.extend(notes.marks.iter().cloned());
            diagram.arrows.extend(notes.arrows(diagram.size));
            diagram.caption = notes.comment.clone();
        }
        diagram
    }
}
