//! Parts of a job that run beside it, and hand it items as they make them.

use std::sync::mpsc::{self, Receiver, SyncSender};

use super::{Cancelled, Control, Job, control::end_slice};
use crate::platform::Runner;

pub struct Feed<T> {
    items: Receiver<T>,
    workers: Vec<Job<()>>,
    control: Control,
}

/// A worker's end of a feed.
pub struct Outlet<T> {
    items: SyncSender<T>,
    pub control: Control,
}

impl<T> Outlet<T> {
    pub async fn send(&self, item: T) -> Result<(), Cancelled> {
        self.items.send(item).map_err(|_| Cancelled)?;
        // Without threads, nobody could take from a full channel, so each item is taken before the next is made.
        end_slice().await;
        Ok(())
    }
}

impl<T: Send + 'static> Feed<T> {
    /// Up to `ahead` items wait to be taken. Without threads there is one worker, whatever `workers` says.
    pub fn start<F>(
        control: &Control,
        workers: usize,
        ahead: usize,
        mut work: impl FnMut(Outlet<T>) -> F,
    ) -> Self
    where
        F: Future<Output = anyhow::Result<()>> + Send + 'static,
    {
        let (sender, items) = mpsc::sync_channel(ahead.max(1));
        let count = match control.runner() {
            Runner::Threads => workers,
            Runner::Slices => 1,
        };
        let start = |_| {
            let items = sender.clone();
            Job::under(control.child(), |control| work(Outlet { items, control }))
        };
        Self {
            items,
            workers: (0..count).map(start).collect(),
            control: control.clone(),
        }
    }

    /// The next item. After the last comes the error that stopped a worker, if one did.
    pub async fn next(&mut self) -> anyhow::Result<Option<T>> {
        if self.control.runner() == Runner::Threads {
            if let Ok(item) = self.items.recv() {
                return Ok(Some(item));
            }
            self.workers
                .drain(..)
                .try_for_each(|mut worker| worker.wait())?;
            return Ok(None);
        }
        while let Some(worker) = self.workers.first_mut() {
            self.control.rest().await?;
            if let Some(result) = worker.advance(self.control.deadline()) {
                self.workers.clear();
                result?;
            }
            if let Ok(item) = self.items.try_recv() {
                return Ok(Some(item));
            }
        }
        Ok(None)
    }
}
