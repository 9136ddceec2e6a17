//! Where a program's moves may be found. Each source gives them as text, for the one reader of lists.

use super::peg_lists;
use super::printed_lists::PrintedLists;
use crate::code::program::execution::{Event, Execution, Value};
use crate::code::program::runtime::Wanted;
use crate::code::solver::MoveSource;
use crate::moves::read::names_a_place;
use crate::puzzle::Peg;
use crate::puzzle::judge::Problem;
use std::ops::Range;

/// How a move between lists is put into text.
pub const LIST_MOVE_PATTERN: &str = "disk {disk} from {from} to {to}";
const MOST_RESULTS_READ: usize = 8;

#[derive(Default)]
pub struct Transcript {
    pub text: String,
    /// For each line, the event that completed it, and where the next line starts.
    lines: Vec<(usize, usize)>,
    /// What is wrong with the lists after the last move.
    pub fault: Option<Problem>,
}

impl MoveSource {
    /// All that this run has.
    pub fn all(execution: &Execution, peg_count: u8) -> Vec<Self> {
        let (mut files, mut results) = (Vec::new(), Vec::new());
        for event in execution.events.iter().rev() {
            match event {
                Event::File(name, _) => files.push(Self::File(name.clone())),
                // A variable's name comes with a dot, and then perhaps a field's.
                Event::Result(name, _) if name.contains('.') => {
                    results.push(Self::LeftInList(name.clone()))
                }
                Event::Result(name, _) if !results.contains(&Self::Returned(name.clone())) => {
                    results.push(Self::Returned(name.clone()))
                }
                _ => {}
            }
        }
        results.sort_by_key(|source| matches!(source, Self::LeftInList(_)));
        results.truncate(MOST_RESULTS_READ);
        let lists = peg_lists::find(&execution.events, peg_count).map(Self::PegLists);
        [vec![Self::Prints], files, Vec::from_iter(lists), results].concat()
    }

    /// Whether it could prove another source wrong. A helper's result or a stray list may hold anything.
    pub fn can_contradict(&self, execution: &Execution) -> bool {
        match self {
            Self::Prints | Self::File(_) | Self::PegLists(_) => true,
            Self::Returned(function) => {
                function.is_empty() || execution.recursive_functions().contains(&**function)
            }
            Self::LeftInList(_) => false,
        }
    }

    /// The events that it is read from.
    pub fn wanted(&self) -> Wanted {
        let results = matches!(self, Self::Returned(_) | Self::LeftInList(_));
        Wanted {
            calls: results,
            peg_lists: matches!(self, Self::PegLists(_)),
            results,
            ..Wanted::default()
        }
    }

    /// Each list with what it is called in the text: the end of its own name, where that tells it from the others.
    pub fn labels(&self) -> Vec<(&str, String)> {
        let Self::PegLists(lists) = self else {
            return Vec::new();
        };
        let ends: Vec<&str> = lists
            .iter()
            .map(|list| list.rsplit('.').next().unwrap_or_default())
            .collect();
        let is_label = |end: &&str| {
            let is_unique = ends.iter().filter(|other| *other == end).count() == 1;
            is_unique && (end.parse::<Peg>().is_ok() || names_a_place(end))
        };
        let labels: Vec<String> = if ends.iter().all(is_label) {
            ends.into_iter().map(str::to_owned).collect()
        } else {
            Peg::all(lists.len() as u8)
                .map(|peg| peg.to_string())
                .collect()
        };
        lists.iter().map(String::as_str).zip(labels).collect()
    }

    /// The text of these events.
    pub fn transcript(&self, execution: &Execution, events: Range<usize>) -> Transcript {
        if let Self::PegLists(lists) = self {
            return self.transcript_of_lists(execution, events, lists);
        }
        let mut transcript = Transcript::default();
        for (index, event) in events.clone().zip(&execution.events[events.clone()]) {
            match (self, event) {
                (Self::Prints, Event::Print(text, _)) => transcript.write(index, text),
                // A pause may have a move for its prompt. A question has not.
                (Self::Prints, Event::Answer(answer)) if answer.is_empty() => {
                    transcript.end_line(index)
                }
                (Self::Prints, Event::Answer(_)) => {
                    transcript.text.truncate(transcript.start_of_line())
                }
                (Self::File(wanted), Event::File(name, text)) if name == wanted => {
                    transcript.write(index, text)
                }
                (
                    Self::Returned(wanted) | Self::LeftInList(wanted),
                    Event::Result(name, result),
                ) if name == wanted => transcript.write_result(index, result),
                _ => {}
            }
        }
        transcript.end_line(events.end.saturating_sub(1));
        transcript
    }

    fn transcript_of_lists(
        &self,
        execution: &Execution,
        events: Range<usize>,
        lists: &[String],
    ) -> Transcript {
        let labels = self.labels();
        let label = |list: &str| {
            labels
                .iter()
                .find(|(name, _)| *name == list)
                .map_or("", |(_, label)| label)
        };
        let so_far = &execution.events[..events.end];
        let (transfers, mut fault) = peg_lists::transfers(so_far, lists);
        if fault.is_none()
            && let PrintedLists::False(problem) = PrintedLists::of(so_far, lists)
        {
            fault = Some(problem);
        }
        let mut transcript = Transcript {
            fault,
            ..Transcript::default()
        };
        for transfer in transfers
            .iter()
            .filter(|transfer| events.contains(&transfer.event))
        {
            let line = format!(
                "disk {} from {} to {}\n",
                transfer.disk,
                label(transfer.from),
                label(transfer.to)
            );
            transcript.write(transfer.event, &line);
        }
        transcript
    }
}

impl Transcript {
    fn write(&mut self, event: usize, text: &str) {
        self.lines.extend(
            text.match_indices('\n')
                .map(|(at, _)| (event, self.text.len() + at + 1)),
        );
        self.text += text;
    }

    fn write_result(&mut self, event: usize, result: &Value) {
        if !self.text.is_empty() {
            // The reader takes a heading for the start of another run.
            self.write(event, "\nThe next result\n");
        }
        let items = if let Value::List(items) = result {
            &items[..]
        } else {
            std::slice::from_ref(result)
        };
        for item in items {
            self.write(event, &format!("{}\n", item.to_string().trim_end()));
        }
    }

    fn start_of_line(&self) -> usize {
        self.lines.last().map_or(0, |&(_, next)| next)
    }

    fn end_line(&mut self, event: usize) {
        if self.start_of_line() < self.text.len() {
            self.write(event, "\n");
        }
    }

    pub fn event_of_line(&self, line: u64) -> Option<usize> {
        Some(self.lines.get((line as usize).checked_sub(1)?)?.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::code::program::fake::{finished, print};

    #[test]
    fn a_question_is_left_out_of_the_prints_and_a_pause_is_not() {
        let answer = |text: &str| Event::Answer(text.to_owned());
        let execution = finished(vec![
            print("Disks: "),
            answer("2"),
            print("A to B"),
            answer(""),
            print("A to C"),
        ]);
        let transcript = MoveSource::Prints.transcript(&execution, 0..5);
        assert_eq!(transcript.text, "A to B\nA to C\n");
        assert_eq!(
            [1, 2, 3].map(|line| transcript.event_of_line(line)),
            [Some(3), Some(4), None]
        );
    }
}
