use narabe_rules::{Action, Opening, RuleSet, write_actions};

use super::line::{Line, has_a_game_a_line};
use crate::{CannotWrite, Record, flatten};

/// Writes a game a line, under a comment that states the rules wherever a reader would need it.
#[derive(Default)]
pub(crate) struct ListWriter {
    terms: Option<String>,
    /// The first line, until there is a second.
    first: Option<Line>,
    has_begun: bool,
}

/// One game's line, and the directive that states its rules. A usual game needs no directive.
pub(crate) struct ListEntry {
    pub(crate) terms: String,
    is_usual: bool,
    pub(crate) line: String,
}

pub(crate) fn write(record: &Record) -> Result<ListEntry, CannotWrite> {
    let rules = record.rules;
    let mut game = record.empty_board();
    let mut steps = record.tree.main_line().filter_map(|id| record.tree[id].step);
    let keeps_opening = record.opening != Opening::NONE
        && record.tree.main_line().all(|id| record.tree[id].notes().set_up.is_none())
        && steps.all(|step| {
            step.as_move().is_none_or(|played| played.1 == game.to_move())
                && game.play(step.action()).is_ok()
        });
    let actions: Vec<Action> = match keeps_opening {
        true => game.actions().collect(),
        false => {
            flatten::line(record, rules, true)?.into_iter().map(|played| played.0.into()).collect()
        }
    };
    if actions.is_empty() {
        return Err(CannotWrite::new("it has no move to list"));
    }
    let opening =
        if keeps_opening { format!(" --opening {}", record.opening) } else { String::new() };
    let line = write_actions(actions) + "\n";
    let is_usual = rules == RuleSet::STANDARD && !keeps_opening && !line.contains("pass");
    Ok(ListEntry {
        terms: format!("# --rules {rules} --size {}{opening}\n", rules.size()),
        is_usual,
        line,
    })
}

impl ListWriter {
    pub(crate) fn add(&mut self, ListEntry { terms, is_usual, line }: ListEntry) -> String {
        let is_unclear = self
            .first
            .take()
            .is_some_and(|first| !has_a_game_a_line([first, Line::new(0, &line)].iter()));
        if !std::mem::replace(&mut self.has_begun, true) {
            self.first = Some(Line::new(0, &line));
        }
        match self.terms.as_ref().map_or(is_usual && !is_unclear, |stated| *stated == terms) {
            true => line,
            false => self.terms.insert(terms).clone() + &line,
        }
    }
}
