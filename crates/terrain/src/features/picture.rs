//! A map with its bays, peninsulas and straits tinted, and their lines drawn.

use std::collections::HashSet;
use std::ops::Range;

use gridwright_base::Control;
use gridwright_grid::Shape;
use gridwright_picture::color::{self, Color, blend};
use gridwright_picture::{Canvas, Figure, Key, Point, Size, Stroke, grouped};

use super::all_scales::{Place, Surface};
use super::{Feature, Features, Kind};
use crate::{Class, Error, Terrain};

/// The longer side of the picture lies between these, in pixels.
const SIDE: Range<f64> = 800.0..2400.0;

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
        let view = View::of(self.terrain);
        control.ensure_memory(3 * Canvas::bytes_for(view.size))?;
        let mut canvas = view.ground(self.terrain, control)?;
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
            let is_seen = row.cells as f64 * view.scale[0] * view.scale[1] >= MIN_PIXELS_FOR_LINE;
            let Some(line) = row.line.as_ref().filter(|_| is_seen) else { continue };
            let ends = line.ends.map(|end| self.terrain.georeference.affine().find(end));
            let path = surface.line(ends.map(|(x, y)| Place { x, y }));
            let turns = if surface.wraps { -1..=1 } else { 0..=0 };
            for shift in turns.map(|turn| f64::from(turn) * surface.shape.width as f64) {
                for step in path.array_windows() {
                    let [from, to] = step.map(|it| view.pixel(Place { x: it.x + shift, ..it }));
                    canvas.line(from, to, stroke);
                }
            }
        }
        Ok(Figure { legend, ..Figure::default() }.around(&canvas))
    }

    fn tint(
        &self,
        canvas: &mut Canvas,
        view: &View,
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
            for run in self.shapes.of(row.id - 1) {
                let columns = view.pixels(0, run.columns());
                for y in view.pixels(1, run.y as usize..run.y as usize + 1) {
                    let layers = &mut layers[y * view.size.width..][columns.clone()];
                    layers.iter_mut().for_each(|it| *it = max_layers.min(*it + 1));
                }
            }
        }
        for (pixel, layers) in canvas.pixels_mut().iter_mut().zip(layers) {
            *pixel = blend(*pixel, tint, 1.0 - (1.0 - TINT).powi(layers.into()));
        }
        Ok(())
    }
}

/// How columns and rows become pixels. Each pair is for the columns and then for the rows.
struct View {
    size: Size,
    cells: [usize; 2],
    /// Pixels to a cell.
    scale: [f64; 2],
    is_flipped: [bool; 2],
}

impl View {
    fn of(terrain: &Terrain) -> Self {
        let Shape { width, height } = terrain.classes.shape();
        let sides = [width as f64 * Surface::of(terrain).aspect(height as i32 / 2), height as f64];
        let longer = sides[0].max(sides[1]);
        let zoom = longer.clamp(SIDE.start, SIDE.end) / longer;
        let [across, down] = sides.map(|side| (side * zoom).round().max(1.0));
        let [a, _, _, _, e, _] = terrain.georeference.affine().numbers();
        Self {
            size: Size::new(across as usize, down as usize),
            cells: [width, height],
            scale: [across / width as f64, down / height as f64],
            is_flipped: [a < 0.0, e > 0.0].map(|it| it && terrain.georeference.is_placed()),
        }
    }

    /// A column or a row, counted from the left or the top of the picture.
    fn upright(&self, axis: usize, at: f64) -> f64 {
        if self.is_flipped[axis] { self.cells[axis] as f64 - at } else { at }
    }

    fn pixel(&self, Place { x, y }: Place) -> Point {
        let pixel = |axis, at| (self.upright(axis, at) * self.scale[axis]) as i32;
        Point::new(pixel(0, x), pixel(1, y))
    }

    /// The pixels whose centres lie in some columns or rows.
    fn pixels(&self, axis: usize, cells: Range<usize>) -> Range<usize> {
        let edge = |at: usize| (self.upright(axis, at as f64) * self.scale[axis]).round() as usize;
        let (from, to) = (edge(cells.start), edge(cells.end));
        from.min(to)..from.max(to)
    }

    /// Plain land and water.
    fn ground(&self, terrain: &Terrain, control: &Control) -> Result<Canvas, Error> {
        let cells = |axis: usize| {
            let mut cells = vec![0; [self.size.width, self.size.height][axis]];
            (0..self.cells[axis]).for_each(|at| cells[self.pixels(axis, at..at + 1)].fill(at));
            cells
        };
        let colors = terrain.classes.as_bytes(|class| match class {
            Some(Class::Ocean | Class::Bay | Class::Lake) => 0,
            Some(_) => 1,
            None => 2,
        });
        let (mut canvas, columns) = (Canvas::new(self.size, WATER), cells(0));
        for (pixels, y) in canvas.pixels_mut().chunks_mut(self.size.width).zip(cells(1)) {
            control.checkpoint()?;
            for (pixel, &x) in pixels.iter_mut().zip(&columns) {
                *pixel = [WATER, LAND, color::GREY][usize::from(colors.get(x, y))];
            }
        }
        Ok(canvas)
    }
}
