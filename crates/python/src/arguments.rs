//! Arguments that several calls take, each in the forms that Python's users expect.

use std::fmt::Display;
use std::fs::File;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use narabe_app::{Budget, parse_memory, parse_time};
use narabe_engine::{Engine, Evaluation};
use narabe_rules::{Point, Size};
use pyo3::prelude::*;

use crate::errors::{bad, bad_file, bad_input};

/// How many cores this process may use.
pub(crate) fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Seconds, a `timedelta`, or text such as `"500ms"`.
#[derive(FromPyObject)]
pub(crate) enum Time {
    #[pyo3(annotation = "float")]
    Seconds(f64),
    #[pyo3(annotation = "str")]
    Text(String),
    #[pyo3(annotation = "timedelta")]
    Span(Duration),
}

impl Time {
    pub(crate) fn read(self) -> PyResult<Duration> {
        match self {
            Time::Seconds(seconds) => parse_time(&seconds.to_string()),
            Time::Text(text) => parse_time(&text),
            Time::Span(span) => Ok(span),
        }
        .map_err(bad("time"))
    }
}

/// Bytes, or text such as `"512M"`.
#[derive(FromPyObject)]
pub(crate) enum Memory {
    #[pyo3(annotation = "int")]
    Bytes(i64),
    #[pyo3(annotation = "str")]
    Text(String),
}

impl Memory {
    pub(crate) fn read(self) -> PyResult<usize> {
        match self {
            Memory::Bytes(bytes) => parse_memory(&bytes.to_string()),
            Memory::Text(text) => parse_memory(&text),
        }
        .map_err(bad("memory"))
    }
}

/// `15`, `(7, 6)` or `"7x6"`.
#[derive(FromPyObject)]
pub(crate) enum BoardSize {
    #[pyo3(annotation = "int")]
    Side(i64),
    #[pyo3(annotation = "tuple[int, int]")]
    Sides(i64, i64),
    #[pyo3(annotation = "str")]
    Text(String),
}

impl BoardSize {
    pub(crate) fn read(self) -> PyResult<Size> {
        match self {
            BoardSize::Side(side) => named("size", &side.to_string()),
            BoardSize::Sides(width, height) => named("size", &format!("{width}x{height}")),
            BoardSize::Text(text) => named("size", &text),
        }
    }
}

/// `"h8"`, or its column and row from 0: `(7, 7)`.
#[derive(FromPyObject)]
pub(crate) enum Place {
    #[pyo3(annotation = "str")]
    Text(String),
    #[pyo3(annotation = "tuple[int, int]")]
    Pair(i64, i64),
}

impl Place {
    /// Text may also be a pass, a step of an opening protocol, or several moves.
    pub(crate) fn text(self) -> PyResult<String> {
        match self {
            Place::Text(text) => Ok(text),
            pair => Ok(pair.point()?.to_string()),
        }
    }

    pub(crate) fn point(self) -> PyResult<Point> {
        match self {
            Place::Text(text) => named(&format!("{text:.20}"), &narabe_rules::normalise(&text)),
            Place::Pair(column, row) => {
                Point::new(column as usize, row as usize).ok_or_else(|| {
                    let most = Size::MAX_SIDE - 1;
                    bad_input(format_args!("({column}, {row}): each must be from 0 to {most}"))
                })
            }
        }
    }

    pub(crate) fn on(self, size: Size) -> PyResult<Point> {
        let point = self.point()?;
        let off_board = || bad(&point.to_string())(narabe_rules::IllegalMove::OffBoard(size));
        size.contains(point).then_some(point).ok_or_else(off_board)
    }
}

pub(crate) fn named<T: FromStr<Err: Display>>(argument: &str, text: &str) -> PyResult<T> {
    text.trim().parse().map_err(bad(argument))
}

pub(crate) fn count(argument: &str, number: i64, most: u64) -> PyResult<u64> {
    let count = u64::try_from(number).ok().filter(|count| (1..=most).contains(count));
    count.ok_or_else(|| match number {
        ..1 => bad(argument)("give a number of at least 1"),
        _ => bad_input(format_args!("{argument}: give a number from 1 to {most}")),
    })
}

pub(crate) fn nodes(nodes: Option<i64>) -> PyResult<Option<u64>> {
    nodes.map(|nodes| count("nodes", nodes, u64::MAX)).transpose()
}

/// The time, the nodes and the depth.
pub(crate) type Bounds = (Option<Time>, Option<i64>, Option<i64>);

pub(crate) fn budget((time, most_nodes, depth): Bounds) -> PyResult<Budget> {
    let depth = depth.map(|depth| count("depth", depth, u32::MAX.into())).transpose()?;
    Ok(Budget {
        time: time.map(Time::read).transpose()?,
        nodes: nodes(most_nodes)?,
        depth: depth.map(|depth| depth as u32),
    })
}

pub(crate) fn threads(threads: i64) -> PyResult<usize> {
    Ok(count("threads", threads, Engine::MAX_THREADS as u64)? as usize)
}

pub(crate) fn evaluation(weights: Option<PathBuf>) -> PyResult<Evaluation> {
    let Some(name) = weights else { return Ok(Evaluation::Shipped) };
    Evaluation::named(&name, File::open).map_err(bad_file(&name))
}

pub(crate) fn words<T: Display>(items: impl IntoIterator<Item = T>) -> Vec<String> {
    items.into_iter().map(|item| item.to_string()).collect()
}
