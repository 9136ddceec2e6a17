//! Finds work that shares rare text. Start at `pairs`.
//!
//! Honest solutions are nearly identical, so likeness of code counts for nothing. What counts is a word of `prose` that
//! is not in the `vocabulary`, that few in the class use, and that two students put between the same neighbours.

mod prose;
mod vocabulary;

pub use vocabulary::Vocabulary;

use super::exhibit::Exhibit;
use super::marks::{CreditRule, StudentMark};
use super::platforms::Platform;
use std::collections::{BTreeMap, BTreeSet};

/// One or two may be chance, or a teacher's name.
const WORDS_TO_SHARE: usize = 3;
const WORDS_TO_SHARE_IF_IDENTICAL: usize = 2;

pub struct AlikePair {
    /// Places in the class, the earlier first.
    pub students: [usize; 2],
    /// For each of the two, the lines that hold the shared text, by the name of their exhibit.
    pub lines: [BTreeMap<String, BTreeSet<u64>>; 2],
    pub words: BTreeSet<String>,
}

/// Where a student uses an unusual word.
struct Use<'a> {
    student: usize,
    neighbours: [Option<String>; 2],
    exhibit: &'a str,
    line: u64,
}

pub fn pairs(students: &[StudentMark], mut vocabulary: Vocabulary) -> Vec<AlikePair> {
    // Work that is no attempt is most likely a starter that the assignment does not name.
    for part in students.iter().flat_map(|student| &student.parts) {
        if part
            .checked()
            .is_some_and(|checked| checked.credit.rule == CreditRule::NoAttempt)
        {
            part.exhibits
                .iter()
                .for_each(|exhibit| vocabulary.learn(&exhibit.lines.join("\n")));
        }
    }
    let mut pairs = BTreeMap::new();
    for (word, uses) in unusual_words(students, &vocabulary) {
        let users = BTreeSet::from_iter(uses.iter().map(|own| own.student));
        if users.len() > most_users_of_a_rare_word(students.len()) {
            continue;
        }
        for (at, one) in uses.iter().enumerate() {
            let is_shared =
                |other: &&Use| other.student != one.student && other.neighbours == one.neighbours;
            for other in uses[at..].iter().filter(is_shared) {
                let students = [one.student, other.student];
                let pair = pairs.entry(students).or_insert_with(|| AlikePair {
                    students,
                    lines: Default::default(),
                    words: BTreeSet::new(),
                });
                pair.words.insert(word.clone());
                for (lines, own) in pair.lines.iter_mut().zip([one, other]) {
                    lines
                        .entry(own.exhibit.to_owned())
                        .or_default()
                        .insert(own.line);
                }
            }
        }
    }
    pairs
        .into_values()
        .filter(|pair| is_more_than_chance(pair, students))
        .collect()
}

/// Work may have been passed round a few friends.
fn most_users_of_a_rare_word(class_size: usize) -> usize {
    (class_size / 8).clamp(2, 6)
}

/// The uses of each are in the order of the class.
fn unusual_words<'a>(
    students: &'a [StudentMark],
    vocabulary: &Vocabulary,
) -> BTreeMap<String, Vec<Use<'a>>> {
    let mut uses = BTreeMap::<String, Vec<Use>>::new();
    for (student, mark) in students.iter().enumerate() {
        for exhibit in mark.exhibits() {
            for prose::Phrase { line, words } in prose::phrases(exhibit) {
                for (at, word) in words
                    .iter()
                    .enumerate()
                    .filter(|(_, word)| !vocabulary.holds(word))
                {
                    uses.entry(word.clone()).or_default().push(Use {
                        student,
                        neighbours: [words[..at].last().cloned(), words.get(at + 1).cloned()],
                        exhibit: &exhibit.name,
                        line,
                    });
                }
            }
        }
    }
    uses
}

fn is_more_than_chance(pair: &AlikePair, class: &[StudentMark]) -> bool {
    let [one, other] = pair.students.map(|place| &class[place]);
    let has_the_name_of_one = pair
        .words
        .iter()
        .any(|word| is_called(one, word) != is_called(other, word));
    let is_in_the_other = |own: &Exhibit| {
        pair.lines[0].contains_key(&own.name)
            && other.exhibits().any(|exhibit| exhibit.lines == own.lines)
    };
    let enough = match one.exhibits().any(is_in_the_other) {
        true => WORDS_TO_SHARE_IF_IDENTICAL,
        false => WORDS_TO_SHARE,
    };
    has_the_name_of_one || pair.words.len() >= enough
}

