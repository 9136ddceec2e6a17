//! `grade --review`: the class page with fields for scores, served until Ctrl-C. Start at `serve`.
//!
//! `overrides.csv` is the one store. A save writes it, and then grades the class again, which is quick since no work
//! has changed. `site` guards the server, and `work` serves the students' files.

mod site;
mod work;

use super::grading::{Graded, Grading};
use crate::grade::{NewEntry, Overrides};
use crate::ui::view::class::{self, PageSetting, Served};
use anyhow::{Context, Result};
use serde::Serialize;
use site::{Answer, Askers, Site};
use std::io::Read;
use std::time::Duration;
use tiny_http::{Method, Request};
use work::WorkSite;

/// How long it waits for one server before it looks at the other, and for Ctrl-C.
const TURN: Duration = Duration::from_millis(25);
const MOST_BYTES_OF_AN_ENTRY: u64 = 1 << 16;

struct ReviewServer<'a> {
    grading: Grading<'a>,
    /// By the last run that worked.
    graded: Graded,
    /// Why the last run did not.
    failure: Option<String>,
    site: Site,
    work: WorkSite,
    /// The path of the page, which holds the secret.
    page_path: String,
    /// It leads to the page once. Other users of this machine can read the command line that starts a browser.
    launch_path: Option<String>,
}

#[derive(Serialize)]
struct SaveAnswer {
    refusal: Option<String>,
    page: String,
}

pub fn serve(grading: Grading, graded: Graded) -> Result<()> {
    let console = grading.console;
    let _guard = console.signals.catch_all();
    let mut server = ReviewServer {
        grading,
        graded,
        failure: None,
        site: Site::open()?,
        work: WorkSite::open()?,
        page_path: format!("/{}/", site::new_secret()?),
        launch_path: None,
    };
    console.eprint(&format!(
        "\nThe class page is at {}{}\nEach score is saved as you enter it. Press Ctrl-C here when you have finished.\n",
        server.site.origin, server.page_path
    ));
    if console.can_ask() {
        let path = server
            .launch_path
            .insert(format!("/{}", site::new_secret()?));
        // Where no browser starts, the marker still has the address.
        _ = open::that_detached(format!("{}{path}", server.site.origin));
    }
    while console.signals.cancel.check().is_ok() {
        // An answer cannot be sent if the browser has stopped waiting for it.
        if let Some(mut request) = server.site.server.recv_timeout(TURN)? {
            let answer = server.answer(&mut request);
            _ = request.respond(answer);
        }
        while let Some(request) = server.work.site.server.try_recv()? {
            let answer = server.work.answer(&request, &server.graded);
            _ = request.respond(answer);
        }
    }
    console.eprint(&format!(
        "\n{}",
        console
            .viewport()
            .paragraph("", &class::totals(&server.graded.class))
    ));
    Ok(())
}

impl ReviewServer<'_> {
    fn answer(&mut self, request: &mut Request) -> Answer {
        if !self.site.admits(request, Askers::ItsOwnPages) {
            return site::refusal();
        }
        if self
            .launch_path
            .take_if(|path| path == request.url())
            .is_some()
        {
            return site::in_words(303, "").with_header(site::header("Location", &self.page_path));
        }
        match (
            request.method(),
            request.url().strip_prefix(&self.page_path),
        ) {
            (Method::Get, Some("")) => {
                // The marker may have edited `overrides.csv`, or added late work.
                self.grade_again();
                site::answer(200, "text/html; charset=utf-8", self.page()).with_header(
                    site::header("Content-Security-Policy", "frame-ancestors 'none'"),
                )
            }
            (Method::Post, Some("entries")) => {
                match serde_json::from_reader(request.as_reader().take(MOST_BYTES_OF_AN_ENTRY)) {
                    Ok(entry) => self.save(&entry),
                    Err(error) => site::in_words(
                        400,
                        &format!("the entry is too long, or cannot be read: {error}"),
                    ),
                }
            }
            _ => site::refusal(),
        }
    }

    fn save(&mut self, entry: &NewEntry) -> Answer {
        let mark = self
            .graded
            .class
            .students
            .iter()
            .find(|mark| mark.name == entry.student);
        let saved = mark
            .context("this student is no longer in the class")
            .and_then(|mark| self.grading.save(entry, mark));
        self.grade_again();
        let refusal = match saved {
            Err(error) => Some(format!("Not saved: {error:#}.")),
            Ok(()) => self
                .failure
                .as_ref()
                .map(|failure| format!("Saved in {}. {failure}", Overrides::FILE)),
        };
        let answer = serde_json::to_vec(&SaveAnswer {
            refusal,
            page: self.page(),
        });
        site::answer(200, "application/json", answer.expect("it holds only text"))
    }

    fn grade_again(&mut self) {
        self.failure = match self.grading.run() {
            Ok(graded) => {
                self.graded = graded;
                None
            }
            Err(error) => Some(format!(
                "The reports and this page could not be renewed: {error:#}. Mend that, and reload this page."
            )),
        };
    }

    fn page(&self) -> String {
        let Graded {
            class,
            assignment,
            decisions,
            ..
        } = &self.graded;
        let setting = PageSetting {
            viewport: self.grading.console.file_viewport(),
            link: &|student, file| Some(self.work.address(student, file)),
            served: Some(Served {
                decisions,
                work_origin: &self.work.site.origin,
                failure: self.failure.as_deref(),
            }),
        };
        class::page(class, assignment, &setting)
    }
}
