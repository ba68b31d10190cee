//! What a winning line is made of, in a player's words.

use std::{fmt, str::FromStr};

use narabe_rules::{Game, Move, Point, Status};

use crate::rows::{Kind, Row, rows_through, winning_points};

/// A way to win, or a feature of a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Motif {
    /// The winning stone itself.
    Five,
    /// A three becomes a four with both ends free.
    OpenFour,
    /// One stone makes a four and a three.
    FourThree,
    /// One stone makes two threes.
    DoubleThree,
    /// One stone makes two fours.
    DoubleFour,
    /// A chain of fours (VCF).
    Fours,
    /// A win that needs threes or their like (VCT).
    Threats,
    /// A move that makes no three and no four.
    Quiet,
    /// The only block of a four is a foul.
    Foul,
    /// The block of a four makes a four.
    CounterFour,
    /// The opponent threatens to win too.
    Tempo,
    /// A pair is captured on the way.
    Capture,
    /// There are fours that only put the threat off.
    Delay,
}

impl Motif {
    const NAMES: [(Motif, &str); 13] = [
        (Motif::Five, "five"),
        (Motif::OpenFour, "open-four"),
        (Motif::FourThree, "four-three"),
        (Motif::DoubleThree, "double-three"),
        (Motif::DoubleFour, "double-four"),
        (Motif::Fours, "fours"),
        (Motif::Threats, "threats"),
        (Motif::Quiet, "quiet"),
        (Motif::Foul, "foul"),
        (Motif::CounterFour, "counter-four"),
        (Motif::Tempo, "tempo"),
        (Motif::Capture, "capture"),
        (Motif::Delay, "delay"),
    ];
}

impl fmt::Display for Motif {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Motif::NAMES[*self as usize].1)
    }
}

impl FromStr for Motif {
    type Err = String;

    fn from_str(text: &str) -> Result<Motif, String> {
        let named = Motif::NAMES.into_iter().find(|(_, name)| name.eq_ignore_ascii_case(text));
        named.map(|(motif, _)| motif).ok_or_else(|| format!("unknown theme {text:?}"))
    }
}

/// How a winning line starts.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Threat {
    /// What a player would call it.
    pub motif: Motif,
    /// Its first move; but where it forces a foul, the forbidden point.
    pub point: Point,
    /// The threes and fours of its first move, each by its stones in order.
    pub rows: Vec<Vec<Point>>,
}

/// One stone of a line.
struct Ply {
    point: Point,
    is_attack: bool,
    rows: Vec<Row>,
    blocks_four: bool,
    /// The one point that would block it, if the opponent may not play there.
    banned_block: Option<Point>,
    captures: bool,
    wins: bool,
}

impl Ply {
    fn is_four(&self) -> bool {
        self.rows.iter().any(|row| row.kind != Kind::Three)
    }

    fn fork(&self) -> Option<Motif> {
        let count = |kind| self.rows.iter().filter(|row| row.kind == kind).count();
        match (count(Kind::OpenFour), count(Kind::Four), count(Kind::Three)) {
            (1.., _, _) => Some(Motif::OpenFour),
            (_, 2.., _) => Some(Motif::DoubleFour),
            (_, 1, 1..) => Some(Motif::FourThree),
            (_, _, 2..) => Some(Motif::DoubleThree),
            _ => None,
        }
    }
}

/// A win of the side to move, move by move.
pub(crate) struct Attack {
    plies: Vec<Ply>,
    /// Whether threes and fours are what forces in this game.
    has_rows: bool,
}

impl Attack {
    pub(crate) fn new(game: &Game, line: &[Move]) -> Attack {
        let attacker = game.to_move();
        let rules = *game.rules();
        let mut game = game.clone();
        let mut plies = vec![];
        for &played in line {
            let color = game.to_move();
            let threats = winning_points(&game, !color);
            if game.play(played).is_err() {
                break;
            }
            let Some(point) = played.point() else { continue };
            let banned_block = match winning_points(&game, color)[..] {
                [block] => game.ban(block).map(|_| block),
                _ => None,
            };
            plies.push(Ply {
                point,
                is_attack: color == attacker,
                rows: rows_through(&game, point),
                blocks_four: threats.contains(&point),
                banned_block,
                captures: game.last_captures().next().is_some(),
                wins: game.status() == Status::Won(color),
            });
        }
        Attack { plies, has_rows: rules.has_single_stones() && !rules.has_gravity() }
    }

    /// The attacker's stones but the winning one.
    fn threats(&self) -> impl Iterator<Item = &Ply> {
        self.plies.iter().filter(|ply| ply.is_attack && !ply.wins)
    }

    pub(crate) fn is_by_fours(&self) -> bool {
        self.threats().all(Ply::is_four)
    }

    /// The attacker's turns, the winning one included.
    pub(crate) fn turns(&self) -> usize {
        let runs = self.plies.chunk_by(|a, b| a.is_attack == b.is_attack);
        let turns = runs.filter(|run| run[0].is_attack).count();
        turns + usize::from(self.plies.last().is_some_and(|last| !last.wins))
    }

    pub(crate) fn threat(&self) -> Option<Threat> {
        let first = self.plies.first().filter(|first| first.is_attack)?;
        let foul = self.threats().find_map(|ply| ply.banned_block).filter(|_| self.is_by_fours());
        let motif = match first.fork() {
            _ if self.turns() == 1 => Motif::Five,
            _ if foul.is_some() => Motif::Foul,
            Some(fork) if fork == Motif::DoubleThree || self.turns() <= 3 => fork,
            _ if self.is_by_fours() => Motif::Fours,
            _ if self.is_quiet(first) => Motif::Quiet,
            _ => Motif::Threats,
        };
        let rows = first.rows.iter().map(|row| row.stones.clone()).collect();
        Some(Threat { motif, point: foul.unwrap_or(first.point), rows })
    }

    pub(crate) fn themes(&self) -> Vec<Motif> {
        let forks = self.threats().filter_map(Ply::fork).filter(|&fork| fork != Motif::OpenFour);
        // A block of one end of an open four counters nothing.
        let is_countered =
            |plies: &[Ply]| plies[0].blocks_four && plies[0].is_four() && !plies[1].wins;
        let features = [
            (Motif::Fours, self.is_by_fours() && self.turns() > 3),
            (Motif::Threats, !self.is_by_fours()),
            (Motif::Quiet, self.threats().any(|ply| self.is_quiet(ply))),
            (Motif::Foul, self.threats().any(|ply| ply.banned_block.is_some())),
            (Motif::CounterFour, self.plies.windows(2).any(is_countered)),
            (Motif::Capture, self.plies.iter().any(|ply| ply.is_attack && ply.captures)),
        ];
        let present =
            features.into_iter().filter_map(|(motif, is_there)| is_there.then_some(motif));
        let mut themes: Vec<Motif> = forks.chain(present).collect();
        themes.sort();
        themes.dedup();
        // Such as a four that leads to an open four.
        if themes.is_empty() { vec![Motif::Fours] } else { themes }
    }

    fn is_quiet(&self, ply: &Ply) -> bool {
        self.has_rows && ply.rows.is_empty() && !ply.blocks_four && !ply.captures
    }
}
