//! A yardstick for games that have no peer: a player that looks two full turns ahead, its own and
//! the reply, and counts open windows and captures. It shares only the referee with the engine.
//!
//! `narabe match --engine narabe --engine "protocol=narabe target/release/examples/two_turns"`

use narabe_protocol::{Reply, Request, RequestReader};
use narabe_rules::{Action, Color, Direction, Game, Move, Point, RuleSet, Status, write_actions};

const WIN: i64 = 1 << 50;
/// Of a turn with several stones, only so many of the best are tried for each.
const WIDTH: usize = 16;

fn main() {
    let (mut reader, mut start) = (RequestReader::default(), Game::new(RuleSet::STANDARD));
    for line in std::io::stdin().lines().map_while(Result::ok) {
        let reply = match reader.read(&line) {
            Some(Ok(Request::End)) => return,
            Some(Ok(Request::Game(rules, _))) => {
                start = Game::new(rules);
                Reply::Ok
            }
            Some(Ok(Request::Position(text))) => match Game::parse(*start.rules(), &text) {
                Ok(mut game) => {
                    Reply::Actions(write_actions(search(&mut game, 2, -WIN * 2, WIN * 2).1))
                }
                Err(cause) => Reply::Error(cause.to_string()),
            },
            _ => continue,
        };
        println!("{reply}");
    }
}

/// What the mover gains in so many turns, and the stones of the first.
fn search(game: &mut Game, turns: u32, mut alpha: i64, beta: i64) -> (i64, Vec<Action>) {
    let mover = game.to_move();
    let mut best = (-2 * WIN, vec![Move::Pass.into()]);
    for (gain, point) in candidates(game) {
        game.play(point).expect("the point is legal");
        let gain = gain + game.last_captures().count() as i64 * worth(3);
        let (score, rest) = match (game.status(), game.to_move() == mover) {
            (Status::Won(winner), _) => (if winner == mover { WIN } else { -WIN }, vec![]),
            (Status::Draw, _) => (0, vec![]),
            (_, true) => {
                let (score, rest) = search(game, turns, alpha - gain, beta - gain);
                (gain + score, rest)
            }
            _ if turns == 1 => (gain, vec![]),
            _ => (gain - search(game, turns - 1, gain - beta, gain - alpha).0, vec![]),
        };
        game.undo();
        if score > best.0 {
            (best, alpha) = ((score, [vec![point.into()], rest].concat()), alpha.max(score));
        }
        if alpha >= beta {
            break;
        }
    }
    best
}

/// The legal points within two steps of a stone, or failing that all; the most gainful first.
fn candidates(game: &Game) -> Vec<(i64, Point)> {
    let stones: Vec<Point> = game.board().stones().map(|(point, _)| point).collect();
    let is_near = |point: &Point| {
        stones
            .iter()
            .any(|at| at.column().abs_diff(point.column()).max(at.row().abs_diff(point.row())) <= 2)
    };
    let (near, far): (Vec<_>, Vec<_>) = game.legal_points().partition(is_near);
    let is_all_wanted = near.is_empty() || game.rules().has_gravity();
    let points = near.into_iter().chain(far.into_iter().filter(|_| is_all_wanted));
    let mut ranked: Vec<_> =
        points.map(|point| (gain(game, point, game.to_move()), point)).collect();
    ranked.sort_by_key(|&(gain, _)| -gain);
    ranked.truncate(if game.rules().has_single_stones() { usize::MAX } else { WIDTH });
    ranked
}

/// How a stone changes the mover's open windows, less the opponent's.
fn gain(game: &Game, point: Point, mover: Color) -> i64 {
    let (board, length) = (game.board(), game.rules().row_length() as isize);
    let window_gain = |(direction, start): (Direction, isize)| {
        let (mut own, mut other) = (0, 0);
        for steps in start..start + length {
            let stone =
                board.get(point.step(direction, steps).filter(|&at| board.size().contains(at))?);
            (own, other) =
                (own + u32::from(stone == Some(mover)), other + u32::from(stone == Some(!mover)));
        }
        Some(
            i64::from(other == 0) * (worth(own + 1) - worth(own))
                + i64::from(own == 0) * worth(other),
        )
    };
    let windows =
        Direction::ALL.into_iter().flat_map(|way| (1 - length..=0).map(move |start| (way, start)));
    windows.filter_map(window_gain).sum()
}

fn worth(stones: u32) -> i64 {
    6i64.pow(stones.min(12))
}
