//! What is written, what is refused, and what is left behind.

use std::fs;
use std::io::{Read, Write};
use std::path::PathBuf;

use narabe_files::{Cause, Error, Plan, Replaces};

struct Folder(tempfile::TempDir);

impl Folder {
    fn new() -> Folder {
        Folder(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn file(&self, name: &str, text: &str) -> PathBuf {
        fs::write(self.path(name), text).unwrap();
        self.path(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }
}

fn cause<T>(result: Result<T, Error>) -> Cause {
    result.err().expect("it must be refused").cause
}

#[test]
fn an_output_replaces_its_own_kind_and_anything_else_only_by_force() {
    let kinds = [
        (Replaces::Proof, "NARABEPF…"),
        (Replaces::Network, "NARABENN…"),
        (Replaces::Log, "0.000412 [1] # game 1 starts\n"),
        (Replaces::Report, "<!doctype html>\n<h2>Cross table</h2>\n<div class=\"wide\">"),
    ];
    let others = ["h8 i9", "<!doctype html>\n<h2>Cross table</h2>", "0.500000 0.250000\n"];
    let folder = Folder::new();
    for (replaces, own) in kinds.into_iter().chain([(Replaces::Empty, "")]) {
        for old in kinds.map(|kind| kind.1).into_iter().chain(others).chain([""]) {
            let path = folder.file("out", old);
            let output = Plan::default().output(&path, replaces);
            assert_eq!(output.is_ok(), old == own || old.is_empty(), "{replaces:?}: {old}");
            assert!(Plan::default().output(&path, Replaces::Nothing).is_err());
            assert!(Plan::new(true).output(&path, replaces).is_ok());
            assert_eq!((folder.read("out"), folder.names()), (old.into(), vec!["out".into()]));
        }
    }
}

#[test]
fn no_name_of_an_input_is_written_even_by_force() {
    let folder = Folder::new();
    let input = folder.file("in", "NARABEPF");
    fs::create_dir(folder.path("sub")).unwrap();
    fs::hard_link(&input, folder.path("hard")).unwrap();
    let mut names = vec!["in", "sub/../in", "hard"];
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("in", folder.path("soft")).unwrap();
        names.push("soft");
    }
    for path in names.into_iter().map(|name| folder.path(name)) {
        let mut plan = Plan::new(true).reading([&input]);
        assert!(matches!(cause(plan.output(&path, Replaces::Proof)), Cause::IsInput));
        assert!(matches!(cause(plan.checkpoint(&path)), Cause::IsInput));
        assert!(matches!(cause(plan.append(&path)), Cause::IsInput));
        assert!(matches!(cause(plan.log(&path)), Cause::IsInput));
    }
    assert_eq!(folder.read("in"), "NARABEPF");
}

#[test]
fn two_outputs_cannot_be_one_file_even_before_it_exists() {
    let folder = Folder::new();
    fs::create_dir(folder.path("sub")).unwrap();
    let mut plan = Plan::new(true);
    let _held = (plan.checkpoint(&folder.path("a")).unwrap(), plan.append(&folder.path("b")));
    for name in ["sub/../a", "sub/../b"] {
        let output = plan.output(&folder.path(name), Replaces::Proof);
        assert!(matches!(cause(output), Cause::NamedTwice));
    }
}

#[test]
fn a_file_that_comes_during_the_work_is_not_replaced() {
    let folder = Folder::new();
    let output = Plan::default().output(&folder.path("out"), Replaces::Proof).unwrap();
    let started = output.create().unwrap();
    folder.file("out", "a game");
    assert!(started.finish().is_err() && output.write("NARABEPF").is_err());
    assert_eq!((folder.read("out"), folder.names()), ("a game".into(), vec!["out".into()]));
}

#[test]
fn an_unfinished_file_leaves_the_old_one_and_nothing_else() {
    let folder = Folder::new();
    let mut file = Plan::new(true).create(&folder.file("out", "old"), Replaces::Nothing).unwrap();
    file.write_all(&[0; 100_000]).unwrap();
    drop(file);
    assert_eq!((folder.read("out"), folder.names()), ("old".into(), vec!["out".into()]));
}

#[test]
fn a_place_that_cannot_hold_a_file_is_refused_at_once() {
    let folder = Folder::new();
    for name in ["absent/out", "absent/", "."] {
        let output = Plan::new(true).output(&folder.path(name), Replaces::Proof);
        assert!(matches!(cause(output), Cause::Unusable(_)), "{name}");
    }
    assert!(folder.names().is_empty());
}

#[cfg(unix)]
#[test]
fn symlinks_and_modes_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let folder = Folder::new();
    let (link, target) = (folder.path("link"), folder.path("target"));
    let write = |force, text| Plan::new(force).output(&link, Replaces::Proof)?.write(text);
    symlink("target", &link).unwrap();
    write(false, "NARABEPF 1").unwrap();
    for (mode, needs_force) in [(0o600, false), (0o775, false), (0o444, true)] {
        fs::set_permissions(&target, PermissionsExt::from_mode(mode)).unwrap();
        assert_eq!(write(false, "NARABEPF 2").is_err(), needs_force);
        write(true, "NARABEPF 3").unwrap();
        Plan::default().checkpoint(&link).unwrap().save("NARABEPF 4").unwrap();
        assert_eq!(target.metadata().unwrap().permissions().mode() & 0o777, mode);
        assert!(link.is_symlink() && folder.read("target") == "NARABEPF 4");
    }
    symlink("loop", folder.path("loop")).unwrap();
    assert!(Plan::new(true).output(&folder.path("loop"), Replaces::Proof).is_err());
}

#[test]
fn a_checkpoint_stays_locked_across_saves_and_clears_what_a_kill_left() {
    let folder = Folder::new();
    folder.file(".work.lock", "");
    folder.file(".work.unfinished", "half");
    let lock = || Plan::default().checkpoint(&folder.path("work"));
    let first = lock().unwrap();
    for text in ["1", "2"] {
        assert!(matches!(cause(lock()), Cause::Locked));
        first.save(text).unwrap();
    }
    drop(first);
    assert_eq!((folder.read("work"), folder.names()), ("2".into(), vec!["work".into()]));
    lock().unwrap().remove().unwrap();
    assert!(folder.names().is_empty());
}

#[test]
fn records_are_added_at_the_end_by_one_run_at_a_time() {
    let folder = Folder::new();
    let path = folder.file("games", "one\ntw");
    let mut file = Plan::default().append(&path).unwrap();
    assert!(matches!(cause(Plan::default().append(&path)), Cause::Locked));
    file.truncate(4).unwrap();
    file.rewound().unwrap().read_exact(&mut [0]).unwrap();
    file.append("two\n").unwrap();
    drop(file);
    assert_eq!(folder.read("games"), "one\ntwo\n");
}

#[test]
fn a_log_is_added_to_and_another_file_is_emptied_only_by_force() {
    let folder = Folder::new();
    let (path, line) = (folder.file("log", "notes\n"), "0.000412 A < START 15\n");
    assert!(matches!(cause(Plan::default().log(&path)), Cause::Exists(_)));
    for force in [true, false, true] {
        Plan::new(force).log(&path).unwrap().write_all(line.as_bytes()).unwrap();
    }
    assert_eq!(folder.read("log"), line.repeat(3));
}
