use std::io::{Write, stdout};

use clap::Args;
use narabe_rules::{Opening, RuleSet};
use serde_json::json;

use crate::failure::Outcome;

/// List every rule set, modifier and opening protocol
#[derive(Args)]
pub(crate) struct Rules {
    /// Print one JSON object for each
    #[arg(long)]
    json: bool,
}

impl Rules {
    pub(crate) fn run(self) -> Outcome {
        let lists = [
            ("rules", "Rule sets, for --rules:", &RuleSet::NAMES[..]),
            ("modifier", "\nModifiers, as in freestyle+no33:", &RuleSet::MODIFIERS),
            (
                "opening",
                "\nOpening protocols, for --opening; player A acts first:",
                &Opening::NAMES,
            ),
        ];
        for (kind, heading, names) in lists {
            if !self.json {
                writeln!(stdout(), "{heading}")?;
            }
            for (name, summary) in names {
                match self.json {
                    true => writeln!(
                        stdout(),
                        "{}",
                        json!({ "kind": kind, "name": name, "summary": summary })
                    )?,
                    false => writeln!(stdout(), "  {name:18} {summary}")?,
                }
            }
        }
        Ok(())
    }
}
