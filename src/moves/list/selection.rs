//! The verdicts on the runs of one list, of which `--disks` may pick some.

use super::run::ListRun;
use super::run_verdict::RunVerdict;
use super::task::Task;
use crate::moves::read::Layout;
use anyhow::Result;

#[derive(Default)]
pub struct RunSelection {
    /// The first of each verdict for each size, so that no number of runs fills the memory.
    picked: Vec<RunVerdict>,
    /// Should no run have a size that was asked for, the nearest is held to that size. It comes with how far off it is.
    nearest: Option<(u8, RunVerdict)>,
    pub runs: u64,
    pub runs_picked: u64,
}

impl RunSelection {
    pub fn add(&mut self, mut run: ListRun, task: &Task, layout: &Layout) -> Result<()> {
        self.runs += 1;
        let size = if task.sizes().is_some() {
            run.intended_size(task)
        } else {
            run.size()
        };
        // A few disks that go to and fro under a picture of more are no long solution of a smaller puzzle.
        let is_under_the_picture = self.runs == 1 && task.rules.is_classic();
        let size = match layout.opening_tower {
            Some(height) if is_under_the_picture && run.is_longer_than_needed() => size.max(height),
            _ => size,
        };
        let disks = task
            .sizes()
            .map_or(size, |sizes| size.clamp(sizes.smallest, sizes.largest));
        let run_verdict = run.conclude(task, layout, disks)?;
        let distance = disks.abs_diff(size);
        if distance == 0 {
            self.runs_picked += 1;
            let key = |run_verdict: &RunVerdict| {
                (
                    run_verdict.outcome.puzzle.disks(),
                    run_verdict.outcome.verdict,
                )
            };
            if self
                .picked
                .iter()
                .all(|other| key(other) != key(&run_verdict))
            {
                self.picked.push(run_verdict);
            }
        } else if self
            .nearest
            .as_ref()
            .is_none_or(|&(least, _)| distance < least)
        {
            self.nearest = Some((distance, run_verdict));
        }
        Ok(())
    }

    /// The smallest first.
    pub fn into_rulings(mut self) -> Vec<RunVerdict> {
        self.picked
            .sort_by_key(|run_verdict| run_verdict.outcome.puzzle.disks());
        if self.picked.is_empty() {
            self.nearest
                .into_iter()
                .map(|(_, run_verdict)| run_verdict)
                .collect()
        } else {
            self.picked
        }
    }
}
