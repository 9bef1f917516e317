//! Paths on the command line, where `-` or nothing means the standard stream.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use anyhow::Context;
use gridwright_base::output::WholeFile;

/// The file that an argument names, or `None` for the standard stream.
pub fn named(argument: Option<&Path>) -> Option<&Path> {
    argument.filter(|&path| path != Path::new("-"))
}

/// What messages call an input.
pub fn input_name(argument: Option<&Path>) -> String {
    named(argument).map_or("standard input".into(), |path| path.display().to_string())
}

/// Opens an input.
pub fn open(argument: Option<&Path>) -> anyhow::Result<Box<dyn Read + Send>> {
    Ok(match named(argument) {
        Some(path) => {
            Box::new(File::open(path).with_context(|| format!("cannot read {}", path.display()))?)
        }
        None => Box::new(io::stdin()),
    })
}

/// Where a result goes. A file appears only on [`finish`](Self::finish), and every error
/// names the destination.
pub struct Output {
    name: String,
    sink: Sink,
}

enum Sink {
    File(WholeFile),
    Standard(BufWriter<io::Stdout>),
}

impl Output {
    pub fn create(argument: Option<&Path>) -> io::Result<Self> {
        let Some(path) = named(argument) else { return Ok(Self::standard()) };
        let name = path.display().to_string();
        let file = WholeFile::create(path).map_err(|error| cannot_write(&name, error))?;
        Ok(Self { name, sink: Sink::File(file) })
    }

    pub fn standard() -> Self {
        let stdout = BufWriter::with_capacity(1 << 16, io::stdout());
        Self { name: "standard output".into(), sink: Sink::Standard(stdout) }
    }

    pub fn finish(self) -> io::Result<()> {
        match self.sink {
            Sink::File(file) => file.finish(),
            Sink::Standard(mut stdout) => stdout.flush(),
        }
        .map_err(|error| cannot_write(&self.name, error))
    }

    fn writer(&mut self) -> &mut dyn Write {
        match &mut self.sink {
            Sink::File(file) => file,
            Sink::Standard(stdout) => stdout,
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes).map_err(|error| cannot_write(&self.name, error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush().map_err(|error| cannot_write(&self.name, error))
    }
}

/// Prints a finished result to standard output. Colour survives only where it is wanted.
pub fn print(result: impl std::fmt::Display) -> io::Result<()> {
    let text = format!("{result}\n");
    let written = anstream::stdout().write_all(text.as_bytes());
    written.map_err(|error| cannot_write("standard output", error))
}

fn cannot_write(name: &str, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("cannot write {name}: {error}"))
}
