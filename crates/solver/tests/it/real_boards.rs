//! Published values, the example game, and proofs that are played against.

use fastrand::Rng;
use narabe_engine::Engine;
use narabe_proof::{Aim, CheckOptions, CheckedProof, Checker, Claim, Cursor, Goal, Proof};
use narabe_rules::{Color, Game, Move, Point, Status};
use narabe_solver::{Limits, Method, Options, Solution, Solver, Verdict};

const EXAMPLE: &str = "h8 g8 g7 f7 h7 f6 g6 f8 f5 i8 i7 j7 h9 h6 g9 j6 g5 g4 h5 e5";

fn game(rules: &str, position: &str) -> Game {
    Game::parse(rules.parse().unwrap(), position).unwrap()
}

fn solve(game: &Game, method: Method) -> Solution {
    let mut solver =
        Solver::new(game, method, Options { threads: 2, ..Options::default() }).unwrap();
    solver.solve(game, &Limits::NONE, &mut |_| {})
}

#[track_caller]
fn assert_won_within(nodes: u64, method: Method, rules: &str, position: &str) {
    let game = game(rules, position);
    let mut solver = Solver::new(&game, method, Options::default()).unwrap();
    let limits = Limits { nodes: Some(nodes), ..Limits::NONE };
    assert_eq!(solver.solve(&game, &limits, &mut |_| {}).verdict, Verdict::Win, "{position}");
}

#[test]
fn small_boards_have_their_published_values() {
    for (board, verdict) in [
        ("3,3,3", Verdict::Draw),
        ("4,4,4", Verdict::Draw),
        ("5,4,4", Verdict::Draw),
        ("5,5,4", Verdict::Draw),
        ("6,6,5", Verdict::Draw),
        ("4,3,3", Verdict::Win),
        ("6,5,4", Verdict::Win),
        ("6,6,4", Verdict::Win),
        ("5,4,4+gravity", Verdict::Draw),
        ("6,4,4+gravity", Verdict::Loss),
    ] {
        assert_eq!(
            solve(&game(&format!("mnk:{board}"), ""), Method::Full).verdict,
            verdict,
            "{board}"
        );
    }
}

#[test]
fn the_example_game_needs_threes_and_its_line_ends_in_a_five() {
    for rules in ["freestyle", "standard"] {
        let mut game = game(rules, EXAMPLE);
        assert_eq!(solve(&game, Method::Fours).verdict, Verdict::None);
        solve(&game, Method::Threats)
            .line
            .into_iter()
            .for_each(|played| game.play(played).unwrap());
        assert_eq!(game.status(), Status::Won(Color::Black));
    }
}

#[test]
fn a_short_win_is_found_where_many_moves_look_won() {
    // White's fours do not build on each other, so no quick search joins them.
    assert_won_within(
        10_000_000,
        Method::Full,
        "freestyle",
        "n2 m10 n5 k5 k4 j5 l5 j3 j4 l4 k8 k6 l7 m6 j6 n6 i5 h4 h5 k9 k3 h6 i7 m9 m7 j7 l2 m1 i8 i9 \
         j8 h8 j10 l9 j9 i10 k12 j12 k11 h10 m8 l8 h7 k10 i11 g11 f10 n10 g13",
    );
}

#[test]
fn a_quiet_win_that_no_race_looks_at_is_found() {
    // After g9 e9, g11 looks won for hundreds of millions of nodes, and h8 wins at once.
    assert_won_within(
        30_000_000,
        Method::Full,
        "freestyle",
        "m15 m14 m13 l15 n13 k13 l11 k10 k11 j10 i10 m11 l12 i11 k9 l9 j11 h9 j12 l10 m10 k12 f11 \
         e10 f12 f9 d11",
    );
}

#[test]
fn a_win_that_the_engine_sees_at_the_root_goes_first() {
    // Unless it follows the engine's win, this takes three times the nodes.
    assert_won_within(
        1_800_000,
        Method::Full,
        "renju",
        "l9 j10 l12 j12 k9 j9 j11 k10 i10 h9 l11 l10 m9 n9 m11 n11 m10 m12 j6 k6 j7 k7 k13 j14 i6 \
         k8 j5 j4 k5 i5 l4 m3 h8 i7 g6 f6 k3 m5 g8 f9 i9 i8 l13 i13 h5 m6 l14 l15 k4 h7 n10 o9 m4 \
         k2 g4 f3 k12 m14 f7 i4 n4 o4",
    );
}

#[test]
fn the_fours_of_a_crowded_board_do_not_starve_the_search() {
    // d5 wins. To learn whether one other attack threatens a VCF takes over 70 million nodes.
    assert_won_within(
        10_000_000,
        Method::Full,
        "renju",
        "f10 h9 j10 g10 i11 h11 i12 h12 h10 g9 i9 i8 f11 i10 g11 f12 k11 l12 g8 j9 k8 h7 k7 j8 k10 \
         k9 l9 j7 k6 j11 g7 h8 h6 l10 m11 j5 j6 i6 k4 k5 h5 i4 e9 i5 i7 d10 l5 e11 c9 d12 g12 d11 \
         d8 c7 d13 e10 n7 m6 m8 o6 n9 h14 g13 i3 i2 m7 l6 l7 n10 k12 l13 n11 g5 e12 f9 f4 e6 e13 \
         e14 g6 f5 c8",
    );
}

