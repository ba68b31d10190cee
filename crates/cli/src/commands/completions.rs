use std::io::{Write, stdout};

use clap::builder::PossibleValuesParser;
use clap::{Arg, Args, Command, CommandFactory};
use clap_complete::Shell;
use narabe_formats::Format;
use narabe_rules::{Opening, RuleSet};

use crate::failure::Outcome;

/// Print a script with which a shell completes narabe's commands and flags
#[derive(Args)]
pub(crate) struct Completions {
    /// The shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub(crate) fn run(self) -> Outcome {
        let mut command = with_names(crate::Arguments::command());
        let mut script = vec![];
        clap_complete::generate(self.shell, &mut command, "narabe", &mut script);
        Ok(stdout().write_all(&script)?)
    }
}

/// These flags take more than their names, such as `mnk:3,3,3`, so only a shell is told of a list.
fn with_names(command: Command) -> Command {
    let suggest = |flag: Arg| {
        let names: Vec<&str> = match flag.get_long() {
            Some("rules") => RuleSet::NAMES.map(|named| named.0).into(),
            Some("opening") => Opening::NAMES.map(|named| named.0).into(),
            _ if flag.get_value_names().is_some_and(|names| names == ["FORMAT"]) => {
                Format::ALL.map(Format::name).into()
            }
            _ => return flag,
        };
        let whole = names.into_iter().filter(|name| !name.contains(char::is_uppercase));
        flag.value_parser(PossibleValuesParser::new(whole))
    };
    command.mut_args(suggest).mut_subcommands(with_names)
}
