//! The solvers against a plain breadth-first search that shares no code with them.

use super::{Claim, Planner};
use crate::puzzle::{Board, Goal, Move, Peg, Puzzle, RuleSet, Rules};
use crate::testing::seeded;
use proptest::prelude::*;
use std::collections::{HashMap, VecDeque};

/// Each disk's peg, smallest disk first.
type Places = Vec<usize>;

fn peg(index: usize) -> Peg {
    Peg::at(index).unwrap()
}

fn search(rules: &Rules, goals: Vec<Places>) -> HashMap<Places, u128> {
    let mut distances: HashMap<Places, u128> = goals.into_iter().map(|goal| (goal, 0)).collect();
    let mut queue: VecDeque<Places> = distances.keys().cloned().collect();
    while let Some(places) = queue.pop_front() {
        for (disk, &to) in places.iter().enumerate() {
            for from in 0..rules.peg_count().into() {
                let is_free = !places[..disk].contains(&from) && !places[..disk].contains(&to);
                let mut earlier = places.clone();
                earlier[disk] = from;
                if is_free
                    && rules.allows(Move {
                        from: peg(from),
                        to: peg(to),
                    })
                    && !distances.contains_key(&earlier)
                {
                    distances.insert(earlier.clone(), distances[&places] + 1);
                    queue.push_back(earlier);
                }
            }
        }
    }
    distances
}

fn three_peg_rule_sets() -> Vec<Rules> {
    let classic = Rules::new(3, RuleSet::Classic);
    let forbidden = |mask: u8| {
        classic
            .moves()
            .enumerate()
            .filter(|(bit, _)| mask >> bit & 1 == 1)
            .map(|(_, pair)| pair)
            .collect::<Vec<_>>()
    };
    (0..64)
        .filter_map(|mask| classic.without(&forbidden(mask)).ok())
        .collect()
}

fn agrees_from_every_position(rules: Rules, disks: u8, goal: Goal) {
    let puzzle = Puzzle::tower(rules, disks, Peg::A, goal);
    let planner = Planner::new(puzzle);
    let goals = match goal {
        Goal::Position(board) => {
            vec![
                board
                    .all_disks()
                    .iter()
                    .map(|disk| board.peg_of(disk).unwrap().index())
                    .collect(),
            ]
        }
        _ => puzzle
            .goal_pegs()
            .map(|goal| vec![goal.index(); disks.into()])
            .collect(),
    };
    let distances = search(&rules, goals);
    assert_eq!(
        distances.len(),
        usize::from(rules.peg_count()).pow(disks.into())
    );
    for (places, &distance) in &distances {
        let mut board = Board::from_places(
            rules.peg_count(),
            &places.iter().copied().map(peg).collect::<Vec<_>>(),
        );
        let plan = planner.plan(&board).unwrap();
        assert_eq!(
            (plan.len(), planner.distance(&board)),
            (distance, Some(distance)),
            "{rules:?} {board}"
        );
        let mut moves = 0;
        for step in plan.steps() {
            assert_eq!(rules.check(&board, step.as_move(), None), Ok(step));
            board.apply(step);
            moves += 1;
        }
        assert!(moves == distance && puzzle.is_solved(&board));
    }
}

#[test]
fn all_18_three_peg_rule_sets_are_solved_shortest_from_every_position() {
    let rule_sets = three_peg_rule_sets();
    assert_eq!(rule_sets.len(), 18);
    // The sets are closed under renaming pegs, so one goal stands for all.
    for rules in rule_sets {
        (0..=6).for_each(|disks| agrees_from_every_position(rules, disks, Goal::Peg(peg(2))));
        agrees_from_every_position(rules, 4, Goal::Any);
    }
}

#[test]
fn four_and_five_pegs_are_solved_shortest_from_every_position() {
    for set in [RuleSet::Classic, RuleSet::Adjacent, RuleSet::Cyclic] {
        for (pegs, most) in [(4, 5), (5, 4)] {
            (0..=most).for_each(|disks| {
                agrees_from_every_position(Rules::new(pegs, set), disks, Goal::Peg(Peg::last(pegs)))
            });
        }
        agrees_from_every_position(Rules::new(4, set), 3, Goal::Any);
    }
}

#[test]
fn every_position_is_reached_shortest_from_every_other() {
    for (pegs, set, disks) in [
        (3, RuleSet::Classic, 4),
        (3, RuleSet::Cyclic, 3),
        (4, RuleSet::Classic, 2),
    ] {
        let rules = Rules::new(pegs, set);
        for places in search(&rules, vec![vec![0; disks.into()]]).into_keys() {
            let goal = Board::from_places(pegs, &places.into_iter().map(peg).collect::<Vec<_>>());
            agrees_from_every_position(rules, disks, Goal::Position(goal));
        }
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn seeking_to_a_move_equals_streaming_to_it(set in 0..18usize, places in prop::collection::vec(0..3usize, 0..6)) {
        let rules = three_peg_rule_sets()[set];
        let mut board = Board::from_places(3, &places.into_iter().map(peg).collect::<Vec<_>>());
        let plan = Planner::new(Puzzle { rules, start: board, from: None, goal: Goal::Peg(Peg::B) }).plan(&board).unwrap();
        for (index, step) in (0..).zip(plan.steps()) {
            prop_assert_eq!((plan.seek(index).0, plan.step(index)), (board, Some(step)));
            board.apply(step);
        }
        prop_assert_eq!(plan.step(plan.len()), None);
    }

    #[test]
    fn plans_too_large_to_search_are_legal(pegs in 4..=8u8, places in prop::collection::vec(0..4usize, 12..24), as_tower: bool) {
        let rules = Rules::new(pegs, RuleSet::Classic);
        let places: Vec<Peg> = places.into_iter().map(|place| peg(if as_tower { 0 } else { place })).collect();
        let mut board = Board::from_places(pegs, &places);
        let puzzle = Puzzle { rules, start: board, from: None, goal: Goal::Peg(Peg::B) };
        let plan = Planner::new(puzzle).plan(&board).unwrap();
        prop_assert_eq!(plan.claim() == Claim::Legal, !as_tower);
        for (index, step) in (0..).zip(plan.steps()) {
            prop_assert_eq!(rules.check(&board, step.as_move(), None), Ok(step));
            prop_assert!(index % 50 != 0 || plan.seek(index).0 == board);
            board.apply(step);
        }
        prop_assert!(puzzle.is_solved(&board));
    }
}
