//! Every branch of every opening protocol, and each wrong action with its reason.

use std::collections::BTreeSet;

use narabe_rules::{Action, Color, Game, Move, Opening, RuleSet, Seat, Task, write_actions};

fn parse(opening: &str, text: &str) -> Result<Game, String> {
    Game::parse_with_opening(RuleSet::RENJU, opening.parse().unwrap(), text)
        .map_err(|cause| cause.to_string())
}

/// Each action's player, with the colour of its stone as `x` or `o`; then who is Black, and next.
fn story(opening: &str, text: &str) -> String {
    let mut game = parse(opening, text).unwrap();
    assert!(!game.is_in_opening(), "{opening}: {text}");
    assert_eq!(parse(opening, &write_actions(game.actions())).unwrap(), game);
    let mut words = vec![format!("black={} next={}", game.seat(Color::Black), game.actor())];
    while let Some(action) = game.undo() {
        let stone = action.as_move().map_or("", |_| ["x", "o"][game.to_move().index()]);
        words.push(format!("{}{stone}", game.actor()));
    }
    words.reverse();
    words.join(" ")
}

#[test]
fn each_branch_has_its_players_and_colours() {
    let ten = "offer a1 a2 a3 a4 a5 a6 a7 a8 a9 a10 keep a3 o1";
    for (opening, text, expected) in [
        ("none", "a1 a2", "Ax Bo black=A next=A"),
        ("pro", "h8 a1 h11", "Ax Bo Ax black=A next=B"),
        ("long-pro", "h8 h9 l8", "Ax Bo Ax black=A next=B"),
        ("swap1", "a1 black", "Ax B black=B next=A"),
        ("swap1", "a1 white", "Ax B black=A next=B"),
        ("swap", "a1 a2 a3 swap", "Ax Ao Ax B black=B next=A"),
        ("swap", "a1 a2 a3 a4", "Ax Ao Ax Bo black=A next=A"),
        ("swap2", "a1 a2 a3 black", "Ax Ao Ax B black=B next=A"),
        ("swap2", "a1 a2 a3 white a4", "Ax Ao Ax B Bo black=A next=A"),
        ("swap2", "a1 a2 a3 add a4 a5 black", "Ax Ao Ax B Bo Bx A black=A next=B"),
        ("swap2", "a1 a2 a3 add a4 a5 a6", "Ax Ao Ax B Bo Bx Ao black=B next=B"),
        ("swap:3,1,3", "a1 b1 c1 d1 stay e1 f1", "Ax Ao Ax Ax B Bo Ax black=A next=B"),
        ("swap:3,1,3", "a1 b1 c1 d1 add e1 f1 g1 white", "Ax Ao Ax Ax B Bo Bo Bx A black=B next=A"),
        ("swap:2,1,1", "a1 b1 c1 add d1 black e1", "Ax Ao Ax B Bo A Ax black=A next=B"),
        (
            "rif",
            "h8 h9 j10 white i9 offer g7 g9 keep g9 a1",
            "Ax Ao Ax B Bo A A Bx Bo black=A next=A",
        ),
        (
            "rif",
            "h8 h9 j10 black i9 offer g7 g9 keep g7 a1",
            "Ax Ao Ax B Ao B B Ax Ao black=B next=B",
        ),
        (
            "yamaguchi",
            "h8 i9 f6 declare 1 swap i8 offer a1 keep a1 a2",
            "Ax Ao Ax A B Ao B Ax Ao black=B next=B",
        ),
        (
            "yamaguchi",
            "h8 i9 f6 declare 3 i8 offer a1 a2 a3 keep a1 a2",
            "Ax Ao Ax A Bo A A A Bx Bo black=A next=A",
        ),
        (
            "soosyrv-8",
            "h8 h9 j10 stay i9 declare 1 stay offer a1 keep a1 a2",
            "Ax Ao Ax B Bo B A A Bx Bo black=A next=A",
        ),
        (
            "soosyrv-8",
            "h8 h9 j10 stay i9 declare 1 swap offer a1 keep a1 a2",
            "Ax Ao Ax B Bo B A B Ax Ao black=B next=B",
        ),
        (
            "soosyrv-8",
            "h8 h9 j10 swap i9 declare 1 offer a1 keep a1 a2",
            "Ax Ao Ax B Ao A B Ax Ao black=B next=B",
        ),
        (
            "soosyrv-8",
            "h8 h9 j10 swap i9 declare 1 swap offer a1 keep a1 a2",
            "Ax Ao Ax B Ao A B A Bx Bo black=A next=A",
        ),
        ("tarannikov", "h8 i9 j6 k11 l4 a1", "Ax Bo Ax Bo Ax Bo black=A next=A"),
        (
            "tarannikov",
            "h8 swap i9 swap j6 swap k11 swap l4 swap",
            "Ax B Ao B Ax B Ao B Ax B black=B next=A",
        ),
        ("taraguchi-10", "h8 i9 j6 k11 white l4 stay", "Ax Bo Ax Bo A Bx A black=B next=A"),
        (
            "taraguchi-10",
            &format!("h8 i9 j6 k11 {ten}"),
            "Ax Bo Ax Bo A A A A A A A A A A Bx Bo black=A next=A",
        ),
    ] {
        assert_eq!(story(opening, text), expected, "{opening}: {text}");
    }
}

