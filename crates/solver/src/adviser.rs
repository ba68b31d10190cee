//! The engine's advice, within the solver's limits.

use narabe_engine::{Control, Engine, Limits, Score, TimeBudget};
use narabe_rules::{Game, Move, Point};

use crate::limits::NodeCounter;

const MATE_LOGIT: f64 = 12.0;
const LOGIT_A_STONE: f64 = 0.1;

pub(crate) struct Adviser<'a> {
    pub(crate) engine: &'a mut Engine,
    pub(crate) game: &'a Game,
    pub(crate) counter: &'a NodeCounter<'a>,
}

pub(crate) struct Advice {
    pub(crate) best: Move,
    /// For the side to move.
    pub(crate) score: Score,
}

impl Adviser<'_> {
    /// Searches so many nodes, among these points if any are given.
    pub(crate) fn ask(&mut self, nodes: u64, moves: Vec<Point>) -> Advice {
        let outer = self.counter.limits;
        let nodes_left =
            outer.nodes.map_or(u64::MAX, |most| most.saturating_sub(self.counter.all()));
        let nodes = Some(nodes.min(nodes_left).max(1));
        // Near the end of the game, more depth would only search the same tree again.
        let empty = self.game.rules().size().area() - self.game.board().stone_count();
        let depth = Some(empty as u32 + 1);
        let time = outer.time.map(TimeBudget::exactly);
        let limits = Limits { nodes, depth, time, moves, ..Limits::default() };
        let control = Control { elapsed: outer.elapsed, stop: outer.stop, report: &mut |_| {} };
        let analysis = self.engine.search(self.game, &limits, control).expect("the game goes on");
        self.counter.count(analysis.nodes);
        Advice { best: analysis.best().first(), score: analysis.best().score }
    }

    /// The same after some more moves. None if the referee refuses one, or ends the game.
    // Cloning a game takes 75 KB of stack, which inlining would add to each frame of a recursion.
    #[inline(never)]
    pub(crate) fn ask_after(
        &mut self,
        path: &[Move],
        nodes: u64,
        moves: Vec<Point>,
    ) -> Option<Advice> {
        let mut game = self.game.clone();
        (path.iter().all(|&played| game.play(played).is_ok()) && game.end().is_none()).then(|| {
            Adviser { engine: self.engine, game: &game, counter: self.counter }.ask(nodes, moves)
        })
    }
}

impl Advice {
    /// The mover's prospects. A shorter win is a better one.
    pub(crate) fn logit(&self) -> f64 {
        match self.score.mate().map(f64::from) {
            Some(stones) => MATE_LOGIT.copysign(stones) - stones * LOGIT_A_STONE,
            None => -(1.0 / self.score.win_rate() - 1.0).ln(),
        }
    }
}
