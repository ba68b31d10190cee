//! What a reader has found, and the steps that every format shares to make it a record: settling
//! the rules, giving the moves their colours, and checking them.

use narabe_rules::{Action, Game, IllegalMove, Move, Opening, RuleSet, Size, Status};

use crate::text::excerpt;
use crate::turns::TurnOrder;
use crate::{NodeId, Options, Record, Refusal, Step, Tags, Tree, check, result, rule_names, tag};

pub(crate) struct Draft {
    /// As the file states them.
    pub(crate) rules: Option<RuleSet>,
    /// Why the rules are in doubt. Rules that the user gives settle it.
    pub(crate) doubt: Option<String>,
    /// Free text above the game, which may name its rules.
    pub(crate) title: String,
    pub(crate) size: Option<Size>,
    /// The rule sets that are usual in this format. If none is stated, the best fit to the moves is taken.
    pub(crate) usual_rules: &'static [RuleSet],
    pub(crate) opening: Opening,
    pub(crate) result: Status,
    /// Whether the side to move resigned or forfeited, for a file that states no result.
    pub(crate) is_conceded: bool,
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
            doubt: None,
            title: String::new(),
            is_conceded: false,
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

    /// Takes the rules that a file names. `place` shows where and how it does.
    pub(crate) fn state_rules(&mut self, name: &str, place: &str) {
        if !is_unknown(name) {
            let reading = rule_names::read(name);
            self.rules = reading.rules.or(self.rules);
            self.doubt = (!reading.is_understood).then(|| not_understood(place));
        }
    }

    /// Takes the result that a file states. One that is not understood is kept as a tag.
    pub(crate) fn state_result(&mut self, text: &str, place: &str) {
        if let Some(result) = result::read(text) {
            self.result = result;
        } else {
            self.tags.set("result", text);
            self.remarks.push(format!("the result {}", not_understood(place)));
        }
    }

    /// For a file that names the players and the winner by their seats, and not by their colours.
    pub(crate) fn exchange_players(&mut self) {
        for names in [tag::PLAYERS, tag::RATINGS] {
            let [first, second] =
                names.map(|name| self.tags.get(name).unwrap_or_default().to_owned());
            self.tags.set(names[0], &second);
            self.tags.set(names[1], &first);
        }
        if let Status::Won(winner) = self.result {
            self.result = Status::Won(!winner);
        }
    }

    /// The record, and what to warn of.
    pub(crate) fn finish(mut self, options: &Options) -> Result<(Record, Vec<String>), String> {
        if self.rules.is_none() && self.has_connect6_turns() {
            self.rules = Some(RuleSet::CONNECT6);
            self.doubt.get_or_insert("no rule set is stated, and the colours go in twos".into());
        }
        let rules = self.settle_rules(options)?;
        if let Some(doubt) = self.doubt_of(rules).filter(|_| options.rules.is_none()) {
            let size = rules.size();
            self.remarks.push(format!(
                "{doubt}; the game is read as {rules} on {size}, unless --rules names another"
            ));
        }
        let empty = Game::with_opening(rules, self.opening).map_err(|cause| cause.to_string())?;
        self.grow_tree(empty, options)?;
        let Draft { opening, result, tags, tree, mut remarks, .. } = self;
        let mut record = Record { rules, opening, result, tags, tree };

        match check::main_line(&record, &mut remarks)? {
            Some(end) if result == Status::Ongoing => {
                record.result = match end.status() {
                    Status::Ongoing if self.is_conceded => Status::Won(!end.to_move()),
                    status => status,
                };
            }
            Some(end) if ![Status::Ongoing, result].contains(&end.status()) => {
                remarks.push(format!(
                    "the stated result is {result}, but under {rules} the moves give {}",
                    end.status()
                ));
            }
            _ => {}
        }
        Ok((record, remarks))
    }

    fn has_connect6_turns(&self) -> bool {
        let mut moves = self.tree.main_line().filter_map(|id| self.tree[id].as_move()).zip(1..);
        self.tree.moves().nth(4).is_some()
            && moves.all(|((_, color), number)| color.index() == number / 2 % 2)
    }

    fn doubt_of(&self, taken: RuleSet) -> Option<String> {
        if self.doubt.is_some() || self.rules.is_some() {
            return self.doubt.clone();
        }
        let tags = [tag::NAME, tag::EVENT].into_iter().filter_map(|name| self.tags.get(name));
        tags.chain([self.title.trim()]).find_map(|text| {
            let named = rule_names::mentioned(text).filter(|named| !named.plays_like(&taken))?;
            Some(format!("no rule set is stated, though “{}” suggests {named}", excerpt(text)))
        })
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
        let rules = *game.rules();
        let mut turns = TurnOrder::new(game);
        let mut last = NodeId::ROOT;
        let mut number = 1;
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

/// What a file writes in place of a value that it does not know.
fn is_unknown(value: &str) -> bool {
    matches!(value.trim(), "" | "?" | "-")
}

pub(crate) fn not_understood(place: &str) -> String {
    let hint = if place.is_ascii() { "" } else { " (if it looks garbled, try --encoding)" };
    format!("{place} is not understood{hint}")
}