/// Takes every choice and one point for each stone; what is not the task must be refused.
fn walk(game: &mut Game) -> usize {
    if !game.is_in_opening() {
        return 1;
    }
    let point = game.legal_points().last();
    let (task, elsewhere) = (game.task(), point.unwrap_or("a1".parse().unwrap()));
    let colors = Color::ALL.map(Action::Choose);
    let due: Vec<Action> = match task {
        Task::Choose { or_add, or_offer } => {
            let others = [(or_add, Action::Add), (or_offer, Action::Offer(elsewhere))];
            colors
                .into_iter()
                .chain(others.into_iter().filter(|it| it.0 > 0).map(|it| it.1))
                .collect()
        }
        Task::Declare { most } => vec![Action::Declare(1), Action::Declare(most.min(8))],
        _ => vec![game.action_on(point.unwrap())],
    };
    let all = [
        Move::Pass.into(),
        Action::Add,
        Action::Declare(1),
        Action::Declare(0),
        Action::Keep(elsewhere),
    ];
    let stones = [elsewhere.into(), Action::Offer(elsewhere)]
        .into_iter()
        .filter(|_| !matches!(task, Task::Choose { .. }));
    for wrong in all.into_iter().chain(colors).chain(stones).filter(|action| !due.contains(action))
    {
        let reason = game.check(wrong).unwrap_err().to_string();
        assert!(
            reason == format!("the player must {task}") || reason.contains("pass"),
            "{wrong}: {reason}"
        );
    }
    let follow = |action: Action| {
        let before = game.clone();
        game.play(action).unwrap();
        let ends = walk(game);
        assert!(game.undo() == Some(action) && *game == before);
        ends
    };
    due.into_iter().map(follow).sum()
}

#[test]
fn every_protocol_has_its_number_of_branches() {
    let branches = [1, 1, 1, 2, 2, 4, 4, 2, 4, 8, 32, 40];
    for ((name, _), expected) in Opening::NAMES.into_iter().zip(branches) {
        assert_eq!(
            walk(&mut parse(&name.replace("X,Y,Z", "3,1,3"), "").unwrap()),
            expected,
            "{name}"
        );
    }
}

#[test]
fn the_greatest_number_of_fifths_can_always_be_offered() {
    let mut game = parse("yamaguchi", "h8 h9 h10 declare 110 h7").unwrap();
    while game.task() != Task::Keep {
        let point = game.legal_points().next().unwrap();
        game.play(Action::Offer(point)).unwrap();
    }
    assert_eq!(game.offers().count(), 110);
}

