//! Stopping work from another thread, or when its time is up.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

/// A wish to stop the work at hand.
#[derive(Clone, Default)]
pub struct Cancel {
    pub flag: Arc<AtomicBool>,
    deadline: Option<Instant>,
}

#[derive(Debug, thiserror::Error)]
#[error("stopped")]
pub struct Cancelled;

impl Cancel {
    pub fn check(&self) -> Result<(), Cancelled> {
        let is_overdue = self
            .deadline
            .is_some_and(|deadline| Instant::now() >= deadline);
        if is_overdue || self.flag.load(Ordering::Relaxed) {
            Err(Cancelled)
        } else {
            Ok(())
        }
    }

    /// The same wish, which also comes by itself when the time is up.
    pub fn within(&self, time: Option<Duration>) -> Self {
        Self {
            flag: Arc::clone(&self.flag),
            deadline: time.map(|time| Instant::now() + time),
        }
    }

    pub fn clear(&self) {
        self.flag.store(false, Ordering::Relaxed);
    }
}
