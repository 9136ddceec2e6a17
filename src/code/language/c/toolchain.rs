//! How a C or C++ program is instrumented, given a `main`, and run.

use super::compiler::{Compiler, first_line};
use super::test_calls;
use super::{adapt, caller};
use crate::code::language::instrument::{self, BuildFile, MarkSyntax, Toolchain};
use crate::code::language::patterns::matches;
use crate::code::program::{Execution, Job, Raised, Routine, Scratch};
use crate::code::solver::{Edit, RunOptions};
use crate::code::syntax::Outline;
use anyhow::{Result, anyhow};

const WHOLE_NUMBER_TYPES: [&str; 8] = [
    "int", "long", "unsigned", "size_t", "int64_t", "uint64_t", "ll", "ull",
];

pub struct CToolchain {
    compiler: Compiler,
    options: RunOptions,
}

impl CToolchain {
    pub fn new(scratch: Scratch, options: &RunOptions, is_cpp: bool) -> Result<Self> {
        Ok(Self {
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
    };

    fn scratch(&self) -> &Scratch {
        &self.compiler.scratch
    }

    fn cost_of_a_build(&self) -> u64 {
        if self.compiler.is_cpp {
            300_000
        } else {
            35_000
        }
    }

    fn adapt(&self, outline: &Outline) -> Vec<Edit> {
        adapt::adapt(outline, self.compiler.is_cpp)
    }

    fn size_literal_at_run_time(&self, index: usize) -> Option<String> {
        Some(format!("__hanoi_size_literal({index})"))
    }

    fn build(
        &mut self,
        files: &[BuildFile],
        routines: &[Routine],
        job: Option<&Job>,
    ) -> Result<Option<Raised>> {
        let is_cpp = self.compiler.is_cpp;
        let has_main = matches(r"\bmain \(", &instrument::bare_code(files));
        let caller = job.and_then(|job| match (&job.test_call, &job.call) {
            (Some(call), _) => Some(test_calls::main(call, is_cpp)),
            (None, call) => Some(caller::main(call.as_ref()?, routines, is_cpp)),
        });
        let mut texts = files.iter().map(|file| &file.text).chain(&caller);
        let uses_cin = is_cpp && texts.any(|text| text.contains("cin"));
        let mut files = files.to_vec();
        let text = &mut files[0].text;
        if uses_cin {
            *text += include_str!("helper/input.hpp");
        }
        if let Some(caller) = caller {
            *text = format!("#define main __hanoi_own_main\n#line 1\n{text}#undef main\n{caller}");
        } else if !has_main {
            *text += "int main(void) { return 0; }\n";
        }
        match job {
            Some(_) => self.compiler.build(&files),
            None => self.compiler.find_standard(&files, has_main),
        }
    }

    fn run(&mut self, job: &Job, size_literals: &[String]) -> Result<Execution> {
        let scratch = self.scratch();
        let mut command = scratch.command(scratch.path().join(self.compiler.program()))?;
        // Not JSON, as for the other helpers: C reads four numbers with one `sscanf`.
        let calls = u8::from(instrument::wants_calls(job));
        let peg_lists = u8::from(job.wanted.peg_lists);
        let input_ends = u8::from(job.input_ends);
        let steps = job.budget.steps;
        command.env(
            "HANOI_JOB",
            format!("{steps} {calls} {peg_lists} {input_ends}"),
        );
        for (index, size) in size_literals.iter().enumerate() {
            command.env(format!("HANOI_SIZE_LITERAL_{index}"), size);
        }
        if let Some(call) = &job.test_call {
            command.env("HANOI_CALL_NUMBER", call.number.to_string());
        }
        match &job.call {
            Some(call) => command.args(caller::command_line(call)),
            None => command.args(&job.arguments),
        };
        instrument::read_run(command, job, &self.options)?.map_err(|complaint| {
            anyhow!(
                "the program was built, but could not be started on this machine. {}",
                scratch.without_its_name(first_line(&complaint))
            )
        })
    }
}
