//! Sorts the pieces of a list into runs.

use super::run::{ListRun, SourceText};
use super::selection::RunSelection;
use super::task::Task;
use super::{Excerpt, ReadMove};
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
struct Held {
    written: WrittenMove,
    excerpt: Excerpt,
    gap: Gap,
    doubt: Option<Excerpt>,
}

pub struct RunSplitter<'a> {
    task: &'a Task,
    layout: &'a Layout,
    moves_kept: usize,
    is_telling: bool,
    current: Option<ListRun>,
    rulings: RunSelection,
    gap: Gap,
    doubt: Option<Excerpt>,
    held: Option<Held>,
    /// The first doubtful line that was passed over for standing outside the moves.
    excused: Option<Excerpt>,
}

fn source(written: &WrittenMove) -> Option<Peg> {
    if let WrittenRoute::Between(Ok(from), _) = written.route {
        Some(from)
    } else {
        None
    }
}

impl<'a> RunSplitter<'a> {
    pub fn new(task: &'a Task, layout: &'a Layout, moves_kept: usize) -> Self {
        let rulings = RunSelection::default();
        Self {
            task,
            layout,
            moves_kept,
            is_telling: false,
            current: None,
            rulings,
            gap: Gap::None,
            doubt: None,
            held: None,
            excused: None,
        }
    }

    pub fn telling(self) -> Self {
        Self {
            is_telling: true,
            ..self
        }
    }

    pub fn into_told(self) -> Vec<ReadMove> {
        self.current.and_then(|run| run.told).unwrap_or_default()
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
                self.release(|_| false)?;
                self.run(None).fail_to_read(reason.problem(at.line), at);
            }
        }
        Ok(())
    }

    /// After a piece was taken, plays the lines behind it that are known already.
    #[inline]
    pub fn skip_repeat(&mut self, event: &ReadEvent) -> Skip {
        match (event.item, event.whole, &mut self.current) {
            (Item::Move(_), Some(line), Some(run)) if self.held.is_none() => {
                run.skip_repeat(event.line, line).unwrap_or_default()
            }
            _ => Skip::default(),
        }
    }

    fn run(&mut self, first: Option<&WrittenMove>) -> &mut ListRun {
        self.current.get_or_insert_with(|| {
            let mut run = ListRun::new(self.task, self.layout, first, self.moves_kept);
            run.told = self.is_telling.then(Vec::new);
            run
        })
    }

    fn take_after_gap(&mut self, written: &WrittenMove, at: SourceText) -> Result<()> {
        // Had the held move taken the next disk, the finished tower would follow it now.
        let tower = self.current.as_ref().and_then(ListRun::finished_on);
        self.release(|_| source(written) != tower)?;
        let (gap, doubt) = (
            std::mem::replace(&mut self.gap, Gap::None),
            self.doubt.take(),
        );
        let has_stray_label = matches!(
            written.route,
            WrittenRoute::Between(Err(_), _) | WrittenRoute::Between(_, Err(_))
        );
        if let Some(run) = self
            .current
            .as_mut()
            .filter(|_| gap == Gap::Heading && tower.is_some() && has_stray_label)
        {
            run.fail_to_read(UnclearReason::OtherLabels.problem(at.line), at);
        }
        let is_fresh = self
            .current
            .as_ref()
            .is_none_or(|run| gap != Gap::None && self.starts_afresh(run, written, gap));
        if is_fresh
            && self
                .current
                .as_ref()
                .is_some_and(|run| could_go_on(run, written))
        {
            self.held = Some(Held {
                written: written.clone(),
                excerpt: at.excerpt(),
                gap,
                doubt,
            });
            return Ok(());
        }
        self.play(written, at, is_fresh, doubt)
    }

    fn starts_afresh(&self, run: &ListRun, written: &WrittenMove, gap: Gap) -> bool {
        let tower = run.finished_on();
        let is_smallest =
            written
                .size(run.numbering)
                .is_none_or(|size| match self.layout.counting {
                    Counting::Up(_) => size == 1,
                    Counting::Down => size != i64::from(run.largest_moved()) + 1,
                });
        let leaves_a_start = source(written).is_none_or(|from| {
            from == run.start || (gap == Gap::Heading && tower.is_some_and(|tower| tower != from))
        });
        self.task.only_size.is_none()
            && self.task.fixed.is_none()
            && (tower.is_some() || run.has_failed())
            && !run.is_unreadable()
            && is_smallest
            && leaves_a_start
    }

    fn release(&mut self, is_fresh: impl FnOnce(Gap) -> bool) -> Result<()> {
        match self.held.take() {
            Some(held) => self.play(
                &held.written,
                SourceText::of(&held.excerpt),
                is_fresh(held.gap),
                held.doubt,
            ),
            None => Ok(()),
        }
    }

    fn close(&mut self) -> Result<()> {
        self.current
            .take()
            .map_or(Ok(()), |run| self.rulings.add(run, self.task, self.layout))
    }

    /// A doubtful line before the move is passed over only if a run starts here.
    fn play(
        &mut self,
        written: &WrittenMove,
        at: SourceText,
        is_fresh: bool,
        doubt: Option<Excerpt>,
    ) -> Result<()> {
        if is_fresh {
            self.close()?;
            let doubt = doubt.filter(|doubt| doubt.first_line != at.line);
            self.excused = self.excused.take().or(doubt.clone());
            self.run(Some(written)).doubt_before =
                doubt.filter(|doubt| doubt.first_line + 1 == at.line);
        } else if let Some(doubt) = doubt {
            self.run(None).fail_to_read(
                UnclearReason::WordedDifferently.problem(doubt.first_line),
                SourceText::of(&doubt),
            );
        }
        self.run(Some(written)).play(written, at);
        Ok(())
    }

    /// The rulings, and the doubtful line that was passed over.
    pub fn finish(mut self) -> Result<(RunSelection, Option<Excerpt>)> {
        self.release(|gap| gap == Gap::Heading)?;
        let doubt = self.doubt.take();
        let run = self.run(None);
        match doubt {
            Some(doubt) if run.finished_on().is_none() => run.fail_to_read(
                UnclearReason::WordedDifferently.problem(doubt.first_line),
                SourceText::of(&doubt),
            ),
            doubt => self.excused = self.excused.or(doubt),
        }
        self.close()?;
        Ok((self.rulings, self.excused))
    }
}

/// Whether a move that names no disk would be legal as the first move of the next larger one.
fn could_go_on(run: &ListRun, written: &WrittenMove) -> bool {
    let is_open = matches!(written.route, WrittenRoute::Between(Ok(from), Ok(to)) if from == run.start && Some(to) != run.finished_on());
    is_open && written.disk.is_none() && !run.has_failed()
}
