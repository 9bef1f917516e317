//! The shores of water, or of land, as rings of cell corners with that element on their left.
//!
//! "Left" takes columns and rows as `x` and `y`: a side that runs east has the element in the
//! row after it. Cells that meet only at a corner are not joined.

use std::ops::Range;

use gridwright_base::{Control, Stop};
use gridwright_grid::{BitGrid, Shape, TILE_SIZE, set_bits};
use gridwright_raster::Vector;

use super::jitter::Jitter;
use super::surface::{Corner, Surface};

/// What lies past the edge of the map.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum OffMap {
    /// More of the element.
    Same,
    /// The other element, so the edge is a shore.
    Other,
    Unknown,
}

/// What lies on the right of a side of a ring.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Border {
    Shore,
    /// Nothing: the side is a point of the sphere.
    Pole,
    /// The element may go on there.
    Open,
}

pub struct Ring {
    /// Its corners. The last is the first again, or a turn away from it.
    pub corners: Range<usize>,
    /// The area that it bounds. That of a ring round the Earth is infinite.
    pub area: f64,
}

pub struct Shores<'a> {
    pub surface: &'a Surface,
    /// The element.
    pub cells: &'a BitGrid,
    pub rings: Vec<Ring>,
    pub corners: Vec<Corner>,
    pub points: Vec<Vector>,
    /// What lies beside the side from each corner to the next.
    pub borders: Vec<Border>,
    /// The surface's zone above each row.
    zones: Vec<f64>,
    /// The ring of one corner in so many.
    hints: Vec<usize>,
}

const CORNERS_A_HINT: usize = 32;

impl<'a> Shores<'a> {
    /// The rings of the set cells that bound `min_area` or more. The `unknown` cells may be
    /// either element.
    pub fn trace(
        cells: &'a BitGrid,
        unknown: Option<&BitGrid>,
        off_map: OffMap,
        surface: &'a Surface,
        min_area: f64,
        control: &Control,
    ) -> Result<Self, Stop> {
        let zones = Vec::from_iter((0..=cells.shape().height as i32).map(|y| surface.zone(y)));
        let (mut rings, mut corners) = rings(cells, off_map, surface, &zones, min_area, control)?;
        let traced = corners.len();
        if off_map == OffMap::Same {
            // A far frame stands for the open sea.
            let Shape { width, height } = surface.shape;
            let far = 16 * width.max(height) as i32;
            let (east, south) = (width as i32 + far, height as i32 + far);
            let frame = [(-far, -far), (east, -far), (east, south), (-far, south), (-far, -far)];
            rings.push(Ring { corners: traced..traced + frame.len(), area: f64::INFINITY });
            corners.extend(frame.map(|(x, y)| Corner { x, y }));
        }
        let border = |&[from, to]: &[Corner; 2]| {
            let (dx, dy) = (to.x - from.x, to.y - from.y);
            match cell_at(surface, from, (dx + dy, dy - dx)) {
                Some((x, y)) if unknown.is_some_and(|cells| cells.get(x, y)) => Border::Open,
                None if off_map == OffMap::Unknown && surface.is_pole(from.y) => Border::Pole,
                None if off_map == OffMap::Unknown => Border::Open,
                _ => Border::Shore,
            }
        };
        control.ensure_memory((corners.len() * (size_of::<Vector>() + 1)) as u64)?;
        let mut borders = Vec::from_iter(corners[..traced].array_windows().map(border));
        borders.resize(corners.len(), Border::Open);
        let once = rings.iter().flat_map(|ring| &corners[ring.corners.start + 1..ring.corners.end]);
        let jitter = Jitter::new(surface, once.copied());
        let (mut points, point) = (Vec::with_capacity(corners.len()), surface.points_by_corners());
        for corners in corners.chunks(STEPS_A_CHECK) {
            control.checkpoint()?;
            points.extend(corners.iter().map(|&corner| point(corner, jitter.shift(corner))));
        }
        let firsts = (0..corners.len()).step_by(CORNERS_A_HINT);
        let hints = firsts.map(|at| rings.partition_point(|ring| ring.corners.end <= at)).collect();
        Ok(Self { surface, cells, rings, corners, points, borders, zones, hints })
    }

    /// How many times wider than high the cells of a row are.
    pub fn aspect(&self, y: u32) -> f64 {
        self.zones[y as usize + 1] - self.zones[y as usize]
    }

    /// The ring that holds a corner.
    pub fn ring_of(&self, corner: usize) -> &Ring {
        let mut later = self.rings[self.hints[corner / CORNERS_A_HINT]..].iter();
        later.find(|ring| corner < ring.corners.end).expect("each corner is in a ring")
    }
}

/// About how many sides of cells lie between the set cells and the others.
pub fn count_sides(cells: &BitGrid) -> u64 {
    let tiles = (0..cells.shape().strips()).flat_map(|strip| cells.strip(strip));
    let rows =
        tiles.filter(|tile| tile.uniform().is_none()).flat_map(|it| it.rows().array_windows());
    let sides = |&[above, row]: &[u64; 2]| {
        (above ^ row).count_ones() + ((row ^ row >> 1) << 1).count_ones()
    };
    rows.map(|rows| u64::from(sides(rows))).sum()
}

