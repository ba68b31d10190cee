//! What narabe writes opens in the program whose format it is, and what 0.1 wrote still reads.

use narabe_formats::{Format, Loss, NodeId, Options, Record, read_all, tag, write_one};
use narabe_rules::{Color, Game, RuleSet};

use crate::{comments, moves, only, read};

fn text(record: &Record, format: Format) -> String {
    String::from_utf8(write_one(record, format, "x").unwrap().0).unwrap()
}

#[test]
fn a_set_up_keeps_its_side_to_move_or_is_refused() {
    for (set_up, is_playable) in [
        ("RU[standard]AB[hh][ii]AW[jj]PL[B]", false),
        ("RU[standard]AB[hh][ii]AW[jj]PL[W]", true),
        ("RU[standard]AB[hh]AW[jj]PL[W]", false),
        ("RU[standard]PL[W]", false),
        ("RU[standard];B[hh];W[ii];PL[W]", false),
    ] {
        for format in Format::ALL {
            let size = match format {
                Format::Rec => 20,
                Format::Pente => 19,
                _ => 15,
            };
            let record = only(format!("(;GM[4]SZ[{size}]{set_up})"), "x");
            let to_move = |record: &Record| record.position_after(usize::MAX).unwrap().1.to_move();
            let written = write_one(&record, format, "x");
            assert_eq!(written.is_ok(), is_playable || format == Format::Sgf, "{format} {set_up}");
            if let Ok((bytes, _)) = written {
                assert_eq!(to_move(&only(bytes, "x")), to_move(&record), "{format} {set_up}");
            }
        }
    }
    // In turn, Black's last stone would be a double three.
    let foul = only("(;GM[4]RU[renju]AB[fh][gh][hf][hg][hh]AW[aa][ac][ae][ag]PL[W])", "x");
    let refusal = write_one(&foul, Format::Pos, "x").unwrap_err().to_string();
    assert!(refusal.contains("would end the game"), "{refusal}");
}

#[test]
fn pente_orgs_text_has_crlf_and_only_values_that_the_site_parses() {
    let mut record =
        only("(;RU[pente]PB[ann]BR[3 dan]WR[1400]DT[2014-01]PC[Pente.org];B[jj])", "x");
    record.tags.set("TimeControl", "5 min");
    assert_eq!(
        text(&record, Format::Pente),
        "[Game \"Pente\"]\r\n[Site \"Pente.org\"]\r\n[Player 1 Name \"ann\"]\r\n\
         [Player 2 Rating \"1400\"]\r\n[Result \"?\"]\r\n\r\n1. K10 ?\r\n\r\n"
    );
    // The site's name does not make PlayOK's form the site's.
    assert_eq!(moves(&only(text(&record, Format::PlayOk), "x")), "j10");
}

#[test]
fn playoks_text_holds_a_pass() {
    let record = only("[Black \"a\"]\n1. h8 a1 2. i8 -- 3. j8", "x");
    let (bytes, losses) = write_one(&record, Format::PlayOk, "x").unwrap();
    assert_eq!((only(bytes, "x"), losses), (record, Vec::<Loss>::new()));
}

#[test]
fn sgf_has_iso_dates_and_no_cause_in_te() {
    for (date, written) in [
        ("2021.07.01 12:00:00", "DT[2021-07-01]"),
        ("2024年4月25日", "DT[2024-04-25]"),
        ("05/08/2019", "DT[2019]"),
        ("2019-08-05,06", "DT[2019-08-05,06]"),
        ("spring", "RU[standard]XT[date:spring]"),
    ] {
        let record = only(format!("(;GM[4]DT[{date}]TE[five];B[hh]TE[2])"), "x");
        let sgf = record.to_sgf();
        assert!(sgf.contains(written) && sgf.ends_with("XE[five];B[hh]TE[2])"), "{sgf}");
        assert_eq!(Record::from_sgf(&sgf).unwrap().tags.get(tag::DATE), Some(date));
    }
    let edited = only("(;XV[1]DT[2020-01-01]XT[date:2021.07.01])", "x");
    assert_eq!(edited.tags.get(tag::DATE), Some("2020-01-01"));
}

