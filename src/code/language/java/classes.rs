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
        // They go into a file's name and a command.
        let is_name = |name: &String| {
            name.chars()
                .all(|c| c.is_alphanumeric() || "_.$".contains(c))
        };
        Self {
            public: public_class(&outline).filter(is_name),
            main: main_class(&outline).filter(is_name),
        }
    }
}

/// The body of each class.
fn classes(outline: &Outline) -> impl Iterator<Item = usize> {
    (0..outline.blocks.len()).filter(|&block| outline.class_of(block).is_some())
}

/// The names of a class and of those around it, the outermost first.
fn nested_names<'a>(outline: &Outline<'a>, class: usize) -> Vec<&'a str> {
    let around = outline.blocks_around(class);
    let mut names: Vec<&str> = around.filter_map(|block| outline.class_of(block)).collect();
    names.reverse();
    names
}

fn public_class(outline: &Outline) -> Option<String> {
    classes(outline)
        .filter(|&class| outline.has_any(outline.head_of(class), &["public"]))
        .find_map(|class| match nested_names(outline, class)[..] {
            [outermost] => Some(outermost.to_owned()),
            _ => None,
        })
}

fn main_class(outline: &Outline) -> Option<String> {
    let mut routines = instrument::routines(outline).into_iter();
    let owner = routines.find(|routine| routine.name == "main")?.owner?;
    let class = classes(outline).find(|&class| outline.class_of(class) == Some(&owner))?;
    Some(package(outline) + nested_names(outline, class).join("$").as_str())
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
