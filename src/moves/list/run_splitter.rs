//! Sorts the records of a list into runs.

use super::excerpt::{Excerpt, SourceText};
use super::run::{ListRun, ReadMove};
use super::selection::RunSelection;
use super::task::Task;
use crate::moves::read::{
    Counting, Item, Layout, ReadEvent, Skip, UnclearReason, WrittenMove, WrittenRoute,
};
use crate::puzzle::Peg;
use anyhow::Result;

/// What has come between the last move and the next.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    None,
    Blank,
    Heading,
}

/// A move that may start a new run, or take the next disk of the present one. The move after it will tell.
struct HeldMove {
    written: WrittenMove,
    excerpt: Excerpt,
    gap: Gap,
    doubt: Option<Excerpt>,
}

pub struct RunSplitter<'a> {
    task: &'a Task,
    layout: &'a Layout,
    moves_kept: usize,
    logs_moves: bool,
    current: Option<ListRun>,
    selection: RunSelection,
    gap: Gap,
    /// The first doubtful line since the last move.
    doubt: Option<Excerpt>,
    held: Option<HeldMove>,
    /// The first doubtful line that was passed over for standing outside the moves.
    passed_over: Option<Excerpt>,
}

impl<'a> RunSplitter<'a> {
    pub fn new(task: &'a Task, layout: &'a Layout, moves_kept: usize) -> Self {
        Self {
            task,
            layout,
            moves_kept,
            logs_moves: false,
            current: None,
            selection: RunSelection::default(),
            gap: Gap::None,
            doubt: None,
            held: None,
            passed_over: None,
        }
    }

    /// Has the run note every move as it was written, for `into_log`.
    pub fn logging_moves(self) -> Self {
        Self {
            logs_moves: true,
            ..self
        }
    }

    pub fn into_log(self) -> Vec<ReadMove> {
        self.current.and_then(|run| run.log).unwrap_or_default()
    }

    pub fn current(&self) -> Option<&ListRun> {
        self.current.as_ref()
    }

    #[inline]
    pub fn take(&mut self, item: &Item, at: SourceText) -> Result<()> {
        match (item, &mut self.current) {
            (Item::Move(written) | Item::MoveIfNext(written), Some(run))
                if self.gap == Gap::None && self.held.is_none() =>
            {
                run.play(written, at)
            }
            (Item::Move(written), _) | (Item::MoveIfFirst(written), None) => {
                self.take_after_gap(written, at)?
            }
            (Item::MoveIfNext(written), Some(run))
                if run.finished_on().is_none() || self.gap == Gap::None =>
            {
                self.take_after_gap(written, at)?
            }
            (Item::Ignored, _) => {}
            (Item::Blank, _) => self.gap = self.gap.max(Gap::Blank),
            (Item::Heading, _) => self.gap = Gap::Heading,
            (Item::Doubtful | Item::MoveIfFirst(_) | Item::MoveIfNext(_), _) => {
                self.gap = Gap::Heading;
                self.doubt.get_or_insert_with(|| at.excerpt());
            }
            (Item::Unclear(reason), _) => {
                if let Some(held) = self.held.take() {
                    self.play_held(held, false)?;
                }
                self.run(None).fail_to_read(*reason, at);
            }
        }
        Ok(())
    }

    /// After a record was taken, plays the lines behind it that are known already.
    #[inline]
    pub fn skip_repeat(&mut self, event: &ReadEvent) -> Skip {
        match (event.item, event.whole, &mut self.current) {
            (Item::Move(_), Some(line), Some(run)) if self.held.is_none() => {
                run.skip_repeat(event.line, line).unwrap_or_default()
            }
            _ => Skip::default(),
        }
    }

    /// The present run, or else a new one that starts with this move.
    fn run(&mut self, first: Option<&WrittenMove>) -> &mut ListRun {
        self.current.get_or_insert_with(|| {
            let mut run = ListRun::new(self.task, self.layout, first, self.moves_kept);
            run.log = self.logs_moves.then(Vec::new);
            run
        })
    }

