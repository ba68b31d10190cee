//! Proofs for Connect Four, and for other boards with gravity that fit a bitboard. The engine's
//! Connect Four solver tells which moves reach the goal, so all that is left is to choose among
//! them for a small proof.

use narabe_engine::Engine;
use narabe_proof::{Aim, Claim, Node, NodeId};
use narabe_rules::{Color, Game, Move, Size, Symmetry};
use narabe_tactics::{Bitboard, BoardMasks};

use crate::defence_builder::DefenceBuilder;
use crate::full::{ProofTable, Value};
use crate::goals::{SLICE_NODES, goal_index, on_threads};
use crate::key::{Key, scramble};
use crate::limits::NodeCounter;
use crate::{Limits, Solver};

/// A win is taken at once if it leaves the defender a choice at most so many times.
const QUICK_CHOICES: u32 = 1;

impl Solver {
    pub(crate) fn solve_connect_four(
        &self,
        game: &Game,
        (masks, board): (BoardMasks, Bitboard),
        limits: &Limits,
        pause: &mut dyn FnMut(&Solver),
    ) -> Option<Claim> {
        for slice in 0.. {
            // The first time slice ends many searches, and is too short to share.
            let threads = if slice == 0 { 1 } else { self.engines.len() };
            let last_node = self.nodes() + SLICE_NODES[slice.min(1)];
            let nodes = Some(limits.nodes.map_or(last_node, |most| most.min(last_node)));
            let claims = on_threads(0..threads, |thread, _| {
                let counter = NodeCounter::new(Limits { nodes, ..*limits }, &self.nodes);
                let size = game.rules().size();
                ConnectFourProver { solver: self, masks, size, counter, thread }
                    .claim(board, game.to_move())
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

/// One thread's time slice. Every answer is none once that is over.
struct ConnectFourProver<'a> {
    solver: &'a Solver,
    masks: BoardMasks,
    size: Size,
    counter: NodeCounter<'a>,
    thread: usize,
}

/// An aim, and what is proved for it.
type Task<'a> = (Aim, &'a ProofTable);

impl ConnectFourProver<'_> {
    fn claim(&self, board: Bitboard, mover: Color) -> Option<Claim> {
        let task = |prover, aim| (aim, &self.solver.tables[goal_index(prover, aim)]);
        Some(if self.choice(board, task(mover, Aim::Win))?.is_some() {
            Claim::Win(self.attack(board, task(mover, Aim::Win))?)
        } else if self.choice(board, task(mover, Aim::Hold))?.is_some() {
            let own = self.attack(board, task(mover, Aim::Hold))?;
            Claim::Draw([own, self.defend(board, task(!mover, Aim::Hold))?])
        } else {
            Claim::Loss(self.defend(board, task(!mover, Aim::Win))?)
        })
    }

    fn attack(&self, board: Bitboard, task: Task) -> Option<NodeId> {
        if self.masks.landings(board) == 0 {
            return Some(NodeId::END);
        }
        let stone = self.choice(board, task)??;
        let next = match self.masks.wins_at_once(board) {
            0 => self.defend(board.after(stone), task)?,
            _ => NodeId::END,
        };
        Some(self.solver.store.add(Node::Attack(self.played(stone), next)))
    }

    fn defend(&self, board: Bitboard, task: Task) -> Option<NodeId> {
        let store = &self.solver.store;
        let key = self.key(board);
        let has_choice = self.safe(board).count_ones() > 1;
        if has_choice && let Some(Value::Proved(known)) = task.1.probe(key, store) {
            return Some(known);
        }
        self.may_go_on().then_some(())?;
        let mut replies = vec![];
        for stone in self.in_own_order(board, self.masks.landings(board)) {
            replies.push((self.played(stone), self.attack(board.after(stone), task)?));
        }
        if replies.is_empty() {
            return Some(NodeId::END);
        }
        // In one order, so that all threads make the same node.
        replies.sort_unstable_by_key(|reply| reply.0.point());
        let mut answers = DefenceBuilder::default();
        replies.into_iter().for_each(|(reply, strategy)| answers.add(reply, strategy, false));
        let node = store.add(answers.node());
        if has_choice {
            task.1.record(key, Value::Proved(node));
        }
        Some(node)
    }

    /// A move that reaches the aim: by threats, by a position that is proved, quickly, or at all.
    fn choice(&self, board: Bitboard, (aim, table): Task) -> Option<Option<u64>> {
        if let Some(stone) = BoardMasks::each(self.masks.wins_at_once(board)).next() {
            return Some(Some(stone));
        }
        let moves = self.masks.ranked(board, self.safe(board));
        let stones = || moves.iter().map(|&(stone, _)| stone);
        let quick = |choices| stones().find(|&it| self.loses_quickly(board.after(it), choices));
        let is_proved =
            |&stone: &u64| table.probe(self.key(board.after(stone)), &self.solver.store).is_some();
        if let Some(stone) =
            quick(0).or_else(|| stones().find(is_proved)).or_else(|| quick(QUICK_CHOICES))
        {
            return Some(Some(stone));
        }
        for stone in stones() {
            if self.beats_all_replies(board.after(stone), aim)? {
                return Some(Some(stone));
            }
        }
        Some(None)
    }

    fn beats_all_replies(&self, board: Bitboard, aim: Aim) -> Option<bool> {
        let engine: &Engine = &self.solver.engines[0];
        for stone in self.in_own_order(board, self.safe(board)) {
            let next = board.after(stone);
            let next = std::cmp::min_by_key(next, self.masks.mirrored(next), |it| it.code());
            if !engine
                .reaches_in_columns((&self.masks, next), aim == Aim::Win, || self.may_go_on())?
            {
                return Some(false);
            }
        }
        Some(aim == Aim::Hold || self.masks.landings(board) != 0)
    }

    /// Whether the mover, who cannot win at once, loses with at most so many choices to make.
    fn loses_quickly(&self, board: Bitboard, choices: u32) -> bool {
        self.counter.count(1);
        let safe = self.safe(board);
        let Some(left) = choices.checked_sub((safe.count_ones() > 1).into()) else { return false };
        self.masks.landings(board) != 0
            && BoardMasks::each(safe).map(|reply| board.after(reply)).all(|next| {
                BoardMasks::each(self.safe(next))
                    .any(|stone| self.loses_quickly(next.after(stone), left))
            })
    }

    /// Threads start with different replies, and find the others done when they come to them.
    fn in_own_order(&self, board: Bitboard, moves: u64) -> impl Iterator<Item = u64> {
        let mut ranked = self.masks.ranked(board, moves);
        let count = ranked.len();
        ranked.rotate_left(self.thread * count / self.solver.engines.len());
        ranked.into_iter().map(|(stone, _)| stone)
    }

    fn safe(&self, board: Bitboard) -> u64 {
        self.masks.safe_moves(board, self.masks.opponents_threats(board))
    }

    fn played(&self, stone: u64) -> Move {
        self.masks.point(stone).map_or(Move::Pass, Move::from)
    }

    fn key(&self, board: Bitboard) -> Key {
        let [plain, image] = [board, self.masks.mirrored(board)].map(|it| scramble(it.code()));
        let symmetry = Symmetry::all(self.size).nth((image < plain).into());
        Key {
            plain,
            canonical: plain.min(image),
            symmetry: symmetry.expect("any board has a mirror"),
        }
    }

    fn may_go_on(&self) -> bool {
        self.counter.count(1);
        !self.counter.is_stopped()
    }
}
