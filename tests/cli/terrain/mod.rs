//! `gridwright terrain`.

mod all_scales;
mod cells;
mod classify;
mod coast;
mod defaults;
mod features;
mod gdal;
mod place;
mod real_maps;

use std::collections::BTreeMap;
use std::fs;

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

use crate::{answer, gridwright};

/// A scratch folder in which commands run.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// With a copy of the small files that are easily misread.
    fn of_cases() -> Self {
        let folder = Self::new();
        for entry in
            fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/terrain/cases")).unwrap()
        {
            let entry = entry.unwrap();
            fs::copy(entry.path(), folder.0.path().join(entry.file_name())).unwrap();
        }
        folder
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.0.path().join(name), content).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    /// `gridwright terrain` with these words.
    fn terrain(&self, words: &str) -> Command {
        let mut command = gridwright(["terrain"].into_iter().chain(words.split_whitespace()));
        command.current_dir(self.0.path());
        command
    }

    /// The letters that `classify` gives with these words.
    #[track_caller]
    fn letters(&self, words: &str) -> String {
        answer(&mut self.terrain(&format!("classify {words} -o -")))
    }

    #[track_caller]
    fn summary(&self, words: &str) -> Value {
        let json = answer(&mut self.terrain(&format!("classify {words} --json")));
        serde_json::from_str(&json).unwrap()
    }

    /// The numbers in the rows of one kind that `features` gives with these words.
    #[track_caller]
    fn rows(&self, words: &str, kind: &str) -> Vec<BTreeMap<String, f64>> {
        let table = answer(&mut self.terrain(&format!("features {words}")));
        let columns = table.lines().next().unwrap().split(',');
        let number = |(column, text): (&str, &str)| Some((column.into(), text.parse().ok()?));
        let rows = table.lines().filter(|row| row.split(',').nth(1) == Some(kind));
        rows.map(|row| columns.clone().zip(row.split(',')).filter_map(number).collect()).collect()
    }

    /// The output of another program.
    #[track_caller]
    fn run(&self, words: &str) -> String {
        let mut words = words.split_whitespace();
        answer(Command::new(words.next().unwrap()).args(words).current_dir(self.0.path()))
    }
}

/// An ESRI ASCII grid with its south-west corner at `corner`.
fn ascii_grid<T: ToString>(
    (width, height): (usize, usize),
    (corner, cell_size): ((f64, f64), f64),
    mut cell: impl FnMut(usize, usize) -> T,
) -> String {
    let row = |y| Vec::from_iter((0..width).map(|x| cell(x, y).to_string())).join(" ");
    let (rows, (west, south)) = (Vec::from_iter((0..height).map(row)).join("\n"), corner);
    format!(
        "ncols {width}\nnrows {height}\nxllcorner {west}\nyllcorner {south}\n\
         cellsize {cell_size}\n{rows}\n"
    )
}

/// The heights of a rugged coast with islands and lakes, with open sea to its east.
fn height(x: usize, y: usize) -> f64 {
    let speck = fastrand::Rng::with_seed((x * 7919 + y) as u64).f64();
    let (x, y) = (x as f64, y as f64);
    (x / 17.0).sin() * (y / 11.0).cos() + (x / 41.0 + y / 29.0).sin() + speck / 2.0 - x / 150.0
}
