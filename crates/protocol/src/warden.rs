//! Ends a child process and all that it has started: when dropped, and also if this program is killed.

use std::io;
use std::process::{Child, Command};

/// A shell that leads the child's process group, and kills that group when its input closes.
#[cfg(unix)]
pub(crate) struct Warden(Child);

#[cfg(unix)]
impl Warden {
    pub fn spawn(command: &mut Command) -> io::Result<(Self, Child)> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;

        let mut shell = Command::new("sh");
        shell.args(["-c", "read line; kill -s KILL 0"]);
        shell.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let warden = Self(shell.process_group(0).spawn()?);
        let child = command.process_group(warden.0.id() as i32).spawn()?;
        Ok((warden, child))
    }
}

#[cfg(unix)]
impl Drop for Warden {
    fn drop(&mut self) {
        // Waiting closes its input first.
        let _ = self.0.wait();
    }
}

/// A job object, whose processes the system ends when its last handle closes.
#[cfg(windows)]
pub(crate) struct Warden {
    _job: win32job::Job,
}

#[cfg(windows)]
impl Warden {
    pub fn spawn(command: &mut Command) -> io::Result<(Self, Child)> {
        use std::os::windows::io::AsRawHandle;

        let mut limits = win32job::ExtendedLimitInfo::new();
        let job = win32job::Job::create_with_limit_info(limits.limit_kill_on_job_close())?;
        let mut child = command.spawn()?;
        job.assign_process(child.as_raw_handle() as isize).inspect_err(|_| _ = child.kill())?;
        Ok((Self { _job: job }, child))
    }
}

/// A browser has no processes.
#[cfg(not(any(unix, windows)))]
pub(crate) struct Warden;

#[cfg(not(any(unix, windows)))]
impl Warden {
    pub fn spawn(_: &mut Command) -> io::Result<(Self, Child)> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
