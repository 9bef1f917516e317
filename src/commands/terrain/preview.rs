//! `--preview`, which several subcommands have.

use std::path::{Path, PathBuf};

use anyhow::ensure;
use clap::builder::{PathBufValueParser, TypedValueParser};
use gridwright_base::Control;
use gridwright_picture::{Canvas, Size};
use gridwright_terrain::{Error, Preview};

use super::input::Input;
use super::raster_file::RasterPath;
use crate::console;
use crate::files::{self, Output};

#[derive(clap::Args)]
pub struct PreviewOptions {
    /// Draw a .png that fits a screen, with a legend
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(png))]
    preview: Option<PathBuf>,

    /// The preview's most pixels, as 2000 or 1920x1080 [default: 1400x900]
    #[arg(long, value_name = "PIXELS", requires = "preview")]
    preview_size: Option<Size>,
}

fn png(path: PathBuf) -> Result<PathBuf, &'static str> {
    let is_png = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("png"));
    is_png.then_some(path).ok_or("expected a name that ends in .png")
}

/// A preview that is to be drawn, or none.
pub struct PreviewFile<'a> {
    out: Option<Output>,
    preview: Preview,
    input: &'a Input,
}

impl PreviewOptions {
    /// Starts the file, before any long work. It is written `beside` another, or alone.
    pub fn create<'a>(
        &self,
        input: &'a Input,
        beside: Option<&RasterPath>,
    ) -> anyhow::Result<PreviewFile<'a>> {
        let path = self.preview.as_deref();
        if let Some((path, other)) = path.zip(beside.map(|it| it.path.as_path())) {
            ensure!(!is_one_file(path, other), "--preview and --output need a file each");
        }
        let name = input.name();
        let title = match Path::new(&name).file_name() {
            Some(file) if name != files::input_name(None) => file.to_string_lossy().into(),
            _ => String::new(),
        };
        let preview = Preview { title, size: self.preview_size.unwrap_or(Preview::default().size) };
        Ok(PreviewFile { out: path.map(|it| input.output(Some(it))).transpose()?, preview, input })
    }
}

/// Whether two paths lead to one file, which need not be there yet.
fn is_one_file(a: &Path, b: &Path) -> bool {
    let real = |path: &Path| {
        let whole = std::path::absolute(path).ok()?;
        let anew = || Some(whole.parent()?.canonicalize().ok()?.join(whole.file_name()?));
        whole.canonicalize().ok().or_else(anew)
    };
    real(a).is_some_and(|a| Some(a) == real(b))
}

impl PreviewFile<'_> {
    pub fn write(
        self,
        control: &Control,
        draw: impl FnOnce(&Preview) -> Result<Canvas, Error>,
    ) -> anyhow::Result<()> {
        let Some(mut out) = self.out else { return Ok(()) };
        let picture = console::with_progress("Drawing", control, || draw(&self.preview));
        picture.map_err(|error| self.input.explain(error))?.write_png(&mut out)?;
        Ok(out.finish()?)
    }
}
