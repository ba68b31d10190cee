//! Each format's quirks, and the same files as people save and type them.

use encoding_rs::{EUC_KR, GBK, SHIFT_JIS, WINDOWS_1250, WINDOWS_1251};
use narabe_formats::{Mark, Options, normal_date, read_all, tag};
use narabe_rules::{Color, RuleSet, Status};

use crate::{comments, labels, moves, only, read};

const RIF: &str = r#"<?xml version="1.0"?>
<database version="1.0"><!-- licence -->
<games><game id="1" tournament="2" rule="11" black="3" white="4" bresult="0.5" swap="R" alt="">
<move>h8 i9 j10</move><info>a &amp; b & c</info></game></games>
<rules><rule id="11" name="Gomoku - Swap 2" category="2"><info>text</info></rule></rules>
<players><player id="3" name="First" surname="Player" /><player id="4" surname="Second &amp; Co" /></players>
<tournaments><tournament id="2" name="Cup" year="2019" month="8" /></tournaments>
</database>
"#;
/// The same three moves in every format that is text.
const CLEAN: [&str; 9] = [
    "h8 i9 j10\n",
    "1. h8 i9\n2. j10\n",
    "(;GM[4]SZ[15]\n;B[hh]\n;W[ig]\n;B[jf])\n",
    "Piskvorky 15x15, 11:11, 0\n8,8,0\n9,7,5\n10,6,0\n-1\n",
    "1st\n2nd\n7,12,0\n8,11,5\n9,10,0\n",
    "15\n15\n3\n7 7\n6 8\n5 9\n",
    "[Black \"1\"]\n[GameType \"61,15\"]\n\n1. h8 i9 2.\nj10 1-0\n",
    "[Game \"Pente\"]\n[Date \"01/02/2014\"]\n\n1. H8 J9 2.\nK10 1-0\n",
    RIF,
];

#[test]
fn a_file_as_people_save_it_reads_like_the_clean_one() {
    for clean in CLEAN {
        let wanted = only(clean, "game");
        assert_eq!(moves(&wanted), "h8 i9 j10");
        let utf16 = |bytes: fn(u16) -> [u8; 2], mark: &str| {
            format!("{mark}{clean}").encode_utf16().flat_map(bytes).collect()
        };
        let variants: [Vec<u8>; 11] = [
            format!("\u{feff}{clean}").into(),
            clean.replace('\n', "\r\n").into(),
            clean.replace('\n', "\r").into(),
            clean.replace('\n', " \t\n\n").into(),
            clean.trim_end().into(),
            format!("{clean}\u{1a}").into(),
            format!("\n\n{clean}").into(),
            format!("My game of 2019, round 3\n{clean}").into(),
            utf16(u16::to_le_bytes, "\u{feff}"),
            utf16(u16::to_be_bytes, "\u{feff}"),
            utf16(u16::to_le_bytes, ""),
        ];
        for variant in variants {
            assert_eq!(only(&variant, "game"), wanted, "{}", String::from_utf8_lossy(&variant));
        }
        for variant in [
            clean.to_uppercase(),
            clean.to_lowercase(),
            clean.replace(",", ";").replace("61;", "61,"),
        ] {
            assert_eq!(moves(&only(&variant, "game")), "h8 i9 j10", "{variant}");
        }
    }
}

