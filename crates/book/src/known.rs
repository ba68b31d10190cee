//! What a book says of a position.

use narabe_database::{AnalysisEntry, Error, Source, Stored};
use narabe_formats::yixin_db::{Mark, Note};
use narabe_rules::{Action, Game, Status};

use crate::edges::{Target, edges, follow, offers_due};
use crate::exchange::with_own_value;
use crate::negamax::{Weighed, value, weigh};
use crate::{Book, built_in, flipped, key_of, plain};

/// What is known of a position and of its moves, all for the player who must act.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Known {
    /// The position's own value.
    pub own: Option<AnalysisEntry>,
    /// What a file or the user has said of it.
    pub note: Note,
    /// The best first, and those without a value last.
    pub moves: Vec<KnownMove>,
}

/// A move that a book has.
#[derive(Clone, Debug, PartialEq)]
pub struct KnownMove {
    /// All that lead to one position, as mirror images do; at least one.
    pub actions: Vec<Action>,
    /// Its value, if it has one.
    pub entry: Option<AnalysisEntry>,
    /// The result that a file claims for it, as long as no proof has settled that.
    pub claim: Option<f64>,
    /// Of the position after it, as a Yixin database would have it: with narabe's value, if that is better.
    pub mark: Mark,
    /// Whether that has a comment.
    pub has_comment: bool,
    /// Whether the book has searched that position itself.
    pub is_searched: bool,
}

impl Known {
    /// The result that a file claims, as long as no proof has settled that.
    pub fn claim(&self) -> Option<f64> {
        open_claim(self.note.mark, self.own)
    }

    /// The position's own value, as a Yixin database would have it.
    pub fn mark(&self) -> Mark {
        with_own_value(self.note.mark, self.own)
    }

    /// What is written on a move's point, or on one of its mirror images.
    pub fn text_of(&self, known: &KnownMove) -> Option<&str> {
        let is_its = |point| known.actions.iter().any(|action| action.point() == Some(point));
        self.note.board_texts.iter().find(|(point, _)| is_its(*point)).map(|(_, text)| &**text)
    }
}

fn open_claim(mark: Mark, entry: Option<AnalysisEntry>) -> Option<f64> {
    mark.claim().filter(|_| entry.is_none_or(|entry| entry.source != Source::Proof))
}

impl Book<'_> {
    /// What the library has here, by whatever move order and in whatever orientation it was found.
    pub fn known(self, game: &Game) -> Result<Known, Error> {
        self.look_up(game, |_| None)
    }

    /// The same, with the built-in book wherever the library has no value.
    pub fn known_with_built_in(self, game: &Game) -> Result<Known, Error> {
        self.look_up(game, built_in::stored)
    }

    fn look_up(self, game: &Game, fallback: fn(u64) -> Option<Stored>) -> Result<Known, Error> {
        let game = &plain(game);
        let filled = |key, stored: Stored| match fallback(key).filter(|_| stored.entry().is_none())
        {
            Some(built_in) => Stored {
                analysis: built_in.analysis,
                mark: stored.mark.or(built_in.mark),
                ..stored
            },
            None => stored,
        };
        self.0.read_transaction(|| {
            let note = self.0.note(game)?.unwrap_or_default();
            if game.status() != Status::Ongoing {
                return Ok(Known { note, ..Known::default() });
            }
            let edges = edges(game);
            let mut moves = weigh(self.0, &edges)?;
            for weighed in &mut moves {
                if let Target::Position(key) = weighed.edge.target {
                    // A row of schema 1 learns its position when it is visited.
                    if let Some((next, _)) =
                        weighed.stored.analysis.and_then(|_| follow(game, weighed.edge.actions[0]))
                    {
                        self.0.analysis(&next)?;
                    }
                    *weighed = Weighed::of(weighed.edge, filled(key, weighed.stored));
                }
            }
            self.0.analysis(game)?;
            let stored = filled(key_of(game), self.0.stored(key_of(game))?);
            let own = value(&stored, &moves, offers_due(game));
            let mut moves: Vec<KnownMove> =
                moves.iter().filter(|it| it.is_known()).map(KnownMove::from).collect();
            let rank = |known: &KnownMove| known.entry.map_or(-1.0, |entry| entry.win_rate);
            let is_proved_win = |known: &KnownMove| {
                known.entry == Some(AnalysisEntry { win_rate: 1.0, source: Source::Proof })
            };
            moves.sort_by(|a, b| {
                rank(b).total_cmp(&rank(a)).then(is_proved_win(b).cmp(&is_proved_win(a)))
            });
            Ok(Known { own, note, moves })
        })
    }
}

impl From<&Weighed<'_>> for KnownMove {
    fn from(&Weighed { edge, stored, entry }: &Weighed) -> KnownMove {
        let mark = stored.mark.unwrap_or_default();
        KnownMove {
            actions: edge.actions.clone(),
            entry,
            claim: open_claim(mark, entry).map(|claim| flipped(claim, edge.flips)),
            mark: with_own_value(mark, stored.analysis),
            has_comment: stored.has_comment,
            is_searched: stored.expansion.is_some(),
        }
    }
}
