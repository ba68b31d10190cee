//! Plays a record under the referee. Where a record breaks the rules as real files do, by a move out
//! of turn, a pass or a move after a foul, the game restarts as a set-up of the stones on the board.

use narabe_rules::{
    Action, Color, End, Game, IllegalMove, IllegalSetup, Move, Point, Standing, Status,
};

use crate::{Node, NodeId, Record, SetUp, Step, Tree};

/// Why a node cannot be played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The move of this number, or the step before it.
    #[error("move {0} ({1}): {2}")]
    Step(usize, Action, IllegalMove),
    /// The stones that are set up.
    #[error("set-up: {0}")]
    SetUp(#[from] IllegalSetup),
}

impl Refusal {
    /// Whether the record only goes on after the game's end.
    pub(crate) fn is_after_the_end(self) -> bool {
        matches!(
            self,
            Refusal::Step(.., IllegalMove::GameOver) | Refusal::SetUp(IllegalSetup::TwoWinners)
        )
    }
}

/// Brings a game from before a node to after it. `number` is that of the next move.
pub fn advance(game: &mut Game, tree: &Tree, id: NodeId, number: usize) -> Result<(), Refusal> {
    if let Some(set_up) = &tree[id].notes().set_up {
        let next = tree[id].as_move().or_else(|| tree[tree.children(id).next()?].as_move());
        *game = after_set_up(game, set_up, next.map(|(_, color)| color))?;
    }
    tree[id].step.map_or(Ok(()), |step| take(game, step, number))
}

fn after_set_up(game: &Game, set_up: &SetUp, next: Option<Color>) -> Result<Game, IllegalSetup> {
    let mut cells: Vec<_> = (0..Point::INDICES).map(|_| None).collect();
    let before = game.board().stones().map(|(point, color)| (point, Some(color)));
    for (point, color) in before.chain(set_up.points.iter().copied()) {
        cells[point.index()] = color.map(|color| (point, color));
    }
    let stones = || cells.iter().flatten().copied();
    let black = stones().filter(|stone| stone.1 == Color::Black).count();
    let by_count = if 2 * black > stones().count() { Color::White } else { Color::Black };
    let mut standing = set_up.standing;
    if standing.pairs == [0; 2] {
        standing.pairs = game.standing().pairs;
    }
    Game::set_up(*game.rules(), stones(), set_up.to_move.or(next).unwrap_or(by_count), standing)
}

fn take(game: &mut Game, step: Step, number: usize) -> Result<(), Refusal> {
    let refused = |cause| Refusal::Step(number, step.action(), cause);
    let Some((played, color)) = step.as_move() else {
        return game.play(step.action()).map_err(refused);
    };
    // Libraries show what would follow a foul.
    let is_open = matches!(game.end(), Some(End::Foul(..) | End::Passes));
    if is_open || game.status() == Status::Ongoing && game.to_move() != color {
        *game = restart(game, color)?;
    }
    match game.play(step.action()) {
        Err(IllegalMove::Pass) if played == Move::Pass => *game = restart(game, !color)?,
        Err(IllegalMove::OutOfStep(_) | IllegalMove::OutOfZone(_)) => {
            game.end_opening();
            game.play(played).map_err(refused)?;
        }
        other => other.map_err(refused)?,
    }
    Ok(())
}

/// The same stones as a set-up, with this side to move.
pub(crate) fn restart(game: &Game, to_move: Color) -> Result<Game, IllegalSetup> {
    let standing = Standing { stones_left: None, double_three: None, ..game.standing() };
    Game::set_up(*game.rules(), game.board().stones(), to_move, standing)
}

impl Record {
    /// The game before the root.
    pub fn empty_board(&self) -> Game {
        Game::with_opening(self.rules, self.opening).unwrap_or_else(|_| Game::new(self.rules))
    }

    /// Plays the main line, and shows the game after each node. It stops when `visit` says false.
    pub fn replay(&self, mut visit: impl FnMut(NodeId, &Game) -> bool) -> Result<Game, Refusal> {
        let mut game = self.empty_board();
        let mut number = 1;
        for id in self.tree.main_line() {
            advance(&mut game, &self.tree, id, number)?;
            number += usize::from(self.tree[id].as_move().is_some());
            if !visit(id, &game) {
                break;
            }
        }
        Ok(game)
    }

    /// The main line up to so many moves, or to where a row ends the game, and the position there.
    pub fn position_after(&self, most_moves: usize) -> Result<(Vec<&Node>, Game), Refusal> {
        let mut line = vec![];
        let mut moves = 0;
        let game = self.replay(|id, game| {
            line.push(&self.tree[id]);
            moves += usize::from(self.tree[id].as_move().is_some());
            let next_moves = self
                .tree
                .children(id)
                .next()
                .is_some_and(|next| self.tree[next].as_move().is_some());
            !(is_final(game) || next_moves && moves >= most_moves)
        })?;
        Ok((line, game))
    }
}

/// Whether the game has ended for good. A record may go on after a foul or two passes.
pub(crate) fn is_final(game: &Game) -> bool {
    !matches!(game.end(), None | Some(End::Foul(..) | End::Passes))
}
