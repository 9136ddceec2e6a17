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
        let spaced: String = name
            .chars()
            .flat_map(|c| c.is_uppercase().then_some('_').into_iter().chain([c]))
            .collect();
        let (whole, spaced) = (name.to_lowercase(), spaced.to_lowercase());
        let bare = ["peg", "rod", "pole", "tower", "post"]
            .iter()
            .find_map(|noun| whole.strip_suffix(noun))
            .unwrap_or(&whole);
        let words: Vec<&str> = whole
            .split('_')
            .chain(spaced.split('_'))
            .chain([bare])
            .collect();
        [Self::From, Self::Via, Self::To, Self::Size]
            .into_iter()
            .find(|role| role.words().split(' ').any(|word| words.contains(&word)))
    }
}
