//! What an import makes of a record that is like one in the database.

use narabe_database::{Database, Filter, Imported};
use narabe_formats::{Format, Options, Record, read_all, write_one};
use narabe_rules::{Color, Game, RuleSet, Status};

use crate::games::ids;

/// Imports a file, which may end in ` --rules NAME` or ` --opening NAME`. Gives added, updated and duplicates.
pub(crate) fn import(database: &Database, file: &str) -> [u64; 3] {
    let (text, flag) = file.split_once(" --").unwrap_or((file, ""));
    let options = Options {
        rules: flag.strip_prefix("rules ").map(|name| name.parse().unwrap()),
        opening: flag.strip_prefix("opening ").map(|name| name.parse().unwrap()),
        ..Options::default()
    };
    import_bytes(database, text.as_bytes(), "file", &options)
}

pub(crate) fn import_bytes(
    database: &Database,
    bytes: &[u8],
    name: &str,
    options: &Options,
) -> [u64; 3] {
    let mut import = database.import();
    for found in read_all(bytes, name, options) {
        let found = found.unwrap();
        import.add(&found.record, found.rules_source).unwrap();
    }
    let Imported { added, updated, duplicates, .. } = import.finish().unwrap();
    [added, updated, duplicates]
}

pub(crate) fn records(database: &Database) -> Vec<Record> {
    let record = |id| database.game(id, &[]).unwrap().unwrap().record;
    ids(database, &Filter::default()).into_iter().map(record).collect()
}

/// A database of these files, which a second import of any leaves as it is.
#[track_caller]
fn database_of(files: &[&str]) -> Database {
    let database = Database::in_memory().unwrap();
    for file in files {
        import(&database, file);
    }
    let before = records(&database);
    for file in files {
        assert_eq!(import(&database, file)[..2], [0, 0], "{file} again, of {files:?}");
    }
    assert_eq!(records(&database), before);
    database
}

#[test]
fn records_that_contradict_each_other_are_two_games() {
    for [a, b] in [
        ["(;DT[05/08/2019];B[hh])", "(;DT[06/08/2019];B[hh])"],
        ["(;DT[2019-08-05 10:00];B[hh])", "(;DT[2019-08-05 11:00];B[hh])"],
        ["(;DT[May 2019];B[hh])", "(;DT[June 2019];B[hh])"],
        ["(;DT[spring];B[hh])", "(;DT[autumn];B[hh])"],
        ["(;DT[2019];B[hh])", "(;DT[2020];B[hh])"],
        ["(;GN[1];B[hh])", "(;GN[2];B[hh])"],
        ["(;PC[Tallinn];B[hh])", "(;PC[Kyoto];B[hh])"],
        ["(;BR[1500];B[hh])", "(;BR[1510];B[hh])"],
        ["(;TM[300];B[hh])", "(;TM[600];B[hh])"],
        ["(;XV[1];B[hh]XM[10])", "(;XV[1];B[hh]XM[12])"],
        ["(;RE[B+R];B[hh])", "(;RE[W+R];B[hh])"],
        ["(;RE[B+R];B[hh])", "(;RE[B+T];B[hh])"],
        ["(;RU[renju];B[hh])", "(;RU[freestyle];B[hh])"],
        ["(;SZ[15];B[ho])", "(;SZ[19];B[hs])"],
        ["(;B[hh])", "(;W[hh])"],
        ["(;AB[hh]PL[B])", "(;AB[hh]PL[W])"],
        ["(;RU[renju]SW[3];B[hh])", "(;RU[renju]SW[4];B[hh])"],
        ["(;RU[renju]SW[3];B[hh])", "(;RU[renju];B[hh])"],
        ["(;5A[aa];B[hh])", "(;5A[ab];B[hh])"],
        ["h8 h9 j10 black i9 --opening swap2", "h8 h9 j10 white i9 --opening swap2"],
        ["h8 h9 j10 black i9 --opening swap2", "h8 h9 j10 black i9 --opening swap"],
        [
            "h8 h9 h6 white h10 offer g7 g9 keep g7 --opening rif",
            "h8 h9 h6 white h10 offer g7 g8 keep g7 --opening rif",
        ],
    ] {
        assert_eq!(records(&database_of(&[a, b])).len(), 2, "{a} {b}");
        assert_eq!(records(&database_of(&[b, a])).len(), 2, "{b} {a}");
    }
}

#[test]
fn a_fuller_copy_takes_the_place_of_a_plainer_one() {
    for [plain, full] in [
        ["(;PB[A];B[hh];W[ig];B[ii])", "(;PB[A];B[hh]C[my notes];W[ig]C[bad]TR[ig]BM[1];B[ii])"],
        ["(;PB[A];B[hh];W[ig])", "(;PB[A];B[hh](;W[ig])(;W[hg];B[aa]LB[bb:x])(;W[ig];B[cc]))"],
        ["(;B[hh]C[one])", "(;B[hh]C[zero\none\ntwo])"],
        ["(;B[hh])", "(;GN[a name]PC[Kyoto]GC[a summary]RE[B+R]TM[300];B[hh]XM[5])"],
        ["(;DT[2019];B[hh])", "(;DT[05/08/2019];B[hh])"],
        ["h8 h9 j10 i9", "h8 h9 j10 black i9 --opening swap2"],
        ["h8 h9 h6 h10 g7", "h8 h9 h6 white h10 offer g7 g9 keep g7 --opening rif"],
        ["h8 a15 i8 a13 j9 a11 j10 a9 j8", "h8 a15 i8 a13 j9 a11 j10 a9 j8 --rules renju"],
        [
            "h8 a15 i8 a13 j9 a11 j10 a9 j8",
            "(;RU[renju];B[hh];W[aa];B[ih];W[ac];B[jg];W[ae];B[jf];W[ag];B[jh])",
        ],
        ["(;RU[freestyle];B[hh])", "(;RU[freestyle];B[hh]) --rules renju"],
        ["j10 k10 k11 a1 a2", "j10 k10 k11 a1 a2 --rules connect6"],
        ["j10 k10 a1 l10 m10", "j10 k10 a1 l10 m10 --rules pente"],
    ] {
        let wanted = records(&database_of(&[full]));
        let database = database_of(&[plain]);
        assert_eq!(import(&database, full), [0, 1, 0], "{full}");
        assert_eq!(import(&database, plain), [0, 0, 1], "{plain}");
        assert_eq!(records(&database), wanted);
        assert_eq!(records(&database_of(&[full, plain])), wanted);
    }
}

