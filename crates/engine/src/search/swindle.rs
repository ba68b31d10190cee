//! Swindling, by opponent modelling. Once a draw or a loss is proved, many moves are equally good
//! against perfect play. On a game's clock, the time left goes to finding the one after which an
//! opponent who follows the policy is likeliest to go wrong.

use narabe_rules::{Color, Point};
use narabe_tactics::{LOGIT, Outlook, Position};

use super::Search;
use super::exhaustive::Aim;
use super::root::RootMove;
use crate::score::is_loss;

/// The most choices of the opponent's that are looked ahead to.
const MAX_CHOICES: u32 = 6;
/// A reply that is less likely than this is taken to be no mistake.
const NEGLIGIBLE: f64 = 0.03;

/// The opponent, and what they get if they make no mistake.
#[derive(Clone, Copy)]
struct Victim {
    color: Color,
    due: Aim,
}

impl<P: Position> Search<'_, P> {
    /// Brings the best swindle forward, of those that are as good as the first.
    pub(super) fn choose_swindle(&mut self, moves: &mut [RootMove], may_go_on: impl Fn() -> bool) {
        let due = if is_loss(moves[0].score) { Aim::Win } else { Aim::Draw };
        let victim = Victim { color: !self.position.to_move(), due };
        for choices in (1..=MAX_CHOICES).take_while(|_| may_go_on()) {
            let mut best = None;
            for (at, point) in
                moves.iter().enumerate().filter_map(|(at, each)| Some((at, each.played.point()?)))
            {
                match self.try_swindle(point, victim, choices) {
                    Some(chance) if best.is_none_or(|(least, _)| chance < least) => {
                        best = Some((chance, at))
                    }
                    _ if self.is_stopped => break,
                    _ => {}
                }
            }
            if let Some((_, at)) = best {
                (moves[at].score, moves[at].line) = (moves[0].score, vec![]);
                moves[..=at].rotate_right(1);
            }
        }
    }

    /// None if the move gives a draw away, or the time is up.
    fn try_swindle(&mut self, point: Point, victim: Victim, choices: u32) -> Option<f64> {
        let keeps_the_result = victim.due == Aim::Win
            || self.move_reaches(point.into(), Aim::Draw, &mut { u64::MAX })?;
        keeps_the_result
            .then(|| self.after(point.into(), |this| this.chance_of_no_mistake(victim, choices)))?
    }

    /// Over the victim's next so many choices, if they follow the policy.
    fn chance_of_no_mistake(&mut self, victim: Victim, choices: u32) -> Option<f64> {
        let outlook = self.position.outlook();
        let mut points = vec![];
        match &outlook {
            _ if self.is_stopped => return None,
            Outlook::Win { .. } | Outlook::Loss { .. } | Outlook::Draw => return Some(1.0),
            _ if choices == 0 => return Some(1.0),
            Outlook::Forced { blocks, .. } => points.extend(blocks),
            Outlook::Threatened { .. } => self.position.defences(&mut points),
            Outlook::Quiet => self.position.essential_points(&mut points),
        }
        points.retain(|&point| self.position.is_legal(point));
        if self.position.to_move() != victim.color {
            let least = points
                .into_iter()
                .filter_map(|point| self.try_swindle(point, victim, choices))
                .fold(1.0, f64::min);
            return (!self.is_stopped).then_some(least);
        }
        let mut logits = vec![0; points.len()];
        self.position.policy(&points, &mut logits);
        let best = logits.iter().copied().max().unwrap_or(0);
        let odds: Vec<_> =
            logits.iter().map(|logit| (f64::from(logit - best) / f64::from(LOGIT)).exp()).collect();
        let total = odds.iter().sum::<f64>();
        let left = choices - u32::from(points.len() > 1);
        points.into_iter().zip(odds).try_fold(0.0, |sum, (point, odds)| {
            let later = match odds / total {
                ..NEGLIGIBLE => 1.0,
                _ if !self.move_reaches(point.into(), victim.due, &mut { u64::MAX })? => 0.0,
                _ => self.after(point.into(), |this| this.chance_of_no_mistake(victim, left))?,
            };
            Some(sum + later * odds / total)
        })
    }
}
