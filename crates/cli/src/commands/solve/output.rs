//! A solution as text and as JSON.

use narabe_app::Solved;
use narabe_proof::{Aim, Goal};
use narabe_rules::Game;
use narabe_solver::{OpenReplies, Solver, Survey, Verdict};
use serde_json::json;

use super::{Kind, Solve};
use crate::board::name;
use crate::records::words;

const MOST_NAMED: usize = 40;

fn aim(goal: &Goal) -> &'static str {
    if goal.aim == Aim::Win { "win" } else { "draw" }
}

fn title(goal: &Goal) -> String {
    format!("Open replies to {}'s {}", name(goal.prover), aim(goal))
}

fn count(OpenReplies { line, replies, .. }: &OpenReplies) -> String {
    match line.is_empty() {
        true => format!("{} here", replies.len()),
        false => format!("{} after {}", replies.len(), words(line).join(" ")),
    }
}

/// What is done and what is left, while the solver works.
pub(super) fn progress(solver: &Solver) -> String {
    let proved = format!("{} positions proved", solver.proved_positions());
    let counts: Vec<_> = solver.open_replies().iter().map(count).collect();
    match solver.open_replies().first() {
        None => proved,
        Some(top) => format!("{proved}. {}: {}", title(&top.goal), counts.join(", ")),
    }
}

impl Solve {
    pub(super) fn to_json(&self, solved: &Solved) -> String {
        let mut answer = json!({
            "result": solved.verdict.to_string(),
            "line": words(&solved.line),
            "nodes": solved.nodes,
            "seconds": solved.elapsed.as_secs_f64(),
        });
        if self.shortest {
            answer["shortest"] = solved.is_shortest.into();
        }
        if let Some(Survey { winning, holding, delaying, undecided, .. }) = &solved.survey {
            for (field, moves) in [
                ("winning", winning),
                ("holding", holding),
                ("delaying", delaying),
                ("undecided", undecided),
            ] {
                answer[field] = words(moves).into();
            }
        }
        if solved.is_out_of_memory {
            answer["out_of_memory"] = true.into();
        }
        if !solved.open.is_empty() {
            let level = |OpenReplies { goal, line, replies, .. }: &OpenReplies| {
                let (prover, aim) = (goal.prover.to_string(), aim(goal));
                json!({ "prover": prover, "aim": aim, "after": words(line), "replies": words(replies) })
            };
            answer["open"] = solved.open.iter().map(level).collect();
        }
        answer.to_string()
    }

    pub(super) fn describe(&self, game: &Game, solved: &Solved) -> String {
        let mover = game.to_move();
        let line = words(&solved.line).join(" ");
        let by = match self.method {
            Kind::Vcf => " by fours",
            Kind::Vct => " by threats",
            Kind::Full => "",
        };
        let mut text = match solved.verdict {
            Verdict::Win if solved.is_shortest => {
                format!("{} wins{by} in {} stones", name(mover), solved.line.len())
            }
            Verdict::Win if self.shortest => {
                let cause =
                    if solved.is_out_of_memory { "needs more --memory" } else { "is not known" };
                format!("{} wins{by}. The shortest win {cause}; here is one game", name(mover))
            }
            Verdict::Win => format!("{} wins{by}", name(mover)),
            Verdict::Loss => format!("{} wins", name(!mover)),
            Verdict::Draw => "It is a draw".into(),
            Verdict::None => format!("{} has no win{by}", name(mover)),
            Verdict::Unknown if solved.is_out_of_memory => "Unknown: it needs more --memory".into(),
            Verdict::Unknown => "Unknown: the search was stopped, or a limit ran out".into(),
        };
        text += &if line.is_empty() { ".".into() } else { format!(": {line}.") };
        if let Some(top) = solved.open.first() {
            let mut names = words(&top.replies);
            if names.len() > MOST_NAMED {
                names.splice(MOST_NAMED.., ["…".into()]);
            }
            text += &format!(" {}, {}: {}.", title(&top.goal), count(top), names.join(" "));
        }
        if let Some(Survey { winning, holding, delaying, undecided, .. }) = &solved.survey {
            let lists = [
                ("Winning", winning),
                ("Holding", holding),
                ("Delaying", delaying),
                ("Undecided", undecided),
            ];
            for (title, moves) in lists.iter().filter(|list| !list.1.is_empty()) {
                text += &format!(" {title} moves: {}.", words(*moves).join(" "));
            }
            if [winning, holding, undecided].iter().all(|moves| moves.is_empty()) {
                text += " No move holds.";
            }
        }
        text
    }
}
