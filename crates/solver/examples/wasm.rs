//! The engine and the solver as a WebAssembly module with no imports. `scripts/wasm.mjs` calls it.

// A name that JavaScript can call counts as unsafe, since two of them could clash.
#![allow(unsafe_code)]

use std::cell::{Cell, RefCell};

use narabe_engine::{Engine, Evaluation, Limits, Simd};
use narabe_rules::{Game, Point, RuleSet};
use narabe_solver::{Method, Options, Solver, Verdict};

thread_local! {
    static GAME: RefCell<Game> = Game::new(RuleSet::STANDARD).into();
    static NODES: Cell<u32> = const { Cell::new(0) };
}

/// Plays a stone, and says whether it was legal.
#[unsafe(no_mangle)]
pub extern "C" fn play(column: usize, row: usize) -> bool {
    GAME.with_borrow_mut(|game| Point::new(column, row).is_some_and(|at| game.play(at).is_ok()))
}

/// The ways to run the network in this build.
#[unsafe(no_mangle)]
pub extern "C" fn paths() -> usize {
    Simd::available().len()
}

/// The best point, as 32 × row + column, searched in one of those ways; -1 if there is none.
#[unsafe(no_mangle)]
pub extern "C" fn search(depth: u32, path: usize) -> i32 {
    let mut engine = Engine::new(Evaluation::Shipped, Simd::available()[path]);
    let limits = Limits { depth: Some(depth), ..Limits::default() };
    engine.set_hash_bytes(limits.useful_hash_bytes(1));
    let Ok(analysis) = GAME.with_borrow(|game| engine.search_untimed(game, &limits)) else {
        return -1;
    };
    NODES.set(analysis.nodes as u32);
    analysis.best().first().point().map_or(-1, |point| point.index() as i32)
}

/// The nodes of the last search.
#[unsafe(no_mangle)]
pub extern "C" fn nodes() -> u32 {
    NODES.get()
}

/// Whether the side to move is proved to win by threats, within so many nodes.
#[unsafe(no_mangle)]
pub extern "C" fn wins(nodes: u32) -> bool {
    let limits = narabe_solver::Limits { nodes: Some(nodes.into()), ..narabe_solver::Limits::NONE };
    GAME.with_borrow(|game| {
        Solver::new(game, Method::Threats, Options::default()).is_ok_and(|mut solver| {
            solver.solve(game, &limits, &mut |_| {}).verdict == Verdict::Win
        })
    })
}
