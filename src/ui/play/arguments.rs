//! Reads what follows a command's name as the command line would.

use crate::system::arguments::{self, split_words};
use anyhow::{Context, Result, anyhow};
use std::ffi::OsString;

pub fn parse<T: clap::Args>(command: &str, text: &str) -> Result<T> {
    let words = split_words(text)
        .context("a quote is not closed: put a name with ' or spaces between double quotes")?;
    arguments::parse(words.into_iter().map(expand_home))
        .map_err(|reason| anyhow!("{reason} (see help {command})"))
}

fn expand_home(word: String) -> OsString {
    match (word.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest).into_os_string(),
        _ => word.into(),
    }
}
