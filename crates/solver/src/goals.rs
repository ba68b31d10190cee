//! Shares time slices among a position's four goals, and runs each slice on all threads.

use narabe_engine::Engine;
use narabe_proof::{Aim, Claim, Goal, STACK_BYTES};
use narabe_rules::{Color, Game};

use crate::adviser::Adviser;
use crate::full::{ProofTable, TimeSlice, Value};
use crate::key::Key;
use crate::limits::NodeCounter;
use crate::prover::{Prover, ThreadState};
use crate::{Limits, Solver};

/// The shortest and the longest time slice. Between slices the caller may save a checkpoint.
pub(crate) const SLICE_NODES: [u64; 2] = [20_000, 2_000_000];

/// The time divisor of a goal that the engine does not believe in.
const UNLIKELY: u64 = 256;
/// The engine judges the position again, four times as long, when the work has come to so many
/// times its last search.
const WORK_TO_ASK_AGAIN: u64 = 64;
const FIRST_ENGINE_NODES: u64 = 2_000;
/// About a second of analysis, so that a win which that announces reaches the solver too.
const MOST_ENGINE_NODES: u64 = 2_000_000;

pub(crate) const GOALS: [Goal; 4] = [
    Goal { prover: Color::Black, aim: Aim::Win },
    Goal { prover: Color::White, aim: Aim::Win },
    Goal { prover: Color::Black, aim: Aim::Hold },
    Goal { prover: Color::White, aim: Aim::Hold },
];

pub(crate) fn goal_index(prover: Color, aim: Aim) -> usize {
    prover.index() + if aim == Aim::Win { 0 } else { 2 }
}

/// The work on one goal.
struct GoalSearch {
    value: Value,
    nodes: u64,
    /// How many times less work it gets than the likeliest goal.
    time_divisor: u64,
    /// One for each thread.
    states: Vec<ThreadState>,
}

impl Solver {
    /// Shares the work among the goals that are still open, by how likely the engine finds them.
    pub(crate) fn search_goals(
        &mut self,
        game: &Game,
        limits: &Limits,
        pause: &mut dyn FnMut(&Solver),
    ) -> Option<Claim> {
        if let Some(bitboard) =
            self.connect_four.as_ref().and_then(|it| it.position(game).bitboard())
        {
            return self.solve_connect_four(game, bitboard, limits, pause);
        }
        let mover = game.to_move();
        let start = self.nodes();
        let known = |table: &ProofTable| table.probe(Key::of(game), &self.store);
        let mut searches = self.tables.each_ref().map(known).map(GoalSearch::new);
        let mut threats = self.root_threats(game);
        let mut engine_nodes = FIRST_ENGINE_NODES;
        self.share_time(game, limits, engine_nodes, &mut searches);
        loop {
            let value = |prover, aim| searches[goal_index(prover, aim)].value;
            match [
                value(mover, Aim::Win),
                value(!mover, Aim::Win),
                value(mover, Aim::Hold),
                value(!mover, Aim::Hold),
            ] {
                [Value::Proved(root), ..] => return Some(Claim::Win(root)),
                [_, Value::Proved(root), ..] => return Some(Claim::Loss(root)),
                [.., Value::Proved(own), Value::Proved(other)] => {
                    return Some(Claim::Draw([own, other]));
                }
                _ if limits.have_run_out(self.nodes()) || self.is_full() => return None,
                _ => {}
            }
            let spent = self.nodes() - start;
            if let Some(root) = self.search_root_threats(game, limits, &mut threats, spent) {
                return Some(Claim::Win(root));
            } else if spent > WORK_TO_ASK_AGAIN * engine_nodes && engine_nodes < MOST_ENGINE_NODES {
                engine_nodes *= 4;
                self.share_time(game, limits, engine_nodes, &mut searches);
            }
            let value = |prover, aim| searches[goal_index(prover, aim)].value;
            let is_worth_work = |&at: &usize| {
                let Goal { prover, aim } = GOALS[at];
                matches!(searches[at].value, Value::Open(_))
                    && match aim {
                        Aim::Win => {
                            !matches!(value(!prover, Aim::Hold), Value::Proved(_))
                                && value(prover, Aim::Hold) != Value::Disproved
                        }
                        Aim::Hold => value(!prover, Aim::Hold) != Value::Disproved,
                    }
            };
            let turn =
                |&at: &usize| (searches[at].nodes + SLICE_NODES[0]) * searches[at].time_divisor;
            let at = (0..GOALS.len()).filter(is_worth_work).min_by_key(turn)?;
            self.work(game, at, &mut searches[at], limits);
            let open = (0..GOALS.len()).filter(|&at| matches!(searches[at].value, Value::Open(_)));
            let busiest = open.max_by_key(|&at| searches[at].nodes);
            self.frontier = busiest.map_or(vec![], |at| self.tables[at].frontier(game, GOALS[at]));
            pause(self);
        }
    }

