//! Replies that make several fours, where a rule could depend on how the board is turned.

use std::sync::Arc;

use narabe_proof::{
    Cause, Certificate, CheckOptions, CheckedProof, Claim, Defence, Node, NodeId, Proof, Strategies,
};
use narabe_rules::{Color, Game, Point, Standing, Status, Symmetry};

fn point(name: &str) -> Point {
    name.parse().unwrap()
}

fn turned(game: &Game, symmetry: Symmetry) -> Game {
    let stones = game.board().stones().map(|(at, color)| (symmetry.apply(at), color));
    Game::set_up(*game.rules(), stones, game.to_move(), Standing::default()).unwrap()
}

#[test]
fn a_proof_with_two_blocks_and_its_mirror_image_are_valid_and_win() {
    for bytes in [
        &include_bytes!("../two-blocks.proof")[..],
        &include_bytes!("../two-blocks-turned.proof")[..],
    ] {
        let Proof { game, certificate, .. } = Proof::from_bytes(bytes).unwrap();
        let proof = CheckedProof::new(game.clone(), certificate, CheckOptions::default());
        let mut player = proof.unwrap().player().unwrap();
        for reply in game.legal_points() {
            let mut game = game.clone();
            game.play(reply).unwrap();
            while game.status() == Status::Ongoing {
                game.play(player.next_turn(&game).unwrap()[0]).unwrap();
                let next = game.legal_points().next();
                next.inspect(|&next| game.play(next).unwrap());
            }
            assert_eq!(game.status(), Status::Won(player.winner()), "{reply}");
        }
    }
}

/// Black has an open four, `h8` to `k8`, and a strategy that meets White's fours by blocking.
fn verdicts(rules: &str, position: &str) -> Vec<Option<Cause>> {
    let game = Game::parse(rules.parse().unwrap(), position).unwrap();
    let verdict = |symmetry: Symmetry| {
        let strategies = Arc::new(Strategies::default());
        let five = |at| strategies.add(Node::Attack(point(at).into(), NodeId::END));
        let replies = [(point("g8").into(), five("l8"))].into();
        let root =
            strategies.add(Node::Defend(Defence { replies, passes: [].into(), rest: five("g8") }));
        let claim = Claim::Loss(strategies.add(Node::Turned(symmetry.number(), root)));
        let checked = CheckedProof::new(
            turned(&game, symmetry),
            Certificate { claim, strategies },
            CheckOptions::default(),
        );
        checked
            .inspect(|it| assert_eq!(it.player().unwrap().winner(), Color::Black))
            .err()
            .map(|flaw| flaw.cause)
    };
    Symmetry::of(game.rules()).map(verdict).collect()
}

#[test]
fn several_fours_need_one_block_that_wins_or_stops_them_all() {
    // White's g7 makes an open four. Of its ends, g3 and g8, the second gives Black five.
    assert_eq!(verdicts("freestyle", "h8,i8,j8,k8,g2/g4,g5,g6/w"), [None; 8]);
    // Without g2, White's g3 makes an open four too.
    assert_eq!(verdicts("freestyle", "h8,i8,j8,k8/g4,g5,g6/w"), [Some(Cause::Unblockable); 8]);
    // In caro, either end stops a four between two distant stones.
    let between = "h8,i8,j8,k8,a3,h3/c3,d3,f3/w";
    assert_eq!(verdicts("caro", between), [None; 8]);
    assert_eq!(verdicts("freestyle", between), [Some(Cause::Unblockable); 8]);
}

#[test]
fn turns_compose_from_the_inside_out() {
    let game = Game::parse("freestyle".parse().unwrap(), "b1,c1,d1,e1/a1/b").unwrap();
    for inner in Symmetry::of(game.rules()) {
        for outer in Symmetry::of(game.rules()) {
            let strategies = Arc::new(Strategies::default());
            let five = strategies.add(Node::Attack(point("f1").into(), NodeId::END));
            let once = strategies.add(Node::Turned(inner.number(), five));
            let claim = Claim::Win(strategies.add(Node::Turned(outer.number(), once)));
            let game = turned(&turned(&game, inner), outer);
            let certificate = Certificate { claim, strategies };
            assert_eq!(certificate.verify(&game, 1, 0, &|_| true), Ok(1));
        }
    }
}
