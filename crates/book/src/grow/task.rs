//! One search of a book, and what it finds. Both are plain data, since the search may be elsewhere.

use narabe_database::{Error, Place};
use narabe_rules::{Game, RuleSet};
use serde::{Deserialize, Serialize};

use crate::edges::{Role, offers_due};
use crate::negamax::Weighed;

/// A position, and the moves of it that the book lacks.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Task {
    pub(super) key: u64,
    rules: String,
    size: String,
    protocol: String,
    position: String,
    /// The stones, passes and 5ths that the book has.
    pub(super) known: Vec<String>,
    /// The steps that need a value each.
    pub(super) steps: Vec<String>,
    /// How many more stones or 5ths are wanted.
    pub(super) lines: usize,
    pub(super) nodes: u64,
}

impl Task {
    pub(super) fn new(key: u64, game: &Game, moves: &[Weighed], nodes: u64) -> Task {
        let Place { rules, protocol, text: position } = Place::of(game);
        let known =
            moves.iter().filter(|it| it.edge.role != Role::Step).flat_map(|it| &it.edge.actions);
        let steps = moves.iter().filter(|it| it.edge.is_required() && it.entry.is_none());
        let fifths = moves.iter().filter(|it| it.edge.role == Role::Offer).count();
        Task {
            key,
            rules: rules.to_string(),
            size: rules.size().to_string(),
            protocol: protocol.to_string(),
            position,
            known: known.map(ToString::to_string).collect(),
            steps: steps.map(|it| it.edge.actions[0].to_string()).collect(),
            lines: offers_due(game).saturating_sub(fifths).max(1),
            nodes,
        }
    }

    pub(super) fn place(&self) -> Result<Place, Error> {
        let read = || {
            let rules =
                self.rules.parse::<RuleSet>().ok()?.with_size(self.size.parse().ok()?).ok()?;
            Some(Place {
                rules,
                protocol: self.protocol.parse().ok()?,
                text: self.position.clone(),
            })
        };
        read().ok_or(Error::Damaged("a task names no game".into()))
    }
}

/// What a [`Task`] has found. Win rates are for the player who acts in its position.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Finding {
    pub(super) moves: Vec<Found>,
    /// See [`Expansion::rest`](narabe_database::Expansion::rest).
    pub(super) rest: f64,
    /// The position's own result, if the solver has proved it.
    pub(super) proved: Option<f64>,
    pub(super) depth: u32,
    pub(super) network: Option<u32>,
    /// The nodes of the engine and the solver.
    pub nodes: u64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Found {
    pub(super) action: String,
    pub(super) win_rate: f64,
    /// If it is a result and no estimate: whether the checker has seen it.
    pub(super) result: Option<bool>,
}
