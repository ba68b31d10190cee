//! The solver: what it is asked, and what it answers.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use narabe_engine::{Engine, Evaluation, OtherGame, Simd};
use narabe_proof::{
    Aim, Certificate, CheckOptions, CheckedProof, Claim, Flaw, Goal, NodeId, Proof,
};
use narabe_rules::{Game, Move, Opening, RuleSet, Status};
use narabe_tactics::Setup;

use crate::Limits;
use crate::board::Board;
use crate::full::{OpenReplies, ProofTable};
use crate::goals::GOALS;
use crate::guide::Guide;
use crate::limits::NodeCounter;
use crate::prover::{Prover, ThreadState};
use crate::store::StrategyStore;
use crate::threats::{Length, ThreatResult, ThreatScope, ThreatSetups};

/// What counts as a win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// Every attacking move makes a four (VCF).
    Fours,
    /// After every attacking move, fours would win if the defender passed (VCT).
    Threats,
    /// Any win, loss or draw.
    Full,
}

/// What a solver may use.
#[derive(Clone)]
pub struct Options {
    /// For [`Method::Full`]; the others use one.
    pub threads: usize,
    /// The most bytes: by default 4 GiB, or 1 GiB where addresses have 32 bits. A search that needs
    /// more ends as [`Verdict::Unknown`].
    pub memory: usize,
    /// That of the engine, which advises the search. The threat search has its own network.
    pub evaluation: Evaluation,
    /// Whether a win by threats is to come with the shortest line.
    pub wants_shortest: bool,
}

impl Default for Options {
    fn default() -> Options {
        Options {
            threads: 1,
            memory: (4u64 << 30).try_into().unwrap_or(1 << 30),
            evaluation: Evaluation::Shipped,
            wants_shortest: false,
        }
    }
}

impl Options {
    /// The fewest bytes for each thread.
    pub const LEAST_MEMORY: usize = 4 << 20;

    /// As many of these threads as do well within so much memory.
    pub fn threads_within(memory: usize, most: usize) -> usize {
        most.min(memory / (64 << 20)).max(1)
    }
}

/// Why a solver cannot be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CannotSolve {
    /// The protocol has swaps or offers.
    #[error("the opening {0} cannot be solved: only none, pro and long-pro can")]
    Opening(Opening),
    /// Fours and threes are not all that forces in this game.
    #[error(
        "vcf and vct are for rows of five without captures, gravity or the handicap, not for {0}"
    )]
    NoThreats(RuleSet),
    /// The memory is too little for so many threads.
    #[error("too little memory: at least {} MiB are needed, {} for each thread", .0 >> 20, Options::LEAST_MEMORY >> 20)]
    Memory(usize),
    /// The network does not suit the rules.
    #[error(transparent)]
    Network(#[from] OtherGame),
}

/// The result for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// They win.
    Win,
    /// They lose.
    Loss,
    /// Neither side wins.
    Draw,
    /// They have no win of the kind that was asked for.
    None,
    /// A limit ran out.
    Unknown,
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&format!("{self:?}").to_lowercase())
    }
}

/// An answer.
#[non_exhaustive]
pub struct Solution {
    /// The result.
    pub verdict: Verdict,
    /// A game from the position that follows the proof; of a draw, the first move at most.
    pub line: Vec<Move>,
    /// Whether no win by the same method takes fewer stones than the line.
    pub is_shortest: bool,
    /// For a win, a loss or a draw. The checker has accepted it.
    pub certificate: Option<Certificate>,
    /// Why the checker refused what the search had found, which is a fault in the solver.
    pub flaw: Option<Flaw>,
}

impl Solution {
    /// An answer with no line and no proof.
    pub fn unproved(verdict: Verdict) -> Solution {
        Solution { verdict, line: vec![], is_shortest: false, certificate: None, flaw: None }
    }
}

