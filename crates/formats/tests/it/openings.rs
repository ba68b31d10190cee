//! Lists of openings.

use narabe_formats::opening::{parse, to_moves, to_offsets};
use narabe_rules::RuleSet;

fn read(line: &str, size: &str) -> Result<Option<String>, String> {
    let opening = parse(line, RuleSet::RENJU.with_size(size.parse().unwrap()).unwrap());
    opening.map(|points| points.as_deref().map(to_moves)).map_err(|cause| cause.to_string())
}

#[test]
fn both_forms_of_an_opening_read_alike() {
    for line in [
        "0,0, 0,-1, 2,-2",
        "\u{feff} 0 , 0,0,-1,+2,-2,\r",
        "H8H9J10 # a comment",
        "1. h8 2. h9 3. j10",
    ] {
        assert_eq!(read(line, "15"), Ok(Some("h8 h9 j10".into())), "{line}");
    }
    assert_eq!(read("0,0, -7,-8", "20"), Ok(Some("k10 d18".into())));
    assert_eq!([read(" \r", "15"), read("# h8", "15")], [Ok(None), Ok(None)]);
}

#[test]
fn offsets_name_every_point_of_any_board() {
    for rules in
        ["15", "20", "6x9"].map(|size| RuleSet::STANDARD.with_size(size.parse().unwrap()).unwrap())
    {
        for point in rules.size().points() {
            assert_eq!(parse(&to_offsets(&[point], rules.size()), rules), Ok(Some(vec![point])));
        }
    }
}

#[test]
fn a_bad_opening_names_its_move_and_cause() {
    for (line, cause) in [
        ("0,0, 1", "move 2: its second number is missing"),
        ("0,0, 8,0", "move 2: the offset is off the board"),
        ("0,0, 1.5,0", "move 2: not a whole number"),
        ("0,0, 0,0", "move 2 (h8): the point is taken"),
        ("f8 a1 g8 a2 h6 a3 h7 o1 h8", "the game is already over: white-wins"),
        ("h8 h9 h10 pass", "an opening is a list of stones, with no pass"),
        ("h8/h9/b", "an opening is a list of stones, with no pass"),
    ] {
        assert_eq!(read(line, "15"), Err(cause.into()));
    }
}
