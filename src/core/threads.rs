//! Pools of threads.

use crate::error::Error;

pub fn pool(threads: usize) -> Result<rayon::ThreadPool, Error> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(|cause| Error::Resources(format!("cannot start {threads} threads: {cause}")))
}
