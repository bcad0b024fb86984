//! How much a script may do. Steps (calls, loop turns and engine work) are counted, which gives the same verdict on
//! every machine; a coarse clock backs the count up against steps that are slow in themselves.
//!
//! A budget is a bucket: large enough for a burst such as making a map, and refilled by a tenth of it each tick, so
//! that no mod can hold the game just short of frozen.
//!
//! A call into another mod gets a budget of its own, and what it uses is then charged to its caller. So a library is
//! never suspended for being called too often, and a caller is never suspended for a library's endless loop.

use std::cell::{Cell, RefCell};
use std::sync::Once;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use modstead_content::Diagnostic;

const PULSE: Duration = Duration::from_millis(20);
/// 1.5 seconds.
const FULL: Usage = Usage { steps: 50_000_000, pulses: 75 };
const REFILL: Usage = Usage { steps: 5_000_000, pulses: 8 };

/// The most that a VM may hold after a full collection.
pub(super) const MAX_LIVE_BYTES: usize = 256 << 20;
/// The most that a VM may hold at any moment, garbage included.
pub(super) const MAX_BYTES: usize = 3 * MAX_LIVE_BYTES;

/// Advanced by a thread of its own, so that reading it costs a script nothing, and a sleeping machine is not charged.
static PULSES: AtomicU64 = AtomicU64::new(0);

/// What the scripts on one thread have used so far.
struct Meter {
    steps: Cell<u64>,
    /// Pulses that no running script pays for, such as those that a suspended mod used.
    forgiven: Cell<u64>,
    /// The deadline of the innermost running script.
    deadline: Cell<Usage>,
    /// Set from an overrun until the outermost call ends, as a script further out may be of the same mod.
    tripped: Cell<bool>,
    /// The address of the budget of the innermost running script; 0 for none.
    current: Cell<usize>,
    /// Counts every tick, command and frame.
    round: Cell<u64>,
    /// The same without frames, which the game's own scripts must not depend on.
    game_round: Cell<u64>,
    /// The steps as this round began.
    round_start: Cell<u64>,
}

thread_local! {
    static METER: Meter = const { Meter {
        steps: Cell::new(0),
        forgiven: Cell::new(0),
        deadline: Cell::new(Usage { steps: 0, pulses: 0 }),
        tripped: Cell::new(false),
        current: Cell::new(0),
        round: Cell::new(0),
        game_round: Cell::new(0),
        round_start: Cell::new(0),
    } };
}

impl Meter {
    fn now(&self) -> Usage {
        Usage { steps: self.steps.get(), pulses: PULSES.load(Ordering::Relaxed) - self.forgiven.get() }
    }

    fn is_past(&self, deadline: Usage) -> bool {
        let now = self.now();
        now.steps > deadline.steps || now.pulses > deadline.pulses
    }

    fn start_round(&self, refills: u64, game_refills: u64) {
        self.round.update(|round| round + refills);
        self.game_round.update(|round| round + game_refills);
        self.round_start.set(self.steps.get());
    }
}

/// Starts a tick or a command.
pub(crate) fn start_round() {
    METER.with(|meter| meter.start_round(1, 1));
}

/// Starts a frame, which refills only the panels' budgets.
pub(crate) fn start_frame() {
    METER.with(|meter| meter.start_round(1, 0));
}

/// Starts a round in which every mod has its whole budget.
pub(crate) fn fill_budgets() {
    METER.with(|meter| meter.start_round(FULL.pulses, FULL.pulses));
}

pub(super) fn round() -> u64 {
    METER.with(|meter| meter.round.get())
}

#[inline]
pub(super) fn charge(steps: u64) {
    METER.with(|meter| meter.steps.update(|sum| sum.saturating_add(steps)));
}

/// Runs engine work that only a cache's miss causes. It is free, so that a cache never changes a verdict.
pub(super) fn uncharged<T>(body: impl FnOnce() -> T) -> T {
    let before = METER.with(|meter| meter.steps.get());
    let result = body();
    METER.with(|meter| meter.steps.set(before));
    result
}

/// Runs engine work that only a cold cache causes, off the running script's clock. A script must not be able to cause
/// it at will.
pub fn unclocked<T>(body: impl FnOnce() -> T) -> T {
    let before = METER.with(Meter::now).pulses;
    let result = body();
    METER.with(|meter| meter.forgiven.set(meter.forgiven.get() + meter.now().pulses.saturating_sub(before)));
    result
}

/// Counts a piece of long work in the engine, and says whether the script that asked for it, if any, may go on.
pub(crate) fn spend(steps: u64) -> bool {
    METER.with(|meter| {
        meter.current.get() == 0 || {
            charge(steps);
            !meter.is_past(meter.deadline.get())
        }
    })
}

/// Counts one step, and says whether the running script's budget needs a closer look.
#[inline]
pub(super) fn count_step() -> bool {
    METER.with(|meter| {
        meter.steps.update(|sum| sum + 1);
        meter.is_past(meter.deadline.get()) || meter.tripped.get()
    })
}

#[derive(Clone, Copy, Default)]
struct Usage {
    steps: u64,
    pulses: u64,
}

