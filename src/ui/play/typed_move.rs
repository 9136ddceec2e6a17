//! Reads a move as a player words it: by its pegs, or by its disk as hints do.

use crate::learn::game::Game;
use crate::puzzle::{Disk, Move};
use anyhow::{Result, anyhow, bail};

pub struct TypedMove {
    pub attempt: Move,
    /// The disk that the player expects to move, if one was named.
    pub disk: Option<i64>,
    /// How the words were taken, where they could mean two things.
    pub remark: Option<String>,
}

pub fn read(text: &str, game: &Game) -> Result<TypedMove> {
    let text = text.trim_end_matches('.').to_lowercase();
    let words: Vec<&str> = text
        .split_whitespace()
        .filter(|&word| word != "peg")
        .collect();
    let (attempt, disk) = match words[..] {
        ["disk", size, "to" | "onto" | "->", to] | ["disk", size, to]
            if to.len() == 1
                && let Ok(size) = size.parse() =>
        {
            (by_disk(size, to, game)?, Some(size))
        }
        ["disk", size, ref pegs @ ..] if let Ok(size) = size.parse() => {
            (by_pegs(&pegs.join(" "))?, Some(size))
        }
        [size, "from", from, "to", to] if let Ok(size) = size.parse() => {
            (by_pegs(&format!("{from} {to}"))?, Some(size))
        }
        [number, "to", to]
            if !text.contains("peg")
                && let Some(typed) = disk_or_peg(number, to, game)? =>
        {
            return Ok(typed);
        }
        _ => (by_pegs(&text)?, None),
    };
    Ok(TypedMove {
        attempt,
        disk,
        remark: None,
    })
}

fn by_pegs(text: &str) -> Result<Move> {
    text.parse::<Move>().map_err(|reason| anyhow!(reason))
}

fn by_disk(size: i64, to: &str, game: &Game) -> Result<Move> {
    let board = game.board();
    let Some(from) = Disk::new(size).and_then(|disk| board.peg_of(disk)) else {
        bail!(
            "there is no disk {size}: this puzzle has {}",
            board.all_disks()
        );
    };
    Ok(Move {
        from,
        to: to.parse()?,
    })
}

/// Settles whether the 2 in `2 to c` is a disk or a peg. None if it cannot be a disk.
fn disk_or_peg(number: &str, to: &str, game: &Game) -> Result<Option<TypedMove>> {
    // In `2 to 3`, both are pegs.
    let (Ok(size), true) = (number.parse(), to.starts_with(char::is_alphabetic)) else {
        return Ok(None);
    };
    let Ok(of_disk) = by_disk(size, to, game) else {
        return Ok(None);
    };
    let rules = game.puzzle().rules;
    let of_peg = match by_pegs(&format!("{number} {to}")) {
        Ok(attempt) if rules.has(attempt.from) && attempt.from != attempt.to => attempt,
        _ => {
            return Ok(Some(TypedMove {
                attempt: of_disk,
                disk: Some(size),
                remark: Some(format!("{size} was taken for the disk, not a peg.")),
            }));
        }
    };
    let Move { from, to } = of_peg;
    let both_readings = format!(
        "{size} could be a disk or a peg. For the disk, type move disk {size} to {to}; for the peg, move {from} {to}"
    );
    if rules.check(game.board(), of_peg, None).is_err() {
        bail!("{both_readings}");
    }
    let readings_differ = rules.check(game.board(), of_peg, Some(size)).is_err();
    Ok(Some(TypedMove {
        attempt: of_peg,
        disk: None,
        remark: readings_differ.then(|| format!("{both_readings}. It was taken for the peg.")),
    }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::PuzzleOptions;

    fn read_at(position: &str, text: &str) -> Result<TypedMove> {
        let options = PuzzleOptions::from_arguments(&format!("--start {position}"))?;
        read(text, &Game::new(options.puzzle(options.size()?.unwrap())?))
    }

    #[test]
    fn a_move_is_named_by_its_pegs_or_its_disk() {
        for (text, disk) in [
            ("b c", None),
            ("2 to 3", None),
            ("peg 2 to c", None),
            ("Disk 1 onto peg C.", Some(1)),
            ("disk 1 from B to C", Some(1)),
            ("1 from b to c", Some(1)),
        ] {
            let typed = read_at("3,2/1/", text).unwrap();
            assert_eq!(typed.attempt, "b c".parse().unwrap(), "{text}");
            assert_eq!((typed.disk, typed.remark), (disk, None), "{text}");
        }
    }

    #[test]
    fn a_bare_number_is_a_peg_unless_it_cannot_be() {
        let same = read_at("3,2,1//", "1 to c").unwrap();
        assert_eq!((same.attempt, same.remark), ("a c".parse().unwrap(), None));

        let peg = read_at("3,2/1/", "2 to c").unwrap();
        assert_eq!(peg.attempt, "b c".parse().unwrap());
        assert!(peg.remark.unwrap().ends_with("taken for the peg."));

        let disk = read_at("3,2/1/", "1 to a").unwrap();
        assert_eq!((disk.attempt, disk.disk), ("b a".parse().unwrap(), Some(1)));
        assert!(disk.remark.unwrap().contains("taken for the disk"));
    }

    #[test]
    fn what_cannot_be_settled_is_refused() {
        let refusal = |text| read_at("3,2,1//", text).err().unwrap().to_string();
        assert!(refusal("2 to c").contains("could be a disk or a peg"));
        assert!(refusal("disk 9 to c").contains("there is no disk 9"));
    }
}
