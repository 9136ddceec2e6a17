//! Each message with sample values, so that they can be read as one text in `snapshots/`.

use super::{breach, change, finding, language_slip};
use crate::check::diagnose::{
    Diagnosis, ExpectedStep, Finding, ParityCause, PromiseViolation, Promised, ShownStep,
    SpareFault,
};
use crate::check::repair::{ChangeKind, LanguageSlip, SourceChange};
use crate::code::trace::Role;
use crate::puzzle::{Move, Names, Peg};

fn as_one_text(messages: impl IntoIterator<Item = (String, String)>) -> String {
    let paragraph = |(what, advice)| format!("{what}\n{advice}\n\n");
    messages.into_iter().map(paragraph).collect()
}

fn peg(letter: char) -> Peg {
    Peg::all(3).find(|peg| peg.letter() == letter).unwrap()
}

fn journey(from: Peg, to: Peg) -> Move {
    Move { from, to }
}

fn promised(is_straight: bool) -> Promised {
    Promised {
        call: Some("hanoi(2, A, C, B)".into()),
        disks: 2,
        journey: journey(peg('A'), peg('C')),
        trusted: Some("hanoi".into()),
        delegates: false,
        is_straight,
        pegs: vec![
            (peg('A'), "source".into()),
            (peg('C'), "target".into()),
            (peg('B'), "spare".into()),
        ],
    }
}

#[test]
fn slips_in_the_language() {
    use LanguageSlip::*;
    let slips = [
        CurlyQuotes,
        UnclosedText,
        TextWithoutF,
        TextWithoutBackticks,
        OtherQuotes { are_double: true },
        OtherQuotes { are_double: false },
        UnquotedPegs(vec!["A".into(), "C".into()]),
        NoColon,
        NoSemicolon,
        NoSemicolonAfterClass,
        UnclosedBracket('}'),
        UnclosedBracket(')'),
        ExtraBracket(')'),
        NoBraces,
        Indentation,
        AssignmentAsTest,
        DecrementAsValue,
        OneStatementUnderATest,
        NoTimesSign("2".into()),
        StreamArrows("cin".into(), ">>".into()),
        NoAddress,
        ChangedConstant("count".into()),
        NoImport {
            name: "Scanner".into(),
            statement: "import java.util.Scanner;".into(),
        },
        Misspelt {
            name: "Hanoi".into(),
            meant: "hanoi".into(),
        },
        UsedAboveDefinition {
            name: "hanoi".into(),
            heading: "void hanoi(int n)".into(),
        },
        NotStatic,
    ];
    insta::assert_snapshot!(as_one_text(slips.iter().map(language_slip::explain)));
}

#[test]
fn changes_that_a_repair_makes() {
    use ChangeKind::*;
    let changes: &[(ChangeKind, &[&str], &str)] = &[
        (Language, &[], ""),
        (Spelling, &["input()"], "int(input())"),
        (Spelling, &["\"A\""], "'A'"),
        (Spelling, &["lenght"], "length"),
        (Declaration, &[], ""),
        (Quotes, &["\"source\"", "\"target\""], ""),
        (Exchange, &["spare", "target"], ""),
        (Parameters, &["n", "source"], ""),
        (Name, &["spare"], ""),
        (Name, &[], ""),
        (Number, &["6"], "3"),
        (Number, &["total"], "total + 1"),
        (Number, &["2 * n"], "2 ** n - 1"),
        (Number, &["2"], "1"),
        (Test, &["<"], "<="),
        (Test, &["<="], "<"),
        (Test, &["=="], "!="),
        (Test, &["2"], "1"),
        (Test, &["spare"], "target"),
        (Operator, &["^"], ""),
        (Order, &[], ""),
        (Nesting, &[], ""),
        (EarlyReturn, &[], ""),
        (Exit, &[], "return"),
        (Exit, &[], "break;"),
        (Return, &[], ""),
        (Result, &[], ""),
        (Addition, &[], ""),
        (Removal, &[], ""),
        (Shortcut, &[], ""),
    ];
    let messages = changes.iter().map(|&(kind, replaced, new)| {
        let mut made = SourceChange::new(kind, 1, 0, [(0..0, new.to_owned())]);
        made.replaced = replaced.iter().map(|&old| old.to_owned()).collect();
        change::explain(&made, Some("line 2".into()))
    });
    insta::assert_snapshot!(as_one_text(messages));
}

