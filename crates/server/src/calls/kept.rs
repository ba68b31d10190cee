//! Analysis that outlasts its search. It is stored by position, and results are backed up the game's moves.

use narabe_database::{AnalysisEntry, Database, Source};
use narabe_engine::{Analysis, Engine, Limits, Score};
use narabe_rules::{Color, Game, Move, Point, Status};
use serde::Serialize;
use ts_rs::TS;

use crate::problem::Answer;

/// To refute the moves that nobody has analysed, since most lose at a glance.
const NODES_FOR_THE_REST: u64 = 60_000;

#[derive(Clone, Copy, Serialize, TS)]
pub(crate) struct Known {
    win_rate: f64,
    is_proved: bool,
    depth: u32,
}

pub(super) type KnownMoves = Vec<(String, Known)>;

/// For the other side, if the turn changes hands between two positions.
fn seen_by(color: Color, game: &Game, kept: AnalysisEntry) -> AnalysisEntry {
    if game.to_move() == color {
        kept
    } else {
        AnalysisEntry { win_rate: 1.0 - kept.win_rate, ..kept }
    }
}

fn proved(win_rate: f64) -> AnalysisEntry {
    AnalysisEntry { win_rate, source: Source::Proof }
}

fn is(kept: &AnalysisEntry, win_rate: f64) -> bool {
    matches!(kept.source, Source::Mate | Source::Proof) && kept.win_rate == win_rate
}

/// What is kept of each move, for the mover.
fn moves(database: &Database, game: &Game) -> Answer<Vec<(Point, AnalysisEntry)>> {
    let (mut next, mut known) = (game.clone(), vec![]);
    for point in game.legal_points() {
        next.play(game.action_on(point))?;
        known.extend(
            database.analysis(&next)?.map(|kept| (point, seen_by(game.to_move(), &next, kept))),
        );
        next.undo();
    }
    Ok(known)
}

/// Of a position, and of its moves. Within an opening protocol the same stones have another worth.
pub(super) fn around(database: &Database, game: &Game) -> Answer<(Option<Known>, KnownMoves)> {
    if game.is_in_opening() {
        return Ok((None, vec![]));
    }
    let moves = moves(database, game)?;
    // The win may have been found by another order of moves, and backed up only that one.
    let own =
        moves.iter().map(|known| known.1).find(|kept| is(kept, 1.0)).or(database.analysis(game)?);
    let known = |AnalysisEntry { win_rate, source }| Known {
        win_rate,
        is_proved: source == Source::Proof,
        depth: if let Source::Search { depth, .. } = source { depth } else { 0 },
    };
    Ok((
        own.map(known),
        moves.into_iter().map(|(point, kept)| (point.to_string(), known(kept))).collect(),
    ))
}

/// Keeps a search's moves; and its position too, if it looked at every move or found a win.
pub(super) fn keep_search(
    database: &Database,
    game: &Game,
    analysis: &Analysis,
    is_whole: bool,
) -> Answer<()> {
    let kept = |score: Score, depth| AnalysisEntry {
        win_rate: score.win_rate(),
        source: match score.mate() {
            Some(_) => Source::Mate,
            None => Source::Search { depth, nodes: analysis.nodes, network: None },
        },
    };
    let (own, mut next) = (kept(analysis.best().score, analysis.depth), game.clone());
    if game.is_in_opening() {
        return Ok(());
    }
    database.write_transaction(|| {
        for line in &analysis.lines {
            next.play(line.first())?;
            database.store_analysis(
                &next,
                seen_by(game.to_move(), &next, kept(line.score, analysis.depth.saturating_sub(1))),
            )?;
            next.undo();
        }
        if is_whole || is(&own, 1.0) {
            database.store_analysis(game, own)?;
        }
        Ok(())
    })
}

/// Keeps a solver's result, for the side to move, and the first move of its line.
pub(super) fn keep_proof(
    database: &Database,
    game: &Game,
    win_rate: f64,
    first: Option<Move>,
) -> Answer<()> {
    let mut next = game.clone();
    if !game.is_in_opening() {
        database.store_analysis(game, proved(win_rate))?;
        if first.is_some_and(|first| next.play(first).is_ok()) {
            database.store_analysis(&next, seen_by(game.to_move(), &next, proved(win_rate)))?;
        }
    }
    Ok(())
}

/// Goes back through the game for as long as a position is won by a move that is known to win, or
/// lost because every move is.
pub(super) fn back_up(database: &Database, game: &Game, engine: &mut Engine) -> Answer<()> {
    let mut game = game.clone();
    while game.undo().is_some() && !game.is_in_opening() && game.status() == Status::Ongoing {
        let known = database.read_transaction(|| moves(database, &game))?;
        let is_lost =
            |point: &Point| known.iter().any(|(known, kept)| known == point && is(kept, 0.0));
        let rest: Vec<Point> = game.legal_points().filter(|point| !is_lost(point)).collect();
        let win_rate = if known.iter().any(|known| is(&known.1, 1.0)) {
            1.0
        } else if known.iter().any(|known| is(&known.1, 0.0)) && all_lose(&game, rest, engine) {
            0.0
        } else {
            break;
        };
        database.store_analysis(&game, AnalysisEntry { win_rate, source: Source::Mate })?;
    }
    Ok(())
}

fn all_lose(game: &Game, moves: Vec<Point>, engine: &mut Engine) -> bool {
    let mut mate = |game: &Game, moves| {
        let found = engine.search_untimed(
            game,
            &Limits { nodes: Some(NODES_FOR_THE_REST), moves, ..Limits::default() },
        );
        found.ok().and_then(|found| found.best().score.mate())
    };
    let mut passed = game.clone();
    (moves.is_empty() || mate(game, moves).is_some_and(|stones| stones < 0))
        && (passed.play(Move::Pass).is_err() || mate(&passed, vec![]) > Some(0))
}
