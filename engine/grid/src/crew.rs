//! Shares a kernel's bands of rows among threads.

use std::sync::{Mutex, TryLockError};

/// A band smaller than this is done before another thread would have started on it.
const CELLS_PER_BAND: usize = 1 << 16;
/// More than one each, so that a thread that starts late is not waited for.
const BANDS_PER_THREAD: usize = 4;

/// How many rows to put in each band, of so many with so many cells to work on in all.
pub(crate) fn rows_per_band(rows: usize, cells: usize) -> usize {
    let bands = (cells / CELLS_PER_BAND).clamp(1, BANDS_PER_THREAD * rayon::current_num_threads());
    rows.div_ceil(bands).max(1)
}

/// Does the work for each band. The caller takes part: a parallel iterator would put it to sleep, and waking it takes
/// as long as a kernel does.
pub(crate) fn share<B: Send>(bands: impl ExactSizeIterator<Item = B>, work: impl Fn(B) + Sync) {
    let threads = bands.len().min(rayon::current_num_threads());
    if threads < 2 {
        return bands.for_each(work);
    }
    let bands: Vec<_> = bands.map(|band| Mutex::new(Some(band))).collect();
    // Each thread begins with the bands that it had last time, which are in its cache, and then helps from the far end.
    let take_bands = |thread: usize| {
        let (others, own) = bands.split_at(thread * bands.len() / threads);
        let (own, later) = own.split_at(bands.len() / threads);
        let order = own.iter().chain(later.iter().rev()).chain(others.iter().rev());
        for mut band in order.filter_map(|band| band.try_lock().ok()) {
            band.take().into_iter().for_each(&work);
        }
    };
    rayon::in_place_scope(|scope| {
        (1..threads).for_each(|thread| scope.spawn(move |_| take_bands(thread)));
        take_bands(0);
        while bands.iter().any(|band| matches!(band.try_lock(), Err(TryLockError::WouldBlock))) {
            std::thread::yield_now();
        }
    });
}
