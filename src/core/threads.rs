//! Pools of threads.

use crate::error::Error;

pub fn pool(threads: usize) -> Result<rayon::ThreadPool, Error> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(|cause| Error::Resources(format!("cannot start {threads} threads: {cause}")))
}

/// Works on the first item on this thread, and on the others on the pool's, if there is one.
pub fn share_out<T: Send>(pool: Option<&rayon::ThreadPool>, items: Vec<T>, work: &(dyn Fn(T) + Sync)) {
    let mut items = items.into_iter();
    let Some(pool) = pool else { return items.for_each(work) };
    pool.in_place_scope(|scope| {
        let first = items.next();
        items.for_each(|item| scope.spawn(|_| work(item)));
        first.map(work);
    });
}
