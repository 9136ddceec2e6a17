//! All that a person sees: the command line, the prompt, the site, and reports as text, pages and JSON.
//!
//! Start with `cli`, which reads the arguments and picks one of the `commands`, or else the prompt in `repl`. They
//! print through `term`. In a browser, `site` takes the place of those four. Both front ends use the commands in `play`,
//! the reports and pictures in `view`, and the messages in `wording`.

#[cfg(not(target_family = "wasm"))]
pub mod cli;
#[cfg(not(target_family = "wasm"))]
mod commands;
mod play;
#[cfg(not(target_family = "wasm"))]
mod repl;
pub mod site;
mod status;
#[cfg(not(target_family = "wasm"))]
mod term;
mod view;
mod wording;
