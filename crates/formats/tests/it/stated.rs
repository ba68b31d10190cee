//! What a file states of its rules, result and moves is read rightly, or gets a warning or a refusal.

use narabe_formats::{Format, Found, Options, read_all, tag};
use narabe_rules::{Color, RuleSet, Status};

use crate::{moves, read};

const BLACK_WINS: Status = Status::Won(Color::Black);
const WHITE_WINS: Status = Status::Won(Color::White);

#[track_caller]
fn found(bytes: impl AsRef<[u8]>, name: &str) -> Found {
    read_all(bytes.as_ref(), name, &Options::default()).remove(0).unwrap()
}

/// The rules, the board, the moves with `B` or `W`, and the result, of a game that has no warning.
#[track_caller]
fn summary(text: impl AsRef<[u8]>) -> String {
    let Found { record, remarks, .. } = found(text, "x");
    assert_eq!(remarks, [""; 0]);
    let moves = record.tree.main_line().filter_map(|id| record.tree[id].as_move());
    let moves: String =
        moves.map(|(played, color)| format!(" {}{played}", ["B", "W"][color.index()])).collect();
    format!("{} {}{moves} {}", record.rules, record.rules.size(), record.result_name())
}

#[test]
fn rule_sets_are_known_by_the_names_that_people_use() {
    for (rules, names) in [
        (
            "renju",
            "连珠|連珠|有禁手|Sakata|RIF rule|Taraguchi-10|Soosorv 8|RenjuRIF|山口规则|4|Рэндзю",
        ),
        ("freestyle", "无禁手|Free-style|Freestyle Gomoku|五子棋(无禁手)|0"),
        ("standard", "Gomoku|Gomoku - Swap 2|Long Pro|五子棋|1"),
        ("connect6", "Connect 6|connect-6|六子棋"),
    ] {
        for name in names.split('|') {
            let size = if rules == "connect6" { "19x19" } else { "15x15" };
            assert_eq!(summary(format!("(;GM[4]RU[{name}])")), format!("{rules} {size} unknown"));
        }
    }
    assert_eq!(summary("[Event \"a\"]\n[Rules \"Renju\"]\n1. h8"), "renju 15x15 Bh8 unknown");
}

