//! The engine: what lasts from search to search, and the threads of one.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use narabe_net::Simd;
use narabe_rules::{Action, Ban, Game, IllegalMove, Move, Point, RuleSet, Status, Task};
use narabe_tactics::{Evaluation, Family, OtherGame, Position, Setup, Visitor};

use crate::history::History;
use crate::openings::distinct_points;
use crate::search::{Search, Shared};
use crate::transposition::TranspositionTable;
use crate::{Analysis, Control, Limits, Overrides, Tuning};

/// Why a search does not start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CannotSearch {
    /// Somebody has won, or it is a draw.
    #[error("the game is over: {0}")]
    GameOver(Status),
    /// One of [`Limits::moves`] cannot be played.
    #[error("{0}: {1}")]
    IllegalMove(Point, IllegalMove),
    /// One of [`Limits::moves`] is a foul.
    #[error("{0}: the point is a foul ({1})")]
    Foul(Point, Ban),
    /// The network does not suit the rules.
    #[error(transparent)]
    Network(#[from] OtherGame),
}

/// Searches positions, of any rule set, and remembers what it has found.
pub struct Engine {
    evaluation: Evaluation,
    simd: Simd,
    setup: Option<Setup>,
    pub(crate) table: TranspositionTable,
    hash_bytes: usize,
    /// One for each thread.
    histories: Vec<History>,
    overrides: Overrides,
}

impl Default for Engine {
    fn default() -> Engine {
        Engine::new(Evaluation::Shipped, Simd::best())
    }
}

impl Engine {
    /// The most threads that a search uses.
    pub const MAX_THREADS: usize = 256;
    const DEFAULT_HASH_BYTES: usize = 16 << 20;

    /// An engine with one thread and a 16 MiB hash table.
    pub fn new(evaluation: Evaluation, simd: Simd) -> Engine {
        Engine {
            evaluation,
            simd,
            setup: None,
            table: TranspositionTable::new(Self::DEFAULT_HASH_BYTES),
            hash_bytes: Self::DEFAULT_HASH_BYTES,
            histories: vec![History::new()],
            overrides: Overrides::default(),
        }
    }

    /// Sets the number of threads, from 1 to [`MAX_THREADS`](Self::MAX_THREADS).
    pub fn set_threads(&mut self, threads: usize) {
        self.histories.resize_with(threads.clamp(1, Self::MAX_THREADS), History::new);
        self.histories.shrink_to_fit();
    }

    /// Searches every game with these numbers in place of the usual ones.
    #[doc(hidden)]
    pub fn set_tuning(&mut self, overrides: Overrides) {
        self.overrides = overrides;
    }

    /// Sets the hash table's size. A new size empties it.
    pub fn set_hash_bytes(&mut self, bytes: usize) {
        if bytes != self.hash_bytes {
            self.hash_bytes = bytes;
            self.clear();
        }
    }

    /// Refuses rules that the network cannot judge.
    pub fn check(&self, rules: &RuleSet) -> Result<(), OtherGame> {
        self.evaluation.check(rules)
    }

    /// The share of the hash table that is in use, from 0 to 1.
    pub fn hash_usage(&self) -> f64 {
        self.table.usage()
    }

    /// Forgets all earlier searches.
    pub fn clear(&mut self) {
        // The old table goes first, so that the two are never resident together.
        self.table = TranspositionTable::new(0);
        self.table = TranspositionTable::new(self.hash_bytes);
        self.histories.fill_with(History::new);
    }

    /// Builds the tables for a rule set now, so that the first search need not.
    pub fn prepare(&mut self, rules: &RuleSet) {
        self.setup(rules);
    }

    pub(crate) fn setup(&mut self, rules: &RuleSet) -> &Setup {
        self.setup.take_if(|setup| setup.rules() != rules);
        self.setup.get_or_insert_with(|| Setup::new(*rules, &self.evaluation, self.simd))
    }

    /// Searches with a clock that stands still, so only nodes and depth limit it.
    pub fn search_untimed(
        &mut self,
        game: &Game,
        limits: &Limits,
    ) -> Result<Analysis, CannotSearch> {
        let elapsed = &|| Duration::ZERO;
        let stop = &AtomicBool::new(false);
        self.search(game, limits, Control { elapsed, stop, report: &mut |_| {} })
    }

