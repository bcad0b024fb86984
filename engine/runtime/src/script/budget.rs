//! How much a script may do in one tick. Steps (calls, loop turns and engine work) are counted, which gives the same
//! verdict on every machine; a coarse clock backs the count up against steps that are slow in themselves.
//!
//! A call into another mod gets a budget of its own, and what it uses is then charged to its caller. So a library is
//! never suspended for being called too often, and a caller is never suspended for a library's endless loop.

use std::cell::{Cell, RefCell};
use std::sync::Once;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use modstead_content::Diagnostic;

/// The steps that a mod may take in one tick.
pub(super) const MAX_STEPS: u64 = 50_000_000;
const PULSE: Duration = Duration::from_millis(20);
/// The time that a mod may take in one tick, in pulses: 1.5 seconds.
const MAX_PULSES: u64 = 75;
/// The most that a VM may hold after a full collection.
pub(super) const MAX_LIVE_BYTES: usize = 256 << 20;
/// The most that a VM may hold at any moment, garbage included.
pub(super) const MAX_BYTES: usize = 4 * MAX_LIVE_BYTES;

/// Advanced by a thread of its own, so that reading it costs a script nothing, and a sleeping machine is not charged.
static PULSES: AtomicU64 = AtomicU64::new(0);

thread_local! {
    static STEPS: Cell<u64> = const { Cell::new(0) };
    /// Pulses that a suspended mod used, which its callers do not pay for.
    static FORGIVEN: Cell<u64> = const { Cell::new(0) };
    static ROUND: Cell<u64> = const { Cell::new(0) };
    /// The address of the budget of the innermost running script; 0 for none.
    static CURRENT: Cell<usize> = const { Cell::new(0) };
}

/// Starts a new tick, frame or command, in which every mod has its whole budget again.
pub(crate) fn renew_budgets() {
    ROUND.set(ROUND.get() + 1);
}

pub(super) fn round() -> u64 {
    ROUND.get()
}

pub(super) fn charge(steps: u64) {
    STEPS.set(STEPS.get() + steps);
}

#[derive(Clone, Copy, Default)]
struct Usage {
    steps: u64,
    pulses: u64,
}

impl Usage {
    fn now() -> Self {
        Self { steps: STEPS.get(), pulses: PULSES.load(Ordering::Relaxed) - FORGIVEN.get() }
    }
}

#[derive(Default)]
pub(crate) struct Budget {
    deadline: Cell<Usage>,
    /// With the round that it was used in.
    used: Cell<(u64, Usage)>,
    overrun: Cell<bool>,
    /// Why it was overrun, until that is reported.
    pub(super) verdict: RefCell<Option<Diagnostic>>,
}

impl Budget {
    /// Runs a call into the budget's VM.
    pub(super) fn meter<T>(&self, body: impl FnOnce() -> T) -> T {
        static CLOCK: Once = Once::new();
        CLOCK.call_once(|| {
            std::thread::spawn(|| {
                loop {
                    std::thread::sleep(PULSE);
                    PULSES.fetch_add(1, Ordering::Relaxed);
                }
            });
        });
        let caller = CURRENT.replace(std::ptr::from_ref(self).addr());
        if caller == CURRENT.get() {
            return body();
        }
        let (start, (round, used)) = (Usage::now(), self.used.get());
        let used = if caller == 0 && round == ROUND.get() { used } else { Usage::default() };
        let outer = self.deadline.replace(Usage {
            steps: start.steps + MAX_STEPS.saturating_sub(used.steps),
            pulses: start.pulses + MAX_PULSES.saturating_sub(used.pulses),
        });
        let result = body();
        let end = Usage::now();
        self.deadline.set(outer);
        CURRENT.set(caller);
        if self.is_overrun() {
            STEPS.set(start.steps);
            FORGIVEN.set(FORGIVEN.get() + (end.pulses - start.pulses));
        } else if caller == 0 {
            let total =
                Usage { steps: used.steps + end.steps - start.steps, pulses: used.pulses + end.pulses - start.pulses };
            self.used.set((ROUND.get(), total));
        }
        result
    }

    /// Counts one step, and says whether the script may go on.
    pub(super) fn step(&self) -> bool {
        charge(1);
        let (now, deadline) = (Usage::now(), self.deadline.get());
        now.steps <= deadline.steps && now.pulses <= deadline.pulses && !self.overrun.get()
    }

    pub(crate) fn is_overrun(&self) -> bool {
        self.overrun.get()
    }

    /// Stops the VM for good. Only the first reason is kept.
    pub(super) fn overrun(&self, reason: impl FnOnce() -> Diagnostic) {
        if !self.overrun.replace(true) {
            self.verdict.replace(Some(reason()));
        }
    }

    pub(super) fn pardon(&self) {
        self.overrun.set(false);
    }
}
