//! Verdicts on games whose faults are known.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use narabe_engine::{Control, Engine, Evaluation, Limits};
use narabe_formats::Record;
use narabe_rules::{Color, Game, Status};
use narabe_study::{Explanation, Progress, Review, Reviewer, Verdict};

use crate::puzzles::NEVER;

const EXAMPLE: &str = "h8 g8 g7 f7 h7 f6 g6 f8 f5 i8 i7 j7 h9 h6 g9 j6 g5 g4 h5 e5";
/// From move 22 on White wins with m9. A three comes first, and only move 24 lets the win go.
const OVERLOOKED: &str =
    "j15 g14 m12 j12 k10 l11 k9 k11 l10 m10 j11 j8 l9 m8 i9 j9 i10 i11 h10 j10 k6 k12 j13 h12";

fn record(rules: &str, opening: &str, moves: &str) -> Record {
    let game = Game::parse_with_opening(rules.parse().unwrap(), opening.parse().unwrap(), moves);
    Record::from_game(&game.unwrap())
}

fn review(rules: &str, opening: &str, moves: &str) -> (Record, Review) {
    let record = record(rules, opening, moves);
    let review = Reviewer::review_untimed(&record, 5_000).unwrap();
    (record, review)
}

/// Every solution is accepted. The game's move is searched anew, which takes time, and so it is tried
/// in only so many. It gives the number of faults.
pub(crate) fn check_retries(record: &Record, review: &Review, searched: usize) -> usize {
    let mut faults = 0;
    let mut before = record.empty_board();
    let replayed = record.replay(|node, game| {
        let reviewed = review.moves.iter().find(|reviewed| reviewed.node == node);
        if let Some(mistake) = reviewed.and_then(|reviewed| reviewed.as_mistake()) {
            let retry = |action| mistake.retry(&before, action, &NEVER).unwrap();
            assert!(retry(mistake.solution).is_accepted(), "{reviewed:?}");
            assert!(faults >= searched || !retry(mistake.played).is_accepted(), "{reviewed:?}");
            faults += 1;
        }
        before = game.clone();
        true
    });
    replayed.map(|_| faults).unwrap()
}

