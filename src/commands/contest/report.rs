//! What `contest stress` found, in words.

use std::io;

use bytesize::ByteSize;
use gridwright_base::text::printable;
use gridwright_contest::{Counterexample, Fault, Mismatch, Origin, Stress, Usage};

pub fn passed(stress: &Stress, inputs: u64, peak: Usage) -> String {
    let (time, memory) = (time(stress, peak), memory(stress, peak));
    format!("passed: {inputs} inputs\nslowest run: {time}\npeak memory: {memory}")
}

pub fn failed(stress: &Stress, found: &Counterexample) -> io::Result<String> {
    let detail = match (found.fault, found.status) {
        (Fault::Crash, Some(status)) => format!(" ({status})"),
        (Fault::TimeOut, _) => format!(" (the limit is {} s)", stress.time_limit.as_secs_f64()),
        (Fault::MemoryLimit, _) => format!(" (ended at {})", memory(stress, found.usage)),
        (Fault::OutputLimit, _) => " (the limits are 8 MiB, and 256 MiB of standard error)".into(),
        _ => String::new(),
    };
    let Origin { seed, shape, size } = found.origin;
    let (lines, bytes) = (found.input.lines().count(), found.input.len());
    let noun = if found.cases == 1 { "case" } else { "cases" };
    let mut report = vec![
        format!("Verdict: {}{detail}", found.fault),
        format!("Input: {} {noun}, {lines} lines, {bytes} bytes", found.cases),
        format!(
            "Shrunk from: gridwright contest gen {} --seed {seed} --shape {shape} --size {size}",
            stress.problem
        ),
    ];
    // A program that was cut short has not said anything wrong yet.
    if !matches!(found.fault, Fault::TimeOut | Fault::MemoryLimit) {
        report.extend(found.mismatch.iter().flat_map(|mismatch| describe(mismatch, found.cases)));
        report
            .extend((!found.drawing.is_empty()).then(|| format!("\n{}", found.drawing.join("\n"))));
    }
    report.extend(end_of_stderr(found)?);
    Ok(report.join("\n"))
}

fn time(stress: &Stress, usage: Usage) -> String {
    let (taken, limit) = (usage.time.as_secs_f64(), stress.time_limit.as_secs_f64());
    format!("{taken:.3} s; the limit is {limit} s")
}

fn memory(stress: &Stress, usage: Usage) -> String {
    format!("{}; the limit is {}", ByteSize(usage.memory), ByteSize(stress.memory_limit))
}

fn describe(mismatch: &Mismatch, cases: usize) -> impl Iterator<Item = String> {
    let name = |word: &Option<String>| match word {
        Some(word) => format!("`{}`", excerpt(word)),
        None => "the end of the output".into(),
    };
    let case = if cases > 1 { format!(" (case {})", mismatch.case) } else { String::new() };
    let (expected, actual) = (name(&mismatch.expected), name(&mismatch.actual));
    let place = format!("Output line {}{case}: expected {expected}, found {actual}", mismatch.line);
    let hint = "The right cells in the wrong order: sort by row and then by column, as numbers";
    [place].into_iter().chain(mismatch.is_reordered.then(|| hint.into()))
}

/// A traceback names its error last.
fn end_of_stderr(found: &Counterexample) -> io::Result<Vec<String>> {
    const LINES: usize = 12;
    let tail = found.stderr_tail(1 << 16)?;
    let tail = String::from_utf8_lossy(&tail);
    let lines: Vec<_> = tail.lines().filter(|line| !line.trim().is_empty()).collect();
    let shown = &lines[lines.len().saturating_sub(LINES)..];
    let shown = (lines.len() > LINES).then_some(&"...").into_iter().chain(shown);
    Ok(shown.map(|line| format!("stderr: {}", excerpt(line))).collect())
}

/// The start of something that the program wrote, safe to show.
fn excerpt(text: &str) -> String {
    const LONGEST: usize = 160;
    printable(&text[..text.floor_char_boundary(LONGEST)])
}
