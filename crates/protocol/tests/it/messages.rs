//! Requests as managers write them, and replies as they expect them.

use narabe_protocol::{
    BadRequest, DatabaseCommand, Dialect, Eval, Info, Owner, Pair, Reply, Request, RequestReader,
    rule_set,
};
use narabe_rules::{RuleSet, Size};

fn read(text: &str) -> Vec<Result<Request, BadRequest>> {
    let mut reader = RequestReader::default();
    text.split('\n').filter_map(|line| reader.read(line)).collect()
}

#[test]
fn points_count_from_the_top_left() {
    let cases =
        [("15", 0, 0, "a15"), ("15", 0, 14, "a1"), ("20", 10, 10, "k10"), ("9x6", 8, 0, "i6")];
    for (size, x, y, name) in cases {
        let (size, point) = (size.parse().unwrap(), name.parse().unwrap());
        assert_eq!(Dialect::Gomocup.point(Pair(x, y), size), Ok(point));
        assert_eq!(Dialect::Gomocup.pair(point, size), Pair(x, y));
        assert_eq!(Dialect::Yixin.point(Pair(y, x), size), Ok(point));
    }
    for pair in [Pair(-1, 0), Pair(0, -1), Pair(15, 0), Pair(0, 15), Pair(i64::MAX, i64::MIN)] {
        assert!(Dialect::Gomocup.point(pair, RuleSet::RENJU.size()).is_err());
    }
}

#[test]
fn case_spaces_and_line_ends_do_not_matter() {
    let board = Request::Board(vec![(Pair(1, 2), Owner::Engine), (Pair(3, 4), Owner::Opponent)]);
    let expected = [Ok(Request::Start(Size::new(9, 6).unwrap())), Ok(board)];
    assert_eq!(read("RECTSTART 9,6\nBOARD\n1,2,1\n3,4,2\nDONE"), expected);
    assert_eq!(
        read("\u{feff}rectstart 9 6\r\n\r\n board \r\n1, 2, 1\r\n\r\n3,4,2\r\ndone\r\n"),
        expected
    );
}

#[test]
fn a_bad_body_is_one_error_and_reading_goes_on() {
    let cause = "BOARD line 2 \"1,1,3\": the continuous game is not supported";
    let expected = [Err(BadRequest::Malformed(cause.into())), Ok(Request::Begin)];
    assert_eq!(read("BOARD\n0,0,1\n1,1,3\nx\nDONE\nBEGIN"), expected);
    let endless = format!("BOARD\n{}DONE", "0,0,1\n".repeat(10_000));
    assert_eq!(read(&endless), [Err(BadRequest::Malformed("BOARD: more than 4096 lines".into()))]);
    assert_eq!(read("BOARD\n0,0,1\nEND"), [Ok(Request::End)]);
}

#[test]
fn what_is_ignored_is_ignored_with_its_body() {
    let ignored =
        "yxblockpath\n7,7\ndone\nyxhashdump\nbegin\nINFO folder C:\\a b\nINFO evaluate 1,2";
    assert_eq!(read(&format!("{ignored}\nABOUT")), [Ok(Request::Storage), Ok(Request::About)]);
}

#[test]
fn a_path_is_never_a_command() {
    let commands = "yxhashdump yxhashload yxsetdatabase yxdbtopos yxdbtotxt yxdbtotxtall yxtxttodb \
        yxlibtodb yxdbmerge yxdbsplit";
    for command in commands.split(' ') {
        let expected = [Ok(Request::Storage), Ok(Request::About)];
        assert_eq!(read(&format!("{command}\r\nend\r\nABOUT")), expected, "{command}");
    }
}

