//! Where a program's moves are to be found. Each channel gives them as text, for the one reader of lists.

use super::piles;
use super::runtime::{Event, Execution, Value, Wanted};
use crate::judge::Problem;
use crate::puzzle::Peg;
use std::ops::Range;

pub const PILE_PATTERN: &str = "disk {disk} from {from} to {to}";

#[derive(Clone, Debug, PartialEq)]
pub enum Channel {
    Prints,
    /// The lists that serve as pegs.
    Piles(Vec<String>),
    /// The results of this name.
    Results(String),
}

#[derive(Default)]
pub struct Transcript {
    pub text: String,
    /// For each line, the event that completed it, and where the next line starts.
    lines: Vec<(usize, usize)>,
    /// What is wrong with the move after the last.
    pub fault: Option<Problem>,
}

impl Channel {
    pub fn wanted(&self) -> Wanted {
        let results = matches!(self, Self::Results(_));
        Wanted { calls: results, lines: false, variables: false, piles: matches!(self, Self::Piles(_)), results }
    }

    /// What a pile is called in the text: the end of its own name where that tells it from the others.
    pub fn labels(&self) -> Vec<(&str, String)> {
        let Self::Piles(pegs) = self else { return Vec::new() };
        let short = |pile: &str| pile.rsplit('.').next().unwrap_or_default().to_owned();
        let is_known =
            |pile: &String| short(pile).parse::<Peg>().is_ok() || crate::notation::read::names_a_place(&short(pile));
        let are_known = pegs
            .iter()
            .all(|pile| is_known(pile) && pegs.iter().filter(|other| short(other) == short(pile)).count() == 1);
        let label = |(pile, peg): (&String, Peg)| if are_known { short(pile) } else { peg.to_string() };
        pegs.iter().map(String::as_str).zip(pegs.iter().zip(Peg::all(pegs.len() as u8)).map(label)).collect()
    }

    /// The text of these events.
    pub fn transcript(&self, log: &Execution, events: Range<usize>) -> Transcript {
        let mut transcript = Transcript::default();
        let own = &log.events[events.clone()];
        if let Self::Piles(pegs) = self {
            let labels = self.labels();
            let label = |pile: &str| labels.iter().find(|(name, _)| *name == pile).map_or("", |(_, label)| label);
            let (transfers, fault) = piles::transfers(&log.events[..events.end], pegs);
            for transfer in transfers.iter().filter(|transfer| events.contains(&transfer.event)) {
                transcript.write(
                    transfer.event,
                    &format!("disk {} from {} to {}\n", transfer.disk, label(transfer.from), label(transfer.to)),
                );
            }
            return Transcript { fault, ..transcript };
        }
        for (event, happening) in events.clone().zip(own) {
            match (self, happening) {
                (Self::Prints, Event::Print(text, _)) => transcript.write(event, text),
                // A pause may have a move for its prompt. A question has not.
                (Self::Prints, Event::Answer(answer)) if answer.is_empty() => transcript.end_line(event),
                (Self::Prints, Event::Answer(_)) => transcript.text.truncate(transcript.start_of_line()),
                (Self::Results(wanted), Event::Result(name, result)) if name == wanted => {
                    if !transcript.text.is_empty() {
                        transcript.write(event, "\nThe next result\n");
                    }
                    let items = if let Value::List(items) = result { &items[..] } else { std::slice::from_ref(result) };
                    items
                        .iter()
                        .for_each(|item| transcript.write(event, &format!("{}\n", item.to_string().trim_end())));
                }
                _ => {}
            }
        }
        transcript.end_line(events.end.saturating_sub(1));
        transcript
    }
}

impl Transcript {
    fn write(&mut self, event: usize, text: &str) {
        self.lines.extend(text.match_indices('\n').map(|(at, _)| (event, self.text.len() + at + 1)));
        self.text += text;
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
