//! The verdicts on students' answers.

use super::{CALL, MODEL, assignment, check, folder, result, with_call};
use crate::common::tools::has;
use crate::common::{Folder, SOLVER};
use serde_json::json;

#[test]
fn a_call_works_in_each_language_whatever_else_the_file_holds() {
    let cases = [
        (
            "rhai",
            "cc",
            "a.rhai",
            r#"solve({n}, "{from}", "{to}", "{via}");"#,
            "fn solve(n, a, b, c) { if n > 0 { solve(n - 1, a, c, b); print(`${a} -> ${b}`); solve(n - 1, c, b, a); } }\nprint(\"Hi\"); solve(2, \"A\", \"B\", \"C\");",
        ),
        (
            "cpp",
            "c++",
            "a.cpp",
            "solve({n}, '{from}', '{to}', '{via}');",
            "#include <iostream>\nvoid solve(int n, char a, char b, char c) { if (n) { solve(n - 1, a, c, b); std::cout << a << \" -> \" << b << '\\n'; solve(n - 1, c, b, a); } }\nint main() { int n; std::cout << \"n? \"; std::cin >> n; solve(n, 'A', 'B', 'C'); }",
        ),
        (
            "java",
            "javac",
            "A.java",
            "solve({n}, '{from}', '{to}', '{via}'); // Go.",
            "package hw;\npublic class A {\n  private static void solve(int n, char a, char b, char c) { System.err.println(n); if (n > 0) { solve(n - 1, a, c, b); System.out.println(a + \" -> \" + b); solve(n - 1, c, b, a); } }\n  public static void main(String[] x) { System.out.println(\"Hi\"); }\n}",
        ),
        (
            "javascript",
            "node",
            "a.js",
            "solve({n}, '{from}', '{to}', '{via}');",
            "const ARROW = '->';\nconst solve = (n, a, b, c) => { console.error(n); if (n) { solve(n - 1, a, c, b); console.log(a, ARROW, b); solve(n - 1, c, b, a); } };\nconsole.log('Hi');\nconst size = Number(prompt('n? '));\nif (size) solve(size, 'A', 'B', 'C');",
        ),
        (
            "python",
            "python3",
            "a.py",
            "solve({n}, '{from}', '{to}', '{via}')",
            "import sys\nARROW = '->'\nprint('Hi')\ndef solve(n, a, b, c):\n    print(n, file=sys.stderr)\n    if n:\n        solve(n - 1, a, c, b); print(a, ARROW, b); solve(n - 1, c, b, a)\nsolve(int(input()), 'A', 'B', 'C')",
        ),
    ];
    for (language, tool, name, call, text) in cases {
        if has("python3") && has(tool) {
            let python = "call.python = \"solve({n}, '{from}', '{to}', '{via}')\"";
            let own = if language == "python" {
                String::new()
            } else {
                format!("call.{language} = '''{call}'''")
            };
            let folder = folder(&format!("model = 'model.py'\n{python}\n{own}"));
            assert_eq!(result(&folder, name, text), "passed", "{language}");
            assert_eq!(
                result(&folder, name, &text.replace("solve", "move")),
                "wrong-call",
                "{language}"
            );
        }
    }
}

#[test]
fn a_wrong_answer_gets_its_line_a_repair_and_the_stepper() {
    if !has("python3") {
        return;
    }
    let (folder, wrong) = (
        with_call(),
        MODEL.replace("n - 1, c, b, a", "n - 1, b, c, a"),
    );
    check(&folder, "a.py", &wrong, "--fix --html page.html")
        .exits(1)
        .says("5 │")
        .says("+        solve(n - 1, c, b, a)");
    assert!(folder.read("page.html").contains("solve(1,"));
    folder
        .run("run work/a.py --assignment a.toml --disks 2 --from B --to A --tree")
        .exits(1)
        .says("solve(2, \"B\", \"A\", \"C\")");
    let ignores_its_pegs = MODEL
        .replace(
            "def solve(n, a, b, c):\n",
            "def solve(n, a, b, c):\n    go(n, 'A', 'C', 'B')\ndef go(n, a, b, c):\n",
        )
        .replace("solve(n - 1", "go(n - 1");
    assert_eq!(result(&folder, "a.py", &ignores_its_pegs), "wrong-goal");
}

