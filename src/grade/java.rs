//! Java ties a file's name to its class, and learning platforms rename files.

pub struct Classes {
    /// The class that the file must be named after.
    pub public: Option<String>,
    /// The full name of the class to run.
    pub main: Option<String>,
}

pub fn classes(source: &str) -> Classes {
    let code = without_comments_and_text(source).replace('{', " { ").replace('}', " } ");
    let words: Vec<&str> =
        code.split(|c: char| c.is_whitespace() || "();<".contains(c)).filter(|word| !word.is_empty()).collect();
    let mut classes = Classes { public: None, main: None };
    let (mut depth, mut package, mut class, mut is_public) = (0, String::new(), "", false);
    for pair in words.windows(2) {
        match (pair[0], depth) {
            ("{", _) => (depth, is_public) = (depth + 1, false),
            ("}", _) => depth -= 1,
            ("package", 0) => package = format!("{}.", pair[1]),
            ("public", 0) => is_public = true,
            ("class" | "interface" | "enum" | "record", 0) => {
                class = pair[1];
                classes.public = classes.public.or(is_public.then(|| class.to_owned()));
            }
            ("void", 1) if pair[1] == "main" => classes.main = classes.main.or(Some(format!("{package}{class}"))),
            _ => {}
        }
    }
    let is_name = |name: &String| name.chars().all(|c| c.is_alphanumeric() || "_.".contains(c));
    Classes { public: classes.public.filter(is_name), main: classes.main.filter(is_name) }
}

fn without_comments_and_text(source: &str) -> String {
    let source = source.replace("\\\\", "").replace("\\\"", "").replace("\\'", "");
    let (mut code, mut rest) = (String::new(), source.as_str());
    while let Some(character) = rest.chars().next() {
        let brackets = [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];
        let skipped = brackets
            .iter()
            .find_map(|(open, close)| Some(rest.strip_prefix(open)?.split_once(close).unwrap_or_default().1));
        code.push(if skipped.is_some() { ' ' } else { character });
        rest = skipped.unwrap_or(&rest[character.len_utf8()..]);
    }
    code
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_public_class_and_the_one_with_main_are_told_apart() {
        let source = r#"package hw.three; // my class Notes
            /* public class Old { */ public final class Hanoi<T> { char c = '{'; String s = "\" class No {"; class Inner {} }
            class Start { public static void main(String[] words) {} }"#;
        let classes = super::classes(source);
        assert_eq!((classes.public.unwrap().as_str(), classes.main.unwrap().as_str()), ("Hanoi", "hw.three.Start"));
    }
}
