//! Growing a book by drop-out expansion (Lincke, 2000).
//!
//! A search of a position leaves out the moves that the book has, and adds the best of the others.
//! That move's value also bounds all the rest, so a position is searched again before its newest move
//! is. The next search is the one at the end of the cheapest way from the root. Each ply costs the
//! same, and a move costs more the further it drops below the best: much more for the player whom the
//! book is for, who will not play it, than for the opponent. Both players are that one in turn.
//!
//! Values and costs are in the library after every search, so a grower can start again from nothing.

mod graph;
mod task;
mod threads;
mod worker;

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet, VecDeque};

use narabe_database::{AnalysisEntry, Error, Expansion, Source};
use narabe_rules::{Game, Status};

use crate::edges::{Role, Target, follow};
use crate::negamax::{Weighed, value, weigh};
use crate::{Book, flipped, key_of};
use graph::Graph;
pub use task::{Finding, Task};
pub use threads::{Schedule, on_threads};
pub use worker::{Adviser, Worker};

/// The cost of a drop of one logit, in plies: for the book's own player, and for the opponent.
const DROP_COSTS: [f64; 2] = [24.0, 6.0];
/// Searching a position again is so much cheaper than searching a move of the same value.
const WIDENING_BONUS: f64 = 0.01;
/// Where many moves are as good, each beyond so many makes the next cost more.
const USUAL_MOVES: usize = 4;
const CROWDING_COST: f64 = 0.25;
/// The win rates that lie beyond this logit count as the same.
const DECIDED: f64 = 8.0;

/// A way on from a position that the book has searched.
struct Branch {
    /// Without it, the way is to search the position again.
    child: Option<(u64, bool)>,
    /// The cost of the step itself, and of the cheapest search beyond it.
    step: [f64; 2],
    beyond: [f64; 2],
}

/// Chooses the positions to search below one, and takes in what is found.
pub struct Grower {
    root: Game,
    graph: Graph,
    /// The positions whose tasks are out.
    busy: HashSet<u64>,
    added: u64,
}

impl Grower {
    /// It searches nothing yet.
    pub fn new(book: Book, root: &Game) -> Result<Grower, Error> {
        book.store_way_to(root)?;
        Ok(Grower { root: root.clone(), graph: Graph::along(root), busy: HashSet::new(), added: 0 })
    }

    /// The positions that have got their first value from it.
    pub fn added(&self) -> u64 {
        self.added
    }

    /// The tasks that are out.
    pub fn busy(&self) -> usize {
        self.busy.len()
    }

    /// The most useful search that is not under way. If none is, then there is none once the root is solved.
    pub fn next(&mut self, book: Book, nodes: u64) -> Result<Option<Task>, Error> {
        if self.root.status() != Status::Ongoing {
            return Ok(None);
        } else if self.busy.is_empty() && self.graph.is_large() {
            self.graph = Graph::along(&self.root);
        }
        // It may find stored values out of date, and mend them.
        book.0.write_transaction(|| {
            let Some(key) = self.cheapest(book)? else { return Ok(None) };
            self.busy.insert(key);
            let (game, edges) = self.graph.reload(book, key)?;
            Ok(Some(Task::new(key, &game, &weigh(book.0, edges)?, nodes)))
        })
    }

    /// Takes back a task that will not be done.
    pub fn give_up(&mut self, task: &Task) {
        self.busy.remove(&task.key);
    }

    /// Stores what a task has found, and backs it up.
    pub fn record(&mut self, book: Book, task: &Task, finding: &Finding) -> Result<(), Error> {
        self.give_up(task);
        let game = task.place()?.game()?;
        let key = task.key;
        let estimate = |win_rate, depth| {
            let source = Source::Search { depth, nodes: task.nodes, network: finding.network };
            AnalysisEntry { win_rate, source }
        };
        book.0.write_transaction(|| {
            let mut store = |game: &Game, entry| {
                self.added += u64::from(book.0.stored(key_of(game))?.entry().is_none());
                book.0.store_analysis(game, entry)
            };
            for found in &finding.moves {
                let next = found.action.parse().ok().and_then(|action| follow(&game, action));
                let Some((next, flips)) = next.filter(|it| it.0.status() == Status::Ongoing) else {
                    continue;
                };
                let entry =
                    estimate(flipped(found.win_rate, flips), finding.depth.saturating_sub(1));
                match found.result {
                    Some(is_proved) => {
                        store(&next, AnalysisEntry { source: forced(is_proved), ..entry })?
                    }
                    None if book.0.stored(key_of(&next))?.expansion.is_some() => false,
                    None => store(&next, entry)?,
                };
            }
            let best =
                finding.moves.iter().map(|found| found.win_rate).fold(finding.rest, f64::max);
            match finding.proved {
                Some(win_rate) => store(&game, AnalysisEntry { win_rate, source: Source::Proof })?,
                None => store(&game, estimate(best, finding.depth))?,
            };
            book.0.store_expansion(key, Expansion { rest: finding.rest, costs: [0.0; 2] })?;
            self.graph.reload(book, key)?;
            self.back_up(book, key)
        })
    }

