//! Finds puzzles in games.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::AtomicBool;

use narabe_engine::{Engine, Line};
use narabe_formats::Record;
use narabe_rules::{Action, Game, Point, Status, Symmetry};

use crate::motif::Attack;
use crate::rows::{as_turn_of, winning_points};
use crate::{Goal, Motif, Puzzle, Tutor};

const NODES: u64 = 40_000;
/// A defence holds if so many find no win against it.
const DEFENCE_NODES: u64 = 200_000;
/// A crowded board is hard to look at, not hard to solve.
const MOST_STONES: usize = 60;
const MOST_DEFENCES: usize = 3;
/// The engine must give the defender this win rate, and the attacker too.
const PLAYABLE: f64 = 0.1;

/// Takes at most one puzzle from a game: one with the themes and the length that it has fewest of.
#[derive(Default)]
pub struct Miner {
    themes: HashMap<Motif, usize>,
    lengths: HashMap<usize, usize>,
    seen: HashSet<String>,
    engine: Engine,
}

impl Miner {
    /// A position that the winner could have won by force, with a proof that the checker has accepted.
    pub fn mine_win(&mut self, record: &Record, stop: &AtomicBool) -> Option<Puzzle> {
        let Status::Won(winner) = record.result else { return None };
        let mut game = end_of(record)?;
        let mut tutor = Tutor::new(&game, &mut self.engine, NODES, stop);
        let mut found = vec![];
        while game.undo().is_some() {
            let starts_turn = game.stones_left() == record.rules.turn_stones();
            if game.to_move() != winner || !starts_turn || game.board().stone_count() > MOST_STONES
            {
                continue;
            }
            let Some(line) = tutor.shortest_win(&game) else { break };
            let attack = Attack::new(&game, &line);
            // An open three that only needs finishing is no puzzle.
            if attack.turns() > 2 {
                found.push((game.clone(), attack.themes(), attack.turns()));
            }
        }
        found.sort_by_key(|(_, themes, turns)| {
            abundance(&self.themes, &self.lengths, themes, *turns)
        });
        let (puzzle, turns) = found.into_iter().find_map(|(game, _, turns)| {
            let is_wanted = self.seen.insert(canonical(&game))
                && needs_thought(&mut tutor, &game)
                && tutor.is_proved(&game);
            Some((is_wanted.then(|| tutor.compose(&game, Goal::Win))??, turns))
        })?;
        self.count(&puzzle, turns);
        Some(puzzle)
    }

    /// A position in which fours would win for the opponent, and at most three moves hold.
    pub fn mine_defence(&mut self, record: &Record, stop: &AtomicBool) -> Option<Puzzle> {
        let mut game = end_of(record)?;
        let mut tutor = Tutor::new(&game, &mut self.engine, NODES / 4, stop);
        let mut found = vec![];
        while game.undo().is_some() {
            if game.board().stone_count() <= MOST_STONES
                && let Some(line) = tutor.opponents_fours(&game).filter(|line| line.len() > 1)
                && let Some(passed) = as_turn_of(&game, !game.to_move())
            {
                let attack = Attack::new(&passed, &line);
                found.push((game.clone(), [attack.threat()?.motif], attack.turns()));
            }
        }
        found.sort_by_key(|(_, themes, turns)| {
            abundance(&self.themes, &self.lengths, themes, *turns)
        });
        let (puzzle, turns) = found.into_iter().find_map(|(game, [threat], turns)| {
            // Plain threes are so common that they would crowd out all else.
            let count = |theme| self.themes.get(&theme).copied().unwrap_or(0);
            let is_scarce =
                threat != Motif::OpenFour || 2 * count(threat) <= self.lengths.values().sum();
            (is_scarce && self.seen.insert(canonical(&game)) && looks_narrow(&mut tutor, &game))
                .then_some(())?;
            let puzzle = tutor.compose_defence(&game, DEFENCE_NODES, MOST_DEFENCES)?;
            let is_playable = |action: &Action| {
                let best = tutor.search(&game, action.point().into_iter().collect());
                best.is_some_and(|best| best.score.win_rate() >= PLAYABLE)
            };
            puzzle.solution.iter().all(is_playable).then_some((puzzle, turns))
        })?;
        self.count(&puzzle, turns);
        Some(puzzle)
    }

    fn count(&mut self, puzzle: &Puzzle, turns: usize) {
        *self.lengths.entry(turns.min(LONG)).or_default() += 1;
        puzzle.themes.iter().for_each(|&theme| *self.themes.entry(theme).or_default() += 1);
    }
}

/// Wins of so many turns or more count as one length.
const LONG: usize = 7;

/// How many puzzles like this one there are already.
fn abundance(
    by_theme: &HashMap<Motif, usize>,
    by_length: &HashMap<usize, usize>,
    themes: &[Motif],
    turns: usize,
) -> usize {
    let rarest = themes.iter().map(|theme| by_theme.get(theme).copied().unwrap_or(0)).min();
    rarest.unwrap_or(0) + 2 * by_length.get(&turns.min(LONG)).copied().unwrap_or(0)
}

fn end_of(record: &Record) -> Option<Game> {
    let mut game = Game::new(record.rules);
    record.tree.moves().try_for_each(|played| game.play(played)).ok()?;
    Some(game)
}

/// Not if the first move is only a block, nor if the win would stand without any move.
fn needs_thought(tutor: &mut Tutor, game: &Game) -> bool {
    let passed = as_turn_of(game, !game.to_move());
    let best = passed.and_then(|passed| tutor.search(&passed, vec![]));
    winning_points(game, !game.to_move()).is_empty()
        && best.is_some_and(|best| best.score.mate().is_none_or(|stones| stones > 2))
}

/// A quick look by the engine, which spares the solver most positions: the game is open, and all but
/// a few moves are seen to lose. Fours may only put that off.
fn looks_narrow(tutor: &mut Tutor, game: &Game) -> bool {
    let is_open = |best: &Line| (PLAYABLE..1.0 - PLAYABLE).contains(&best.score.win_rate());
    if !tutor.search(game, vec![]).is_some_and(|best| is_open(&best)) {
        return false;
    }
    let is_no_four = |&point: &Point| {
        let mut next = game.clone();
        next.play(point).is_ok() && winning_points(&next, game.to_move()).is_empty()
    };
    let mut left: Vec<Point> = game.legal_points().filter(is_no_four).collect();
    (0..=MOST_DEFENCES).any(|_| {
        let best = tutor.search(game, left.clone()).filter(|best| best.score.mate().is_none());
        best.map(|best| left.retain(|&point| Some(point) != best.first().point())).is_none()
    })
}

fn canonical(game: &Game) -> String {
    let image = |symmetry: Symmetry| {
        let mut turned = Game::new(*game.rules());
        game.actions()
            .try_for_each(|action| turned.play(action.turned(symmetry)))
            .map(|()| turned.to_set_up())
            .ok()
    };
    Symmetry::of(game.rules()).filter_map(image).min().unwrap_or_default()
}
