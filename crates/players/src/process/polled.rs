//! Pipes with time limits, on Unix. No thread stands between an engine's answer and the clock.

use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::process::{ChildStdin, ChildStdout};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, poll};

/// An engine that answers this soon is busy-waited for, since sleeping and waking would take longer.
const SPIN_TIME: Duration = Duration::from_micros(250);

pub(super) struct Pipes {
    input: ChildStdin,
    output: ChildStdout,
    should_spin: bool,
}

impl Pipes {
    pub(super) fn new(input: ChildStdin, output: ChildStdout) -> io::Result<Pipes> {
        rustix::io::ioctl_fionbio(&input, true)?;
        Ok(Pipes { input, output, should_spin: false })
    }

    /// How many bytes were taken; none if the pipe stayed full.
    pub(super) fn write(&mut self, bytes: &[u8], wait: Duration) -> io::Result<Option<usize>> {
        match self.input.write(bytes) {
            Err(error) if error.kind() == io::ErrorKind::WouldBlock => {
                is_ready(&self.input, PollFlags::OUT, wait).map(|_| None)
            }
            written => written.map(Some),
        }
    }

    /// Appends what comes within the time. The end of the output is an error.
    pub(super) fn read(&mut self, bytes: &mut Vec<u8>, wait: Duration) -> io::Result<()> {
        let start = Instant::now();
        let mut has_come = false;
        while self.should_spin && !has_come && start.elapsed() < SPIN_TIME.min(wait) {
            std::thread::yield_now();
            has_come = is_ready(&self.output, PollFlags::IN, Duration::ZERO)?;
        }
        has_come = has_come || is_ready(&self.output, PollFlags::IN, wait)?;
        self.should_spin = has_come && start.elapsed() < SPIN_TIME;
        if has_come {
            let mut chunk = [0; 8192];
            match self.output.read(&mut chunk)? {
                0 => return Err(io::ErrorKind::UnexpectedEof.into()),
                length => bytes.extend(&chunk[..length]),
            }
        }
        Ok(())
    }
}

fn is_ready(pipe: &impl AsFd, flags: PollFlags, wait: Duration) -> io::Result<bool> {
    let wait = wait.try_into().map_err(io::Error::other)?;
    match poll(&mut [PollFd::new(pipe, flags)], Some(&wait)) {
        Err(rustix::io::Errno::INTR) => Ok(false),
        ready => Ok(ready? > 0),
    }
}
