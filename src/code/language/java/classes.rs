//! The names that `javac` and `java` need, for a teacher's runner.

use super::DIALECT;
use crate::code::language::instrument;
use crate::code::solver::Source;
use crate::code::syntax::Outline;

pub struct Classes {
    /// The class that the file must be named after.
    pub public: Option<String>,
    /// The full name of the class to run.
    pub main: Option<String>,
}

impl Classes {
    pub fn of(text: &str) -> Self {
        let source = Source::new("", text, &DIALECT);
        let outline = Outline::of(&source);
        let is_class = |&block: &usize| outline.class_of(block).is_some();
        let classes = || (0..outline.blocks.len()).filter(is_class);
        let with_outer_classes = |class: usize| {
            std::iter::successors(Some(class), |&block| outline.blocks[block].parent)
                .filter(is_class)
        };
        let is_public = |&class: &usize| {
            let (start, opener) = outline.blocks[class].head.unwrap_or_default();
            with_outer_classes(class).count() == 1
                && (start..opener).any(|at| outline.word(at) == "public")
        };
        let owner = instrument::routines(&outline)
            .into_iter()
            .find(|routine| routine.name == "main")
            .and_then(|main| main.owner);
        let main = classes()
            .find(|&class| outline.class_of(class) == owner.as_deref())
            .map(|class| {
                let mut names: Vec<&str> = with_outer_classes(class)
                    .filter_map(|block| outline.class_of(block))
                    .collect();
                names.reverse();
                package(&outline) + names.join("$").as_str()
            });
        let public = classes()
            .find(is_public)
            .and_then(|class| outline.class_of(class))
            .map(str::to_owned);
        // They go into a file's name and a command.
        let is_name = |name: &String| {
            name.chars()
                .all(|c| c.is_alphanumeric() || "_.$".contains(c))
        };
        Self {
            public: public.filter(is_name),
            main: main.filter(is_name),
        }
    }
}

/// With a dot at its end, or empty.
fn package(outline: &Outline) -> String {
    let words = (0..outline.pieces.len())
        .map(|at| outline.word(at))
        .take_while(|&word| word != ";");
    match words.collect::<Vec<&str>>().split_first() {
        Some((&"package", name)) => name.concat() + ".",
        _ => String::new(),
    }
}

#[cfg(test)]
mod tests {
    use super::Classes;

    #[test]
    fn the_public_class_and_the_one_with_main_are_told_apart() {
        let source = r#"package hw.three; // my class Notes
            /* public class Old { */ public final class Hanoi<T> { char c = '{'; String s = "\" class No {"; class Inner {} }
            class Start { public static void main(String[] words) {} }"#;
        let classes = Classes::of(source);
        assert_eq!(
            (
                classes.public.unwrap().as_str(),
                classes.main.unwrap().as_str()
            ),
            ("Hanoi", "hw.three.Start")
        );
    }
}
