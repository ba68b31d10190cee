//! Weaker play, for people. The low levels look at a board on which they have overlooked some stones,
//! and play what looks good there without reading ahead; the others search less than they could.

use std::str::FromStr;

use fastrand::Rng;
use narabe_rules::{Action, Direction, Game, Point, Standing, Status};
use narabe_tactics::LOGIT;

use crate::evaluate::urgent_points;
use crate::{CannotSearch, Control, Engine, Limits, is_plain_turn};

/// Opening steps need some search at any level.
const OPENING_NODES: u64 = 20_000;

struct Weakness {
    /// The chance to overlook each stone but the last.
    blindness: f64,
    /// The softmax temperature at which it samples the policy; 0 takes the best move.
    temperature: f64,
    /// With none, it does not search.
    nodes: u64,
}

const fn weakness(blindness: f64, temperature: f64, nodes: u64) -> Weakness {
    Weakness { blindness, temperature, nodes }
}

const WEAKNESSES: [Weakness; 7] = [
    weakness(0.25, 1.0, 0),
    weakness(0.12, 0.8, 0),
    weakness(0.035, 0.5, 0),
    weakness(0.003, 0.18, 0),
    weakness(0.0, 0.0, 10),
    weakness(0.0, 0.0, 98),
    weakness(0.0, 0.0, 410),
];

/// From 1, a beginner, to 8, full strength.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Level(u8);

/// A number that no level has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a level is from 1 to {}", Level::FULL.0)]
pub struct NoSuchLevel;

impl Level {
    /// Only the limits of the search hold it back.
    pub const FULL: Level = Level(WEAKNESSES.len() as u8 + 1);

    /// The level of a number.
    pub fn new(number: u8) -> Result<Level, NoSuchLevel> {
        (1..=Level::FULL.0).contains(&number).then_some(Level(number)).ok_or(NoSuchLevel)
    }
}

impl FromStr for Level {
    type Err = NoSuchLevel;

    fn from_str(text: &str) -> Result<Level, NoSuchLevel> {
        Level::new(text.parse().map_err(|_| NoSuchLevel)?)
    }
}

impl Engine {
    /// Like [`decide`](Self::decide), at a level. It may give only the first stone of a turn.
    pub fn decide_at(
        &mut self,
        level: Level,
        game: &Game,
        limits: &Limits,
        control: Control,
        seed: u64,
    ) -> Result<Vec<Action>, CannotSearch> {
        let Some(weakness) = WEAKNESSES.get(usize::from(level.0) - 1) else {
            return Ok(self.decide(game, limits, control, seed)?.actions);
        };
        let is_turn = game.status() == Status::Ongoing && is_plain_turn(game);
        if is_turn
            && weakness.nodes == 0
            && let Some(point) = self.sample_policy(game, weakness, &mut Rng::with_seed(seed))
            && (limits.moves.is_empty() || limits.moves.contains(&point))
        {
            return Ok(vec![point.into()]);
        }
        let limits = Limits {
            nodes: Some(if is_turn { weakness.nodes.max(1) } else { OPENING_NODES }),
            ..limits.clone()
        };
        // What an earlier and longer search has left behind would make it stronger.
        self.clear();
        Ok(self.decide(game, &limits, control, seed)?.actions)
    }

    fn sample_policy(
        &mut self,
        game: &Game,
        weakness: &Weakness,
        random: &mut Rng,
    ) -> Option<Point> {
        if game.board().stone_count() == 0 {
            return None;
        }
        let seen = as_seen(game, weakness.blindness, random).unwrap_or_else(|| game.clone());
        let mut position = self.setup(game.rules()).position(&seen);
        let is_legal = |point: &Point| {
            game.check(*point).is_ok() && game.ban(*point).is_none() && seen.check(*point).is_ok()
        };
        let mut points = urgent_points(&mut *position);
        points.retain(is_legal);
        if points.is_empty() {
            position.near_points(&mut points);
            points.retain(is_legal);
            // With so few stones the policy hardly tells points apart, and people answer close by.
            if game.board().stone_count() < 3
                && points.iter().any(|&point| touches_a_stone(game, point))
            {
                points.retain(|&point| touches_a_stone(game, point));
            }
        }
        let mut logits = vec![0; points.len()];
        position.policy(&points, &mut logits);
        // The Gumbel-max trick: noise on each logit draws a move with the policy's own probabilities.
        let mut appeal = |logit: i32| {
            f64::from(logit) / f64::from(LOGIT)
                - weakness.temperature * libm::log(-libm::log(random.f64().max(1e-12)))
        };
        let appeals = points.into_iter().zip(logits).map(|(point, logit)| (point, appeal(logit)));
        appeals.max_by(|a, b| a.1.total_cmp(&b.1)).map(|best| best.0)
    }
}

fn touches_a_stone(game: &Game, point: Point) -> bool {
    let is_next = |(stone, _): (Point, _)| {
        stone.column().abs_diff(point.column()).max(stone.row().abs_diff(point.row())) == 1
    };
    game.board().stones().any(is_next)
}

/// The game without some of its stones, unless the rules allow no such position.
fn as_seen(game: &Game, blindness: f64, random: &mut Rng) -> Option<Game> {
    let board = game.board();
    let last = game.moves().last().and_then(|last| last.point());
    let bears_another = |point: Point| {
        game.rules().has_gravity()
            && point.step(Direction::Up, 1).is_some_and(|above| board.get(above).is_some())
    };
    let stones = board.stones().filter(|&(point, _)| {
        Some(point) == last || bears_another(point) || random.f64() >= blindness
    });
    let standing = Standing { stones_left: Some(game.stones_left()), ..game.standing() };
    Game::set_up(*game.rules(), stones, game.to_move(), standing)
        .ok()
        .filter(|seen| seen.status() == Status::Ongoing)
}
