//! Talks to the real program through pipes, as a manager does.

use std::io::{BufRead, BufReader, Lines, Read, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

pub struct Brain {
    pub process: Child,
    output: Lines<BufReader<ChildStdout>>,
    pub messages: Vec<String>,
    pub infos: Vec<String>,
}

impl Brain {
    pub fn launch(arguments: &[&str]) -> Brain {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pbrain-narabe"));
        command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut process = command.spawn().unwrap();
        let output = BufReader::new(process.stdout.take().unwrap()).lines();
        Brain { process, output, messages: vec![], infos: vec![] }
    }

    pub fn started(setup: &str) -> Brain {
        let mut brain = Brain::launch(&[]);
        assert_eq!(brain.ask(&format!("INFO max_node 3000|{setup}")), "OK");
        brain
    }

    /// A bar in the text ends a line.
    pub fn tell(&mut self, lines: &str) {
        let text = format!("{}\r\n", lines.replace('|', "\r\n"));
        self.process.stdin.as_ref().unwrap().write_all(text.as_bytes()).unwrap();
    }

    pub fn reply(&mut self) -> Option<String> {
        loop {
            match self.output.next()?.unwrap() {
                line if line.starts_with("MESSAGE ") => self.messages.push(line),
                line if line.starts_with("INFO ") => self.infos.push(line),
                line => return Some(line),
            }
        }
    }

    pub fn ask(&mut self, lines: &str) -> String {
        self.tell(lines);
        self.reply().unwrap()
    }

    /// The messages that answer these lines, without their prefix. There must be no other reply.
    pub fn messages_for(&mut self, lines: &str, prefix: &str) -> Vec<String> {
        self.messages.clear();
        let reply = self.ask(&format!("{lines}|ABOUT"));
        assert!(reply.starts_with("name="), "{lines}: {reply}");
        let prefix = format!("MESSAGE {prefix}");
        self.messages.iter().filter_map(|line| Some(line.strip_prefix(&prefix)?.into())).collect()
    }

    /// Returns once a search that has no limit is under way.
    pub fn think_for_ever(&mut self) {
        self.tell("INFO max_node -1|INFO timeout_turn 100000000|INFO show_detail 1|TURN 7,7");
        assert!(self.output.next().unwrap().unwrap().starts_with("MESSAGE"));
    }

    /// The replies that are left, and the exit status. Standard error must be empty.
    pub fn finish(mut self) -> (Vec<String>, Option<i32>) {
        let replies = std::iter::from_fn(|| self.reply()).collect();
        let mut errors = String::new();
        self.process.stderr.take().unwrap().read_to_string(&mut errors).unwrap();
        assert_eq!(errors, "");
        (replies, self.process.wait().unwrap().code())
    }
}

pub fn is_move(reply: &str) -> bool {
    reply.split_once(',').is_some_and(|(x, y)| x.parse::<u8>().is_ok() && y.parse::<u8>().is_ok())
}
