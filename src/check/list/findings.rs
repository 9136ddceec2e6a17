//! The verdicts on the runs of one list, of which `--disks` may pick some.

use super::run::{Finding, Run};
use super::task::Task;
use crate::notation::read::Layout;
use anyhow::Result;

#[derive(Default)]
pub struct Findings {
    /// The first of each verdict for each size, so that no number of runs fills the memory.
    picked: Vec<Finding>,
    /// Should no run have a size that was asked for, the nearest is held to that size.
    nearest: Option<(u8, Finding)>,
    pub runs: u64,
    pub runs_picked: u64,
}

impl Findings {
    pub fn add(&mut self, mut run: Run, task: &Task, layout: &Layout) -> Result<()> {
        self.runs += 1;
        let size = if task.sizes().is_some() { run.intended_size(task) } else { run.size() };
        let disks = task.sizes().map_or(size, |sizes| size.clamp(sizes.smallest, sizes.largest));
        let finding = run.conclude(task, layout, disks)?;
        let distance = disks.abs_diff(size);
        if distance == 0 {
            self.runs_picked += 1;
            let key = |finding: &Finding| (finding.outcome.puzzle.disks(), finding.outcome.verdict);
            if self.picked.iter().all(|other| key(other) != key(&finding)) {
                self.picked.push(finding);
            }
        } else if self.nearest.as_ref().is_none_or(|&(least, _)| distance < least) {
            self.nearest = Some((distance, finding));
        }
        Ok(())
    }

    /// The smallest first.
    pub fn into_cases(mut self) -> Vec<Finding> {
        self.picked.sort_by_key(|finding| finding.outcome.puzzle.disks());
        if self.picked.is_empty() {
            self.nearest.into_iter().map(|(_, finding)| finding).collect()
        } else {
            self.picked
        }
    }
}
