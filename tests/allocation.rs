//! Nothing is allocated per node: a hundred times the nodes take hardly more allocations.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use anyboard::{Analyser, Limits, Position};

struct Counting;

static ALLOCATIONS: AtomicU64 = AtomicU64::new(0);

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every call goes unchanged to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.fetch_add(1, Relaxed);
        // SAFETY: the caller's promises are the ones that `System` needs.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(pointer, layout) }
    }
}

fn allocations_of<T>(work: impl FnOnce() -> T) -> u64 {
    let before = ALLOCATIONS.load(Relaxed);
    work();
    ALLOCATIONS.load(Relaxed) - before
}

#[test]
fn search_and_perft_allocate_nothing_per_node() {
    for game in ["chess", "space-hex61", "space-radial37"] {
        let start = Position::start(game).unwrap();
        let (mut analyser, mut limits) = (Analyser::new(1, 1).unwrap(), Limits::default());
        analyser.evaluate(&start);
        let [short, long] = [3_000, 300_000].map(|nodes| {
            limits.nodes = Some(nodes);
            allocations_of(|| analyser.analyse(&start, &limits))
        });
        assert!(long < short + 300, "{game}: {short} and {long}");
        let [shallow, deep] = [3, 5].map(|depth| allocations_of(|| start.perft(depth)));
        assert!(deep < shallow + 300, "{game}: {shallow} and {deep}");
    }
}
