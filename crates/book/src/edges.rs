//! A position's moves, as edges of the graph.
//!
//! Offers of 5th moves are no chain of positions, which would have one for every subset. The edges
//! of a position in which 5ths are due lead to the positions after each 5th.

use narabe_rules::{Action, Color, Game, Move, Status, Task};

use crate::{key_of, plain};

/// A greater number of 5ths is never worth declaring.
const MOST_FIFTHS: u16 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// A stone or a pass: one of many, of which a book has the best.
    Move,
    /// A choice, a declaration or a pick: one of a few, of which a book has all.
    Step,
    /// A 5th that may be offered.
    Offer,
    /// One that is on offer already.
    Offered,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Target {
    /// The game ends, with this result for the player who acts.
    End(f64),
    Position(u64),
}

#[derive(Clone, Debug)]
pub(crate) struct Edge {
    /// All that lead to the same position; at least one.
    pub(crate) actions: Vec<Action>,
    pub(crate) role: Role,
    pub(crate) target: Target,
    /// Whether the other player acts there.
    pub(crate) flips: bool,
}

impl Edge {
    /// Whether the position has no value unless this edge has one.
    pub(crate) fn is_required(&self) -> bool {
        matches!(self.role, Role::Step | Role::Offered)
    }
}

/// The 5ths that the player to act must or may still offer.
pub(crate) fn offers_due(game: &Game) -> usize {
    match game.task() {
        Task::Offer { left: count } | Task::Choose { or_offer: count, .. } => count.into(),
        _ => 0,
    }
}

/// The position that an edge's action leads to, and whether the other player acts there.
pub(crate) fn follow(game: &Game, action: Action) -> Option<(Game, bool)> {
    let mut next = game.clone();
    if let Action::Offer(point) = action {
        next.end_opening();
        return next.play(point).ok().map(|()| (next, true));
    }
    next.play(action).ok()?;
    Some((plain(&next), next.actor() != game.actor()))
}

pub(crate) fn edges(game: &Game) -> Vec<Edge> {
    let mut edges = vec![];
    if game.status() != Status::Ongoing {
        return edges;
    }
    let mut add = |game: &mut Game, played: Action, action: Action, role: Role| {
        let actor = game.actor();
        if game.play(played).is_err() {
            return;
        }
        let target = match game.status() {
            Status::Ongoing => Target::Position(key_of(game)),
            Status::Won(color) => Target::End(f64::from(game.seat(color) == actor)),
            Status::Draw => Target::End(0.5),
        };
        let flips = game.actor() != actor;
        game.undo();
        let is_twin = |edge: &&mut Edge| {
            (edge.target, edge.flips) == (target, flips) && matches!(target, Target::Position(_))
        };
        match edges.iter_mut().find(is_twin) {
            Some(twin) => twin.actions.push(action),
            None => edges.push(Edge { actions: vec![action], role, target, flips }),
        }
    };
    let (actions, role): (Vec<Action>, _) = match game.task() {
        Task::Choose { .. } => {
            ([Color::ALL.map(Action::Choose).into(), vec![Action::Add]].concat(), Role::Step)
        }
        Task::Declare { most } => {
            ((1..=most.min(MOST_FIFTHS)).map(Action::Declare).collect(), Role::Step)
        }
        Task::Keep => (game.offers().map(Action::Keep).collect(), Role::Step),
        Task::Offer { .. } => (vec![], Role::Offer),
        Task::Play(_) | Task::Propose(_) => {
            (game.legal_points().map(Action::from).chain([Move::Pass.into()]).collect(), Role::Move)
        }
    };
    let mut scratch = game.clone();
    actions.into_iter().for_each(|action| add(&mut scratch, action, action, role));
    if offers_due(game) > 0 {
        scratch.end_opening();
        let offered = game.offers().map(|point| (point, Role::Offered));
        let others = scratch.legal_points().filter(|&point| game.offers().all(|it| it != point));
        for (point, role) in Vec::from_iter(offered.chain(others.map(|point| (point, Role::Offer))))
        {
            add(&mut scratch, point.into(), Action::Offer(point), role);
        }
    }
    edges
}
