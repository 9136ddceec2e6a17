//! What the site asks of the tool. Requests and replies are JSON, whose types `web/src/protocol.ts` repeats.
//!
//! Start at `Site::answer`. The page keeps all the learner's files, and sends those that a request needs, so that its
//! worker can be ended at any time. `exports` is all that JavaScript sees.

#[cfg(target_family = "wasm")]
mod exports;
mod game;
mod lesson;
mod solver;
mod work;

use crate::ui::view::feedback::Feedback;
use anyhow::Result;
use serde::Deserialize;
use serde_json::{Value, to_value};
use std::path::Path;

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Request {
    Play(game::GameRequest),
    Lesson(lesson::LessonRequest),
    Check(solver::CheckRequest),
    Starter { name: String },
    Open { name: String, bytes: Vec<u8> },
    Pack { files: work::Files },
    Unpack { files: work::Files, zip: Vec<u8> },
}

/// Is shown a verdict before the slower work that follows it.
type ShowEarly<'a> = &'a dyn Fn(&Feedback);

#[derive(Default)]
pub struct Site {
    game_in_play: Option<game::LastGame>,
    game_in_a_lesson: Option<game::LastGame>,
}

impl Site {
    /// `folder` is empty, and takes the request's files. `show_early` gets a `Feedback` as JSON.
    pub fn answer(
        &mut self,
        request: &str,
        folder: &Path,
        show_early: &dyn Fn(&str),
    ) -> Result<Value> {
        let show_early = &|feedback: &Feedback| show_early(&super::view::json::line(feedback));
        Ok(match serde_json::from_str(request)? {
            Request::Play(request) => to_value(game::play(&request, &mut self.game_in_play)?),
            Request::Lesson(request) => to_value(lesson::take_step(
                request,
                folder,
                &mut self.game_in_a_lesson,
                show_early,
            )?),
            Request::Check(request) => to_value(solver::check(&request, folder, show_early)?),
            Request::Starter { name } => to_value(solver::starter(&name)),
            Request::Open { name, bytes } => to_value(solver::open(&name, &bytes, folder)?),
            Request::Pack { files } => to_value(work::pack(&files, folder)?),
            Request::Unpack { files, zip } => to_value(work::unpack(&files, zip, folder)?),
        }?)
    }
}