#[test]
fn wrong_output_and_a_wrong_call_are_shown_beside_what_was_asked_for() {
    if !has("python3") {
        return;
    }
    let folder = with_call();
    let other_words = check(
        &folder,
        "a.py",
        &MODEL.replace("print(a, '->', b)", "print(a + '->' + b)"),
        "",
    );
    let other_name = check(&folder, "a.py", &MODEL.replace("solve", "hanoi"), "");
    insta::assert_snapshot!([other_words.out, other_name.out].concat());
    let mended = check(&folder, "a.py", &MODEL.replace("'->'", "'to'"), "--fix");
    mended.says("+        print(a, '->', b)");
    let lenient = self::folder(&format!("model = 'model.py'\nmatch = 'words'\n{CALL}"));
    assert_eq!(
        result(&lenient, "a.py", &MODEL.replace("'->'", "':'")),
        "passed"
    );
}

#[test]
fn work_that_cannot_be_run_as_stated_goes_to_review() {
    if has("python3") {
        assert_eq!(result(&with_call(), "a.rhai", SOLVER), "review");
        assert_eq!(result(&with_call(), "a.txt", "A -> C"), "review");
        assert_eq!(
            result(&folder("call = 'solve({n}, A'"), "a.py", MODEL),
            "review"
        );
    }
}

#[test]
fn a_model_input_and_args_work_with_a_runner() {
    if !has("perl") {
        return;
    }
    let program = "require './words.pl'; my $n = <STDIN>; sub go { my ($n, $f, $t) = @_; return unless $n; \
                   go($n - 1, $f, 6 - $f - $t); print \"$f $WORD $t\\n\"; go($n - 1, 6 - $f - $t, $t) } go($n, @ARGV);";
    let folder = folder(
        "model = 'model.pl'\nprovided = 'words.pl'\nlabels = '1,2,3'\ninput = '{n}'\nargs = '{from} {to}'\n\
                         file = 'a.pl'\n[runner.pl]\nrun = 'perl {file}'",
    );
    folder
        .write("model.pl", program)
        .write("words.pl", "$WORD = 'to';");
    assert_eq!(result(&folder, "a.pl", program), "passed");
    assert_eq!(
        result(&folder, "a.pl", &program.replace("$WORD", "->")),
        "wrong-output"
    );
}

#[test]
fn an_exercise_without_moves_is_only_compared() {
    let folder = folder(
        "model = 'model.rhai'\nmoves = false\nrecursive = true\ncall = 'print(count({n}))'\n[[part.case]]\ncall = 'print(count(40))'",
    );
    let count = "fn count(n) {\n    if n == 0 { return 0; }\n    2 * count(n - 1) + 1\n}\n";
    folder.write("model.rhai", count);
    assert_eq!(result(&folder, "a.rhai", count), "passed");
    assert_eq!(
        result(&folder, "a.rhai", "fn count(n) { 2 ** n - 1 }"),
        "not-recursive"
    );
    let part = &check(&folder, "a.rhai", &count.replace("+ 1", "- 1"), "--json").json()["parts"][0];
    assert_eq!(part["verdict"]["problem"]["kind"], "wrong-output");
    assert_eq!(part["verdict"]["diagnosis"]["line"], json!(3));
}

#[test]
fn a_right_last_position_does_not_excuse_illegal_moves() {
    if !has("python3") {
        return;
    }
    let folder = Folder::new();
    let call = "a, b, c = list(range({n}, 0, -1)), [], []; solve({n}, a, c, b); print('The disks on the last peg are now', c)";
    let model = MODEL.replace("print(a, '->', b)", "b.append(a.pop())");
    let keys = format!("model = 'model.py'\ncall = \"{call}\"");
    folder
        .write("a.toml", assignment(&keys).replace("1-4", "1-3"))
        .write("model.py", &model);
    assert_eq!(result(&folder, "a.py", &model), "passed");
    let pours =
        "def solve(n, a, b, c):\n    while a: c.append(a.pop())\n    while c: b.append(c.pop())\n";
    assert_eq!(result(&folder, "a.py", pours), "larger-on-smaller");
    let on_copies = model.replace("solve", "shift")
        + "def solve(n, a, b, c):\n    shift(n, a[:], b[:], c[:])\n    b.extend(a)\n    a.clear()\n";
    assert_eq!(result(&folder, "a.py", &on_copies), "review");
}

