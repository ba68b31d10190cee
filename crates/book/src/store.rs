//! Keeping what a live analysis or the solver has found, and backing forced results up the moves
//! that led to them.

use narabe_database::{AnalysisEntry, Error, Source};
use narabe_engine::{Engine, Limits, Score};
use narabe_rules::{Action, Game, Move, Point, Status};

use crate::edges::{Target, edges, follow};
use crate::{Book, flipped, key_of, plain};

/// To refute the moves that nobody has analysed, since most lose at a glance.
const NODES_FOR_THE_REST: u64 = 60_000;

/// What a search has found.
pub struct Search {
    /// Its moves or steps, best first, each with the score of the player who acts.
    pub moves: Vec<(Action, Score)>,
    /// Whether every legal move was considered.
    pub is_whole: bool,
    /// The last depth that was searched to its end.
    pub depth: u32,
    /// All its nodes.
    pub nodes: u64,
    /// The checksum of its network.
    pub network: Option<u32>,
}

impl Search {
    /// Within a protocol a search tries only some of the steps, so it settles nothing.
    fn entry(&self, game: &Game, score: Score, depth: u32) -> AnalysisEntry {
        let is_result = score.mate().is_some() && !game.is_in_opening();
        let estimate = Source::Search { depth, nodes: self.nodes, network: self.network };
        AnalysisEntry {
            win_rate: score.win_rate(),
            source: if is_result { Source::Mate } else { estimate },
        }
    }
}

impl Book<'_> {
    /// Stores a search's moves; and its position too, if it looked at every move or found a win.
    pub fn store_search(self, game: &Game, search: &Search) -> Result<(), Error> {
        let game = &plain(game);
        let Some(&(_, best)) = search.moves.first() else { return Ok(()) };
        self.0.write_transaction(|| {
            for &(action, score) in search.moves.iter().rev() {
                self.store_move(
                    game,
                    action,
                    search.entry(game, score, search.depth.saturating_sub(1)),
                )?;
            }
            let own = search.entry(game, best, search.depth);
            if search.is_whole || own == mate(1.0) {
                self.0.store_analysis(game, own)?;
            }
            Ok(())
        })
    }

    /// Stores the result of a checked proof, for the side to move, and that of its first move.
    pub fn store_proof(self, game: &Game, win_rate: f64, first: Option<Move>) -> Result<(), Error> {
        let game = &plain(game);
        let entry = AnalysisEntry { win_rate, source: Source::Proof };
        self.0.write_transaction(|| {
            self.0.store_analysis(game, entry)?;
            first.map_or(Ok(()), |first| self.store_move(game, first.into(), entry))
        })
    }

    /// Goes back through the game for as long as what is known of a position's moves settles it.
    /// It ends at one that may be lost, and gives it: if that [is lost](Doubt::is_lost),
    /// [`store_loss`](Self::store_loss) goes on from there.
    pub fn back_up(self, game: &Game) -> Result<Option<Doubt>, Error> {
        let mut game = game.clone();
        while game.undo().is_some() {
            let known = self.known(&game)?;
            if let Some(own) = known.own.filter(|own| own.source.is_forced()) {
                self.0.store_analysis(&plain(&game), own)?;
                continue;
            }
            let is_lost = |entry: AnalysisEntry| entry.source.is_forced() && entry.win_rate == 0.0;
            let lost = known.moves.iter().filter(|known| known.entry.is_some_and(is_lost));
            let losing: Vec<Point> =
                lost.flat_map(|known| &known.actions).filter_map(|it| it.point()).collect();
            let game = plain(&game);
            return Ok(
                (!losing.is_empty() && !game.is_in_opening()).then_some(Doubt { game, losing })
            );
        }
        Ok(None)
    }

    /// Stores that every move loses, and [backs that up](Self::back_up).
    pub fn store_loss(self, game: &Game) -> Result<Option<Doubt>, Error> {
        self.0.store_analysis(&plain(game), mate(0.0))?;
        self.back_up(game)
    }

    /// Removes the values of a position and of its moves, whatever their source.
    pub fn forget(self, game: &Game) -> Result<(), Error> {
        let after = edges(&plain(game)).into_iter().filter_map(|edge| match edge.target {
            Target::Position(key) => Some(key),
            Target::End(_) => None,
        });
        self.0.forget_values(after.chain([key_of(game)]))
    }

    /// Makes sure that the book has the way to a position, so that it can be found from the start.
    pub fn store_way_to(self, game: &Game) -> Result<(), Error> {
        let mut game = game.clone();
        self.0.write_transaction(|| {
            while game.undo().is_some() && game.actions().next().is_some() {
                if self.0.stored(key_of(&game))?.analysis.is_none() {
                    self.0.merge_note(&plain(&game), &Default::default())?;
                }
            }
            Ok(())
        })
    }

    /// The entry is for the player who acts. An offer's value is that of all the 5ths with it, and not its own.
    fn store_move(self, game: &Game, action: Action, entry: AnalysisEntry) -> Result<(), Error> {
        let next = follow(game, action).filter(|_| !matches!(action, Action::Offer(_)));
        if let Some((next, flips)) = next.filter(|(next, _)| next.status() == Status::Ongoing) {
            self.0.store_analysis(
                &next,
                AnalysisEntry { win_rate: flipped(entry.win_rate, flips), ..entry },
            )?;
        }
        Ok(())
    }
}

fn mate(win_rate: f64) -> AnalysisEntry {
    AnalysisEntry { win_rate, source: Source::Mate }
}

/// A position in which some moves are known to lose, and none to win. The library and the engine
/// may be in different places, so the search is the caller's to run.
pub struct Doubt {
    /// The position.
    pub game: Game,
    /// Those moves.
    pub losing: Vec<Point>,
}

impl Doubt {
    /// Whether a short search refutes every other move, and the pass where the rules have one.
    pub fn is_lost(&self, engine: &mut Engine) -> bool {
        let Doubt { game, losing } = self;
        let mut mate = |game: &Game, moves| {
            let limits = Limits { nodes: Some(NODES_FOR_THE_REST), moves, ..Limits::default() };
            engine.search_untimed(game, &limits).ok().and_then(|found| found.best().score.mate())
        };
        let rest: Vec<Point> =
            game.legal_points().filter(|point| !losing.contains(point)).collect();
        let mut passed = game.clone();
        (rest.is_empty() || mate(game, rest).is_some_and(|stones| stones < 0))
            && (passed.play(Move::Pass).is_err() || mate(&passed, vec![]) > Some(0))
    }
}