#[test]
fn what_is_not_understood_is_named_in_a_warning() {
    let psq = "Piskvorky 15x15, 11:11, 0\n8,8,0\na\nb\n-1\n";
    let rif = |rule: &str, game: &str| {
        format!("<database><rule id=\"1\" {rule}/><game {game}><move>h8</move></game></database>")
    };
    let of_rules = [
        (
            "(;GM[4]RU[Caroline];B[hh])",
            "RU[Caroline] is not understood; the game is read as standard",
        ),
        ("(;GM[4]RU[Keryo-Pente])", "RU[Keryo-Pente] is not understood; the game is read as pente"),
        ("(;GM[4]RU[Freestyle Renju])", "RU[Freestyle Renju] is not"),
        ("(;GM[4]RU[2])", "RU[2] is not"),
        ("(;GM[40];B[hh])", "GM[40] is not"),
        ("(;GM[1]SZ[15]RU[Japanese]KM[6.5];B[hh])", "RU[Japanese] is not"),
        ("(;GM[1]SZ[19];B[jj])", "may be a game of Go"),
        ("(;SZ[19];B[jj];W[aa];W[ab];B[ca];B[cb])", "go in twos; the game is read as connect6"),
        ("(;GM[4]GN[a-b : RIF rule];B[hh])", "suggests renju"),
        ("Renju, round 3\nOn Sunday\nh8 i9", "suggests renju"),
        ("[Black \"a\"]\n[GameType \"20,15\"]\n1. h8", "[GameType \"20,15\"] is not"),
        ("[Black \"a\"]\n[Variant \"Keryo\"]\n1. h8", "[Variant \"Keryo\"] is not"),
        (&format!("{psq}1,Blitz"), "the tournament “Blitz” is not"),
        (&rif("name=\"Misère\" category=\"3\"", "rule=\"1\""), "the rule “Misère” is not"),
        (&rif("", "rule=\"9\""), "does not name rule 9"),
    ];
    let of_the_rest = [
        ("(;GM[4]RE[ann won];B[hh])", "the result RE[ann won] is not"),
        ("(;GM[4];B[hh];ZZ[ig,jj])", "ZZ[ig,jj] is not understood; if it holds a move"),
        ("(;GM[4]AB[hh]PL[X])", "PL[X] is not"),
        ("(;GM[4];B[hh];W[ig]RE[W+R])", "RE[W+R] is ignored"),
        ("(;GM[4](;RU[renju];B[hh])(;B[aa]))", "RU[renju] is ignored"),
        ("(;GM[511];B[JJ];W[IK];B[KK])", "under connect6 move 3 is out of turn"),
        (
            "h8 a1 i8 a2 j8 a3 k8 a5 l8 0-1",
            "is white-wins, but under standard the moves give black",
        ),
        ("[Black \"a\"]\n[Result \"2-0\"]\n1. h8", "[Result \"2-0\"] is not"),
        ("[Black \"a\"]\n[Result \"1-0\"]\n1. h8 0-1", "Result differs"),
        ("[Black \"a\"]\n[FEN \"x\"]\n1. h8", "its stones are missing"),
        ("[Game \"Pente\"]\n1. K10 9 2. K7", "moves may be missing"),
        ("h8 i9 white", "“white” after move 2 is no step"),
        (&format!("{psq}7,Renju"), "the result “7” is not"),
        (&rif("category=\"1\"", "rule=\"1\" bresult=\"x\""), "bresult=\"x\" is not"),
        ("{[C5][a][b][弃权];B(H,8)}", "the result [弃权] is not"),
        ("{[C5][a][b][];B(H,8)", "no closing }"),
    ];
    for (text, warning) in of_rules.iter().chain(&of_the_rest) {
        let remarks = found(text, "x").remarks;
        assert!(remarks.len() == 1 && remarks[0].contains(warning), "{text}: {remarks:?}");
    }
    let given = Options { rules: Some(RuleSet::RENJU), ..Options::default() };
    for (text, _) in of_rules.iter().filter(|case| !case.1.contains("twos")) {
        assert_eq!(read_all(text.as_bytes(), "x", &given).remove(0).unwrap().remarks, [""; 0]);
    }
}

#[test]
fn other_games_are_refused_by_name() {
    for (text, cause) in [
        ("(;GM[1]FF[4]SZ[19]RU[Japanese]KM[6.5]RE[W+2.5];B[pd];W[dp])", "a game of Go"),
        ("(;SZ[9]KM[7]RE[B+R];B[ee])", "a game of Go"),
        ("(;GM[1]SZ[13]RE[B+12];B[ee])", "a game of Go"),
        ("(;GM[2]SZ[8];B[ef])", "GM[2]: this is a game of Othello"),
        ("(;GM[103]SZ[19];B[K10])", "GM[103]: narabe has no rules for Keryo-Pente"),
        ("(;GM[119]SZ[19];B[K10])", "no rules for Go"),
        ("(;GM[149]SZ[19];B[K10])", "GM[149]: narabe has no rules"),
        ("{[AM][a][b][先手胜];1 a4b4(c4)}", "no rules for [AM]"),
        ("{[C5][a][b][先手胜];B(H,8);W(H;9)}", "move 2 (w(h): not a move"),
    ] {
        let refusal = read(text, "x").remove(0).unwrap_err();
        assert!(refusal.contains(cause), "{refusal}");
    }
    let given = Options { rules: Some(RuleSet::FREESTYLE), ..Options::default() };
    assert!(read_all(b"(;GM[1]SZ[19]KM[6.5];B[jj])", "x", &given)[0].is_ok());

    let ratings = "[White \"A\"]\n[Black \"B\"]\n[Result \"1-0\"]\n\n1. d4 d5 1-0\n\n".repeat(3000);
    let all = read_all(ratings.as_bytes(), "result.pgn", &Options::default());
    assert!(matches!(&all[..], [Err(bad)] if bad.is_foreign()));
    assert_eq!(moves(&found("[Black \"a\"]\n1. d4 d5 2. e5", "x").record), "d4 d5 e5");
}

