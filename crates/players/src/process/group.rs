//! An engine and its child processes: a process group on Unix, and a job object on Windows. They
//! end with narabe, even after SIGKILL.

use std::io;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};

pub(super) struct ProcessGroup {
    engine: Child,
    watchdog: Option<system::Watchdog>,
}

impl ProcessGroup {
    pub(super) fn start(
        mut command: Command,
    ) -> io::Result<(ProcessGroup, ChildStdin, ChildStdout, ChildStderr)> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (mut engine, watchdog) = system::spawn_with_watchdog(command)?;
        let pipes = engine.stdin.take().zip(engine.stdout.take()).zip(engine.stderr.take());
        let ((input, output), errors) = pipes.expect("all three were asked for");
        Ok((ProcessGroup { engine, watchdog: Some(watchdog) }, input, output, errors))
    }

    pub(super) fn id(&self) -> u32 {
        self.engine.id()
    }

    pub(super) fn exit_status(&mut self) -> Option<ExitStatus> {
        self.engine.try_wait().ok()?
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        #[cfg(unix)]
        if self.exit_status().is_none() {
            // Children that have left the group can still be found through their parent.
            super::memory::process_tree(self.id()).into_iter().for_each(system::kill);
        }
        self.watchdog = None;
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
    /// system closes that input however narabe ends, which no handler of ours could promise.
    pub(super) struct Watchdog(Child);

    pub(super) fn spawn_with_watchdog(mut command: Command) -> io::Result<(Child, Watchdog)> {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", "trap '' HUP INT TERM; read line; kill -s KILL 0"]).process_group(0);
        let watchdog = Watchdog(
            shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null()).spawn()?,
        );
        Ok((command.process_group(watchdog.0.id() as i32).spawn()?, watchdog))
    }

    pub(super) fn kill(id: u32) {
        let _ = Pid::from_raw(id as i32).map(|id| kill_process(id, Signal::KILL));
    }

    impl Drop for Watchdog {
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
    pub(super) type Watchdog = Job;

    pub(super) fn spawn_with_watchdog(mut command: Command) -> io::Result<(Child, Watchdog)> {
        let job = Job::create_with_limit_info(ExtendedLimitInfo::new().limit_kill_on_job_close())?;
        let mut engine = command.spawn()?;
        job.assign_process(engine.as_raw_handle() as isize).inspect_err(|_| _ = engine.kill())?;
        Ok((engine, job))
    }
}
