//! What a solver's parameter stands for.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Role {
    Size,
    From,
    To,
    Via,
}

impl Role {
    pub const USUAL_ORDER: [Self; 4] = [Self::Size, Self::From, Self::To, Self::Via];

    pub fn name(self) -> &'static str {
        match self {
            Self::Size => "n",
            Self::From => "from",
            Self::To => "to",
            Self::Via => "via",
        }
    }

    /// In English, and then in Spanish, Portuguese, French, Italian and German.
    fn words(self) -> &'static str {
        match self {
            Self::Size => {
                "n disk disks disc discs ndisks rings plates num number count height size \
                 discos disques dischi scheiben anzahl hoehe"
            }
            Self::From => {
                "from frm src source start origin orig beg begin init initial \
                 origen desde origem origine depart partenza von quelle"
            }
            Self::To => {
                "to dest dst des destination target tgt goal end final finish onto \
                 destino hasta arrivee destinazione arrivo nach ziel"
            }
            Self::Via => {
                "via aux auxiliary auxilary auxillary spare spares temp tmp temporary helper help using through thru \
                 other mid middle buffer buf inter intermediate extra work by free storage scratch \
                 auxiliar intermedio auxiliaire intermediaire ausiliario appoggio hilf hilfe ablage ueber"
            }
        }
    }

    /// The role that a name such as `aux`, `to_peg` or `fromRod` announces.
    pub fn of_name(name: &str) -> Option<Self> {
        let (whole, snake_case) = (name.to_lowercase(), to_snake_case(name));
        let without_noun = ["peg", "rod", "pole", "tower", "post"]
            .iter()
            .find_map(|noun| whole.strip_suffix(noun));
        let parts: Vec<&str> = whole
            .split('_')
            .chain(snake_case.split('_'))
            .chain(without_noun)
            .collect();
        [Self::From, Self::Via, Self::To, Self::Size]
            .into_iter()
            .find(|role| role.words().split(' ').any(|word| parts.contains(&word)))
    }
}

fn to_snake_case(name: &str) -> String {
    let mut spaced = String::new();
    for character in name.chars() {
        if character.is_uppercase() {
            spaced.push('_');
        }
        spaced.push(character);
    }
    spaced.to_lowercase()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_tells_its_role_however_its_words_are_joined() {
        for name in [
            "from", "from_peg", "fromRod", "frompole", "FROM_PEG", "origen",
        ] {
            assert_eq!(Role::of_name(name), Some(Role::From), "{name}");
        }
        assert_eq!(Role::of_name("tower"), None);
    }
}
