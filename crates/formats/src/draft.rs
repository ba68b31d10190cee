//! What a reader has found, and the steps that every format shares to make it a record: settling
//! the rules, giving the moves their colours, and checking them.

use narabe_rules::{Action, Game, IllegalMove, Move, Opening, Point, RuleSet, Size, Status};

use crate::replay::is_final;
use crate::turns::Turns;
use crate::{NodeId, Options, Record, Refusal, Step, Tags, Tree, Visit, tag};

pub(crate) struct Draft {
    /// As the file states them.
    pub(crate) rules: Option<RuleSet>,
    pub(crate) size: Option<Size>,
    /// What such files are mostly of. Those that fit the moves best are taken.
    pub(crate) usual_rules: &'static [RuleSet],
    pub(crate) opening: Opening,
    pub(crate) result: Status,
    pub(crate) tags: Tags,
    /// Either a tree, or actions without colours, each with its time.
    pub(crate) tree: Tree,
    pub(crate) line: Vec<(Action, Option<u32>)>,
    pub(crate) remarks: Vec<String>,
}

impl Default for Draft {
    fn default() -> Draft {
        Draft {
            rules: None,
            size: None,
            usual_rules: &[RuleSet::STANDARD],
            opening: Opening::NONE,
            result: Status::Ongoing,
            tags: Tags::default(),
            tree: Tree::default(),
            line: vec![],
            remarks: vec![],
        }
    }
}

impl From<Record> for Draft {
    fn from(Record { rules, opening, result, tags, tree }: Record) -> Draft {
        Draft {
            rules: Some(rules),
            size: Some(rules.size()),
            opening,
            result,
            tags,
            tree,
            ..Draft::default()
        }
    }
}

impl Draft {
    pub(crate) fn push(&mut self, action: impl Into<Action>) {
        self.line.push((action.into(), None));
    }

    pub(crate) fn finish(mut self, options: &Options) -> Result<(Record, Vec<String>), String> {
        let mut record = Record::new(self.settle_rules(options)?, self.opening);
        let empty =
            Game::with_opening(record.rules, record.opening).map_err(|cause| cause.to_string())?;
        self.grow_tree(empty, options)?;
        (record.tags, record.tree) = (self.tags, self.tree);

        // One impossible move must not cost a library all its other lines.
        let (mut remarks, is_library) = (self.remarks, record.tree.has_variations());
        match first_taken_point(&record) {
            Some(refusal) if !is_library => return Err(refusal.to_string()),
            refusal => {
                remarks.extend(refusal.map(|refusal| format!("in one of its lines, {refusal}")))
            }
        }
        let (mut played, mut end) = (0, Status::Ongoing);
        let replayed = record.replay(|id, game| {
            played += usize::from(record.tree[id].as_move().is_some());
            end = game.status();
            !is_final(game)
        });
        match replayed {
            _ if is_library => {}
            Err(refusal) if !refusal.is_after_the_end() => return Err(refusal.to_string()),
            _ if played < record.tree.moves().count() => {
                remarks.push(format!(
                    "under {} the game ends at move {played}, but the record goes on",
                    record.rules
                ));
            }
            _ => record.result = end,
        }
        if self.result != Status::Ongoing {
            record.result = self.result;
        }
        Ok((record, remarks))
    }

    fn settle_rules(&self, options: &Options) -> Result<RuleSet, String> {
        let sized = |rules: RuleSet| {
            let size = self.size.or(options.size).unwrap_or(rules.size());
            rules.with_size(size).map_err(|cause| cause.to_string())
        };
        let has_pass = || {
            let in_tree = self.tree.nodes().filter_map(|node| Some(node.step?.action()));
            self.line
                .iter()
                .map(|step| step.0)
                .chain(in_tree)
                .any(|action| action == Move::Pass.into())
        };
        match (options.rules.or(self.rules), self.usual_rules) {
            (Some(rules), _) => sized(rules),
            _ if [tag::FIFTHS, tag::SWAPS].iter().any(|tag| self.tags.get(tag).is_some())
                || has_pass() =>
            {
                sized(RuleSet::RENJU)
            }
            (_, &[only]) => sized(only),
            (_, usual) => {
                let usual: Vec<RuleSet> =
                    usual.iter().copied().map(sized).collect::<Result<_, _>>()?;
                let fit = |&rules: &RuleSet| {
                    let mut game = Game::new(rules);
                    let is_legal = self.line.iter().all(|step| game.play(step.0).is_ok());
                    (is_legal, is_legal && game.end().is_some())
                };
                Ok(usual.into_iter().rev().max_by_key(fit).unwrap_or(RuleSet::STANDARD))
            }
        }
    }

    fn grow_tree(&mut self, game: Game, options: &Options) -> Result<(), String> {
        let (rules, mut turns, mut last, mut number) =
            (*game.rules(), Turns::new(game), NodeId::ROOT, 1);
        for &(action, milliseconds) in &self.line {
            if action
                .as_move()
                .and_then(Move::point)
                .is_some_and(|point| !rules.size().contains(point))
            {
                let hint = if self.size.or(options.size).is_none() {
                    "; --size names another"
                } else {
                    ""
                };
                return Err(format!(
                    "{}{hint}",
                    Refusal::Step(number, action, IllegalMove::OffBoard(rules.size()))
                ));
            }
            last = self.tree.add(last, Some(Step::new(action, turns.due)));
            if milliseconds.is_some() {
                self.tree[last].notes_mut().milliseconds = milliseconds;
            }
            turns.take(action);
            number += usize::from(action.as_move().is_some());
        }
        Ok(())
    }
}

/// A stone on a stone. With captures only the referee can tell.
fn first_taken_point(record: &Record) -> Option<Refusal> {
    let (tree, mut is_taken) = (&record.tree, [false; Point::INDICES]);
    // What the nodes on the way have changed.
    let (mut changes, mut number) = (Vec::<(NodeId, Point, bool)>::new(), 0);
    for visit in tree.walk().take_while(|_| !record.rules.has_captures()) {
        match visit {
            Visit::Enter(id) => {
                let node = &tree[id];
                for &(point, color) in node.notes().set_up.iter().flat_map(|set_up| &set_up.points)
                {
                    changes.push((
                        id,
                        point,
                        std::mem::replace(&mut is_taken[point.index()], color.is_some()),
                    ));
                }
                number += usize::from(node.as_move().is_some());
                let Some(point) = node.point() else { continue };
                if std::mem::replace(&mut is_taken[point.index()], true) {
                    return Some(Refusal::Step(number, point.into(), IllegalMove::Taken));
                }
                changes.push((id, point, false));
            }
            Visit::Leave(id) => {
                number -= usize::from(tree[id].as_move().is_some());
                while let Some((_, point, before)) = changes.pop_if(|change| change.0 == id) {
                    is_taken[point.index()] = before;
                }
            }
        }
    }
    None
}
