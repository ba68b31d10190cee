//! Soosyrv-8, as Yixin-Board asks for it. Each step brings the stones so far, and is answered in
//! messages; once a 5th is kept, the board goes on with `BOARD`.

use narabe_protocol::{Pair, SoosyrvStep};
use narabe_rules::{Action, Color, Game, IllegalMove, Opening, Point, RuleSet};

use super::{Answer, Brain};
use crate::display;

impl Brain {
    pub(super) fn soosyrv(&mut self, step: SoosyrvStep, listed: &[Pair]) -> Answer {
        let rules = self.rules()?;
        let game = replay(rules, step, &self.points(listed)?);
        let game = game.map_err(|cause| format!("{step}: {cause}"))?;
        let Some(actions) = self.decide(&game)? else { return Ok(None) };

        let place = |point| {
            let Pair(first, second) = self.dialect().pair(point, rules.size());
            format!("{first} {second}")
        };
        let swaps_to = |color| if actions[0] == Action::Choose(color) { "YES" } else { "NO" };
        let mut points = actions.iter().filter_map(|&action| match action {
            Action::Offer(point) | Action::Keep(point) => Some(place(point)),
            _ => action.as_move()?.point().map(place),
        });
        let answers = match (step, &actions[..]) {
            (SoosyrvStep::Open, _) => {
                (1..).zip(points).map(|(number, point)| format!("MOVE{number} {point}")).collect()
            }
            (SoosyrvStep::FirstSwap, _) => vec![format!("SWAP1 {}", swaps_to(Color::Black))],
            (SoosyrvStep::Fourth, [_, Action::Declare(fifths)]) => {
                points.next().map(|point| format!("MOVE4 {point} {fifths}")).into_iter().collect()
            }
            (SoosyrvStep::Fourth, _) => unreachable!("move 4 comes with its declaration"),
            (SoosyrvStep::SecondSwap(_), _) => vec![format!("SWAP2 {}", swaps_to(Color::White))],
            (SoosyrvStep::Offer(_), _) => {
                let words = ["REFRESH".into()].into_iter().chain(points).chain(["DONE".into()]);
                words.map(|word| format!("MOVE5 {word}")).collect()
            }
            (SoosyrvStep::Keep, _) => points.map(|point| format!("MOVE5C {point}")).collect(),
        };
        answers.into_iter().for_each(|answer| display::message(format!("SOOSORV {answer}")));
        Ok(None)
    }
}

/// The game at this step. The board does not say who has swapped, and no value depends on it.
fn replay(rules: RuleSet, step: SoosyrvStep, points: &[Point]) -> Result<Game, String> {
    let (white, black) = (Action::Choose(Color::White), Action::Choose(Color::Black));
    let (opening, later) = points.split_at(points.len().min(3));
    let steps = match (step, opening.len(), later) {
        (SoosyrvStep::Open, 0, []) | (SoosyrvStep::FirstSwap, 3, []) => vec![],
        (SoosyrvStep::Fourth, 3, []) => vec![white],
        (SoosyrvStep::SecondSwap(fifths), 3, &[fourth]) => {
            vec![white, fourth.into(), Action::Declare(fifths)]
        }
        (SoosyrvStep::Offer(fifths), 3, &[fourth]) => {
            vec![white, fourth.into(), Action::Declare(fifths), black]
        }
        (SoosyrvStep::Keep, 3, [_, offers @ ..]) if !offers.is_empty() => {
            return replay_offers(rules, &points[..4], offers);
        }
        _ => return Err(format!("this step cannot come after {} point(s)", points.len())),
    };
    let soosyrv: Opening = "soosyrv-8".parse().expect("it is a preset");
    let mut game = Game::with_opening(rules, soosyrv).map_err(|cause| cause.to_string())?;
    for action in opening.iter().map(|&point| point.into()).chain(steps) {
        game.play(action).map_err(|cause| format!("{action}: {cause}"))?;
    }
    Ok(game)
}

/// The board lets a player offer mirror images, and could not take them back: they count as one.
fn replay_offers(rules: RuleSet, stones: &[Point], offers: &[Point]) -> Result<Game, String> {
    let fifths = offers.len().try_into().unwrap_or(u16::MAX);
    let mut game = replay(rules, SoosyrvStep::Offer(fifths), stones)?;
    for (index, &offer) in offers.iter().enumerate() {
        match game.play(Action::Offer(offer)) {
            Ok(()) => {}
            Err(cause @ IllegalMove::Symmetric(_)) => {
                display::message(format!("the offer {offer} is left out: {cause}"));
                let others = [&offers[..index], &offers[index + 1..]].concat();
                return replay_offers(rules, stones, &others);
            }
            Err(cause) => return Err(format!("offer {offer}: {cause}")),
        }
    }
    Ok(game)
}
