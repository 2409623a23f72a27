//! A child process that cannot block its parent, fill its memory, or outlive it.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use crate::search::excerpt;
use crate::warden::Warden;

const LONGEST_LINE: u64 = 1 << 16;
/// The messages that may wait to be read, either way.
const BACKLOG: usize = 1024;
/// How much of a program's standard error is passed on, in all.
const MOST_CHATTER: usize = 1 << 16;
/// How long a process has to finish by itself, once its input or its output is closed.
const GRACE: Duration = Duration::from_millis(200);

pub(crate) enum Failure {
    Crash,
    Hang,
    Flood(String),
    Nonsense(String),
}

pub(crate) struct Process {
    child: Child,
    warden: Option<Warden>,
    input: Option<SyncSender<String>>,
    output: Receiver<Vec<u8>>,
    /// The last line of its standard error, once that is closed.
    last_words: Receiver<String>,
    is_choked: bool,
    is_sound: bool,
}

impl Process {
    pub fn start(words: &[String], chatter: Arc<AtomicUsize>) -> io::Result<Self> {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (warden, mut child) = Warden::spawn(&mut command)?;
        let pipes = (child.stdin.take(), child.stdout.take(), child.stderr.take());
        let ((input, messages), (lines, output)) = (mpsc::sync_channel(BACKLOG), mpsc::sync_channel(BACKLOG));
        let (last, last_words) = mpsc::sync_channel(1);
        let process = Self {
            child,
            warden: Some(warden),
            input: Some(input),
            output,
            last_words,
            is_choked: false,
            is_sound: true,
        };
        if let (Some(stdin), Some(stdout), Some(stderr)) = pipes {
            thread::Builder::new().spawn(move || write_lines(stdin, &messages))?;
            thread::Builder::new().spawn(move || read_lines(stdout, &lines))?;
            thread::Builder::new().spawn(move || last.send(pass_on(stderr, &chatter)))?;
        }
        Ok(process)
    }

    pub fn is_running(&mut self) -> bool {
        matches!(self.child.try_wait(), Ok(None))
    }

    /// Never waits. A process that has died is found out by the next [`Process::receive`].
    pub fn send(&mut self, message: &serde_json::Value) {
        let sent = self.input.as_ref().map(|input| input.try_send(format!("{message}\n")));
        self.is_choked |= matches!(sent, Some(Err(mpsc::TrySendError::Full(_))));
    }

    /// A line that nothing has asked for, which would otherwise be taken for the next answer.
    pub fn check_silence(&mut self) -> Result<(), Failure> {
        let spare = self.output.try_recv().ok();
        spare.map_or(Ok(()), |line| Err(Failure::Nonsense(format!("it wrote out of turn: {}", excerpt(&line)))))
    }

    pub fn receive(&mut self, deadline: Instant) -> Result<Vec<u8>, Failure> {
        let left = deadline.checked_duration_since(Instant::now()).ok_or(Failure::Hang)?;
        match self.output.recv_timeout(left) {
            _ if self.is_choked => Err(Failure::Flood("it writes without reading the replies".into())),
            Ok(line) if line.len() as u64 >= LONGEST_LINE => {
                Err(Failure::Flood(format!("a line of more than {LONGEST_LINE} bytes")))
            }
            Ok(line) => Ok(line),
            Err(RecvTimeoutError::Timeout) => Err(Failure::Hang),
            Err(RecvTimeoutError::Disconnected) => Err(Failure::Crash),
        }
    }

    fn wait_briefly(&mut self) -> Option<std::process::ExitStatus> {
        let started = Instant::now();
        while self.is_running() && started.elapsed() < GRACE {
            thread::sleep(Duration::from_millis(1));
        }
        self.child.try_wait().ok().flatten()
    }
}

impl Failure {
    /// The reason that is recorded. It starts with the kind of failure.
    pub fn explain(self, process: &mut Process, limit: Duration) -> String {
        process.is_sound = false;
        match self {
            // A child of its own may have kept its output open.
            Self::Hang if process.is_running() => {
                format!("timeout: no answer within {} ms. Does it flush its output?", limit.as_millis())
            }
            Self::Crash | Self::Hang => {
                let status = process.wait_briefly().map_or("it closed its output".into(), |status| status.to_string());
                let said = process.last_words.recv_timeout(GRACE).unwrap_or_default();
                format!("crash: {status}{}{said}", if said.is_empty() { "" } else { ", after: " })
            }
            Self::Flood(how) => format!("flood: {how}"),
            Self::Nonsense(what) => format!("nonsense: {what}"),
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.input = None;
        if self.is_sound {
            self.wait_briefly();
        }
        self.warden = None;
        // It may have ended already, and there is nothing more to be done if it cannot be reaped.
        let _ = (self.child.kill(), self.child.wait());
    }
}

fn write_lines(mut stdin: ChildStdin, messages: &Receiver<String>) -> io::Result<()> {
    messages.iter().try_for_each(|message| stdin.write_all(message.as_bytes()))
}

/// The next line, or as much of it as is allowed.
fn next_line(reader: &mut impl BufRead) -> Option<Vec<u8>> {
    let mut line = Vec::new();
    reader.take(LONGEST_LINE).read_until(b'\n', &mut line).ok().filter(|&length| length > 0).map(|_| line)
}

fn read_lines(stdout: ChildStdout, lines: &SyncSender<Vec<u8>>) {
    let mut reader = BufReader::new(stdout);
    while next_line(&mut reader).is_some_and(|line| lines.send(line).is_ok()) {}
}

/// Copies a process's standard error to this one's, up to the limit, and gives its last line.
fn pass_on(stderr: ChildStderr, chatter: &AtomicUsize) -> String {
    let (mut reader, mut last) = (BufReader::new(stderr), Vec::new());
    while let Some(line) = next_line(&mut reader) {
        let before = chatter.fetch_add(line.len(), Relaxed);
        let shown: &[u8] = match before + line.len() {
            ..MOST_CHATTER => &line,
            _ if before < MOST_CHATTER => b"(The rest of this agent's standard error is left out.)\n",
            _ => b"",
        };
        // A closed standard error is no reason to stop reading.
        let _ = io::stderr().write_all(shown);
        last = if line.trim_ascii().is_empty() { last } else { line };
    }
    excerpt(&last)
}
