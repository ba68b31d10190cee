//! Verdicts on games whose faults are known.

use narabe_formats::Record;
use narabe_rules::{Color, Game, Status};
use narabe_study::{Review, Reviewer, Verdict};

fn review(rules: &str, opening: &str, moves: &str) -> (Record, Review) {
    let game = Game::parse_with_opening(rules.parse().unwrap(), opening.parse().unwrap(), moves);
    let record = Record::from_game(&game.unwrap());
    let review = Reviewer::review_untimed(&record, 20_000).unwrap();
    (record, review)
}

#[test]
fn every_forced_win_that_is_named_ends_in_a_win() {
    let moves = "h8 g8 g7 f7 h7 f6 g6 f8 f5 i8 i7 j7 h9 h6 g9 j6 g5 g4 h5 e5 i9 f9 f10 e11";
    let (record, review) = review("standard", "none", moves);
    let mut game = record.empty_board();
    for reviewed in &review.moves {
        let before = game.clone();
        game.play(reviewed.played).unwrap();
        for (mut end, line, winner) in [
            (before, &reviewed.missed, reviewed.color),
            (game.clone(), &reviewed.allows, !reviewed.color),
        ] {
            line.iter().for_each(|&played| end.play(played).unwrap());
            assert!(line.is_empty() || end.status() == Status::Won(winner), "{reviewed:?}");
        }
        assert!(reviewed.win_rate <= reviewed.best_win_rate);
    }
    assert!(!review.moves[19].allows.is_empty());
    assert_eq!(review.moves[23].verdict, Some(Verdict::Forced));
}

#[test]
fn a_win_that_is_let_go_is_missed_and_is_written_as_a_variation() {
    let (record, review) = review("freestyle", "none", "h8 h9 i8 i9 j8 j9 a1 k9 g9 l9");
    let missed = &review.moves[6];
    assert_eq!(
        (missed.verdict, missed.missed.len(), missed.allows.len()),
        (Some(Verdict::MissedWin), 3, 3)
    );
    assert_eq!(review.moves[9].verdict, Some(Verdict::Best));
    assert!(review.accuracy(Color::Black) < review.accuracy(Color::White));

    let annotated = Record::from_sgf(&review.annotate(&record).to_sgf()).unwrap();
    assert!(annotated.tree.moves().eq(record.tree.moves()));
    let before = annotated.tree.main_line().nth(6).unwrap();
    let children: Vec<_> = annotated.tree.children(before).map(|id| &annotated.tree[id]).collect();
    assert!(children[0].notes().comment.starts_with("narabe: missed-win"));
    assert_eq!(review.annotate(&annotated).to_sgf().matches("accuracy: Black").count(), 1);
    let put_off = self::review("standard", "none", "h8 a1 i8 a3 j8 a5 k8 a7 b15").1;
    assert_eq!(put_off.moves[8].verdict, Some(Verdict::MissedWin));
    assert_eq!(children[1].as_move(), Some((missed.missed[0], Color::Black)));
}

#[test]
fn every_kind_of_game_is_reviewed() {
    for (rules, opening, moves, ungraded) in [
        ("renju", "none", "f8 a1 g8 a2 h6 a3 h7 pass h8", 0),
        ("standard", "swap2", "h8 h9 j10 white i9 g9", 3),
        ("renju", "rif", "h8 h9 h10 white i9 offer g7 g9 keep g7 i8", 5),
        ("connect6", "none", "j10 a1 a3 k10 l10 a5 a7", 0),
        ("pente", "none", "j10 k10 a1 l10 m10 k10", 0),
        ("mnk:3,3,3", "none", "b2 a2 a1 c3 c1 b1 a3", 0),
    ] {
        let (record, review) = review(rules, opening, moves);
        assert_eq!(review.moves.len(), record.tree.moves().count(), "{rules}");
        assert_eq!(
            review.moves.iter().filter(|reviewed| reviewed.verdict.is_none()).count(),
            ungraded,
            "{rules}"
        );
        if rules.starts_with("mnk") {
            assert_eq!(review.moves[1].verdict, Some(Verdict::Blunder));
        }
    }
}