#[test]
fn results_are_read_as_they_are_stated() {
    for (result, texts) in [
        (Status::Draw, "B+Draw|W+draw|Draw|0|½-½|和棋|引き分け"),
        (BLACK_WINS, "B+R|B+|Black won|1-0|先手胜|黒の勝ち|白先黑胜"),
        (WHITE_WINS, "W+T|W|white wins on time|后手胜|黑负"),
        (Status::Ongoing, "?|Void|"),
    ] {
        for text in texts.split('|') {
            let Found { record, remarks, .. } = found(format!("(;GM[5]RE[{text}];B[hh])"), "x");
            assert_eq!((record.result, remarks), (result, vec![]), "{text}");
        }
    }
    assert_eq!(summary("h8 i9 j10 resign"), "standard 15x15 Bh8 Wi9 Bj10 black-wins");
    assert_eq!(summary("h8 i9 j10 black resigned"), "standard 15x15 Bh8 Wi9 Bj10 white-wins");
    assert_eq!(found(b"\x02\x70\x0e", "1#1#one#two#0#6.pos").record.result, WHITE_WINS);
}

#[test]
fn pente_org_names_its_first_player_white() {
    let sgf = |game: u32, moves: &str| {
        format!(
            "(;FF[4]GM[{game}]SZ[19]DT[01/02/2014]PW[ann]WR[1500]PB[bob]BR[1400]RE[W]RU[Rated]({moves}))"
        )
    };
    for (games, moves, read) in [
        (&[101, 102, 107, 151][..], ";B[K10];W[T2]", "pente 19x19 Bj10 Ws2"),
        (&[105, 106, 155], ";B[K10];W[J8]", "standard 19x19 Bj10 Wi8"),
        (&[113, 114], ";B[K10];W[J8];W[H8]", "connect6 19x19 Bj10 Wi8 Wh8"),
        (&[131], ";B[S14];W[T14]", "renju 15x15 Bh8 Wi8"),
    ] {
        for &game in games {
            assert_eq!(summary(sgf(game, moves)), format!("{read} black-wins"));
        }
    }
    let record = found(sgf(101, ";B[K10]"), "x").record;
    assert_eq!(
        [tag::PLAYERS[0], tag::RATINGS[0], tag::DATE].map(|name| record.tags.get(name).unwrap()),
        ["ann", "1500", "2014-01-02"]
    );
}

#[test]
fn after_the_opening_playoks_dashes_are_a_pass() {
    for (text, read, black) in [
        (
            "1. h8 a1 2. i8 white 3. -- a3 4. j8 -- 5. k8 a5 6. l8 1-0",
            "standard 15x15 Bh8 Wa1 Bi8 Wa3 Bj8 Wpass Bk8 Wa5 Bl8 black-wins",
            "ann",
        ),
        (
            "1. h8 a1 2. i8 black 3. -- j8 4. a3 k8",
            "standard 15x15 Bh8 Wa1 Bi8 Wpass Bj8 Wa3 Bk8 unknown",
            "bob",
        ),
        (
            "1. h8 a1 2. i8 a3 3. j8 -- 4. white -- 5. a5 -- 6. a7",
            "standard 15x15 Bh8 Wa1 Bi8 Wa3 Bj8 Wa5 Bpass Wa7 unknown",
            "bob",
        ),
        ("1. h8 a1 2. -- a3 3. j8", "standard 15x15 Bh8 Wa1 Bpass Wa3 Bj8 unknown", "ann"),
        (
            "1. h8 -- 2. h9 -- 3. h6 white 4. -- i8 5. j7 -- 6. i7 i7 7. -- j7 8. -- a1 9. k6",
            "renju 15x15 Bh8 Wh9 Bh6 Wi8 Bi7 Wj7 Bpass Wa1 Bk6 unknown",
            "ann",
        ),
    ] {
        let text = format!("[Black \"ann\"]\n[White \"bob\"]\n[GameType \"61,15\"]\n\n{text}");
        assert_eq!(summary(&text), read);
        assert_eq!(found(&text, "x").record.player(Color::Black), Some(black), "{text}");
    }
    assert_eq!(summary("h8 -- i9 -- j10 -- a1"), "standard 15x15 Bh8 Wi9 Bj10 Wa1 unknown");
}

