//! Answers that were typed into a platform's form.

use html2text::render::TrivialDecorator;

/// What Blackboard writes into a section that was left empty.
const STOCK_SENTENCES: [&str; 2] = [
    "There is no student submission text",
    "There are no student comments",
];
/// Wide enough that no line is folded.
const COLUMNS: usize = 2_000;

pub fn of_page(html: &str) -> Option<String> {
    let between =
        |open: &str, close: &str| Some(html.split_once(open)?.1.split_once(close)?.0.trim());
    // Canvas repeats the page's title above the answer.
    let title = between("<title>", "</title>");
    let html = match html.split_once("</h1>") {
        Some((_, rest)) if title.is_some() && title == between("<h1>", "</h1>") => rest,
        _ => html,
    };
    let plain = html2text::config::with_decorator(TrivialDecorator::new())
        .no_table_borders()
        .allow_width_overflow();
    let text = plain
        .string_from_read(html.as_bytes(), COLUMNS)
        .ok()?
        .replace('\u{a0}', " ");
    Some(
        text.lines()
            .map(str::trim_end)
            .filter(|line| !line.is_empty())
            .flat_map(|line| [line, "\n"])
            .collect(),
    )
}

pub struct Receipt<'a>(pub &'a str);

impl Receipt<'_> {
    pub fn user(&self) -> Option<String> {
        let name = self
            .0
            .lines()
            .find_map(|line| line.strip_prefix("Name: "))?;
        Some(
            name.trim_end()
                .strip_suffix(')')?
                .rsplit_once('(')?
                .1
                .to_owned(),
        )
    }

    /// None for a receipt that is not laid out as the English one is.
    pub fn answer(&self) -> Option<String> {
        self.section("Submission Field:", "\nComments:")
    }

    pub fn comment(&self) -> Option<String> {
        self.section("\nComments:", "\nFiles:")
    }

    fn section(&self, title: &str, next: &str) -> Option<String> {
        let text = self.0.split_once(title)?.1.rsplit_once(next)?.0.trim();
        match text {
            _ if STOCK_SENTENCES.iter().any(|stock| text.starts_with(stock)) => Some(String::new()),
            _ if ["</p>", "</div>", "</pre>", "</li>", "<br"]
                .iter()
                .any(|tag| text.contains(tag)) =>
            {
                of_page(text)
            }
            _ => Some(text.to_owned()),
        }
    }
}

/// A form has no file name to tell a program's language.
pub fn ending(text: &str) -> &'static str {
    let starts_a_line = |start: &str| {
        text.lines()
            .any(|line| line.trim_start().starts_with(start))
    };
    if starts_a_line("def ") {
        "py"
    } else if starts_a_line("#include") {
        let is_cpp = text.contains("std::") || text.contains("namespace");
        if is_cpp { "cpp" } else { "c" }
    } else if text.contains("static void ") {
        "java"
    } else if text.contains("console.log(") {
        "js"
    } else {
        "txt"
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn typed_code_keeps_its_lines_and_its_indentation() {
        let page = "<title>HW: Ada</title><h1>HW: Ada</h1><p>def f(n):<br>&nbsp; &nbsp; if n &gt; 0:</p><pre>        g()</pre>";
        assert_eq!(
            super::of_page(page).unwrap(),
            "def f(n):\n    if n > 0:\n        g()\n"
        );
    }
}