/// Solves positions of one rule set and opening protocol, and remembers what it has proved.
pub struct Solver {
    pub(crate) rules: RuleSet,
    pub(crate) opening: Opening,
    pub(crate) method: Method,
    pub(crate) options: Options,
    pub(crate) store: StrategyStore,
    /// In the order of [`GOALS`].
    pub(crate) tables: [ProofTable; 4],
    /// One for each thread.
    pub(crate) engines: Vec<Engine>,
    threat_setups: ThreatSetups,
    /// Only for a board with gravity that fits a bitboard.
    pub(crate) connect_four: Option<Setup>,
    pub(crate) guide: Option<Guide>,
    pub(crate) nodes: AtomicU64,
    pub(crate) frontier: Vec<OpenReplies>,
    /// The last threat search has filled its tree.
    pub(crate) threats_are_full: bool,
}

impl Solver {
    /// A solver for the rules and the opening protocol of this game.
    pub fn new(game: &Game, method: Method, options: Options) -> Result<Solver, CannotSolve> {
        let rules = *game.rules();
        let opening = game.opening();
        let threads = if method == Method::Full { options.threads.max(1) } else { 1 };
        options.evaluation.check(&rules)?;
        if !Proof::allows(opening) {
            return Err(CannotSolve::Opening(opening));
        } else if method != Method::Full && !Setup::suits_fives(&rules) {
            return Err(CannotSolve::NoThreats(rules));
        } else if options.memory / threads < Options::LEAST_MEMORY {
            return Err(CannotSolve::Memory(threads * Options::LEAST_MEMORY));
        }
        let connect_four = (rules.has_gravity())
            .then(|| Setup::new(rules, &options.evaluation, Simd::best()))
            .filter(|setup| setup.position(&Game::new(rules)).bitboard().is_some());
        let engine = |thread| {
            let mut engine = Engine::new(options.evaluation.clone(), Simd::best());
            engine.set_hash_bytes(match thread {
                // The Connect Four solver has one transposition table for all threads: this
                // engine's.
                0 if connect_four.is_some() => options.memory / 8,
                _ => (options.memory / threads / 32).min(64 << 20),
            });
            engine
        };
        Ok(Solver {
            rules,
            opening,
            method,
            store: StrategyStore::new(),
            tables: GOALS.map(|_| ProofTable::new(rules.size(), options.memory / 32)),
            engines: (0..threads).map(engine).collect(),
            threat_setups: ThreatSetups::new(rules),
            connect_four,
            guide: None,
            nodes: 0.into(),
            frontier: vec![],
            threats_are_full: false,
            options,
        })
    }

    /// Takes advice from the proof of a win in a position like the one to be solved: on another
    /// board, with the centres laid on each other, or under other rules. It need not be valid.
    pub fn follow(&mut self, proof: &Proof) {
        self.guide = Some(Guide::new(proof, self.rules.size()));
    }

    /// The moves that it has made on the board. [`Limits::nodes`] is a limit to this.
    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    /// The positions that it has proved.
    pub fn proved_positions(&self) -> usize {
        self.tables.iter().map(|table| crate::store::lock(&table.solved).proved.len()).sum()
    }

    /// How much is left of the last search by [`Method::Full`], for the open goal that has had the most
    /// work: the open replies at the defender's first three turns, down the line that looks hardest.
    pub fn open_replies(&self) -> &[OpenReplies] {
        &self.frontier
    }

    /// Forgets all that it has found, and counts nodes from 0 again.
    pub fn clear(&mut self) {
        self.store = StrategyStore::new();
        self.nodes = 0.into();
        self.tables = GOALS.map(|_| ProofTable::new(self.rules.size(), self.options.memory / 32));
        self.guide.iter().for_each(Guide::forget_copies);
        if self.method != Method::Fours {
            self.engines.iter_mut().for_each(Engine::clear);
        }
    }

    /// Solves a position. `pause` is called every few seconds, while no thread works. Once a proof
    /// is found it is checked whatever the time, and only [`Limits::stop`] ends that.
    ///
    /// # Panics
    /// If the game has other rules than the solver.
    pub fn solve(
        &mut self,
        game: &Game,
        limits: &Limits,
        pause: &mut dyn FnMut(&Solver),
    ) -> Solution {
        assert_eq!(*game.rules(), self.rules);
        self.frontier.clear();
        self.threats_are_full = false;
        match game.status() {
            Status::Won(winner) if winner == game.to_move() => {
                self.certify(game, Claim::Win(NodeId::END), limits)
            }
            Status::Won(_) => self.certify(game, Claim::Loss(NodeId::END), limits),
            Status::Draw => self.certify(game, Claim::Draw([NodeId::END; 2]), limits),
            Status::Ongoing if self.method == Method::Full => {
                match self.search_goals(game, limits, pause) {
                    Some(claim) => self.certify(game, claim, limits),
                    None => Solution::unproved(Verdict::Unknown),
                }
            }
            Status::Ongoing => self.solve_by_threats(game, limits),
        }
    }

