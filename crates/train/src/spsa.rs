//! Tunes the search's numbers by SPSA (Spall, 1992): all of them are perturbed at random, the engine
//! plays itself with the opposite perturbations, and the numbers follow the winner.

use std::fs::File;
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use narabe_engine::openings::Generator;
use narabe_engine::{Engine, Evaluation, Limits, Overrides, Simd, Tuning};
use narabe_files::Checkpoint;
use narabe_rules::{Color, Game, Point, RuleSet, Status};
use narabe_tactics::Family;

use crate::Error;
use crate::parallel::random_for;

/// So many pairs are played with the same numbers, so that the threads do not change the result.
const PAIRS_A_ROUND: u32 = 16;
/// For each point by which a pair is won, a number moves by this share of its step: at first, and last.
const RATES: [f64; 2] = [0.016, 0.002];
/// A game is decided once both engines give one side this win rate.
const DECIDED_AT: f64 = 0.98;
/// And drawn when this share of the board is filled.
const DRAWN_AT: f64 = 0.4;

/// One run of tuning.
pub struct Spsa {
    /// Pairs of games take turns among these, which must be of one family.
    pub rule_sets: Vec<RuleSet>,
    /// What judges the positions.
    pub evaluation: Evaluation,
    /// How many pairs of games to play.
    pub pairs: u32,
    /// The nodes for each move.
    pub nodes: u64,
    /// How many pairs are played at once.
    pub threads: usize,
    /// Decides the openings and the perturbations.
    pub seed: u64,
}

impl Spsa {
    /// Plays the pairs that the file lacks, until `stop` is set. Returns how many it has then.
    pub fn run(
        &self,
        file: &Checkpoint,
        stop: &AtomicBool,
        mut progress: impl FnMut(u32),
    ) -> Result<u32, Error> {
        let mut families = vec![];
        for rules in &self.rule_sets {
            self.evaluation.check(rules)?;
            let untuned = || Error::Unsuitable(format!("{rules} has no network, and is not tuned"));
            families.push(Family::of(rules).ok_or_else(untuned)?);
        }
        families.dedup();
        if families.len() != 1 {
            return Err(Error::Unsuitable("the rule sets must be able to share a network".into()));
        }
        let networks = self.networks();
        let (mut values, mut done) = self.resume(file.path(), &networks)?;
        loop {
            let text = Tuning::to_text(&values, &format!("{done}{}{networks}", self.terms()));
            file.save(text)?;
            progress(done);
            if done >= self.pairs || stop.load(Relaxed) {
                return Ok(done);
            }
            let round: Vec<u32> = (done..self.pairs).take(PAIRS_A_ROUND as usize).collect();
            let rate = RATES[0] + (RATES[1] - RATES[0]) * f64::from(done) / f64::from(self.pairs);
            let played = self.play_round(&values, &round, stop)?;
            if played.len() < round.len() {
                return Ok(done);
            }
            for gains in played {
                for ((value, gain), known) in values.iter_mut().zip(gains).zip(Tuning::PARAMETERS) {
                    let (least, most) = known.range.clone().into_inner();
                    *value = (*value + rate * gain).clamp(least.into(), most.into());
                }
            }
            done += round.len() as u32;
        }
    }

    /// What follows the number of pairs in the file's comment.
    fn terms(&self) -> String {
        let Spsa { pairs, nodes, seed, .. } = self;
        let games = self.rule_sets.iter().map(|rules| format!("{rules} {}", rules.size()));
        let games = games.collect::<Vec<_>>().join(", ");
        format!(" of {pairs} pairs at {nodes} nodes with seed {seed}: {games}")
    }

    /// What follows the terms, except in a file of version 1.
    fn networks(&self) -> String {
        let each = self.rule_sets.iter().map(|rules| self.evaluation.identity(rules));
        format!("; networks {}", each.collect::<Vec<_>>().join(", "))
    }