#[test]
fn every_forced_win_that_is_named_ends_in_a_win() {
    let (record, review) = review("standard", "none", &format!("{EXAMPLE} i9 f9 f10 e11"));
    let mut game = record.empty_board();
    for reviewed in &review.moves {
        let before = game.clone();
        game.play(reviewed.action).unwrap();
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
    assert_eq!(review.moves[23].verdict, Verdict::Forced);
    assert!(check_retries(&record, &review, 1) >= 2);
}

#[test]
#[ignore = "slow: `.ci/slow` runs it"]
fn the_example_game_is_decided_at_move_12() {
    let game = record("standard", "none", EXAMPLE);
    let review = Reviewer::review_untimed(&game, Reviewer::USUAL_NODES).unwrap();
    assert_eq!(review.deciding_move().unwrap().number, 12);
    assert_eq!(review.moves[16].verdict, Verdict::SlowerWin);
    assert!(review.moves[12..].iter().all(|later| !later.verdict.is_fault()));
}

#[test]
fn a_win_that_is_let_go_is_missed_and_is_written_as_a_variation() {
    let (record, review) = review("freestyle", "none", "h8 h9 i8 i9 j8 j9 a1 k9 g9 l9");
    let missed = &review.moves[6];
    assert_eq!(
        (missed.verdict, missed.missed.len(), missed.allows.len()),
        (Verdict::MissedWin, 3, 3)
    );
    assert_eq!(review.deciding_move().unwrap().number, 7);
    assert!(missed.grounds().starts_with("misses an open four at "));
    assert!(!review.moves[8].verdict.is_fault());
    assert_eq!(review.moves[9].verdict, Verdict::Best);

    let annotated = Record::from_sgf(&review.annotate(&record).to_sgf()).unwrap();
    assert!(annotated.tree.moves().eq(record.tree.moves()));
    let before = annotated.tree.main_line().nth(6).unwrap();
    let children: Vec<_> = annotated.tree.children(before).map(|id| &annotated.tree[id]).collect();
    assert!(children[0].notes().comment.starts_with("narabe: missed-win"));
    assert_eq!(review.annotate(&annotated).to_sgf().matches("accuracy: Black").count(), 1);
    assert_eq!(children[1].as_move(), Some((missed.missed[0], Color::Black)));
}

#[test]
fn a_win_that_is_only_put_off_is_slower() {
    let review = review("standard", "none", "h8 a1 i8 a3 j8 o5 k8 o7 b15").1;
    assert_eq!(review.moves[8].verdict, Verdict::SlowerWin);
}

#[test]
fn a_win_that_the_engine_overlooks_is_kept_until_it_is_really_missed() {
    let review = review("standard", "none", OVERLOOKED).1;
    let [.., three, block, miss] = &review.moves[..] else { panic!("{review:?}") };
    assert_eq!((three.verdict.is_fault(), three.win_rate), (false, 1.0), "{three:?}");
    assert_eq!((block.verdict.is_fault(), block.best_win_rate), (false, 0.0), "{block:?}");
    assert_eq!((miss.verdict, miss.best_win_rate), (Verdict::MissedWin, 1.0), "{miss:?}");
}

#[test]
fn a_stopped_review_keeps_no_verdict_from_a_search_that_was_cut_short() {
    let record = record("standard", "none", OVERLOOKED);
    // It is stopped within a move, once it has looked at the clock so many times for that one.
    let stopped = |within: usize, looks: u32| {
        let (stop, done, looked) = (&AtomicBool::new(false), Cell::new(0), Cell::new(0));
        let elapsed = &|| {
            looked.set(looked.get() + u32::from(done.get() == within));
            stop.fetch_or(done.get() > within || looked.get() > looks, Relaxed);
            Duration::ZERO
        };
        let report = &mut |progress: &Progress| done.set(progress.done);
        let limits = Limits { nodes: Some(5_000), ..Limits::default() };
        Reviewer {
            engine: &mut Engine::default(),
            evaluation: Evaluation::Shipped,
            memory: Reviewer::USUAL_MEMORY,
        }
        .review(&record, usize::MAX, &limits, Control { elapsed, stop, report })
        .unwrap()
        .moves
    };
    let whole = stopped(3, 0);
    assert_eq!(whole.len(), 3);
    for (within, looks) in [(0, 8), (1, 8), (1, 40), (2, 8)] {
        assert_eq!(stopped(within, looks), whole[3 - within..], "after {looks} looks");
    }
}

#[test]
fn a_fault_is_explained_by_the_solvers_facts() {
    for (rules, moves, last, words) in [
        ("standard", "j6,j7,g8,h8,i8/h6,f8,g9,i10/w", "a1", "allows a four-three at j8"),
        ("renju", "f8,g8,h6,h7/a1,a3,o1,o3/b", "h8", "is a foul"),
        ("renju", "h6,k6,h7,f8,g8/j5,d6,g9,f10,e11/b", "d12", "Black's only block, h8, is a foul"),
    ] {
        let mut game = Game::parse(rules.parse().unwrap(), moves).unwrap();
        game.play_text(last).unwrap();
        let review = Reviewer::review_untimed(&Record::from_game(&game), 5_000).unwrap();
        let last = review.moves.last().unwrap();
        let explanation = last.explanation.as_ref().map(|it| it.describe(last.color));
        assert!(explanation.is_some_and(|it| it.contains(words)), "{last:?}");
    }
}

#[test]
fn whoever_hands_over_a_won_position_is_blamed_for_it() {
    let (record, review) = review("standard", "swap2", "h8 a1 i8 white a3");
    let [_, _, proposal, choice, _] = &review.moves[..] else { panic!("{review:?}") };
    assert_eq!((proposal.player, choice.player), (Color::Black, Color::White));
    assert_eq!(
        (choice.verdict, &choice.explanation),
        (Verdict::Blunder, &Some(Explanation::Choice))
    );
    let placed = review.moves[..3].iter().find(|placed| placed.verdict.is_fault()).unwrap();
    assert_eq!(placed.explanation, Some(Explanation::Uneven));
    assert!(Color::ALL.iter().all(|&player| review.accuracy(player).unwrap() < 90.0));
    assert!(check_retries(&record, &review, 0) >= 2);
}

#[test]
fn given_stones_do_not_count() {
    let sgf = "(;GM[4]SZ[15];B[aa]C[opening];W[hh]C[opening];B[oo]C[opening];W[hg])";
    let review = Reviewer::review_untimed(&Record::from_sgf(sgf).unwrap(), 5_000).unwrap();
    let is_given: Vec<_> = review.moves.iter().map(|it| it.verdict == Verdict::Opening).collect();
    assert_eq!((is_given, review.accuracy(Color::Black)), (vec![true, true, true, false], None));
}

#[test]
fn every_action_of_every_kind_of_game_is_graded() {
    for (rules, opening, moves) in [
        ("renju", "none", "f8 a1 g8 a2 h6 a3 h7 pass h8"),
        ("standard", "swap2", "h8 h9 j10 white i9 g9"),
        ("renju", "rif", "h8 h9 h10 white i9 offer g7 g9 keep g7 i8"),
        ("connect6", "none", "j10 a1 a3 k10 l10 a5 a7"),
        ("pente", "none", "j10 k10 a1 l10 m10 k10"),
        ("mnk:3,3,3", "none", "b2 a2 a1 c3 c1 b1 a3"),
    ] {
        let record = record(rules, opening, moves);
        let review = Reviewer::review_untimed(&record, 1_000).unwrap();
        assert_eq!(review.moves.len(), record.tree.main_line().count() - 1, "{rules}");
        if rules.starts_with("mnk") {
            assert_eq!(review.moves[1].verdict, Verdict::Blunder);
            assert_eq!(review.deciding_move().unwrap().number, 2);
        }
    }
}
