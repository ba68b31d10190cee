use std::io::{Write, stdout};

use clap::{Args, value_parser};
use narabe_book::{Book, Claim};
use serde_json::json;

use super::result_name;
use crate::failure::Outcome;
use crate::flags::parse_threads;
use crate::library::DbFlag;
use crate::progress::Progress;
use crate::{interrupt, proofs};

/// Try to prove every imported result, and list those that the solver refutes; run it again to go on
#[derive(Args)]
pub(crate) struct Check {
    #[command(flatten)]
    db: DbFlag,
    /// The solver's nodes for each
    #[arg(long, default_value_t = 2_000_000, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// Positions at once [default: one for each core]
    #[arg(long, value_parser = parse_threads)]
    threads: Option<usize>,
    /// Print the totals and the list as JSON
    #[arg(long)]
    json: bool,
}

impl Check {
    pub(crate) fn run(self) -> Outcome {
        let database = self.db.open()?;
        let book = Book(&database);
        let mut claims = book.claims().map_err(self.db.failure())?;
        let mut progress =
            Progress::new(claims.iter().filter(|it| it.proved.is_none()).count() as u64, "claims");
        let threads = self.threads.unwrap_or_else(proofs::default_threads);
        let report = |done| progress.show(done, String::new());
        interrupt::watch(|stop| book.check(&mut claims, self.nodes, threads, stop, report))
            .map_err(self.db.failure())?;
        drop(progress);
        let all = claims.len();
        let proved = claims.iter().filter(|it| it.proved == Some(it.win_rate)).count();
        let refuted: Vec<(&Claim, f64)> = claims
            .iter()
            .filter_map(|it| Some((it, it.proved.filter(|&own| own != it.win_rate)?)))
            .collect();
        let unknown = all - proved - refuted.len();
        if self.json {
            let to_json = |&(Claim { place, win_rate, .. }, truth): &(&Claim, f64)| {
                json!({
                    "position": place.text,
                    "rules": place.rules.to_string(),
                    "size": place.rules.size().to_string(),
                    "claim": result_name(*win_rate),
                    "result": result_name(truth),
                })
            };
            let refuted: Vec<_> = refuted.iter().map(to_json).collect();
            return Ok(writeln!(
                stdout(),
                "{}",
                json!({ "claims": all, "proved": proved, "unknown": unknown, "refuted": refuted })
            )?);
        }
        for &(Claim { place, win_rate, .. }, truth) in &refuted {
            let [claim, truth] = [*win_rate, truth].map(result_name);
            let terms = format!("--rules {} --size {}", place.rules, place.rules.size());
            writeln!(
                stdout(),
                "{} {terms}: a {truth} for the side to move, and no {claim}",
                place.text
            )?;
        }
        Ok(writeln!(
            stdout(),
            "{all} claim(s): {proved} proved, {} refuted, {unknown} unknown",
            refuted.len()
        )?)
    }
}
