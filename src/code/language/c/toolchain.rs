//! How a C or C++ program is instrumented, given a `main`, and run.

use super::compiler::{BATCH_PROGRAM, Compiler};
use super::installed::first_line;
use super::support::RENAMED_MAIN;
use super::test_calls;
use super::{adapt, caller};
use crate::code::language::instrument::{
    self, BuildFile, Choices, MarkSyntax, RunServer, SchemaSyntax, Toolchain,
};
use crate::code::language::patterns::matches;
use crate::code::program::{Execution, Job, Raised, Routine, Scratch};
use crate::code::solver::{Edit, RunOptions};
use crate::code::syntax::Outline;
use anyhow::{Result, anyhow};
use std::collections::HashMap;

const WHOLE_NUMBER_TYPES: [&str; 8] = [
    "int", "long", "unsigned", "size_t", "int64_t", "uint64_t", "ll", "ull",
];

const MOST_SERVERS: usize = 8;

pub struct CToolchain {
    /// By their program and its arguments. First, so that they have ended before their folder is removed.
    servers: HashMap<(String, Vec<String>), RunServer>,
    compiler: Compiler,
    options: RunOptions,
}

impl CToolchain {
    pub fn new(scratch: Scratch, options: &RunOptions, is_cpp: bool) -> Result<Self> {
        Ok(Self {
            servers: HashMap::new(),
            compiler: Compiler::new(scratch, options.cancel.clone(), is_cpp)?,
            options: options.clone(),
        })
    }
}

impl Toolchain for CToolchain {
    const MARK_SYNTAX: MarkSyntax = MarkSyntax {
        line: |line| format!("__hanoi_at({line});"),
        enter: |name, arguments| {
            let shown = |&argument: &&str| match argument {
                "this" | "null" => "__hanoi_thing(this),".to_owned(),
                _ => format!("HANOI_ARGUMENT({argument})"),
            };
            let arguments: String = arguments.iter().map(shown).collect();
            format!("HANOI_ENTER(\"{name}\", {arguments})")
        },
        leave: "",
        result: |result_type| {
            WHOLE_NUMBER_TYPES
                .contains(&result_type)
                .then_some(" __hanoi_result = ")
        },
        variable: None,
        schema: Some(SchemaSyntax {
            is_chosen: "__hanoi_is_chosen",
            missing_result: None,
            most_bytes: 200_000,
        }),
    };

    fn scratch(&self) -> &Scratch {
        &self.compiler.scratch
    }

    fn cost_of_a_build(&self, _: Option<&Job>) -> u64 {
        if self.compiler.installed.is_cpp {
            120_000
        } else {
            35_000
        }
    }

    fn adapt(&self, outline: &Outline) -> Vec<Edit> {
        adapt::adapt(outline, self.compiler.installed.is_cpp)
    }

    fn size_literal_at_run_time(&self, index: usize, _: &[&str]) -> Option<String> {
        Some(format!("__hanoi_size_literal({index})"))
    }

    fn build(
        &mut self,
        files: &[BuildFile],
        routines: &[Routine],
        job: Option<&Job>,
    ) -> Result<Option<Raised>> {
        let whole = with_a_main(files, routines, job, self.compiler.installed.is_cpp);
        match job {
            Some(_) => self.compiler.build(&whole),
            None => self.compiler.find_standard(&whole, has_main(files)),
        }
    }

    fn build_batch(
        &mut self,
        files: &[BuildFile],
        routines: &[Routine],
        job: &Job,
    ) -> Result<Option<Vec<u64>>> {
        self.servers
            .retain(|(program, _), _| program != BATCH_PROGRAM);
        let files = with_a_main(files, routines, Some(job), self.compiler.installed.is_cpp);
        self.compiler.build_batch(&files)
    }

    fn run(&mut self, job: &Job, choices: &Choices) -> Result<Execution> {
        let scratch = &self.compiler.scratch;
        let arguments = job
            .call
            .as_ref()
            .map_or(job.arguments.clone(), caller::command_line);
        let program = match choices.variants[..] {
            [] => self.compiler.program(),
            _ => BATCH_PROGRAM.to_owned(),
        };
        let start = || {
            let mut command = scratch.command(scratch.path().join(&program))?;
            command.args(&arguments);
            Ok(command)
        };
        if self.servers.len() > MOST_SERVERS {
            self.servers.clear();
        }
        let server = self
            .servers
            .entry((program.clone(), arguments.clone()))
            .or_default();
        let answer = server.ask(
            start,
            &request(job, choices),
            instrument::most_bytes(job),
            &self.options,
        )?;
        answer.into_execution(job)?.map_err(|complaint| {
            anyhow!(
                "the program was built, but could not be started on this machine. {}",
                scratch.without_its_name(first_line(&complaint))
            )
        })
    }
}

fn has_main(files: &[BuildFile]) -> bool {
    matches(r"\bmain \(", &instrument::bare_code(files))
}

/// The `main` makes the job's call, if it has one.
fn with_a_main(
    files: &[BuildFile],
    routines: &[Routine],
    job: Option<&Job>,
    is_cpp: bool,
) -> Vec<BuildFile> {
    let caller = job.and_then(|job| match (&job.test_call, &job.call) {
        (Some(call), _) => Some(test_calls::main(call, is_cpp)),
        (None, call) => Some(caller::main(call.as_ref()?, routines, is_cpp)),
    });
    let mut texts = files.iter().map(|file| &file.text).chain(&caller);
    let uses_cin = is_cpp && texts.any(|text| text.contains("cin"));
    let mut whole = files.to_vec();
    let text = &mut whole[0].text;
    if uses_cin {
        *text += include_str!("helper/input.hpp");
    }
    if let Some(caller) = caller {
        *text = format!("{RENAMED_MAIN}{text}#undef main\n{caller}");
    } else if !has_main(files) {
        *text += "int main(void) { return 0; }\n";
    }
    whole
}

/// Environment variables for `helper/serve.h`. Not JSON, as for the other helpers: C reads numbers with one `sscanf`.
fn request(job: &Job, choices: &Choices) -> String {
    let calls = u8::from(instrument::wants_calls(job));
    let peg_lists = u8::from(job.wanted.peg_lists);
    let input_ends = u8::from(job.input_ends);
    let (steps, depth) = (job.budget.steps, job.budget.depth);
    let variants = Vec::from_iter(choices.variants.iter().map(usize::to_string)).join(" ");
    let call_number = job.test_call.as_ref().map_or(0, |call| call.number);
    let mut request = format!(
        "HANOI_JOB={steps} {depth} {calls} {peg_lists} {input_ends};HANOI_VARIANTS={variants};HANOI_CALL_NUMBER={call_number}"
    );
    for (index, size) in choices.size_literals.iter().enumerate() {
        request += &format!(";HANOI_SIZE_LITERAL_{index}={size}");
    }
    request
}
