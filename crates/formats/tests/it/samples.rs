//! Real files, which are not ours to distribute: `NARABE_SAMPLES` names their folder.

use narabe_rules::{Color, Status};

use crate::{comments, labels, moves, read};

#[test]
#[ignore = "needs the folder of samples"]
fn sample_files_read_as_their_readme_says() {
    let folder = std::path::PathBuf::from(std::env::var_os("NARABE_SAMPLES").unwrap());
    // Under a name that tells nothing, so that the content must.
    let games = |name: &str| {
        read(std::fs::read(folder.join(name)).unwrap(), "sample")
            .into_iter()
            .map(Result::unwrap)
            .collect::<Vec<_>>()
    };
    let readme = std::fs::read_to_string(folder.join("README.md")).unwrap();
    let rows: Vec<Vec<&str>> = readme
        .lines()
        .filter(|line| line.starts_with("| `"))
        .map(|line| line.split('|').map(str::trim).collect())
        .collect();
    assert!(rows.len() >= 13);
    for row in rows {
        let (name, also) = (row[1].trim_matches('`'), row[7].replace('*', ""));
        let records = games(name);
        assert_eq!(records.len().to_string(), row[4], "{name}");
        for ((record, nodes), line) in
            records.iter().zip(row[5].split("; ")).zip(row[6].split("; "))
        {
            let (start, length) = line.trim_end_matches(')').split_once(" (").unwrap();
            assert_eq!(record.rules.size().to_string(), format!("{0}x{0}", row[3]), "{name}");
            assert_eq!(
                [record.tree.move_count(), record.tree.moves().count()]
                    .map(|count| count.to_string()),
                [nodes, length],
                "{name}"
            );
            assert!(moves(record).starts_with(start), "{name}");
            for (color, says) in
                [(Color::Black, "Black makes five"), (Color::White, "White makes five")]
            {
                assert_eq!(record.result == Status::Won(color), also.contains(says), "{name}");
            }
        }
    }
    let library = &games("renlib-i7.lib")[0];
    assert_eq!((comments(library).len(), comments(library)[0]), (93, "Welcome to RenLib"));
    assert_eq!(comments(&games("renlib-passes.lib")[0]), ["Pass"; 2]);
    assert_eq!(comments(&games("renlib-comments.lib")[0]).len(), 8);
    assert_eq!(labels(&games("gowrite-labels.sgf")[0]), ["i8:直", "i9:斜", "i9:花", "i7:浦"]);
    assert_eq!(labels(&games("gbk-labels.sgf")[0])[..2], ["h8:天元", "i8:直"]);
    let pente = games("pente-org.txt")[0].position_after(usize::MAX).unwrap().1;
    assert_eq!(Color::ALL.map(|color| pente.pairs(color)), [3, 2]);
}
