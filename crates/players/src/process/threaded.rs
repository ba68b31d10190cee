//! Pipes with time limits, where they cannot be polled: a thread waits on each.

use std::io::{self, Read, Write};
use std::process::{ChildStdin, ChildStdout};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, TrySendError, sync_channel};
use std::thread;
use std::time::Duration;

/// So many chunks may wait in each direction.
const BACKLOG: usize = 8;

pub(super) struct Pipes {
    input: SyncSender<Vec<u8>>,
    output: Receiver<Vec<u8>>,
}

impl Pipes {
    pub(super) fn new(
        mut to_engine: ChildStdin,
        mut from_engine: ChildStdout,
    ) -> io::Result<Pipes> {
        let (input, to_write) = sync_channel::<Vec<u8>>(BACKLOG);
        let (was_read, output) = sync_channel(BACKLOG);
        thread::Builder::new()
            .spawn(move || to_write.iter().try_for_each(|bytes| to_engine.write_all(&bytes)))?;
        thread::Builder::new().spawn(move || {
            let mut chunk = [0; 8192];
            while let Ok(length @ 1..) = from_engine.read(&mut chunk)
                && was_read.send(chunk[..length].to_vec()).is_ok()
            {}
        })?;
        Ok(Pipes { input, output })
    }

    /// How many bytes were taken; none if the pipe stayed full.
    pub(super) fn write(&mut self, bytes: &[u8], wait: Duration) -> io::Result<Option<usize>> {
        match self.input.try_send(bytes.to_vec()) {
            Ok(()) => Ok(Some(bytes.len())),
            Err(TrySendError::Full(_)) => {
                thread::sleep(wait.min(Duration::from_millis(1)));
                Ok(None)
            }
            Err(TrySendError::Disconnected(_)) => Err(io::ErrorKind::BrokenPipe.into()),
        }
    }

    /// Appends what comes within the time. The end of the output is an error.
    pub(super) fn read(&mut self, bytes: &mut Vec<u8>, wait: Duration) -> io::Result<()> {
        match self.output.recv_timeout(wait) {
            Err(RecvTimeoutError::Disconnected) => return Err(io::ErrorKind::UnexpectedEof.into()),
            chunk => bytes.extend(chunk.unwrap_or_default()),
        }
        Ok(())
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::process::Command;

    use super::super::ProcessGroup;
    use super::*;

    #[test]
    fn bytes_come_back_and_a_full_or_closed_pipe_blocks_nobody() {
        let (group, input, output, _errors) = ProcessGroup::start(Command::new("cat")).unwrap();
        let mut pipes = Pipes::new(input, output).unwrap();
        let mut bytes = vec![];
        let (short, long) = (Duration::from_millis(1), Duration::from_secs(60));
        pipes.read(&mut bytes, short).unwrap();
        assert_eq!(pipes.write(b"OK\n", short).unwrap(), Some(3));
        pipes.read(&mut bytes, long).unwrap();
        assert_eq!(bytes, b"OK\n");
        assert!((0..1000).any(|_| pipes.write(&[0; 1 << 16], short).unwrap().is_none()));
        drop(group);
        assert!((0..1000).any(|_| pipes.read(&mut bytes, long).is_err()));
    }
}
