//! The functions that the site's worker calls. One instance answers the page, and others are its rhai workers.

use super::Site;
use crate::code::language::rhai::worker::Worker;
use crate::system::files;
use std::cell::RefCell;
use std::path::Path;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = hanoiHelpers, js_name = showEarly)]
    fn show_early(feedback: &str);

    #[wasm_bindgen(js_namespace = hanoiHelpers, js_name = notePanic)]
    fn note_panic(message: &str);
}

thread_local! {
    static SITE: RefCell<Site> = RefCell::default();
    static RHAI_WORKER: RefCell<Worker> = RefCell::default();
}

#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| note_panic(&panic.to_string())));
}

/// It throws the text of an error.
#[wasm_bindgen]
pub fn answer(request: &str) -> Result<String, String> {
    files::remove_all();
    let reply = SITE.with_borrow_mut(|site| site.answer(request, Path::new(""), &show_early));
    reply
        .map(|reply| reply.to_string())
        .map_err(|error| format!("{error:#}"))
}

#[wasm_bindgen(js_name = answerAsRhaiWorker)]
pub fn answer_as_rhai_worker(line: &str) -> Result<String, String> {
    let mut answer = Vec::new();
    let written = RHAI_WORKER.with_borrow_mut(|worker| worker.answer(line, &mut answer));
    written
        .and_then(|()| Ok(String::from_utf8(answer)?))
        .map_err(|error| format!("{error:#}"))
}

/// So that the instance can serve another script.
#[wasm_bindgen(js_name = resetRhaiWorker)]
pub fn reset_rhai_worker() {
    RHAI_WORKER.take();
}