#[test]
fn a_gomocup_game_is_read_up_to_its_move_on_a_taken_point() {
    let moves_text = "8,8,0\n8,7,0\n9,9,0\n7,7,10\n9,9,10\n";
    let psq = format!("Piskvorky 15x15, 11:11, 0\n{moves_text}");
    for (text, name) in [
        (format!("{psq}ALPHA.zip\nBETA.zip\n-1\n1,Renju\n"), "0_0_1_2.psq"),
        (format!("{psq}ALPHA.zip\nBETA.zip\n-1\n1,Renju\n"), "x"),
        (format!("{psq}-2\n"), "x"),
        (format!("one\ntwo\n{moves_text}"), "x"),
    ] {
        let Found { record, remarks, .. } = found(text, name);
        assert_eq!((record.tree.moves().count(), record.result), (4, WHITE_WINS));
        assert!(remarks.len() == 1 && remarks[0].contains("taken point"), "{remarks:?}");
    }
    assert!(read(format!("{psq}1,1,0\n"), "x")[0].is_err());
}

#[test]
fn the_forms_of_other_sites_and_programs_are_read() {
    for (text, read) in [
        (
            "(;GM[4]SZ[15]RE[B+];QPR[hh,ig,jj];QSLW[gi];B[ii])",
            "standard 15x15 Bh8 Wi9 Bj6 Wg7 Bi7 black-wins",
        ),
        ("(;GM[511];B[JJ];W[IK];W[KK];B[HL])", "connect6 19x19 Bj10 Wi9 Wk9 Bh8 unknown"),
        (
            "(;FF[4]EV[connect6.ch.1.1.1];B[r17];W[i9k9];B[resign])",
            "connect6 19x19 Br17 Wi9 Wk9 white-wins",
        ),
        ("(;FF[4];B[j10];W[i9s19])", "connect6 19x19 Bj10 Wi9 Ws19 unknown"),
        (
            "{[C6][a B][b W][后手胜][2017.07.29 14:00 某地][CCGC];\nB(J,10);W(I,11)MARK[1];\nW(S,19);}",
            "connect6 19x19 Bj10 Wi11 Ws19 white-wins",
        ),
    ] {
        assert_eq!(summary(text), read);
    }
    let contest =
        "{[C5][甲队][乙队][先手胜][2024.05.01 10:00 某地][2024 CCGC];B(H,8);W(H,9);B(I,9)}";
    let bytes = encoding_rs::GBK.encode(contest).0;
    assert_eq!(summary(&bytes), "renju 15x15 Bh8 Wh9 Bi9 black-wins");
    let Found { format, record, .. } = found(&bytes, "x");
    assert_eq!((format, record.date().unwrap()), (Format::Contest, "2024-05-01".into()));
    assert_eq!(
        [tag::PLAYERS[1], tag::PLACE, tag::EVENT].map(|name| record.tags.get(name).unwrap()),
        ["乙队", "某地", "2024 CCGC"]
    );
    assert_eq!(read(format!("{contest}{contest}\nnotes\n{contest}"), "x"), vec![Ok(record); 3]);
}

#[test]
fn a_property_that_is_given_two_values_gets_a_warning() {
    for (root, remark) in [
        ("RU[renju]RU[standard]", "RU[renju] is contradicted by RU[standard], which is taken"),
        ("RU[renju][standard]", "RU[renju] is contradicted by RU[standard], which is taken"),
        ("RE[B+]RE[W+]", "RE[B+] is contradicted by RE[W+], which is taken"),
    ] {
        assert_eq!(
            found(format!("(;GM[4]{root};B[hh])"), "x").remarks,
            [format!("game 1, line 1: {remark}")]
        );
    }
    assert_eq!(summary("(;GM[4]RU[renju]RU[renju];B[hh])"), "renju 15x15 Bh8 unknown");
}
