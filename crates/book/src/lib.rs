//! Analysis that outlasts its search, as a graph of positions. Each value says where it came from,
//! and forced results are backed up the moves that led to them.
//!
//! Nothing is kept within an opening protocol, nor of a finished game.
//!
//! It is a part of narabe's programs, and its API may change in any version.

use narabe_database::{AnalysisEntry, Database, Error, Source};
use narabe_engine::{Engine, Limits, Score};
use narabe_rules::{Color, Game, Move, Point, Status};

/// To refute the moves that nobody has analysed, since most lose at a glance.
const NODES_FOR_THE_REST: u64 = 60_000;

/// What is known of a position and of its moves, all for the side to move.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Known {
    /// The position's own value.
    pub own: Option<AnalysisEntry>,
    /// The moves that have one.
    pub moves: Vec<(Point, AnalysisEntry)>,
}

/// What a search has found.
pub struct Search {
    /// Its moves, best first, each with the mover's score.
    pub moves: Vec<(Move, Score)>,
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
    fn entry(&self, score: Score, depth: u32) -> AnalysisEntry {
        let estimate = Source::Search { depth, nodes: self.nodes, network: self.network };
        let source = if score.mate().is_some() { Source::Mate } else { estimate };
        AnalysisEntry { win_rate: score.win_rate(), source }
    }
}

/// The analysis in a library.
#[derive(Clone, Copy)]
pub struct Book<'a>(pub &'a Database);

impl Book<'_> {
    /// What is known here, by whatever move order and in whatever orientation it was found.
    pub fn known(self, game: &Game) -> Result<Known, Error> {
        if !is_kept(game) {
            return Ok(Known::default());
        }
        let moves = self.moves(game)?;
        let stored = self.0.analysis(game)?;
        // The win may have been found by another order of moves, and backed up only that one.
        let backed_up = moves.iter().any(|(_, entry)| is_forced(entry, 1.0)).then_some(mate(1.0));
        let own = stored.filter(|entry| entry.source == Source::Proof).or(backed_up).or(stored);
        Ok(Known { own, moves })
    }

    /// Stores a search's moves; and its position too, if it looked at every move or found a win.
    pub fn store_search(self, game: &Game, search: &Search) -> Result<(), Error> {
        let Some(&(_, best)) = search.moves.first().filter(|_| is_kept(game)) else {
            return Ok(());
        };
        self.0.write_transaction(|| {
            for &(played, score) in &search.moves {
                self.store_move(game, played, search.entry(score, search.depth.saturating_sub(1)))?;
            }
            let own = search.entry(best, search.depth);
            if search.is_whole || is_forced(&own, 1.0) {
                self.0.store_analysis(game, own)?;
            }
            Ok(())
        })
    }

    /// Stores the result of a checked proof, for the side to move, and that of its first move.
    pub fn store_proof(self, game: &Game, win_rate: f64, first: Option<Move>) -> Result<(), Error> {
        if !is_kept(game) {
            return Ok(());
        }
        let entry = AnalysisEntry { win_rate, source: Source::Proof };
        self.0.write_transaction(|| {
            self.0.store_analysis(game, entry)?;
            first.map_or(Ok(()), |first| self.store_move(game, first, entry))
        })
    }

    /// Goes back through the game for as long as a position is won by a move that is known to win.
    /// It ends at one that may be lost, and gives it: if that [is lost](Doubt::is_lost),
    /// [`store_loss`](Self::store_loss) goes on from there. No checker sees these steps, so their
    /// source is [`Source::Mate`] even above a proof.
    pub fn back_up(self, game: &Game) -> Result<Option<Doubt>, Error> {
        let mut game = game.clone();
        while game.undo().is_some() && is_kept(&game) {
            let moves = self.0.read_transaction(|| self.moves(&game))?;
            let forced = |win_rate| -> Vec<Point> {
                let found = moves.iter().filter(|(_, entry)| is_forced(entry, win_rate));
                found.map(|&(point, _)| point).collect()
            };
            if forced(1.0).is_empty() {
                let losing = forced(0.0);
                return Ok((!losing.is_empty()).then_some(Doubt { game, losing }));
            }
            self.0.store_analysis(&game, mate(1.0))?;
        }
        Ok(None)
    }

    /// Stores that every move loses, and [backs that up](Self::back_up).
    pub fn store_loss(self, game: &Game) -> Result<Option<Doubt>, Error> {
        self.0.store_analysis(game, mate(0.0))?;
        self.back_up(game)
    }

    /// Removes the values of a position and of its moves, whatever their source.
    pub fn forget(self, game: &Game) -> Result<(), Error> {
        self.0.write_transaction(|| {
            self.0.forget_analysis(game)?;
            for_each_move(game, |_, next| self.0.forget_analysis(next).map(drop))
        })
    }

    fn moves(self, game: &Game) -> Result<Vec<(Point, AnalysisEntry)>, Error> {
        let mut known = vec![];
        for_each_move(game, |point, next| {
            let entry = self.0.analysis(next)?;
            known.extend(entry.map(|entry| (point, seen_by(game.to_move(), next, entry))));
            Ok(())
        })?;
        Ok(known)
    }

    /// The entry is for the mover.
    fn store_move(self, game: &Game, played: Move, entry: AnalysisEntry) -> Result<(), Error> {
        let mut next = game.clone();
        if next.play(played).is_ok() {
            self.0.store_analysis(&next, seen_by(game.to_move(), &next, entry))?;
        }
        Ok(())
    }
}

fn is_kept(game: &Game) -> bool {
    !game.is_in_opening() && game.status() == Status::Ongoing
}

fn mate(win_rate: f64) -> AnalysisEntry {
    AnalysisEntry { win_rate, source: Source::Mate }
}

fn is_forced(entry: &AnalysisEntry, win_rate: f64) -> bool {
    matches!(entry.source, Source::Mate | Source::Proof) && entry.win_rate == win_rate
}

/// Turns a value round if the turn changes hands between two positions (negamax).
fn seen_by(color: Color, game: &Game, entry: AnalysisEntry) -> AnalysisEntry {
    let win_rate = if game.to_move() == color { entry.win_rate } else { 1.0 - entry.win_rate };
    AnalysisEntry { win_rate, ..entry }
}

fn for_each_move(
    game: &Game,
    mut visit: impl FnMut(Point, &Game) -> Result<(), Error>,
) -> Result<(), Error> {
    let mut next = game.clone();
    for point in game.legal_points() {
        next.play(game.action_on(point)).expect("the point is legal");
        visit(point, &next)?;
        next.undo();
    }
    Ok(())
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
