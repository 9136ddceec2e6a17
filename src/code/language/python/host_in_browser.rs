//! Where the helper runs in a browser: on Pyodide, under `helper/in_browser.py`. See `web/src/worker/python.ts`.

use super::helper_modules::{CORE, ON_DEMAND};
use crate::code::program::Event;
use crate::code::solver::{RunOptions, Source, Uploads};
use crate::system::process::Helper;
use anyhow::Result;
use std::time::Duration;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = hanoiHelpers, js_name = pythonVersion)]
    fn python_version() -> u32;

    /// As JSON: the name and the text of each.
    #[wasm_bindgen(js_namespace = hanoiHelpers, js_name = takeWrittenFiles)]
    fn take_written_files(most_bytes: f64) -> String;
}

pub struct Host;

/// The folder is empty before each run.
pub struct FolderSnapshot;

impl Host {
    /// The worker puts Python's memory back after each run.
    pub const OUTLIVES_A_RUN: bool = true;

    pub fn new(_: &Source, _: &Uploads, _: &RunOptions) -> Result<Self> {
        Ok(Self)
    }

    pub fn version(&self) -> u32 {
        python_version()
    }

    pub fn start(&self, helper: &mut Helper, _time: Duration) -> Result<()> {
        // JSON of texts and lists is also Python.
        let arguments =
            serde_json::to_string(&(include_str!("helper/start.py"), [CORE, ON_DEMAND].concat()))?;
        helper.start_python(&format!(
            "{}\nset_up(*{arguments})",
            include_str!("helper/in_browser.py")
        ))
    }

    pub fn listing(&self) -> FolderSnapshot {
        FolderSnapshot
    }

    pub fn take_written_files(&self, _: &FolderSnapshot, most_bytes: u64) -> Vec<Event> {
        let files: Vec<(String, String)> =
            serde_json::from_str(&take_written_files(most_bytes as f64)).unwrap_or_default();
        Event::of_written_files(files)
    }
}
