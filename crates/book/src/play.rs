//! Playing from a book.

use narabe_database::{Database, Error, Source};
use narabe_proof::ProofPlayer;
use narabe_rules::{Action, Game, Status};

use crate::edges::offers_due;
use crate::{Book, Known, KnownMove};

/// A move is played only if it is worth no less than this below its position. Without a value for
/// that, the position counts as even.
const TOLERANCE: f64 = 0.05;

/// What a book does in a position.
#[derive(Clone, Debug, PartialEq)]
pub struct BookMove {
    /// At least one, and all by the same player. They may stop within a turn.
    pub actions: Vec<Action>,
    /// For that player.
    pub win_rate: f64,
    /// Whether a checked proof says that they win.
    pub is_proved: bool,
}

/// A proof or a library, to play from.
pub trait MoveSource: Send {
    /// What it does, if it knows the position.
    fn book_move(&mut self, game: &Game) -> Option<BookMove>;

    /// The library, if it is one.
    fn library(&self) -> Option<&Database> {
        None
    }
}

impl MoveSource for ProofPlayer {
    fn book_move(&mut self, game: &Game) -> Option<BookMove> {
        let actions = self.next_turn(game)?.into_iter().map(Action::from).collect();
        Some(BookMove { actions, win_rate: 1.0, is_proved: true })
    }
}

/// A library that cannot be read just now has no move, and the game goes on without it.
impl MoveSource for Database {
    fn book_move(&mut self, game: &Game) -> Option<BookMove> {
        Book(self).choose(game).ok()?
    }

    fn library(&self) -> Option<&Database> {
        Some(self)
    }
}

impl Book<'_> {
    /// The book's best, for as long as the same player acts and it has one.
    pub fn choose(self, game: &Game) -> Result<Option<BookMove>, Error> {
        let actor = game.actor();
        let mut game = game.clone();
        let mut chosen: Option<BookMove> = None;
        while game.status() == Status::Ongoing && game.actor() == actor {
            let known = self.known(&game)?;
            let Some((action, best)) = best(&game, &known) else { break };
            // Offers are worth the worst of them, and not the first.
            let entry = best.entry.filter(|_| !matches!(action, Action::Offer(_)));
            let win_rate = entry.or(known.own).map_or(0.5, |entry| entry.win_rate);
            let is_proved =
                win_rate == 1.0 && best.entry.is_some_and(|entry| entry.source == Source::Proof);
            game.play(action).expect("the action is legal");
            chosen
                .get_or_insert(BookMove { actions: vec![], win_rate, is_proved })
                .actions
                .push(action);
        }
        Ok(chosen)
    }
}

/// A move that a file marks `!` is played, and one that it marks `x` never. A value that is only one
/// search's is no better than the search that the engine is about to make.
fn best<'a>(game: &Game, known: &'a Known) -> Option<(Action, &'a KnownMove)> {
    let own = known.own.map_or(0.5, |own| own.win_rate);
    // Where offers are one choice of several, it is taken only if no colour is as good.
    let is_step = |it: &KnownMove| !matches!(it.actions[0], Action::Offer(_));
    let takes_step = offers_due(game) > 0
        && known
            .moves
            .iter()
            .any(|it| is_step(it) && it.entry.is_some_and(|entry| entry.win_rate >= own));
    let legal = |it: &'a KnownMove| {
        Some((*it.actions.iter().find(|&&action| game.check(action).is_ok())?, it))
    };
    let allowed = |it: &&KnownMove| {
        !it.mark.label.eq_ignore_ascii_case(&b'x') && (is_step(it) || !takes_step)
    };
    let moves: Vec<_> = known.moves.iter().filter(allowed).filter_map(legal).collect();
    let is_sound = |(_, it): &&(Action, &KnownMove)| {
        it.claim != Some(0.0) || it.entry.is_some_and(|entry| entry.source.is_forced())
    };
    let is_founded = |(_, it): &&(Action, &KnownMove)| {
        it.entry.is_some_and(|entry| {
            let has_grounds = it.is_searched || !matches!(entry.source, Source::Search { .. });
            has_grounds && entry.win_rate > 0.0 && entry.win_rate >= own - TOLERANCE
        })
    };
    let ends_it = |(action, _): &&(Action, &KnownMove)| {
        let mut next = game.clone();
        next.play(*action).is_ok() && next.status() == Status::Won(next.color_of(game.actor()))
    };
    let wins = |(_, it): &&(Action, &KnownMove)| {
        it.entry.is_some_and(|entry| entry.source.is_forced() && entry.win_rate == 1.0)
    };
    (moves.iter().find(ends_it))
        .or(moves.iter().find(|(_, it)| it.mark.label == b'!'))
        .or(moves.iter().find(wins))
        .or(moves.iter().find(is_sound).filter(is_founded))
        .copied()
}