fn is_called(student: &StudentMark, word: &str) -> bool {
    // Canvas runs the family name and the given name together.
    let is_run_together = student.full_name.is_none()
        && student
            .account
            .as_ref()
            .is_some_and(|account| account.platform == Platform::Canvas);
    let is_it = |name: &String| {
        name == word || (is_run_together && (name.starts_with(word) || name.ends_with(word)))
    };
    prose::words(student.shown_name()).iter().any(is_it)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::code::solver::Comments;
    use crate::grade::{PartMark, PartResult, Points, Reason};

    const TEXTBOOK: &str = "# Recursive function to solve the Tower of Hanoi puzzle
def hanoi(n, from_rod, to_rod, aux_rod):
    \"\"\"Moves n-1 disks from the source rod to the auxiliary rod, using the destination as temporary storage.\"\"\"
    print(f'Move disk {n} from rod {from_rod} to rod {to_rod}')  # base case
n = int(input('Please enter the number of disks: '))  # Driver code";
    const OWN_WORDS: &str = "# pretend the small ones are one pancake\nprint('All finnished')";

    /// The pairs among students who are called ada, bentley, cyd and so on, with these texts.
    fn found(texts: &[&str], vocabulary: Vocabulary) -> Vec<AlikePair> {
        let student = |(name, text): (&str, &&str)| StudentMark {
            name: name.to_owned(),
            parts: vec![PartMark {
                name: String::new(),
                most: Points::ZERO,
                result: PartResult::Missing {
                    reason: Reason::NothingHandedIn,
                },
                exhibits: vec![Exhibit::new(
                    "a.py".to_owned(),
                    text,
                    Some(Comments::Hash),
                    Vec::new(),
                )],
            }],
            ..StudentMark::default()
        };
        let class = ["ada", "bentley", "cyd", "dev"]
            .into_iter()
            .zip(texts)
            .map(student);
        pairs(&Vec::from_iter(class), vocabulary)
    }

    fn flagged(texts: &[&str]) -> Vec<[usize; 2]> {
        found(texts, Vocabulary::usual())
            .iter()
            .map(|pair| pair.students)
            .collect()
    }

    #[test]
    fn rare_words_are_found_in_code_that_differs() {
        let [pair] = &found(
            &[OWN_WORDS, TEXTBOOK, &format!("x = 1\n{OWN_WORDS}")],
            Vocabulary::usual(),
        )[..] else {
            panic!("there is one pair");
        };
        assert_eq!(pair.students, [0, 2]);
        assert_eq!(
            Vec::from_iter(&pair.words),
            ["finnished", "pancake", "pretend"]
        );
        assert_eq!(pair.lines[1]["a.py"], BTreeSet::from([2, 3]));
    }

    #[test]
    fn identical_textbook_solutions_are_not_alike_until_one_student_is_named_in_both() {
        assert!(flagged(&[TEXTBOOK, TEXTBOOK]).is_empty());
        let signed = format!("# Ada\n{TEXTBOOK}");
        assert_eq!(flagged(&[&signed, &signed]), [[0, 1]]);
    }

    #[test]
    fn two_words_are_enough_only_in_identical_files_and_a_piece_of_a_name_is_none() {
        let text = "# a bent pancake";
        assert_eq!(flagged(&[text, text]), [[0, 1]]);
        assert!(flagged(&[text, &format!("{text}\nx = 1")]).is_empty());
    }

    #[test]
    fn words_that_many_use_or_that_the_teacher_gave_are_not_rare() {
        assert!(flagged(&[OWN_WORDS; 3]).is_empty());
        let mut vocabulary = Vocabulary::usual();
        vocabulary.learn(OWN_WORDS);
        assert!(found(&[OWN_WORDS; 2], vocabulary).is_empty());
    }

    #[test]
    fn the_same_words_in_other_sentences_are_chance() {
        assert!(flagged(&[OWN_WORDS, "# finnished! a pancake is what I pretend it is"]).is_empty());
    }
}
