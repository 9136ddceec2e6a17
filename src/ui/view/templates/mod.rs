//! The templates of pages and pictures. Every value that goes into one is escaped.

use minijinja::{AutoEscape, Environment, UndefinedBehavior, value::Serde};
use serde::Serialize;

const TEMPLATES: &[(&str, &str)] = &[
    ("base.css", include_str!("base.css")),
    ("board.svg", include_str!("board.svg")),
    ("class.css", include_str!("class.css")),
    ("class.html", include_str!("class.html")),
    ("class.js", include_str!("class.js")),
    ("head.html", include_str!("head.html")),
    ("picture.svg", include_str!("picture.svg")),
    ("replay.css", include_str!("replay.css")),
    ("replay.html", include_str!("replay.html")),
    ("replay.js", include_str!("replay.js")),
];

pub fn render(name: &str, values: &impl Serialize) -> String {
    let mut environment = Environment::new();
    environment.set_auto_escape_callback(|_| AutoEscape::Html);
    environment.set_undefined_behavior(UndefinedBehavior::SemiStrict);
    environment.set_loader(|name| {
        Ok(TEMPLATES
            .iter()
            .find(|(known, _)| *known == name)
            .map(|(_, text)| (*text).to_owned()))
    });
    let page = environment
        .get_template(name)
        .and_then(|template| template.render(Serde(values)));
    page.expect("the built-in templates fit their values") + "\n"
}
