//! Solving a position, and playing against its proof.

use narabe_book::Book;
use narabe_proof::{CheckOptions, CheckedHashes, Proof, ProofHash, ProofPlayer};
use narabe_rules::Status;
use narabe_solver::{CannotSolve, Method, Solver, Verdict};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::api::Call;
use crate::board::{self, Board, Side, Stone};
use crate::context::Context;
use crate::pool::lock;
use crate::position::{self, Position};
use crate::problem::{Answer, Code, Problem};
use crate::{Budget, CannotProve, Prover, SolverOptions};

/// The id of the proof that Black wins standard Gomoku. It is checked wherever narabe is tested.
const SHIPPED_ID: i64 = 0;
const SHIPPED: &[u8] = include_bytes!("../../assets/standard-15.proof");
const MEMORY: usize = if usize::BITS > 32 { 2 << 30 } else { 1 << 30 };

#[derive(Deserialize, TS)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Way {
    Vcf,
    Vct,
    Full,
}

#[derive(Deserialize, TS)]
pub(crate) struct Solve {
    position: Position,
    method: Way,
}

#[derive(Serialize, TS)]
pub(crate) struct Effort {
    nodes: u64,
    proved: usize,
}

#[derive(Serialize, TS)]
pub(crate) struct Solved {
    /// For the side to move.
    #[ts(type = r#""win" | "loss" | "draw" | "none" | "unknown""#)]
    result: String,
    line: Vec<Stone>,
    proof: Option<i64>,
    nodes: u64,
    seconds: f64,
}

impl Call for Solve {
    type Reply = Solved;
    type Update = Effort;

    fn run(self, context: &Context) -> Answer<Solved> {
        let game = self.position.game()?;
        let mut analyst = context.analyst()?;
        let method = match self.method {
            _ if game.is_in_opening() => Method::Full,
            Way::Vcf => Method::Fours,
            Way::Vct => Method::Threats,
            Way::Full => Method::Full,
        };
        let options = |method| SolverOptions {
            method,
            wants_shortest: method == Method::Fours,
            cores: context.app.platform.threads(),
            memory: MEMORY,
            ..SolverOptions::default()
        };
        let mut prover = match Prover::new(&game, options(method)) {
            // Any win is the nearest question where fours and threes are not all that forces.
            Err(CannotProve::Solver(CannotSolve::NoThreats(_))) => {
                Prover::new(&game, options(Method::Full))
            }
            other => other,
        }?;
        let report = |solver: &Solver| {
            context.send(&Effort { nodes: solver.nodes(), proved: solver.proved_positions() })
        };
        let solved =
            context.control(report, |control| prover.solve(&game, Budget::default(), control))?;
        let store = |proof: &Proof| {
            let win_rate = match solved.verdict {
                Verdict::Win => 1.0,
                Verdict::Loss => 0.0,
                _ => 0.5,
            };
            let database = context.database()?;
            let book = Book(&database);
            book.store_proof(&game, win_rate, solved.line.first().copied())?;
            book.back_up(&game, analyst.single_engine())?;
            Answer::Ok(database.add_proof(&game, &proof.to_bytes())?)
        };
        Ok(Solved {
            result: solved.verdict.to_string(),
            line: board::line(&game, &solved.line),
            proof: solved.proof.as_ref().map(store).transpose()?,
            nodes: solved.nodes,
            seconds: solved.elapsed.as_secs_f64(),
        })
    }
}

pub(super) fn file(id: i64, context: &Context) -> Answer<Vec<u8>> {
    if id == SHIPPED_ID {
        Ok(SHIPPED.into())
    } else {
        context.database()?.proof(id)?.ok_or(Problem::missing("proof"))
    }
}

pub(crate) struct OpenProof {
    id: i64,
    book: ProofPlayer,
}

/// Vouches for the built-in proof, which is as much a part of the program as the checker is.
struct BuiltIn;

impl CheckedHashes for BuiltIn {
    fn contains(&self, _: ProofHash) -> bool {
        true
    }

    fn insert(&self, _: ProofHash) {}
}

/// A library can come from anyone, so a proof in it is checked before it is played.
fn player(id: i64, context: &Context) -> Answer<ProofPlayer> {
    let proof = Proof::from_bytes(&file(id, context)?).map_err(Problem::bad_input)?;
    let known: &dyn CheckedHashes = if id == SHIPPED_ID { &BuiltIn } else { &context.app.checked };
    let may_go_on = &|_| context.check_wanted().is_ok();
    let threads = context.app.platform.threads();
    let options = CheckOptions { threads, may_go_on, ..Default::default() };
    let checked = proof.check(known, options);
    context.check_wanted()?;
    let checked = checked.map_err(|flaw| Problem::bad_input(format_args!("not valid: {flaw}")))?;
    checked.player().ok_or(Problem::bad_input("it proves a draw, and only a win can be walked"))
}

/// Plays these defences from a proof's position, each followed by the proof's answer.
#[derive(Deserialize, TS)]
pub(crate) struct Walk {
    proof: i64,
    defences: Vec<String>,
}

#[derive(Serialize, TS)]
pub(crate) struct Walked {
    board: Board,
    winner: Side,
    /// All moves since the proof's position.
    line: Vec<Stone>,
}

impl Call for Walk {
    type Reply = Walked;
    type Update = ();

    fn run(self, context: &Context) -> Answer<Walked> {
        let mut open = lock(&context.app.proof);
        let OpenProof { book, .. } = match open.take().filter(|open| open.id == self.proof) {
            Some(known) => open.insert(known),
            None => open.insert(OpenProof { id: self.proof, book: player(self.proof, context)? }),
        };
        let start = &book.start().clone();
        let winner = book.winner();
        let mut game = start.clone();
        let mut defences = self.defences.iter();
        loop {
            if game.status() == Status::Ongoing && game.to_move() == winner {
                let turn = book
                    .next_turn(&game)
                    .ok_or(Problem::new(Code::Failed, "the proof has no answer here"))?;
                turn.into_iter().try_for_each(|played| game.play(played))?;
            } else if let Some(defence) = defences.next() {
                position::play(&mut game, defence)?;
            } else {
                let line = board::line(start, &game.moves()[start.moves().len()..]);
                return Ok(Walked { board: Board::of(&game), winner: winner.into(), line });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_shipped_proof_is_the_one_that_is_verified() {
        let verified =
            std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../../proofs/standard-15.proof"));
        assert!(verified.unwrap() == super::SHIPPED);
    }
}