#[test]
fn lists_are_one_game_or_a_game_a_line() {
    for (text, games) in [
        ("H8,I9;J10", "h8 i9 j10"),
        ("h8i9j10", "h8 i9 j10"),
        ("1h8 2i9! 3j10?", "h8 i9 j10"),
        ("h8/i9/j10 resign", "h8 i9 j10"),
        ("[\"h8\",\"i9\"]", "h8 i9"),
        ("# --- my games ---\nD4 Kagetsu\n1. h8\n1... i9 ?\n2. j10", "h8 i9 j10"),
        ("h8 i9 1-0 h7 0-1 1. a1 a2 2. a3 1. b1", "h8 i9|h7|a1 a2 a3|b1"),
        ("h8 i9\nh8 h9", "h8 i9|h8 h9"),
        ("1 h8 i9 j10\n2 h8 h9 j10", "h8 i9 j10|h8 h9 j10"),
        ("# --opening=swap2\nh8 i9 j10 swap k11 1-0 {resigned}", "h8 i9 j10 k11"),
        ("１．ｈ８　２．ｉ９", "h8 i9"),
        ("h8\ni9\nj10", "h8 i9 j10"),
        ("Black\tWhite\n1\th8\ti9\n2\tj10", "h8 i9 j10"),
        ("h8 i9 j10\na1 b2 c3", "h8 i9 j10 a1 b2 c3"),
        ("1. h8 i9 j10\n1. a1 b2 c3", "h8 i9 j10|a1 b2 c3"),
        ("a1 b2 c3\nh8 i9 j10 # a remark\nh8", "a1 b2 c3|h8 i9 j10|h8"),
        ("1. h8i9j10k11l12\n2. h8h9h10h11h12", "h8 i9 j10 k11 l12|h8 h9 h10 h11 h12"),
        ("Game 1\n1. h8 i9 1-0\nGame 2\n1. h8 h9\n0-1", "h8 i9|h8 h9"),
    ] {
        let found: Vec<String> =
            read(text, "x").iter().map(|record| moves(record.as_ref().unwrap())).collect();
        assert_eq!(found.join("|"), games, "{text}");
    }
    for text in [
        "1. Black h8 2. White i9 3. Black j10 4. White a1 5. Black a3 6. White a5 1-0",
        "h8 i9\nBlack wins",
        "(;RE[白方超时，黑胜])",
        "(;GM[4];RE[白负])",
    ] {
        assert_eq!(only(text, "x").result, Status::Won(Color::Black), "{text}");
    }
    let ambiguous = read_all(b"h8 i9 j10\na1 b2 c3", "x", &Options::default()).remove(0).unwrap();
    assert!(ambiguous.remarks[0].contains("taken as one game"));
}

#[test]
fn text_is_read_in_the_encoding_that_it_is_in() {
    for (encoding, text) in [
        (GBK, "黑先胜，注意禁手"),
        (GBK, "天元"),
        (GBK, "曹冬"),
        (GBK, "全国五子棋锦标赛"),
        (GBK, "黑胜"),
        (GBK, "白必败"),
        (GBK, "花月"),
        (EUC_KR, "전국 오목 선수권 대회"),
        (SHIFT_JIS, "黒の勝ち、ソ表"),
        (WINDOWS_1251, "Иванов"),
        (WINDOWS_1250, "Dvořák Štěpán"),
    ] {
        let sgf = format!("(;GM[4]CA[UTF-8]PB[{text}];B[hh])");
        let bytes = encoding.encode(&sgf).0;
        assert_eq!(only(&bytes, "x").player(Color::Black), Some(text));
        // However late in the file it comes.
        let late = ["(;GM[4];B[aa])\n".repeat(6000).as_bytes(), &bytes].concat();
        assert_eq!(read(late, "x").pop().unwrap().unwrap().player(Color::Black), Some(text));
    }
    let options = Options { encoding: "cp1251".parse().ok(), ..Options::default() };
    let told = read_all(b"(;PB[\xcc\xec\xd4\xaa])", "x", &options).remove(0).unwrap();
    assert_eq!(told.record.player(Color::Black), Some("МмФЄ"));
}

#[test]
fn sgf_is_read_with_the_quirks_of_real_files() {
    let record = only(
        "(;GM[1]PW[[team]name]RE[白胜]5A[2,i7]SW[True]\nAB[aa:ba]AW[ca]PL[W];W[hh]LB[aa:1]LB[ba:a\\:b]XX[y];B[ig];W[tt](;)\n;) the end",
        "x",
    );
    assert_eq!(
        (record.player(Color::White), record.result),
        (Some("[team]name"), Status::Won(Color::White))
    );
    assert_eq!((record.rules, record.tags.get(tag::FIFTHS)), (RuleSet::RENJU, Some("i9 i7")));
    assert_eq!(
        (moves(&record), labels(&record)),
        ("h8 i9 pass".into(), vec!["a15:1".into(), "b15:a:b".into()])
    );
    assert_eq!(record.position_after(1).unwrap().1.to_set_up(), "a15,b15/h8,c15/b");
    assert!(record.to_sgf().contains("XX[y]"));
    assert_eq!(only("(;GM[4]RU[0]SZ[20];B[tt])", "x").rules.to_string(), "freestyle");
    assert_eq!(moves(&only("(;GM[4]SZ[20];B[tt])", "x")), "t1");
    assert_eq!(moves(&only("(;GM[4];SZ[19];B[jj])", "x")), "j10");
    assert_eq!(moves(&only("(;GM[101]SZ[19];B[K10];W[T2])", "x")), "j10 s2");
}

