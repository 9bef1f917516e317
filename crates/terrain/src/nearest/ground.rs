//! The surface that a map's place on Earth gives it.

use gridwright_base::Control;
use gridwright_grid::Shape;
use gridwright_raster::{Crs, Georeference, Vector};

use super::embedding::Embedding;
use crate::Error;

/// A projection whose scale is this near to 1 all over the map, as in a UTM zone, is taken as true.
const TRUE_TO_SCALE: f64 = 0.005;

/// The greatest distance over which positions are interpolated, in kilometres.
const SPACING: f64 = 16.0;

impl Embedding {
    pub fn in_kilometres(
        place: &Georeference,
        shape: Shape,
        control: &Control,
    ) -> Result<Self, Error> {
        let crs = place.crs.as_ref().filter(|_| place.is_placed());
        let Some((ellipsoid, metres)) =
            crs.and_then(|crs| crs.ellipsoid().zip(crs.metres_per_unit()))
        else {
            return Err(if place.irregular().is_some() {
                Error::Irregular
            } else {
                Error::NoScale
            });
        };
        let radius = (2.0 * ellipsoid.a + ellipsoid.b) / 3000.0;
        if let Some(degrees) = place.in_degrees().filter(|it| it.is_upright()) {
            let centre = |at: usize| degrees.place(at as f64 + 0.5, at as f64 + 0.5);
            return Ok(Self::sphere(shape, radius, |x| centre(x).x, |y| centre(y).y));
        }
        let [a, b, _, d, e, _] = place.affine().numbers().map(|it| it * metres / 1000.0);
        if is_true_to_scale(place, shape, [a, d], [b, e]) {
            return Ok(Self::plane(shape, [a, d], [b, e]));
        }
        let step = 1 << (SPACING / a.hypot(d).max(b.hypot(e))).clamp(1.0, 64.0).log2() as u32;
        let position = |x: usize, y: usize| position(place, x as f64 + 0.5, y as f64 + 0.5);
        Ok(Self::globe(shape, radius, step, position, control)?)
    }
}

/// In kilometres. Some projections put a point that is off the globe somewhere on it, and only the
/// way back shows that.
fn position(place: &Georeference, column: f64, row: f64) -> Option<Vector> {
    let (crs, lon_lat) = (place.crs.as_ref()?, place.lon_lat(column, row)?);
    let comes_back = |crs: &Crs| {
        let (x, y) = place.affine().find(crs.project(lon_lat)?);
        Some((x - column).hypot(y - row) < 1.0)
    };
    let position = crs.ellipsoid()?.position(lon_lat) / 1000.0;
    (crs.is_cylindrical() || comes_back(crs)?).then_some(position)
}

fn is_true_to_scale(place: &Georeference, shape: Shape, across: [f64; 2], down: [f64; 2]) -> bool {
    const SAMPLES: usize = 8;
    let is_true_at = |column: f64, row: f64| {
        [(1.0, 0.0), (0.0, 1.0), (1.0, 1.0), (1.0, -1.0)].into_iter().all(|(right, lower)| {
            let planar =
                (right * across[0] + lower * down[0]).hypot(right * across[1] + lower * down[1]);
            let ends =
                position(place, column, row).zip(position(place, column + right, row + lower));
            ends.is_some_and(|(from, to)| {
                ((from - to).length() / planar - 1.0).abs() <= TRUE_TO_SCALE
            })
        })
    };
    let along = |length: usize| (0..=SAMPLES).map(move |at| (length * at) as f64 / SAMPLES as f64);
    along(shape.height).all(|row| along(shape.width).all(|column| is_true_at(column, row)))
}