#[test]
fn every_node_of_a_game_starts_with_its_move_as_renlib_needs() {
    let actions = "h8 h9 j10 black i9 declare 2 black offer g7 g9 keep g9 g8 pass a1";
    let game = Game::parse_with_opening(RuleSet::RENJU, "soosyrv-8".parse().unwrap(), actions);
    let mut record = Record::from_game(&game.unwrap());
    for id in record.tree.main_line().collect::<Vec<_>>() {
        record.tree[id].notes_mut().comment = "a]: \\b".into();
    }
    let sgf = record.to_sgf();
    let starts: Vec<&str> = sgf.split(';').skip(2).map(|node| &node[..5]).collect();
    assert_eq!(starts.concat(), "B[hh]W[hg]B[jf]W[ig]B[gg]W[gh]B[tt]W[ao]");
    assert!(sgf.contains("XV[2]"));
    assert_eq!(Record::from_sgf(&sgf), Ok(record));
    assert!(only("(;SZ[20];B[aa];W[])", "x").to_sgf().ends_with("XV[1]SZ[20]RU[renju];B[aa];W[])"));
}

#[test]
fn sgf_of_version_1_reads_as_it_did() {
    let found = read_all(include_bytes!("../stored/games-1.sgf"), "x", &Options::default());
    let games: Vec<String> = (found.into_iter().map(Result::unwrap))
        .map(|found| {
            assert_eq!(found.remarks, [""; 0]);
            let record = found.record;
            let steps = record.tree.nodes().filter_map(|node| node.step);
            let steps: Vec<String> = steps.map(|step| step.action().to_string()).collect();
            let date = record.tags.get(tag::DATE).unwrap_or("-");
            format!("{} {} {date} {}", record.rules, record.result_name(), steps.join(","))
        })
        .collect();
    assert_eq!(
        games,
        [
            "standard black-wins - i7,g9,j7,h7",
            "renju black-wins - h8,h9,i7,g9",
            "standard unknown 05/08/2019 h8",
            "standard unknown - h8,a15,i8,a13,j9,a11,j10,a9",
            "renju unknown - h8,h9,j10,black,i9,offer g7,offer g9,keep g9,g8,pass,a1",
            "freestyle black-wins - h8,i9",
        ]
    );
}

#[test]
fn a_short_comment_in_a_library_reads_back() {
    for (bytes, comment) in [
        (&b"\x93\x56\x8c\xb3"[..], "天元"),
        (b"Dvo\xf8\xe1k", "Dvořák"),
        (b"\xc8\xe2\xe0\xed\xee\xe2", "Иванов"),
        (b"\xc5sa", "Åsa"),
    ] {
        let header = b"\xffRenLib\xff\x03\x00\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff\x78\x48";
        let mut library = [header, bytes, b"\0"].concat();
        library.resize(library.len().next_multiple_of(2), 0);
        let record = only(&library, "x");
        assert_eq!(comments(&record), [comment]);
        assert_eq!(write_one(&record, Format::Lib, "x").unwrap().0, library);
    }
}

/// Each of these took minutes while its cost was quadratic.
#[test]
fn one_node_may_have_any_number_of_marks() {
    const MANY: usize = 100_000;
    let marks = "LB[aa:x]TR[bb]".repeat(MANY);
    let record = only(format!("(;GM[4]{marks}{};B[hh])", "AB[cc:oo]AE[cc:oo]".repeat(500)), "x");
    assert_eq!(record.tree[NodeId::ROOT].notes().marks.len(), MANY + 1);
    let library = only(write_one(&record, Format::Lib, "x").unwrap().0, "x");
    assert_eq!(crate::labels(&library), ["a15:x"]);
    let long_root = read(format!("(;GM[4]{};B[hh])", ";PB[a]".repeat(MANY)), "x").remove(0);
    assert_eq!(long_root.unwrap().player(Color::Black), Some("a"));
}