    fn resume(&self, path: &Path, networks: &str) -> Result<(Vec<f64>, u32), Error> {
        if !path.exists() {
            return Ok((Overrides::default().values(&self.rule_sets[0]), 0));
        }
        let read = File::open(path).and_then(Tuning::read);
        let (overrides, comment) = read.map_err(|cause| Error::bad_file(path, cause))?;
        let comment = comment.strip_suffix(networks).unwrap_or(&comment);
        let done = comment.strip_suffix(&self.terms()).and_then(|done| done.parse().ok());
        let other =
            || Error::bad_file(path, "it is of a run with other settings; name another file");
        Ok((overrides.values(&self.rule_sets[0]), done.ok_or_else(other)?))
    }

    /// Some pairs are missing if it is stopped.
    fn play_round(
        &self,
        values: &[f64],
        round: &[u32],
        stop: &AtomicBool,
    ) -> Result<Vec<Vec<f64>>, Error> {
        let play = |share: &[u32]| {
            let wanted = share.iter().take_while(|_| !stop.load(Relaxed));
            wanted.map(|&pair| self.play_pair(values, pair)).collect()
        };
        std::thread::scope(|scope| {
            let shares = round.chunks(round.len().div_ceil(self.threads.max(1)));
            let threads: Vec<_> = shares.map(|share| scope.spawn(move || play(share))).collect();
            let played = threads.into_iter().map(|thread| thread.join().expect("a search ends"));
            played.flat_map(|pairs: Vec<_>| pairs).collect()
        })
    }

    /// Each number's perturbation, times the points by which the perturbed engine has won.
    fn play_pair(&self, values: &[f64], number: u32) -> Result<Vec<f64>, Error> {
        let mut random = random_for(self.seed, number);
        let rules = self.rule_sets[number as usize % self.rule_sets.len()];
        let opening = Generator::new(rules, 3..=8, 100, 0.15, random.u64(..)).next();
        let opening = opening.ok_or(Error::Unsuitable(format!("{rules} has no even opening")))?;
        let perturbation = |step: i32| f64::from(if random.bool() { step } else { -step });
        let perturbations: Vec<f64> =
            Tuning::PARAMETERS.iter().map(|known| known.step).map(perturbation).collect();
        let limits = Limits { nodes: Some(self.nodes), ..Limits::default() };
        let mut engines = [1.0, -1.0].map(|sign| {
            let perturbed = values
                .iter()
                .zip(&perturbations)
                .map(|(value, perturbation)| value + sign * perturbation);
            let mut engine = Engine::new(self.evaluation.clone(), Simd::best());
            engine.set_tuning(perturbed.collect());
            engine.set_hash_bytes(4 * limits.useful_hash_bytes(1));
            engine
        });
        let as_black = play(&mut engines, rules, &opening, &limits);
        engines.reverse();
        let points = as_black - play(&mut engines, rules, &opening, &limits);
        Ok(perturbations.iter().map(|perturbation| perturbation * points).collect())
    }
}

/// 1 if Black, the first engine, wins; -1 if White does.
fn play(engines: &mut [Engine; 2], rules: RuleSet, opening: &[Point], limits: &Limits) -> f64 {
    engines.iter_mut().for_each(Engine::clear);
    let mut game = Game::new(rules);
    let mut blacks_rates = [0.5; 2];
    opening.iter().for_each(|&point| game.play(point).expect("the opening is legal"));
    while (game.moves().len() as f64) < DRAWN_AT * rules.size().area() as f64
        && let mover = game.to_move()
        && let Ok(analysis) = engines[mover.index()].search_untimed(&game, limits)
    {
        let best = analysis.best();
        let rate = analysis.best().score.win_rate();
        blacks_rates[mover.index()] = if mover == Color::Black { rate } else { 1.0 - rate };
        let [first, second] = blacks_rates.map(|rate| rate - 0.5);
        if best.score.mate().is_some()
            || first * second > 0.0 && first.abs().min(second.abs()) > DECIDED_AT - 0.5
        {
            return (blacks_rates[mover.index()] - 0.5).signum();
        }
        game.play(best.first()).expect("the engine's move is legal");
    }
    match game.status() {
        Status::Won(Color::Black) => 1.0,
        Status::Won(Color::White) => -1.0,
        _ => 0.0,
    }
}
