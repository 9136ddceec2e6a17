//! The sandbox on macOS, through `sandbox-exec`. It has never been run there, so only the probe vouches for it.

use super::Sandbox;
use std::process::Command;

/// All that is not named is refused, the network too. `kern.procargs` gives the environment of other processes.
const PROFILE: &str = r#"(version 1)
(deny default)
(allow process-fork process-exec file-read-metadata sysctl-read)
(deny sysctl-read (sysctl-name-prefix "kern.procargs"))
(allow signal process-info* (target same-sandbox))
(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo" "com.apple.bsd.dirhelper"))
(allow file-read* (literal "/") (subpath "/dev/fd"))
(allow file-read* file-write-data (literal "/dev/null"))
(allow file* (subpath (param "WRITABLE")))
"#;

/// The program and its arguments are yet to be added. Paths go in as parameters, so that they need no quoting.
pub fn command(sandbox: &Sandbox) -> Command {
    let mut command = Command::new("/usr/bin/sandbox-exec");
    let mut profile = PROFILE.to_owned();
    command
        .arg("-D")
        .arg(format!("WRITABLE={}", sandbox.writable.display()));
    for (index, path) in sandbox.readable.iter().enumerate() {
        command
            .arg("-D")
            .arg(format!("READABLE{index}={}", path.display()));
        profile += &format!(
            "(allow file-read* file-map-executable (subpath (param \"READABLE{index}\")))\n"
        );
    }
    command.arg("-p").arg(profile).arg("--");
    command
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_never_becomes_a_part_of_the_profile() {
        let odd = r#"/a")) (allow default"#;
        let command = command(&Sandbox {
            writable: "/w".into(),
            readable: vec![odd.into()],
            private: Vec::new(),
        });
        let arguments: Vec<&str> = command
            .get_args()
            .map(|word| word.to_str().unwrap())
            .collect();
        assert_eq!(
            arguments[..5],
            ["-D", "WRITABLE=/w", "-D", &format!("READABLE0={odd}"), "-p"]
        );
        assert!(
            arguments[5].contains(r#"(param "READABLE0")"#)
                && !arguments[5].contains("allow default")
        );
    }
}
