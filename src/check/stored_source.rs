//! A source in a stored report. Its dialect is stored as the name of its language.

use crate::code::language::Language;
use crate::code::solver::{Section, Source};
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[derive(Serialize, Deserialize)]
struct StoredSource {
    name: String,
    language: String,
    sections: Vec<(Section, String)>,
}

pub fn serialize<S: Serializer>(source: &Source, serializer: S) -> Result<S::Ok, S::Error> {
    let sections = source
        .sections()
        .map(|(section, _, text)| (section.clone(), text.to_owned()));
    let stored = StoredSource {
        name: source.name.clone(),
        language: source.dialect.language.to_owned(),
        sections: sections.collect(),
    };
    stored.serialize(serializer)
}

pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Source, D::Error> {
    let StoredSource {
        name,
        language,
        sections,
    } = StoredSource::deserialize(deserializer)?;
    let language =
        Language::named(&language).ok_or_else(|| D::Error::custom("no such language"))?;
    Ok(Source::of_sections(&name, sections, language.dialect))
}
