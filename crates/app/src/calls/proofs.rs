//! Solving a position, and playing against its proof.

use base64::prelude::{BASE64_STANDARD, Engine};
use narabe_book::Book;
use narabe_proof::{CheckOptions, CheckedHashes, Proof, ProofHash, ProofPlayer};
use narabe_rules::{Action, Status};
use narabe_solver::{CannotSolve, Method, Solver, Verdict};
use narabe_view::board::{self, Board, Side, Stone};
use narabe_view::position::{self, Position};
use narabe_view::{Answer, Code, Problem};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::analysis::back_up;
use super::files::File;
use crate::api::{Errand, Search};
use crate::pool::lock;
use crate::searcher::Searching;
use crate::{Budget, CannotProve, Library, Prover, SolverOptions};

const MOST_MIB: usize = 2048;
/// Ids that no library gives out.
const STANDARD_ID: i64 = 0;
const RENJU_ID: i64 = -1;

/// The proofs that Black wins standard Gomoku and renju. They are checked wherever narabe is tested.
fn shipped(id: i64) -> Option<&'static [u8]> {
    match id {
        STANDARD_ID => Some(narabe_worker::built_in!("../../assets", "standard-15.proof")),
        RENJU_ID => Some(narabe_worker::built_in!("../../assets", "renju-15.proof")),
        _ => None,
    }
}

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
    /// The memory that it had, in MiB, if that has run out.
    ran_out_of: Option<usize>,
    proof: Option<i64>,
    nodes: u64,
    seconds: f64,
}

impl Search for Solve {
    type Reply = Solved;
    type Update = Effort;

    async fn run(self, context: &Searching<'_>) -> Answer<Solved> {
        let game = self.position.game()?;
        let mut analyst = context.analyst()?;
        let method = match self.method {
            _ if game.is_in_opening() => Method::Full,
            Way::Vcf => Method::Fours,
            Way::Vct => Method::Threats,
            Way::Full => Method::Full,
        };
        let mebibytes = context.platform().capacity().memory.min(MOST_MIB);
        let options = |method| SolverOptions {
            method,
            wants_shortest: method == Method::Fours,
            cores: context.platform().threads(),
            memory: mebibytes << 20,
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
            context
                .caller
                .send(&Effort { nodes: solver.nodes(), proved: solver.proved_positions() })
        };
        let solved =
            context.control(report, |control| prover.solve(&game, Budget::default(), control))?;
        drop(prover);
        let mut proof = None;
        if let Some(made) = &solved.proof {
            let store = StoreProof {
                position: self.position.clone(),
                win_rate: match solved.verdict {
                    Verdict::Win => 1.0,
                    Verdict::Loss => 0.0,
                    _ => 0.5,
                },
                first: solved.line.first().map(ToString::to_string),
                base64: BASE64_STANDARD.encode(made.to_bytes()),
            };
            proof = Some(context.ask(store).await?);
            back_up(self.position, &mut analyst, context).await?;
        }
        Ok(Solved {
            result: solved.verdict.to_string(),
            line: board::line(&game, &solved.line),
            ran_out_of: solved.is_out_of_memory.then_some(mebibytes),
            proof,
            nodes: solved.nodes,
            seconds: solved.elapsed.as_secs_f64(),
        })
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct StoreProof {
    position: Position,
    win_rate: f64,
    first: Option<String>,
    base64: String,
}

impl Errand for StoreProof {
    const NAME: &str = "storeProof";
    /// Its id.
    type Reply = i64;

    fn run(self, library: &Library) -> Answer<i64> {
        let game = self.position.game()?;
        let first = self.first.and_then(|word| word.parse::<Action>().ok()?.as_move());
        let file = BASE64_STANDARD.decode(self.base64).map_err(Problem::failed)?;
        let database = library.database()?;
        database.write_transaction(|| {
            Book(&database).store_proof(&game, self.win_rate, first)?;
            Ok(database.add_proof(&game, &file)?)
        })
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct ReadProof(i64);

impl Errand for ReadProof {
    const NAME: &str = "readProof";
    /// In Base64.
    type Reply = String;

    fn run(self, library: &Library) -> Answer<String> {
        let file = library.database()?.proof(self.0)?.ok_or(Problem::missing("proof"))?;
        Ok(BASE64_STANDARD.encode(file))
    }
}

async fn file(id: i64, context: &Searching<'_>) -> Answer<Vec<u8>> {
    match shipped(id) {
        Some(file) => Ok(file.into()),
        None => BASE64_STANDARD.decode(context.ask(ReadProof(id)).await?).map_err(Problem::failed),
    }
}

#[derive(Deserialize, TS)]
pub(crate) struct ProofFile {
    id: i64,
}

impl Search for ProofFile {
    type Reply = File;
    type Update = ();

    async fn run(self, context: &Searching<'_>) -> Answer<File> {
        let name = match self.id {
            STANDARD_ID => "standard-15.proof".into(),
            RENJU_ID => "renju-15.proof".into(),
            id => format!("narabe-{id}.proof"),
        };
        Ok(File::new(name, &file(self.id, context).await?))
    }
}

pub(crate) struct OpenProof {
    id: i64,
    book: ProofPlayer,
}

/// Vouches for a built-in proof, which is as much a part of the program as the checker is.
struct BuiltIn;

impl CheckedHashes for BuiltIn {
    fn contains(&self, _: ProofHash) -> bool {
        true
    }

    fn insert(&self, _: ProofHash) {}
}

/// A library can come from anyone, so a proof in it is checked before it is played.
async fn player(id: i64, context: &Searching<'_>) -> Answer<ProofPlayer> {
    let proof = Proof::from_bytes(&file(id, context).await?).map_err(Problem::bad_input)?;
    let known: &dyn CheckedHashes =
        if shipped(id).is_some() { &BuiltIn } else { &context.searcher.checked };
    let caller = context.caller;
    let may_go_on = &|_| caller.check_wanted().is_ok();
    let threads = context.platform().threads();
    let memory = (context.platform().capacity().memory << 20).min(CheckOptions::default().memory);
    let options = CheckOptions { threads, memory, may_go_on, ..Default::default() };
    let checked = proof.check(known, options);
    context.caller.check_wanted()?;
    let remedy = "`narabe verify --nodes` allows more";
    let checked = checked.map_err(|flaw| Problem::bad_input(flaw.verdict(remedy)))?;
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

impl Search for Walk {
    type Reply = Walked;
    type Update = ();

    async fn run(self, context: &Searching<'_>) -> Answer<Walked> {
        let known = lock(&context.searcher.proof).take().filter(|open| open.id == self.proof);
        let open = match known {
            Some(known) => known,
            None => OpenProof { id: self.proof, book: player(self.proof, context).await? },
        };
        let mut latest = lock(&context.searcher.proof);
        let OpenProof { book, .. } = latest.insert(open);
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
    fn the_shipped_proofs_are_those_that_are_verified() {
        for (id, name) in [(super::STANDARD_ID, "standard"), (super::RENJU_ID, "renju")] {
            let path = format!("{}/../../proofs/{name}-15.proof", env!("CARGO_MANIFEST_DIR"));
            assert!(std::fs::read(path).unwrap() == super::shipped(id).unwrap(), "{name}");
        }
    }
}
