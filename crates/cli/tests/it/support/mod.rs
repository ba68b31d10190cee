//! Runs the real program in a folder of its own.

use std::fs;
use std::process::{Child, Command, Stdio};

use serde_json::Value;

/// A folder to run in, which holds the fake engine as `fake`.
pub struct Folder(pub tempfile::TempDir);

impl Folder {
    pub fn new() -> Folder {
        let folder = Folder(tempfile::tempdir().unwrap());
        folder.write("fake", include_str!("fake-engine.sh"));
        folder
    }

    pub fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.0.path().join(name)).unwrap_or_default()
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_narabe"));
        command.args(shlex::split(arguments).unwrap()).current_dir(self.0.path());
        command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR"));
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn start(&self, arguments: &str) -> Child {
        self.command(arguments).spawn().unwrap()
    }

    pub fn run(&self, arguments: &str) -> (Option<i32>, String, String) {
        let output = self.start(arguments).wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        (output.status.code(), text(output.stdout), text(output.stderr))
    }

    /// The games, and the last line.
    pub fn play(&self, arguments: &str) -> (Vec<Value>, Value) {
        let (status, output, errors) = self.run(&format!("match {arguments} --json"));
        assert_eq!(status, Some(0), "{arguments}: {errors}");
        let mut lines: Vec<Value> =
            output.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        let result = lines.pop().unwrap();
        (lines, result)
    }
}

#[cfg(unix)]
pub fn signal(child: &Child, name: &str) {
    let kill = format!("kill -s {name} {}", child.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
}