    /// A* over the graph, in which the stored costs are the estimates.
    fn cheapest(&mut self, book: Book) -> Result<Option<u64>, Error> {
        // The bits of costs, which are never negative, are in their order.
        let entry = |total: f64, so_far: f64, key, player: usize, is_search: bool| {
            Reverse((total.to_bits(), Reverse(so_far.to_bits()), key, player, is_search))
        };
        let root = key_of(&self.root);
        let mut open = BinaryHeap::from([0, 1].map(|player| entry(0.0, 0.0, root, player, false)));
        let mut seen = HashSet::new();
        while let Some(Reverse((_, Reverse(so_far), key, player, is_search))) = open.pop() {
            if is_search && !self.busy.contains(&key) {
                return Ok(Some(key));
            } else if is_search || !seen.insert((key, player)) {
                continue;
            }
            let so_far = f64::from_bits(so_far);
            let (has_changed, branches) = self.refresh(book, key)?;
            if has_changed {
                self.back_up(book, key)?;
            }
            for Branch { child, step, beyond } in branches {
                let so_far = so_far + step[player];
                let (next, flips) = child.unwrap_or((key, false));
                let total = so_far + beyond[player];
                open.push(entry(total, so_far, next, player ^ usize::from(flips), child.is_none()));
            }
        }
        Ok(None)
    }

    /// Refreshes a position, and every one above it that is changed by that.
    fn back_up(&mut self, book: Book, start: u64) -> Result<(), Error> {
        let mut waiting = VecDeque::from([start]);
        while let Some(key) = waiting.pop_front() {
            if self.refresh(book, key)?.0 || key == start {
                for parent in self.graph.parents(book, key)? {
                    if !waiting.contains(&parent) {
                        waiting.push_back(parent);
                    }
                }
            }
        }
        Ok(())
    }

    /// Works a position's value and costs out anew. It says whether they have changed, and gives the ways on.
    fn refresh(&mut self, book: Book, key: u64) -> Result<(bool, Vec<Branch>), Error> {
        let stored = book.0.stored(key)?;
        let (edges, offers) = self.graph.edges(book, key)?;
        let moves = weigh(book.0, edges)?;
        let own = value(&stored, &moves, offers);
        let branches = match (own, stored.expansion) {
            (Some(own), _) if own.source.is_forced() => vec![],
            (Some(own), Some(Expansion { rest, .. })) => {
                branches(own.win_rate, rest, &moves, offers)
            }
            _ => vec![Branch { child: None, step: [0.0; 2], beyond: [0.0; 2] }],
        };
        let cheapest = |player: usize| {
            branches.iter().map(|it| it.step[player] + it.beyond[player]).fold(f64::MAX, f64::min)
        };
        let expansion =
            stored.expansion.map(|old| Expansion { costs: [0, 1].map(cheapest), ..old });
        match own.filter(|_| own != stored.entry()) {
            Some(own) if stored.analysis.is_some() => book.0.replace_analysis(key, own)?,
            Some(own) => _ = book.0.store_analysis(&self.graph.game(key)?, own)?,
            None => {}
        }
        if let Some(expansion) = expansion.filter(|_| expansion != stored.expansion) {
            book.0.store_expansion(key, expansion)?;
        }
        Ok((own != stored.entry() || expansion != stored.expansion, branches))
    }

    /// The root's value, as it was last backed up.
    pub fn value(&self, book: Book) -> Result<Option<AnalysisEntry>, Error> {
        Ok(book.0.stored(key_of(&self.root))?.entry())
    }
}

fn forced(is_proved: bool) -> Source {
    if is_proved { Source::Proof } else { Source::Mate }
}

fn branches(own: f64, rest: f64, moves: &[Weighed], offers: usize) -> Vec<Branch> {
    let logit = |win_rate: f64| (win_rate / (1.0 - win_rate)).ln().clamp(-DECIDED, DECIDED);
    // A 5th that is far better than the worst on offer matters as little as one that is far worse.
    let step = |win_rate, extra| {
        DROP_COSTS.map(|cost| 1.0 + extra + cost * (logit(own) - logit(win_rate)).abs())
    };
    let open = moves.iter().filter(|it| it.entry.is_some() && it.result().is_none());
    let mut branches: Vec<Branch> = open
        .filter_map(|it| {
            let Target::Position(key) = it.edge.target else { return None };
            let [own, other] = it.stored.expansion.map_or([0.0; 2], |expansion| expansion.costs);
            let beyond = if it.edge.flips { [other, own] } else { [own, other] };
            Some(Branch {
                child: Some((key, it.edge.flips)),
                step: step(it.win_rate()?, 0.0),
                beyond,
            })
        })
        .collect();
    let lacks_a_step = moves.iter().any(|it| it.edge.is_required() && it.entry.is_none());
    if rest > 0.0 || lacks_a_step {
        let known =
            moves.iter().filter(|it| it.entry.is_some() && it.edge.role != Role::Step).count();
        let crowding = CROWDING_COST * known.saturating_sub(USUAL_MOVES + offers) as f64;
        let step = step(if lacks_a_step { own } else { rest }, crowding - WIDENING_BONUS);
        branches.push(Branch { child: None, step, beyond: [0.0; 2] });
    }
    branches
}
