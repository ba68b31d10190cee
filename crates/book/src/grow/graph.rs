//! The part of a book that a grower has seen: which positions lead to which. Finding a position's
//! moves takes a look-up for each point, so they are remembered. Values never are.

use std::collections::HashMap;

use narabe_database::{Error, Place};
use narabe_rules::{Game, Move, Standing};

use crate::edges::{Edge, Target, edges, follow, offers_due};
use crate::negamax::Weighed;
use crate::{Book, key_of, plain};

/// Beyond so many positions, about 200 MB, it starts anew.
const MOST_NODES: usize = 400_000;

struct Node {
    place: Place,
    /// Those that have a value or must have one, and the 5ths that are due.
    edges: Option<(Vec<Edge>, usize)>,
    parents: Vec<u64>,
    /// Whether its parents by other orders of moves have been looked for.
    has_all_parents: bool,
}

pub(super) struct Graph(HashMap<u64, Node>);

impl Graph {
    /// With a game's position, and those on the way to it.
    pub(super) fn along(game: &Game) -> Graph {
        let mut graph = Graph(HashMap::new());
        let mut game = game.clone();
        let mut child = graph.add(&plain(&game));
        while game.undo().is_some() {
            let parent = graph.add(&plain(&game));
            graph.link(parent, child);
            child = parent;
        }
        graph
    }

    pub(super) fn is_large(&self) -> bool {
        self.0.len() > MOST_NODES
    }

    pub(super) fn game(&self, key: u64) -> Result<Game, Error> {
        self.0[&key].place.game()
    }

    pub(super) fn edges(&mut self, book: Book, key: u64) -> Result<(&[Edge], usize), Error> {
        if self.0[&key].edges.is_none() {
            self.reload(book, key)?;
        }
        let (edges, offers) = self.0[&key].edges.as_ref().expect("they were loaded");
        Ok((edges, *offers))
    }

    /// Looks a position's moves up anew.
    pub(super) fn reload(&mut self, book: Book, key: u64) -> Result<(Game, &[Edge]), Error> {
        let game = self.game(key)?;
        let mut kept = vec![];
        for edge in edges(&game) {
            if edge.is_required() || Weighed::new(book.0, &edge)?.entry.is_some() {
                if let Target::Position(child) = edge.target {
                    if !self.0.contains_key(&child) {
                        self.add(&follow(&game, edge.actions[0]).expect("an edge is legal").0);
                    }
                    self.link(key, child);
                }
                kept.push(edge);
            }
        }
        let offers = offers_due(&game);
        Ok((game, &self.node(key).edges.insert((kept, offers)).0))
    }

    /// The positions that are known to have a move to this one.
    pub(super) fn parents(&mut self, book: Book, key: u64) -> Result<Vec<u64>, Error> {
        if !std::mem::replace(&mut self.node(key).has_all_parents, true) {
            for parent in with_a_stone_less(&self.game(key)?) {
                if book.0.stored(key_of(&parent))?.expansion.is_some() {
                    let parent = self.add(&parent);
                    self.link(parent, key);
                }
            }
        }
        let parents = self.0[&key].parents.clone();
        for &parent in &parents {
            let lacks_it = |(edges, _): &mut (Vec<Edge>, usize)| {
                edges.iter().all(|edge| edge.target != Target::Position(key))
            };
            self.node(parent).edges.take_if(lacks_it);
        }
        Ok(parents)
    }

    fn node(&mut self, key: u64) -> &mut Node {
        self.0.get_mut(&key).expect("a key comes from the graph")
    }

    fn add(&mut self, game: &Game) -> u64 {
        let key = key_of(game);
        let node = || Node {
            place: Place::of(game),
            edges: None,
            parents: vec![],
            has_all_parents: false,
        };
        self.0.entry(key).or_insert_with(node);
        key
    }

    fn link(&mut self, parent: u64, child: u64) {
        let parents = &mut self.node(child).parents;
        if !parents.contains(&parent) {
            parents.push(parent);
        }
    }
}

/// The positions that free play could have come from, without a capture.
fn with_a_stone_less(game: &Game) -> Vec<Game> {
    let rules = *game.rules();
    if game.is_in_opening() || game.moves().last() == Some(&Move::Pass) {
        return vec![];
    }
    let is_new_turn = game.stones_left() == rules.turn_stones();
    let mover = if is_new_turn { !game.to_move() } else { game.to_move() };
    let stones_left = Some(if is_new_turn { 1 } else { game.stones_left() + 1 });
    let standing = Standing { stones_left, double_three: None, ..game.standing() };
    let without = |(taken, _)| {
        Game::set_up(rules, game.board().stones().filter(|stone| stone.0 != taken), mover, standing)
            .ok()
    };
    game.board().stones().filter(|stone| stone.1 == mover).filter_map(without).collect()
}
