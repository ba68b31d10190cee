use std::io::{Write, stdout};
use std::path::PathBuf;

use clap::Args;
use narabe_files::Replaces;
use narabe_proof::Proof;
use narabe_rules::Game;
use narabe_solver::{CannotMerge, Limits, Method, Options, Solver};

use crate::failure::{Failure, Outcome};
use crate::proofs::describe;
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
        let mut solver = Solver::new(
            &game,
            Method::Full,
            Options { threads: proofs::default_threads().min(64), ..Options::default() },
        )
        .map_err(Failure::bad_input)?;
        let solution = solver.merge(&game, &parts, &Limits::NONE).map_err(|cause| match cause {
            CannotMerge::Mismatch(at) => Failure::bad_file(&self.proofs[at], cause),
            _ => Failure::Failed(cause.to_string()),
        })?;
        proofs::check_accepted(&solution)?;
        let certificate = solution.certificate.expect("nothing stops the check");
        let proof = Proof { position: self.position, game, certificate };
        output.write(proof.to_bytes())?;
        Ok(writeln!(stdout(), "{}", describe(&proof))?)
    }
}