#[test]
fn a_first_move_that_the_policy_dislikes_is_not_starved() {
    for position in [
        "e11,g11,h5,h7,i6,j11,j8/e10,g7,i8,j5,k10,k6,k7/b",
        "e9,f10,i11,i8,j11,j5,k10/f7,f9,g6,h6,h8,i7,j7/b",
    ] {
        assert_won_within(100_000, Method::Threats, "renju", position);
    }
}

#[test]
#[ignore = "takes most of a minute"]
fn a_first_move_that_only_looks_won_is_not_clung_to() {
    // Without races, the first is unknown at twice this limit. Another network may cling elsewhere.
    for position in ["h7 g8", "h7 g6", "h7 h8"] {
        assert_won_within(35_000_000, Method::Full, "standard", position);
    }
}

#[test]
fn an_unfinished_search_says_which_replies_are_open() {
    let game = game("freestyle", "h8");
    let mut solver = Solver::new(&game, Method::Full, Options::default()).unwrap();
    // The null move comes first, and how long that takes depends on the network.
    for nodes in (1..=20).map(|slices| slices * 250_000) {
        let limits = Limits { nodes: Some(nodes), ..Limits::NONE };
        assert_eq!(solver.solve(&game, &limits, &mut |_| {}).verdict, Verdict::Unknown);
        if solver.open_replies().len() > 1 {
            break;
        }
    }
    let [top, next, ..] = solver.open_replies() else { panic!("{:?}", solver.open_replies()) };
    // White's second moves, up to symmetry.
    assert_eq!((top.line.len(), top.replies.len()), (0, 35));
    assert_eq!(top.goal, Goal { prover: Color::Black, aim: Aim::Win });
    assert_eq!(next.line.len(), 2);
    assert!(!solver.is_full());
}

#[test]
fn a_limit_of_nodes_is_kept_and_leaves_room_beyond_the_first_move() {
    for (rules, position, nodes) in [
        ("pente", "j10 a1 k10 a19 j11 s1", 10_000),
        ("freestyle+handicap", "h8 a1", 10_000),
        ("caro", "h8 i9", 600_000),
    ] {
        let game = game(rules, position);
        let mut solver = Solver::new(&game, Method::Full, Options::default()).unwrap();
        let limits = Limits { nodes: Some(nodes), ..Limits::NONE };
        assert_eq!(solver.solve(&game, &limits, &mut |_| {}).verdict, Verdict::Unknown);
        assert!(solver.nodes() < nodes + 1_000, "{rules}: {}", solver.nodes());
        assert!(!solver.open_replies().is_empty(), "{rules}");
    }
}

#[test]
fn a_threat_search_says_when_its_memory_is_full() {
    let game = game("standard", "h8 g8 g7 f7 h7 f6 g6 f8 f5 i8 i7 j7");
    let options = Options { memory: 32 << 20, ..Options::default() };
    let mut solver = Solver::new(&game, Method::Threats, options).unwrap();
    assert_eq!(solver.solve(&game, &Limits::NONE, &mut |_| {}).verdict, Verdict::Unknown);
    assert!(solver.is_full());
}

#[test]
fn a_guide_from_another_board_saves_work_and_a_wrong_one_does_no_harm() {
    let searched = |game: &Game, guide: Option<&Proof>| {
        let mut solver = Solver::new(game, Method::Full, Options::default()).unwrap();
        guide.inspect(|proof| solver.follow(proof));
        let solution = solver.solve(game, &Limits::NONE, &mut |_| {});
        assert_eq!(solution.verdict, Verdict::Win);
        (solver.proved_positions(), solution.certificate.unwrap())
    };
    let small = game("mnk:7,7,4", "");
    let position = String::new();
    let certificate = searched(&small, None).1;
    let guide = Proof { position, game: small, certificate };
    for rules in ["mnk:9,9,4", "mnk:8,8,4"] {
        let game = game(rules, "");
        assert!(searched(&game, Some(&guide)).0 < searched(&game, None).0, "{rules}");
    }
    searched(&game("mnk:4,3,3", ""), Some(&guide));
    searched(&game("standard", EXAMPLE), Some(&guide));
}

#[test]
fn white_wins_by_forcing_a_foul_and_a_foul_stops_black() {
    let trap = "f8,g8,h6,h7,m13/i9,j10,k11/w";
    let blocked = "f8,g8,h6,h7,m13/j10,k11,l12/w";
    assert_eq!(solve(&game("renju", blocked), Method::Fours).line[0].to_string(), "i9");
    assert_eq!(solve(&game("standard", blocked), Method::Fours).verdict, Verdict::None);
    assert_eq!(solve(&game("renju", trap), Method::Threats).verdict, Verdict::Win);

    let double_four = "e8,f8,g8,h5,h6,h7/d8,h4,a1,a15,o1,o15/b";
    assert_eq!(solve(&game("standard", double_four), Method::Fours).line.len(), 3);
    assert_eq!(solve(&game("renju", double_four), Method::Fours).verdict, Verdict::None);
}

