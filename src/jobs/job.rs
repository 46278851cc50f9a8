//! Work that has been started, and gives one result.

use std::{
    pin::{Pin, pin},
    sync::Mutex,
    task::{Context, Poll, Waker},
    thread::{self, JoinHandle},
    time::Duration,
};

use anyhow::anyhow;

use super::Control;
use crate::platform::{Runner, clock::Instant};

/// What a job without a thread gets of each frame.
const SLICE: Duration = Duration::from_millis(4);

type Work<T> = Pin<Box<dyn Future<Output = anyhow::Result<T>> + Send>>;

enum State<T> {
    OnThread(JoinHandle<anyhow::Result<T>>),
    /// Behind a lock only so that a job can be shared among threads, as the engine's resources are.
    InSlices(Mutex<Work<T>>),
}

/// Dropping it cancels the work.
pub struct Job<T> {
    control: Control,
    /// There is none once the result has been taken.
    state: Option<State<T>>,
}

/// Does work here and now. It never waits for anything but its own next slice, so no waker is needed.
pub fn block_on<T>(work: impl Future<Output = T>) -> T {
    let mut work = pin!(work);
    loop {
        if let Poll::Ready(result) = work.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return result;
        }
    }
}

impl<T: Send + 'static> Job<T> {
    pub fn start<F>(runner: Runner, work: impl FnOnce(Control) -> F) -> Self
    where
        F: Future<Output = anyhow::Result<T>> + Send + 'static,
    {
        Self::under(Control::new(runner, || false), work)
    }

    pub(super) fn under<F>(control: Control, work: impl FnOnce(Control) -> F) -> Self
    where
        F: Future<Output = anyhow::Result<T>> + Send + 'static,
    {
        let work: Work<T> = Box::pin(work(control.clone()));
        let state = match control.runner() {
            Runner::Threads => State::OnThread(thread::spawn(|| block_on(work))),
            Runner::Slices => State::InSlices(Mutex::new(work)),
        };
        Self {
            control,
            state: Some(state),
        }
    }

    pub fn control(&self) -> &Control {
        &self.control
    }

    /// Call it once a frame. It gives the result once.
    pub fn poll(&mut self) -> Option<anyhow::Result<T>> {
        self.advance(Some(Instant::now() + SLICE))
    }

    /// Polls the job in a slot, if there is one, and empties the slot when it has ended.
    pub fn take_result(slot: &mut Option<Self>) -> Option<anyhow::Result<T>> {
        let result = slot.as_mut()?.poll()?;
        *slot = None;
        Some(result)
    }

    pub(super) fn advance(&mut self, deadline: Option<Instant>) -> Option<anyhow::Result<T>> {
        match self.state.as_mut()? {
            State::OnThread(thread) if thread.is_finished() => Some(self.wait()),
            State::OnThread(_) => None,
            State::InSlices(work) => {
                self.control.set_deadline(deadline);
                let work = work.get_mut().expect("the lock is never taken");
                let Poll::Ready(result) =
                    work.as_mut().poll(&mut Context::from_waker(Waker::noop()))
                else {
                    return None;
                };
                self.state = None;
                Some(result)
            }
        }
    }

    /// Finishes the work, however long that takes.
    pub fn wait(&mut self) -> anyhow::Result<T> {
        match self.state.take() {
            Some(State::OnThread(thread)) => thread
                .join()
                .unwrap_or_else(|_| Err(anyhow!("the work ended in a fault of the program"))),
            Some(State::InSlices(work)) => {
                self.control.set_deadline(None);
                block_on(work.into_inner().expect("the lock is never taken"))
            }
            None => Err(anyhow!("the result was already taken")),
        }
    }
}

impl<T> Drop for Job<T> {
    fn drop(&mut self) {
        self.control.cancel();
    }
}