#[test]
fn each_wrong_action_is_refused_with_its_reason() {
    for (opening, text, reason) in [
        ("pro", "h9", "move 1 (h9): the stone must go in the centre"),
        ("pro", "h8 h9 j10", "move 3 (j10): the stone must go outside the central 5×5"),
        ("long-pro", "h8 h9 k8", "outside the central 7×7"),
        ("swap", "h8 h9 h10 add", "must choose a colour (black, white)"),
        ("swap2", "h8 h9 black", "move 3 (black): the player must place a stone anywhere"),
        ("swap2", "h8 h9 h10 pass", "a pass is not allowed here"),
        ("rif", "h8 h10", "within the central 3×3"),
        ("rif", "h8 h9 k8", "within the central 5×5"),
        ("rif", "h8 h9 h10 h7 g8", "must offer 2 more"),
        (
            "rif",
            "h8 h9 h10 h7 offer g8 i8",
            "(i8): it gives the same position as the offer g8, by symmetry",
        ),
        ("rif", "h8 h9 h10 h7 offer g8 g8", "already offered"),
        ("rif", "h8 h9 h10 h7 offer g8 h9", "the point is taken"),
        ("rif", "h8 h9 h10 h7 offer g8 g9 g10", "must keep one of the offers"),
        ("rif", "h8 h9 h10 h7 offer g8 g9 keep i8", "move 5 (keep i8): the point was not offered"),
        ("rif", "h8 h9 h10 h7 offer g8 g9 keep g8 pass", "a pass is not allowed here"),
        ("yamaguchi", "h8 h9 h10 declare 111", "from 1 to 110"),
        ("soosyrv-8", "h8 h9 h10 h7 declare 9", "from 1 to 8"),
        ("soosyrv-8", "h8 h9 h10 h7 declare", "from 1 to 8"),
        ("tarannikov", "h8 h9 h10 h12", "within the central 7×7"),
        (
            "tarannikov",
            "h8 h9 h10 h11 h13",
            "move 5 (h13): the stone must go within the central 9×9",
        ),
        (
            "taraguchi-10",
            "h8 h9 h10 h11 black offer a1",
            "must place a stone within the central 9×9",
        ),
        ("swap2", "h8/h9/b", "starts from the empty board"),
    ] {
        let refusal = parse(opening, text).unwrap_err();
        assert!(refusal.contains(reason), "{opening}: {text}: {refusal}");
    }
}

#[test]
fn a_protocol_that_does_not_suit_the_game_is_refused() {
    assert!(
        "swap:1,2,0".parse::<Opening>().unwrap_err().to_string().contains("Y must be less than X")
    );
    assert_eq!("swap:2,1,2".parse::<Opening>().unwrap().to_string(), "swap2");
    for (rules, opening, reason) in [
        ("mnk:20,20,5", "pro", "no centre"),
        ("mnk:7,7,5", "tarannikov", "too small"),
        ("connect6", "rif", "one stone a turn"),
        ("connect6", "swap2", "only the first turn"),
        ("mnk:7,7,4+gravity", "pro", "fall"),
        ("mnk:3,3,3", "swap:5,4,0", "fill the board"),
    ] {
        let refusal =
            Game::with_opening(rules.parse().unwrap(), opening.parse().unwrap()).unwrap_err();
        assert!(refusal.to_string().contains(reason), "{refusal}");
    }
    let pie =
        Game::parse_with_opening(RuleSet::CONNECT6, "swap1".parse().unwrap(), "j10 black").unwrap();
    assert_eq!((pie.actor(), pie.stones_left()), (Seat::A, 2));
}

#[test]
fn the_stones_of_a_swap_are_a_set_up() {
    let pente =
        Game::parse_with_opening(RuleSet::PENTE, Opening::SWAP2, "a1 b1 s1 add c1 d1").unwrap();
    assert_eq!(pente.board().stone_count(), 5);
    assert_eq!(parse("swap:5,0,0", "f8 g8 h6 h7 h8 white").unwrap().end(), None);
    assert_eq!(parse("swap:5,0,0", "a1 a2 a3 a4 a5").unwrap().seat(Color::Black), Seat::B);
}

#[test]
fn sequences_keep_to_the_squares() {
    for (opening, text, depth, count) in [
        ("pro", "", 3, 24 * 200 + 200 * 199),
        ("rif", "", 3, 8 * 23),
        ("yamaguchi", "h8 h9", 3, 23 * 222 * 221),
        ("rif", "h8 h9 h10 h7 offer g8 g9", 2, 2 * 220),
        ("tarannikov", "h8 h9 h10 h7", 1, 77),
        ("taraguchi-10", "h8 h9 h10 h7", 1, 221),
    ] {
        assert_eq!(parse(opening, text).unwrap().count_sequences(depth), count, "{opening}");
    }
}

#[test]
fn the_first_three_moves_of_renju_have_26_names() {
    let (mut game, mut names) = (parse("rif", "h8").unwrap(), BTreeSet::new());
    for second in game.clone().legal_points() {
        game.play(second).unwrap();
        for third in game.clone().legal_points() {
            game.play(third).unwrap();
            names.insert(game.opening_name().unwrap());
            game.undo();
        }
        game.undo();
    }
    assert_eq!(names.len(), 26);
    let name = |text| parse("none", text).unwrap().opening_name();
    assert_eq!(
        [name("h8 g8 g7 a1"), name("h8 i9 i7"), name("h8 h9 h11")],
        [Some("Kagetsu"), Some("Hogetsu"), None]
    );
}