/// The replies that Black's win, had White passed, leaves open.
fn open_replies(rules: &str, stones: &str) -> Vec<String> {
    let certificate =
        solve(&game(rules, &format!("{stones}/b")), Method::Threats).certificate.unwrap();
    let (Claim::Win(root), game) = (certificate.claim, game(rules, &format!("{stones}/w"))) else {
        panic!()
    };
    let pass = Cursor::new(&certificate.strategies, root, game.rules().size());
    let mut checker = Checker::new(game, Goal { prover: Color::Black, aim: Aim::Win }, 0);
    checker
        .open_replies(&certificate.strategies, [pass], &|_| true)
        .unwrap()
        .iter()
        .map(Move::to_string)
        .collect()
}

#[test]
fn each_nested_pass_leaves_less_room_for_far_stones() {
    let is_open = |stones, point: &str| open_replies("freestyle", stones).contains(&point.into());
    assert!(!is_open("h8,i8,j8,k8/a1,b1,c1", "d1"), "a five outruns a four");
    assert!(is_open("h8,i8,j8/a1,b1,c1", "d1") && !is_open("h8,i8,j8/a1,b1", "c1"));
    assert!(is_open("h8,i8,j9,j10/a1,b1", "c1") && !is_open("h8,i8,j9,j10/a1", "b1"));
}

#[test]
fn a_row_that_can_be_shut_in_needs_its_ends() {
    assert_eq!(open_replies("freestyle", "h8,i8,j8,k8/g8"), ["l8"]);
    assert_eq!(open_replies("caro", "h8,i8,j8,k8/g8"), ["l8", "m8"]);
}

#[test]
fn a_proof_beats_a_strong_defender_a_random_one_and_one_that_builds_far_away() {
    for (rules, position) in [
        ("freestyle", "h8 a1 i9 b1"),
        ("standard", EXAMPLE),
        ("renju", "h8 a1 i9 b3 i7 c2"),
        ("mnk:6,5,4", ""),
    ] {
        let start = game(rules, position);
        let certificate = solve(&start, Method::Full).certificate.unwrap();
        let proof = CheckedProof::new(start.clone(), certificate, CheckOptions::default());
        let mut player = proof.unwrap().player().unwrap();
        let mut random = Rng::with_seed(5);
        let mut engine = Engine::default();
        for round in 0..60 {
            let mut game = start.clone();
            while game.status() == Status::Ongoing {
                let mut points: Vec<Point> = game.legal_points().collect();
                let played = match (game.to_move(), (round + random.usize(..2)) % 3) {
                    (Color::Black, _) => {
                        player.next_turn(&game).unwrap_or_else(|| panic!("{:?}", game.moves()))[0]
                    }
                    (_, 0) => {
                        let limits = narabe_engine::Limits {
                            nodes: Some(random.u64(500..3000)),
                            ..Default::default()
                        };
                        engine.search_untimed(&game, &limits).unwrap().best().first()
                    }
                    (_, kind) => {
                        points.truncate(if kind == 1 { 4 } else { usize::MAX });
                        random.choice(points).unwrap().into()
                    }
                };
                game.play(played).unwrap();
            }
            assert_eq!(game.status(), Status::Won(Color::Black), "{rules}: {:?}", game.moves());
        }
    }
}

#[test]
fn a_checkpoint_keeps_what_was_proved_and_a_limit_gives_no_guess() {
    let game = game("freestyle", "h7 j7 f7 h5 f5");
    let new = || Solver::new(&game, Method::Full, Options::default()).unwrap();
    let mut first = new();
    let mut second = new();
    let mut unbroken = new();
    assert_eq!(unbroken.solve(&game, &Limits::NONE, &mut |_| {}).verdict, Verdict::Loss);
    let limits = Limits { nodes: Some(unbroken.nodes() * 3 / 4), ..Limits::NONE };
    assert_eq!(first.solve(&game, &limits, &mut |_| {}).verdict, Verdict::Unknown);
    second.resume(&first.checkpoint()).unwrap();
    assert!(second.proved_positions() > 0 && second.proved_positions() == first.proved_positions());
    assert_eq!(second.solve(&game, &Limits::NONE, &mut |_| {}).verdict, Verdict::Loss);
    assert!(second.nodes() < unbroken.nodes());
}

#[test]
fn a_checkpoint_keeps_a_draw_that_only_blocks() {
    let game = game("mnk:6,6,5", "");
    let [mut first, mut second] =
        [(); 2].map(|()| Solver::new(&game, Method::Full, Options::default()).unwrap());
    assert_eq!(first.solve(&game, &Limits::NONE, &mut |_| {}).verdict, Verdict::Draw);
    second.resume(&first.checkpoint()).unwrap();
    assert_eq!(second.solve(&game, &Limits::NONE, &mut |_| {}).verdict, Verdict::Draw);
    assert!(second.nodes() < first.nodes() / 10, "{} of {}", second.nodes(), first.nodes());
}
