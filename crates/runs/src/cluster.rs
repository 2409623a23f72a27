//! Work that is done on other machines. A task is a text that holds all that it needs, so workers share no disk.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::{Error, Stop};

/// How many tasks wait for each worker, so that none is idle while a slow one holds up the order.
const BACKLOG: usize = 4;

/// Something that runs [`work`] on other machines, and runs a task again if its worker is lost.
pub trait Cluster: Sync {
    /// How many tasks it can run at once.
    fn capacity(&self) -> Result<usize, Error>;

    /// Hands over a task.
    fn submit(&self, task: String) -> Result<(), Error>;

    /// Waits a moment for the result of the oldest task that has not been collected.
    fn collect(&self) -> Result<Option<String>, Error>;
}

/// A piece of work that can be sent to another machine.
pub trait Task: Serialize + DeserializeOwned {
    /// Tells it from other kinds.
    const KIND: &str;
    /// What is sent back.
    type Output: Serialize + DeserializeOwned;

    /// Does it, on one thread.
    fn carry_out(self) -> Result<Self::Output, Error>;
}

#[derive(Serialize, Deserialize)]
struct Envelope<T> {
    version: String,
    #[serde(default)]
    kind: String,
    task: T,
}

/// Does the task in a text, if it is of this kind.
pub fn work<T: Task>(text: &str) -> Result<Option<String>, Error> {
    let Envelope { version, kind, .. } = read::<Envelope<serde::de::IgnoredAny>>(text)?;
    if version != env!("CARGO_PKG_VERSION") {
        return Err(Error::Cluster(format!("a worker has version {}, not {version}", env!("CARGO_PKG_VERSION"))));
    }
    if kind != T::KIND {
        return Ok(None);
    }
    write(&read::<Envelope<T>>(text)?.task.carry_out()?).map(Some)
}

fn read<T: DeserializeOwned>(text: &str) -> Result<T, Error> {
    serde_json::from_str(text).map_err(|cause| Error::Cluster(format!("a message cannot be read: {cause}")))
}

fn write(message: &impl Serialize) -> Result<String, Error> {
    serde_json::to_string(message).map_err(|cause| Error::Cluster(cause.to_string()))
}

/// Keeps a cluster busy, and gives back the results in the order of the tasks.
pub struct Queue<'a> {
    cluster: &'a dyn Cluster,
    stop: &'a Stop,
    waiting: usize,
}

impl<'a> Queue<'a> {
    /// With nothing handed over yet.
    pub fn new(cluster: &'a dyn Cluster, stop: &'a Stop) -> Self {
        Self { cluster, stop, waiting: 0 }
    }

    /// Tops up the cluster from `next`, and then waits for a result, unless there is none to come.
    pub fn result<T: Task>(
        &mut self,
        mut next: impl FnMut() -> Result<Option<T>, Error>,
    ) -> Result<Option<T::Output>, Error> {
        for _ in self.waiting..BACKLOG * self.cluster.capacity()?.max(1) {
            let Some(task) = next()? else { break };
            self.cluster.submit(write(&Envelope {
                version: env!("CARGO_PKG_VERSION").into(),
                kind: T::KIND.into(),
                task,
            })?)?;
            self.waiting += 1;
        }
        if self.waiting == 0 {
            return Ok(None);
        }
        self.waiting -= 1;
        loop {
            // Ctrl-C also reaches local workers, and what they then fail with is beside the point.
            let collected = self.cluster.collect();
            if let Some(result) = self.stop.check().and(collected)? {
                return read(&result).map(Some);
            }
        }
    }
}