#[test]
fn playok_names_seats_and_not_colours() {
    let game = |moves: &str| {
        only(format!("[Black \"one\"]\n[White \"two\"]\n[Result \"1-0\"]\n\n{moves} 1-0"), "x")
    };
    for (text, played, opening, black) in [
        ("1. d11 e13 2. e14 white 3. -- d10", "d11 e13 e14 d10", "swap2", "one"),
        ("1. d4 d5 2. e5 black 3. f6 f7 4. a1", "d4 d5 e5 f6 f7 a1", "swap2", "two"),
        (
            "1. h8 -- 2. h9 -- 3. h6 white 4. -- i8 5. j7 -- 6. i7 i7 7. -- j7 8. k6",
            "h8 h9 h6 i8 i7 j7 k6",
            "rif",
            "one",
        ),
        (
            "1. h8 -- 2. h9 -- 3. h7 black 4. h6 i8 5. -- j8 6. j8 -- 7. g8 f7",
            "h8 h9 h7 h6 j8 g8 f7",
            "rif",
            "two",
        ),
    ] {
        let record = game(text);
        assert_eq!((&moves(&record)[..], &record.opening.to_string()[..]), (played, opening));
        assert_eq!(record.player(Color::Black), Some(black));
        assert_eq!(
            record.result,
            Status::Won(if black == "one" { Color::Black } else { Color::White })
        );
        assert_eq!(moves(&only(text, "pasted")), played);
    }
}

#[test]
fn gomocup_names_and_results_go_to_the_right_colours() {
    let psq = |header: &str, trailer: &str, name: &str| {
        only(format!("Piskvorky 20x20, 7:7, {header}\n1,1,0\n2,2\n3,3,9\n{trailer}"), name)
    };
    assert_eq!(psq("1", "one\ntwo\n15", "x").player(Color::Black), Some("two"));
    assert_eq!(psq("0", "15", "x").result, Status::Ongoing);
    let judged = psq("0", "one\ntwo\n-1\n2,Renju", "x");
    assert_eq!(
        (judged.result, judged.rules.to_string()),
        (Status::Won(Color::Black), "renju".into())
    );
    assert_eq!(
        psq("0", "one\ntwo\n-1\n1,Renju", "r/0_13_0_2.psq").result,
        Status::Won(Color::White)
    );
    assert_eq!(only("one\ntwo\n0,0,1\n", "0104AIGo02.rec").player(Color::Black), Some("two"));
}

#[test]
fn a_library_has_every_kind_of_node() {
    // No header; a mark, an old comment, a label, a label alone, a twin, and a stray last byte.
    let nodes: [&[u8]; 6] = [
        b"\x78\x10",
        b"\x68\xe0p}\xf3\0",
        b"\x69\xc9\0\x01title\x08a\r\nb\0\0A\0",
        b"\x01\xc3\0\x01B\0",
        b"\x68\0\x00\x40",
        b"\x33",
    ];
    let record = only(nodes.concat(), "x");
    assert_eq!((moves(&record), record.tree.move_count()), ("h8 h9 pass".into(), 4));
    assert_eq!(
        (comments(&record), labels(&record)),
        (vec!["pås", "title\na\nb"], vec!["i9:A".into(), "a15:B".into()])
    );
    assert_eq!(record.tree.nodes().nth(1).unwrap().notes().marks[0].1, Mark::Triangle);
}

#[test]
fn the_smaller_formats_tell_their_tags() {
    let rif = only(RIF, "x");
    assert_eq!(
        (rif.rules, rif.result, rif.date()),
        (RuleSet::STANDARD, Status::Draw, Some("2019-08".into()))
    );
    assert_eq!(
        Color::ALL.map(|color| rif.player(color)),
        [Some("First Player"), Some("Second & Co")]
    );
    assert_eq!(
        [tag::EVENT, tag::SUMMARY].map(|name| rif.tags.get(name)),
        [Some("Cup"), Some("a & b & c")]
    );
    assert_eq!(only(CLEAN[7], "x").date().unwrap(), "2014-01-02");
    assert_eq!(moves(&only("[Game \"Renju\"]\n1. S14 T14", "x")), "h8 i8");
    assert_eq!(only("15\n2\n1\n0 14", "x").rules, RuleSet::RENJU);
    assert_eq!(moves(&only("9\n20\n1\n0 14", "x")), "o9");
    assert_eq!(only(b"\x02\x70\x0e", "1#rif#one#two#R#end.pos").player(Color::White), Some("two"));
    for (text, date) in [
        ("2024年4月25日", "2024-04-25"),
        ("20050316", "2005-03-16"),
        ("25.12.2020", "2020-12-25"),
        ("01/02/2020", "2020"),
        ("2005.??.??", "2005"),
    ] {
        assert_eq!(normal_date(text).unwrap(), date);
    }
}
