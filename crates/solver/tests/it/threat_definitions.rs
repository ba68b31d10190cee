//! The threat searches, held to the words of their definitions on small boards.

use std::collections::HashMap;

use crate::support::{Key, key, late_position, moves, rules, shown, solve};
use fastrand::Rng;
use narabe_rules::{Game, Move, RuleSet, Status};
use narabe_solver::{Method, Options, Solver, Verdict};

const ANY: usize = usize::MAX;

#[derive(Default)]
struct Definition {
    known: HashMap<(Key, bool, usize), bool>,
    /// When each move last decided a position: such moves are tried first, only to save time.
    last_use: HashMap<Move, usize>,
}

impl Definition {
    /// Whether the mover wins by threats within so many stones.
    fn wins(&mut self, game: &mut Game, has_threes: bool, stones: usize) -> bool {
        let key = (key(game), has_threes, stones);
        let attacker = game.to_move();
        if let Some(&known) = self.known.get(&key) {
            return known;
        }
        let later = if stones == ANY { ANY } else { stones.max(2) - 2 };
        let wins = match stones {
            1 => self.any_move(game, |_, game| game.status() == Status::Won(attacker)),
            _ if self.wins(game, false, if has_threes { stones } else { 1 }) => true,
            _ => self.any_move(game, |this, game| this.beats_defences(game, has_threes, later)),
        };
        *self.known.entry(key).or_insert(wins)
    }

    fn beats_defences(&mut self, game: &mut Game, has_threes: bool, stones: usize) -> bool {
        let attacker = !game.to_move();
        game.status() == Status::Ongoing
            && game.skip_stone()
            && (self.wins(game, false, if has_threes { ANY } else { 1 }), game.undo()).0
            && !self.any_move(game, |this, game| match game.status() {
                Status::Ongoing => !this.wins(game, has_threes, stones),
                status => status != Status::Won(attacker),
            })
    }

    fn any_move(&mut self, game: &mut Game, test: impl Fn(&mut Self, &mut Game) -> bool) -> bool {
        let mut moves = moves(game);
        moves.sort_by_cached_key(|played| std::cmp::Reverse(self.last_use.get(played).copied()));
        let found = moves.into_iter().find(|&played| {
            game.play(played).unwrap();
            (test(self, game), game.undo()).0
        });
        self.last_use.extend(found.map(|played| (played, self.known.len())));
        found.is_some()
    }
}

/// Nobody is about to make five.
fn calm_position(rules: RuleSet, random: &mut Rng) -> Game {
    let has_five = |game: &mut Game| Definition::default().wins(game, false, 1);
    loop {
        let mut game = late_position(rules, 18, random);
        if !has_five(&mut game) && game.skip_stone() && !(has_five(&mut game), game.undo()).0 {
            return game;
        }
    }
}

#[test]
fn threat_searches_keep_to_their_definitions() {
    hold_to_definitions(25);
}

#[test]
#[ignore = "slow: `.ci/slow` runs it"]
fn threat_searches_keep_to_their_definitions_in_many_positions() {
    hold_to_definitions(100);
}

fn hold_to_definitions(positions: usize) {
    for name in ["freestyle", "standard", "renju", "caro", "omok"] {
        let rules = rules(name, "7");
        let mut random = Rng::with_seed(3);
        let options = Options { wants_shortest: true, ..Options::default() };
        let mut solvers = [Method::Fours, Method::Threats]
            .map(|method| Solver::new(&Game::new(rules), method, options.clone()).unwrap());
        let mut long_wins = 0;
        for _ in 0..positions {
            let mut game = calm_position(rules, &mut random);
            let mut truth = Definition::default();
            let shown = shown(&game);
            for (solver, has_threes) in solvers.iter_mut().zip([false, true]) {
                let solution = solve(solver, &game);
                let mut wins_in = |stones| truth.wins(&mut game, has_threes, stones);
                let verdict = if wins_in(ANY) { Verdict::Win } else { Verdict::None };
                assert_eq!(solution.verdict, verdict, "{shown}");
                if let stones @ 3.. = solution.line.len() {
                    assert!(solution.is_shortest, "{shown}");
                    assert!(wins_in(stones) && !wins_in(stones - 2), "{shown}");
                    long_wins += usize::from(stones >= 5);
                }
            }
        }
        assert!(long_wins >= positions / 20, "{name}: {long_wins}");
    }
}
