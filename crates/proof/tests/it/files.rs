//! Hand-built proofs, and files that are not what they should be.

use std::collections::HashSet;
use std::sync::{Arc, Mutex};

use narabe_proof::{
    Cause, Certificate, CheckOptions, Claim, Defence, Node, NodeId, Proof, Strategies,
};
use narabe_rules::{Game, Move, Opening, Point, RuleSet, Status};

const THREE: &str = "h8,i8,j8/a1/b";

fn at(point: &str) -> Move {
    point.parse::<Point>().unwrap().into()
}

/// `k8`, and then a five at whichever end is left.
fn open_four(rules: &str, position: &str, edit: impl FnOnce(&mut Defence)) -> Proof {
    let strategies = Arc::new(Strategies::default());
    let [left, right] =
        ["g8", "l8"].map(|five| strategies.add(Node::Attack(at(five), NodeId::END)));
    let mut defence =
        Defence { replies: [(at("g8"), right)].into(), passes: [left].into(), rest: NodeId::END };
    edit(&mut defence);
    let root = strategies.add(Node::Attack(at("k8"), strategies.add(Node::Defend(defence))));
    let game = Game::parse(rules.parse().unwrap(), position).unwrap();
    Proof {
        position: position.into(),
        game,
        certificate: Certificate { claim: Claim::Win(root), strategies },
    }
}

fn cause(proof: &Proof) -> Option<Cause> {
    proof
        .certificate
        .verify(&proof.game, 1, 1 << 20, &|steps| steps < 100_000)
        .err()
        .map(|flaw| flaw.cause)
}

#[test]
fn every_defence_must_be_accounted_for() {
    assert_eq!(cause(&open_four("standard", THREE, |_| {})), None);
    assert_eq!(
        cause(&open_four("standard", THREE, |it| it.replies = [].into())),
        Some(Cause::Unanswered)
    );
    assert_eq!(
        cause(&open_four("standard", THREE, |it| it.passes = [].into())),
        Some(Cause::Unanswered)
    );
    let replayed = |it: &mut Defence| it.rest = std::mem::take(&mut it.passes)[0];
    assert_eq!(cause(&open_four("standard", THREE, replayed)), None);
    let lost = Cause::Ended(Status::Won(narabe_rules::Color::White));
    assert_eq!(cause(&open_four("standard", "h8,i8,j8/a1,b1,c1,d1/b", |_| {})), Some(lost));
}

#[test]
fn the_rules_decide() {
    for (rules, position, is_valid) in [
        ("freestyle", "h8,i8,j8,m8/a1/b", true),
        ("standard", "h8,i8,j8,m8/a1/b", false),
        ("freestyle", "h8,i8,j8/m8/b", true),
        ("caro", "h8,i8,j8/m8/b", false),
        ("standard", "h8,i8,j8,k5,k6,k7/k4/b", true),
        ("renju", "h8,i8,j8,k5,k6,k7/k4/b", false),
        ("pente", THREE, false),
    ] {
        assert_eq!(
            cause(&open_four(rules, position, |_| {})).is_none(),
            is_valid,
            "{rules} {position}"
        );
    }
}

#[test]
fn every_listed_reply_that_is_legal_must_be_answered_and_every_pass_branch_must_win() {
    let with_reply = |point: &'static str| {
        let add = |it: &mut Defence| {
            it.replies = [&it.replies[..], &[(at(point), NodeId::END)]].concat().into();
        };
        cause(&open_four("standard", THREE, add))
    };
    assert_eq!([with_reply("h8"), with_reply("z26")], [None; 2]);
    assert_eq!([with_reply("g8"), with_reply("b2")], [Some(Cause::Unanswered); 2]);
    let spare_pass = |it: &mut Defence| it.passes = [it.passes[0], NodeId::END].into();
    assert_eq!(cause(&open_four("standard", THREE, spare_pass)), Some(Cause::Unanswered));
}

#[test]
fn the_first_version_of_the_file_reads_and_prints() {
    let proof = Proof::from_bytes(include_bytes!("../open-four-1.proof")).unwrap();
    let mut text = vec![];
    proof.write_text(&mut text).unwrap();
    assert_eq!(cause(&proof), None);
    assert_eq!(String::from_utf8(text).unwrap(), include_str!("../open-four-1.txt"));
}