    pub(crate) fn certify(&self, game: &Game, claim: Claim, limits: &Limits) -> Solution {
        let certificate = Certificate { claim, strategies: self.store.strategies.clone() };
        let options = CheckOptions {
            threads: self.engines.len(),
            memory: self.options.memory / 4,
            most_steps: Some(u64::MAX),
            may_go_on: &|_| !narabe_worker::must_stop(limits.stop),
        };
        let checked = match CheckedProof::new(as_free_play(game), certificate.clone(), options) {
            Ok(checked) => checked,
            Err(flaw) => {
                let flaw = Some(flaw).filter(|_| !limits.stop.load(Relaxed));
                return Solution { flaw, ..Solution::unproved(Verdict::Unknown) };
            }
        };
        let verdict = match claim {
            Claim::Win(_) => Verdict::Win,
            Claim::Loss(_) => Verdict::Loss,
            Claim::Draw(_) => Verdict::Draw,
        };
        let line = checked.main_line();
        Solution { line, certificate: Some(certificate), ..Solution::unproved(verdict) }
    }

    pub(crate) fn scope(&self) -> ThreatScope {
        ThreatScope {
            has_threes: self.method == Method::Threats,
            is_exhaustive: true,
            length: Length::ANY,
            nodes: u64::MAX,
        }
    }

    pub(crate) fn thread_state(&self, game: &Game, goal: Goal) -> ThreadState {
        let memory = match self.method {
            Method::Full => (self.options.memory / self.engines.len() / 32).min(32 << 20),
            _ => self.options.memory / 4,
        };
        ThreadState::new(Board::new(&as_free_play(game), goal, &self.threat_setups, memory), memory)
    }

    /// Does some work on one thread.
    pub(crate) fn with_prover<T>(
        &mut self,
        state: &mut ThreadState,
        limits: &Limits,
        work: impl FnOnce(&mut Prover) -> T,
    ) -> T {
        let counter = &NodeCounter::new(*limits, &self.nodes);
        work(&mut Prover { state, engine: &mut self.engines[0], store: &self.store, counter })
    }

    fn solve_by_threats(&mut self, game: &Game, limits: &Limits) -> Solution {
        let scope = self.scope();
        let mut state = self.thread_state(game, Goal { prover: game.to_move(), aim: Aim::Win });
        let found =
            self.with_prover(&mut state, limits, |prover| match prover.find_threats(scope) {
                ThreatResult::Win(first) => prover.threaten(first, scope).ok_or(Verdict::Unknown),
                ThreatResult::None => Err(Verdict::None),
                ThreatResult::Unknown => Err(Verdict::Unknown),
            });
        let mut solution = found
            .map_or_else(Solution::unproved, |root| self.certify(game, Claim::Win(root), limits));
        if self.options.wants_shortest
            && solution.verdict == Verdict::Win
            && let Some(line) =
                self.with_prover(&mut state, limits, |prover| prover.shortest_line(scope))
        {
            solution.line = line;
            solution.is_shortest = true;
        }
        self.threats_are_full = state.threats.is_full();
        solution
    }
}

/// The checker refuses a protocol with swaps or offers, so one that is over is left out.
fn as_free_play(game: &Game) -> Game {
    let has_passed = |game: &Game| game.moves().last() == Some(&Move::Pass);
    let is_over = !Proof::allows(game.opening()) && !game.is_in_opening();
    let free = is_over.then(|| Game::parse(*game.rules(), &game.to_text()).ok()).flatten();
    free.filter(|free| has_passed(free) == has_passed(game)).unwrap_or_else(|| game.clone())
}
