//! The learning platforms, and what they tell about a student and a hand-in.

use jiff::civil::DateTime;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Platform {
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
}

/// A student as their platform knows them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Account {
    pub platform: Platform,
    pub name: String,
    /// What its gradebook knows them by, where the download tells.
    pub id: Option<String>,
    /// The start of a name under which it takes a file back for them.
    pub return_address: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Timing {
    Unknown,
    OnTime,
    Late,
    At(DateTime),
}

/// How something was handed in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HandInMethod {
    Upload,
    /// Typed into the platform's form, and kept as a web page.
    Form,
    Receipt,
}
