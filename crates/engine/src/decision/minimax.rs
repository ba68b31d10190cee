//! Minimax over the steps of an opening protocol, with searches of free play at the leaves.
//!
//! A score is always the acting player's. A position is worth its absolute value to whoever chooses
//! a colour in it, so a proposal is at its best when it is even; and Black's 5ths are worth the
//! worst of them, which White will keep.

use std::cmp::Reverse;

use narabe_rules::{Action, Color, Game, Point, Status, Task};

use super::rounds::Planner;
use super::{Step, candidates, is_free_afterwards};
use crate::openings::distinct_points;
use crate::score::{DRAW, MAX_EVAL};
use crate::{Line, Score};

/// A greater number of 5ths is not considered for a declaration.
const MOST_FIFTHS: u16 = 12;
/// So many more 5ths than are due are ranked, as alternatives to the last one.
const SPARE_FIFTHS: usize = 3;
/// So many of the best moves in free play are weighed by the steps that follow them.
const SHORTLIST: usize = 12;

impl Planner<'_> {
    /// The actor's steps, best first; only those on these points, unless there are none.
    pub(super) fn steps(&mut self, game: &Game, only: &[Point], effort: u64) -> Option<Vec<Step>> {
        let mut steps = match game.task() {
            Task::Play(_) if is_free_afterwards(game) => {
                self.search(game, only, only.len(), effort)?.iter().map(Step::from).collect()
            }
            Task::Play(_) => self.stones(game, only, effort)?,
            Task::Propose(_) => {
                let mut before = game.clone();
                before.undo();
                match before.task() {
                    // Ranked as they were before the choice, so that the two answers agree.
                    Task::Choose { or_offer: count @ 1.., .. } if only.is_empty() => {
                        self.fifths(&before, count.into(), effort)?.1
                    }
                    _ => self.proposals(game, only, effort)?,
                }
            }
            Task::Declare { most } => self.declarations(game, most.min(MOST_FIFTHS), effort)?,
            Task::Choose { .. } if !only.is_empty() => {
                let choice = [Action::Choose(game.to_move())];
                let steps = self.steps(&after(game, &choice), only, effort)?;
                steps.into_iter().map(|step| step.preceded_by(&choice)).collect()
            }
            Task::Choose { or_add, or_offer } => {
                self.choices(game, or_add > 0, or_offer.into(), effort)?
            }
            Task::Offer { left } => self.offers(game, left.into(), only, SPARE_FIFTHS, effort)?,
            Task::Keep => {
                let offers = if only.is_empty() { game.offers().collect() } else { only.to_vec() };
                let fifths = self.search(&freed(game), &offers, offers.len(), effort)?;
                fifths.iter().map(keep).collect()
            }
        };
        steps.sort_by_key(|step| Reverse(step.score));
        Some(steps)
    }

    fn best(&mut self, game: &Game, effort: u64) -> Option<Step> {
        let steps = match game.task() {
            Task::Offer { left } => self.offers(game, left.into(), &[], 0, effort),
            // Adding stones is never better than even, and one of the colours is never worse.
            Task::Choose { or_offer, .. } => self.choices(game, false, or_offer.into(), effort),
            _ => self.steps(game, &[], effort),
        };
        steps?.into_iter().min_by_key(|step| Reverse(step.score))
    }

    /// The best step that starts with these actions.
    pub(super) fn step(&mut self, game: &Game, actions: &[Action], effort: u64) -> Option<Step> {
        let next = after(game, actions);
        let result = match next.status() {
            Status::Ongoing if next.actor() == game.actor() => {
                return Some(self.best(&next, effort)?.preceded_by(actions));
            }
            Status::Ongoing => return Some(self.best(&next, effort)?.in_reply_to(actions.into())),
            Status::Won(color) if next.seat(color) == game.actor() => MAX_EVAL,
            Status::Won(_) => -MAX_EVAL,
            Status::Draw => DRAW,
        };
        Some(Step::new(result, actions.into(), vec![]))
    }

    /// Stones after which the other player chooses a colour.
    fn proposals(&mut self, game: &Game, only: &[Point], effort: u64) -> Option<Vec<Step>> {
        let width = self.width(effort).max(only.len());
        let proposals = candidates::proposals(game, only, width, self.seed);
        self.compare(game, proposals, only.len(), effort)
    }

    /// A stone of the actor's own colour, before play is free: White's 4th, or one of `pro`.
    fn stones(&mut self, game: &Game, only: &[Point], mut effort: u64) -> Option<Vec<Step>> {
        let width = self.width(effort).min(SHORTLIST);
        let mut points = if only.is_empty() { distinct_points(game, &[]) } else { only.to_vec() };
        if only.is_empty() && points.len() > width {
            let lines = self.search(&freed(game), &points, width, effort / 5)?;
            points = lines.iter().map(first_point).collect();
            effort -= effort / 5;
        }
        let stones = points.into_iter().map(|point| vec![point.into()]).collect();
        self.compare(game, stones, only.len(), effort)
    }

    fn declarations(&mut self, game: &Game, most: u16, effort: u64) -> Option<Vec<Step>> {
        let declarations = (1..=most).map(|count| vec![Action::Declare(count)]);
        if game.to_move() == Color::White {
            // With too little effort for every number, they are taken at even intervals.
            let interval = usize::from(most).div_ceil(self.width(effort));
            let declarations = declarations.skip(interval / 2).step_by(interval).collect();
            return self.compare(game, declarations, 0, effort);
        }
        // With the 4th move on the board, one ranking of the 5ths serves every number.
        let free = freed(game);
        let fifths = self.search(&free, &distinct_points(&free, &[]), most.into(), effort)?;
        let steps = declarations.zip(1..=fifths.len()).map(|(declaration, count)| {
            let colors = colors(Color::Black, &offer(fifths[..count].to_vec(), &[]));
            let choice = colors.iter().max_by_key(|choice| choice.score).expect("there are two");
            choice.in_reply_to(declaration)
        });
        Some(steps.collect())
    }

    fn choices(
        &mut self,
        game: &Game,
        may_add: bool,
        may_offer: usize,
        mut effort: u64,
    ) -> Option<Vec<Step>> {
        let as_mover = after(game, &[Action::Choose(game.to_move())]);
        let mut others = vec![];
        if may_add {
            // Adding stones is never better than even, so it decides little.
            others.push(self.step(game, &[Action::Add], effort / 3)?);
            effort -= effort / 3;
        }
        let next = if may_offer > 0 {
            let (offer, mut singles) = self.fifths(game, may_offer, effort)?;
            others.push(offer);
            singles.swap_remove(0)
        } else {
            self.best(&as_mover, effort)?
        };
        let mut steps = Vec::from(colors(game.to_move(), &next));
        if !as_mover.is_in_opening() {
            // The search has also found the first turn of free play.
            steps[0] = next.preceded_by(&steps[0].actions);
        }
        steps.extend(others);
        Some(steps)
    }

    /// Where so many 5ths may be offered in place of a choice of colour: the best offer, and the
    /// single 5ths that Black can play after such a choice, best first.
    fn fifths(&mut self, game: &Game, count: usize, effort: u64) -> Option<(Step, Vec<Step>)> {
        let as_black = after(game, &[Action::Choose(game.to_move())]);
        let mut offer = self.offers(game, count, &[], 0, effort / 2)?.swap_remove(0);
        let mut effort = effort - effort / 2;
        if !single_fifths(&as_black, &offer).is_empty() {
            // One ranking serves both, so it gets nearly all the effort.
            offer = self.offers(game, count, &[], 0, effort - effort / 4)?.swap_remove(0);
            effort /= 4;
        }
        let mut singles = single_fifths(&as_black, &offer);
        if singles.is_empty() {
            singles = self.proposals(&as_black, &[], effort)?;
        }
        Some((offer, singles))
    }

    /// The best ways to make the offers that are left. They differ in the last one.
    fn offers(
        &mut self,
        game: &Game,
        left: usize,
        only: &[Point],
        spare: usize,
        effort: u64,
    ) -> Option<Vec<Step>> {
        let free = freed(game);
        let offered: Vec<Point> = game.offers().collect();
        let mut settled = offered.clone();
        let mut open = candidates::without_mirror_images(&free, only);
        if open.len() < left {
            settled.append(&mut open);
            open = distinct_points(&free, &settled);
        }
        let missing = offered.len() + left - settled.len();
        let effort_each = effort / (settled.len() + missing + spare) as u64;
        let mut rank = |points: &[Point], lines: usize| match lines {
            0 => Some(vec![]),
            _ => self.search(&free, points, lines, effort_each * lines as u64),
        };
        let mut fifths = rank(&settled, settled.len())?;
        fifths.extend(rank(&open, missing + spare)?);
        let last_ones = fifths.split_off(settled.len() + missing - 1);
        let with = |last| offer([&fifths[..], &[last]].concat(), &offered);
        Some(last_ones.into_iter().map(with).collect())
    }
}

