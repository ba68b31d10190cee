//! One thread's search.
//!
//! A proved result is true, because every shortcut keeps to one rule: it may cost a win, but never
//! claims one. Pruning starts only once some move is known not to lose; a node whose likely moves
//! all lose goes on to every other point, and to the pass; and no evaluation reaches the proved range.
//! A null move never returns a win, and a hash entry is matched by its full 64-bit key. The length of
//! a win is an upper bound: a quicker one may exist.

mod alpha_beta;
mod claims;
mod connect_four;
mod deepening;
mod exhaustive;
mod follow_up;
mod mcts;
mod moves;
mod picker;
mod principal_variation;
mod root;
mod swindle;

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use narabe_rules::{Color, Move, Point};
use narabe_tactics::{Position, Vcf};

use crate::history::{Context, History};
use crate::score::{MAX_EVAL, win_in};
use crate::transposition::TranspositionTable;
use crate::tuning::Tuning;
use crate::{Control, Limits};
use claims::Claims;
use picker::Candidate;

/// No line is searched further than this.
const MAX_PLY: usize = 200;
/// The limits are looked at this often: some dozens of microseconds.
const NODES_BETWEEN_POLLS: u64 = 64;
/// Even with no time at all, a move gets a look at its simplest tactics.
const NODES_AT_LEAST: u64 = 300;

/// What the threads of one search have in common.
pub(crate) struct Shared<'a> {
    table: &'a TranspositionTable,
    limits: &'a Limits,
    last_move: Option<Move>,
    tuning: Tuning,
    claims: Claims,
    pub(crate) nodes: AtomicU64,
    pub(crate) is_over: AtomicBool,
}

impl<'a> Shared<'a> {
    pub(crate) fn new(
        table: &'a TranspositionTable,
        limits: &'a Limits,
        last_move: Option<Move>,
        tuning: Tuning,
        threads: usize,
    ) -> Shared<'a> {
        let (nodes, is_over) = Default::default();
        Shared { table, limits, last_move, tuning, claims: Claims::new(threads), nodes, is_over }
    }
}

/// The search stack: what is kept for each ply of the current line.
#[derive(Clone, Default)]
struct Frame {
    /// The move that led here.
    arrived_by: Option<Move>,
    /// Each colour's last stone in this line, and its one before.
    last_stones: [[Option<Point>; 2]; 2],
    /// The mover must answer a threat.
    is_under_threat: bool,
    killers: [Option<Point>; 2],
    /// Black's static evaluation with its correction, if the node got so far.
    eval: Option<i32>,
    /// The principal variation from here, last move first.
    line: Vec<Move>,
}

pub(crate) struct Search<'a, P> {
    position: P,
    history: &'a mut History,
    shared: &'a Shared<'a>,
    table: &'a TranspositionTable,
    tuning: Tuning,
    /// Only the main thread has it.
    control: Option<Control<'a>>,
    ply: usize,
    frames: Vec<Frame>,
    /// The move lists of all nodes on the current line, end to end.
    candidates: Vec<Candidate>,
    /// The same for the VCF search; other nodes use the free end for a moment.
    points: Vec<Point>,
    logits: Vec<i32>,
    /// Nodes that are not yet added to the shared count, and how many there may be.
    uncounted_nodes: u64,
    poll_at: u64,
    /// Once this is set, scores mean nothing and are neither stored nor used.
    is_stopped: bool,
}

impl<'a, P: Position> Search<'a, P> {
    pub(crate) fn new(
        position: P,
        history: &'a mut History,
        shared: &'a Shared<'a>,
        control: Option<Control<'a>>,
    ) -> Search<'a, P> {
        Search {
            position,
            history,
            shared,
            table: shared.table,
            tuning: shared.tuning,
            control,
            ply: 0,
            frames: vec![Frame::default(); MAX_PLY + 2],
            candidates: vec![],
            points: vec![],
            logits: vec![],
            uncounted_nodes: 0,
            poll_at: 0,
            is_stopped: false,
        }
    }

    /// Makes a move, asks a question, and takes the move back.
    #[inline(always)]
    fn after<T>(&mut self, played: Move, question: impl FnOnce(&mut Self) -> T) -> T {
        let mut last_stones = self.frames[self.ply].last_stones;
        let own = &mut last_stones[self.position.to_move().index()];
        *own = [played.point(), own[0]];
        self.position.play(played);
        self.ply += 1;
        self.frames[self.ply].last_stones = last_stones;
        self.frames[self.ply].arrived_by = Some(played);
        self.count_node();
        let answer = question(self);
        self.ply -= 1;
        self.position.undo(played);
        answer
    }

    #[inline(always)]
    fn count_node(&mut self) {
        self.uncounted_nodes += 1;
        if self.uncounted_nodes >= self.poll_at {
            self.poll();
        }
    }

    /// Whether the last move, by this colour, left it more stones to play.
    #[inline(always)]
    fn keeps_the_turn(&self, mover: Color) -> bool {
        !self.position.alternates() && self.position.to_move() == mover
    }

    /// The first move and the score of a win by fours.
    #[inline]
    fn vcf(&mut self) -> Option<(Point, i32)> {
        let Vcf { win, nodes } = Vcf::search(&mut self.position, &mut self.points);
        (0..nodes).for_each(|_| self.count_node());
        win.map(|(first, stones)| (first, win_in(self.ply + stones)))
    }

    #[inline]
    fn static_eval(&mut self) -> i32 {
        self.position.evaluate().clamp(-MAX_EVAL, MAX_EVAL)
    }

    #[inline]
    fn context(&self, is_threatened: bool) -> Context {
        let stone = |back: usize| self.frames[self.ply.checked_sub(back)?].arrived_by?.point();
        Context { mover: self.position.to_move(), is_threatened, previous: [stone(0), stone(1)] }
    }

    /// Makes the best line from here this move, and then the line of the node that it led to.
    fn extend_line(&mut self, played: Move) {
        let (here, below) = self.frames.split_at_mut(self.ply + 1);
        std::mem::swap(&mut here[self.ply].line, &mut below[0].line);
        here[self.ply].line.push(played);
        below[0].line.clear();
    }

    /// Brings the shared count of nodes up to date, and returns it.
    fn count_nodes(&mut self) -> u64 {
        let added = std::mem::take(&mut self.uncounted_nodes);
        self.poll_at = self.poll_at.saturating_sub(added);
        self.shared.nodes.fetch_add(added, Relaxed) + added
    }

    #[cold]
    fn poll(&mut self) {
        if self.is_stopped {
            // A move made on the way out is not searched, and must not overrun a limit of nodes.
            self.uncounted_nodes = 0;
            return;
        }
        let limits = self.shared.limits;
        let nodes = self.count_nodes();
        let nodes_left = limits.nodes.unwrap_or(u64::MAX).saturating_sub(nodes);
        self.poll_at = nodes_left.min(NODES_BETWEEN_POLLS);
        let is_called_off = nodes >= NODES_AT_LEAST
            && self.control.as_ref().is_some_and(|control| {
                narabe_worker::must_stop(control.stop)
                    || limits.time.is_some_and(|time| (control.elapsed)() >= time.most())
            });
        self.is_stopped |= nodes_left == 0 || is_called_off || self.shared.is_over.load(Relaxed);
    }
}
