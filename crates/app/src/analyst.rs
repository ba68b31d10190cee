//! The one way to analyse a position, to choose a move, and to review a game.

use narabe_book::{BookMove, MoveSource};
use narabe_engine::openings::distinct_points;
use narabe_engine::{
    CannotSearch, Engine, Evaluation, Level, Limits, OtherGame, Prediction, Program, Ranking, Simd,
    TooLittleMemory,
};
use narabe_formats::{Record, Refusal};
use narabe_rules::Game;
use narabe_study::{Progress, Review, Reviewer};

use crate::{Analysis, Budget, Choice, Control, Player, Query, Request, Value};

/// The tables and networks of a review's solvers, which are resident beside what they keep.
const SOLVER_TABLES: usize = 20 << 20;
/// With no hash table, a review's searches are too weak to grade moves.
const LEAST_REVIEW_HASH: usize = 2 << 20;

/// What an engine may use.
#[derive(Clone)]
pub struct EngineOptions {
    /// How many threads search.
    pub threads: usize,
    /// The most bytes for the whole process; without it, what each search can use.
    pub memory: Option<usize>,
    /// The network.
    pub evaluation: Evaluation,
    /// The instructions that it runs on.
    pub simd: Simd,
    /// Whether an analysis builds on those before it. If not, then with one thread and no time its
    /// answer depends on the position alone.
    pub remembers: bool,
}

impl Default for EngineOptions {
    fn default() -> EngineOptions {
        EngineOptions {
            threads: 1,
            memory: None,
            evaluation: Evaluation::Shipped,
            simd: Simd::best(),
            remembers: false,
        }
    }
}

impl EngineOptions {
    /// If the memory has a limit, what that leaves beyond the least that a review needs.
    pub fn spare_for_review(&self) -> Result<Option<usize>, CannotReview> {
        let least = Program::Narabe.least_memory(self.threads)
            + LEAST_REVIEW_HASH
            + SOLVER_TABLES
            + Reviewer::LEAST_MEMORY;
        self.memory
            .map(|limit| limit.checked_sub(least).ok_or(CannotReview::Memory(least)))
            .transpose()
    }
}

