//! A pattern as a PNG.

use std::io::Write;

use gridwright_base::Control;
use gridwright_picture::{PngOptions, write_png_with};

use super::camera::Camera;
use super::palette::palette;
use super::story::subject_of;
use super::{Drawing, Drawn, Exposure, Framing};
use crate::error::Result;
use crate::{Error, Pattern};

impl Pattern {
    /// Draws the pattern as a PNG, which is never whole in memory. Where a pixel holds many cells,
    /// it is shaded by their density.
    pub fn write_png(
        &self,
        out: impl Write,
        drawing: &Drawing,
        control: &Control,
    ) -> Result<Drawn> {
        drawing.check()?;
        let all = self.bounds();
        let subject = match drawing.framing {
            Framing::Subject => subject_of(self, control)?.or(all.clone()),
            _ => all.clone(),
        };
        let camera = Camera::new(drawing, subject, &self.rule);
        let (counter, mut exposure) = (self.counter(&camera.view), Exposure::default());
        exposure.adapt(&counter, &camera.view, control)?;

        let size = camera.size;
        let options =
            PngOptions { spare_memory: Some(control.spare_memory()), ..Default::default() };
        control.begin(size.height as u64);
        write_png_with(out, size.width, size.height, &palette(), &options, |y, pixels| {
            let mut dots = vec![0; camera.view.size.width];
            exposure.shade_row(&counter, camera.dot_row(y), &mut dots);
            camera.paint(y, &dots, pixels);
            Ok::<_, Error>(control.advance(1)?)
        })?;
        let is_whole = all.is_none_or(|all| camera.view.shows(&all));
        Ok(Drawn { size, window: camera.window(), frames: 1, generations: 0u8.into(), is_whole })
    }
}
