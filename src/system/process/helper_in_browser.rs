//! A helper in a browser, where there are no processes. The site's worker runs each in a WebAssembly instance of its
//! own, so that its crash is not ours. See `web/src/worker/helpers.ts`.

use super::{Cancel, Exit};
use anyhow::{Context, Result, anyhow};
use serde::{Serialize, de::DeserializeOwned};
use std::io;
use std::process::Command;
use std::time::Duration;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    type Instance;

    #[wasm_bindgen(js_namespace = hanoiHelpers, js_name = startCopy, catch)]
    fn start_copy() -> Result<Instance, JsValue>;

    #[wasm_bindgen(js_namespace = hanoiHelpers, js_name = startPython, catch)]
    fn start_python(program: &str) -> Result<Instance, JsValue>;

    /// If it crashes, it throws what a process would have written on standard error.
    #[wasm_bindgen(method, catch)]
    fn ask(this: &Instance, line: &str) -> Result<String, JsValue>;

    #[wasm_bindgen(method)]
    fn stop(this: &Instance);
}

#[derive(Default)]
pub struct Helper(Option<Instance>);

impl Helper {
    pub fn is_running(&self) -> bool {
        self.0.is_some()
    }

    pub fn start(&mut self, _command: Command, _cancel: &Cancel) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }

    /// The only job that a copy has here is to run rhai.
    pub fn start_copy(&mut self, _argument: &str, _cancel: &Cancel) -> io::Result<()> {
        self.0 = Some(start_copy().map_err(|error| io::Error::other(words(&error)))?);
        Ok(())
    }

    /// `program` defines the function `answer`.
    pub fn start_python(&mut self, program: &str) -> Result<()> {
        self.0 = Some(start_python(program).map_err(|error| anyhow!(words(&error)))?);
        Ok(())
    }

    /// Nothing can interrupt it, so there is no time limit. The page's Stop button ends the whole worker.
    pub fn ask<A: DeserializeOwned>(
        &mut self,
        request: &impl Serialize,
        _time: Duration,
    ) -> Result<Result<A, Exit>> {
        let instance = self
            .0
            .as_ref()
            .context("the helper was not started, which is a fault of hanoi")?;
        match instance.ask(&serde_json::to_string(request)?) {
            Ok(line) => serde_json::from_str(&line)
                .map(Ok)
                .context("the helper gave a garbled answer, which is a fault of hanoi"),
            Err(error) => {
                self.0 = None;
                Ok(Err(Exit {
                    timed_out: false,
                    status: None,
                    stderr: words(&error),
                }))
            }
        }
    }
}

impl Drop for Helper {
    fn drop(&mut self) {
        if let Some(instance) = &self.0 {
            instance.stop();
        }
    }
}

fn words(thrown: &JsValue) -> String {
    thrown.as_string().unwrap_or_else(|| format!("{thrown:?}"))
}