#[test]
fn a_comment_is_never_a_command() {
    let longest = "x".repeat(65_514);
    let comments =
        ["", "end", "a\nend\n\ndone\nbegin\n", "\\\"\nquit\n\\\\", "黑胜\nEND", &longest];
    for comment in comments {
        for position in ["", "7,7\n6,7\n"] {
            let text = format!("yxedittextdatabase \"{comment}\"{position}done\nABOUT");
            let unescaped = comment.replace("\\\"", "\"").replace("\\\\", "\\");
            let moves = [Pair(7, 7), Pair(6, 7)][..position.lines().count()].to_vec();
            let edit = Request::Database(DatabaseCommand::EditText(unescaped), moves);
            assert_eq!(read(&text), [Ok(edit), Ok(Request::About)], "{comment:.40}");
        }
    }
    let endless = format!("yxedittextdatabase \"{}END", "\n".repeat(200_000));
    let refusal = BadRequest::Malformed("the comment is longer than 131072 bytes".into());
    assert_eq!(read(&endless), [Err(refusal), Ok(Request::End)]);
}

#[test]
fn no_limit_is_written_differently_for_each_key() {
    let text =
        "INFO timeout_match 0\nINFO time_left 2147483647\nINFO max_memory 0\nINFO max_node -1";
    let infos = [
        Info::TimeoutMatch(None),
        Info::TimeLeft(None),
        Info::MaxMemory(None),
        Info::MaxNode(None),
    ];
    assert_eq!(read(text), infos.map(|info| Ok(Request::Info(info))));
    let overdrawn = Info::TimeLeft(Some(std::time::Duration::ZERO));
    assert_eq!(read("INFO time_left -5"), [Ok(Request::Info(overdrawn))]);
}

#[test]
fn rule_2_is_renju_for_yixin_alone() {
    assert_eq!(rule_set(2, Dialect::Yixin), Ok(RuleSet::RENJU));
    let refusal = rule_set(2, Dialect::Gomocup).unwrap_err().to_string();
    assert_eq!(refusal, "rule 2: the continuous game is not supported");
}

#[test]
fn a_reply_is_one_line() {
    assert_eq!(Reply::Forbidden(vec![Pair(9, 12), Pair(10, 11)]).to_string(), "FORBID 09121011.");
    assert_eq!(Reply::Forbidden(vec![]).to_string(), "FORBID .");
    assert_eq!(Reply::Error("a\n7,7".into()).to_string(), "ERROR a 7,7");
}

#[test]
fn a_request_that_is_written_reads_back() {
    let text = "START 20\nRECTSTART 9,6\nRESTART\nBEGIN\nTURN 1,2\nBOARD\n1,2,1\n3,4,2\nDONE\nTAKEBACK 1,2\n\
        PLAY 3,4\nINFO timeout_match 0\nINFO time_left 2147483647\nINFO hash_size 64\nINFO max_node -1\n\
        yxboard\ndone\nyxblock\n1,2\ndone\nSWAP2BOARD\n1,2\n3,4,1\nDONE\nGAME pente 19x19 pro\nPOSITION h8 h9\nnew black\nwhite JKKJ\nmove AS\nyxnbest 3\n\
        START 15 15\nyxsearchdefend\nyxsoosorvstep1\nyxsoosorvstep4 3\n7,7\ndone\nyxbalancetwo -5\nABOUT\nEND";
    let written: Vec<String> =
        read(text).into_iter().map(|request| request.unwrap().to_string()).collect();
    assert_eq!(written.join("\n"), text);
}

#[test]
fn replies_and_their_evaluations_are_read() {
    assert_eq!(Reply::parse(" 7, 8\r"), Some(Reply::Moves(vec![Pair(7, 8)])));
    assert_eq!(Reply::parse("7,8 9,9"), Some(Reply::Moves(vec![Pair(7, 8), Pair(9, 9)])));
    assert_eq!(Reply::parse("debug 1,1"), Some(Reply::Message("1,1".into())));
    assert_eq!(["7 8", "1,2,3", "hello"].map(Reply::parse), [None, None, None]);
    for (message, eval) in [
        ("depth 9, eval -237 (23.4%), 42 nodes", Some(Eval::Points(-237))),
        ("Depth 5-9 | Eval -M12 | Time 3ms", Some(Eval::Mate(-12))),
        ("score cp 15 pv h8", Some(Eval::Points(15))),
        ("evaluation: lovely", None),
    ] {
        assert_eq!(Eval::find(message), eval);
    }
}
