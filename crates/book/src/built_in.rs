//! The book that narabe comes with: `openings.txt`, which `scripts/make_book.py` writes.
//!
//! A line `# RULES PROTOCOL` is followed by positions, each with the win rate of the player who must
//! act, and the depth and the nodes of its search.

use std::collections::HashMap;
use std::sync::LazyLock;

use fastrand::Rng;
use narabe_database::{AnalysisEntry, Source, Stored};
use narabe_rules::{Action, Game, Opening, RuleSet, Symmetry, Task};

use crate::{BookMove, flipped, key_of};

/// An opening is proposed if whoever chooses a side in it gets no more than this.
const FAIR: f64 = 0.6;

struct Proposal {
    rules: RuleSet,
    protocol: Opening,
    stones: Vec<Action>,
    /// The proposer's.
    win_rate: f64,
}

#[derive(Default)]
struct BuiltIn {
    /// Those on the way to a line's end may have no value.
    positions: HashMap<u64, Option<AnalysisEntry>>,
    proposals: Vec<Proposal>,
}

static BOOK: LazyLock<BuiltIn> =
    LazyLock::new(|| BuiltIn::parse(include_str!("../openings.txt")).expect("a test reads it"));

impl BuiltIn {
    fn parse(text: &str) -> Option<BuiltIn> {
        let mut book = BuiltIn::default();
        let mut start = Game::new(RuleSet::STANDARD);
        for line in text.lines() {
            if let Some(terms) = line.strip_prefix("# ") {
                let (rules, protocol) = terms.split_once(' ')?;
                start = Game::with_opening(rules.parse().ok()?, protocol.parse().ok()?).ok()?;
                continue;
            }
            let (actions, numbers) = line.split_once(" # ")?;
            let [win_rate, depth, nodes] = numbers.split(' ').collect::<Vec<_>>()[..] else {
                return None;
            };
            let source = Source::Search {
                depth: depth.parse().ok()?,
                nodes: nodes.parse().ok()?,
                network: None,
            };
            let mut game = start.clone();
            game.play_text(actions).ok()?;
            book.add(game, AnalysisEntry { win_rate: win_rate.parse().ok()?, source });
        }
        Some(book)
    }

    fn add(&mut self, mut game: Game, entry: AnalysisEntry) {
        self.positions.insert(key_of(&game), Some(entry));
        // Only within a protocol is a line worth following without a value at each step.
        if game.opening() == Opening::NONE {
            return;
        }
        let actor = game.actor();
        let stones: Vec<Action> = game.actions().collect();
        let is_choice = matches!(game.task(), Task::Choose { .. });
        let mut is_proposal = is_choice;
        while game.undo().is_some() {
            let known = self.positions.entry(key_of(&game)).or_default();
            // A proposal's first stones are worth its best completion.
            is_proposal &= game.actor() != actor && matches!(game.task(), Task::Propose(_));
            let own = AnalysisEntry { win_rate: flipped(entry.win_rate, true), ..entry };
            if is_proposal && known.is_none_or(|known| known.win_rate < own.win_rate) {
                *known = Some(own);
            }
        }
        if is_proposal && entry.win_rate <= FAIR {
            let (rules, protocol) = (*game.rules(), game.opening());
            self.proposals.push(Proposal {
                rules,
                protocol,
                stones,
                win_rate: 1.0 - entry.win_rate,
            });
        }
    }
}

pub(crate) fn stored(key: u64) -> Option<Stored> {
    let analysis = *BOOK.positions.get(&key)?;
    Some(Stored { analysis, mark: Some(Default::default()), ..Stored::default() })
}

/// One of the built-in even openings, turned at random, if the game is at the start of a protocol that has some.
pub fn proposal(game: &Game, seed: u64) -> Option<BookMove> {
    (game.is_in_opening() && game.actions().next().is_none()).then_some(())?;
    let fits = |it: &&Proposal| (it.rules, it.protocol) == (*game.rules(), game.opening());
    let mut random = Rng::with_seed(seed);
    let chosen = random.choice(BOOK.proposals.iter().filter(fits).collect::<Vec<_>>())?;
    let symmetry = random.choice(Symmetry::of(game.rules()).collect::<Vec<_>>())?;
    let actions = chosen.stones.iter().map(|stone| stone.turned(symmetry)).collect();
    Some(BookMove { actions, win_rate: chosen.win_rate, is_proved: false })
}
