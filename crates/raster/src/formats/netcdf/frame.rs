//! The dimensions and coordinates that a raster is written with.

use gridwright_grid::Shape;
use netcdf_reader::{NcAttrValue as Values, NcDimension};

use super::dataset::{Attributes, text_attribute};
use super::mapping;
use crate::geo::Variable;
use crate::{Affine, Crs, Frame, Georeference};

impl Frame {
    /// The frame of a raster's own file, or else a new one.
    pub(super) fn of(georeference: &Georeference, shape: Shape) -> Self {
        let own = georeference.frame.as_deref().filter(|frame| frame.shape == shape).cloned();
        let (crs, transform) = (georeference.crs.as_ref(), georeference.transform);
        let (mut frame, noted) = match own {
            Some(frame) => (frame, None),
            None => (Self::new(shape, transform, crs), transform),
        };
        if frame.crs.as_ref() != crs || noted.is_some() {
            let old = frame.links.text("grid_mapping");
            frame.coordinates.retain(|it| Some(&it.name) != old.as_ref());
            frame.links.retain(|it| it.name != "grid_mapping");
            let name = frame.free_name("crs");
            frame.links.push(text_attribute("grid_mapping", &name));
            frame.coordinates.push(mapping::variable(name, crs, noted));
        }
        frame
    }

    fn new(shape: Shape, transform: Option<Affine>, crs: Option<&Crs>) -> Self {
        let upright =
            transform.map(Affine::numbers).filter(|it| matches!(it, [_, 0.0, _, 0.0, ..]));
        let metres = crs.and_then(Crs::metres_per_unit).filter(|&it| it == 1.0).map(|_| "m");
        let names = match upright.and(crs).is_some_and(mapping::is_in_degrees) {
            true => [
                ("lat", "latitude", Some("degrees_north")),
                ("lon", "longitude", Some("degrees_east")),
            ],
            false => {
                [("y", "projection_y_coordinate", metres), ("x", "projection_x_coordinate", metres)]
            }
        };
        let (mut dimensions, mut coordinates) = (Vec::new(), Vec::new());
        let steps =
            [upright.map(|[.., e, f]| ("Y", e, f)), upright.map(|[a, _, c, ..]| ("X", a, c))];
        for (((name, standard_name, units), size), step) in
            names.into_iter().zip([shape.height, shape.width]).zip(steps)
        {
            let dimension =
                NcDimension { name: name.into(), size: size as u64, is_unlimited: false };
            dimensions.push(dimension.clone());
            let Some((axis, step, edge)) = step else { continue };
            let texts =
                [("standard_name", Some(standard_name)), ("units", units), ("axis", Some(axis))];
            let attributes =
                texts.into_iter().filter_map(|(name, text)| Some(text_attribute(name, text?)));
            coordinates.push(Variable {
                name: name.into(),
                dimensions: vec![dimension],
                attributes: attributes.collect(),
                values: Values::Doubles(
                    (0..size).map(|at| edge + step * (at as f64 + 0.5)).collect(),
                ),
            });
        }
        let (orientation, irregular, links, crs) = Default::default();
        Self { orientation, irregular, shape, dimensions, coordinates, links, crs }
    }

    /// A name like this one that nothing in the frame has.
    pub(super) fn free_name(&self, wanted: &str) -> String {
        let dimensions =
            self.dimensions.iter().chain(self.coordinates.iter().flat_map(|it| &it.dimensions));
        let taken = Vec::from_iter(
            dimensions.map(|it| &it.name).chain(self.coordinates.iter().map(|it| &it.name)),
        );
        let mut name = wanted.to_owned();
        while taken.contains(&&name) {
            name.push('_');
        }
        name
    }
}
