//! Runs jobs side by side on scoped threads.

use std::thread;

/// Runs `work` on the first job here and on each other job in a thread of its own.
///
/// Jobs for which the system refuses a thread are dropped, so any one job must be able to finish
/// the whole task.
pub(crate) fn run<J: Send, R: Send>(
    mut jobs: impl Iterator<Item = J>,
    work: impl Fn(J) -> R + Sync,
) -> Vec<R> {
    let first = jobs.next();
    thread::scope(|scope| {
        let spawn = |job| thread::Builder::new().spawn_scoped(scope, || work(job)).ok();
        let others: Vec<_> = jobs.map_while(spawn).collect();
        let joined = others
            .into_iter()
            .map(|other| other.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        first.map(&work).into_iter().chain(joined).collect()
    })
}