    fn take_after_gap(&mut self, written: &WrittenMove, at: SourceText) -> Result<()> {
        let tower = self.current.as_ref().and_then(ListRun::finished_on);
        if let Some(held) = self.held.take() {
            // Had the held move taken the next disk, the finished tower would follow it now.
            self.play_held(held, source(written) != tower)?;
        }
        let gap = std::mem::replace(&mut self.gap, Gap::None);
        let doubt = self.doubt.take();
        let follows_a_finished_run = gap == Gap::Heading && tower.is_some();
        if follows_a_finished_run
            && has_a_stray_label(written)
            && let Some(run) = &mut self.current
        {
            run.fail_to_read(UnclearReason::OtherLabels, at);
        }
        let starts_a_run = match &self.current {
            None => true,
            Some(run) if !self.may_start_a_run(run, written, gap) => false,
            Some(run) if could_go_on(run, written) => {
                self.held = Some(HeldMove {
                    written: written.clone(),
                    excerpt: at.excerpt(),
                    gap,
                    doubt,
                });
                return Ok(());
            }
            Some(_) => true,
        };
        self.play(written, at, starts_a_run, doubt)
    }

    fn may_start_a_run(&self, last_run: &ListRun, written: &WrittenMove, gap: Gap) -> bool {
        let allows_several_runs = self.task.only_size.is_none() && self.task.fixed.is_none();
        if gap == Gap::None || !allows_several_runs {
            return false;
        }
        let tower = last_run.finished_on();
        let is_over = (tower.is_some() || last_run.has_failed()) && !last_run.is_unreadable();
        let may_be_the_smallest = match (written.size(last_run.numbering), self.layout.counting) {
            (None, _) => true,
            (Some(size), Counting::Up(_)) => size == 1,
            (Some(size), Counting::Down) => size != i64::from(last_run.largest_moved()) + 1,
        };
        let leaves_a_start = match source(written) {
            // Under a heading, a run may start on another peg than the last did.
            Some(from) if from != last_run.start => {
                gap == Gap::Heading && tower.is_some_and(|tower| tower != from)
            }
            _ => true,
        };
        is_over && may_be_the_smallest && leaves_a_start
    }

    fn play_held(&mut self, held: HeldMove, starts_a_run: bool) -> Result<()> {
        self.play(
            &held.written,
            held.excerpt.source(),
            starts_a_run,
            held.doubt,
        )
    }

    fn close(&mut self) -> Result<()> {
        match self.current.take() {
            Some(run) => self.selection.add(run, self.task, self.layout),
            None => Ok(()),
        }
    }

    /// A doubtful line before the move is passed over only if a run starts here.
    fn play(
        &mut self,
        written: &WrittenMove,
        at: SourceText,
        starts_a_run: bool,
        doubt: Option<Excerpt>,
    ) -> Result<()> {
        if starts_a_run {
            self.close()?;
            let doubt = doubt.filter(|doubt| doubt.first_line != at.line);
            self.passed_over = self.passed_over.take().or(doubt.clone());
            self.run(Some(written)).doubt_before =
                doubt.filter(|doubt| doubt.first_line + 1 == at.line);
        } else if let Some(doubt) = doubt {
            self.run(None)
                .fail_to_read(UnclearReason::WordedDifferently, doubt.source());
        }
        self.run(Some(written)).play(written, at);
        Ok(())
    }

    /// The verdicts, and the doubtful line that was passed over.
    pub fn finish(mut self) -> Result<(RunSelection, Option<Excerpt>)> {
        if let Some(held) = self.held.take() {
            let starts_a_run = held.gap == Gap::Heading;
            self.play_held(held, starts_a_run)?;
        }
        let doubt = self.doubt.take();
        let run = self.run(None);
        match doubt {
            Some(doubt) if run.finished_on().is_none() => {
                run.fail_to_read(UnclearReason::WordedDifferently, doubt.source())
            }
            doubt => self.passed_over = self.passed_over.or(doubt),
        }
        self.close()?;
        Ok((self.selection, self.passed_over))
    }
}

fn source(written: &WrittenMove) -> Option<Peg> {
    match written.route {
        WrittenRoute::Between(Ok(from), _) => Some(from),
        _ => None,
    }
}

fn has_a_stray_label(written: &WrittenMove) -> bool {
    matches!(
        written.route,
        WrittenRoute::Between(Err(_), _) | WrittenRoute::Between(_, Err(_))
    )
}

/// Whether a move that names no disk would be legal as the first move of the next larger one.
fn could_go_on(run: &ListRun, written: &WrittenMove) -> bool {
    let WrittenRoute::Between(Ok(from), Ok(to)) = written.route else {
        return false;
    };
    let is_legal = from == run.start && Some(to) != run.finished_on();
    is_legal && written.disk.is_none() && !run.has_failed()
}