/// The cell that lies diagonally from a corner, if it is on the map.
#[inline]
fn cell_at(surface: &Surface, corner: Corner, (dx, dy): (i32, i32)) -> Option<(usize, usize)> {
    let (x, y) = (surface.column(corner.x + dx.min(0)) as usize, (corner.y + dy.min(0)) as usize);
    (x < surface.shape.width && y < surface.shape.height).then_some((x, y))
}

fn rings(
    cells: &BitGrid,
    off_map: OffMap,
    surface: &Surface,
    zones: &[f64],
    min_area: f64,
    control: &Control,
) -> Result<(Vec<Ring>, Vec<Corner>), Stop> {
    let is_set = |corner, way| {
        cell_at(surface, corner, way).map_or(off_map == OffMap::Same, |(x, y)| cells.get(x, y))
    };
    let mut unwalked = Unwalked::of(cells, off_map, control)?;
    let (mut rings, mut corners) = (Vec::new(), Vec::new());
    while let Some(west) = unwalked.next() {
        let (start, mut dx) =
            if is_set(west, (1, 1)) { (west, 1) } else { (Corner { x: west.x + 1, ..west }, -1) };
        let (first, mut at, mut dy, mut area) = (corners.len(), start, 0, 0.0);
        loop {
            grow(&mut corners, at, control)?;
            if dy == 0 && !unwalked.take(surface.column(at.x + dx.min(0)), at.y) {
                break;
            }
            area += f64::from(dx) * zones[at.y as usize];
            at = Corner { x: at.x + dx, y: at.y + dy };
            if !is_set(at, (dx - dy, dy + dx)) {
                (dx, dy) = (-dy, dx);
            } else if is_set(at, (dx + dy, dy - dx)) {
                (dx, dy) = (dy, -dx);
            }
        }
        let area = if at == start { area.abs() } else { f64::INFINITY };
        if area >= min_area {
            // A ring starts at the west end of its first side, whichever way that runs.
            if start != west {
                corners[first..].rotate_left(1);
                corners.pop();
                corners.push(Corner { x: at.x - 1, ..at });
            }
            grow(&mut rings, Ring { corners: first..corners.len(), area }, control)?;
        } else {
            corners.truncate(first);
        }
    }
    Ok((rings, corners))
}

pub const STEPS_A_CHECK: usize = 1 << 14;

/// Pushes an item, within the memory limit and with a checkpoint now and then.
#[inline]
pub fn grow<T>(items: &mut Vec<T>, item: T, control: &Control) -> Result<(), Stop> {
    if items.len().is_multiple_of(STEPS_A_CHECK) {
        control.checkpoint()?;
        if items.len() == items.capacity() {
            control.ensure_memory(size_of_val(&items[..]) as u64)?;
        }
    }
    items.push(item);
    Ok(())
}

/// The sides between rows that no ring has taken yet. Every ring has some.
struct Unwalked {
    /// The words that had any, each with its first column, line after line.
    words: Vec<(Corner, u64)>,
    /// Where the words of each line start.
    lines: Vec<usize>,
    next: usize,
}

impl Unwalked {
    fn of(cells: &BitGrid, off_map: OffMap, control: &Control) -> Result<Self, Stop> {
        let shape = cells.shape();
        let outside = Vec::from_iter((0..shape.across()).map(|column| match off_map {
            OffMap::Same => shape.inside(column, 0)[0],
            _ => 0,
        }));
        let (mut above, mut below) = (outside.clone(), outside.clone());
        let (mut words, mut lines) = (Vec::new(), vec![0]);
        for y in 0..=shape.height {
            control.checkpoint()?;
            below.clear();
            if y < shape.height {
                below.extend(cells.row(y))
            } else {
                below.extend(&outside)
            }
            let sides = above.iter().zip(&below).map(|(above, below)| above ^ below);
            for (column, word) in sides.enumerate().filter(|&(_, word)| word != 0) {
                grow(
                    &mut words,
                    (Corner { x: (column * TILE_SIZE) as i32, y: y as i32 }, word),
                    control,
                )?;
            }
            lines.push(words.len());
            std::mem::swap(&mut above, &mut below);
        }
        Ok(Self { words, lines, next: 0 })
    }

    /// The west end of the first side that is left.
    fn next(&mut self) -> Option<Corner> {
        self.next += self.words[self.next..].iter().position(|&(_, word)| word != 0)?;
        let (first, word) = self.words[self.next];
        Some(Corner { x: first.x + set_bits(word).next()? as i32, ..first })
    }

    /// Takes the side above a cell, and says whether it was still there.
    fn take(&mut self, x: i32, y: i32) -> bool {
        let line = &mut self.words[self.lines[y as usize]..self.lines[y as usize + 1]];
        let (first, word) = &mut line[line.partition_point(|(first, _)| first.x <= x) - 1];
        let bit = 1 << (x - first.x);
        std::mem::replace(word, *word & !bit) & bit != 0
    }
}