#[test]
fn calls_that_do_not_do_their_job() {
    use PromiseViolation::*;
    let names = Names::default();
    let call = |text: &str, disks, to| ShownStep {
        call: Some((text.into(), disks)),
        journey: Some(journey(peg('A'), to)),
    };
    let a_move = |to: Option<Peg>| ShownStep {
        call: None,
        journey: to.map(|to| journey(peg('A'), to)),
    };
    let step = |from, to, is_move| ExpectedStep {
        journey: journey(from, to),
        disks: 1,
        is_move,
    };
    let (first, largest, last) = (
        || step(peg('A'), peg('B'), false),
        || step(peg('A'), peg('C'), true),
        || step(peg('B'), peg('C'), false),
    );
    let astray = || call("hanoi(1, A, C, B)", 1, peg('C'));
    let classic = [
        MovesNoDisk,
        StopsEarly { moves: 0 },
        StopsEarly { moves: 1 },
        FallsThrough,
        BadSpare(call("hanoi(1, A, B, B)", 1, peg('B'))),
        TooEarly(a_move(Some(peg('C'))), first()),
        TooLate(a_move(Some(peg('C')))),
        Missing(largest()),
        Missing(last()),
        Guarded(first()),
        Extra(astray()),
        FixedPegs(astray(), first()),
        FixedSize(call("hanoi(3, A, B, C)", 3, peg('B')), first()),
        WrongSize(call("hanoi(0, A, B, C)", 0, peg('B')), first()),
        WrongPegs(astray(), first()),
        WrongPegs(astray(), last()),
        WrongPegs(a_move(Some(peg('B'))), largest()),
        WrongPegs(a_move(None), largest()),
        MoveForATower(a_move(Some(peg('B'))), first()),
    ];
    let between_neighbours = [
        WrongPegs(a_move(Some(peg('C'))), step(peg('A'), peg('B'), true)),
        Missing(last()),
    ];
    let mut text = String::new();
    for (promised, breaches) in [
        (promised(true), &classic[..]),
        (promised(false), &between_neighbours[..]),
    ] {
        text += &format!("{}\n\n", breach::promise(&promised, &names, ""));
        text += &as_one_text(
            breaches
                .iter()
                .map(|each| breach::explain(&promised, each, true, &names)),
        );
    }
    insta::assert_snapshot!(text);
}

#[test]
fn other_findings() {
    use Finding::*;
    let call = |arguments: &str| format!("hanoi({arguments})");
    let parity = |cause| Parity {
        is_wrong_when_even: true,
        only_misses_its_goal: false,
        cause,
    };
    let findings = [
        WrongSpare(
            promised(true),
            SpareFault::Miscalculated {
                name: "other".into(),
                value: "4".into(),
                own_pegs: ["0".into(), "2".into()],
            },
        ),
        WrongSpare(
            promised(true),
            SpareFault::Overwritten {
                variable: "other".into(),
                value: "C".into(),
            },
        ),
        QuotedName {
            text: "A".into(),
            variable: "A".into(),
        },
        TaskKeepsItsPegs {
            pegs: vec!["source".into(), "target".into()],
        },
        TasksInRunningOrder,
        parity(ParityCause::OwnLines),
        parity(ParityCause::Choice),
        parity(ParityCause::OneOrder),
        Misused {
            call: "near(1, A, C)".into(),
            function: "near".into(),
            journey: journey(peg('A'), peg('C')),
            is_straight: false,
        },
        ArgumentOrder {
            function: "solve".into(),
            from: "a".into(),
            to: "c".into(),
            order: vec![Role::Size, Role::From, Role::To, Role::Via],
        },
        PegAsSize {
            call: call("A, 1, B, C"),
        },
        CountsDownAPeg {
            call: call("1, A, C, B"),
        },
        SameMovesAtEverySize { moves: 7 },
        PegsFromZero {
            call: call("1, 0, 2, 1"),
        },
        WrongDisk,
        Detour,
        OnlySize { disks: 3 },
        MissingReturn {
            call: call("0, A, B, C"),
        },
        MoveForNoDisk {
            call: call("0, A, B, C"),
        },
        NoProgress {
            caller: call("1, A, C, B"),
            callee: call("1, A, B, C"),
        },
        SkipsASize {
            caller: call("1, A, C, B"),
            callee: call("-1, A, B, C"),
        },
        PassesItsBaseCase {
            call: call("1, A, C, B"),
        },
        NeverStopped {
            sizes: vec![1, 0, -1],
        },
        NoBaseCase {
            function: "hanoi".into(),
            sizes: vec![1, 0, -1],
        },
    ];
    let explain = |found| finding::explain(&Diagnosis::new(None, found), &Names::default());
    insta::assert_snapshot!(as_one_text(findings.map(explain)));
}