    /// Finds the best moves. Of an opening protocol it heeds only the square for the next stone, so
    /// it announces no result while more steps are to come; [`analyse`](Self::analyse) does the rest.
    /// To ponder, search the opponent's position with no limit, and stop when their move comes: the
    /// next search finds the work in the hash table.
    pub fn search(
        &mut self,
        game: &Game,
        limits: &Limits,
        control: Control,
    ) -> Result<Analysis, CannotSearch> {
        if game.status() != Status::Ongoing {
            return Err(CannotSearch::GameOver(game.status()));
        }
        check_points(game, &limits.moves, Action::from)?;
        let mut limits = limits.clone();
        if limits.moves.is_empty() {
            if game.is_in_opening() && matches!(game.task(), Task::Play(_) | Task::Propose(_)) {
                limits.moves = game.legal_points().collect();
            } else if limits.lines <= 1 && Family::of(game.rules()).is_none() {
                // A search to the end of the game should not prove the same thing twice.
                limits.moves = distinct_points(game, &[]);
            } else if limits.lines <= 1 && game.board().stone_count() == 0 {
                // Away from the edges a network sees no difference, but people expect the centre.
                limits.moves.push(game.rules().size().centre());
            }
        }
        let setup = self.setup(game.rules()).clone();
        let last_move = game.moves().last().copied();
        let tuning = Tuning::nearest(&self.overrides.values(game.rules()));
        let Control { elapsed, stop, report } = control;
        let report = &mut |analysis: &Analysis| match game.is_in_opening() {
            true => report(&analysis.clone().under_opening(game)),
            false => report(analysis),
        };
        let control = Control { elapsed, stop, report };
        let run = Run { engine: self, last_move, tuning, limits: &limits, control };
        Ok(setup.visit(game, run).under_opening(game))
    }

    /// Lazy SMP: the helpers search the same position, and help only by filling the hash table.
    fn run<P: Position + Clone>(
        &mut self,
        position: P,
        last_move: Option<Move>,
        tuning: Tuning,
        limits: &Limits,
        control: Control,
    ) -> Analysis {
        if limits.time.is_some() && limits.useful_hash_bytes(1) >= self.hash_bytes / 2 {
            self.table.ask_for_huge_pages();
        }
        self.table.age();
        self.histories.iter_mut().for_each(History::age);
        let shared = &Shared::new(&self.table, limits, last_move, tuning, self.histories.len());
        let (history, helpers) = self.histories.split_first_mut().expect("there is one thread");
        let mut analysis = std::thread::scope(|scope| {
            for (number, history) in helpers.iter_mut().enumerate() {
                let position = position.clone();
                let help = move || Search::new(position, history, shared, None).deepen(number + 1);
                // If the system has no more threads to give, the search goes on with fewer.
                if std::thread::Builder::new().spawn_scoped(scope, help).is_err() {
                    break;
                }
            }
            let Control { elapsed, stop, report } = control;
            let control = Some(Control { elapsed, stop, report });
            let analysis = Search::new(position, history, shared, control).deepen(0);
            shared.is_over.store(true, Relaxed);
            analysis
        });
        analysis.nodes = shared.nodes.load(Relaxed);
        analysis
    }
}

/// Refuses the first point whose action is illegal or a foul.
pub(crate) fn check_points(
    game: &Game,
    points: &[Point],
    action_on: impl Fn(Point) -> Action,
) -> Result<(), CannotSearch> {
    points.iter().try_for_each(|&point| {
        game.check(action_on(point)).map_err(|cause| CannotSearch::IllegalMove(point, cause))?;
        game.ban(point).map_or(Ok(()), |ban| Err(CannotSearch::Foul(point, ban)))
    })
}

/// A search that waits to learn the type of its position.
struct Run<'a, 'b> {
    engine: &'a mut Engine,
    last_move: Option<Move>,
    tuning: Tuning,
    limits: &'a Limits,
    control: Control<'b>,
}

impl Visitor for Run<'_, '_> {
    type Output = Analysis;

    fn visit<P: Position + Clone + 'static>(self, position: P) -> Analysis {
        self.engine.run(position, self.last_move, self.tuning, self.limits, self.control)
    }
}
