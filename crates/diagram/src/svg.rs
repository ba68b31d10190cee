//! The drawing, in units of which a point takes 40.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use narabe_formats::Mark;
use narabe_rules::{Color, Point};
use quick_xml::escape::escape;

use crate::{Diagram, Style};

const CELL: f32 = 40.0;
const MARGIN: f32 = 30.0;
const LINE_HEIGHT: f32 = 22.0;
const MAX_CAPTION_LINES: usize = 12;
const MAX_LABEL_CHARS: usize = 8;
const RED: &str = "#c62f25";

#[derive(Clone, Copy)]
struct Palette {
    ground: &'static str,
    grid: &'static str,
    ink: &'static str,
}

const WOOD: Palette = Palette { ground: "#e8c283", grid: "#6b4a22", ink: "#3d2a12" };
const PAPER: Palette = Palette { ground: "#fdfcf7", grid: "#a9c4de", ink: "#39414d" };
/// The pens that draw X and O.
const PENS: [&str; 2] = ["#1d3f94", "#c0392b"];

impl Diagram {
    /// A whole SVG file, with no script and no link to any other.
    pub fn to_svg(&self, style: Style) -> String {
        let palette = if style == Style::Stones { WOOD } else { PAPER };
        let mut drawing = Drawing { diagram: self, style, palette, svg: String::new() };
        drawing.all().expect("a string takes all that is written");
        drawing.svg
    }
}

struct Drawing<'a> {
    diagram: &'a Diagram,
    style: Style,
    palette: Palette,
    svg: String,
}

