//! Proofs on a small board with gravity, such as Connect Four. The engine's search in columns tells
//! which moves reach the goal, so all that is left is to choose among them for a small proof.

use narabe_engine::Engine;
use narabe_proof::{Aim, Claim, Node, NodeId};
use narabe_rules::{Color, Game, Move, Size, Symmetry};
use narabe_tactics::{Bitboard, BoardMasks};

use crate::answers::Answers;
use crate::full::{Table, Value};
use crate::goals::{STRETCH_NODES, on_threads, place_of};
use crate::key::{Key, scramble};
use crate::limits::Meter;
use crate::{Limits, Solver};

/// A win is taken at once if it leaves the defender a choice at most so many times.
const QUICK_CHOICES: u32 = 1;

impl Solver {
    pub(crate) fn settle_in_columns(
        &self,
        game: &Game,
        (rack, columns): (BoardMasks, Bitboard),
        limits: &Limits,
        pause: &mut dyn FnMut(&Solver),
    ) -> Option<Claim> {
        for stretch in 0.. {
            // The first stretch ends many searches, and is too short to share.
            let threads = if stretch == 0 { 1 } else { self.engines.len() };
            let last_node = self.nodes() + STRETCH_NODES[stretch.min(1)];
            let nodes = Some(limits.nodes.map_or(last_node, |most| most.min(last_node)));
            let claims = on_threads(0..threads, |thread, _| {
                let meter = Meter::new(Limits { nodes, ..*limits }, &self.nodes);
                let size = game.rules().size();
                Dropper { solver: self, rack, size, meter, thread }.claim(columns, game.to_move())
            });
            if let Some(claim) = claims.into_iter().flatten().next() {
                return Some(claim);
            } else if limits.have_run_out(self.nodes()) || self.is_full() {
                break;
            }
            pause(self);
        }
        None
    }
}

/// One thread's stretch of work. Every answer is none once that is over.
struct Dropper<'a> {
    solver: &'a Solver,
    rack: BoardMasks,
    size: Size,
    meter: Meter<'a>,
    thread: usize,
}

/// An aim, and what is proved for it.
type Task<'a> = (Aim, &'a Table);

