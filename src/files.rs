//! Paths on the command line, where `-` or nothing means the standard stream.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;

use anyhow::{Context, ensure};
use gridwright_base::output::WholeFile;
use same_file::Handle;

use crate::interrupt;

/// The file that an argument names, or `None` for the standard stream.
pub fn named(argument: Option<&Path>) -> Option<&Path> {
    argument.filter(|&path| path != Path::new("-"))
}

/// What messages call an input.
pub fn input_name(argument: Option<&Path>) -> String {
    named(argument).map_or("standard input".into(), |path| path.display().to_string())
}

/// Opens an input.
pub fn open(argument: Option<&Path>) -> anyhow::Result<File> {
    let standard = || Handle::stdin()?.as_file().try_clone();
    let file = named(argument).map_or_else(standard, File::open);
    file.with_context(|| format!("cannot read {}", input_name(argument)))
}

/// Refuses an output that would replace the input, by whatever name, link or redirection.
pub fn ensure_distinct(input: Option<&Path>, output: Option<&Path>) -> anyhow::Result<()> {
    let Some(output) = named(output) else { return Ok(()) };
    let is_same = is_file_at(output, || named(input).map_or_else(Handle::stdin, identify));
    ensure!(!is_same, "{} is the input; name another file for the output", output.display());
    Ok(())
}

/// Whether `path` names a regular file, and that file is `other`.
fn is_file_at(path: &Path, other: impl FnOnce() -> io::Result<Handle>) -> bool {
    identify(path).is_ok_and(|file| other().is_ok_and(|other| other == file))
}

/// Only a regular file, since opening a named pipe a second time would lose what it holds.
fn identify(path: &Path) -> io::Result<Handle> {
    if path.is_file() { Handle::from_path(path) } else { Err(io::ErrorKind::InvalidInput.into()) }
}

/// Where a result goes. A file appears only on [`finish`](Self::finish), and every error
/// names the destination.
pub struct Output {
    name: String,
    sink: Sink,
}

enum Sink {
    File(WholeFile),
    Standard(BufWriter<Box<dyn Write + Send>>),
}

impl Output {
    pub fn create(argument: Option<&Path>) -> io::Result<Self> {
        // Replacing the file behind `/dev/stdout` would lose what `>>` was meant to keep.
        let path = named(argument).filter(|path| !is_file_at(path, Handle::stdout));
        let Some(path) = path else { return Ok(Self::standard()) };
        let name = path.display().to_string();
        interrupt::tidy_up()?;
        let file = WholeFile::create(path).map_err(|error| cannot_write(&name, error))?;
        Ok(Self { name, sink: Sink::File(file) })
    }

    pub fn standard() -> Self {
        Self::buffered(Box::new(io::stdout()))
    }

    /// Standard output, where colour survives only if it is wanted.
    pub fn colored() -> Self {
        Self::buffered(Box::new(anstream::stdout()))
    }

    fn buffered(stdout: Box<dyn Write + Send>) -> Self {
        let stdout = BufWriter::with_capacity(1 << 16, stdout);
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

impl io::Seek for Output {
    fn seek(&mut self, to: io::SeekFrom) -> io::Result<u64> {
        match &mut self.sink {
            Sink::File(file) => file.seek(to),
            Sink::Standard(_) => Err(io::ErrorKind::NotSeekable.into()),
        }
        .map_err(|error| cannot_write(&self.name, error))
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