#[test]
fn work_that_goes_round_the_given_lists_or_the_library_is_for_a_person() {
    if !has("python3") {
        return;
    }
    let call = "pegs = dict(A=list(range({n}, 0, -1)), B=[], C=[]); solve({n}, 'A', 'C', 'B', pegs); print(pegs['C'])";
    let folder = folder(&format!(
        "model = 'model.py'\nprovided = ['crane.py']\ncall = \"{call}\""
    ));
    let crane = "def carry(pegs, a, b):\n    pegs[b].append(pegs[a].pop())\n";
    let own = MODEL.replace("print(a, '->', b)", "carry(pegs, a, b)");
    let own = own
        .replace("b, c):", "b, c, pegs):")
        .replace("c, b)", "c, b, pegs)")
        .replace("b, a)", "b, a, pegs)");
    let model = format!("from crane import carry\n{own}");
    folder.write("crane.py", crane).write("model.py", &model);
    assert_eq!(result(&folder, "a.py", &model), "passed");
    assert_eq!(result(&folder, "a.py", &format!("{crane}{own}")), "review");
    let on_copies = model.replace("solve", "shift")
        + "def solve(n, a, b, c, pegs):\n    copy = {name: pegs[name][:] for name in pegs}\n    \
           shift(n, a, b, c, copy)\n    pegs[b][:], pegs[a][:] = pegs[a], []\n";
    assert_eq!(result(&folder, "a.py", &on_copies), "review");
}

#[test]
fn a_model_alone_leaves_a_script_its_other_pegs() {
    let folder = folder("model = 'model.rhai'");
    folder.write("model.rhai", SOLVER);
    let ignores_its_pegs = SOLVER.replace("solve", "shift")
        + "fn solve(n, from, to, via) { shift(n, \"A\", \"C\", \"B\") }";
    assert_eq!(result(&folder, "a.rhai", SOLVER), "passed");
    assert_eq!(result(&folder, "a.rhai", &ignores_its_pegs), "wrong-goal");
}

#[test]
fn a_function_that_only_a_case_needs_costs_only_that_case() {
    if !has("cc") {
        return;
    }
    let solve = "#include <stdio.h>\nvoid solve(int n, int a, int b) { if (n) { solve(n - 1, a, 6 - a - b); \
                 printf(\"%d -> %d\\n\", a, b); solve(n - 1, 6 - a - b, b); } }\n";
    let folder = folder(
        "model = 'model.c'\ncall = 'solve({n}, 1, 3);'\n[[part.case]]\ncall = 'printf(\"%d\", count(9));'",
    );
    folder.write(
        "model.c",
        format!("{solve}int count(int n) {{ return (1 << n) - 1; }}"),
    );
    // The sizes weigh 10, and the case 2.5.
    check(&folder, "a.c", solve, "--json").holds(json!({"score": 8.0}));
}

#[test]
fn to_print_the_right_lines_is_not_to_return_them() {
    if !has("python3") {
        return;
    }
    let folder =
        folder("model = 'model.py'\ncall = 'for move in solve({n}, 1, 3, 2): print(move)'");
    let model = "def solve(n, a, b, c):\n    return solve(n - 1, a, c, b) + [f'{a} -> {b}'] + solve(n - 1, c, b, a) if n else []\n";
    folder.write("model.py", model);
    assert_eq!(
        result(&folder, "a.py", &format!("{MODEL}    return []\n")),
        "wrong-output"
    );
    let yields = MODEL
        .replace("solve(n -", "yield from solve(n -")
        .replace("print(a, '->', b)", "yield f'{a} -> {b}'");
    assert_eq!(result(&folder, "a.py", &yields), "passed");
    let needs_its_main = format!(
        "{}if __name__ == '__main__':\n    zero = 0\n",
        model.replace("if n ", "if n > zero ")
    );
    assert_eq!(result(&folder, "a.py", &needs_its_main), "review");
}
