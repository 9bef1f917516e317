//! Places on Earth for the seeded maps, and true distances between their cells.

use fastrand::Rng;
use gridwright_base::Control;
use gridwright_terrain::raster::{Affine, Crs, Georeference, Point, Raster, Sample};
use gridwright_terrain::{BitGrid, Class, ClassifyOptions, Map, NoData, Options, Shape, Terrain};
use ndarray::Array2;

use crate::naive::Cell;

pub fn place(code: u16, transform: [f64; 6]) -> Georeference {
    Georeference::new(Affine::new(transform).unwrap()).with_crs(Crs::from_epsg(code).unwrap())
}

/// The whole Earth, or a part of it in longitudes and latitudes.
pub fn in_degrees(Shape { width, height }: Shape, random: &mut Rng) -> Georeference {
    let (across, down) =
        *random.choice(&[(360.0, 180.0), (300.0, 90.0), (20.0, 30.0), (0.01, 0.01)]).unwrap();
    let (west, north) = (random.f64() * 100.0 - 180.0, 90.0 - random.f64() * (180.0 - down));
    place(4326, [across / width as f64, 0.0, west, 0.0, -down / height as f64, north])
}

/// A projection that stretches the map: Web Mercator, polar stereographic or Europe's equal areas.
pub fn projected(Shape { width, height }: Shape, random: &mut Rng) -> Georeference {
    let cell = random.choice([500.0, 3000.0, 20_000.0]).unwrap();
    let (code, x, y) =
        *random.choice(&[(3857, 1e6, 9e6), (3413, 0.0, 0.0), (3035, 6.5e6, 5e6)]).unwrap();
    place(
        code,
        [cell, 0.0, x - cell * width as f64 / 2.0, 0.0, -cell, y + cell * height as f64 / 2.0],
    )
}

/// The kilometres between the centres of two cells, or the cells if the map has no place.
pub fn ruler(place: &Georeference, shape: Shape) -> impl Fn(Cell, Cell) -> f64 + use<> {
    const RADIUS: f64 = 6371.0088;
    let (is_round, in_degrees) = (place.is_placed(), place.in_degrees().is_some());
    let position = |(x, y): Cell| {
        let (column, row) = (x as f64 + 0.5, y as f64 + 0.5);
        match place.lon_lat(column, row).map(|it| it.map(f64::to_radians)) {
            Some(Point { x, y }) if in_degrees => [y.cos() * x.cos(), y.cos() * x.sin(), y.sin()],
            Some(_) => place.position(column, row).unwrap().0.map(|it| it / 1000.0 / RADIUS),
            None => [column, row, 0.0],
        }
    };
    let positions = Vec::from_iter(crate::maps::cells(shape).map(position));
    move |from, to| {
        let [a, b] = [from, to].map(|(x, y)| positions[y * shape.width + x]);
        let chord = (0..3).map(|axis| (a[axis] - b[axis]).powi(2)).sum::<f64>().sqrt();
        if is_round { 2.0 * RADIUS * (chord / 2.0).min(1.0).asin() } else { chord }
    }
}

pub fn raster<'a, T: Sample>(cells: &'a Array2<T>, place: &Georeference) -> Raster<'a> {
    let mut raster = Raster::from_array(cells.view()).unwrap();
    raster.georeference = place.clone();
    raster
}

/// 1 for land, 0 for water and NaN for no data.
pub fn values(land: &BitGrid, nodata: Option<&BitGrid>) -> Array2<f32> {
    let Shape { width, height } = land.shape();
    let is_missing = |x, y| nodata.is_some_and(|it| it.get(x, y));
    Array2::from_shape_fn((height, width), |(y, x)| {
        if is_missing(x, y) { f32::NAN } else { land.get(x, y).into() }
    })
}

/// Options that take those values on trust.
pub fn trusting(nodata: Option<NoData>, classify: ClassifyOptions) -> Options {
    Options { land: vec![1.into()], nodata, classify, ..Options::default() }
}

pub fn terrain(cells: &Array2<f32>, place: &Georeference, options: &Options) -> Terrain {
    let control = &Control::default();
    Map::from_raster(raster(cells, place), options, control)
        .unwrap()
        .classify(options, control)
        .unwrap()
}

pub fn sea(terrain: &Terrain) -> BitGrid {
    terrain.classes().cells_of(&[Class::Ocean, Class::Bay])
}
