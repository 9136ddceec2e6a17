//! Times whole processes, in turn, so that a change in the machine's load falls on all of them alike.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const FEWEST_ROUNDS: usize = 5;
const MOST_ROUNDS: usize = 301;
/// Quick jobs get more rounds, until they have taken about this long.
const PATIENCE: Duration = Duration::from_secs(3);

/// Slow jobs get fewer.
const LONG: Duration = Duration::from_secs(30);

#[derive(Clone)]
pub struct Run {
    words: Vec<String>,
    input: Option<PathBuf>,
    /// Its output goes into a pipe that is read, and not to the null device.
    is_piped: bool,
    /// How many starts make one timing.
    starts: usize,
    /// A folder that comes first on its path.
    first_on_path: Option<PathBuf>,
    status: i32,
    /// Done before each timing, and not timed.
    prepare: fn(),
}

impl Run {
    pub fn new(program: &str, arguments: &str) -> Self {
        let words = std::iter::once(program)
            .chain(arguments.split_whitespace())
            .map(String::from)
            .collect();
        Self {
            words,
            input: None,
            is_piped: false,
            starts: 1,
            first_on_path: None,
            status: 0,
            prepare: || {},
        }
    }

    pub fn reading(self, input: &str) -> Self {
        Self {
            input: Some(input.into()),
            ..self
        }
    }

    pub fn finding(self, program: &str) -> Self {
        Self {
            first_on_path: Path::new(program).parent().map(Path::to_owned),
            ..self
        }
    }

    pub fn after(self, prepare: fn()) -> Self {
        Self { prepare, ..self }
    }

    pub fn failing(self) -> Self {
        Self { status: 1, ..self }
    }

    pub fn piped(self) -> Self {
        Self {
            is_piped: true,
            ..self
        }
    }

    pub fn times(self, starts: usize) -> Self {
        Self { starts, ..self }
    }

    fn command(&self, wrapper: &[&str]) -> Command {
        let mut words = wrapper
            .iter()
            .copied()
            .chain(self.words.iter().map(String::as_str));
        let mut command = Command::new(words.next().unwrap());
        command.args(words).stdout(if self.is_piped {
            Stdio::piped()
        } else {
            Stdio::null()
        });
        let usual = std::env::var_os("PATH").unwrap();
        command.env(
            "PATH",
            std::env::join_paths(
                self.first_on_path
                    .clone()
                    .into_iter()
                    .chain(std::env::split_paths(&usual)),
            )
            .unwrap(),
        );
        command.stderr(Stdio::null()).stdin(
            self.input
                .as_ref()
                .map_or(Stdio::null(), |input| File::open(input).unwrap().into()),
        );
        command
    }

    pub fn write_to(&self, path: impl AsRef<Path>) {
        assert!(
            self.command(&[])
                .stdout(File::create(path).unwrap())
                .status()
                .unwrap()
                .success()
        );
    }

    pub fn output(&self) -> String {
        String::from_utf8(
            self.command(&[])
                .stdout(Stdio::piped())
                .output()
                .unwrap()
                .stdout,
        )
        .unwrap()
    }

    fn finish(&self, mut command: Command) -> std::io::Result<()> {
        let mut child = command.spawn()?;
        let mut buffer = vec![0; 1 << 17];
        while let Some(output) = &mut child.stdout
            && output.read(&mut buffer)? > 0
        {}
        assert_eq!(
            child.wait()?.code(),
            Some(self.status),
            "{}",
            self.words.join(" ")
        );
        Ok(())
    }

    pub fn time(&self) -> Duration {
        (self.prepare)();
        let start = Instant::now();
        (0..self.starts).for_each(|_| self.finish(self.command(&[])).unwrap());
        start.elapsed()
    }

    /// Of the largest of its processes, in a run of its own. None without GNU time.
    pub fn peak_megabytes(&self) -> Option<f64> {
        (self.prepare)();
        self.finish(self.command(&["time", "-q", "-f", "%M", "-o", "peak"]))
            .ok()?;
        Some(
            std::fs::read_to_string("peak")
                .ok()?
                .trim()
                .parse::<f64>()
                .ok()?
                * 1024.0
                / 1e6,
        )
    }
}

/// In seconds. A first round warms the caches and is not counted.
pub fn medians<const N: usize>(runs: [&Run; N]) -> [f64; N] {
    runs.iter().for_each(|run| _ = run.time());
    let (start, mut rounds) = (Instant::now(), Vec::new());
    let is_slow = || start.elapsed() > LONG;
    while (rounds.len() < FEWEST_ROUNDS && !(is_slow() && rounds.len() % 2 == 1))
        || (rounds.len() < MOST_ROUNDS && start.elapsed() < PATIENCE)
    {
        rounds.push(runs.map(Run::time));
    }
    std::array::from_fn(|index| {
        rounds.sort_by_key(|round| round[index]);
        rounds[rounds.len() / 2][index].as_secs_f64()
    })
}
