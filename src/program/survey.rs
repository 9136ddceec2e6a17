//! Finds out, by trying, how a program gets its size: as an argument, as an answer, written in, or as a parameter.

use super::dial::Dial;
use super::dialogue;
use super::hearing::recursive_functions;
use super::lab::{Lab, Probe};
use super::plan::{Afterwards, Plan, SIZE};
use super::runtime::{Ending, Routine};
use super::shape::{PegStyle, Shape};
use crate::subject::{Brief, TokenKind};
use anyhow::{Result, bail};

const MOST_SHAPES_TRIED: usize = 72;
/// Words of a program that reads its command line.
const READS_ARGUMENTS: [&str; 6] = ["argv", "argparse", "click", "typer", "fire", "docopt"];

pub struct Survey {
    /// The program with nothing changed, and with only such answers as do not bear on its size.
    pub as_written: Probe,
    /// None if its size cannot be varied.
    pub varied: Option<Probe>,
}

struct Surveyor<'a> {
    lab: &'a Lab,
    routines: &'a [Routine],
    brief: &'a Brief<'a>,
    /// Large enough to show how a move is written, and unlike any size that the program solves unasked.
    disks: u8,
}

pub fn survey(lab: &Lab, routines: &[Routine], brief: &Brief) -> Result<Survey> {
    let mut as_written = lab.probe(Plan::default(), None)?;
    let mut surveyor = Surveyor { lab, routines, brief, disks: 0 };
    surveyor.choose_size(&as_written);
    let done = |as_written, varied| Ok(Survey { as_written, varied });
    if lab.has_died.get() || brief.options.starts_scattered() {
        return done(as_written, None);
    } else if let Some(input) = brief.input {
        let answers = input.replace("\\n", "\n").lines().map(str::to_owned).collect();
        return done(as_written, Some(lab.probe(Plan { answers, ..Plan::default() }, Some(surveyor.disks))?));
    } else if brief.entry.is_some() {
        return done(as_written, surveyor.by_calling()?);
    }
    let mut fallback = surveyor.by_arguments(&as_written)?;
    if as_written.log.ending == Ending::Asked && !fallback.as_ref().is_some_and(Probe::is_right) {
        match dialogue::converse(lab, &as_written, surveyor.disks)? {
            Some(best) if best.plan.is_answered_the_size() && surveyor.heeds_its_answer(&best)? => fallback = Some(best),
            Some(best) if best.moves() > as_written.moves() || best.log.ending != Ending::Asked => {
                let answers = best.plan.answers.iter().map(|answer| answer.replace(SIZE, &surveyor.disks.to_string())).collect();
                as_written = lab.probe(Plan { answers, ..best.plan }, None)?;
                surveyor.choose_size(&as_written);
            }
            _ => {}
        }
    }
    if fallback.is_some() {
        return done(as_written, fallback);
    }
    let is_idle = as_written.moves() == 0 && !as_written.has_failed();
    let is_unused = is_idle && as_written.root_numbers().is_empty();
    let dialled = if is_unused { None } else { surveyor.by_dial(&as_written)? };
    // A program's own call is part of its answer, so its function is called only where that call shows nothing wrong.
    if dialled.as_ref().is_none_or(|dialled| dialled.moves() == 0) && (is_idle || as_written.is_right()) {
        let called = surveyor.by_calling()?.filter(|called| called.is_right() || (is_idle && (dialled.is_none() || called.moves() > 0)));
        return done(as_written, called.or(dialled));
    }
    done(as_written, dialled)
}

