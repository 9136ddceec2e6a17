//! Finds out, by trying, how a program gets its size: as an argument, as an answer, written in, or as a parameter.

use super::dial::Dial;
use super::dialogue;
use super::hearing::{Heard, recursive_functions};
use super::lab::{Lab, Probe};
use super::plan::{Afterwards, Plan, SIZE};
use super::runtime::{Ending, Routine};
use super::shape::{PegStyle, Shape};
use crate::judge::ProblemKind;
use crate::subject::{Brief, Token, TokenKind};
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
    brief: &'a Brief,
    /// Large enough to show how a move is written, and unlike any size that the program solves unasked.
    disks: u8,
}

pub fn survey(lab: &Lab, routines: &[Routine], brief: &Brief) -> Result<Survey> {
    let mut as_written = lab.probe(Plan::default(), None)?;
    let mut surveyor = Surveyor { lab, routines, brief, disks: 0 };
    surveyor.choose_size(&as_written);
    let done = |as_written, varied| Ok(Survey { as_written, varied });
    if lab.has_died.get() || brief.options.places_the_disks() {
        return done(as_written, None);
    } else if let Some(input) = &brief.input {
        let answers = input.replace("\\n", "\n").lines().map(str::to_owned).collect();
        return done(as_written, Some(lab.probe(Plan { answers, ..Plan::default() }, Some(surveyor.disks))?));
    } else if brief.entry.is_some() {
        return done(as_written, surveyor.by_calling()?);
    }
    let mut fallback = surveyor.by_arguments(&as_written)?;
    if as_written.log.ending == Ending::Asked && !fallback.as_ref().is_some_and(Probe::is_right) {
        match dialogue::converse(lab, &as_written, surveyor.disks)? {
            Some(best) if best.plan.is_answered_the_size() && surveyor.is_held_to_its_answer(&best)? => {
                fallback = Some(best)
            }
            Some(best) if best.moves() > as_written.moves() || best.log.ending != Ending::Asked => {
                let answers =
                    best.plan.answers.iter().map(|answer| answer.replace(SIZE, &surveyor.disks.to_string())).collect();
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
    let resized = if is_unused { None } else { surveyor.by_dial(&as_written)? };
    let is_dialled = |probe: &Probe| probe.is_right() || probe.plan.dial.as_ref().is_some_and(Dial::is_likely);
    // A program's own call is part of its answer, so its function is called only where that call shows nothing wrong.
    let may_call =
        as_written.is_right() || (is_idle && (as_written.log.ending == Ending::Asked || !surveyor.has_own_call()));
    if may_call && !resized.as_ref().is_some_and(is_dialled) {
        let called = surveyor.by_calling()?.filter(|called| called.is_right() || is_idle);
        return done(as_written, called.or(resized));
    }
    done(as_written, resized)
}

impl Surveyor<'_> {
    fn choose_size(&mut self, as_written: &Probe) {
        let shown = as_written.heard().map(|heard| heard.right_sizes.clone()).unwrap_or_default();
        let (numbers, least) = (as_written.root_numbers(), self.brief.like.rules.peg_count() + 1);
        let is_new = |disks: &u8| !shown.contains(disks) && !numbers.contains(&i64::from(*disks));
        self.disks = (least..least + 5).find(is_new).unwrap_or(least);
    }

    /// Whether the top level calls a function that takes arguments, as it would a solver.
    fn has_own_call(&self) -> bool {
        let source = &self.lab.source;
        let functions = || self.routines.iter().filter(|routine| routine.name != "main" || !routine.is_nested);
        let is_outside =
            |line: u64| functions().all(|routine| !(routine.first_line..=routine.last_line).contains(&line));
        let is_solver = |name: &str| functions().any(|routine| routine.name == name && !routine.parameters.is_empty());
        let words = |token: &Token| token.word(source.text());
        source.tokens().windows(3).any(|three| {
            is_outside(three[0].line)
                && is_solver(words(&three[0]))
                && words(&three[1]) == "("
                && three[2].kind != TokenKind::Sign
                && !["int", "unsigned", "long", "const"].contains(&words(&three[2]))
        })
    }

    /// Whether it asks for disks, or a different answer makes a different run, or this one fails before that could show.
    fn is_held_to_its_answer(&self, probe: &Probe) -> Result<bool> {
        if (probe.has_failed() && !probe.log.is_cut_off()) || (dialogue::asks_for_the_size(probe) && probe.moves() > 0)
        {
            return Ok(true);
        }
        let other = self.lab.probe(probe.plan.clone(), Some(self.disks - 1))?;
        Ok(other.moves() != probe.moves()
            || other.root_numbers() != probe.root_numbers()
            || (probe.log.is_cut_off() && probe.moves() == 0))
    }

    fn by_arguments(&self, as_written: &Probe) -> Result<Option<Probe>> {
        let (source, text) = (&self.lab.source, self.lab.source.text());
        // A `main` names its arguments whether it reads them or not.
        let is_declared = |token: &Token| {
            let main = self.routines.iter().find(|routine| routine.name == "main" && routine.first_line == token.line);
            main.is_some_and(|main| main.last_line > main.first_line)
        };
        let mains = self.routines.iter().filter(|routine| routine.name == "main");
        let typed =
            mains.flat_map(|main| &main.parameters).filter(|parameter| parameter.declared.contains(['[', '*', '.']));
        let names: Vec<&str> = typed.map(|parameter| parameter.name.as_str()).chain(READS_ARGUMENTS).collect();
        if !source.tokens().iter().any(|token| names.contains(&token.word(text)) && !is_declared(token)) {
            return Ok(None);
        }
        let texts = source.tokens().iter().filter(|token| token.kind == TokenKind::Text);
        let is_option = |word: &&str| {
            word.starts_with('-')
                && word.trim_start_matches('-').starts_with(char::is_alphabetic)
                && !word.contains(' ')
        };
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
        let solver: Vec<_> = solver.map(|routine| routine.first_line..=routine.last_line).collect();
        let names: Vec<&str> = self
            .routines
            .iter()
            .flat_map(|routine| routine.owner.iter().chain([&routine.name]))
            .map(String::as_str)
            .collect();
        let shown = as_written
            .heard()
            .filter(|_| as_written.is_right())
            .into_iter()
            .flat_map(|heard| heard.right_sizes.iter().rev());
        let seen: Vec<i64> = shown.copied().map(i64::from).chain(as_written.root_numbers()).collect();
        let (mut right, mut wrong) = (None, None::<(Probe, bool)>);
        for dial in Dial::candidates(&self.lab.source, &seen, &solver, &names) {
            let is_settled = wrong.as_ref().is_some_and(|(probe, follows)| {
                *follows && probe.plan.dial.as_ref().is_some_and(|found| found.size() != dial.size())
            });
            if self.lab.has_died.get() || (is_settled && !as_written.log.is_cut_off()) {
                break;
            }
            let plan = Plan { dial: Some(dial.clone()), ..as_written.plan.clone() };
            let disks = self.disks + u8::from(dial.size() == i64::from(self.disks) && !as_written.is_right());
            let probe = self.lab.probe(plan.clone(), Some(disks))?;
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
            let has_changed = probe.log.calls() != as_written.log.calls() || probe.moves() != as_written.moves();
            let reaches_the_solver =
                probe.root_numbers().contains(&disks.into()) && as_written.root_numbers().contains(&dial.size());
            let is_the_size = dial.size() > 2
                && [(as_written, dial.size()), (&probe, disks.into())]
                    .iter()
                    .all(|(run, size)| run.root_numbers().first() == Some(size));
            let follows = (reaches_the_solver || dial.is_named())
                && (has_changed || is_the_size || (reaches_the_solver && !as_written.is_right()));
            let is_better =
                (follows || has_changed) && wrong.as_ref().is_none_or(|&(_, did_follow)| follows && !did_follow);
            if is_better && right.is_none() && self.is_borne_out(&probe, &dial, as_written, is_the_size)? {
                wrong = Some((probe, follows));
            }
        }
        Ok(right.or(wrong.map(|(probe, _)| probe)))
    }

    /// A program that is right as written is blamed for another size only if the place is surely that of its size: it is
    /// right for a further one, solves a smaller tower than it asks its solver for, or one that is always off by as much.
    fn is_borne_out(&self, probe: &Probe, dial: &Dial, as_written: &Probe, is_the_size: bool) -> Result<bool> {
        let Some(written) = as_written.heard().filter(|_| as_written.is_right()) else { return Ok(true) };
        let falls_short = is_the_size && written.right_sizes.iter().all(|&size| i64::from(size) < dial.size());
        if falls_short || probe.heard().is_some_and(|heard| heard.outcome().kind() == Some(ProblemKind::WrongGoal)) {
            return Ok(true);
        } else if written.right_sizes.iter().any(|&size| i64::from(size) == dial.size()) {
            return Ok(self.lab.probe(probe.plan.clone(), Some(if dial.size() == 1 { 2 } else { 1 }))?.is_right());
        }
        let Some((channel, _)) = &probe.found else { return Ok(false) };
        let off_by = |heard: &Heard, size: i64| {
            heard.right_sizes.iter().map(|&solved| i64::from(solved) - size).collect::<Vec<i64>>()
        };
        let solved = self.lab.court(channel, None).hear(&probe.log, None)?;
        Ok(solved.is_some_and(|solved| {
            off_by(&solved, self.disks.into()).iter().any(|off| off_by(written, dial.size()).contains(off))
        }) && dial.is_likely())
    }

    fn by_calling(&self) -> Result<Option<Probe>> {
        let (Brief { like, order, options, .. }, entry) = (self.brief, self.brief.entry.as_deref());
        let insists = options.from.is_some() || options.to.is_some() || !order.is_empty();
        let shapes = |routine: &Routine| Shape::all(routine, self.routines, *like, order, insists);
        let is_callable = |routine: &&Routine| {
            !routine.is_nested
                && !routine.is_constructor
                && entry.is_none_or(|name| name == routine.name)
                && !shapes(routine).is_empty()
        };
        let callable: Vec<&Routine> = self.routines.iter().filter(is_callable).collect();
        if let (Some(name), []) = (entry, &callable[..]) {
            bail!("the program has no function called {name} that can be given a size: check --entry");
        }
        let calls = |caller: &Routine, callee: &Routine| {
            let lines = (caller.first_line + 1..=caller.last_line).filter_map(|line| self.lab.source.words(line));
            caller.name != callee.name && lines.flatten().any(|word| word == callee.name)
        };
        // A wrapper is part of the answer, so what it calls is tried only if the wrapper moves nothing.
        let (outer, inner): (Vec<&Routine>, Vec<&Routine>) =
            callable.iter().partition(|routine| !callable.iter().any(|other| calls(other, routine)));
        let merit = |probe: &Probe| {
            (
                probe.heard().map(|heard| {
                    (
                        heard.outcome().ended_on.is_some() && heard.outcome().moves > 2,
                        heard.moves() > 2,
                        heard.outcome().moves,
                    )
                }),
                probe.log.calls().min(12),
            )
        };
        let (mut best, mut tries) = (None::<Probe>, 0);
        for routines in [outer, inner] {
            for orders in routines.into_iter().flat_map(shapes) {
                for shape in orders {
                    if tries == MOST_SHAPES_TRIED || self.lab.has_died.get() {
                        return Ok(best);
                    }
                    tries += 1;
                    let is_of_piles = shape.style == PegStyle::Piles;
                    let probe = self.lab.probe(
                        Plan { shape: Some(shape), afterwards: Afterwards::Enter, ..Plan::default() },
                        Some(self.disks),
                    )?;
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
