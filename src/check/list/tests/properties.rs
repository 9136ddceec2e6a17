//! Seeded random layouts and random bytes.

use super::{check, checked, settings, solution, summary};
use crate::puzzle::judge::{Judge, Verdict};
use crate::puzzle::{Board, Move, Names, Peg, PuzzleOptions, Step};
use crate::system::process::Cancel;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

#[derive(Clone, Debug)]
struct RandomLayout {
    banner: &'static str,
    counter: &'static str,
    verb: String,
    disk: &'static str,
    route: &'static str,
    noun: &'static str,
    labels: [&'static str; 3],
    ending: &'static str,
    trailer: &'static str,
}

fn layouts() -> impl Strategy<Value = RandomLayout> {
    let banners = [
        "",
        "Towers of Hanoi\n\n",
        "How many disks? ",
        "Solving 3 disks from A to C via B\n",
        "n = 5\n",
    ];
    let routes = [
        "from {f} to {t}",
        "to {t} from {f}",
        "{f} -> {t}",
        "{t} <- {f}",
        "{f} {t}",
        "({f}, {t})",
        "von {f} nach {t}",
    ];
    let labels = [
        ["A", "B", "C"],
        ["a", "b", "c"],
        ["1", "2", "3"],
        ["0", "1", "2"],
        ["left", "middle", "right"],
        ["P", "Q", "R"],
    ];
    let parts = (
        select(banners.to_vec()),
        select(vec!["", "{i}. ", "[{i}] ", "Step {i}: "]),
        prop_oneof![
            Just(String::new()),
            Just("Move ".to_owned()),
            "[kxz][aou][kxz][aou]{2} "
        ],
        select(vec!["", "disk {d} ", "disc #{d}: ", "{d}: "]),
        select(routes.to_vec()),
        select(vec!["", "peg ", "tower "]),
        select(labels.to_vec()),
        select(vec!["\n", "\r\n", ".\n", "\n\n", " \n", "; "]),
        select(vec!["", "\nDone\n", "\nTotal moves: 31\n"]),
    );
    parts.prop_map(
        |(banner, counter, verb, disk, route, noun, labels, ending, trailer)| RandomLayout {
            banner,
            counter,
            verb,
            disk,
            route,
            noun,
            labels,
            ending,
            trailer,
        },
    )
}

impl RandomLayout {
    fn write(&self, steps: &[Step]) -> String {
        self.write_each(steps, |_| String::new())
    }

    /// The boards are those of the right solution, whatever the moves say.
    fn write_with_boards(&self, steps: &[Step], disks: u8) -> String {
        let right = solution(disks);
        self.write_each(steps, |made| {
            let board = right[..made]
                .iter()
                .fold(Board::tower(3, disks, Peg::A), |board, &step| {
                    board.after(step)
                });
            let stack = |peg| {
                format!(
                    "{:?} ",
                    board
                        .stack(peg)
                        .map(|disk| disk.size())
                        .collect::<Vec<u8>>()
                )
            };
            board.pegs().map(stack).collect::<String>() + "\n"
        })
    }

    fn write_each(&self, steps: &[Step], after: impl Fn(usize) -> String) -> String {
        let shape = [self.counter, &self.verb, self.disk, self.route, self.ending].concat();
        let peg = |peg: Peg| [self.noun, self.labels[peg.index()]].concat();
        let line = |(number, step): (usize, &Step)| {
            let numbered = shape
                .replace("{i}", &number.to_string())
                .replace("{d}", &step.disk.to_string());
            numbered
                .replace("{f}", &peg(step.from))
                .replace("{t}", &peg(step.to))
                + after(number).as_str()
        };
        [
            self.banner,
            &(1..).zip(steps).map(line).collect::<String>(),
            self.trailer,
        ]
        .concat()
    }
}

fn config(cases: u32) -> ProptestConfig {
    // A long search for faults sets PROPTEST_CASES.
    let cases = if std::env::var_os("PROPTEST_CASES").is_some() {
        ProptestConfig::default().cases
    } else {
        cases
    };
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1883),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn a_solution_reads_back_the_same(layout in layouts(), disks in 3..=5u8) {
        let text = layout.write(&solution(disks));
        let report = checked(&text, "");
        prop_assert_eq!(report.outcome.verdict, Verdict::Optimal, "{}", text);
        prop_assert_eq!(report.kept_moves().unwrap().clone().steps, solution(disks), "{}", text);
    }

