//! A problem package in the Kattis format ("legacy" version), which ICPC judges import.

mod figure;
mod html;
mod mistakes;

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use gridwright_base::Control;
use gridwright_base::output::WholeFile;

use crate::case::Size;
use crate::error::Error;
use crate::problem::Problem;

/// Each file's path within the package, and its bytes.
type Files = BTreeMap<PathBuf, Vec<u8>>;

macro_rules! embedded {
    ($problem:expr, $file:literal) => {
        match $problem {
            Problem::Continents => include_str!(concat!("../../package/continents/", $file)),
            Problem::Life => include_str!(concat!("../../package/life/", $file)),
            Problem::Tetris => include_str!(concat!("../../package/tetris/", $file)),
        }
    };
}

impl Problem {
    /// Writes the statement, data, input validator and solutions into `folder`. It refuses a
    /// folder that holds anything but unchanged files of the same package.
    pub fn write_package(self, folder: &Path, control: &Control) -> Result<(), Error> {
        let files = self.package(control)?;
        if folder.exists()
            && let Some(other) = find_other(folder, Path::new(""), &files)?
        {
            let cause = format!("it holds {}; name a new or empty folder", other.display());
            return Err(Error::Request(cause));
        }
        for (path, bytes) in files {
            control.checkpoint()?;
            let path = folder.join(path);
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            let mut file = WholeFile::create(&path)?;
            file.write_all(&bytes)?;
            file.finish()?;
        }
        Ok(())
    }

    fn package(self, control: &Control) -> Result<Files, Error> {
        let mut files = Files::new();
        let mut add = |path: &str, text: &str| files.insert(path.into(), text.into());
        let model = embedded!(self, "model.rs");
        add("problem.yaml", embedded!(self, "problem.yaml"));
        add(".timelimit", &format!("{}\n", self.time_limit().as_secs()));
        let (statement, example) = (embedded!(self, "problem.tex"), embedded!(self, "example.in"));
        add("problem_statement/problem.en.tex", statement);
        add("problem.html", &html::page(self, statement, example)?);
        add("input_validators/validate.ctd", embedded!(self, "validate.ctd"));
        add("submissions/accepted/model.rs", model);
        let baseline = embedded!(self, "baseline.cpp");
        add("submissions/accepted/baseline.cpp", baseline);
        let slow = mistakes::slow(self);
        let wrong = mistakes::wrong(self).iter().map(|mistake| ("wrong_answer", mistake));
        for (verdict, mistake) in wrong.chain([("time_limit_exceeded", &slow)]) {
            add(&format!("submissions/{verdict}/{}.rs", mistake.name), &mistake.made_in(model));
        }
        if self == Self::Tetris {
            add("submissions/accepted/sets_time_limit.cpp", &paced(baseline));
        }
        let mut inputs = vec![("sample/1".into(), example.into())];
        for (rank, size) in (1..).zip(Size::ALL) {
            for (seed, (shape, _)) in (1000 * rank..).zip(self.shapes()) {
                control.checkpoint()?;
                let input = self.generate(seed, Some(shape), size)?;
                if inputs.iter().all(|(_, earlier)| *earlier != input) {
                    inputs.push((format!("secret/{rank}-{size}-{shape}"), input));
                }
            }
        }
        for (name, input) in inputs {
            files.insert(format!("data/{name}.ans").into(), self.answer(&input)?.into());
            files.insert(format!("data/{name}.in").into(), input.into());
        }
        if self == Self::Tetris {
            files.insert("problem_statement/pieces.png".into(), figure::pieces()?);
        }
        Ok(files)
    }
}

/// The legacy format has no field for a time limit: Kattis derives it from the slowest accepted
/// submission. Any right one gives 1 s, so the 4 s of Tetris take one that waits.
fn paced(baseline: &str) -> String {
    const ANSWER: &str = "        printf(";
    const WAIT: &str = "        while (best == 45 && clock() < 1.8 * CLOCKS_PER_SEC) {}\n";
    const HEADER: &str = "// The baseline, taking 1.8 s on the highest score. Twice that, rounded up, is the \
                          statement's 4 s.\n#include <ctime>\n";
    let code = &baseline[baseline.find("#include").expect("it is C++")..];
    HEADER.to_owned() + &code.replace(ANSWER, &[WAIT, ANSWER].concat())
}

/// The first thing under `root/within` that the package does not have just so.
fn find_other(root: &Path, within: &Path, files: &Files) -> io::Result<Option<PathBuf>> {
    for entry in fs::read_dir(root.join(within))? {
        let entry = entry?;
        let (path, metadata) = (within.join(entry.file_name()), entry.metadata()?);
        let other = match files.get(&path) {
            Some(bytes) if metadata.is_file() && metadata.len() == bytes.len() as u64 => {
                (fs::read(entry.path())? != *bytes).then_some(path)
            }
            None if metadata.is_dir() && files.keys().any(|file| file.starts_with(&path)) => {
                find_other(root, &path, files)?
            }
            _ => Some(path),
        };
        if other.is_some() {
            return Ok(other);
        }
    }
    Ok(None)
}
