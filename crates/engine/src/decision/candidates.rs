//! The stones that a player might propose, before the other chooses a colour.

use std::collections::HashSet;

use fastrand::Rng;
use narabe_rules::{Action, Game, Point, Size, Status, Task, Zone};

use crate::openings::{canonical, distinct_points, point_near, random_middle};

/// A draw may repeat an earlier one, so there are so many for each proposal that is wanted.
const DRAWS_EACH: usize = 3;

/// Up to so many proposals, no two the same by symmetry. Each starts on one of these points, unless
/// there are none. With the same seed, a longer list starts with the shorter one.
pub(super) fn proposals(game: &Game, only: &[Point], most: usize, seed: u64) -> Vec<Vec<Action>> {
    let mut random = Rng::with_seed(seed);
    let mut all = vec![];
    if are_few(game) {
        enumerate(&mut game.clone(), only, &mut vec![], &mut all);
        random.shuffle(&mut all);
        all.sort_by_key(|stones| remoteness(game, stones[0]));
        all.truncate(most);
    } else {
        let mut seen = HashSet::new();
        let mut first_points = only.iter().copied().cycle();
        let draws = (0..DRAWS_EACH * most).map(|_| draw(game, first_points.next(), &mut random));
        let distinct = draws.filter(|(_, next)| seen.insert(canonical(next)));
        all.extend(distinct.map(|(stones, _)| stones).take(most));
    }
    all.into_iter().map(|stones| stones.into_iter().map(Action::from).collect()).collect()
}

/// The points, less each that gives the same position as an earlier one.
pub(super) fn without_mirror_images(game: &Game, points: &[Point]) -> Vec<Point> {
    let mut seen = HashSet::new();
    let is_new = |&point: &Point| {
        let mut next = game.clone();
        next.play(point).is_ok() && seen.insert(canonical(&next))
    };
    points.iter().copied().filter(is_new).collect()
}

fn is_proposing(game: &Game) -> bool {
    game.status() == Status::Ongoing && matches!(game.task(), Task::Propose(_))
}

/// Whether all proposals can be listed: they are of one stone, or lie in small squares.
fn are_few(game: &Game) -> bool {
    let mut next = game.clone();
    let is_last = |point| next.play(point).is_ok() && !matches!(next.task(), Task::Propose(_));
    matches!(game.task(), Task::Propose(Zone::Within(_)))
        || game.legal_points().next().is_some_and(is_last)
}

fn enumerate(game: &mut Game, only: &[Point], placed: &mut Vec<Point>, all: &mut Vec<Vec<Point>>) {
    if !is_proposing(game) {
        return all.push(placed.clone());
    }
    for point in if only.is_empty() { distinct_points(game, &[]) } else { only.to_vec() } {
        game.play(point).expect("the point is legal");
        placed.push(point);
        enumerate(game, &[], placed, all);
        placed.pop();
        game.undo();
    }
}

/// The steps to the nearest stone. One and two count the same.
fn remoteness(game: &Game, point: Point) -> Option<usize> {
    let steps = |(stone, _): (Point, _)| {
        stone.column().abs_diff(point.column()).max(stone.row().abs_diff(point.row())).max(2)
    };
    game.board().stones().map(steps).min()
}

/// A point on one of the two outer lines. In the open, Black's extra stone has room to tell, and a
/// position that looks even mostly turns out to be Black's in a longer search.
fn edge_point(size: Size, random: &mut Rng) -> Point {
    let (width, height) = (size.width(), size.height());
    let is_outer = |point: &Point| {
        let (column, row) = (point.column(), point.row());
        column.min(row).min(width - 1 - column).min(height - 1 - row) < 2
    };
    std::iter::repeat_with(|| random_middle(size, random)).find(is_outer).expect("it is endless")
}

/// Random stones that lie close together, and the game after them.
fn draw(game: &Game, mut first: Option<Point>, random: &mut Rng) -> (Vec<Point>, Game) {
    let anchors: Vec<Point> = game.board().stones().map(|(point, _)| point).chain(first).collect();
    let middle = random.choice(anchors).unwrap_or_else(|| edge_point(game.rules().size(), random));
    let spread = random.usize(1..=4);
    let mut next = game.clone();
    let mut stones = vec![];
    while is_proposing(&next) {
        let point = (first.take())
            .or_else(|| point_near(&next, middle, spread, random))
            .or_else(|| random.choice(next.legal_points().collect::<Vec<_>>()))
            .expect("a protocol leaves room");
        next.play(point).expect("the point is legal");
        stones.push(point);
    }
    (stones, next)
}
