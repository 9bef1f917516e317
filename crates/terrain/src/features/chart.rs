//! The coordinates that outlines are written in.

use gridwright_grid::Shape;
use gridwright_raster::{Affine, Georeference, Point};

use super::antimeridian::Panel;
use super::outline::{Ring, polygons};
use super::reprojection::Reprojection;
use super::world_frame::Polygon;
use crate::components::Run;
use crate::{Error, Feature, NotWgs84};

/// The way from a map's cells to those coordinates.
pub enum Chart<'a> {
    /// The map is in GeoJSON's longitudes and latitudes already.
    Panels(Vec<Panel>),
    /// It can be put in them.
    Reprojected(Reprojection<'a>),
    /// It keeps its own.
    Own(Affine),
}

impl<'a> Chart<'a> {
    pub fn in_wgs_84(place: &'a Georeference, shape: Shape) -> Result<Self, Error> {
        match Panel::all_of(place, shape) {
            Err(Error::NotWgs84(NotWgs84::OtherDatum)) => {
                let reprojection = Reprojection::of(place, shape);
                reprojection.map(Self::Reprojected).ok_or(Error::NotWgs84(NotWgs84::OtherDatum))
            }
            panels => panels.map(Self::Panels),
        }
    }

    /// A feature's outline, and the feature with its places where that is.
    pub fn draw(&self, feature: &Feature, runs: &[Run]) -> (Feature, Vec<Polygon>) {
        match self {
            Self::Panels(panels) => {
                let on_panel = |panel: &Panel| {
                    placed(&panel.runs(runs), panel.affine(), |column, row| {
                        panel.corner(column, row)
                    })
                };
                (panels[0].moved(feature), panels.iter().flat_map(on_panel).collect())
            }
            Self::Reprojected(reprojection) => {
                let outline = reprojection.polygons(runs);
                (reprojection.moved(feature, &outline), outline)
            }
            Self::Own(affine) => {
                let corner =
                    |x: u32, y: u32| affine.place(x.into(), y.into()).map(|it| affine.tidy(it));
                (feature.clone(), placed(runs, *affine, corner))
            }
        }
    }
}

/// With outer rings counterclockwise, however the transform mirrors the rows.
fn placed(runs: &[Run], affine: Affine, corner: impl Fn(u32, u32) -> Point) -> Vec<Polygon> {
    let ring = |mut ring: Ring| {
        if affine.signed_area() > 0.0 {
            ring[1..].reverse();
        }
        ring.into_iter().map(|(column, row)| corner(column, row)).collect()
    };
    polygons(runs).into_iter().map(|rings| rings.into_iter().map(ring).collect()).collect()
}
