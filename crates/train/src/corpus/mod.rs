//! Games as training data: which positions are learnt from, and with what targets.

mod threats;

use std::collections::BTreeSet;
use std::path::Path;

use fastrand::Rng;
use narabe_engine::{Evaluation, Simd};
use narabe_net::{PointInputs, Weights};
use narabe_rules::{Color, Game, Point, RuleSet};
use narabe_tactics::{Family, Outlook, Patterns, Position, Setup, Vcf};

use crate::Error;
use crate::game_file::Games;
use crate::record::{Origin, Record, seen_by};

/// TD(λ): a value target mixes the search's score with the next position's target, which has this share.
const LAMBDA: f32 = 0.88;
/// Few positions of a game are taken at a visit, so that a batch spans many games.
const SAMPLE_ODDS: u32 = 8;
/// One game in so many is never learnt from, but is the validation set.
const HELD_OUT_ODDS: u32 = 50;

/// Self-play games to learn from, of any rule sets and sizes of one family.
pub struct Corpus {
    pub(crate) family: Family,
    pub(crate) groups: Vec<Group>,
    /// Tells one set of games from another.
    pub(crate) checksum: u32,
    /// Whether it holds the threat network's lessons, in place of games.
    is_of_threats: bool,
}

/// The games of one rule set and size.
pub(crate) struct Group {
    setup: Setup,
    /// One position in so many of a game is taken at a visit.
    sample_odds: u32,
    /// Every point before the first move.
    pub(crate) empty_board: Vec<PointInputs>,
    training: Vec<Vec<Step>>,
    held_out: Vec<Vec<Step>>,
}

struct Step {
    point: Point,
    /// None in the opening.
    value: Option<f32>,
    best: Option<Point>,
    /// The search proved a win.
    is_won: bool,
    /// For the threat network, which takes the attacker for Black.
    exchanges_colors: bool,
}

/// A position and what to learn from it.
pub(crate) struct Sample<'a> {
    pub(crate) mover: Color,
    /// Which of the first layer's two biases is used.
    pub(crate) bias: Color,
    /// Every empty point, and the global features. The search would choose among the first `choices`.
    pub(crate) points: &'a [PointInputs],
    pub(crate) choices: usize,
    /// Which choice is the best move, if one is known to be.
    pub(crate) best: Option<usize>,
    /// The mover's expected result.
    pub(crate) value: f32,
}

impl Corpus {
    /// Reads files that self-play wrote.
    pub fn load(paths: &[impl AsRef<Path>]) -> Result<Corpus, Error> {
        let mut groups = Vec::<Group>::new();
        let mut checksum = crc32fast::Hasher::new();
        let mut family = None;
        for path in paths {
            let Games { rules, mut records, .. } = Games::load(path.as_ref())?;
            let refuse =
                |cause: &str| Error::bad_file(path.as_ref(), format_args!("{rules} {cause}"));
            let own = Family::of(&rules)
                .ok_or_else(|| refuse("is judged by open windows, not by a network"))?;
            if *family.get_or_insert(own) != own {
                return Err(refuse("cannot share a network with the games of the files before it"));
            }
            let known = groups.iter().position(|group| *group.setup.rules() == rules);
            let at = known.unwrap_or_else(|| {
                groups.push(Group::new(rules, SAMPLE_ODDS));
                groups.len() - 1
            });
            // In the file's order, by which stored checkpoints know their games.
            records.iter().for_each(|record| checksum.update(&record.to_bytes()));
            // Threads and workers add their games as they finish, which must not change the network.
            records.sort_by_key(|record| record.number);
            for record in records {
                groups[at].add(record.number, steps(&record));
            }
        }
        groups.retain(Group::has_a_sample);
        let family = family.filter(|_| !groups.is_empty()).ok_or(Error::NoPositions)?;
        Ok(Corpus { family, groups, checksum: checksum.finalize(), is_of_threats: false })
    }

    /// The searched positions of the games that are learnt from.
    pub fn positions(&self) -> usize {
        let steps = self.groups.iter().flat_map(|group| &group.training).flatten();
        steps.filter(|step| step.value.is_some()).count()
    }

    /// The names of its rule sets, each once, with spaces between them.
    pub(crate) fn rule_sets(&self) -> String {
        if self.is_of_threats {
            return Weights::THREATS.into();
        }
        let names = self.groups.iter().map(|group| group.setup.rules().to_string());
        Vec::from_iter(names.collect::<BTreeSet<_>>()).join(" ")
    }

    /// The number of a group, each as likely as its share of the games.
    pub(crate) fn choose_group(&self, random: &mut Rng) -> usize {
        let counts = self.groups.iter().map(|group| group.training.len());
        let mut game = random.usize(..counts.clone().sum::<usize>());
        counts.map_while(|count| game.checked_sub(count).map(|rest| game = rest)).count()
    }
}

impl Group {
    fn new(rules: RuleSet, sample_odds: u32) -> Group {
        let setup = Setup::new(rules, &Evaluation::Bootstrap, Simd::best());
        let mut empty_board = vec![];
        setup.position(&Game::new(rules)).describe(&[], &mut empty_board);
        // The global features count from zero, not from those of the first move.
        empty_board.truncate(rules.size().area());
        Group { setup, sample_odds, empty_board, training: vec![], held_out: vec![] }
    }

