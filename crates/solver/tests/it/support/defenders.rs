//! A defender that makes fours, which are where a proof is hardest to follow.

use fastrand::Rng;
use narabe_proof::ProofPlayer;
use narabe_rules::{Direction, Game, Move, Point, Status};

/// The most stones that the side to move has in a window through a point, of those still open.
pub fn company(game: &Game, point: Point) -> usize {
    let length = game.rules().row_length() as isize;
    let count = |direction, first: isize| {
        (first..first + length).try_fold(0, |count, steps| {
            let at = point.step(direction, steps).filter(|&at| game.rules().size().contains(at))?;
            match game.board().get(at) {
                None => Some(count),
                Some(color) => (color == game.to_move()).then_some(count + 1),
            }
        })
    };
    let windows =
        Direction::ALL.into_iter().flat_map(|it| (1 - length..=0).map(move |at| (it, at)));
    windows.filter_map(|(direction, first)| count(direction, first)).max().unwrap_or(0)
}

/// One of the points with the most company, or now and then with the next most.
pub fn builder_move(game: &Game, random: &mut Rng) -> Move {
    let mut points: Vec<_> = game.legal_points().collect();
    random.shuffle(&mut points);
    let is_choosy = random.u8(..3) > 0;
    let worth = |&point: &Point| match company(game, point) {
        2 if !is_choosy => 1,
        stones => stones,
    };
    points.into_iter().max_by_key(worth).map_or(Move::Pass, Move::from)
}

/// Plays a game out. On each turn the defender also tries every four that it does not play.
pub fn beat_a_maker_of_fours(player: &mut ProofPlayer, mut game: Game, random: &mut Rng) -> usize {
    let winner = player.winner();
    let mut answer = |game: &mut Game| {
        if game.status() == Status::Ongoing && game.to_move() == winner {
            let turn = player.next_turn(game).unwrap_or_else(|| panic!("{:?}", game.moves()));
            turn.into_iter().for_each(|played| game.play(played).unwrap());
        }
        assert!([Status::Ongoing, Status::Won(winner)].contains(&game.status()));
    };
    let length = game.rules().row_length();
    let mut fours = 0;
    answer(&mut game);
    while game.status() == Status::Ongoing {
        for four in game.legal_points().filter(|&point| company(&game, point) + 2 >= length) {
            let mut other = game.clone();
            other.play(four).unwrap();
            answer(&mut other);
            for five in other.legal_points().filter(|&point| company(&other, point) + 1 == length) {
                let mut lost = other.clone();
                lost.play(five).unwrap();
                assert_ne!(lost.status(), Status::Won(!winner), "{:?}", lost.moves());
            }
            fours += 1;
        }
        game.play(builder_move(&game, random)).unwrap();
        answer(&mut game);
    }
    fours
}
