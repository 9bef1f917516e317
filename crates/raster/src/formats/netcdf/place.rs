//! Finds a variable's coordinates, and from them its place on Earth.

use gridwright_base::Control;
use gridwright_grid::Shape;
use ndarray::{Array2, ArrayView1};
use netcdf_reader::{NcDimension, NcVariable};

use super::axes::{self, Axis, Spacing};
use super::catalog::{Catalog, Entry};
use super::dataset::{Attributes, sample_type, text_attribute};
use super::mapping;
use crate::geo::Variable;
use crate::{Affine, Crs, Error, Frame, Georeference, Irregular, Orientation, check_shape};

/// Where a variable lies.
pub struct Place {
    /// The dimensions of its columns and of its rows.
    pub x: usize,
    pub y: usize,
    pub orientation: Orientation,
    pub georeference: Georeference,
}

/// A variable that describes the map, as it is declared and as it was read.
struct Coordinate<'a> {
    declared: &'a NcVariable,
    loaded: Variable,
}

impl Coordinate<'_> {
    /// Its values, unpacked.
    fn numbers(&self) -> Vec<f64> {
        let attributes = &self.declared.attributes;
        let (scale, offset) = (attributes.number("scale_factor"), attributes.number("add_offset"));
        let mut numbers = self.loaded.values.as_f64_vec().unwrap_or_default();
        numbers.iter_mut().for_each(|it| *it = *it * scale.unwrap_or(1.0) + offset.unwrap_or(0.0));
        numbers
    }

    /// The line of its values along a dimension, in the middle of the other if it has two, and
    /// whether every line is the same.
    fn line(&self, along: &NcDimension) -> Option<(Vec<f64>, bool)> {
        let dimensions = &self.declared.dimensions;
        let at = dimensions.iter().position(|it| it.name == along.name)?;
        let (numbers, size) = (self.numbers(), along.size as usize);
        let is_last = dimensions[at + 1..].iter().all(|it| it.size == 1);
        let lines = match is_last {
            true => Array2::from_shape_vec((numbers.len() / size, size), numbers).ok()?,
            false => {
                Array2::from_shape_vec((size, numbers.len() / size), numbers).ok()?.reversed_axes()
            }
        };
        let middle: ArrayView1<f64> = lines.rows().into_iter().nth(lines.nrows() / 2)?;
        let is_like =
            |line: ArrayView1<f64>| line.iter().zip(middle).all(|(a, b)| (a - b).abs() < 1e-9);
        Some((middle.to_vec(), lines.rows().into_iter().all(is_like)))
    }
}

pub fn find(catalog: &Catalog, entry: &Entry, control: &Control) -> Result<Place, Error> {
    let (variable, visible) = (entry.variable, catalog.visible(entry));
    let [x, y] = map_dimensions(variable, &visible);
    let [across, down] = [x, y].map(|at| &variable.dimensions[at]);
    let shape = Shape { width: across.size as usize, height: down.size as usize };
    check_shape(shape)?;
    // A result is one band, so it has none of the dimensions that number them.
    let is_kept = |it: &&NcDimension| it.size == 1 || [across, down].contains(it);
    let dimensions = Vec::from_iter(variable.dimensions.iter().filter(is_kept).cloned());

    let named = |name: &str| visible.iter().copied().find(|it| it.variable.name == name);
    let mut entries = coordinates(variable, &dimensions, &visible);
    let listed = entries.iter().filter(|it| !it.variable.is_coordinate_variable());
    let listed = Vec::from_iter(listed.map(|it| &*it.variable.name)).join(" ");
    let mut links =
        Vec::from_iter((!listed.is_empty()).then(|| text_attribute("coordinates", listed)));
    let bounds = entries.iter().filter_map(|it| named(&it.variable.attributes.text("bounds")?));
    let bounds = Vec::from_iter(bounds.filter(|it| sample_type(it.variable).is_some()));
    let mapping_name = variable.attributes.text("grid_mapping").unwrap_or("spatial_ref".into());
    let mapping = named(mapping_name.split(':').next().unwrap_or_default())
        .filter(|it| it.variable.num_elements().is_ok_and(|it| it == 1));
    links.extend(mapping.map(|it| text_attribute("grid_mapping", &it.variable.name)));
    for entry in bounds.into_iter().chain(mapping) {
        if entries.iter().all(|known| known.path != entry.path) {
            entries.push(entry);
        }
    }
    let load = |it: &&Entry<'_>| catalog.load(it, control);
    let loaded = entries.iter().map(load).collect::<Result<Vec<_>, _>>()?;
    let found =
        entries.iter().zip(loaded).map(|(it, loaded)| Coordinate { declared: it.variable, loaded });
    let found = Vec::from_iter(found);

    let mapping = mapping.map_or(&[][..], |it| &it.variable.attributes);
    let mut orientation = Orientation { is_transposed: x < y, ..Orientation::default() };
    let Grid { transform, crs, irregular } =
        Grid::of(&found, [across, down], mapping, &mut orientation);
    let coordinates = found.into_iter().map(|it| it.loaded).collect();
    let frame =
        Frame { orientation, irregular, shape, dimensions, coordinates, links, crs: crs.clone() };
    let georeference =
        Georeference { transform, crs, frame: Some(frame.into()), ..Georeference::default() };
    Ok(Place { x, y, orientation, georeference })
}