impl Surveyor<'_> {
    fn choose_size(&mut self, as_written: &Probe) {
        let shown = as_written.heard().map(|heard| heard.right_sizes.clone()).unwrap_or_default();
        let (numbers, least) = (as_written.root_numbers(), self.brief.like.rules.peg_count() + 1);
        let is_new = |disks: &u8| !shown.contains(disks) && !numbers.contains(&i64::from(*disks));
        self.disks = (least..least + 5).find(is_new).unwrap_or(least);
    }

    /// Whether a different answer makes a different run, or this one fails before that could show.
    fn heeds_its_answer(&self, probe: &Probe) -> Result<bool> {
        if probe.is_right() || probe.root_numbers().contains(&self.disks.into()) || (probe.has_failed() && !probe.log.is_cut_off()) {
            return Ok(true);
        }
        let other = self.lab.probe(probe.plan.clone(), Some(self.disks - 1))?;
        Ok(other.moves() != probe.moves() || (probe.log.is_cut_off() && probe.moves() == 0))
    }

    fn by_arguments(&self, as_written: &Probe) -> Result<Option<Probe>> {
        let (source, text) = (&self.lab.source, self.lab.source.text());
        if !source.tokens().iter().any(|token| READS_ARGUMENTS.contains(&token.word(text))) {
            return Ok(None);
        }
        let texts = source.tokens().iter().filter(|token| token.kind == TokenKind::Text);
        let is_option = |word: &&str| word.starts_with('-') && word.trim_start_matches('-').starts_with(char::is_alphabetic) && !word.contains(' ');
        let options = texts.map(|token| text[token.span.clone()].trim_matches(['"', '\''])).filter(is_option).take(8);
        let lines = [vec![SIZE], vec![SIZE, "A", "C", "B"]].into_iter().chain(options.map(|option| vec![option, SIZE]));
        let mut best: Option<Probe> = None;
        for line in lines {
            let plan = Plan { arguments: line.into_iter().map(str::to_owned).collect(), ..Plan::default() };
            let probe = self.lab.probe(plan, Some(self.disks))?;
            if probe.is_right() {
                return Ok(Some(probe));
            }
            let gets_further = probe.moves() != as_written.moves() || probe.log.calls() != as_written.log.calls();
            let has_begun = probe.moves() > 0 || (probe.has_failed() && probe.log.calls() > as_written.log.calls());
            if gets_further && has_begun && best.as_ref().is_none_or(|best| best.moves() == 0 && probe.moves() > 0) {
                best = Some(probe);
            }
        }
        Ok(best)
    }

    fn by_dial(&self, as_written: &Probe) -> Result<Option<Probe>> {
        let recursive = recursive_functions(&as_written.log);
        let solver = self.routines.iter().filter(|routine| recursive.contains(routine.name.as_str()));
        let solver: Vec<_> = solver.map(|routine| routine.first_line + 1..=routine.last_line).collect();
        let names: Vec<&str> = self.routines.iter().flat_map(|routine| routine.owner.iter().chain([&routine.name])).map(String::as_str).collect();
        let shown = as_written.heard().filter(|_| as_written.is_right()).into_iter().flat_map(|heard| heard.right_sizes.iter().rev());
        let guessed = as_written.heard().map(|heard| heard.outcome().puzzle.disks());
        let seen: Vec<i64> = shown.copied().map(i64::from).chain(as_written.root_numbers()).chain(guessed.map(i64::from)).collect();
        let (mut right, mut wrong) = (None, None::<(Probe, bool)>);
        for dial in Dial::candidates(&self.lab.source, &seen, &solver, &names) {
            if self.lab.has_died.get() {
                break;
            }
            let plan = Plan { dial: Some(dial.clone()), ..as_written.plan.clone() };
            let probe = self.lab.probe(plan.clone(), Some(self.disks))?;
            let is_right_at = |disks: i64| anyhow::Ok(self.lab.probe(plan.clone(), Some(disks as u8))?.is_right());
            if probe.is_right() {
                // Too few places show only above the size that is written in, and too many only below it.
                let has_room = !(i64::from(self.disks)..8).contains(&dial.size()) || is_right_at(dial.size() + 1)?;
                if has_room && (dial.is_single() || is_right_at(2)?) {
                    return Ok(Some(probe));
                }
                right = right.or(Some(probe));
                continue;
            }
            let is_runaway = matches!(as_written.log.ending, Ending::TooDeep(_)) || as_written.log.is_cut_off();
            let has_changed = probe.log.calls() != as_written.log.calls() || probe.moves() != as_written.moves();
            let reaches_the_solver = probe.root_numbers().contains(&self.disks.into()) && as_written.root_numbers().contains(&dial.size());
            let follows = reaches_the_solver && (has_changed || is_runaway || as_written.has_failed());
            if (follows || has_changed) && right.is_none() && wrong.as_ref().is_none_or(|&(_, did_follow)| follows && !did_follow) {
                // A right program is blamed for another size only once a second one has borne the place out.
                if !as_written.is_right() || is_right_at(if dial.size() == 1 { 2 } else { 1 })? {
                    wrong = Some((probe, follows));
                }
            }
        }
        Ok(right.or(wrong.map(|(probe, _)| probe)))
    }

    fn by_calling(&self) -> Result<Option<Probe>> {
        let Brief { like, entry, order, options, .. } = *self.brief;
        let insists = options.from.is_some() || options.to.is_some() || !order.is_empty();
        let shapes = |routine: &Routine| Shape::all(routine, self.routines, like, order, insists);
        let is_callable = |routine: &&Routine| !routine.is_nested && !routine.is_constructor && entry.is_none_or(|name| name == routine.name) && !shapes(routine).is_empty();
        let callable: Vec<&Routine> = self.routines.iter().filter(is_callable).collect();
        if let (Some(name), []) = (entry, &callable[..]) {
            bail!("the program has no function called {name} that can be given a size: check --entry");
        }
        let calls = |caller: &Routine, callee: &Routine| {
            let lines = (caller.first_line + 1..=caller.last_line).filter_map(|line| self.lab.source.words(line));
            caller.name != callee.name && lines.flatten().any(|word| word == callee.name)
        };
        // A wrapper is part of the answer, so what it calls is tried only if the wrapper moves nothing.
        let (outer, inner): (Vec<&Routine>, Vec<&Routine>) = callable.iter().partition(|routine| !callable.iter().any(|other| calls(other, routine)));
        let merit = |probe: &Probe| (probe.heard().map(|heard| (heard.outcome().ended_on.is_some() && heard.outcome().moves > 2, heard.moves() > 2, heard.outcome().moves)), probe.log.calls().min(12));
        let (mut best, mut tries) = (None::<Probe>, 0);
        for routines in [outer, inner] {
            for orders in routines.into_iter().flat_map(shapes) {
                for shape in orders {
                    if tries == MOST_SHAPES_TRIED || self.lab.has_died.get() {
                        return Ok(best);
                    }
                    tries += 1;
                    let is_of_piles = shape.style == PegStyle::Piles;
                    let probe = self.lab.probe(Plan { shape: Some(shape), afterwards: Afterwards::Enter, ..Plan::default() }, Some(self.disks))?;
                    if probe.is_right() {
                        return Ok(Some(probe));
                    }
                    let order_may_help = probe.moves() > 0 || is_of_piles;
                    if best.as_ref().is_none_or(|best| merit(&probe) > merit(best)) {
                        best = Some(probe);
                    }
                    if !order_may_help {
                        break;
                    }
                }
            }
            if best.as_ref().is_some_and(|best| best.moves() > 0) {
                break;
            }
        }
        Ok(best)
    }
}
