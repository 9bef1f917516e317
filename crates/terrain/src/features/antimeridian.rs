//! A map's cells as GeoJSON places them: on WGS 84, and between 180° west and 180° east.
//!
//! Whatever lies past 180° moves by a whole turn. A map of the whole Earth becomes one panel, its
//! own edges joined. A regional map that crosses 180° becomes two.

use std::ops::Range;

use gridwright_grid::Shape;
use gridwright_raster::{Affine, Georeference, Point};

use crate::components::Run;
use crate::{Error, Feature, NotWgs84};

/// Columns that lie together between -180° and 180°.
pub struct Panel {
    affine: Affine,
    /// Of the map, and if it is of the whole Earth, past its edges too.
    columns: Range<i64>,
    /// What is added to a column to get the others of the same longitude.
    shifts: Vec<i64>,
    /// What is added to a longitude.
    turn: f64,
}

impl Panel {
    pub fn all_of(georeference: &Georeference, shape: Shape) -> Result<Vec<Self>, Error> {
        let affine = georeference.affine();
        let [west, south, east, north] = affine.bounds(0..shape.width, 0..shape.height);
        let ([a, _, _, _, e, _], is_upright) = (affine.numbers(), affine.is_upright());
        let period = georeference.period(shape);
        let reach = if is_upright { 540.0 } else { 180.0 };
        let is_on_earth = -reach <= west
            && east <= reach
            && (east - west <= 360.0 || period.is_some())
            && north.max(-south) < 90.0 + 0.9 * e.abs();
        let obstacle = match georeference.crs.as_ref().filter(|_| georeference.is_placed()) {
            _ if georeference.transform.is_none() => Some(NotWgs84::Unplaced),
            None => Some(NotWgs84::NoCrs),
            Some(crs) if !crs.is_wgs_84() => Some(NotWgs84::OtherDatum),
            Some(_) => (!is_on_earth).then_some(NotWgs84::OutOfRange),
        };
        if let Some(obstacle) = obstacle {
            return Err(Error::NotWgs84(obstacle));
        }

        let panel = |turn: f64, shifts| {
            const SLIVER: f64 = 1e-3;
            let [from, to] =
                [-180.0, 180.0].map(|edge| affine.find(Point { x: edge - turn, y: 0.0 }).0);
            let columns =
                (from.min(to) + SLIVER).floor() as i64..(from.max(to) - SLIVER).ceil() as i64;
            Panel { affine, columns, shifts, turn }
        };
        let whole = 0..shape.width as i64;
        Ok(if !is_upright {
            vec![Panel { affine, columns: whole, shifts: vec![0], turn: 0.0 }]
        } else if period.is_some() {
            let period = ((360.0 / a.abs()).round() as i64).min(whole.end);
            vec![panel(0.0, vec![-period, 0, period])]
        } else {
            let clipped =
                |Panel { columns, .. }: &Panel| columns.start.max(0)..columns.end.min(whole.end);
            let panels = [0.0, -360.0, 360.0].map(|turn| panel(turn, vec![0]));
            panels.map(|panel| Panel { columns: clipped(&panel), ..panel }).into()
        })
    }

    /// The parts of `runs` that lie on this panel, in reading order and in its own columns.
    pub fn runs(&self, runs: &[Run]) -> Vec<Run> {
        let Range { start: west, end: east } = self.columns;
        let mut parts = Vec::new();
        for shift in &self.shifts {
            let column = |x: u32| ((i64::from(x) + shift).min(east) - west).max(0) as u32;
            let moved = runs.iter().map(|run| Run {
                y: run.y,
                start: column(run.start),
                end: column(run.end),
            });
            parts.extend(moved.filter(|run| run.start < run.end));
        }
        parts.sort();
        parts.dedup_by(|next, run| {
            let joins = next.y == run.y && next.start <= run.end;
            if joins {
                run.end = run.end.max(next.end);
            }
            joins
        });
        parts
    }

    /// The longitude and latitude of a cell's first corner.
    pub fn corner(&self, column: u32, row: u32) -> Point {
        let Point { x, y } =
            self.affine.place((self.columns.start + i64::from(column)) as f64, row.into());
        let (x, y) = (self.affine.tidy(x + self.turn), self.affine.tidy(y));
        Point { x: x.clamp(-180.0, 180.0), y: y.clamp(-90.0, 90.0) }
    }

    /// A feature with its box, its label and its line where its outline is.
    pub fn moved(&self, feature: &Feature) -> Feature {
        let [a, b, _, d, e, _] = self.affine.numbers();
        let turned = |x: f64| self.affine.tidy((x + 180.0).rem_euclid(360.0) - 180.0);
        let [west, south, east, north] = feature.bounds;
        let (west, east) = if east - west >= 360.0 {
            (-180.0, 180.0)
        } else {
            (turned(west), 0.0 - turned(-east))
        };
        // The middle of a cell may lie on 180° or on a pole, where the outline cuts it.
        let inside = |at: f64, limit: f64, cell: f64| {
            if at.abs() < limit { at } else { self.affine.tidy((limit - cell / 4.0).copysign(at)) }
        };
        let Point { x, y } = feature.label;
        let label =
            Point { x: inside(turned(x), 180.0, a.hypot(b)), y: inside(y, 90.0, d.hypot(e)) };
        let mut line = feature.line.clone();
        for end in line.iter_mut().flat_map(|line| &mut line.ends) {
            end.x = if end.x.abs() > 180.0 { turned(end.x) } else { end.x };
        }
        Feature {
            line,
            bounds: [west, south.max(-90.0), east, north.min(90.0)],
            label,
            ..feature.clone()
        }
    }

    pub fn affine(&self) -> Affine {
        self.affine
    }
}