impl Usage {
    fn with(self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        Self { steps: combine(self.steps, other.steps), pulses: combine(self.pulses, other.pulses) }
    }
}

/// Whose time a call takes.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Account {
    /// A tick's or a command's.
    Game,
    /// A frame's.
    Panels,
    /// A game script's, for a frame. It leaves no mark, so that a game is the same with a window and without.
    Unkept,
}

#[derive(Default)]
pub(crate) struct Budget {
    /// While its VM is anywhere on the stack. A call back into it gets no new one.
    deadline: Cell<Option<Usage>>,
    /// What was missing from the bucket as of a round.
    spent: Cell<(u64, Usage)>,
    /// Where a replay stops it, as the recorded game did.
    last_step: Cell<Option<u64>>,
    overrun: Cell<bool>,
    /// Why it was overrun and how many steps into the round, until that is reported.
    pub(super) verdict: RefCell<Option<(Diagnostic, u64)>>,
}

impl Budget {
    /// Runs a call into the budget's VM.
    pub(super) fn meter<T>(&self, account: Account, body: impl FnOnce() -> T) -> T {
        static CLOCK: Once = Once::new();
        CLOCK.call_once(|| {
            std::thread::spawn(|| {
                loop {
                    std::thread::sleep(PULSE);
                    PULSES.fetch_add(1, Ordering::Relaxed);
                }
            });
        });
        METER.with(|meter| {
            let caller = meter.current.replace(std::ptr::from_ref(self).addr());
            if caller == meter.current.get() {
                return body();
            }
            let round = if account == Account::Panels { &meter.round } else { &meter.game_round }.get();
            let (start, (last_round, spent), is_kept) =
                (meter.now(), self.spent.get(), caller == 0 && account != Account::Unkept);
            let refilled = |spent: u64, refill: u64| spent.saturating_sub(refill.saturating_mul(round - last_round));
            let spent = if is_kept { spent.with(REFILL, refilled) } else { Usage::default() };
            let outer = self.deadline.get();
            let mut deadline =
                outer.unwrap_or_else(|| start.with(FULL.with(spent, u64::saturating_sub), u64::saturating_add));
            if let Some(last_step) = self.last_step.get() {
                // A replay may be slower than the recorded game, and must still get as far.
                deadline = Usage { steps: deadline.steps.min(last_step), pulses: start.pulses + 20 * FULL.pulses };
            }
            self.deadline.set(Some(deadline));
            let callers_deadline = meter.deadline.replace(deadline);

            let result = body();

            let used = meter.now().with(start, u64::saturating_sub);
            self.deadline.set(outer);
            meter.deadline.set(callers_deadline);
            meter.current.set(caller);
            meter.tripped.update(|tripped| tripped && caller != 0);
            if self.is_overrun() {
                meter.steps.set(start.steps);
                meter.forgiven.update(|forgiven| forgiven + used.pulses);
            } else if is_kept {
                self.spent.set((round, spent.with(used, u64::saturating_add)));
            }
            result
        })
    }

    /// From within a call, runs the game as if no script were running. The call pays for none of it.
    pub(crate) fn aside<T>(&self, body: impl FnOnce() -> T) -> T {
        METER.with(|meter| {
            let (start, current, deadline) = (meter.now(), meter.current.replace(0), self.deadline.take());
            let result = body();
            meter.steps.set(start.steps);
            meter.forgiven.update(|forgiven| forgiven + meter.now().pulses.saturating_sub(start.pulses));
            meter.current.set(current);
            meter.deadline.set(deadline.unwrap_or_default());
            meter.tripped.set(self.is_overrun());
            self.deadline.set(deadline);
            result
        })
    }

    /// Whether the script must stop.
    pub(super) fn is_spent(&self) -> bool {
        self.overrun.get() || self.deadline.get().is_some_and(|deadline| METER.with(|meter| meter.is_past(deadline)))
    }

    /// Whether the bucket was mostly empty when the running call began.
    pub(super) fn was_low(&self) -> bool {
        let (_, spent) = self.spent.get();
        spent.steps > FULL.steps / 2 || spent.pulses > FULL.pulses / 2
    }

    pub(crate) fn is_overrun(&self) -> bool {
        self.overrun.get()
    }

    /// Stops the VM for good. Only the first reason is kept.
    pub(super) fn overrun(&self, reason: impl FnOnce() -> Diagnostic) {
        METER.with(|meter| {
            meter.tripped.set(meter.current.get() != 0);
            if !self.overrun.replace(true) {
                self.verdict.replace(Some((reason(), meter.steps.get().saturating_sub(meter.round_start.get()))));
            }
        });
    }

    /// Has the VM overrun so many steps into the next round.
    pub(super) fn stop_after(&self, steps: u64) {
        self.last_step.set(Some(METER.with(|meter| meter.steps.get()) + steps.saturating_sub(1)));
    }

    /// Lets a suspended VM run for the length of `body`.
    pub(super) fn paroled<T>(&self, body: impl FnOnce() -> T) -> T {
        let (overrun, last_step) = (self.overrun.replace(false), self.last_step.take());
        let result = body();
        self.overrun.update(|again| again || overrun);
        self.last_step.set(last_step);
        result
    }
}
