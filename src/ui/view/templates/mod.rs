//! The templates of pages, pictures and `junit.xml`. Start at `render`, which escapes every value.
//!
//! A page is one file that needs no network, so its styles and its script are included in it.

use minijinja::{AutoEscape, Environment, UndefinedBehavior, value::Serde};
use serde::Serialize;

const TEMPLATES: &[(&str, &str)] = &[
    ("base.css", include_str!("base.css")),
    ("board.svg", include_str!("board.svg")),
    ("class.css", include_str!("class.css")),
    ("class.html", include_str!("class.html")),
    ("class.js", include_str!("class.js")),
    ("disks.js", include_str!("disks.js")),
    ("entry.html", include_str!("entry.html")),
    ("head.html", include_str!("head.html")),
    ("junit.xml", include_str!("junit.xml")),
    ("listing.html", include_str!("listing.html")),
    ("picture.svg", include_str!("picture.svg")),
    ("replay.css", include_str!("replay.css")),
    ("replay.html", include_str!("replay.html")),
    ("replay.js", include_str!("replay.js")),
    ("review.js", include_str!("review.js")),
    ("stepper.css", include_str!("stepper.css")),
    ("stepper.html", include_str!("stepper.html")),
    ("stepper.js", include_str!("stepper.js")),
    ("still.svg", include_str!("still.svg")),
    ("student.html", include_str!("student.html")),
];

pub fn render(name: &str, values: &impl Serialize) -> String {
    let mut environment = Environment::new();
    environment.set_auto_escape_callback(|_| AutoEscape::Html);
    if name.ends_with(".xml") {
        environment
            .set_formatter(|output, _, value| Ok(output.write_str(&xml_text(&value.to_string()))?));
    }
    environment.set_undefined_behavior(UndefinedBehavior::SemiStrict);
    environment.set_loader(|name| Ok(load(name)));
    let page = environment
        .get_template(name)
        .and_then(|template| template.render(Serde(values)));
    page.expect("the built-in templates fit their values") + "\n"
}

/// HTML and SVG lose their indentation, which a page would repeat for each of its thousands of moves.
/// A script loses its imports, since the page includes those scripts above it.
fn load(name: &str) -> Option<String> {
    let &(_, text) = TEMPLATES.iter().find(|(known, _)| *known == name)?;
    if name.ends_with(".html") || name.ends_with(".svg") {
        let lines: Vec<&str> = text.lines().map(str::trim_start).collect();
        Some(lines.join("\n"))
    } else if name.ends_with(".js") {
        let lines = text.split_inclusive('\n');
        Some(lines.filter(|line| !line.starts_with("import ")).collect())
    } else {
        Some(text.to_owned())
    }
}

/// XML has no way to write most control characters, so all but the line break are left out.
fn xml_text(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '<' => escaped += "&lt;",
            '>' => escaped += "&gt;",
            '&' => escaped += "&amp;",
            '"' => escaped += "&quot;",
            '\'' => escaped += "&apos;",
            '\n' => escaped.push('\n'),
            '\u{fffe}' | '\u{ffff}' => {}
            _ if character.is_control() => {}
            _ => escaped.push(character),
        }
    }
    escaped
}

#[cfg(test)]
mod tests {
    use super::xml_text;

    #[test]
    fn xml_text_has_no_markup_and_no_forbidden_character() {
        assert_eq!(
            xml_text("<'a'&\"b\">"),
            "&lt;&apos;a&apos;&amp;&quot;b&quot;&gt;"
        );
        assert_eq!(xml_text("1/2\0\t\r\u{ffff}\né"), "1/2\né");
    }
}