#[test]
fn one_fact_may_be_spelt_in_two_ways() {
    let copies = [
        "(;DT[2019-08-05]PC[Kyoto, Japan]RE[B+R];B[hh])",
        "(;DT[2019.8.5]PC[KYOTO  Japan]RE[B+Resign];B[hh])",
    ];
    assert_eq!(records(&database_of(&copies)).len(), 1);
}

#[test]
fn the_notes_of_two_annotators_are_both_kept() {
    let database = database_of(&[
        "(;PB[A]GC[long];B[hh]C[good]TR[aa](;W[ig])(;W[hg];B[aa]))",
        "(;PB[A]GC[dull];B[hh]C[usual]SQ[bb];C[think](;W[ig]C[!])(;W[hg];B[bb])(;B[hg]))",
    ]);
    let wanted = "(;PB[A]GC[long\ndull];B[hh]C[good\nusual\nthink]TR[aa]SQ[bb](;W[ig]C[!])(;W[hg](;B[aa])(;B[bb]))(;B[hg]))";
    assert_eq!(records(&database), [Record::from_sgf(wanted).unwrap()]);

    let files = ["(;B[hh];W[hg];B[jf];W[ig]C[a note])", "h8 h9 j10 black i9 --opening swap2"];
    let wanted = "(;XV[1]OP[swap2];B[hh];W[hg];B[jf];OA[black];W[ig]C[a note])";
    for files in [files, [files[1], files[0]]] {
        assert_eq!(records(&database_of(&files)), [Record::from_sgf(wanted).unwrap()]);
    }
}

#[test]
fn other_rules_change_the_result_and_the_index() {
    let overline = "a1 a15 b1 c15 c1 e15 e1 g15 f1 i15 d1";
    let database = database_of(&[&format!("{overline} --rules freestyle")]);
    for (rules, result) in [
        (RuleSet::RENJU, Status::Won(Color::White)),
        (RuleSet::STANDARD, Status::Ongoing),
        (RuleSet::FREESTYLE, Status::Won(Color::Black)),
    ] {
        assert_eq!(import(&database, &format!("{overline} --rules {rules}")), [0, 1, 0]);
        assert_eq!(
            (database.rule_sets().unwrap(), records(&database)[0].result),
            (vec![rules], result)
        );
        for asked in [RuleSet::RENJU, RuleSet::STANDARD, RuleSet::FREESTYLE] {
            let tally = database.explore(&[Game::parse(asked, "a1").unwrap()]).unwrap().tally;
            assert_eq!(tally.games(), u64::from(asked == rules));
            assert_eq!(tally.wins[1], u64::from(asked == rules && rules == RuleSet::RENJU));
        }
    }
}

#[test]
fn each_game_of_a_deterministic_match_counts_and_takes_its_own_notes() {
    let games = |note: &str| {
        (1..=20).map(|number| format!("(;GN[{number}]PB[a];B[hh]{note})")).collect::<String>()
    };
    let database = Database::in_memory().unwrap();
    assert_eq!(import(&database, &(games("") + &games("C[seen]") + &games(""))), [20, 20, 20]);
    assert_eq!(import(&database, "(;PB[a];B[hh])"), [0, 0, 1]);
    assert_eq!(database.explore(&[Game::new(RuleSet::STANDARD)]).unwrap().tally.games(), 20);
}

#[test]
fn a_copy_in_another_format_is_no_new_game() {
    let sgf = "(;RU[renju]PB[Ann]PW[Bob]DT[2019.08.05]RE[B+R];B[hh];W[hg];B[jf];W[gg];B[ig])";
    let database = database_of(&[sgf]);
    for format in [Format::Sgf, Format::PlayOk, Format::Moves] {
        let (bytes, _) = write_one(&Record::from_sgf(sgf).unwrap(), format, "file").unwrap();
        let added = import_bytes(&database, &bytes, "file", &Options::default())[0];
        // A list of moves has no players, so it could be anybody's game.
        assert_eq!(added, u64::from(format == Format::Moves), "{format}");
    }
}

#[test]
fn a_library_swallows_neither_a_game_nor_another_library_with_its_first_line() {
    let game = "(;GM[4]RU[renju];B[hh];W[hg];B[ii])";
    let library = |lines: &str| format!("(;GM[4]RU[renju];B[hh](;W[hg];B[ii]){lines})");
    let [one, other] = ["(;W[ig];B[jj];W[aa];B[ab];W[cc])", "(;W[gg];B[kk];W[ba];B[bb];W[dd])"];
    let database = database_of(&[game, &library(one), &library(other)]);
    assert_eq!(records(&database).len(), 3);
    let found = database.explore(&[Game::parse(RuleSet::RENJU, "h8").unwrap()]).unwrap();
    assert_eq!((found.tally.games(), found.variation_records), (1, 2));
    assert_eq!(import(&database, &library(&format!("{one}(;W[gh])"))), [0, 1, 0]);
}
