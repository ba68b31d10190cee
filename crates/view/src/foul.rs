//! Fouls, for the page to draw.

use narabe_rules::{Ban, Bans, Color, End, Game, Point};
use serde::Serialize;
use ts_rs::TS;

use crate::position::words;

/// The foul that has ended a game.
#[derive(Serialize, TS)]
pub struct Foul {
    #[ts(type = r#""overline" | "double-four" | "double-three""#)]
    kind: &'static str,
    /// The rows that make it, each by its stones in order.
    rows: Vec<Vec<String>>,
}

const DIRECTIONS: [(isize, isize); 4] = [(1, 0), (0, 1), (1, 1), (1, -1)];

impl Foul {
    pub(crate) fn of(game: &Game) -> Option<Foul> {
        let End::Foul(color, ban) = game.end()? else { return None };
        let point = game.moves().last()?.point()?;
        let kind = match ban {
            Ban::Overline => "overline",
            Ban::DoubleFour => "double-four",
            Ban::DoubleThree => "double-three",
        };
        let lines = DIRECTIONS.map(|direction| line_through(game, point, direction));
        let needed = needed_stones(game, point, color, ban, &lines);
        let row = |line: Vec<Point>| {
            let row = words(line.into_iter().filter(|at| *at == point || needed.contains(at)));
            (row.len() > 1).then_some(row)
        };
        Some(Foul { kind, rows: lines.into_iter().filter_map(row).collect() })
    }
}

/// As far each way as a row reaches.
fn line_through(game: &Game, point: Point, (right, up): (isize, isize)) -> Vec<Point> {
    let reach = game.rules().row_length() as isize;
    let at = |steps: isize| {
        let column = point.column().checked_add_signed(steps * right)?;
        let at = Point::new(column, point.row().checked_add_signed(steps * up)?)?;
        game.rules().size().contains(at).then_some(at)
    };
    (-reach..=reach).filter_map(at).collect()
}

/// Takes away each stone on these lines without which the referee still calls the same foul.
fn needed_stones(
    game: &Game,
    point: Point,
    color: Color,
    ban: Ban,
    lines: &[Vec<Point>],
) -> Vec<Point> {
    let mut stones: Vec<_> = game.board().stones().filter(|stone| stone.0 != point).collect();
    let mut needed: Vec<Point> = lines.concat();
    needed.retain(|&at| stones.contains(&(at, color)));
    needed.retain(|&at| {
        let others = stones.iter().copied().filter(|stone| stone.0 != at);
        let without = Game::set_up(*game.rules(), others, color, Default::default());
        let is_needed = !without.is_ok_and(|without| without.ban(point) == Some(ban));
        stones.retain(|stone| is_needed || stone.0 != at);
        is_needed
    });
    needed
}

/// The points that are forbidden to the mover; but under renju always Black's, which White plays for.
pub(crate) fn banned_points(game: &Game) -> (Color, Vec<Point>) {
    if !game.rules().has_bans() {
        return (game.to_move(), vec![]);
    }
    let of = |game: &Game| {
        let banned = game.board().empty_points().filter(|&point| game.ban(point).is_some());
        (game.to_move(), Vec::from_iter(banned))
    };
    let black_has_fouls = game.rules().fouls(Color::Black) != Bans::NONE;
    if black_has_fouls && game.to_move() == Color::White && game.end().is_none() {
        let stones = game.board().stones();
        if let Ok(for_black) = Game::set_up(*game.rules(), stones, Color::Black, game.standing()) {
            return of(&for_black);
        }
    }
    of(game)
}