fn sealed(body: &[u8], stated_length: usize) -> Vec<u8> {
    let packed = miniz_oxide::deflate::compress_to_vec(body, 6);
    let mut bytes =
        [&b"NARABEPF\x01\0\0\0"[..], &(stated_length as u32).to_le_bytes(), &packed].concat();
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

fn refusal(bytes: &[u8]) -> String {
    Proof::from_bytes(bytes).err().unwrap().to_string()
}

/// A file with no nodes, and one root that is the end.
fn with_heading(heading: &str) -> Vec<u8> {
    let body = [&[heading.len() as u8], heading.as_bytes(), &[0, 1, 0]].concat();
    sealed(&body, body.len())
}

#[test]
fn a_size_must_agree_with_a_formula() {
    for (rules, size) in [("mnk:3,3,3", "4x4"), ("mnk:5,4,3", "4x5"), ("connect:5,5,4,2,1", "6x5")]
    {
        assert_eq!(
            refusal(&with_heading(&format!("{rules}\n{size}\nnone\nwin\n"))),
            format!("heading: the size {size} contradicts the rules {rules}")
        );
    }
    for (rules, size) in [("mnk:5,4,3", "5x4"), ("connect4", "5x4"), ("freestyle", "20x20")] {
        let proof = Proof::from_bytes(&with_heading(&format!("{rules}\n{size}\nnone\nwin\n")));
        assert_eq!(proof.unwrap().game.rules().size().to_string(), size);
    }
}

#[test]
fn the_checker_itself_refuses_an_opening_with_choices() {
    // Every stone is refused while B is to choose a colour, so there seems to be no defence.
    let opening: Opening = "swap1".parse().unwrap();
    let strategies = Arc::new(Strategies::default());
    let root = strategies.add(Node::Defend(Defence::default()));
    let proof = Proof {
        position: "h8".into(),
        game: Game::parse_with_opening(RuleSet::STANDARD, opening, "h8").unwrap(),
        certificate: Certificate { claim: Claim::Loss(root), strategies },
    };
    assert_eq!(cause(&proof), Some(Cause::Opening(opening)));
    let read = Proof::from_bytes(&proof.to_bytes()).unwrap();
    assert_eq!(cause(&read), Some(Cause::Opening(opening)));
}

#[test]
fn only_a_valid_proof_is_remembered_and_only_for_itself() {
    let known = Mutex::new(HashSet::new());
    let steps = |proof: &Proof| proof.check(&known, CheckOptions::default()).map(|it| it.steps());
    let valid = open_four("standard", THREE, |_| {});
    assert!(steps(&valid).unwrap() > 0);
    assert_eq!(steps(&Proof::from_bytes(&valid.to_bytes()).unwrap()), Ok(0));
    assert!(valid.recheck(&known, CheckOptions::default()).unwrap().steps() > 0);

    let other_game = open_four("standard", "h8,i8,j8,m8/a1/b", |_| {}).game;
    for wrong in [
        open_four("standard", THREE, |it| it.replies = [].into()),
        open_four("pente", THREE, |_| {}),
        Proof { game: other_game, ..valid.clone() },
    ] {
        assert!(steps(&wrong).is_err() && steps(&wrong).is_err());
    }
    assert_eq!(known.lock().unwrap().len(), 1);
}

#[test]
fn a_check_that_runs_out_is_told_from_one_that_is_cancelled() {
    let proof = Proof::from_bytes(include_bytes!("../../../../proofs/standard-15.proof")).unwrap();
    let known = Mutex::new(HashSet::new());
    let flaw = |options| proof.check(&known, options).err().unwrap();
    let usual = CheckOptions::default();
    let given_up = flaw(CheckOptions { most_steps: Some(5000), ..usual });
    assert_eq!(given_up.cause, Cause::TooLong(5000));
    assert_eq!(given_up.verdict("wait"), "undecided: the check is not done after 5000 moves; wait");
    assert_eq!(flaw(CheckOptions { may_go_on: &|_| false, ..usual }).cause, Cause::Stopped);
    assert!(known.lock().unwrap().is_empty());
}

#[test]
fn cut_damaged_and_swelling_files_are_refused_with_the_place() {
    let bytes = open_four("standard", THREE, |_| {}).to_bytes();
    for at in 0..bytes.len() {
        let mut damaged = bytes.clone();
        damaged[at] ^= 4;
        assert!(
            refusal(&bytes[..at]).starts_with("byte ") && refusal(&damaged).starts_with("byte ")
        );
    }
    let zeros = vec![0; 8 << 20];
    assert_eq!(
        refusal(&sealed(&zeros, zeros.len())),
        "byte 12: it would unpack to 8388608 bytes, which is too many"
    );
    assert_eq!(
        refusal(&sealed(&zeros, 100)),
        "byte 16: the body does not unpack to its stated length"
    );
    // No heading, and one attack that leads to itself.
    let cycle = [0, 1, 0, 5, 2, 1, 1];
    assert!(
        refusal(&sealed(&cycle, cycle.len()))
            .starts_with("byte 5 of the unpacked body: a link, which must lead to an earlier node")
    );
}

#[test]
fn no_body_makes_the_reader_or_the_checker_panic() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut read = 0;
    for rules in ["standard", "renju", "connect6", "mnk:11,8,5"].repeat(2500) {
        let bytes = open_four(rules, THREE, |_| {}).to_bytes();
        let mut body =
            miniz_oxide::inflate::decompress_to_vec(&bytes[16..bytes.len() - 4]).unwrap();
        for _ in 0..random.usize(1..4) {
            // The nodes are at the end.
            let at = if random.bool() {
                random.usize(..body.len())
            } else {
                body.len() - random.usize(1..24)
            };
            let byte = if random.bool() { random.u8(..8) } else { random.u8(..) };
            match random.u8(..6) {
                0 => body.insert(at, byte),
                1 => drop(body.remove(at)),
                _ => body[at] = byte,
            }
        }
        if let Ok(proof) = Proof::from_bytes(&sealed(&body, body.len())) {
            read += 1;
            cause(&proof);
            proof.write_text(&mut vec![]).unwrap();
        }
    }
    assert!(read > 300, "{read}");
}
