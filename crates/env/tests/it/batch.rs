//! The batch against the referee.

use narabe_env::{Batch, Encoding, Outcome};
use narabe_rules::{Game, Move, RuleSet, Status};

const GAMES: usize = 4;

/// Plays at random in the batch and in single games, and compares all that they show.
fn compare(rules: RuleSet) {
    let encoding = Encoding::new(rules);
    let mut batch = Batch::new(encoding.clone(), GAMES, 1);
    let mut games = vec![Game::new(rules); GAMES];
    let mut observations = vec![0; GAMES * encoding.observation_bytes()];
    let mut masks = vec![0; GAMES * encoding.moves().len()];
    let mut ended = 0;
    while ended < 2_000 / rules.size().area() {
        batch.write_observations(&mut observations);
        batch.write_masks(&mut masks);
        let seen = games.iter().flat_map(|game| encoding.observe(game, game.to_move()));
        assert!(seen.eq(observations.iter().copied()), "{rules}");
        for (game, mask) in games.iter().zip(masks.chunks(encoding.moves().len())) {
            assert_eq!(mask, encoding.mask(game), "{rules}: {}", game.to_text());
        }
        assert!(batch.to_move().eq(games.iter().map(Game::to_move)));

        let actions = batch.sample();
        let outcomes = batch.step(&actions).unwrap();
        for ((game, action), outcome) in games.iter_mut().zip(actions).zip(outcomes) {
            let mover = game.to_move();
            game.play(encoding.moves()[action as usize]).unwrap();
            let reward = match game.status() {
                Status::Won(winner) if winner == mover => 1.0,
                Status::Won(_) => -1.0,
                _ => 0.0,
            };
            assert_eq!(outcome, Outcome { reward, terminated: game.status() != Status::Ongoing });
            if outcome.terminated {
                *game = Game::new(rules);
                ended += 1;
            }
        }
    }
    assert_eq!(batch.game(GAMES - 1), games.last());
}

#[test]
fn the_batch_agrees_with_the_referee_at_every_step() {
    // Small boards bring bans, captures, full boards and forced passes within a few moves.
    let small = "freestyle renju caro5 omok pente ninuki connect6 connect4 freestyle+no33 renju+no44 \
        standard+no33+no44 standard+handicap pente+handicap connect:7,7,4,3,2";
    let large = [("renju", "15"), ("omok", "26x9"), ("freestyle+no33+no44", "6x26")];
    for (name, size) in small.split(' ').map(|name| (name, "7")).chain(large) {
        compare(name.parse::<RuleSet>().unwrap().with_size(size.parse().unwrap()).unwrap());
    }
}

#[test]
fn a_refused_step_changes_no_game() {
    let encoding = Encoding::new(RuleSet::RENJU);
    let mut batch = Batch::new(encoding.clone(), 2, 1);
    for name in ["f8", "a1", "g8", "a2", "h6", "a3", "h7", "o1"] {
        let played = Move::Place(name.parse().unwrap());
        let action = encoding.moves().iter().position(|&each| each == played).unwrap();
        batch.step(&[action as i64; 2]).unwrap();
    }
    for (action, cause) in [
        (112, "h8: a double-three is not allowed"),
        (0, "a1: the point is taken"),
        (226, "actions are from 0 to 225"),
        (-1, "actions are from 0 to 225"),
    ] {
        let refusal = batch.step(&[1, action]).unwrap_err().to_string();
        assert_eq!(refusal, format!("game 1, action {action}: {cause}"));
    }
    assert_eq!(batch.game(0).unwrap().moves().len(), 8);
}
