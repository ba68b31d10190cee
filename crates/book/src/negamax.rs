//! A position's value, from those of its moves.

use narabe_database::{AnalysisEntry, Database, Error, Source, Stored};

use crate::edges::{Edge, Role, Target};
use crate::flipped;

/// An edge, and what is stored at its end.
pub(crate) struct Weighed<'a> {
    pub(crate) edge: &'a Edge,
    pub(crate) stored: Stored,
    /// For the player who takes the edge.
    pub(crate) entry: Option<AnalysisEntry>,
}

impl<'a> Weighed<'a> {
    pub(crate) fn new(database: &Database, edge: &'a Edge) -> Result<Weighed<'a>, Error> {
        Ok(match edge.target {
            Target::End(win_rate) => {
                let entry = Some(AnalysisEntry { win_rate, source: Source::Mate });
                Weighed { edge, stored: Stored::default(), entry }
            }
            Target::Position(key) => Weighed::of(edge, database.stored(key)?),
        })
    }

    pub(crate) fn of(edge: &'a Edge, stored: Stored) -> Weighed<'a> {
        let turned = |entry: AnalysisEntry| AnalysisEntry {
            win_rate: flipped(entry.win_rate, edge.flips),
            ..entry
        };
        Weighed { edge, stored, entry: stored.entry().map(turned) }
    }

    /// Whether the book has it at all.
    pub(crate) fn is_known(&self) -> bool {
        self.entry.is_some() || self.stored.mark.is_some()
    }

    pub(crate) fn win_rate(&self) -> Option<f64> {
        self.entry.map(|entry| entry.win_rate)
    }

    pub(crate) fn result(&self) -> Option<f64> {
        self.entry.filter(|entry| entry.source.is_forced()).map(|entry| entry.win_rate)
    }
}

pub(crate) fn weigh<'a>(database: &Database, edges: &'a [Edge]) -> Result<Vec<Weighed<'a>>, Error> {
    edges.iter().map(|edge| Weighed::new(database, edge)).collect()
}

/// The best move's value; or of so many 5ths the worst, which the opponent will keep. Moves and 5ths
/// that the book lacks are worth `rest`.
fn combine(moves: &[Weighed], offers: usize, rest: f64, value: impl Fn(&Weighed) -> f64) -> f64 {
    let of = |role| {
        let counts = move |it: &&Weighed| {
            it.edge.role == role && (it.entry.is_some() || it.edge.is_required())
        };
        moves.iter().filter(counts).map(&value)
    };
    let best = of(Role::Move).chain(of(Role::Step)).fold(0.0, f64::max);
    if offers == 0 {
        return best.max(rest);
    }
    let mut fifths: Vec<f64> = of(Role::Offer).chain(std::iter::repeat_n(rest, offers)).collect();
    fifths.sort_by(|a, b| b.total_cmp(a));
    best.max(of(Role::Offered).fold(fifths[offers - 1], f64::min))
}

/// What a position is worth, given what is stored of it and of its moves.
///
/// It has a result once the results among its moves leave it only one. No checker sees that step, so
/// the source is [`Source::Mate`] even above proofs. Otherwise a position that the book has searched
/// takes the negamax of its moves, and any other keeps its own value, unless a searched move is better.
pub(crate) fn value(own: &Stored, moves: &[Weighed], offers: usize) -> Option<AnalysisEntry> {
    let stored = own.entry();
    if stored.is_some_and(|entry| entry.source.is_forced()) {
        return stored;
    }
    let rest = own.expansion.map(|expansion| expansion.rest);
    let least = combine(moves, offers, 0.0, |it| it.result().unwrap_or(0.0));
    let most =
        combine(moves, offers, f64::from(rest != Some(0.0)), |it| it.result().unwrap_or(1.0));
    if least == most {
        return Some(AnalysisEntry { win_rate: least, source: Source::Mate });
    }
    let stored = stored?;
    let win_rate = match rest {
        Some(rest) => combine(moves, offers, rest, |it| it.win_rate().unwrap_or(stored.win_rate)),
        None if stored.source == Source::Imported => stored.win_rate,
        None => {
            let searched = |it: &Weighed| it.stored.expansion.and(it.win_rate()).unwrap_or(0.0);
            combine(moves, offers, 0.0, searched).max(stored.win_rate)
        }
    };
    let is_imported =
        |it: &Weighed| it.entry == Some(AnalysisEntry { win_rate, source: Source::Imported });
    let source = if moves.iter().any(is_imported) { Source::Imported } else { stored.source };
    Some(AnalysisEntry { win_rate, source })
}
