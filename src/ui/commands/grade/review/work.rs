//! Serves students' files. They have a port of their own, so that nothing in them can run in the origin of the page.

use super::site::{self, Answer, Askers, Site};
use crate::grade::{StudentMark, WorkFile, WorkFormat};
use crate::ui::commands::grade::grading::Graded;
use anyhow::Result;
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use std::hash::{BuildHasher, RandomState};
use tiny_http::Request;

pub struct WorkSite {
    pub site: Site,
    /// A PDF can read its own address, so that tells nothing of the page's, or of another file's.
    secret: RandomState,
}

impl WorkSite {
    pub fn open() -> Result<Self> {
        Ok(Self {
            site: Site::open()?,
            secret: RandomState::new(),
        })
    }

    pub fn address(&self, student: &StudentMark, file: &WorkFile) -> String {
        self.site.origin.clone() + self.path(student, file).as_str()
    }

    /// It ends in the file's name, under which a browser saves it.
    fn path(&self, student: &StudentMark, file: &WorkFile) -> String {
        let token =
            self.secret
                .hash_one((&student.name, &file.shown, u64::from(student.fingerprint)));
        let name = file.name.file_name().unwrap_or_default().to_string_lossy();
        format!(
            "/{token:016x}/{}",
            utf8_percent_encode(&name, const { &NON_ALPHANUMERIC.remove(b'.') })
        )
    }

    pub fn answer(&self, request: &Request, graded: &Graded) -> Answer {
        let mut class = graded.students.iter().zip(&graded.class.students);
        let found = class.find_map(|(student, mark)| {
            let file = mark
                .files
                .iter()
                .find(|file| self.path(mark, file) == request.url())?;
            Some((student, file))
        });
        let (Some((student, file)), true) =
            (found, self.site.admits(request, Askers::ItsNeighbours))
        else {
            return site::refusal();
        };
        let bytes = match file.read(student) {
            Ok(bytes) => bytes,
            Err(error) => return site::in_words(404, &format!("This cannot be shown: {error:#}.")),
        };
        let confined = site::header(
            "Content-Security-Policy",
            "sandbox allow-downloads; default-src 'none'; style-src 'unsafe-inline'",
        );
        match file.format {
            // A browser's viewer may refuse a PDF that is confined so, and confines it itself.
            WorkFormat::Pdf => site::answer(200, "application/pdf", bytes),
            WorkFormat::Picture(media_type) => site::answer(200, media_type, bytes),
            WorkFormat::Text => {
                site::answer(200, "text/plain; charset=utf-8", bytes).with_header(confined)
            }
            WorkFormat::Other => site::answer(200, "application/octet-stream", bytes)
                .with_header(confined)
                .with_header(site::header("Content-Disposition", "attachment")),
        }
    }
}
