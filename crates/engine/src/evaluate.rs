//! What the evaluation alone says of a position, with no search.

use narabe_rules::{Game, Move, Point};
use narabe_tactics::{LOGIT, Outlook, Position};

use crate::score::MAX_EVAL;
use crate::{Engine, Score};

/// The static evaluation and the policy of a position.
#[derive(Clone, Debug, PartialEq)]
pub struct Prediction {
    /// The expected result for the side to move, from 0 to 1.
    pub win_rate: f64,
    /// The legal moves that a search would try first, with probabilities that add up to 1.
    /// A finished game has none.
    pub policy: Vec<(Move, f64)>,
}

impl Engine {
    /// Evaluates a position as the search's leaves do: threats that decide the game give its result
    /// and narrow the moves, and forced blocks are played before the network is asked.
    /// It takes no heed of an opening protocol.
    pub fn evaluate(&mut self, game: &Game) -> Prediction {
        if let Some(win_rate) = game.result_for_mover() {
            return Prediction { win_rate, policy: vec![] };
        }
        let position = &mut *self.setup(game.rules()).position(game);
        let points = candidates(position);
        let mut policy = softmax(position, &points);
        if policy.is_empty() {
            policy.push((Move::Pass, 1.0));
        }
        Prediction { win_rate: quiet_win_rate(position), policy }
    }
}

/// The moves that the threats on the board call for, if there are any.
pub(crate) fn urgent_points(position: &mut dyn Position) -> Vec<Point> {
    let mut points = vec![];
    match position.outlook() {
        Outlook::Win { point, .. } => points.push(point),
        Outlook::Forced { blocks, .. } => points.extend(blocks),
        Outlook::Threatened { .. } => position.defences(&mut points),
        Outlook::Loss { .. } => points.extend(position.threat()),
        Outlook::Draw | Outlook::Quiet => {}
    }
    points
}

/// The first that has a legal one of: the urgent points, those near a stone, and the rest.
fn candidates(position: &mut dyn Position) -> Vec<Point> {
    let mut points = urgent_points(position);
    points.retain(|&point| position.is_legal(point));
    for list in [Position::near_points, Position::far_points] {
        if points.is_empty() {
            list(position, &mut points);
            points.retain(|&point| position.is_legal(point));
        }
    }
    points.sort_by_key(|point| point.index());
    points.dedup();
    points
}

fn softmax(position: &mut dyn Position, points: &[Point]) -> Vec<(Move, f64)> {
    let mut logits = vec![0; points.len()];
    position.policy(points, &mut logits);
    let top = logits.iter().copied().max().unwrap_or(0);
    let weight = |logit: &i32| libm::exp(f64::from(logit - top) / f64::from(LOGIT));
    let total: f64 = logits.iter().map(weight).sum();
    points.iter().zip(&logits).map(|(&at, logit)| (at.into(), weight(logit) / total)).collect()
}

/// The network never learns a position with a forced block, so the likeliest is played first.
fn quiet_win_rate(position: &mut dyn Position) -> f64 {
    let mover = position.to_move();
    let win_rate = loop {
        match position.outlook() {
            Outlook::Win { .. } => break 1.0,
            Outlook::Loss { .. } => break 0.0,
            Outlook::Draw => break 0.5,
            Outlook::Forced { blocks, .. } => {
                let policy = softmax(position, &blocks).into_iter();
                let block = policy.max_by(|a, b| a.1.total_cmp(&b.1)).expect("there is a block");
                position.play(block.0);
            }
            _ => break Score(position.evaluate().clamp(-MAX_EVAL, MAX_EVAL)).win_rate(),
        }
    };
    if position.to_move() == mover { win_rate } else { 1.0 - win_rate }
}
