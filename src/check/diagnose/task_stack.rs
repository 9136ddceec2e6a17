//! A loop that keeps its tasks on a stack. It makes no calls to follow, but two common slips show in what it pushes.

use super::{Diagnosis, Finding, assignments};
use crate::code::solver::{Source, TokenKind};
use crate::code::syntax::{Outline, Statement, items};
use crate::code::trace::Role;
use std::ops::Range;

const POPS: [&str; 4] = ["pop", "pop_back", "removeLast", "pollLast"];
const PUSHES: [&str; 7] = [
    "push",
    "push_back",
    "emplace",
    "emplace_back",
    "append",
    "add",
    "addLast",
];
const FLAGS: [&str; 4] = ["True", "False", "true", "false"];
/// A start and a goal.
const FEWEST_PEGS_IN_A_TASK: usize = 2;

/// What one statement pushes.
struct PushedTask<'a> {
    line: u64,
    /// Its fields as they are written, without constants.
    fields: Vec<&'a str>,
    /// The field that is written as `n - 1`, and that `n`.
    smaller: Option<(&'a str, &'a str)>,
}

/// A task for one disk fewer.
struct SmallerTower<'a> {
    line: u64,
    pegs: Vec<&'a str>,
    /// The same pegs, as the task that it is part of has them.
    outer_pegs: Vec<&'a str>,
}

pub fn diagnose(source: &Source) -> Option<Diagnosis> {
    let outline = Outline::of(source);
    let pops_the_last = |at: usize| POPS.contains(&outline.word(at)) && outline.word(at + 2) == ")";
    let pops = |statement: &&Statement| statement.pieces.clone().any(pops_the_last);
    let loops = outline
        .statements
        .iter()
        .filter(|statement| outline.word(statement.pieces.start) == "while");
    loops.filter(pops).find_map(|found| {
        let pushes = found
            .pieces
            .clone()
            .filter(|&at| PUSHES.contains(&outline.word(at)));
        let tasks: Vec<PushedTask> = pushes.filter_map(|at| pushed_task(&outline, at)).collect();
        let towers = smaller_towers(&outline, &found.pieces, &tasks);
        keeps_its_pegs(&towers).or_else(|| in_running_order(&tasks, &towers))
    })
}

/// A smaller tower never goes the same way as the task that it is part of.
fn keeps_its_pegs(towers: &[SmallerTower]) -> Option<Diagnosis> {
    let tower = towers.iter().find(|tower| tower.pegs == tower.outer_pegs)?;
    let pegs = tower.pegs.iter().map(|&peg| peg.to_owned()).collect();
    let finding = Finding::TaskKeepsItsPegs { pegs };
    Some(Diagnosis::at_line(tower.line, finding))
}

/// Of three pushes in a row, the tower that leaves the start must be the last.
fn in_running_order(tasks: &[PushedTask], towers: &[SmallerTower]) -> Option<Diagnosis> {
    let ([_, own_move, _], [first, last]) = (tasks, towers) else {
        return None;
    };
    let are_in_a_row = (first.line + 1, own_move.line + 1) == (own_move.line, last.line);
    let start = first.outer_pegs[0];
    let start_comes_first =
        Role::of_name(start.rsplit('.').next()?).is_none_or(|role| role == Role::From);
    let first_leaves_the_start = first.pegs[0] == start && last.pegs[0] != start;
    (are_in_a_row && start_comes_first && first_leaves_the_start)
        .then(|| Diagnosis::at_line(first.line, Finding::TasksInRunningOrder))
}