    #[test]
    fn a_spoiled_solution_gets_the_verdict_of_a_direct_replay(
        layout in layouts(), disks in 3..=5u8, at in any::<Index>(), from in 0..3usize, to in 0..3usize,
    ) {
        let mut steps = solution(disks);
        let spoiled = at.get_mut(&mut steps);
        (spoiled.from, spoiled.to) = (Peg::at(from).unwrap(), Peg::at(to).unwrap());
        let puzzle = PuzzleOptions::default().puzzle(disks).unwrap();
        let mut judge = Judge::new(puzzle);
        let named = |step: &Step| (!layout.disk.is_empty()).then_some(step.disk.size().into());
        let fault = steps.iter().find_map(|step| judge.play(Move { from: step.from, to: step.to }, named(step), None).err());
        let direct = judge.outcome(puzzle, fault, &Names::default());
        let text = layout.write(&steps);
        let order = if layout.labels[0] == "P" { "--labels P,Q,R" } else { "" };
        let report = checked(&text, &format!("--disks {disks} --from A --to C {order}"));
        prop_assert_eq!((summary(&report), report.outcome.kind()), ((direct.verdict, direct.moves), direct.kind()), "{}", text);
    }

    #[test]
    fn any_list_gets_its_true_verdict_or_none(
        layout in layouts(), disks in 1..=7u8, boards in any::<bool>(), spoils in any::<Option<(Index, bool)>>(),
    ) {
        let mut steps = solution(disks);
        // With one disk, any move to another peg is right.
        match spoils.filter(|_| disks > 1) {
            Some((at, true)) => drop(steps.remove(at.index(steps.len()))),
            Some((at, false)) => *at.get_mut(&mut steps) = { let step = *at.get(&steps); Step { from: step.to, to: step.from, ..step } },
            None => {}
        }
        let text = if boards && layout.ending.ends_with('\n') { layout.write_with_boards(&steps, disks) } else { layout.write(&steps) };
        let verdict = checked(&text, &format!("--disks {disks}")).outcome.verdict;
        prop_assert!(verdict == Verdict::Unreadable || verdict.reaches_goal() == (steps == solution(disks)), "{:?}\n{}", verdict, text);
    }

    #[test]
    fn arbitrary_bytes_get_a_report(bytes in prop::collection::vec(1..=255u8, 0..300)) {
        prop_assert!(check("list", &bytes[..], &settings(""), &Cancel::default()).is_ok());
    }

    #[test]
    fn arbitrary_fragments_of_moves_get_a_report(
        words in prop::collection::vec(select(FRAGMENTS.split('¦').collect::<Vec<_>>()), 0..60),
        options in select(vec!["", "--disks 2", "--pegs 5", "--start 3/2/1", "--pattern '{disk} {to}'", "--to A"]),
    ) {
        prop_assert!(check("list", words.concat().as_bytes(), &settings(options), &Cancel::default()).is_ok());
    }
}

const FRAGMENTS: &str = "A¦B¦C¦a ¦1¦2¦3 ¦0¦-1¦64¦99999999999999999999¦disk -9223372036854775808 ¦ or ¦moves ¦total ¦/¦.¦ ¦ ¦\n¦\n¦\r¦ -> ¦<-¦ to ¦from ¦disk ¦left ¦[¦]¦[] ¦[2, 1] ¦{¦}¦(¦)¦,¦:¦|¦=¦柱¦é¦\x1b[¦A -> C\n¦disk 1 to B\n¦1 2 3\n";
