//! Allis's dependency-based search (db-search), a threat-space search. The defender is given all of
//! a threat's cost squares at once, which leaves a search for one player. A line grows only by
//! threats that use its last stone, and two lines are joined only where their last stones can serve
//! one threat; so independent threats are never tried in every order. What it finds is a proposal,
//! no more.

use narabe_rules::{Direction, Move, Point};
use narabe_tactics::{FivePosition, Outlook, Position};

use crate::limits::NodeCounter;

/// How far apart two stones of one five can be.
const REACH: isize = 4;

#[derive(Clone, PartialEq, Eq)]
struct Threat {
    /// The gain square: the attacker's stone.
    gain: Point,
    /// The cost squares: the replies that stop it.
    costs: Vec<Point>,
}

/// ThreatSearch that can be made one after the other, and the points that its next one may be on.
struct Line {
    threats: Vec<Threat>,
    next: Vec<Point>,
}

/// The attacking stones of a line that seems to win, if one is among the first so many.
pub(super) fn propose(
    position: &mut FivePosition,
    most_lines: usize,
    counter: &NodeCounter,
) -> Option<Vec<Point>> {
    let mut lines = vec![Line { threats: vec![], next: position.empty_points().collect() }];
    let mut grown = 0;
    let mut joined = 1;
    while grown < lines.len().min(most_lines) {
        // The dependency stage.
        let line = &lines[grown];
        counter.count(2 * line.threats.len() as u64 + 1);
        let mut played = vec![];
        let is_playable = line.threats.iter().all(|threat| play(position, threat, &mut played));
        let threats: Vec<_> = line
            .next
            .iter()
            .filter(|_| is_playable)
            .filter_map(|&gain| threat_at(position, gain))
            .collect();
        played.into_iter().rev().for_each(|stone| position.undo(stone));
        if let Some(last) = threats.iter().find(|threat| threat.costs.is_empty()) {
            return Some(line.threats.iter().chain([last]).map(|threat| threat.gain).collect());
        }
        let longer = |threat: Threat| Line {
            next: Direction::ALL
                .iter()
                .flat_map(|&direction| along(threat.gain, direction))
                .collect(),
            threats: line.threats.iter().cloned().chain([threat]).collect(),
        };
        let longer: Vec<_> = threats.into_iter().map(longer).collect();
        lines.extend(longer);
        grown += 1;

        // The combination stage, once no line can grow.
        if grown == lines.len() {
            let pairs = (joined..lines.len()).flat_map(|a| (1..a).map(move |b| (a, b)));
            let both: Vec<_> =
                pairs.filter_map(|(a, b)| join(&lines[a], &lines[b])).take(most_lines).collect();
            lines.extend(both);
            joined = lines.len();
        }
    }
    None
}

fn along(point: Point, direction: Direction) -> impl Iterator<Item = Point> {
    (-REACH..=REACH).filter_map(move |steps| point.step(direction, steps))
}

/// The threat that a stone makes. It has no costs if nothing but fours can delay it.
fn threat_at(position: &mut FivePosition, gain: Point) -> Option<Threat> {
    if !(position.is_legal(gain) && position.makes_a_threat(gain)) {
        return None;
    }
    position.play(gain.into());
    let costs = match position.outlook() {
        Outlook::Loss { .. } => Some(vec![]),
        Outlook::Forced { blocks, .. } => Some(blocks.to_vec()),
        Outlook::Threatened { .. } => {
            let mut costs = vec![];
            position.defences(&mut costs);
            costs.retain(|&cost| !position.is_forcing(cost) && position.is_legal(cost));
            Some(costs)
        }
        // The stones that the defender was given have made a stronger threat.
        Outlook::Win { .. } | Outlook::Draw | Outlook::Quiet => None,
    };
    position.undo(gain.into());
    Some(Threat { gain, costs: costs? })
}

/// False if a point is taken, or banned.
fn play(position: &mut FivePosition, threat: &Threat, played: &mut Vec<Move>) -> bool {
    let costs = threat.costs.iter().flat_map(|&cost| [Move::Pass, cost.into()]).skip(1);
    [threat.gain.into()].into_iter().chain(costs).all(|stone: Move| {
        let is_legal = stone.point().is_none_or(|point| position.is_legal(point));
        played.extend(is_legal.then(|| position.play(stone)).map(|()| stone));
        is_legal
    })
}

fn join(first: &Line, second: &Line) -> Option<Line> {
    let a = first.threats.last()?;
    let b = second.threats.last()?;
    let direction = Direction::ALL
        .into_iter()
        .find(|&line| along(a.gain, line).any(|point| point == b.gain))?;
    if a.gain == b.gain || first.threats.contains(b) || second.threats.contains(a) {
        return None;
    }
    let more = second.threats.iter().filter(|threat| !first.threats.contains(threat));
    let next = along(a.gain, direction)
        .filter(|&point| along(b.gain, direction).any(|other| other == point));
    Some(Line {
        threats: first.threats.iter().chain(more).cloned().collect(),
        next: next.collect(),
    })
}
