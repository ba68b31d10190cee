//! Messages name the file, the place and the cause, and one bad game costs no other.

use std::io::{Cursor, Write};

use narabe_formats::{Format, write_one};

use crate::{moves, only, read};

fn outcomes(bytes: impl AsRef<[u8]>, name: &str) -> Vec<String> {
    read(bytes, name)
        .into_iter()
        .map(|found| found.map_or_else(|bad| bad, |record| moves(&record)))
        .collect()
}

#[test]
fn a_bad_game_is_skipped_and_its_neighbours_are_kept() {
    for (bad, cause) in [
        ("(;GM[4];B[hh];W[hh])", "move 2 (h8): the point is taken"),
        ("(;GM[4];B[zz](;W[aa])(;W[bb]))", "B[zz]: not a point of the 15x15 board"),
        ("(;GM[4]SZ[99])", "SZ[99]: a size is N or WxH"),
        ("(;GM[4];B[hh](;W[aa])", "the game is cut short"),
        ("(;GM[4];B[h", "B[h (;GM[4]: not a point"),
        ("(;GM[4];B[hh]?!(;W[aa])(;W[bb]))", "expected a property"),
        ("(;GM[4]XV[3])", "XV[3]: a newer narabe"),
    ] {
        let found = outcomes(format!("(;GM[4];B[aa])\n{bad}\n(;GM[4];B[bb])"), "f");
        assert_eq!((found.len(), &found[0][..], &found[2][..]), (3, "a15", "b14"), "{found:?}");
        assert!(
            found[1].starts_with("f: game 2, line ") && found[1].contains(cause),
            "{}",
            found[1]
        );
    }
    for (text, place) in [
        ("h8 a1 b1\nh8 i9 h8\nh8 a2 b1", "line 2: move 3 (h8): the point is taken"),
        (
            "h8 a1 b1\nh8 p1\nh8 a2 b1",
            "line 2: move 2 (p1): the point is off the 15x15 board; --size names another",
        ),
        ("h8 a1 b1\nnot a game\nh8 a2 b1", "line 2: move 1 (not): not a point"),
        (
            "[Event \"\"]\n1. h8 a1 b1\n[Event \"\"]\n1. h8 8h\n[Event \"\"]\n1. h8 a2 b1",
            "line 3: move 2 (8h): not a point",
        ),
        (
            "[Game \"Pente\"]\n1. h8 a1 b1\n[Game \"Go\"]\n1. h8\n[Game \"Pente\"]\n1. h8 a2 b1",
            "line 3: narabe has no rules for Go",
        ),
        (
            "<games><game><move>h8 a1 b1</move></game>\n<game><move>h8 h8</move>\n<game><move>h8 a2 b1</move></game>",
            "line 2: move 2 (h8)",
        ),
    ] {
        let found = outcomes(text, "f");
        assert_eq!(
            (found.len(), &found[0][..], &found[2][..]),
            (3, "h8 a1 b1", "h8 a2 b1"),
            "{found:?}"
        );
        assert!(found[1].starts_with(&format!("f: game 2, {place}")), "{}", found[1]);
    }
}

#[test]
fn a_bad_file_names_its_place() {
    let long = "h8 ".repeat(400_000);
    for (bytes, name, message) in [
        (
            &b"Piskvorky 15x15, 1:1, 0\n8,8,0\n8,x,0\n9,9,0"[..],
            "f",
            "line 3: “8,x,0” is not a move",
        ),
        (b"Piskvorky 15x15, 1:1, 0\n16,8,0", "f", "line 2: 16,8,0 is off the 15x15 board"),
        (b"Piskvorky 120x80, 1:1, 0", "f", "line 1: a size is"),
        (b"15\n15\n2\n7 7", "f", "line 3: 2 moves are announced, but 2 numbers follow"),
        (b"\x05\x70", "f.pos", "byte 0: 5 moves are announced, but 1 follow"),
        (
            b"\xffRenLib\xff\x03\x05\xff\xff\xff\xff\xff\xff\xff\xff\xff\xff",
            "f",
            "byte 8: RenLib 3.5 is unknown",
        ),
        (b"", "f.sgf", "the file holds no game"),
        (b"A title\n1. h8\n2. jj10\n3. g7", "f", "game 1, line 2: move 2 (jj10)"),
        (b"8h\ni9\nj10", "f", "game 1, line 1: move 1 (8h)"),
        (b"# --rule renju\nh8", "f", "line 1: expected --rules"),
        (b"Piskvorky 15x15, 1:1, 0\n8,8,0\n9,9,1.5\n0", "f", "line 3: “9,9,1.5"),
        (b"[section \"x\"]", "f", "not a game record"),
        (b"Dear diary", "f.txt", "not a game record"),
        (b"PK\x03\x04", "f", "invalid Zip archive"),
        (long.as_bytes(), "f", "line 1: the line is longer than"),
    ] {
        let found = outcomes(bytes, name);
        assert!(found[0].starts_with(&format!("{name}: {message}")), "{found:?}");
    }
}

#[test]
fn what_may_have_been_misread_gets_a_remark() {
    for (text, remark) in [
        ("(;GM[4];B[hh]C[no end;W[ig];B[aa])", "ends in a move"),
        ("1. h8 i9 5. j10", "moves may be missing"),
        ("1-0\nh8 i9", "a result stands before"),
        ("h8 i9 and more\nj10", "line 1 is taken as a title"),
    ] {
        let found =
            narabe_formats::read_all(text.as_bytes(), "f", &Default::default()).remove(0).unwrap();
        assert!(found.remarks.concat().contains(remark), "{text}");
    }
}

#[test]
fn no_depth_of_nesting_overflows_the_stack() {
    const DEPTH: usize = 200_000;
    let branches = "(;B[](;W[aa])(;W[]".repeat(DEPTH / 2);
    let record = only(format!("(;GM[4]{branches}{})", ")".repeat(DEPTH)), "x");
    assert_eq!(record.tree.move_count(), DEPTH / 2 * 3);
    for format in [Format::Sgf, Format::Lib] {
        assert!(only(write_one(&record, format, "x").unwrap().0, "x").tree == record.tree);
    }
}

#[test]
fn archives_are_read_to_a_stated_depth() {
    let zipped = |members: &[(&str, &[u8])]| {
        let mut archive = zip::ZipWriter::new(Cursor::new(vec![]));
        for (name, bytes) in members {
            archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
            archive.write_all(bytes).unwrap();
        }
        archive.finish().unwrap().into_inner()
    };
    let inner = zipped(&[("a.sgf", b"(;B[hh])"), ("__MACOSX/._a.sgf", b"\0"), ("b.psq", b"?")]);
    let found = outcomes(zipped(&[("in.zip", &inner), ("c", b"h8 i9")]), "f");
    assert_eq!(
        [&found[0], &found[1][..24], &found[2]],
        ["h8", "f/in.zip/b.psq: line 1: ", "h8 i9"]
    );
    let deep = (0..3).fold(inner, |inner, _| zipped(&[("z", &inner)]));
    assert_eq!(outcomes(deep, "f"), ["f/z/z/z: archives are nested more than 3 deep"]);
}