    fn add(&mut self, number: u32, game: Vec<Step>) {
        let is_held_out = number % HELD_OUT_ODDS == HELD_OUT_ODDS - 1;
        if is_held_out { &mut self.held_out } else { &mut self.training }.push(game);
    }

    pub(crate) fn patterns(&self) -> &Patterns {
        self.setup.patterns().expect("the rules have a family")
    }

    /// Shows `learn` about so many random positions, and returns how many.
    pub(crate) fn draw(
        &self,
        count: usize,
        random: &mut Rng,
        mut learn: impl FnMut(&Sample),
    ) -> usize {
        let mut replay = Replay::new(self);
        let mut drawn = 0;
        while drawn < count {
            let game = &self.training[random.usize(..self.training.len())];
            drawn += replay.visit(game, || random.u32(..self.sample_odds) == 0, &mut learn);
        }
        drawn
    }

    /// Shows `measure` every position of the held-out games, and returns how many.
    pub(crate) fn held_out(&self, mut measure: impl FnMut(&Sample)) -> usize {
        let mut replay = Replay::new(self);
        self.held_out.iter().map(|game| replay.visit(game, || true, &mut measure)).sum()
    }

    fn has_a_sample(&self) -> bool {
        let mut replay = Replay::new(self);
        self.training.iter().any(|game| replay.visit(game, || true, &mut |_| {}) > 0)
    }
}

fn steps(record: &Record) -> Vec<Step> {
    let mut later = record.result();
    let backwards = record.turns.iter().rev().map(|turn| {
        // What follows a random move says nothing of the position before it.
        let is_best = turn.origin == Origin::Best;
        let share = if is_best && !turn.is_proved() { LAMBDA } else { 0.0 };
        let value = turn.expected_result() * (1.0 - share) + seen_by(turn.color, later) * share;
        later = seen_by(turn.color, value);
        let value = Some(value).filter(|_| turn.origin != Origin::Opening);
        // When every move loses, none is worth learning.
        let best = Some(turn.point).filter(|_| is_best && turn.win_rate > 0);
        let is_won = turn.win_rate == u16::MAX;
        Step { point: turn.point, value, best, is_won, exchanges_colors: false }
    });
    let mut steps: Vec<Step> = backwards.collect();
    steps.reverse();
    steps
}

struct Replay {
    position: Box<dyn Position>,
    choices: Vec<Point>,
    points: Vec<PointInputs>,
}

impl Replay {
    fn new(group: &Group) -> Replay {
        let position = group.setup.position(&Game::new(*group.setup.rules()));
        Replay { position, choices: vec![], points: vec![] }
    }

    fn visit(
        &mut self,
        game: &[Step],
        mut is_wanted: impl FnMut() -> bool,
        show: &mut impl FnMut(&Sample),
    ) -> usize {
        let mut shown = 0;
        for step in game {
            if let Some(sample) = is_wanted().then(|| self.sample(step)).flatten() {
                show(&sample);
                shown += 1;
            }
            self.position.play(step.point.into());
        }
        game.iter().rev().for_each(|step| self.position.undo(step.point.into()));
        shown
    }

    /// Only the positions whose evaluation a search relies on are samples. It finds a VCF by itself,
    /// and a network that had learnt from those would overrate what only looks like one.
    fn sample(&mut self, step: &Step) -> Option<Sample<'_>> {
        let position = &mut self.position;
        let choices = &mut self.choices;
        let value = step.value?;
        choices.clear();
        match position.outlook() {
            Outlook::Quiet => position.near_points(choices),
            Outlook::Threatened { .. } => position.defences(choices),
            _ => return None,
        }
        if step.is_won && Vcf::search(&mut **position, choices).win.is_some() {
            return None;
        }
        choices.retain(|&point| position.is_legal(point));
        self.points.clear();
        position.describe(choices, &mut self.points);
        let mover = position.to_move();
        Some(Sample {
            mover,
            bias: if step.exchanges_colors { !mover } else { mover },
            points: &self.points,
            choices: choices.len(),
            best: choices.iter().position(|&point| Some(point) == step.best),
            value,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_won_position_is_a_sample_unless_it_has_a_vcf() {
        let group = Group::new(RuleSet::FREESTYLE, 1);
        let is_sample = |moves: &str| {
            let mut replay = Replay::new(&group);
            for point in moves.split(' ') {
                replay.position.play(point.parse::<Point>().unwrap().into());
            }
            let point = "k8".parse().unwrap();
            let (value, best) = (Some(1.0), Some(point));
            replay
                .sample(&Step { point, value, best, is_won: true, exchanges_colors: false })
                .is_some()
        };
        // k8 makes two threes in the first, and a four and a three in the second.
        assert!(is_sample("i8 a1 j8 a15 k9 o1 k10 o15"));
        assert!(!is_sample("h8 g8 i8 a1 j8 a15 k9 o1 k10 o15"));
    }
}
