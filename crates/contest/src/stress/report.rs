//! A failure, put so that its cause can be seen.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{fmt, fs, slice};

use gridwright_base::output::WholeFile;
use gridwright_base::text::printable;
use gridwright_picture::{Glyph, Picture};

use super::Trial;
use crate::case::{Case, answer_to, input_of};
use crate::{Error, Problem};

const SCREEN_WIDTH: usize = 80;

/// How a run failed. It prints as a judge would name it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
pub enum Fault {
    /// The words of the output are not the right ones.
    #[strum(to_string = "wrong answer")]
    WrongAnswer,
    /// The exit status is not 0.
    #[strum(to_string = "crash")]
    Crash,
    /// The program was still running at the time limit.
    #[strum(to_string = "time-out")]
    TimeOut,
    /// The program wrote more than 8 MiB.
    #[strum(to_string = "too much output")]
    Flood,
}

/// A valid input that a program fails. It prints as a report with ANSI colours.
#[derive(Debug)]
pub struct Counterexample {
    /// How the program failed.
    pub fault: Fault,
    /// The input.
    pub input: String,
    /// The right output.
    pub expected: String,
    /// The program's output.
    pub actual: Vec<u8>,
    problem: Problem,
    report: Vec<String>,
}

impl Counterexample {
    /// `origin` holds the options of `gen` that make the input as it was before shrinking.
    pub(super) fn new<C: Case>(trial: Trial<C>, origin: String) -> Result<Self, Error> {
        let Trial { cases, run, fault } = trial;
        let (problem, fault) = (C::PROBLEM, fault.unwrap_or(Fault::WrongAnswer));
        let input = input_of(&cases);
        let expected = answer_to(problem, &input)?;
        let status = run.status.filter(|status| !status.success());
        let mut report = vec![
            format!("Verdict: {fault}{}", status.map_or(String::new(), |it| format!(" ({it})"))),
            format!("Shrunk from: gridwright contest gen {problem} {origin}"),
        ];
        report.extend(difference(&cases, &String::from_utf8_lossy(&run.output))?);
        let messages = String::from_utf8_lossy(&run.messages);
        let messages = messages.lines().filter(|line| !line.trim().is_empty()).take(12);
        report.extend(messages.map(|line| format!("stderr: {}", excerpt(line))));
        Ok(Self { fault, input, expected, actual: run.output, problem, report })
    }

    /// Writes the input, the right output and the program's as `PROBLEM-N.in`, `.ans` and `.out`,
    /// with the first N that `folder` does not hold, and returns the three paths.
    pub fn save(&self, folder: &Path) -> io::Result<[PathBuf; 3]> {
        fs::create_dir_all(folder)?;
        let named =
            |n| ["in", "ans", "out"].map(|it| folder.join(format!("{}-{n}.{it}", self.problem)));
        let is_free = |paths: &[PathBuf; 3]| !paths.iter().any(|path| path.exists());
        let paths = (1_u64..).map(named).find(is_free).expect("the numbers do not end");
        let contents = [self.input.as_bytes(), self.expected.as_bytes(), &self.actual];
        for (path, bytes) in paths.iter().zip(contents) {
            let mut file = WholeFile::create(path)?;
            file.write_all(bytes)?;
            file.finish()?;
        }
        Ok(paths)
    }
}

impl fmt::Display for Counterexample {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.report.join("\n"))
    }
}

/// Names the first word that is wrong, and draws its case. If none is, draws the last case.
fn difference<C: Case>(cases: &[C], output: &str) -> Result<Vec<String>, Error> {
    let words: Vec<_> = output.split_ascii_whitespace().collect();
    let (mut actual, mut line) = (&words[..], 0);
    for (number, case) in (1..).zip(cases) {
        let answer = answer_to(C::PROBLEM, &input_of(slice::from_ref(case)))?;
        let expected: Vec<_> = answer.split_ascii_whitespace().collect();
        if number < cases.len() && actual.starts_with(&expected) {
            (actual, line) = (&actual[expected.len()..], line + answer.lines().count());
            continue;
        }
        let lines = (line + 1..).zip(answer.lines());
        let lines: Vec<_> = lines.flat_map(|(at, text)| text.split(' ').map(move |_| at)).collect();
        let same = expected.iter().zip(actual).take_while(|(right, given)| right == given).count();
        let name = |word: Option<&&str>| {
            word.map_or("the end of the output".into(), |word| format!("`{}`", excerpt(word)))
        };
        let mut report = Vec::new();
        if expected != actual {
            let (right, given) = (name(expected.get(same)), name(actual.get(same)));
            let line = lines.get(same).copied().unwrap_or(line + answer.lines().count() + 1);
            let case = if cases.len() > 1 { format!(" (case {number})") } else { String::new() };
            report.push(format!("Output line {line}{case}: expected {right}, found {given}"));
        }
        return Ok([report, vec![String::new()], case.draw(&expected, actual)].concat());
    }
    Ok(Vec::new())
}

/// The start of something that the program wrote, safe to show.
fn excerpt(text: &str) -> String {
    printable(&text[..text.floor_char_boundary(2 * SCREEN_WIDTH)])
}

/// Titled pictures of one size, as many abreast as the screen has room for.
pub fn side_by_side(panels: &[(&str, Picture)], glyphs: &[Glyph]) -> Vec<String> {
    let (width, height) = (panels[0].1.width(), panels[0].1.height());
    let pitch = panels.iter().map(|(title, _)| title.len()).fold(width, usize::max) + 2;
    let mut lines = Vec::new();
    for abreast in panels.chunks((SCREEN_WIDTH / pitch).max(1)) {
        let titles: String = abreast.iter().map(|(title, _)| format!("{title:pitch$}")).collect();
        let pictures: Vec<_> = abreast.iter().map(|(_, picture)| picture.lines(glyphs)).collect();
        let row = |y: usize| pictures.iter().map(|it| it[y].as_str()).collect::<Vec<_>>();
        lines.push(titles.trim_end().into());
        lines.extend((0..height).map(|y| row(y).join(&" ".repeat(pitch - width))));
    }
    lines
}
