use std::io::{Write, stdout};
use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use narabe_app::{Prover, Solved, SolverOptions, describe_proof};
use narabe_files::Replaces;
use narabe_rules::Game;
use narabe_solver::{CannotMerge, Limits};

use crate::failure::{Failure, Outcome};
use crate::{files, proofs};

/// Join the proofs of the jobs that `solve --split` printed
#[derive(Args)]
pub(crate) struct Merge {
    /// The jobs' proofs, which also tell the rules
    #[arg(required = true, value_name = "PROOF")]
    proofs: Vec<PathBuf>,
    /// The position that was split [default: the empty board]
    #[arg(long, default_value = "", hide_default_value = true, value_name = "POS")]
    position: String,
    /// Where to write the whole proof
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// Overwrite that file even if it is no proof
    #[arg(long)]
    force: bool,
}

impl Merge {
    pub(crate) fn run(self) -> Outcome {
        let output = files::plan(self.force, &self.proofs).output(&self.output, Replaces::Proof)?;
        let parts =
            self.proofs.iter().map(|path| proofs::read(path)).collect::<Outcome<Vec<_>>>()?;
        let game = Game::parse_with_opening(
            *parts[0].game.rules(),
            parts[0].game.opening(),
            &self.position,
        );
        let game = game.map_err(|cause| Failure::bad_input(format_args!("--position: {cause}")))?;
        let options =
            SolverOptions { cores: proofs::default_threads(), ..SolverOptions::default() };
        let mut prover = Prover::new(&game, options)?;
        let solver = prover.solver();
        let solution = solver.merge(&game, &parts, &Limits::NONE).map_err(|cause| match cause {
            CannotMerge::Mismatch(at) => Failure::bad_file(&self.proofs[at], cause),
            _ => Failure::Failed(cause.to_string()),
        })?;
        let solved = Solved::new(&game, solution, solver.nodes(), Duration::ZERO)?;
        let proof = solved.proof.expect("nothing stops the check");
        output.write(proof.to_bytes())?;
        Ok(writeln!(stdout(), "{}", describe_proof(&proof))?)
    }
}