/// Those whose pegs can be told from the text alone.
fn smaller_towers<'a>(
    outline: &Outline<'a>,
    in_loop: &Range<usize>,
    tasks: &[PushedTask<'a>],
) -> Vec<SmallerTower<'a>> {
    let mut assignments = assignments::all(outline);
    assignments.retain(|assignment| in_loop.contains(&assignment.value.start));
    let pops = |at: usize| POPS.contains(&outline.word(at));
    let popped = assignments.iter().find(|set| set.value.clone().any(pops));
    let own_move = tasks.iter().find(|task| task.smaller.is_none());
    // The pegs may change places in lines of their own.
    let swaps = in_loop.clone().any(|at| outline.word(at) == "swap");
    let may_change = |peg: &&str| {
        let to_it = assignments.iter().filter(|set| set.targets.contains(peg));
        swaps || to_it.count() > 1
    };
    let tower = |task: &PushedTask<'a>| {
        let (smaller, size) = task.smaller?;
        let mut pegs = task.fields.clone();
        pegs.retain(|&field| field != smaller);
        // The pegs came in as they are unpacked, or else as they are pushed for the task's own move.
        let mut outer_pegs = match popped {
            Some(unpacked) if unpacked.targets.contains(&size) => unpacked.targets.clone(),
            _ => own_move?.fields.clone(),
        };
        outer_pegs.retain(|name| pegs.contains(name));
        let are_all_known = pegs.len() >= FEWEST_PEGS_IN_A_TASK && outer_pegs.len() == pegs.len();
        (are_all_known && !pegs.iter().any(may_change)).then_some(SmallerTower {
            line: task.line,
            pegs,
            outer_pegs,
        })
    };
    tasks.iter().filter_map(tower).collect()
}

/// The fields stand in the first bracket with a comma, however the task is wrapped: `((..))`, `(new Task(..))`, `({..})`.
fn pushed_task<'a>(outline: &Outline<'a>, push: usize) -> Option<PushedTask<'a>> {
    let line = outline.pieces[push].line;
    let rest = (push..outline.pieces.len()).take_while(|&at| outline.pieces[at].line == line);
    let mut brackets = rest
        .filter(|&at| outline.pieces[at].opens())
        .map(|at| items(&outline.pieces, at));
    let mut fields = brackets.find(|fields| fields.len() > 1)?;
    let is_constant = |field: &Range<usize>| {
        outline.pieces[field.start].kind != TokenKind::Word || FLAGS.contains(&outline.text(field))
    };
    fields.retain(|field| !is_constant(field));
    let as_one_less = |field: &Range<usize>| {
        if field.len() <= 2 {
            return None;
        }
        let size = field.start..field.end - 2;
        let is_one_less = outline.word(size.end) == "-" && outline.word(size.end + 1) == "1";
        is_one_less.then(|| (outline.text(field), outline.text(&size)))
    };
    Some(PushedTask {
        line,
        smaller: fields.iter().find_map(as_one_less),
        fields: fields.iter().map(|field| outline.text(field)).collect(),
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::testing::python;

    fn line_named(body: &[&str]) -> Option<u64> {
        let source = python(&format!("while jobs:\n    {}\n", body.join("\n    ")));
        Some(diagnose(&source)?.place?.line)
    }

    #[test]
    fn a_task_whose_pegs_do_not_change_places_is_named() {
        let (pop, right) = ("k, a, b, c = jobs.pop()", "jobs.append((k - 1, b, a, c))");
        assert_eq!(
            line_named(&[pop, right, "jobs.append((k - 1, a, b, c))"]),
            Some(4)
        );
        assert_eq!(
            line_named(&[pop, right, "jobs.append((k - 1, a, c, b))"]),
            None
        );
    }

    #[test]
    fn a_task_that_is_not_unpacked_is_held_against_its_own_move() {
        let body = [
            "j = jobs.pop()",
            "jobs.append(Job(j.k - 1, j.a, j.b))",
            "jobs.append(Job(1, j.a, j.b))",
        ];
        assert_eq!(line_named(&body), Some(3));
    }

    #[test]
    fn the_first_step_must_be_pushed_last() {
        let (pop, own) = ("k, a, b, c = jobs.pop()", "jobs.append((1, a, b, c))");
        let (away, back) = (
            "jobs.append((k - 1, a, c, b))",
            "jobs.append((k - 1, b, a, c))",
        );
        assert_eq!(line_named(&[pop, away, own, back]), Some(3));
        assert_eq!(line_named(&[pop, back, own, away]), None);
    }

    #[test]
    fn pegs_may_change_places_before_the_push() {
        assert_eq!(
            line_named(&[
                "k, a, b, c = jobs.pop()",
                "b, c = c, b",
                "jobs.append((k - 1, a, b, c))"
            ]),
            None
        );
    }
}
