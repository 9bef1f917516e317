//! A pattern as a PNG.

use std::io::Write;

use gridwright_base::Control;
use gridwright_picture::{PngOptions, write_png_with};

use super::camera::Camera;
use super::palette::palette;
use super::{Drawing, Drawn, Exposure, Framing};
use crate::error::Result;
use crate::{Error, Pattern};

impl Pattern {
    /// Draws the pattern as a PNG, as [`shade`](Self::shade) sees it. A two-state picture is never
    /// whole in memory.
    pub fn write_png(
        &self,
        out: impl Write,
        drawing: &Drawing,
        control: &Control,
    ) -> Result<Drawn> {
        drawing.check()?;
        let all = self.occupied_bounds();
        let subject = match drawing.framing {
            Framing::Subject => self.bounds_at_rest(control)?.or(all.clone()),
            _ => all.clone(),
        };
        let camera = Camera::new(drawing, subject, &self.rule);
        let (counter, mut exposure) = (self.counter(&camera.view), Exposure::default());
        let colored = self.rule.colors().map(|_| self.shade(&camera.view, control)).transpose()?;
        if colored.is_none() {
            exposure.adapt(&counter, &camera.view, control)?;
        }

        let size = camera.size;
        let options =
            PngOptions { spare_memory: Some(control.spare_memory()), ..Default::default() };
        control.begin(size.height as u64);
        write_png_with(
            out,
            size.width,
            size.height,
            &palette(&self.rule),
            &options,
            |y, pixels| {
                let mut dots = vec![0; camera.view.size.width];
                match &colored {
                    Some(colored) => dots.copy_from_slice(colored.row(camera.dot_row(y))),
                    None => exposure.shade_row(&counter, camera.dot_row(y), &mut dots),
                }
                camera.paint(y, &dots, pixels);
                Ok::<_, Error>(control.advance(1)?)
            },
        )?;
        let omits_ships =
            drawing.framing == Framing::Subject && all.is_some_and(|all| !camera.view.shows(&all));
        Ok(Drawn { size, window: camera.window(), frames: 1, generations: 0u8.into(), omits_ships })
    }
}