impl Dropper<'_> {
    fn claim(&self, columns: Bitboard, mover: Color) -> Option<Claim> {
        let task = |prover, aim| (aim, &self.solver.tables[place_of(prover, aim)]);
        Some(if self.choice(columns, task(mover, Aim::Win))?.is_some() {
            Claim::Win(self.attack(columns, task(mover, Aim::Win))?)
        } else if self.choice(columns, task(mover, Aim::Hold))?.is_some() {
            let own = self.attack(columns, task(mover, Aim::Hold))?;
            Claim::Draw([own, self.defend(columns, task(!mover, Aim::Hold))?])
        } else {
            Claim::Loss(self.defend(columns, task(!mover, Aim::Win))?)
        })
    }

    fn attack(&self, columns: Bitboard, task: Task) -> Option<NodeId> {
        if self.rack.landings(columns) == 0 {
            return Some(NodeId::END);
        }
        let stone = self.choice(columns, task)??;
        let next = match self.rack.wins_at_once(columns) {
            0 => self.defend(columns.after(stone), task)?,
            _ => NodeId::END,
        };
        Some(self.solver.store.add(Node::Attack(self.played(stone), next)))
    }

    fn defend(&self, columns: Bitboard, task: Task) -> Option<NodeId> {
        let store = &self.solver.store;
        let key = self.key(columns);
        let has_choice = self.safe(columns).count_ones() > 1;
        if has_choice && let Some(Value::Proved(known)) = task.1.settled(key, store) {
            return Some(known);
        }
        self.may_go_on().then_some(())?;
        let mut replies = vec![];
        for stone in self.in_own_order(columns, self.rack.landings(columns)) {
            replies.push((self.played(stone), self.attack(columns.after(stone), task)?));
        }
        if replies.is_empty() {
            return Some(NodeId::END);
        }
        // In one order, so that all threads make the same node.
        replies.sort_unstable_by_key(|reply| reply.0.point());
        let mut answers = Answers::default();
        replies.into_iter().for_each(|(reply, strategy)| answers.add(reply, strategy, false));
        let node = store.add(answers.node());
        if has_choice {
            task.1.settle(key, Value::Proved(node));
        }
        Some(node)
    }

    /// A move that reaches the aim: by threats, by a position that is proved, quickly, or at all.
    fn choice(&self, columns: Bitboard, (aim, table): Task) -> Option<Option<u64>> {
        if let Some(stone) = BoardMasks::each(self.rack.wins_at_once(columns)).next() {
            return Some(Some(stone));
        }
        let moves = self.rack.ranked(columns, self.safe(columns));
        let stones = || moves.iter().map(|&(stone, _)| stone);
        let quick = |choices| stones().find(|&it| self.loses_quickly(columns.after(it), choices));
        let is_proved = |&stone: &u64| {
            table.settled(self.key(columns.after(stone)), &self.solver.store).is_some()
        };
        if let Some(stone) =
            quick(0).or_else(|| stones().find(is_proved)).or_else(|| quick(QUICK_CHOICES))
        {
            return Some(Some(stone));
        }
        for stone in stones() {
            if self.beats_all_replies(columns.after(stone), aim)? {
                return Some(Some(stone));
            }
        }
        Some(None)
    }

    fn beats_all_replies(&self, columns: Bitboard, aim: Aim) -> Option<bool> {
        let engine: &Engine = &self.solver.engines[0];
        for stone in self.in_own_order(columns, self.safe(columns)) {
            let next = columns.after(stone);
            let next = std::cmp::min_by_key(next, self.rack.mirrored(next), |it| it.code());
            if !engine
                .reaches_in_columns((&self.rack, next), aim == Aim::Win, || self.may_go_on())?
            {
                return Some(false);
            }
        }
        Some(aim == Aim::Hold || self.rack.landings(columns) != 0)
    }

    /// Whether the mover, who cannot win at once, loses with at most so many choices to make.
    fn loses_quickly(&self, columns: Bitboard, choices: u32) -> bool {
        self.meter.count(1);
        let safe = self.safe(columns);
        let Some(left) = choices.checked_sub((safe.count_ones() > 1).into()) else { return false };
        self.rack.landings(columns) != 0
            && BoardMasks::each(safe).map(|reply| columns.after(reply)).all(|next| {
                BoardMasks::each(self.safe(next))
                    .any(|stone| self.loses_quickly(next.after(stone), left))
            })
    }

    /// Threads start with different replies, and find the others done when they come to them.
    fn in_own_order(&self, columns: Bitboard, moves: u64) -> impl Iterator<Item = u64> {
        let mut ranked = self.rack.ranked(columns, moves);
        let count = ranked.len();
        ranked.rotate_left(self.thread * count / self.solver.engines.len());
        ranked.into_iter().map(|(stone, _)| stone)
    }

    fn safe(&self, columns: Bitboard) -> u64 {
        self.rack.safe_moves(columns, self.rack.opponents_threats(columns))
    }

    fn played(&self, stone: u64) -> Move {
        self.rack.point(stone).map_or(Move::Pass, Move::from)
    }

    fn key(&self, columns: Bitboard) -> Key {
        let [plain, image] = [columns, self.rack.mirrored(columns)].map(|it| scramble(it.code()));
        let symmetry = Symmetry::all(self.size).nth((image < plain).into());
        Key {
            plain,
            canonical: plain.min(image),
            symmetry: symmetry.expect("any board has a mirror"),
        }
    }

    fn may_go_on(&self) -> bool {
        self.meter.count(1);
        !self.meter.is_stopped()
    }
}