/// Why a game gets no review.
#[derive(Debug, thiserror::Error)]
pub enum CannotReview {
    /// The referee refuses the record.
    #[error(transparent)]
    Record(#[from] Refusal),
    /// The network does not suit the rules.
    #[error(transparent)]
    Network(#[from] OtherGame),
    /// The limit leaves the solvers too little.
    #[error("too little memory: a review needs at least {} MiB", .0 >> 20)]
    Memory(usize),
}

/// The engine, as users ask it things.
pub struct Analyst {
    engine: Engine,
    options: EngineOptions,
    hash_bytes: Option<usize>,
    book: Option<Box<dyn MoveSource>>,
}

impl Default for Analyst {
    fn default() -> Analyst {
        Analyst::new(EngineOptions::default()).expect("no limit is too little")
    }
}

impl Analyst {
    /// An analyst that has searched nothing yet.
    pub fn new(options: EngineOptions) -> Result<Analyst, TooLittleMemory> {
        let within = |memory| Program::Narabe.hash_bytes_within(memory, options.threads);
        let hash_bytes = options.memory.map(within).transpose()?;
        let mut engine = Engine::new(options.evaluation.clone(), options.simd);
        engine.set_threads(options.threads);
        Ok(Analyst { engine, options, hash_bytes, book: None })
    }

    /// Changes the threads and the memory. A hash table of another size starts empty.
    pub fn set_resources(&mut self, threads: usize, memory: usize) -> Result<(), TooLittleMemory> {
        self.hash_bytes = Some(Program::Narabe.hash_bytes_within(memory, threads)?);
        (self.options.threads, self.options.memory) = (threads, Some(memory));
        Ok(())
    }

    /// Wherever this proof or library has a move, that is the answer, at any level.
    pub fn follow(&mut self, book: Option<Box<dyn MoveSource>>) {
        self.book = book;
    }

    /// Ranks what the player to act can do: moves, or steps of the opening protocol.
    pub fn analyse(
        &mut self,
        game: &Game,
        query: &Query,
        control: Control<Analysis>,
    ) -> Result<Analysis, CannotSearch> {
        self.engine.check(game.rules())?;
        if let Some(chosen) = self.consult_book(game) {
            return Ok(chosen.into());
        }
        let mut limits = query.budget.or(Budget::USUAL).limits();
        limits.lines = query.lines;
        limits.moves.clone_from(&query.moves);
        let mut game = game.clone();
        if query.is_for_fifths {
            if limits.moves.is_empty() {
                limits.moves = distinct_points(&game, &[]);
            }
            game.end_opening();
        }
        self.prepare_analysis(self.hash_bytes_for(&limits, self.options.threads));
        let Control { elapsed, stop, report } = control;
        let report = &mut |ranking: &Ranking| report(&ranking.into());
        let control = Control { elapsed, stop, report }.into();
        Ok((&self.engine.analyse(&game, &limits, control, query.seed)?).into())
    }

    /// Grades the main line, up to so many moves. The budget is for each search, and with no
    /// limit it is [`Reviewer::USUAL_NODES`].
    pub fn review(
        &mut self,
        record: &Record,
        most_moves: usize,
        budget: Budget,
        control: Control<Progress>,
    ) -> Result<Review, CannotReview> {
        self.engine.check(&record.rules)?;
        let limits = budget.or(Budget::nodes(Reviewer::USUAL_NODES)).limits();
        let (hash_bytes, memory) = self.share_with_solvers(&limits)?;
        self.prepare_analysis(hash_bytes);
        let evaluation = self.options.evaluation.clone();
        let mut reviewer = Reviewer { engine: &mut self.engine, evaluation, memory };
        Ok(reviewer.review(record, most_moves, &limits, control.into())?)
    }

    /// The bytes for the hash table, and for a review's solvers.
    fn share_with_solvers(&self, limits: &Limits) -> Result<(usize, usize), CannotReview> {
        Ok(match self.options.spare_for_review()? {
            Some(spare) => (LEAST_REVIEW_HASH + spare / 4, Reviewer::LEAST_MEMORY + spare / 4 * 3),
            None => (self.hash_bytes_for(limits, self.options.threads), Reviewer::USUAL_MEMORY),
        })
    }

    /// What the network says of a position, with no search.
    pub fn evaluate(&mut self, game: &Game) -> Result<Prediction, OtherGame> {
        self.engine.check(game.rules())?;
        Ok(self.engine.evaluate(game))
    }

    /// The engine itself, with a hash table that suits such searches.
    pub fn engine(&mut self, budget: Budget) -> &mut Engine {
        self.fit(&budget.limits(), self.options.threads);
        &mut self.engine
    }

    /// For many short searches of the caller's own, which one thread does best.
    pub(crate) fn single_engine(&mut self) -> &mut Engine {
        self.fit(&Budget::USUAL.limits(), 1);
        &mut self.engine
    }

    pub(crate) fn evaluation(&self) -> &Evaluation {
        &self.options.evaluation
    }

    fn consult_book(&mut self, game: &Game) -> Option<BookMove> {
        self.book.as_mut()?.book_move(game)
    }

    fn prepare_analysis(&mut self, hash_bytes: usize) {
        self.engine.set_threads(self.options.threads);
        self.engine.set_hash_bytes(hash_bytes);
        if !self.options.remembers {
            self.engine.clear();
        }
    }

    fn fit(&mut self, limits: &Limits, threads: usize) {
        self.engine.set_threads(threads);
        self.engine.set_hash_bytes(self.hash_bytes_for(limits, threads));
    }

    fn hash_bytes_for(&self, limits: &Limits, threads: usize) -> usize {
        self.hash_bytes.unwrap_or(limits.useful_hash_bytes(threads))
    }
}

impl Player for Analyst {
    fn act(&mut self, request: Request, control: Control<()>) -> Result<Choice, CannotSearch> {
        let Request { game, level, budget, clock, seed } = request;
        self.engine.check(game.rules())?;
        if let Some(chosen) = self.consult_book(game).or_else(|| narabe_book::proposal(game, seed))
        {
            return Ok(Choice { value: Some(Value::from(&chosen)), actions: chosen.actions });
        }
        let limits = match &clock {
            Some(clock) => budget.or(Budget::ON_A_CLOCK).limits_on(clock),
            None => budget.or(Budget::USUAL).limits(),
        };
        let report = &mut |_: &_| {};
        let control = Control { elapsed: control.elapsed, stop: control.stop, report }.into();
        if level == Level::FULL {
            self.fit(&limits, self.options.threads);
            let decision = self.engine.decide(game, &limits, control, seed)?;
            Ok(Choice { actions: decision.actions, value: Some(Value::Score(decision.score)) })
        } else {
            // A level's few nodes are counted for one thread.
            self.fit(&limits, 1);
            let actions = self.engine.decide_at(level, game, &limits, control, seed)?;
            Ok(Choice { actions, value: None })
        }
    }
}