/// An offer's 5ths as single ones, after which White may swap, so the most even is the best.
/// None if the worst of them favours Black, since a 5th that is not listed may then be more even.
fn single_fifths(as_black: &Game, offer: &Step) -> Vec<Step> {
    if offer.fifths.last().is_none_or(|(_, worst)| worst.0 > DRAW) {
        return vec![];
    }
    let single = |&(point, score): &(Point, Score)| {
        let taken = if score.0 > DRAW { Color::Black } else { Color::White };
        Step::new(-score.0.abs().min(MAX_EVAL), vec![point.into()], vec![Action::Choose(taken)])
    };
    let legal = offer.fifths.iter().filter(|&&(point, _)| as_black.check(point).is_ok());
    let mut steps: Vec<Step> = legal.map(single).collect();
    steps.sort_by_key(|step| Reverse(step.score));
    steps
}

/// Taking the colour to move, whose next step is this, and taking the other.
fn colors(to_move: Color, next: &Step) -> [Step; 2] {
    let taken = Step::new(next.score.0, vec![Action::Choose(to_move)], next.line().collect());
    [taken, next.in_reply_to(vec![Action::Choose(!to_move)])]
}

/// Offering those of these 5ths that are not on offer yet.
fn offer(mut fifths: Vec<Line>, offered: &[Point]) -> Step {
    fifths.sort_by_key(|line| Reverse(line.score));
    let new = fifths.iter().map(first_point).filter(|point| !offered.contains(point));
    let worst = fifths.last().expect("at least one 5th is due");
    Step {
        fifths: fifths.iter().map(|line| (first_point(line), line.score)).collect(),
        ..keep(worst).in_reply_to(new.map(Action::Offer).collect())
    }
}

fn keep(fifth: &Line) -> Step {
    let continuation = Step::from(fifth).continuation;
    Step::new(-fifth.score.0, vec![Action::Keep(first_point(fifth))], continuation)
}

fn first_point(line: &Line) -> Point {
    line.first().point().expect("a search among points does not pass")
}

fn after(game: &Game, actions: &[Action]) -> Game {
    let mut next = game.clone();
    actions.iter().for_each(|&action| next.play(action).expect("the action is legal"));
    next
}

/// The same stones, if play were free from here.
fn freed(game: &Game) -> Game {
    let mut free = game.clone();
    free.end_opening();
    free
}
