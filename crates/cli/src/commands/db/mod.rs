//! `narabe db`.

mod explore;
mod export;
mod filter;
mod import;
mod remove;
mod search;

use clap::Subcommand;
use narabe_database::Database;
use narabe_rules::{Game, RuleSet};

use crate::failure::Outcome;
use crate::flags::{GameFlags, RulesFlags};
use crate::library::DbFlag;

const ANY_RULES: &str = "Without --rules, games of every rule set count; for a position, every game of five in a row on its board.";

/// Keep games in a database, and search them by player, event or position
#[derive(Subcommand)]
pub(crate) enum Db {
    Import(import::Import),
    #[command(after_help = ANY_RULES)]
    Search(search::Search),
    #[command(after_help = ANY_RULES)]
    Explore(explore::Explore),
    #[command(after_help = ANY_RULES)]
    Export(export::Export),
    #[command(after_help = ANY_RULES)]
    Remove(remove::Remove),
}

impl Db {
    pub(crate) fn run(self) -> Outcome {
        match self {
            Db::Import(command) => command.run(),
            Db::Search(command) => command.run(),
            Db::Explore(command) => command.run(),
            Db::Export(command) => command.run(),
            Db::Remove(command) => command.run(),
        }
    }
}

impl DbFlag {
    /// The position under each rule set that is meant. Without `--rules`, that is every game of five
    /// in a row on the board; or if the database has none, every one like its commonest.
    fn readings(
        &self,
        database: &Database,
        text: &str,
        flags: GameFlags,
        is_named: bool,
    ) -> Outcome<Vec<Game>> {
        let usual = flags.rules.rules();
        let like = |rules: &RuleSet| database.rule_sets_like(rules).map_err(self.failure());
        let mut rule_sets =
            usual.iter().filter(|_| !is_named).map(like).next().transpose()?.unwrap_or_default();
        if rule_sets.is_empty() && !is_named {
            let mut all = database.rule_sets().map_err(self.failure())?.into_iter();
            let commonest =
                all.find(|rules| flags.rules.size.is_none_or(|size| size == rules.size()));
            rule_sets = commonest.as_ref().map(like).transpose()?.unwrap_or_default();
        }
        if rule_sets.is_empty() {
            rule_sets.push(usual?);
        }
        let under = |rules: RuleSet| GameFlags {
            rules: RulesFlags { rules: Some(rules), size: Some(rules.size()) },
            ..flags
        };
        let (games, faults): (Vec<_>, Vec<_>) =
            rule_sets.into_iter().map(|rules| under(rules).game(text)).partition(Result::is_ok);
        if games.is_empty() { faults } else { games }.into_iter().collect()
    }
}