/// The dimensions that say they are `x` and `y`, or else the last ones that have a length.
fn map_dimensions(variable: &NcVariable, visible: &[&Entry]) -> [usize; 2] {
    let direction = |dimension: &NcDimension| {
        let own = visible.iter().filter(|it| it.variable.dimensions == [dimension.clone()]);
        own.into_iter().find_map(|it| axes::direction(it.variable))
    };
    let directions = Vec::from_iter(variable.dimensions.iter().map(direction));
    let [x, y] = [Axis::X, Axis::Y].map(|axis| directions.iter().rposition(|it| *it == Some(axis)));
    let mut others = Vec::from_iter((0..variable.ndim()).filter(|&at| ![x, y].contains(&Some(at))));
    others.sort_by_key(|&at| variable.dimensions[at].size > 1);
    let [last, before] = [(); 2].map(|()| others.pop().unwrap_or_default());
    match (x, y) {
        (None, None) => [last.max(before), last.min(before)],
        _ => [x.unwrap_or(last), y.unwrap_or(last)],
    }
}

/// The numeric variables on those dimensions that are named after one, that the variable names, or
/// that are longitudes and latitudes.
fn coordinates<'a, 'b>(
    variable: &NcVariable,
    dimensions: &[NcDimension],
    visible: &[&'a Entry<'b>],
) -> Vec<&'a Entry<'b>> {
    let listed = variable.attributes.text("coordinates").unwrap_or_default();
    let mut found = Vec::<&Entry>::new();
    for &entry in visible {
        let other = entry.variable;
        let is_coordinate = other.is_coordinate_variable()
            || listed.split_whitespace().any(|name| name == other.name)
            || other.ndim() > 0 && axes::geographic(other).is_some();
        let fits = sample_type(other).is_some()
            && other.dimensions.iter().all(|it| dimensions.contains(it));
        let is_new =
            other.name != variable.name && found.iter().all(|it| it.variable.name != other.name);
        if is_coordinate && fits && is_new {
            found.push(entry);
        }
    }
    found
}

#[derive(Default)]
struct Grid {
    transform: Option<Affine>,
    crs: Option<Crs>,
    irregular: Option<Irregular>,
}

impl Grid {
    /// Also notes the sides that must be flipped to put north up.
    fn of(
        found: &[Coordinate],
        sides: [&NcDimension; 2],
        mapping: &[netcdf_reader::NcAttribute],
        orientation: &mut Orientation,
    ) -> Self {
        let both = |line: &dyn Fn(usize) -> Option<(Vec<f64>, bool)>| Some([line(0)?, line(1)?]);
        let mut degrees = both(&|index| {
            let is_it =
                |it: &&Coordinate| axes::geographic(it.declared) == Some([Axis::X, Axis::Y][index]);
            found.iter().filter(is_it).find_map(|it| it.line(sides[index]))
        });
        degrees.iter_mut().for_each(|[(longitudes, _), _]| axes::unwrap(longitudes));
        let own = |index: usize| {
            found.iter().find(|it| it.declared.is_coordinate_variable_for(&sides[index].name))
        };
        let metres =
            if own(0).is_some_and(|it| axes::is_in_kilometres(it.declared)) { 1000.0 } else { 1.0 };
        let crs = mapping::crs(mapping, metres);
        let plain = both(&|index| own(index)?.line(sides[index]));

        let circles_earth = degrees.as_ref().is_some_and(|[(it, _), _]| axes::circle_earth(it));
        let (lines, crs, scale) = match (degrees, plain, crs) {
            (_, Some(plain), Some(crs)) if !mapping::is_in_degrees(&crs) => {
                let scale =
                    if metres == 1.0 { 1.0 } else { metres / crs.metres_per_unit().unwrap_or(1.0) };
                (plain, Some(crs), scale)
            }
            (Some(degrees), _, crs) => {
                (degrees, crs.filter(mapping::is_in_degrees).or(Some(Crs::wgs_84())), 1.0)
            }
            (None, Some(plain), crs) => (plain, crs, 1.0),
            (None, None, crs) => {
                return Self { transform: mapping::transform(mapping), crs, irregular: None };
            }
        };
        let spacings =
            lines.each_ref().map(|(line, is_alike)| Spacing::of(line).filter(|_| *is_alike));
        let [Some(mut across), Some(mut down)] = spacings else {
            // A single row or column has no spacing to see.
            let is_line = lines.iter().any(|(line, _)| line.len() == 1);
            return match mapping::transform(mapping).filter(|_| is_line) {
                Some(transform) => Self { transform: Some(transform), crs, irregular: None },
                None => Self { irregular: Some(Irregular { circles_earth }), ..Self::default() },
            };
        };
        (orientation.flips_columns, orientation.flips_rows) = (across.step < 0.0, down.step > 0.0);
        if orientation.flips_columns {
            across = across.reversed(lines[0].0.len());
        }
        if orientation.flips_rows {
            down = down.reversed(lines[1].0.len());
        }
        let numbers = [across.step, 0.0, across.edge(), 0.0, down.step, down.edge()];
        Self { transform: Affine::new(numbers.map(|it| it * scale)).ok(), crs, irregular: None }
    }
}