    /// Whether its memory is full, so that it can go no further.
    pub fn is_full(&self) -> bool {
        self.threats_are_full
            || self.store.bytes() + self.tables.iter().map(ProofTable::solved_bytes).sum::<usize>()
                > self.options.memory / 2
    }

    /// Sets the time divisors by a search of so many nodes, and passes on a win that it finds.
    fn share_time(
        &mut self,
        game: &Game,
        limits: &Limits,
        nodes: u64,
        searches: &mut [GoalSearch],
    ) {
        let counter = &NodeCounter::new(*limits, &self.nodes);
        let mut adviser = Adviser { engine: &mut self.engines[0], game, counter };
        let advice = adviser.ask(nodes, vec![]);
        if advice.score.mate() > Some(0) {
            self.tables[goal_index(game.to_move(), Aim::Win)].follow_forced_win(game, advice.best);
        }
        let for_mover = advice.score.win_rate();
        // Draws are seldom proved where many points are empty.
        let is_roomy = game.board().empty_points().count() > 100;
        for (Goal { prover, aim }, search) in GOALS.into_iter().zip(searches) {
            let win_rate = if prover == game.to_move() { for_mover } else { 1.0 - for_mover };
            search.time_divisor = match aim {
                Aim::Win if win_rate > 0.6 => 1,
                Aim::Win if win_rate > 0.4 => 2,
                Aim::Hold if !is_roomy && (0.02..0.98).contains(&win_rate) => 2,
                _ => UNLIKELY,
            };
        }
    }

    /// One time slice on a goal, by all threads.
    fn work(&mut self, game: &Game, at: usize, search: &mut GoalSearch, limits: &Limits) {
        let before = self.nodes();
        // The first slice ends many searches, and is too short to share.
        let threads = if search.nodes == 0 { 1 } else { self.engines.len() };
        // Threads wait for each other at the end of a slice, so theirs is longer.
        let longest = SLICE_NODES[1] * if threads > 1 { 2 } else { 1 };
        let nodes = (search.nodes / 2).clamp(SLICE_NODES[0], longest);
        let is_likely = search.time_divisor != UNLIKELY;
        // A goal that goes badly has huge estimates, and one search would take seconds from the others.
        let most_engine_nodes = if is_likely { 2 * nodes } else { nodes };
        search.states.resize_with(threads, || self.thread_state(game, GOALS[at]));
        let table = &self.tables[at];
        let store = &self.store;
        let all_nodes = &self.nodes;
        let advice = self.guide.as_ref().and_then(|guide| guide.start(GOALS[at], game));
        let prove = |(state, engine): (&mut ThreadState, &mut Engine), is_first: bool| {
            let counter = &NodeCounter::new(*limits, all_nodes);
            let mut prover = Prover { state, engine, store, counter };
            if is_first && let Some(strategy) = prover.block(nodes) {
                table.record(Key::of(game), Value::Proved(strategy));
            }
            let last_node = counter.all().max(before + nodes / 2) + nodes / 2;
            prover.prove(TimeSlice { table, advice, most_engine_nodes, is_likely, last_node })
        };
        let values = on_threads(search.states.iter_mut().zip(&mut self.engines), prove);
        let probe = values.iter().find(|value| !matches!(value, Value::Open(_)));
        search.value = *probe.unwrap_or(&values[0]);
        search.nodes += (self.nodes() - before).max(1);
    }
}

/// Gives each worker a thread, and tells it whether it is the first, which has the caller's. If the
/// system has no more threads to give, the work goes on with fewer.
pub(crate) fn on_threads<W: Send, T: Send>(
    mut workers: impl Iterator<Item = W>,
    work: impl Fn(W, bool) -> T + Sync,
) -> Vec<T> {
    std::thread::scope(|scope| {
        let first = workers.next().expect("there is one thread");
        let work = &work;
        let spawn = |worker| {
            let thread = std::thread::Builder::new().stack_size(STACK_BYTES);
            thread.spawn_scoped(scope, move || work(worker, false)).ok()
        };
        let helpers: Vec<_> = workers.map_while(spawn).collect();
        let results = helpers.into_iter().map(|helper| helper.join());
        let results = results.map(|it| it.unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        std::iter::once(work(first, true)).chain(results).collect()
    })
}

impl GoalSearch {
    fn new(known: Option<Value>) -> GoalSearch {
        GoalSearch {
            value: known.unwrap_or(Value::Open(0)),
            nodes: 0,
            time_divisor: 1,
            states: vec![],
        }
    }
}
