//! Toolchains work inside the sandbox, wherever they are installed.

use super::{PART, RIGHT_SHELL, has_sandbox_and, with_first_on_the_path, write_script};
use crate::common::Folder;
use crate::common::class::IN_C;
use serde_json::json;

fn earns_full_marks(folder: &Folder, file: &str, program: &str, runner: &str) {
    folder
        .write(&format!("class/{file}"), program)
        .write("a.toml", format!("{PART}{runner}"));
    folder
        .run("grade class --assignment a.toml --json")
        .holds(json!({"score": 1.0}));
}

#[test]
fn a_sixth_language_is_interpreted_or_built() {
    let perl = "sub h { my ($n, $a, $b, $c) = @_; return if !$n; h($n - 1, $a, $c, $b); print \"$a to $b\\n\"; \
                h($n - 1, $c, $b, $a) } h(0 + <STDIN>, 'A', 'C', 'B');";
    let rust = "fn h(n: u8, a: u8, b: u8) { if n > 0 { h(n - 1, a, 6 - a - b); println!(\"{a} -> {b}\"); \
                h(n - 1, 6 - a - b, b) } } fn main() { h(std::env::args().nth(1).unwrap().parse().unwrap(), 1, 3) }";
    if has_sandbox_and(&["perl", "rustc"]) {
        earns_full_marks(
            &Folder::new(),
            "ada.pl",
            perl,
            "[runner.pl]\nrun = 'perl {file}'",
        );
        earns_full_marks(
            &Folder::new(),
            "ada.rs",
            rust,
            "[runner.rs]\nbuild = 'rustc -o p {file}'\nrun = './p {n}'",
        );
    }
}

#[test]
fn a_runners_own_toolchain_is_readable_also_behind_a_wrapper_or_a_shell() {
    if has_sandbox_and(&[]) {
        let folder = Folder::new();
        let real = folder.path().join("real");
        write_script(
            &folder,
            "real/bin/lang",
            "#!/bin/sh\n. \"${0%/bin/*}/share/start\"",
        );
        write_script(
            &folder,
            "wrapper/bin/lang",
            &format!("#!/bin/sh\nexec {}/bin/lang \"$@\"", real.display()),
        );
        folder.write("real/share/start", "exec sh \"$@\"");
        let runner = "[runner.sh]\nrun = \"sh -c 'lang {file} {n}'\"";
        earns_full_marks(
            &with_first_on_the_path(&folder, "wrapper/bin"),
            "ada.sh",
            RIGHT_SHELL,
            runner,
        );
    }
}

#[test]
fn a_program_can_have_a_temporary_file() {
    if has_sandbox_and(&["cc", "javac"]) {
        earns_full_marks(
            &Folder::new(),
            "ada.c",
            &IN_C.replace("int n; if", "fputc(1, tmpfile()); int n; if"),
            "",
        );
        let java = include_str!("../homework/java/package-and-junit/Hanoi-1.java");
        let java = java.replace(
            "hanoi(3",
            "java.io.File.createTempFile(\"moves\", null);\nhanoi(3",
        );
        earns_full_marks(&Folder::new(), "ada/Hanoi.java", &java, "");
    }
}

#[test]
fn cc_may_be_a_wrapper_for_a_compiler_elsewhere() {
    if has_sandbox_and(&["cc"]) {
        let (folder, system) = (Folder::new(), which::which("cc").unwrap());
        let real = format!(
            "#!/bin/sh\n[ \"$1\" = -v ] && echo \"COLLECT_GCC=$0\" || exec {} \"$@\"",
            system.display()
        );
        write_script(&folder, "real/bin/gcc", &real);
        write_script(
            &folder,
            "wrapper/bin/cc",
            "#!/bin/sh\nexec \"${0%/wrapper/*}/real/bin/gcc\" \"$@\"",
        );
        earns_full_marks(
            &with_first_on_the_path(&folder, "wrapper/bin"),
            "ada.c",
            IN_C,
            "",
        );
    }
}
