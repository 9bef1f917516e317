//! A map with its bays, peninsulas and straits tinted, and their lines drawn.

use std::collections::HashSet;

use gridwright_base::Control;
use gridwright_grid::Shape;
use gridwright_picture::color::{self, Color, blend};
use gridwright_picture::{Canvas, Figure, Key, Size, Stroke, grouped};

use super::all_scales::{Place, Surface};
use super::{Feature, Features, Kind};
use crate::viewport::Viewport;
use crate::{Class, Error};

/// The picture fits a square with a pixel for each cell, but within these.
const MIN_PIXELS: usize = 800;
const MAX_PIXELS: usize = 2400;

/// A feature with fewer pixels gets no line, which would hide it.
const MIN_PIXELS_FOR_LINE: f64 = 30.0;

/// How much of its colour each feature lays over those that hold it.
const TINT: f32 = 0.3;

const WATER: Color = [0xff; 3];
const LAND: Color = [0xdd, 0xd8, 0xc8];

/// Each kind's tint, the colour of its line, and the line's name.
const STYLES: [(Kind, Color, Color, &str); 4] = [
    (Kind::Bay, color::SKY, [0x00, 0x4a, 0x80], "mouth"),
    (Kind::Peninsula, color::ORANGE, [0x9c, 0x3a, 0x00], "root"),
    (Kind::Strait, color::PURPLE, [0xc0, 0x10, 0x78], "narrowest crossing"),
    (Kind::Isthmus, color::GREEN, color::INK, ""),
];

impl Features<'_> {
    /// The map with north up and a legend. A feature that lies in another has a deeper colour.
    pub fn picture(&self, control: &Control) -> Result<Canvas, Error> {
        let Shape { width, height } = self.terrain.classes.shape();
        let room = Size::square(width.max(height).clamp(MIN_PIXELS, MAX_PIXELS));
        let view = Viewport::new(self.terrain, room);
        control.ensure_memory(3 * Canvas::bytes_for(view.size))?;
        let ground = self.terrain.classes.as_bytes(|class| match class {
            Some(Class::Ocean | Class::Bay | Class::Lake) => 0,
            Some(_) => 1,
            None => 2,
        });
        let read = |y, row: &mut [u8]| ground.spread(0..width, y..y + 1, row, width);
        let color = |index: u8| [WATER, LAND, color::GREY][usize::from(index)];
        let mut canvas = view.paint(1, read, color, control)?;
        let (mut legend, mut lines) = (Vec::new(), Vec::new());
        for (kind, tint, ink, name) in STYLES {
            let rows = Vec::from_iter(self.rows.iter().filter(|row| row.kind == kind));
            let Some(first) = rows.first() else { continue };
            self.tint(&mut canvas, &view, &rows, tint, control)?;
            let label = format!("{} ({})", kind.name(), grouped(rows.len() as u64));
            legend.push(Key::Swatch(blend(WATER, tint, 2.0 * TINT), label));
            let stroke = Stroke::new(ink, if kind == Kind::Strait { 2.2 } else { 1.2 });
            legend.extend(first.line.as_ref().map(|_| Key::Line(stroke, name.into())));
            lines.extend(rows.into_iter().map(|row| (row, stroke)));
        }
        let surface = Surface::of(self.terrain);
        for (row, stroke) in lines {
            control.checkpoint()?;
            let is_seen = row.cells as f64 * view.pixels_a_cell() >= MIN_PIXELS_FOR_LINE;
            let Some(line) = row.line.as_ref().filter(|_| is_seen) else { continue };
            let ends = line.ends.map(|end| self.terrain.georeference.affine().find(end));
            let path = surface.line(ends.map(|(x, y)| Place { x, y }));
            let turns = if surface.wraps { -1..=1 } else { 0..=0 };
            for shift in turns.map(|turn| f64::from(turn) * surface.shape.width as f64) {
                for step in path.array_windows() {
                    let [from, to] = step.map(|it| view.pixel(it.x + shift, it.y));
                    canvas.line(from, to, stroke);
                }
            }
        }
        Ok(Figure { legend, ..Figure::default() }.around(&canvas))
    }

    fn tint(
        &self,
        canvas: &mut Canvas,
        view: &Viewport,
        rows: &[&Feature],
        tint: Color,
        control: &Control,
    ) -> Result<(), Error> {
        // Straits overlap, and the widest extents of one are seas. So only the innermost is shown.
        let (max_layers, hidden) = match rows[0].kind {
            Kind::Strait => (1, rows.iter().filter_map(|row| row.parent).collect()),
            _ => (5, HashSet::new()),
        };
        let mut layers = vec![0_u8; view.size.area() as usize];
        for row in rows.iter().filter(|row| !hidden.contains(&row.id)) {
            control.checkpoint()?;
            for pixels in self.shapes.of(row.id - 1).iter().flat_map(|&run| view.pixels_in(run)) {
                layers[pixels].iter_mut().for_each(|it| *it = max_layers.min(*it + 1));
            }
        }
        for (pixel, layers) in canvas.pixels_mut().iter_mut().zip(layers) {
            *pixel = blend(*pixel, tint, 1.0 - (1.0 - TINT).powi(layers.into()));
        }
        Ok(())
    }
}
