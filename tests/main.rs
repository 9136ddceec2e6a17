//! The tests that drive the binary. They are one program, so that the project is linked only once.

mod animation;
mod assignments;
mod class_page;
mod common;
mod course;
mod diagnosis;
mod exercises;
mod goals;
mod grading;
mod induction;
mod languages;
mod layers;
mod lists;
mod manual;
mod marks;
mod overrides;
mod pages;
mod platforms;
#[cfg(unix)]
mod programs;
mod python;
mod repairs;
mod repl;
mod review;
#[cfg(target_os = "linux")]
mod sandbox;
mod second_run;
mod solve;
mod solvers;
mod stepper;
mod watching;
