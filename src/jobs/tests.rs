use std::thread;

use super::*;
use crate::platform::{Runner, clock::Instant};

/// Adds up the numbers that a feed makes, and tells on which thread the last was made.
fn summing(runner: Runner, last: u64) -> Job<(u64, thread::ThreadId)> {
    Job::start(runner, |control| async move {
        let mut numbers = Feed::start(&control, 1, 2, |outlet| async move {
            for number in 1..=last {
                outlet.control.rest().await?;
                outlet.send((number, thread::current().id())).await?;
            }
            Ok(())
        });
        let mut sum = 0;
        let mut maker = thread::current().id();
        while let Some((number, thread)) = numbers.next().await? {
            sum += number;
            maker = thread;
        }
        Ok((sum, maker))
    })
}

#[test]
fn work_gives_the_same_result_on_threads_and_in_slices_with_none() {
    let here = thread::current().id();
    let (sum, maker) = summing(Runner::Threads, 100).wait().unwrap();
    assert!(sum == 5050 && maker != here);
    assert_eq!(summing(Runner::Slices, 100).wait().unwrap(), (5050, here));
}

#[test]
fn a_slice_ends_at_its_deadline_and_the_work_goes_on_in_the_next() {
    let mut job = Job::start(Runner::Slices, |control| async move {
        for done in 1..=3 {
            control.report(done);
            control.rest().await?;
        }
        Ok(())
    });
    for done in 1..=3 {
        assert!(job.advance(Some(Instant::now())).is_none());
        assert_eq!(job.control().done(), done);
    }
    assert!(job.poll().is_some_and(|result| result.is_ok()));
}

#[test]
fn cancelling_stops_the_work_and_its_workers() {
    for runner in [Runner::Threads, Runner::Slices] {
        let mut job = summing(runner, u64::MAX);
        assert!(job.poll().is_none());
        job.control().cancel();
        assert!(job.wait().unwrap_err().is::<Cancelled>());
    }
}
