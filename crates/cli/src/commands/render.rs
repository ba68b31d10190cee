use std::io::{Write, stdout};
use std::path::PathBuf;

use clap::{Args, ValueEnum, value_parser};
use narabe_diagram::{Diagram, MAX_PIXELS, Style};
use narabe_files::Replaces;
use narabe_formats::Mark;
use narabe_rules::{IllegalMove, Point};

use crate::failure::{Failure, Outcome};
use crate::files;
use crate::flags::GameFlags;
use crate::records::RecordFlags;

/// Draw a position, with its move numbers, marks and foul points
#[derive(Args)]
pub(crate) struct Render {
    /// Moves, a set-up or a record file [default: the empty board]
    position: Vec<String>,
    /// A name that ends in .svg or .png, or - for SVG on standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Overwrite the file if it exists
    #[arg(long)]
    force: bool,
    /// How the board looks
    #[arg(long, value_enum, default_value_t = Look::Stones)]
    style: Look,
    /// Leave the stones plain
    #[arg(long)]
    no_numbers: bool,
    /// Mark a point: h8=triangle, square, circle or cross, or a label such as h8=A
    #[arg(long = "mark", value_name = "POINT=MARK", value_parser = parse_mark)]
    marks: Vec<(Point, Mark)>,
    /// Text under the board [default: the record's comment on the position]
    #[arg(long, value_name = "TEXT")]
    caption: Option<String>,
    /// Of a PNG, in pixels [default: 80 a point]
    #[arg(long, value_parser = value_parser!(u32).range(16..=i64::from(MAX_PIXELS)))]
    width: Option<u32>,
    #[command(flatten)]
    game: GameFlags,
    #[command(flatten)]
    record: RecordFlags,
}

#[derive(Clone, Copy, ValueEnum)]
enum Look {
    /// Stones on the lines of a wooden board
    Stones,
    /// X and O on squared paper
    Paper,
}

impl Render {
    pub(crate) fn run(self) -> Outcome {
        let record = self.record.record(&self.position.join(" "), self.game)?;
        let (line, game) = self.record.line(&record)?;
        let mut diagram = Diagram::after(&game, &line, !self.no_numbers);
        if let Some((point, _)) = self.marks.iter().find(|mark| !diagram.size.contains(mark.0)) {
            return Err(Failure::bad_input(format_args!(
                "--mark {point}: {}",
                IllegalMove::OffBoard(diagram.size)
            )));
        }
        diagram.marks.extend(self.marks);
        diagram.caption = self.caption.unwrap_or(diagram.caption);
        let style = match self.style {
            Look::Stones => Style::Stones,
            Look::Paper => Style::Paper,
        };
        let bytes = match self.output.extension().map(|end| end.to_ascii_lowercase()) {
            None if self.output.as_os_str() == "-" => {
                return Ok(write!(stdout(), "{}", diagram.to_svg(style))?);
            }
            Some(end) if end == "svg" => diagram.to_svg(style).into_bytes(),
            Some(end) if end == "png" => {
                diagram.to_png(style, self.width).map_err(Failure::bad_input)?
            }
            _ => return Err(Failure::bad_file(&self.output, "the name must end in .svg or .png")),
        };
        let mut plan = files::plan(self.force, files::record_named(&self.position, self.game));
        Ok(plan.output(&self.output, Replaces::Nothing)?.write(bytes)?)
    }
}

fn parse_mark(text: &str) -> Result<(Point, Mark), String> {
    let (point, name) = text.split_once(['=', ':']).unwrap_or((text, "triangle"));
    let mark = match &name.to_lowercase()[..] {
        "triangle" => Mark::Triangle,
        "square" => Mark::Square,
        "circle" => Mark::Circle,
        "cross" => Mark::Cross,
        _ => Mark::Label(name.into()),
    };
    Ok((point.trim().parse::<Point>().map_err(|cause| cause.to_string())?, mark))
}
