//! The threes and fours that a stone makes, as the referee sees them.

use narabe_rules::{Color, Direction, Game, Point, Standing, Status};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// One more stone makes an open four of it.
    Three,
    Four,
    OpenFour,
}

#[derive(Clone, Debug)]
pub(crate) struct Row {
    pub(crate) kind: Kind,
    pub(crate) stones: Vec<Point>,
}

/// The same stones with this colour to move, if the game goes on.
pub(crate) fn as_turn_of(game: &Game, color: Color) -> Option<Game> {
    let standing = Standing { stones_left: None, double_three: None, ..game.standing() };
    let set_up = Game::set_up(*game.rules(), game.board().stones(), color, standing);
    set_up.ok().filter(|set_up| set_up.status() == Status::Ongoing)
}

/// Where a stone of this colour would win at once.
pub(crate) fn winning_points(game: &Game, color: Color) -> Vec<Point> {
    let Some(mut own) = as_turn_of(game, color) else { return vec![] };
    game.board().empty_points().filter(|&point| winning_row(&mut own, point).is_some()).collect()
}

/// The rows that a stone on the board is part of. Where a turn has several stones, or stones fall,
/// threes and fours mean something else, and there are none.
pub(crate) fn rows_through(game: &Game, stone: Point) -> Vec<Row> {
    let rules = game.rules();
    let color =
        game.board().get(stone).filter(|_| rules.has_single_stones() && !rules.has_gravity());
    let Some(mut own) = color.and_then(|color| as_turn_of(game, color)) else { return vec![] };
    let reach = rules.row_length() as isize - 1;
    let mut rows = vec![];
    for direction in Direction::ALL {
        let line: Vec<Point> =
            (-reach..=reach).filter_map(|steps| stone.step(direction, steps)).collect();
        let fours = fours(&mut own, stone, &line);
        if fours.is_empty() {
            rows.extend(three(&mut own, stone, &line));
        }
        rows.extend(fours);
    }
    rows
}

fn winning_row(game: &mut Game, point: Point) -> Option<Vec<Point>> {
    let color = game.to_move();
    game.play(point).ok()?;
    let row = (game.status() == Status::Won(color)).then(|| game.winning_row().collect());
    game.undo();
    row
}

fn fours(game: &mut Game, stone: Point, line: &[Point]) -> Vec<Row> {
    let mut fours: Vec<Row> = vec![];
    for &point in line {
        let Some(row) = winning_row(game, point).filter(|row| row.contains(&stone)) else {
            continue;
        };
        let stones: Vec<Point> =
            line.iter().copied().filter(|at| *at != point && row.contains(at)).collect();
        match fours.iter_mut().find(|four| four.stones == stones) {
            Some(four) => four.kind = Kind::OpenFour,
            None => fours.push(Row { kind: Kind::Four, stones }),
        }
    }
    fours
}

fn three(game: &mut Game, stone: Point, line: &[Point]) -> Option<Row> {
    let color = game.to_move();
    line.iter().find_map(|&point| {
        game.play(point).ok()?;
        let again = as_turn_of(game, color).filter(|_| game.status() == Status::Ongoing);
        game.undo();
        let fours = fours(&mut again?, stone, line);
        let Row { mut stones, .. } = fours.into_iter().find(|four| four.kind == Kind::OpenFour)?;
        stones.retain(|&at| at != point);
        Some(Row { kind: Kind::Three, stones })
    })
}
