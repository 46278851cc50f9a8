//! What a job's work is told: when to rest, and when to stop.

use std::{
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    task::Poll,
};

use crate::platform::{Runner, clock::Instant};

#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("stopped")]
pub struct Cancelled;

struct Shared {
    runner: Runner,
    is_cancelled: AtomicBool,
    /// Ctrl-C, or the cancelling of the job that started this one.
    is_stopped_from_outside: Box<dyn Fn() -> bool + Send + Sync>,
    /// When the slice under way ends.
    deadline: Mutex<Option<Instant>>,
    done: AtomicU64,
    parts: AtomicU64,
}

#[derive(Clone)]
pub struct Control(Arc<Shared>);

impl Control {
    pub(super) fn new(
        runner: Runner,
        is_stopped: impl Fn() -> bool + Send + Sync + 'static,
    ) -> Self {
        Self(Arc::new(Shared {
            runner,
            is_cancelled: AtomicBool::new(false),
            is_stopped_from_outside: Box::new(is_stopped),
            deadline: Mutex::new(None),
            done: AtomicU64::new(0),
            parts: AtomicU64::new(0),
        }))
    }

    /// For work that the caller waits for, with `block_on`.
    pub fn until(is_stopped: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self::new(Runner::Threads, is_stopped)
    }

    /// For such work that nothing stops.
    pub fn unstoppable() -> Self {
        Self::until(|| false)
    }

    /// For a part of this work that runs beside it.
    pub(super) fn child(&self) -> Self {
        let parent = self.clone();
        Self::new(self.runner(), move || parent.is_cancelled())
    }

    pub(super) fn runner(&self) -> Runner {
        self.0.runner
    }

    pub fn cancel(&self) {
        self.0.is_cancelled.store(true, Relaxed);
    }

    pub fn is_cancelled(&self) -> bool {
        self.0.is_cancelled.load(Relaxed) || (self.0.is_stopped_from_outside)()
    }

    /// Tells how many parts of the work are done.
    pub fn report(&self, done: u64) {
        self.0.done.store(done, Relaxed);
    }

    /// Tells how many parts there are, for work that must begin before it knows.
    pub fn expect(&self, parts: u64) {
        self.0.parts.store(parts, Relaxed);
    }

    pub fn expected(&self) -> u64 {
        self.0.parts.load(Relaxed)
    }

    /// Of the parts that are expected.
    pub fn share_done(&self) -> f64 {
        self.done() as f64 / self.expected().max(1) as f64
    }

    pub fn done(&self) -> u64 {
        self.0.done.load(Relaxed)
    }

    pub(super) fn deadline(&self) -> Option<Instant> {
        *self
            .0
            .deadline
            .lock()
            .expect("nothing panics with the deadline locked")
    }

    pub(super) fn set_deadline(&self, deadline: Option<Instant>) {
        *self
            .0
            .deadline
            .lock()
            .expect("nothing panics with the deadline locked") = deadline;
    }

    /// Whether the work may go on without a rest.
    pub fn has_time(&self) -> bool {
        let is_slice_over = self.runner() == Runner::Slices
            && self
                .deadline()
                .is_some_and(|deadline| Instant::now() >= deadline);
        !is_slice_over && !self.is_cancelled()
    }

    /// Waits for the next slice if this one is over. Work calls it between its smallest steps.
    pub async fn rest(&self) -> Result<(), Cancelled> {
        if self.has_time() {
            return Ok(());
        }
        self.skip_frame().await
    }

    /// Gives up the rest of this slice, for work that waits on the browser.
    pub async fn skip_frame(&self) -> Result<(), Cancelled> {
        if !self.is_cancelled() {
            end_slice().await;
        }
        if self.is_cancelled() {
            Err(Cancelled)
        } else {
            Ok(())
        }
    }
}

/// Hands control back to whoever polls.
pub(super) async fn end_slice() {
    let mut has_yielded = false;
    std::future::poll_fn(|_| {
        if has_yielded {
            return Poll::Ready(());
        }
        has_yielded = true;
        Poll::Pending
    })
    .await;
}
