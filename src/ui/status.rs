//! How a command ended.

/// Its number is the exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Done = 0,
    DoesNotPass = 1,
    Error = 2,
}

impl Status {
    pub fn of_work(passed: bool) -> Self {
        if passed {
            Self::Done
        } else {
            Self::DoesNotPass
        }
    }
}
