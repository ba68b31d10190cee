//! The one way to solve a position.

use std::time::Duration;

use narabe_engine::Evaluation;
use narabe_proof::{Flaw, Proof};
use narabe_rules::{Color, Game, Move, Opening};
use narabe_solver::{
    CannotSolve, Limits, Method, OpenReplies, Options, Solution, Solver, Survey, Verdict,
};

use crate::{Budget, Code, Control, Problem};

/// What to look for, and what the solver may use.
#[derive(Clone)]
pub struct SolverOptions {
    /// What counts as a win.
    pub method: Method,
    /// Whether a win by threats is to come with its shortest line.
    pub wants_shortest: bool,
    /// Whether every move is to be solved too.
    pub wants_survey: bool,
    /// Without it, as many of the cores as do well within the memory.
    pub threads: Option<usize>,
    /// The machine's.
    pub cores: usize,
    /// The most bytes.
    pub memory: usize,
    /// What guides the search.
    pub evaluation: Evaluation,
    /// Whether a solve builds on the work before it. If not, its answer depends on the position alone.
    pub remembers: bool,
}

impl Default for SolverOptions {
    fn default() -> SolverOptions {
        let Options { memory, evaluation, .. } = Options::default();
        SolverOptions {
            method: Method::Full,
            wants_shortest: false,
            wants_survey: false,
            threads: None,
            cores: 1,
            memory,
            evaluation,
            remembers: false,
        }
    }
}

/// Why there is no answer.
#[derive(Debug, thiserror::Error)]
pub enum CannotProve {
    /// The method or the memory does not suit the game.
    #[error(transparent)]
    Solver(#[from] CannotSolve),
    /// The shortest win is asked of the full search.
    #[error("it needs the method vcf or vct")]
    Shortest,
    /// A swap or an offer is still to come, and a proof has no way to say one.
    #[error(
        "the opening {0} is not over: take its remaining steps first, or solve without an opening"
    )]
    InProtocol(Opening),
    /// A threat search knows nothing of the zones of `pro`.
    #[error("vcf and vct start after the opening's third move")]
    ThreatsInOpening,
    /// A proof names its position by moves or by a set-up, and neither gives this one.
    #[error("a proof cannot name this position: a set-up does not tell that a pass was just made")]
    Unnameable,
    /// A set-up is to be split.
    #[error("only a position of moves can be split, not a set-up")]
    SetUp,
    /// A fault in the solver.
    #[error("the checker refused the proof: {0}")]
    Flawed(Flaw),
}

impl From<CannotProve> for Problem {
    fn from(cause: CannotProve) -> Problem {
        let code = match cause {
            CannotProve::Flawed(_) => Code::Failed,
            CannotProve::InProtocol(_) => Code::InProtocol,
            _ => Code::BadInput,
        };
        Problem::new(code, cause)
    }
}

/// An answer, for the side to move.
pub struct Solved {
    /// The result.
    pub verdict: Verdict,
    /// A game from the position that follows the proof; of a draw, the first move at most.
    pub line: Vec<Move>,
    /// Whether no win by the same method takes fewer stones than the line.
    pub is_shortest: bool,
    /// For a win, a loss or a draw. The checker has accepted it.
    pub proof: Option<Proof>,
    /// The result of each move, if that was asked for.
    pub survey: Option<Survey>,
    /// If a full search has not ended, how much was left of it.
    pub open: Vec<OpenReplies>,
    /// Whether it is unknown because the memory ran out.
    pub is_out_of_memory: bool,
    /// The moves made on the board.
    pub nodes: u64,
    /// The time that it took.
    pub elapsed: Duration,
}

impl Solved {
    /// Of a solution of this game, from wherever it comes.
    pub fn new(
        game: &Game,
        solution: Solution,
        nodes: u64,
        elapsed: Duration,
    ) -> Result<Solved, CannotProve> {
        let Solution { verdict, line, is_shortest, certificate, flaw, .. } = solution;
        if let Some(flaw) = flaw {
            return Err(CannotProve::Flawed(flaw));
        }
        let (position, game) = as_in_a_proof(game)?;
        let proof = certificate.map(|certificate| Proof { position, game, certificate });
        Ok(Solved {
            verdict,
            line,
            is_shortest,
            proof,
            survey: None,
            open: vec![],
            is_out_of_memory: false,
            nodes,
            elapsed,
        })
    }
}

/// The solver, as users ask it things.
pub struct Prover {
    solver: Solver,
    options: SolverOptions,
}

