use std::io::{BufWriter, Write, stdout};
use std::path::PathBuf;
use std::time::Instant;

use clap::{Args, value_parser};
use narabe_app::{describe_proof, parse_memory};
use narabe_proof::{Cause, CheckOptions, Flaw, Proof};
use serde_json::{Value, json};

use crate::failure::{Failure, Outcome};
use crate::flags::parse_threads;
use crate::{files, proofs};

/// Check a proof with the rules alone, and say what it proves
#[derive(Args)]
pub(crate) struct Verify {
    /// The proof
    file: PathBuf,
    /// Print the proof as text, once it is found valid
    #[arg(long, conflicts_with = "json")]
    text: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// The most moves to play [default: 100 million, and 10,000 more for each node of the proof]
    #[arg(long, value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Threads to check with [default: one for each core]
    #[arg(long, value_parser = parse_threads)]
    threads: Option<usize>,
    /// The memory for positions that have been checked
    #[arg(long, value_parser = parse_memory, default_value = "1G")]
    memory: usize,
}

struct Refusal {
    /// The check was given up, so the proof may yet be right.
    is_undecided: bool,
    cause: String,
}

impl Refusal {
    fn invalid(cause: impl ToString) -> Refusal {
        Refusal { is_undecided: false, cause: cause.to_string() }
    }
}

impl Verify {
    pub(crate) fn run(self) -> Outcome {
        let start = Instant::now();
        let (mut answer, checked) = match Proof::from_bytes(&files::read_bytes(
            &self.file,
            narabe_proof::MAX_FILE_BYTES,
        )?) {
            Ok(proof) => {
                let (steps, checked) = self.check(&proof);
                (to_json(&proof, steps), checked.map(|()| proof))
            }
            Err(cause) => (json!({ "valid": false }), Err(Refusal::invalid(cause))),
        };
        (answer["valid"], answer["seconds"]) =
            (checked.is_ok().into(), start.elapsed().as_secs_f64().into());
        let mut output = BufWriter::new(stdout().lock());
        match &checked {
            Ok(proof) if self.text => proof.write_text(&mut output)?,
            Ok(_) if self.json => writeln!(output, "{answer}")?,
            Ok(proof) => writeln!(
                output,
                "Valid. {} {} moves checked in {:.2?}.",
                describe_proof(proof),
                answer["nodes"],
                start.elapsed()
            )?,
            Err(Refusal { is_undecided, cause }) if self.json => {
                answer["undecided"] = (*is_undecided).into();
                answer["error"] = cause[..].into();
                writeln!(output, "{answer}")?;
            }
            Err(_) => {}
        }
        output.flush()?;
        checked.map(drop).map_err(|Refusal { is_undecided, cause }| {
            let verdict = if is_undecided { "undecided" } else { "not valid" };
            Failure::Failed(format!("{}: {verdict}: {cause}", self.file.display()))
        })
    }

    fn check(&self, proof: &Proof) -> (u64, Result<(), Refusal>) {
        let progress = proofs::CheckProgress::new(String::new());
        let options = CheckOptions {
            threads: self.threads.unwrap_or_else(proofs::default_threads),
            memory: self.memory,
            most_steps: self.nodes,
            may_go_on: &|done| progress.show(done),
        };
        let checked = proof.recheck(&narabe_book::CheckedFolder::usual(), options);
        let done = progress.finish();
        match checked {
            Ok(checked) => (checked.steps(), Ok(())),
            Err(Flaw { cause: Cause::TooLong(most), .. }) => {
                let cause = format!("it is not done after {most} moves; --nodes allows more");
                (done, Err(Refusal { is_undecided: true, cause }))
            }
            Err(flaw) => (done, Err(Refusal::invalid(flaw))),
        }
    }
}

fn to_json(Proof { position, game, certificate }: &Proof, steps: u64) -> Value {
    json!({
        "valid": false,
        "rules": game.rules().to_string(),
        "size": game.rules().size().to_string(),
        "opening": game.opening().to_string(),
        "position": position,
        "to_move": game.to_move().to_string(),
        "result": certificate.claim.to_string(),
        "nodes": steps,
    })
}