impl Drawing<'_> {
    fn all(&mut self) -> fmt::Result {
        let Diagram { size, stones, marks, arrows, fouls, last_move, caption } = self.diagram;
        let [width, board] =
            [size.width(), size.height()].map(|side| side as f32 * CELL + 2.0 * MARGIN);
        let caption = wrap(caption, (width - MARGIN) / 9.0);
        let height = board
            + if caption.is_empty() { 0.0 } else { LINE_HEIGHT * (caption.len() as f32 + 0.5) };
        let Palette { ground, ink, .. } = self.palette;
        writeln!(
            self.svg,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="'DejaVu Sans', Verdana, sans-serif" text-anchor="middle">"#
        )?;
        writeln!(self.svg, r#"<rect width="{width}" height="{height}" fill="{ground}"/>"#)?;
        self.grid()?;
        let crosses = fouls.iter().map(|&point| (point, &Mark::Cross));
        let marks: BTreeMap<Point, &Mark> =
            crosses.chain(marks.iter().map(|(point, mark)| (*point, mark))).collect();
        for &(point, color) in stones {
            self.stone(point, color, marks.contains_key(&point))?;
        }
        for (&point, mark) in &marks {
            self.mark(point, mark)?;
        }
        arrows.iter().try_for_each(|&ends| self.arrow(ends))?;
        if let Some(point) = last_move.filter(|last| !marks.contains_key(last)) {
            let (x, y) = self.centre(point);
            writeln!(self.svg, r#"<circle cx="{x}" cy="{y}" r="4.5" fill="{RED}"/>"#)?;
        }
        for (at, line) in caption.iter().enumerate() {
            self.text((width / 2.0, board + LINE_HEIGHT * (at as f32 + 0.3)), line, 15.0, ink)?;
        }
        writeln!(self.svg, "</svg>")
    }

    fn centre(&self, point: Point) -> (f32, f32) {
        let from_top = self.diagram.size.height().saturating_sub(point.row() + 1);
        [point.column(), from_top].map(|at| MARGIN + (at as f32 + 0.5) * CELL).into()
    }

    fn grid(&mut self) -> fmt::Result {
        let size = self.diagram.size;
        let Palette { grid, ink, .. } = self.palette;
        // Lines go through the points of a board, and between those of paper.
        let (inset, extra) = if self.style == Style::Stones { (CELL / 2.0, 0) } else { (0.0, 1) };
        let places =
            |side: usize| (0..side + extra).map(move |at| MARGIN + inset + at as f32 * CELL);
        let start = MARGIN + inset;
        let [right, bottom] =
            [size.width(), size.height()].map(|side| places(side).next_back().unwrap_or(start));
        let upright = places(size.width()).map(|x| format!("M{x} {start}V{bottom}"));
        let path: String =
            upright.chain(places(size.height()).map(|y| format!("M{start} {y}H{right}"))).collect();
        writeln!(self.svg, r#"<path d="{path}" stroke="{grid}"/>"#)?;
        writeln!(
            self.svg,
            r#"<path d="M{start} {start}H{right}V{bottom}H{start}Z" fill="none" stroke="{grid}" stroke-width="2"/>"#
        )?;
        for point in size.points() {
            let (x, y) = self.centre(point);
            if self.style == Style::Stones && self.is_star(point) {
                writeln!(self.svg, r#"<circle cx="{x}" cy="{y}" r="3.5" fill="{grid}"/>"#)?;
            }
            if point.row() == 0 {
                self.text((x, y + CELL / 2.0 + 13.0), &point.to_string()[..1], 14.0, ink)?;
            }
            if point.column() == 0 {
                self.text((MARGIN / 2.0 + 1.0, y), &point.to_string()[1..], 14.0, ink)?;
            }
        }
        Ok(())
    }

    fn is_star(&self, point: Point) -> bool {
        let size = self.diagram.size;
        let is_fourth = |at: usize, side: usize| side >= 11 && (at == 3 || at == side - 4);
        point == size.centre() && size.area() % 2 == 1
            || is_fourth(point.column(), size.width()) && is_fourth(point.row(), size.height())
    }

    fn stone(&mut self, point: Point, color: Color, has_mark: bool) -> fmt::Result {
        let (x, y) = self.centre(point);
        // Under a mark, a pen's stroke is faint, so that both can be read.
        let opacity = if has_mark { 0.35 } else { 1.0 };
        let pen = format!(
            r#"fill="none" stroke="{}" stroke-width="4" stroke-linecap="round" opacity="{opacity}""#,
            PENS[color.index()]
        );
        match (self.style, color) {
            (Style::Stones, _) => {
                let fill = ["#1b1b1d", "#fbfaf6"][color.index()];
                writeln!(
                    self.svg,
                    r##"<circle cx="{x}" cy="{y}" r="18.5" fill="{fill}" stroke="#1b1b1d"/>"##
                )
            }
            (Style::Paper, Color::Black) => {
                writeln!(self.svg, r#"<path d="{}" {pen}/>"#, cross(x, y, 12.0))
            }
            (Style::Paper, Color::White) => {
                writeln!(self.svg, r#"<circle cx="{x}" cy="{y}" r="13.5" {pen}/>"#)
            }
        }
    }

    fn mark(&mut self, point: Point, mark: &Mark) -> fmt::Result {
        let Diagram { stones, last_move, fouls, .. } = self.diagram;
        let (x, y) = self.centre(point);
        let stone = stones.iter().find(|stone| stone.0 == point).map(|stone| stone.1);
        let ink = match (self.style, stone) {
            (Style::Stones, Some(Color::Black)) if *last_move == Some(point) => "#ff8a7a",
            (Style::Stones, Some(Color::Black)) => "#fbfaf6",
            _ if fouls.contains(&point) || *last_move == Some(point) => RED,
            _ => "#1b1b1d",
        };
        if stone.is_none() && self.style == Style::Stones {
            writeln!(
                self.svg,
                r#"<circle cx="{x}" cy="{y}" r="13" fill="{}"/>"#,
                self.palette.ground
            )?;
        }
        let ring = format!("M{} {y}a9 9 0 0 0 18 0a9 9 0 0 0 -18 0", x - 9.0);
        let path = match mark {
            Mark::Label(text) => {
                let text: String = text.chars().take(MAX_LABEL_CHARS).collect();
                return self.text((x, y), &text, (52.0 / width(&text)).min(19.0), ink);
            }
            Mark::Triangle => format!("M{x} {}l9.5 16.5h-19Z", y - 11.0),
            Mark::Square => format!("M{} {}h17v17h-17Z", x - 8.5, y - 8.5),
            Mark::Circle => ring,
            // On paper a cross would pass for a stone.
            Mark::Cross if self.style == Style::Paper && fouls.contains(&point) => {
                format!("{ring}m2.6 6.4l12.8 -12.8")
            }
            Mark::Cross => cross(x, y, 7.5),
        };
        let thickness = if fouls.contains(&point) { 3.5 } else { 2.2 };
        writeln!(
            self.svg,
            r#"<path d="{path}" fill="none" stroke="{ink}" stroke-width="{thickness}" stroke-linecap="round"/>"#
        )
    }

    fn arrow(&mut self, ends: [Point; 2]) -> fmt::Result {
        let [(x, y), (to_x, to_y)] = ends.map(|point| self.centre(point));
        let length = (to_x - x).hypot(to_y - y);
        let degrees = (to_y - y).atan2(to_x - x).to_degrees();
        writeln!(
            self.svg,
            r##"<path d="M0 0H{length:.1}m-13 -9l13 9l-13 9" transform="translate({x} {y}) rotate({degrees:.1})" fill="none" stroke="#0c8a6c" stroke-width="5" stroke-linecap="round" stroke-linejoin="round"/>"##
        )
    }

    fn text(&mut self, (x, y): (f32, f32), text: &str, size: f32, ink: &str) -> fmt::Result {
        // XML has no way to write these at all.
        let text = escape(
            text.replace(|c: char| c.is_control() || ('\u{fffe}'..='\u{ffff}').contains(&c), " "),
        );
        writeln!(
            self.svg,
            r#"<text x="{x}" y="{:.1}" font-size="{size:.1}" fill="{ink}">{text}</text>"#,
            y + 0.36 * size
        )
    }
}

fn cross(x: f32, y: f32, arm: f32) -> String {
    let side = 2.0 * arm;
    format!("M{} {}l{side} {side}m0 -{side}l-{side} {side}", x - arm, y - arm)
}

/// In letters; a Chinese character is nearly two.
fn width(text: &str) -> f32 {
    text.chars().map(|c| if c >= '\u{2e80}' { 1.7 } else { 1.0 }).sum()
}

/// Breaks at spaces, or anywhere in a word that is longer than a line.
fn wrap(text: &str, most: f32) -> Vec<String> {
    let mut lines = vec![];
    for paragraph in text.trim().lines().take(MAX_CAPTION_LINES + 1) {
        let mut line = String::new();
        for c in paragraph.chars().take(MAX_CAPTION_LINES * 200) {
            line.push(c);
            if width(&line) > most {
                let rest = line.split_off(line.rfind(' ').map_or(line.len(), |space| space + 1));
                lines.push(std::mem::replace(&mut line, rest).trim_end().to_owned());
            }
        }
        lines.push(line);
    }
    if lines.len() > MAX_CAPTION_LINES {
        lines.truncate(MAX_CAPTION_LINES);
        lines[MAX_CAPTION_LINES - 1].push('…');
    }
    lines
}
