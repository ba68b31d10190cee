//! What proofs ask of the referee.

use narabe_rules::{Color, Game, Point, RuleSet, Size, Standing, Symmetry};

#[test]
fn symmetries_compose_and_invert() {
    let (size, point) = (Size::new(7, 7).unwrap(), Point::new(0, 1).unwrap());
    for first in Symmetry::all(size) {
        assert_eq!(first.inverse().apply(first.apply(point)), point);
        for second in Symmetry::all(size) {
            assert_eq!(first.then(second).apply(point), second.apply(first.apply(point)));
        }
    }
}

#[test]
fn a_far_white_stone_can_make_a_foul() {
    let [legal, foul] = ["", "e13"].map(|white| {
        Game::parse(RuleSet::RENJU, &format!("d14,f12,g12,h10,i13,j14/{white}/b")).unwrap()
    });
    let point = "h12".parse().unwrap();
    assert!(legal.ban(point).is_none() && foul.ban(point).is_some());
    assert!(legal.bearing_on_ban(point).contains(&"e13".parse().unwrap()));
}

#[test]
fn a_stone_that_does_not_bear_on_a_ban_leaves_it_alone() {
    let (mut random, mut rulings) = (fastrand::Rng::with_seed(1), 0);
    for name in ["renju", "omok", "caro+no33+no44"].repeat(40) {
        let rules = name.parse::<RuleSet>().unwrap().with_size(Size::new(11, 11).unwrap()).unwrap();
        let color = |roll| if roll == 0 { Color::White } else { Color::Black };
        let stones: Vec<_> = (rules.size().points())
            .filter_map(|at| {
                Some(random.u8(..20)).filter(|&roll| roll < 6).map(|roll| (at, color(roll)))
            })
            .collect();
        let with = |more: Option<(Point, Color)>| {
            Game::set_up(
                rules,
                stones.iter().copied().chain(more),
                Color::Black,
                Standing::default(),
            )
        };
        let Ok(game) = with(None) else { continue };
        for (extra, color) in
            game.board().empty_points().map(|at| (at, color(random.u8(..2)))).step_by(5)
        {
            let Some(other) = with(Some((extra, color))).ok().filter(|other| other.end().is_none())
            else {
                continue;
            };
            for point in other.board().empty_points() {
                let bearing = game.bearing_on_ban(point);
                if !bearing.contains(&extra) && (color == Color::White || !bearing.is_empty()) {
                    assert_eq!(
                        other.ban(point),
                        game.ban(point),
                        "{name} {stones:?} {extra} {point}"
                    );
                    rulings += usize::from(!bearing.is_empty());
                }
            }
        }
    }
    assert!(rulings > 1000, "{rulings}");
}

#[test]
fn a_skipped_stone_is_one_of_its_turn_and_can_be_taken_back() {
    let start = Game::parse(RuleSet::CONNECT6, "j10").unwrap();
    let mut game = start.clone();
    assert!(game.skip_stone() && (game.to_move(), game.stones_left()) == (Color::White, 1));
    assert!(game.skip_stone() && game.to_move() == Color::Black && !game.skip_stone());
    game.undo();
    game.undo();
    assert_eq!(game, start);
}
