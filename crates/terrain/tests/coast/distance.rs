//! Distances to the coast, against measuring to every cell across it.

use std::io::Cursor;

use fastrand::Rng;
use gridwright_base::Control;
use gridwright_grid::simd::at_every_level;
use gridwright_terrain::raster::{Format, Georeference, Raster, Select};
use gridwright_terrain::{
    BitGrid, Class, ClassifyOptions, Coast, NoData, Ocean, Outside, Shape, Terrain,
};

use crate::maps::{self, cells};
use crate::naive::Cell;
use crate::places::{self, terrain, trusting, values};

fn distances(terrain: &Terrain, coast: Coast) -> Vec<f32> {
    let (control, mut cells) =
        (&Control::default(), vec![0.0; terrain.classes().shape().cells() as usize]);
    terrain.distances(coast, control).unwrap().fill(&mut cells, control).unwrap();
    cells
}

/// Small ones of any kind, and ones of many blocks with noise or with a few specks far apart.
fn any_land(random: &mut Rng) -> BitGrid {
    if random.u8(..4) > 0 {
        return maps::any(random);
    }
    let shape = Shape { width: random.usize(300..1100), height: random.usize(200..600) };
    if random.u8(..4) == 0 {
        let (shape, share) = (Shape { height: shape.height / 2, ..shape }, random.f64() / 2.0);
        return BitGrid::from_fn(shape, |_, _| random.f64() < share);
    }
    let specks = [(); 12]
        .map(|()| (random.usize(..shape.width), random.usize(..shape.height), random.usize(..900)));
    BitGrid::from_fn(shape, |x, y| {
        specks.iter().any(|&(a, b, r)| x.abs_diff(a).pow(2) + y.abs_diff(b).pow(2) <= r)
    })
}

/// Checks some cells, and that no level of SIMD changes any.
fn check(
    terrain: &Terrain,
    coast: Coast,
    ruler: impl Fn(Cell, Cell) -> f64,
    tolerance: f64,
    random: &mut Rng,
) {
    let (classes, found) = (terrain.classes(), distances(terrain, coast));
    at_every_level(|| {
        assert!(distances(terrain, coast).iter().zip(&found).all(|(a, b)| a.total_cmp(b).is_eq()));
    });
    let is_wet = |class| {
        matches!(class, Class::Ocean | Class::Bay) || class == Class::Lake && coast == Coast::Water
    };
    let (shape, mut sides) = (classes.shape(), [Vec::new(), Vec::new()]);
    for (x, y) in cells(shape) {
        classes.get(x, y).inspect(|&class| sides[usize::from(is_wet(class))].push((x, y)));
    }
    let checks = if shape.cells() > 50_000 { 40 } else { 150 };
    for (x, y) in (0..checks).map(|_| (random.usize(..shape.width), random.usize(..shape.height))) {
        let found = f64::from(found[y * shape.width + x]);
        let Some(is_wet) = classes.get(x, y).map(is_wet) else {
            assert!(found.is_nan());
            continue;
        };
        let nearest = sides[usize::from(!is_wet)]
            .iter()
            .map(|&it| ruler((x, y), it))
            .fold(f64::INFINITY, f64::min);
        let expected = if is_wet { nearest } else { -nearest };
        let is_near = found == expected || (found / expected - 1.0).abs() <= tolerance;
        assert!(
            is_near,
            "{x}, {y} of {shape:?} in {:?}: {found} for {expected}",
            terrain.georeference()
        );
    }
}

fn any_terrain(
    land: &BitGrid,
    place: &Georeference,
    outside: Option<Outside>,
    random: &mut Rng,
) -> Terrain {
    let nodata = (random.u8(..4) == 0).then(|| maps::blocks(land.shape(), random));
    let classify =
        ClassifyOptions { outside, ocean: Some(Ocean::Largest), ..ClassifyOptions::default() };
    terrain(&values(land, nodata.as_ref()), place, &trusting(Some(NoData::None), classify))
}

#[test]
fn on_a_plane_they_are_exact() {
    let (random, place) = (&mut Rng::with_seed(1), Georeference::default());
    for _ in 0..60 {
        let (land, outside) = (any_land(random), random.choice([Outside::Ocean, Outside::Wrap]));
        let width = land.shape().width;
        let ruler = |(x, y): Cell, (a, b): Cell| {
            let across = if outside == Some(Outside::Wrap) {
                x.abs_diff(a).min(width - x.abs_diff(a))
            } else {
                x.abs_diff(a)
            };
            ((across.pow(2) + y.abs_diff(b).pow(2)) as f64).sqrt()
        };
        let coast = random.choice([Coast::Ocean, Coast::Water]).unwrap();
        check(&any_terrain(&land, &place, outside, random), coast, ruler, 1e-7, random);
    }
}

#[test]
fn in_degrees_they_follow_great_circles() {
    let random = &mut Rng::with_seed(2);
    for _ in 0..60 {
        let land = any_land(random);
        let place = places::in_degrees(land.shape(), random);
        let terrain = any_terrain(&land, &place, None, random);
        check(&terrain, Coast::Ocean, places::ruler(&place, land.shape()), 5e-4, random);
    }
}

#[test]
fn under_a_projection_they_are_true_kilometres() {
    let random = &mut Rng::with_seed(3);
    for _ in 0..24 {
        let land = maps::any(random);
        let place = places::projected(land.shape(), random);
        let terrain = any_terrain(&land, &place, None, random);
        check(&terrain, Coast::Water, places::ruler(&place, land.shape()), 5e-3, random);
    }
}

#[test]
fn a_map_that_is_true_to_scale_is_a_plane() {
    let place = places::place(32633, [300.0, 0.0, 5e5, 0.0, -400.0, 6e6]);
    let cells = ndarray::array![[1.0, 0.0], [0.0, 0.0]];
    let terrain = terrain(&cells, &place, &trusting(None, ClassifyOptions::default()));
    let metres = distances(&terrain, Coast::Water).into_iter().map(|km| (1e5 * km).round() / 100.0);
    assert_eq!(Vec::from_iter(metres), [-300.0, 300.0, 400.0, 500.0]);
}

#[test]
fn no_data_that_acts_as_land_has_a_coast() {
    let (cells, place) = (ndarray::array![[f32::NAN, 0.0, 0.0, 0.0, 1.0]], Georeference::default());
    let middle = |role| {
        distances(
            &terrain(&cells, &place, &trusting(Some(role), ClassifyOptions::default())),
            Coast::Ocean,
        )[1]
    };
    assert_eq!([NoData::Land, NoData::Water, NoData::None].map(middle), [1.0, 3.0, 3.0]);
}

#[test]
fn a_file_holds_what_an_array_does() {
    let (random, control) = (&mut Rng::with_seed(4), &Control::default());
    let land = maps::coast(Shape { width: 700, height: 300 }, random);
    let terrain = any_terrain(&land, &places::in_degrees(land.shape(), random), None, random);
    let expected = Vec::from_iter(
        distances(&terrain, Coast::Water).iter().map(|it| if it.is_nan() { 0.0 } else { *it }),
    );
    for format in [Format::GeoTiff, Format::NetCdf] {
        let mut file = Cursor::new(Vec::new());
        terrain
            .distances(Coast::Water, control)
            .unwrap()
            .write(format, &mut file, control)
            .unwrap();
        let band =
            Raster::read(&file.get_ref()[..], control).unwrap().select(Select::default()).unwrap();
        assert!(band.into_vec(0.0_f32, control).unwrap() == expected, "{format:?}");
    }
}
