//! The words that hint at what a part of a line is. A list needs none of them, unless it writes "to" before "from".

use std::{collections::HashMap, sync::LazyLock};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sense {
    From,
    To,
    /// May stand between two pegs, but is too ambiguous to turn a move round.
    Link,
    /// "From" and "to" in languages that put them after the peg.
    FromAfter,
    ToAfter,
    /// Keys and column titles, which may also be the names of pegs.
    Source,
    Target,
    Via,
    Disk,
    Disks,
    Peg,
    /// May stand between a hint and the value it is about.
    Filler,
    Verb,
    /// Other words that people put in a move.
    Familiar,
    /// Marks a line that talks about the task or traces a call.
    Narration,
    Unknown,
}

impl Sense {
    pub fn is_direction(self) -> bool {
        matches!(
            self,
            Self::From | Self::To | Self::FromAfter | Self::ToAfter
        )
    }
}

const SENSES: &[(Sense, &str)] = &[
    (
        Sense::From,
        "from frm off von vom de del desde depuis du da dal dalla dallo van fra från frá z ze od iz din dari từ",
    ),
    (Sense::From, "с со из от з із від από من از 从 從 由 自 จาก"),
    (
        Sense::To,
        "to onto into towards toward nach zu zum zur vers hacia hasta para naar til till ke sang đến tới verso",
    ),
    (Sense::To, "на στο στον στη προς إلى الى به 到 至 ไป"),
    (
        Sense::Link,
        "on in at a à á al alla allo ao au auf sur su sul sulla op på do na la pe в к до 向 往 给",
    ),
    (
        Sense::FromAfter,
        "から より से থেকে dan den tan ten ról ről ból ből",
    ),
    (Sense::ToAfter, "へ に पर को तक ye ya"),
    (
        Sense::Source,
        "source src start origin orig origen origem origine quelle départ depart откуда",
    ),
    (
        Sense::Target,
        "target tgt destination dest dst end destino destinazione ziel arrivée cible куда",
    ),
    (
        Sense::Via,
        "via using through with über mit usando utilisant через aux auxiliary spare helper temp 借 经",
    ),
    (
        Sense::Disk,
        "disk disc ring plate piece block scheibe disco disque schijf skive skiva krążek dysk kotouč korong",
    ),
    (
        Sense::Disk,
        "levy kiekko cakram piringan đĩa discul diski диск кольцо δίσκο δίσκος القرص قرص दिस्क डिस्क",
    ),
    (
        Sense::Disk,
        "盘 盤 碟 ディスク 원판 원반 디스크 원판을 원반을 anneau anello anillo platte",
    ),
    (
        Sense::Disks,
        "disks discs rings plates pieces blocks scheiben discos disques dischi schijven skivor skiver",
    ),
    (
        Sense::Disks,
        "krążków krążki диска дисков диски кольца колец 枚 개 개의 层",
    ),
    (
        Sense::Peg,
        "peg rod pole tower stack post pin needle pillar column stick spindle pile stand position stab turm",
    ),
    (
        Sense::Peg,
        "säule stapel torre poste varilla pino haste tour tige piquet piolo paal toren tiang menara cọc cột",
    ),
    (
        Sense::Peg,
        "стержня стержень башни башню 柱 塔 杆 座 棒 기둥",
    ),
    (
        Sense::Filler,
        "the no nr num number numero número numéro nummer size of id el le il o der die dem den номер 第 子",
    ),
    (
        Sense::Verb,
        "move moving moved mv put place take shift transfer carry lift goes go slide bring mover mueve mueva",
    ),
    (Sense::Verb, "send sends gives passes"),
    (
        Sense::Verb,
        "mova bewege lege verschiebe déplacer déplace déplacez sposta muovi verplaats 移 переместить перенести",
    ),
    (
        Sense::Familiar,
        "then and now next finally first last lastly step turn top topmost it back again is i we you one",
    ),
    (
        Sense::Familiar,
        "small smaller smallest little medium middle mid big bigger biggest large larger largest bottom",
    ),
    (
        Sense::Narration,
        "hanoi hanoï toh solve solving solved solver solution call calling called enter entering exit",
    ),
    (
        Sense::Narration,
        "exiting leave leaving return returning returned recurse recursion recursive recursing subproblem",
    ),
    (
        Sense::Narration,
        "goal subgoal task problem example format all total towers pegs rods poles whole entire everything",
    ),
    (Sense::Narration, "initial question exercise homework steps"),
];

pub fn sense(word: &str) -> Sense {
    static TABLE: LazyLock<HashMap<&str, Sense>> = LazyLock::new(|| {
        // Reversed, so that the first meaning listed for a word is the one kept.
        SENSES
            .iter()
            .rev()
            .flat_map(|&(sense, words)| words.split(' ').map(move |word| (word, sense)))
            .collect()
    });
    // Korean joins its particles to the word.
    let particle = || match word {
        _ if word.ends_with("에서") => Sense::FromAfter,
        _ if word.ends_with('로') => Sense::ToAfter,
        _ => Sense::Unknown,
    };
    TABLE.get(word).copied().unwrap_or_else(particle)
}

/// Whether a word joins two pegs without saying which way a disk goes. Some are also the names of pegs.
pub fn is_conjunction(word: &str) -> bool {
    const CONJUNCTIONS: &str =
        "and with against vs versus und et y e och og ja ve dan và и і και 和 与 與 と 와 과";
    CONJUNCTIONS
        .split(' ')
        .any(|conjunction| conjunction == word)
}

/// Where an English word of place or role, an ordinal or a Roman numeral puts a peg.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PegPosition {
    Index(usize),
    Last,
}

const POSITIONS: &[(PegPosition, &str)] = &[
    (
        PegPosition::Index(0),
        "left leftmost source src start starting origin original initial from begin beginning beg",
    ),
    (PegPosition::Index(0), "init first one i alpha"),
    (
        PegPosition::Index(1),
        "middle mid center centre central spare auxiliary auxillary auxilary aux helper help temp tmp",
    ),
    (
        PegPosition::Index(1),
        "temporary via buffer intermediate inter extra other using through storage work",
    ),
    (PegPosition::Index(1), "second two ii beta"),
    (PegPosition::Index(2), "third three iii gamma"),
    (PegPosition::Index(3), "fourth four iv delta"),
    (PegPosition::Index(4), "fifth five v"),
    (PegPosition::Index(5), "sixth six vi"),
    (PegPosition::Index(6), "seventh seven vii"),
    (PegPosition::Index(7), "eighth eight viii"),
    (
        PegPosition::Last,
        "right rightmost target tgt destination dest dst des goal end ending final finish last to sink",
    ),
];

pub fn position(word: &str) -> Option<PegPosition> {
    static TABLE: LazyLock<HashMap<&str, PegPosition>> = LazyLock::new(|| {
        POSITIONS
            .iter()
            .flat_map(|&(position, words)| words.split(' ').map(move |word| (word, position)))
            .collect()
    });
    TABLE.get(word).copied()
}

/// For lists that say only which way round a disk goes: whether this word means onwards, from A to B.
pub fn turns_onwards(word: &str) -> Option<bool> {
    match word {
        "right" | "r" | "clockwise" | "cw" => Some(true),
        "left" | "l" | "counterclockwise" | "anticlockwise" | "ccw" => Some(false),
        _ => None,
    }
}
