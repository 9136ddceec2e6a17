//! What the command line and the REPL both do.

pub mod animate;
pub mod assignment;
pub mod check;
pub mod edit;
pub mod export;
pub mod learn;
pub mod reports;
pub mod run;
pub mod step;

/// How a command ended. It is also the exit status.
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
