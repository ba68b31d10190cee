//! What each side threatens, and which moves meet the opponent's threat.

use std::sync::atomic::AtomicBool;

use narabe_engine::{Engine, Evaluation, Limits, Simd};
use narabe_rules::{Color, Game, Move, Point, Status};
use narabe_tactics::{Outlook, Position, Setup};

use crate::wins::lines;

/// What a stone would make, from the weakest. In other games than five in a row, what forces alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    /// A threat to make a win that cannot be stopped.
    Three,
    /// A threat to win at once.
    Four,
    /// A win.
    Five,
}

/// The threats of a position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Threats {
    /// The points on which a colour would make more than it has.
    pub shapes: Vec<(Point, Color, Shape)>,
    /// The opponent's forced win if the mover did nothing; else empty.
    pub line: Vec<Move>,
}

impl Threats {
    /// Finds them, with so many nodes for the opponent's win.
    pub fn of(game: &Game, engine: &mut Engine, nodes: u64, stop: &AtomicBool) -> Threats {
        let mut own = game.clone();
        let mut threats = Threats::default();
        own.end_opening();
        let passed = Threats::after_doing_nothing(game);
        let setup = Setup::new(*game.rules(), &Evaluation::Bootstrap, Simd::best());
        for game in
            [&own].into_iter().chain(&passed).filter(|game| game.status() == Status::Ongoing)
        {
            let color = game.to_move();
            let position = &mut *setup.position(game);
            let had = shape_after(position, Move::Pass);
            for point in game.legal_points() {
                let shape = shape_after(position, point.into()).filter(|&shape| Some(shape) > had);
                threats.shapes.extend(shape.map(|shape| (point, color, shape)));
            }
        }
        if let Some(passed) = passed {
            let best =
                lines(engine, &passed, &Limits { nodes: Some(nodes), ..Limits::default() }, stop)
                    .pop();
            threats.line =
                best.filter(|best| best.score.mate() > Some(0)).map_or(vec![], |best| best.moves);
        }
        threats
    }

    /// The position in which the opponent's [`line`](Self::line) starts.
    pub fn after_doing_nothing(game: &Game) -> Option<Game> {
        let mut passed = game.clone();
        passed.end_opening();
        while passed.to_move() == game.to_move() {
            passed.skip_stone().then_some(())?;
        }
        Some(passed)
    }
}

/// As the opponent finds it, once the rest of the turn is left out.
fn shape_after(position: &mut dyn Position, played: Move) -> Option<Shape> {
    let color = position.to_move();
    position.play(played);
    let is_won = position.outlook().is_over();
    let hands_over = !is_won && position.to_move() == color;
    hands_over.then(|| position.play(Move::Pass));
    let shape = match position.outlook() {
        Outlook::Draw | Outlook::Quiet => None,
        _ if is_won => Some(Shape::Five),
        Outlook::Win { .. } => None,
        Outlook::Loss { stones: ..=2 }
        | Outlook::Forced { others_lose_in: None | Some(..=2), .. } => Some(Shape::Four),
        _ => Some(Shape::Three),
    };
    hands_over.then(|| position.undo(Move::Pass));
    position.undo(played);
    shape
}

/// The moves among these after which a search of so many nodes each finds no forced loss.
pub fn defences(
    game: &Game,
    among: &[Point],
    engine: &mut Engine,
    nodes: u64,
    stop: &AtomicBool,
) -> Vec<Point> {
    let mut free = game.clone();
    free.end_opening();
    let holds = |&point: &Point| {
        let limits = Limits { nodes: Some(nodes), moves: vec![point], ..Limits::default() };
        lines(engine, &free, &limits, stop)
            .pop()
            .is_some_and(|line| line.score.mate().is_none_or(|stones| stones > 0))
    };
    among.iter().copied().filter(holds).collect()
}
