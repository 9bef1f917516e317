//! Runs the command in a scratch folder, and measures it.

use std::fs;
use std::io::read_to_string;
use std::path::Path;
use std::process::{Command, Stdio};

use tempfile::TempDir;
use wait4::Wait4;

pub const MIB: u64 = 1 << 20;
pub const GRIDWRIGHT: &str = env!("CARGO_BIN_EXE_gridwright");

pub struct Folder(TempDir);

pub struct Outcome {
    pub is_success: bool,
    pub code: Option<i32>,
    /// Resident bytes.
    pub peak: u64,
    pub stderr: String,
}

impl Outcome {
    pub fn is_refusal(&self) -> bool {
        self.code == Some(1) && self.stderr.contains("memory")
    }
}

impl Folder {
    pub fn new() -> Self {
        // A backtrace would swell this process, and with it every later peak.
        std::panic::set_hook(Box::new(|panic| eprintln!("{panic}")));
        Self(TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap())
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn stdout(&self, arguments: &str) -> String {
        let output = Command::new(GRIDWRIGHT).args(arguments.split_whitespace()).output();
        String::from_utf8(output.unwrap().stdout).unwrap()
    }

    pub fn run(&self, arguments: &str) -> Outcome {
        self.run_after("ulimit -t 60", arguments)
    }

    /// Runs a shell command first. However the run ends, it must leave no temporary file.
    pub fn run_after(&self, first: &str, arguments: &str) -> Outcome {
        let mut command = Command::new("sh");
        command.args(["-c", &format!(r#"{first}; exec "$0" {arguments}"#), GRIDWRIGHT]);
        command.current_dir(self.path()).stdout(Stdio::null()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let stderr = read_to_string(child.stderr.take().unwrap()).unwrap();
        let end = child.wait4().unwrap();
        for entry in fs::read_dir(self.path()).unwrap() {
            let name = entry.unwrap().file_name();
            assert!(!name.as_encoded_bytes().starts_with(b"."), "{arguments} left {name:?}");
        }
        let (is_success, code) = (end.status.success(), end.status.code());
        Outcome { is_success, code, peak: end.rusage.maxrss, stderr }
    }
}
