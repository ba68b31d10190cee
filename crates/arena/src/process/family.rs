//! An engine and all that it starts. They end with the arena, even if that is killed.

use std::io;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};

pub(super) struct Family {
    engine: Child,
    guard: Option<system::Guard>,
}

impl Family {
    pub(super) fn start(
        mut command: Command,
    ) -> io::Result<(Family, ChildStdin, ChildStdout, ChildStderr)> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (mut engine, guard) = system::spawn_guarded(command)?;
        let pipes = engine.stdin.take().zip(engine.stdout.take()).zip(engine.stderr.take());
        let ((input, output), errors) = pipes.expect("all three were asked for");
        Ok((Family { engine, guard: Some(guard) }, input, output, errors))
    }

    pub(super) fn id(&self) -> u32 {
        self.engine.id()
    }

    pub(super) fn exit_status(&mut self) -> Option<ExitStatus> {
        self.engine.try_wait().ok()?
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        #[cfg(unix)]
        if self.exit_status().is_none() {
            // Children that have left the group can still be found through their parent.
            super::memory::lineage(self.id()).into_iter().for_each(system::kill);
        }
        self.guard = None;
        // Either fails only if the process is gone already.
        let _ = self.engine.kill();
        let _ = self.engine.wait();
    }
}

#[cfg(unix)]
mod system {
    use std::os::unix::process::CommandExt;

    use rustix::process::{Pid, Signal, kill_process, kill_process_group};

    use super::*;

    /// A shell that leads the engine's process group, and kills it when its input closes. The
    /// system closes that input however the arena ends, which no handler of ours could promise.
    pub(super) struct Guard(Child);

    pub(super) fn spawn_guarded(mut command: Command) -> io::Result<(Child, Guard)> {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", "trap '' HUP INT TERM; read line; kill -s KILL 0"]).process_group(0);
        let guard =
            Guard(shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?);
        Ok((command.process_group(guard.0.id() as i32).spawn()?, guard))
    }

    pub(super) fn kill(id: u32) {
        let _ = Pid::from_raw(id as i32).map(|id| kill_process(id, Signal::KILL));
    }

    impl Drop for Guard {
        fn drop(&mut self) {
            let _ = kill_process_group(Pid::from_child(&self.0), Signal::KILL);
            let _ = self.0.wait();
        }
    }
}

#[cfg(windows)]
mod system {
    use std::os::windows::io::AsRawHandle;

    use win32job::{ExtendedLimitInfo, Job};

    use super::*;

    /// A job whose processes are killed when its last handle closes.
    pub(super) type Guard = Job;

    pub(super) fn spawn_guarded(mut command: Command) -> io::Result<(Child, Guard)> {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        let mut engine = command.spawn()?;
        job.assign_process(engine.as_raw_handle() as isize).inspect_err(|_| _ = engine.kill())?;
        Ok((engine, job))
    }
}
