//! Small pieces of English that every message needs.

/// `1234567` as `1,234,567`.
pub fn number(value: impl Into<u128>) -> String {
    let digits: Vec<char> = value.into().to_string().chars().collect();
    digits
        .rchunks(3)
        .rev()
        .map(String::from_iter)
        .collect::<Vec<_>>()
        .join(",")
}

/// `1 move`, `2 moves`.
pub fn count(value: impl Into<u128>, noun: &str) -> String {
    match value.into() {
        1 => format!("1 {noun}"),
        value => format!("{} {noun}s", number(value)),
    }
}

/// `A, B and C`.
pub fn series(items: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() {
        last
    } else {
        format!("{} {conjunction} {last}", items.join(", "))
    }
}

/// The start of a text, with `...` where it was cut.
pub fn clipped(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.to_owned(),
    }
}

/// The name that was probably meant. Far-fetched guesses are not offered.
pub fn closest<'a>(typed: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    // A longer name has room for two slips of the finger.
    let tolerance = if typed.len() > 5 { 2 } else { 1 };
    names
        .into_iter()
        .map(|name| (strsim::osa_distance(&typed, &name.to_lowercase()), name))
        .filter(|&(distance, _)| distance <= tolerance && distance < typed.len())
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, name)| name)
}

/// A name from code, such as `move_disk`, stays as it is.
pub fn capitalised(text: &str) -> String {
    if text
        .split(' ')
        .next()
        .is_some_and(|first| first.contains('_'))
    {
        return text.to_owned();
    }
    let mut characters = text.chars();
    characters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(characters)
        .collect()
}
