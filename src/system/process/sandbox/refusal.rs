//! Tells from what a program said that the sandbox refused it something.

use crate::system::words::clipped;

/// How the systems, Go, Java and Node put it.
const SIGNS: [&str; 6] = [
    "Permission denied",
    "permission denied",
    "Operation not permitted",
    "operation not permitted",
    "AccessDeniedException",
    "EACCES",
];
const LONGEST_QUOTE: usize = 200;

/// The first line that tells of a refusal.
pub fn find_refusal(text: &str) -> Option<&str> {
    text.lines()
        .map(str::trim)
        .find(|line| SIGNS.iter().any(|sign| line.contains(sign)))
}

/// `who` is the one that was refused, such as "the compiler", and `said` is how it put that.
pub fn explain_refusal(who: &str, said: &str) -> String {
    format!(
        "the sandbox refused {who} something ({}). In the sandbox there is no network, no writing outside the folder \
         that it runs in, and no changing of a file's permissions. To let it read a file or a folder, add --allow PATH",
        clipped(said, LONGEST_QUOTE)
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refusal_is_found_in_each_languages_words() {
        for said in [
            "[Errno 13] Permission denied: '/home/t/x'",
            "open /home/t/x: permission denied",
            "java.nio.file.AccessDeniedException: /home/t/x",
            "connect EACCES 127.0.0.1:80",
        ] {
            assert_eq!(
                find_refusal(&format!("Traceback:\n  {said}\nbye")),
                Some(said)
            );
        }
        assert_eq!(
            find_refusal("No such file or directory\nint fileAccess = ;"),
            None
        );
    }
}
