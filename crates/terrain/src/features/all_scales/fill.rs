//! The cells inside a boundary of shores and straight lines.

use gridwright_base::{Control, Stop};
use gridwright_grid::{BitGrid, TILE_SIZE};

use super::mesh::{Mesh, Side};
use super::shore::Shores;
use super::surface::{Corner, Place, Surface};
use crate::components::Run;
use crate::features::outline::parts_of;

/// The cells that a boundary winds round, islands and all. On a map that wraps, the columns
/// count on past the seam.
pub fn enclosed(mesh: &Mesh, boundary: &[usize], control: &Control) -> Result<Vec<Run>, Stop> {
    /// A cell whose centre is on a line is inside, whichever way the line runs.
    const SLACK: f64 = 1e-7;
    let (surface, corners) = (mesh.shores.surface, &mesh.shores.corners);
    let sides: usize = boundary.iter().map(|&side| mesh.shore(side).len()).sum();
    control.ensure_memory((2 * sides * size_of::<Run>()) as u64)?;
    // A row, a column, and whether the inside ends there.
    let mut crossings: Vec<(i32, i32, bool)> = Vec::new();
    let mut x = mesh.ends(boundary[0])[0].x;
    let start = x;
    for &side in boundary {
        match mesh.sides[side] {
            Side::Arc { start, end } => {
                let arc = &corners[start as usize..=end as usize];
                let shift = x - arc[0].x;
                let upright = arc.array_windows().filter(|[from, to]| from.y != to.y);
                crossings.extend(
                    upright.map(|[from, to]| (from.y.min(to.y), from.x + shift, from.y < to.y)),
                );
                x = arc[arc.len() - 1].x + shift;
            }
            Side::Crossing { .. } => {
                let [from, to] = mesh.ends(side).map(|end| surface.beside(x, end));
                for &[Place { x: x0, y: y0 }, Place { x: x1, y: y1 }] in
                    surface.line([from, to].map(Place::from)).array_windows()
                {
                    let rows = y0.min(y1).round() as i32..y0.max(y1).round() as i32;
                    crossings.extend(rows.map(|y| {
                        let x = x0 + (x1 - x0) * (f64::from(y) + 0.5 - y0) / (y1 - y0);
                        (y, (x + if y0 < y1 { SLACK } else { -SLACK }).round() as i32, y0 < y1)
                    }));
                }
                x = to.x;
            }
        }
    }
    if x != start {
        // It leads round the Earth, and has no inside.
        return Ok(Vec::new());
    }
    crossings.sort_unstable_by_key(|&(y, x, ends)| {
        (i64::from(y) << 33) + (i64::from(x) << 1) + i64::from(ends)
    });
    let (width, height) = (surface.shape.width as i32, surface.shape.height as i32);
    let west = crossings.iter().map(|it| it.1).min().unwrap_or(0);
    let column = |x: i32| if surface.wraps { x - west + surface.column(west) } else { x.clamp(0, width) } as u32;
    let (mut runs, mut winding, mut start) = (Vec::new(), 0, 0);
    for (y, x, ends) in crossings {
        winding += if ends { -1 } else { 1 };
        match (ends, winding) {
            (false, 1) => start = column(x),
            (true, 0) if start < column(x) && (0..height).contains(&y) => {
                runs.push(Run { y: y as u32, start, end: column(x) })
            }
            _ => {}
        }
    }
    Ok(runs)
}

/// The largest connected part of the element among some [`enclosed`] cells. The rest are ponds on
/// its islands, or lie across a shore.
pub fn body_within(enclosed: &[Run], shores: &Shores) -> Vec<Run> {
    let mut runs = set_cells(shores.cells, enclosed);
    let (part_of, parts) = parts_of(&runs);
    if parts > 1 {
        let mut sizes = vec![0; parts];
        runs.iter().zip(&part_of).for_each(|(run, &part)| sizes[part as usize] += run.cells());
        let (largest, mut part_of) = (sizes.iter().max(), part_of.into_iter());
        runs.retain(|_| part_of.next().map(|part| &sizes[part as usize]) == largest);
    }
    fold(runs, shores.surface)
}

/// The share of a straight line that has the element on or beside it.
pub fn share_over(Shores { surface, cells, .. }: &Shores, [from, to]: [Corner; 2]) -> f64 {
    /// A line along the sides of cells is tried on both hands.
    const BESIDE: f64 = 1e-3;
    let is_set = |x: f64, y: f64| {
        let (x, y) = (surface.column(x.floor() as i32) as usize, y.floor() as i32 as usize);
        x >= surface.shape.width || y >= surface.shape.height || cells.get(x, y)
    };
    let is_over = |Place { x, y }| {
        [-BESIDE, BESIDE].iter().any(|off| is_set(x + off, y + off) || is_set(x + off, y - off))
    };
    let path = surface.line([from, to].map(Place::from));
    let shares = path.array_windows().map(|&[from, to]| {
        let (dx, dy) = (to.x - from.x, to.y - from.y);
        let samples = (2.0 * (dx.abs() + dy.abs())).round().max(1.0);
        let shares = (0..samples as u32).map(|sample| (f64::from(sample) + 0.5) / samples);
        let places = shares.map(|share| Place { x: from.x + dx * share, y: from.y + dy * share });
        places.filter(|&place| is_over(place)).count() as f64 / samples
    });
    shares.sum::<f64>() / (path.len() - 1) as f64
}

/// The set cells among some runs, whose columns may count on past the seam.
fn set_cells(cells: &BitGrid, spans: &[Run]) -> Vec<Run> {
    let width = cells.shape().width;
    let mut runs: Vec<Run> = Vec::with_capacity(spans.len());
    for span in spans {
        let (y, mut x) = (span.y as usize, span.start as usize);
        let tiles = cells.strip(y / TILE_SIZE);
        while x < span.end as usize {
            let column = if x < width { x } else { x % width };
            let word = tiles[column / TILE_SIZE].rows()[y % TILE_SIZE] >> (column % TILE_SIZE);
            let alike = if word & 1 == 1 { word.trailing_ones() } else { word.trailing_zeros() };
            let step = (alike as usize)
                .min(TILE_SIZE - column % TILE_SIZE)
                .min(width - column)
                .min(span.end as usize - x);
            let (start, end) = (x as u32, (x + step) as u32);
            match runs.last_mut() {
                _ if word & 1 == 0 => {}
                Some(last) if (last.y, last.end) == (span.y, start) => last.end = end,
                _ => runs.push(Run { y: span.y, start, end }),
            }
            x += step;
        }
    }
    runs
}

/// Brings the columns past the seam back onto the map.
fn fold(runs: Vec<Run>, surface: &Surface) -> Vec<Run> {
    let width = surface.shape.width as u32;
    if runs.iter().all(|run| run.end <= width) {
        return runs;
    }
    let parts = runs.iter().flat_map(|&Run { y, start, end }| {
        let turns = (start / width..end.div_ceil(width)).map(move |turn| turn * width);
        turns.map(move |west| Run {
            y,
            start: start.max(west) - west,
            end: (end - west).min(width),
        })
    });
    let mut parts = Vec::from_iter(parts);
    parts.sort_unstable();
    parts.dedup_by(|next, last| {
        let touches = next.y == last.y && next.start <= last.end;
        last.end = if touches { last.end.max(next.end) } else { last.end };
        touches
    });
    parts
}
