//! A solution as text and as JSON.

use narabe_app::Solved;
use narabe_rules::Game;
use narabe_solver::{Survey, Verdict};
use serde_json::json;

use super::{Kind, Solve};
use crate::board::name;
use crate::records::words;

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
        if let Some(Survey { winning, holding, undecided, .. }) = &solved.survey {
            for (field, moves) in
                [("winning", winning), ("holding", holding), ("undecided", undecided)]
            {
                answer[field] = words(moves).into();
            }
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
                format!("{} wins{by}, perhaps sooner than this", name(mover))
            }
            Verdict::Win => format!("{} wins{by}", name(mover)),
            Verdict::Loss => format!("{} wins", name(!mover)),
            Verdict::Draw => "It is a draw".into(),
            Verdict::None => format!("{} has no win{by}", name(mover)),
            Verdict::Unknown => "Unknown: the search was stopped, or a limit ran out".into(),
        };
        text += &if line.is_empty() { ".".into() } else { format!(": {line}.") };
        if let Some(Survey { winning, holding, undecided, .. }) = &solved.survey {
            let lists = [("Winning", winning), ("Holding", holding), ("Undecided", undecided)];
            for (title, moves) in lists.iter().filter(|list| !list.1.is_empty()) {
                text += &format!(" {title} moves: {}.", words(*moves).join(" "));
            }
            if lists.iter().all(|list| list.1.is_empty()) {
                text += " No move holds.";
            }
        }
        text
    }
}
