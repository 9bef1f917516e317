//! A map's cells as GeoJSON places them: on WGS 84, and between 180° west and 180° east.
//!
//! Whatever lies past 180° moves by a whole turn. A map of the whole Earth becomes one sheet, its
//! own edges joined. A regional map that crosses 180° becomes two.

use std::ops::Range;

use gridwright_grid::Shape;

use super::crs::{Crs, EARTH};
use super::{Affine, Georeference};
use crate::Error;
use crate::bodies::Run;

/// Columns that lie together between -180° and 180°.
pub struct Sheet {
    affine: Affine,
    /// Of the map, and if it is of the whole Earth, past its edges too.
    columns: Range<i64>,
    /// What is added to a column to get the others of the same longitude.
    shifts: Vec<i64>,
    /// What is added to a longitude.
    turn: f64,
}

impl Sheet {
    pub fn all_of(georeference: &Georeference, shape: Shape) -> Result<Vec<Self>, Error> {
        let affine = georeference.affine();
        let [west, south, east, north] = affine.bounds(0..shape.width, 0..shape.height);
        let [a, b, _, d, e, _] = affine.numbers();
        let is_upright = b == 0.0 && d == 0.0;
        let reach = if is_upright { 540.0 } else { 180.0 };
        let is_on_earth = -reach <= west
            && east <= reach
            && (east - west <= 360.0 || georeference.spans_360(shape))
            && north.max(-south) < 90.0 + 0.9 * e.abs();
        let cause = match georeference.crs {
            _ if georeference.transform.is_none() => "has no georeferencing; write CSV instead",
            Crs::Unknown => {
                "does not name its coordinate system; if it is that one, give --crs EPSG:4326"
            }
            Crs::Degrees { radii, from_greenwich: true } if (radii.0 - EARTH.0).abs() < 1.0 => "",
            Crs::Degrees { .. } => {
                "is on another datum; warp it, or accept the shift with --crs EPSG:4326"
            }
            _ => "is projected; write CSV instead, or first use gdalwarp -t_srs EPSG:4326",
        };
        let cause =
            if cause.is_empty() && !is_on_earth { "reaches past their range" } else { cause };
        if !cause.is_empty() {
            let need = "GeoJSON's coordinates are WGS 84 longitudes and latitudes";
            return Err(Error::invalid(format!("{need}, and the map {cause}")));
        }

        let sheet = |turn: f64, shifts| {
            const SLIVER: f64 = 1e-3;
            let [from, to] = [-180.0, 180.0].map(|edge| affine.find(edge - turn, 0.0).0);
            let columns =
                (from.min(to) + SLIVER).floor() as i64..(from.max(to) - SLIVER).ceil() as i64;
            Sheet { affine, columns, shifts, turn }
        };
        let whole = 0..shape.width as i64;
        Ok(if !is_upright {
            vec![Sheet { affine, columns: whole, shifts: vec![0], turn: 0.0 }]
        } else if georeference.spans_360(shape) {
            let period = ((360.0 / a.abs()).round() as i64).min(whole.end);
            vec![sheet(0.0, vec![-period, 0, period])]
        } else {
            let clipped =
                |Sheet { columns, .. }: &Sheet| columns.start.max(0)..columns.end.min(whole.end);
            let sheets = [0.0, -360.0, 360.0].map(|turn| sheet(turn, vec![0]));
            sheets.map(|sheet| Sheet { columns: clipped(&sheet), ..sheet }).into()
        })
    }

    /// The parts of `runs` that lie on this sheet, in reading order and in its own columns.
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
    pub fn corner(&self, column: u32, row: u32) -> (f64, f64) {
        let (x, y) = self.affine.place((self.columns.start + i64::from(column)) as f64, row.into());
        (
            self.affine.tidy(x + self.turn).clamp(-180.0, 180.0),
            self.affine.tidy(y).clamp(-90.0, 90.0),
        )
    }

    /// Whether a ring that turns one way with the rows running down turns the other way on Earth.
    pub fn is_mirrored(&self) -> bool {
        self.affine.signed_area() > 0.0
    }
}
