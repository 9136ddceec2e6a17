//! Checks one file of code with the files beside it. A student's and a teacher's model go the same way.

use super::assignment::WayToRun;
use super::hand_in::{HandIn, HandInKind};
use super::working_copy;
use crate::check::{self, Extent, Report, Settings};
use crate::code::solver::{Upload, Uploads};
use crate::system::process::Cancel;
use anyhow::Result;

pub fn check_code(
    file: &HandIn,
    files: &[HandIn],
    way: WayToRun,
    settings: &Settings,
    cancel: &Cancel,
) -> Result<Report> {
    match way {
        WayToRun::AsSolver(language) => {
            let readable = files
                .iter()
                .filter(|file| file.content != HandInKind::Unfollowed);
            let all: Vec<Upload> = readable.map(HandIn::upload).collect();
            let uploads = Uploads::among(&file.upload(), &all);
            check::check_solver(
                language,
                &uploads,
                settings,
                Extent::EveryCase,
                cancel,
                &|_| {},
            )
        }
        WayToRun::By(runner) => {
            let provided = settings.provided().iter();
            let beside = |own: &Upload| {
                HandIn::new(own.path.clone(), file.name.with_file_name(&own.name), true)
            };
            let all: Vec<HandIn> = provided.map(beside).chain(files.iter().cloned()).collect();
            working_copy::check(file, &all, runner, settings, cancel)
        }
    }
}