impl Prover {
    /// For positions with this game's rules and opening protocol.
    pub fn new(game: &Game, options: SolverOptions) -> Result<Prover, CannotProve> {
        let SolverOptions { method, wants_shortest, memory, .. } = options;
        if wants_shortest && method == Method::Full {
            return Err(CannotProve::Shortest);
        }
        let threads = options.threads.unwrap_or(Options::threads_within(memory, options.cores));
        let evaluation = options.evaluation.clone();
        let free = Game::new(*game.rules());
        let terms = if Proof::allows(game.opening()) { game } else { &free };
        let solver =
            Solver::new(terms, method, Options { threads, memory, evaluation, wants_shortest })?;
        Ok(Prover { solver, options })
    }

    /// For its checkpoints, its guide, and work that is split.
    pub fn solver(&mut self) -> &mut Solver {
        &mut self.solver
    }

    /// The position as [`Solver::split`] takes it. Its jobs are named by their moves.
    pub fn position_to_split(game: &Game) -> Result<Game, CannotProve> {
        let (_, game) = as_in_a_proof(game)?;
        let is_set_up = game.moves().is_empty() && game.to_text().contains('/');
        if is_set_up { Err(CannotProve::SetUp) } else { Ok(game) }
    }

    /// Solves a position, within the budget's time and nodes. It reports every few seconds, while
    /// no thread works. The calling thread needs a [deep stack](narabe_proof::STACK_BYTES).
    pub fn solve(
        &mut self,
        game: &Game,
        budget: Budget,
        control: Control<Solver>,
    ) -> Result<Solved, CannotProve> {
        let game = &as_in_a_proof(game)?.1;
        if self.options.method != Method::Full && game.is_in_opening() {
            return Err(CannotProve::ThreatsInOpening);
        }
        if !self.options.remembers && self.solver.nodes() > 0 {
            self.solver.clear();
        }
        let before = self.solver.nodes();
        let Control { elapsed, stop, report } = control;
        let nodes = budget.nodes.map(|nodes| nodes.saturating_add(before));
        let limits = Limits { nodes, time: budget.time, elapsed, stop };
        let solution = self.solver.solve(game, &limits, report);
        let is_open = solution.verdict == Verdict::Unknown;
        let open = if is_open { self.solver.open_replies().to_vec() } else { vec![] };
        let lacks_shortest = self.options.wants_shortest
            && solution.verdict == Verdict::Win
            && !solution.is_shortest;
        let is_out_of_memory = (is_open || lacks_shortest) && self.solver.is_full();
        let survey = self.options.wants_survey.then(|| self.solver.survey(game, &limits, report));
        Ok(Solved {
            survey,
            open,
            is_out_of_memory,
            ..Solved::new(game, solution, self.solver.nodes() - before, elapsed())?
        })
    }
}

/// The text by which a proof names a position, and the game that a checker makes of that text.
/// Once an opening protocol is over, play is free.
fn as_in_a_proof(game: &Game) -> Result<(String, Game), CannotProve> {
    let is_allowed = Proof::allows(game.opening());
    if game.is_in_opening() && !is_allowed {
        return Err(CannotProve::InProtocol(game.opening()));
    }
    let text = game.to_text();
    let has_passed = |game: &Game| game.moves().last() == Some(&Move::Pass);
    let is_same = |named: &Game| {
        named.is_in_opening() == game.is_in_opening() && has_passed(named) == has_passed(game)
    };
    // A record may have broken its protocol, and then only free play reaches the position.
    let openings = is_allowed.then_some(game.opening()).into_iter().chain([Opening::NONE]);
    let named = openings
        .filter_map(|opening| Game::parse_with_opening(*game.rules(), opening, &text).ok())
        .find(is_same);
    Ok((text, named.ok_or(CannotProve::Unnameable)?))
}

/// Exactly what a proof claims, as a sentence.
pub fn describe_proof(Proof { position, game, certificate }: &Proof) -> String {
    let name = |color: Color| ["Black", "White"][color.index()];
    let rules = game.rules();
    let result = match certificate.claim.winner(game.to_move()) {
        Some(winner) => format!("{} wins", name(winner)),
        None => "Neither side wins".into(),
    };
    let opening = match game.opening() {
        Opening::NONE => String::new(),
        opening => format!(" with the opening {opening}"),
    };
    let from = match position.split_whitespace().collect::<Vec<_>>().join(" ") {
        text if text.is_empty() => "the empty board".into(),
        text => format!("{text}, with {} to move", name(game.to_move())),
    };
    format!("{result} {rules} on {}{opening}, from {from}.", rules.size())
}
