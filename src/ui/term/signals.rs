//! Ctrl-C and requests to terminate. They end the process at once, except while something must be tidied up first.

use crate::system::process::{Cancel, platform};
use signal_hook::{consts::SIGINT, flag};
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

pub struct Signals {
    pub cancel: Cancel,
    interrupt_kills: Arc<AtomicBool>,
    termination_kills: Arc<AtomicBool>,
    /// The number of the signal that asked us to terminate, or 0.
    termination: Arc<AtomicUsize>,
}

/// While it lives, signals only set the cancel flag.
pub struct SignalGuard<'a> {
    /// Each flag that was turned off, with its value before.
    before: Vec<(&'a AtomicBool, bool)>,
}

impl Signals {
    pub fn install() -> io::Result<Self> {
        let armed = || Arc::new(AtomicBool::new(true));
        let signals = Self {
            cancel: Cancel::default(),
            interrupt_kills: armed(),
            termination_kills: armed(),
            termination: Arc::default(),
        };
        flag::register_conditional_default(SIGINT, Arc::clone(&signals.interrupt_kills))?;
        flag::register(SIGINT, Arc::clone(&signals.cancel.flag))?;
        for &signal in platform::TERMINATION_SIGNALS {
            flag::register_conditional_default(signal, Arc::clone(&signals.termination_kills))?;
            flag::register_usize(signal, Arc::clone(&signals.termination), signal as usize)?;
            flag::register(signal, Arc::clone(&signals.cancel.flag))?;
        }
        Ok(signals)
    }

    pub fn catch_interrupts(&self) -> SignalGuard<'_> {
        SignalGuard::over([&*self.interrupt_kills])
    }

    pub fn catch_all(&self) -> SignalGuard<'_> {
        SignalGuard::over([&*self.interrupt_kills, &*self.termination_kills])
    }

    pub fn must_terminate(&self) -> bool {
        self.termination.load(SeqCst) != 0
    }

    /// What a shell reports for a process that was ended by the signal we caught.
    pub fn exit_status(&self) -> u8 {
        let signal = match self.termination.load(SeqCst) {
            0 => SIGINT as u8,
            signal => signal as u8,
        };
        128 + signal
    }
}

impl<'a> SignalGuard<'a> {
    fn over(flags: impl IntoIterator<Item = &'a AtomicBool>) -> Self {
        Self {
            before: flags
                .into_iter()
                .map(|kills| (kills, kills.swap(false, SeqCst)))
                .collect(),
        }
    }
}

impl Drop for SignalGuard<'_> {
    fn drop(&mut self) {
        for &(kills, before) in &self.before {
            kills.store(before, SeqCst);
        }
    }
}
