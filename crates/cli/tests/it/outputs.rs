//! No command writes over a file that its user would miss.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;

use crate::support::Folder;

const SOLVE: &str = "solve --threads 1 --memory 200M --rules mnk:4,4,3";
const MATCH: &str = "match --engine narabe --engine narabe --nodes 20 --size 7 --games 1";

impl Folder {
    fn contents(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let paths = fs::read_dir(self.0.path()).unwrap().map(|entry| entry.unwrap().path());
        paths.map(|path| (path.clone(), fs::read(path).unwrap())).collect()
    }

    #[track_caller]
    fn assert_works(&self, command: &str) {
        let (status, _, errors) = self.run(command);
        assert_eq!(status, Some(0), "{command}: {errors}");
    }

    /// The command must change no file, and leave none.
    #[track_caller]
    fn assert_refuses(&self, command: &str, cause: &str) {
        let before = self.contents();
        let (status, _, errors) = self.run(command);
        assert!(status == Some(2) && errors.contains(cause), "{command}: {errors}");
        assert!(self.contents() == before, "{command} changed the folder");
    }
}

fn with_a_file_of_each_kind() -> Folder {
    let folder = Folder::new();
    folder.write("game.txt", "h8 a1 i8 a3 j8 a5\n");
    folder.assert_works("db import game.txt --db lib.db");
    folder.assert_works(&format!("{SOLVE} --proof a.proof --checkpoint a.checkpoint"));
    folder.assert_works("selfplay --games 2 --nodes 30 -o a.games");
    folder.assert_works("train a.games --steps 1 -o a.net");
    folder.assert_works(&format!("{MATCH} -o a.sgf --log a.log --report a.html"));
    folder
}

#[test]
fn a_file_of_another_kind_or_an_input_is_left_alone() {
    let folder = with_a_file_of_each_kind();
    let writers = [
        (format!("{SOLVE} --proof"), "a.proof"),
        (format!("{SOLVE} --checkpoint"), "a.checkpoint"),
        ("train a.games --steps 1 -o".into(), "a.net"),
        ("selfplay --games 2 --nodes 30 -o".into(), "a.games"),
        ("tune --pairs 1 --nodes 10 -o".into(), ""),
        ("openings --count 1 --nodes 100 -o".into(), ""),
        ("convert game.txt --to sgf".into(), ""),
        ("puzzles game.txt -o".into(), ""),
        ("db export --db lib.db --to csv -o".into(), ""),
        ("db import a.sgf --db".into(), "lib.db"),
        (format!("{MATCH} --resume -o"), "a.sgf"),
        (format!("{MATCH} --log"), "a.log"),
        (format!("{MATCH} --report"), "a.html"),
    ];
    let files = "game.txt lib.db a.proof a.checkpoint a.games a.net a.sgf a.log a.html";
    for (command, own) in &writers {
        for file in files.split(' ').filter(|file| file != own) {
            folder.assert_refuses(&format!("{command} {file}"), file);
        }
    }

    fs::hard_link(folder.0.path().join("game.txt"), folder.0.path().join("link.svg")).unwrap();
    for command in [
        "solve game.txt --proof ./game.txt",
        "solve game.txt --checkpoint link.svg",
        "solve h8 --weights a.net --proof a.net",
        &format!("{SOLVE} --guide a.proof --proof a.proof"),
        "merge a.proof -o a.proof",
        "train a.games -o a.games",
        "train a.games --from a.net -o a.net",
        "render game.txt -o link.svg",
        "review a.sgf -o a.sgf",
        "convert game.txt link.svg --to sgf",
        "puzzles game.txt -o game.txt",
        "db export --db lib.db --to csv -o lib.db",
        "db export --db lib.db --position game.txt -o game.txt",
        "match --engine narabe --engine 'narabe --weights a.net' --report a.net",
        "match --engine narabe --engine narabe --openings game.txt --log link.svg",
    ] {
        folder.assert_refuses(&format!("{command} --force"), "it is an input");
    }
    folder.assert_refuses(&format!("{SOLVE} --proof new --checkpoint ./new"), "two purposes");

    for (command, own) in writers.iter().filter(|writer| !writer.1.is_empty()) {
        folder.assert_works(&format!("{command} {own}"));
    }
    folder.assert_works(&format!("{SOLVE} --proof game.txt --force"));
    folder.assert_works("verify game.txt");
}

#[cfg(unix)]
#[test]
fn a_checkpoint_serves_one_run_at_a_time_and_ctrl_c_leaves_no_temporary_file() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::Stdio;

    let folder = Folder::new();
    let solve = format!("{SOLVE} --checkpoint work");
    let mut first = folder.command(&format!("{solve} -")).stdin(Stdio::piped()).spawn().unwrap();
    let mut input = first.stdin.take().unwrap();
    input.write_all(b"b2 a1\n").unwrap();
    let mut answers = BufReader::new(first.stdout.take().unwrap()).lines();
    answers.next().unwrap().unwrap();
    folder.assert_refuses(&solve, "work: another run is writing to this file");
    crate::support::signal(&first, "INT");
    assert_eq!(first.wait().unwrap().code(), Some(130));
    let names = folder.contents().into_keys().map(|path| path.file_name().unwrap().to_owned());
    assert_eq!(names.collect::<Vec<_>>(), ["fake", "work"]);
    folder.assert_works(&solve);
}

#[test]
fn openings_that_were_found_outlast_a_kill() {
    let folder = Folder::new();
    let mut child = folder.start("openings --count 1000000 --nodes 20 --imbalance 20 -o found");
    // A second save replaces the first.
    let mut counts = std::collections::BTreeSet::new();
    while counts.len() < 2 {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(20));
        let saved = std::fs::read_to_string(folder.0.path().join("found"));
        counts.extend(saved.map(|text| text.lines().count()));
    }
    child.kill().unwrap();
    child.wait().unwrap();
    let found = folder.read("found");
    assert!(found.ends_with('\n') && Some(&found.lines().count()) >= counts.last());
}
