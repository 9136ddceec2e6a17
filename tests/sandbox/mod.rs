//! What the sandbox refuses, what still works in it, and what happens without one.

mod probe;
mod refusals;
mod toolchains;
mod unavailable;

use crate::common::{Folder, tools};

const RIGHT_PYTHON: &str = include_str!("../homework/python/literal/hanoi.py");
const RIGHT_SHELL: &str = "h() { [ $1 = 0 ] || { h $(($1 - 1)) $2 $4 $3; echo $2 to $3; h $(($1 - 1)) $4 $3 $2; }; }; h $1 A C B";
const PART: &str = "[[part]]\nname = 'x'\npoints = 1\ndisks = '2-3'\nprograms = true\n";

/// Asks the kernel, and not the tool, whose answer is under test.
fn has_landlock(version: landlock::ABI) -> bool {
    use landlock::{Access, AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, Scope};
    let strict = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    let files = strict.handle_access(AccessFs::from_all(version));
    files
        .and_then(|rules| {
            if version < landlock::ABI::V6 {
                Ok(rules)
            } else {
                rules.scope(Scope::Signal)
            }
        })
        .is_ok()
}

/// Whether a test of the sandbox can go on.
fn has_sandbox_and(needed: &[&str]) -> bool {
    let has_sandbox = has_landlock(landlock::ABI::V1);
    if !has_sandbox {
        tools::skip("this kernel has no Landlock");
    }
    has_sandbox && needed.iter().all(|tool| tools::has(tool))
}

fn write_script(folder: &Folder, name: &str, text: &str) {
    let path = folder.write(name, text).path().join(name);
    std::fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o755)).unwrap();
}

fn with_first_on_the_path(folder: &Folder, name: &str) -> Folder {
    folder.with(
        "PATH",
        format!(
            "{}:{}",
            folder.path().join(name).display(),
            std::env::var("PATH").unwrap()
        ),
    )
}
