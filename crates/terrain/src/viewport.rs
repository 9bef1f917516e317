//! Which cells each pixel shows.

use std::ops::Range;

use gridwright_base::{Control, Stop};
use gridwright_grid::{BitGrid, Shape};
use gridwright_picture::color::Color;
use gridwright_picture::{Canvas, Point, Size};

use crate::Terrain;
use crate::components::{Run, runs};

/// The largest that a cell is drawn.
const MAX_CELL_PIXELS: f64 = 40.0;

pub struct Viewport {
    pub size: Size,
    columns: Axis,
    rows: Axis,
}

#[derive(Clone, Copy)]
struct Axis {
    cells: usize,
    pixels: usize,
    /// Whether the cells run west, or north.
    is_flipped: bool,
}

impl Axis {
    /// The cells at `count` even steps across a pixel.
    fn samples(self, pixel: usize, count: usize) -> impl Iterator<Item = usize> {
        (0..count).map(move |step| {
            let halves = 2 * (pixel * count + step) as u64 + 1;
            let cell = (halves * self.cells as u64 / (2 * self.pixels * count) as u64) as usize;
            if self.is_flipped { self.cells - 1 - cell } else { cell }
        })
    }

    /// Where a place lies in the picture, given in cells from the first.
    fn pixel(self, at: f64) -> f64 {
        let at = if self.is_flipped { self.cells as f64 - at } else { at };
        at * self.pixels as f64 / self.cells as f64
    }

    /// The pixels whose centres lie in some cells.
    fn pixels_in(self, cells: Range<usize>) -> Range<usize> {
        let [from, to] = [cells.start, cells.end].map(|at| self.pixel(at as f64).round() as usize);
        from.min(to)..from.max(to)
    }

    /// The same, and one at least.
    fn pixels_of(self, cells: Range<usize>) -> Range<usize> {
        let Range { start, end } = self.pixels_in(cells);
        let start = start.min(self.pixels - 1);
        start..end.max(start + 1)
    }
}

impl Viewport {
    /// The largest picture within `room` in which the middle of the map has its true shape.
    pub fn new(terrain: &Terrain, room: Size) -> Self {
        let (Shape { width, height }, place) = (terrain.classes.shape(), &terrain.georeference);
        let [across, _, _, _, down, _] = place.affine().numbers();
        let latitude = place.in_degrees().map_or(0.0, |it| it.point_in(width / 2, height / 2).y);
        let aspect = (across / down).abs() * latitude.to_radians().cos().max(0.2);
        let aspect = if place.affine().is_upright() && aspect.is_normal() { aspect } else { 1.0 };
        let lengths = [width as f64 * aspect, height as f64];
        let zoom = (room.width as f64 / lengths[0]).min(room.height as f64 / lengths[1]);
        // Cells that can be told apart should all be of one size.
        let zoom = if zoom > 3.0 { zoom.floor().min(MAX_CELL_PIXELS) } else { zoom };
        let [columns, rows] = lengths.map(|length| ((length * zoom).round() as usize).max(1));
        let flips = |is_backward: bool| is_backward && place.is_placed();
        Self {
            size: Size::new(columns, rows),
            columns: Axis { cells: width, pixels: columns, is_flipped: flips(across < 0.0) },
            rows: Axis { cells: height, pixels: rows, is_flipped: flips(down > 0.0) },
        }
    }

    /// The pixel at a place, given in columns and rows.
    pub fn pixel(&self, x: f64, y: f64) -> Point {
        Point::new(self.columns.pixel(x) as i32, self.rows.pixel(y) as i32)
    }

    pub fn pixels_a_cell(&self) -> f64 {
        self.size.area() as f64 / (self.columns.cells as f64 * self.rows.cells as f64)
    }

    /// The pixels whose centres lie in a run, as stretches of the picture in reading order.
    pub fn pixels_in(&self, run: Run) -> impl Iterator<Item = Range<usize>> {
        let (xs, y) = (self.columns.pixels_in(run.columns()), run.y as usize);
        let starts = self.rows.pixels_in(y..y + 1).map(|row| row * self.size.width);
        starts.map(move |start| start + xs.start..start + xs.end)
    }

    /// A few thousand values from all over a map, whose rows `read` gives.
    pub fn survey(
        shape: Shape,
        read: impl Fn(usize, &mut [f32]) + Sync,
        control: &Control,
    ) -> Result<Vec<f32>, Stop> {
        let (mut row, mut values) = (vec![0.0; shape.width], Vec::new());
        for y in (0..shape.height).step_by(shape.height.div_ceil(48)) {
            control.checkpoint()?;
            read(y, &mut row);
            values
                .extend(row.iter().step_by(shape.width.div_ceil(256)).filter(|it| it.is_finite()));
        }
        Ok(values)
    }

    /// Each pixel as the mean `color` of up to `samples` cells each way, whose rows `read` gives.
    pub fn paint<T: Copy + Default>(
        &self,
        samples: usize,
        read: impl Fn(usize, &mut [T]) + Sync,
        color: impl Fn(T) -> Color + Sync,
        control: &Control,
    ) -> Result<Canvas, Stop> {
        const STRIP: usize = 16;
        let Size { width, height } = self.size;
        let [across, down] =
            [self.columns, self.rows].map(|it| it.cells.div_ceil(it.pixels).min(samples));
        let columns = Vec::from_iter((0..width).flat_map(|x| self.columns.samples(x, across)));
        let shape = Shape { width: self.columns.cells, height: self.rows.cells };
        let mut canvas = Canvas::new(self.size, Color::default());
        control.begin(height as u64);
        let strips = canvas.pixels_mut().chunks_mut(STRIP * width).zip((0..).step_by(STRIP));
        shape.share::<_, _, Result<(), Stop>>(strips, |(strip, top)| {
            control.ensure_memory((shape.width * size_of::<T>()) as u64)?;
            let (mut cells, mut sums) = (vec![T::default(); shape.width], vec![[0; 3]; width]);
            for (pixels, y) in strip.chunks_mut(width).zip(top..) {
                sums.fill([0; 3]);
                for row in self.rows.samples(y, down) {
                    read(row, &mut cells);
                    for (sum, columns) in sums.iter_mut().zip(columns.chunks(across)) {
                        for color in columns.iter().map(|&x| color(cells[x])) {
                            *sum = std::array::from_fn(|at| sum[at] + u32::from(color[at]));
                        }
                    }
                }
                let mean = |sum: u32| (sum / (across * down) as u32) as u8;
                pixels.iter_mut().zip(&sums).for_each(|(pixel, sum)| *pixel = sum.map(mean));
                control.advance(1)?;
            }
            Ok(())
        })?;
        Ok(canvas)
    }

    /// Paints `cells` so that every one shows, however small it is.
    pub fn mark(
        &self,
        canvas: &mut Canvas,
        cells: &BitGrid,
        color: Color,
        control: &Control,
    ) -> Result<(), Stop> {
        for strip in 0..cells.shape().strips() {
            control.checkpoint()?;
            for run in runs(cells, strip) {
                let xs = self.columns.pixels_of(run.columns());
                let ys = self.rows.pixels_of(run.y as usize..run.y as usize + 1);
                let corner = Point::new(xs.start as i32, ys.start as i32);
                canvas.fill(corner, Size::new(xs.len(), ys.len()), color);
            }
        }
        Ok(())
    }
}
