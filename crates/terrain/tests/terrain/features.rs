//! The table of features, against a naive labelling.

use std::collections::BTreeSet;

use fastrand::Rng;
use gridwright_base::Control;
use gridwright_terrain::raster::{Affine, Crs};
use gridwright_terrain::{
    Array, BitGrid, Class, ClassifyOptions, Connectivity, Feature, Kind, Options, Outside, Shape,
    Terrain,
};
use ndarray::Array2;

use crate::classify::any_rules;
use crate::maps;
use crate::naive::{self, Cell, SIDES};

pub fn terrain(land: &BitGrid, place: Option<[f64; 6]>, options: Options) -> Terrain {
    let Shape { width, height } = land.shape();
    let cells = Array2::from_shape_fn((height, width), |(y, x)| land.get(x, y));
    let (options, control) = (Options { land: vec![1.into()], ..options }, &Control::default());
    let mut array = Array::<_>::new(cells.view(), None);
    array.georeference.transform = place.map(|it| Affine::new(it).unwrap());
    array.read(&options, control).unwrap().classify(&options, control).unwrap()
}

pub fn classifying(classify: ClassifyOptions) -> Options {
    Options { classify, ..Options::default() }
}

pub fn table(terrain: &Terrain) -> Vec<Feature> {
    terrain.features(&Control::default()).unwrap().rows().to_vec()
}

fn drawn(rows: &str) -> BitGrid {
    gridwright_terrain::letters::read(
        rows.as_bytes(),
        gridwright_terrain::letters::ANY,
        &Control::default(),
    )
    .unwrap()
}

#[test]
fn features_are_the_bodies_of_a_naive_labelling() {
    let random = &mut Rng::with_seed(1);
    for _ in 0..150 {
        let land = if random.bool() {
            maps::any(random)
        } else {
            maps::coast(maps::shape(random), random)
        };
        let (shape, rules) = (land.shape(), any_rules(&land, random));
        let (outside, connectivity, radius) =
            (rules.outside, rules.connectivity, Some(random.u32(1..6).into()));
        let terrain = terrain(
            &land,
            None,
            classifying(ClassifyOptions {
                outside: Some(outside),
                connectivity,
                radius,
                ..Default::default()
            }),
        );
        let (table, wrap) = (table(&terrain), outside == Outside::Wrap);
        let of = |class| BitGrid::from_fn(shape, |x, y| terrain.classes().get(x, y) == Some(class));
        assert!(table.iter().map(|feature| feature.id).eq(1..=table.len()));

        for (kinds, grid, connectivity) in [
            ([Kind::Island; 2], land.clone(), Connectivity::Four),
            ([Kind::Lake; 2], of(Class::Lake), connectivity),
            ([Kind::Bay, Kind::Strait], of(Class::Bay), connectivity),
            ([Kind::Peninsula, Kind::Isthmus], of(Class::Peninsula), Connectivity::Four),
        ] {
            let bodies = naive::bodies(&grid, connectivity, wrap);
            let body_at = naive::numbering(shape, &bodies);
            let mut seen = BTreeSet::new();
            for feature in table.iter().filter(|feature| kinds.contains(&feature.kind)) {
                let number = body_at((feature.label.x as usize, feature.label.y as usize)).unwrap();
                assert!(seen.insert(number));
                assert_measures(feature, &bodies[number], &land, outside);
            }
            assert_eq!(seen.len(), bodies.len());
        }
    }
}

fn assert_measures(feature: &Feature, body: &[Cell], land: &BitGrid, outside: Outside) {
    let (shape, is_land) = (land.shape(), land.get(body[0].0, body[0].1));
    let around = |&cell| SIDES.map(|to| naive::step(shape, outside == Outside::Wrap, cell, to));
    let is_shore = |next: &Option<Cell>| {
        next.map_or(is_land && outside == Outside::Ocean, |(x, y)| land.get(x, y) != is_land)
    };
    assert_eq!(feature.cells, body.len() as u64);
    assert_eq!(feature.shore_cells, body.iter().flat_map(around).filter(is_shore).count() as u64);

    let [west, top, east, bottom] = feature.bounds.map(|it| it as usize);
    let (columns, rows): (BTreeSet<_>, BTreeSet<_>) = body.iter().copied().unzip();
    let is_boxed =
        |x: &usize| if west < east { (west..east).contains(x) } else { !(east..west).contains(x) };
    assert!(columns.into_iter().eq((0..shape.width).filter(is_boxed)));
    assert!(rows.into_iter().eq(top..bottom));
}

#[test]
fn each_feature_names_the_one_that_holds_it() {
    let nested =
        drawn("......... .#######. .#.....#. .#.###.#. .#.#.#.#. .#.###.#. .#.....#. .#######.");
    let rows = table(&terrain(&nested, None, Options::default()));
    let family = Vec::from_iter(rows.iter().map(|it| (it.kind, it.cells, it.parent)));
    let (island, lake) = (Kind::Island, Kind::Lake);
    assert_eq!(
        family,
        [(island, 24, None), (island, 8, Some(3)), (lake, 16, Some(1)), (lake, 1, Some(2))]
    );

    let atoll = table(&terrain(&drawn(".#. #.# .#."), None, Options::default()));
    assert!(atoll.iter().all(|it| it.parent.is_some() == (it.kind == lake)));
}

#[test]
fn narrows_with_two_mouths_are_passages() {
    let shape = Shape { width: 130, height: 70 };
    let boxes = |boxes: &[(usize, usize, usize, usize)]| {
        let holds = |x, y, &(west, top, east, bottom)| {
            (west..east).contains(&x) && (top..bottom).contains(&y)
        };
        BitGrid::from_fn(shape, |x, y| boxes.iter().filter(|it| holds(x, y, it)).count() % 2 == 1)
    };
    let kinds = |land| {
        let rows = table(&terrain(
            &land,
            None,
            classifying(ClassifyOptions { radius: Some(6.into()), ..Default::default() }),
        ));
        Vec::from_iter(rows.iter().map(|it| it.kind).filter(|&it| it > Kind::Lake))
    };
    let (west, east) = ((15, 15, 55, 55), (85, 15, 115, 55));
    assert_eq!(kinds(boxes(&[west, (55, 30, 75, 36)])), [Kind::Peninsula]);
    assert_eq!(kinds(boxes(&[west, east, (55, 30, 85, 36)])), [Kind::Isthmus]);
    assert_eq!(kinds(boxes(&[west, (60, 15, 100, 55)])), [Kind::Strait]);
    let (inlet, islet_in_its_mouth) = ((35, 31, 55, 39), (50, 34, 58, 36));
    assert_eq!(kinds(boxes(&[west, inlet])), [Kind::Bay]);
    assert_eq!(kinds(boxes(&[west, inlet, islet_in_its_mouth])), [Kind::Bay]);
}

#[test]
fn areas_and_shores_are_true() {
    let close = |found: Option<f64>, expected: f64| (found.unwrap() / expected - 1.0).abs() < 1e-3;
    let all_land = |width, height, place, epsg: Option<u16>| {
        let crs = epsg.map(|code| Crs::from_epsg(code).unwrap());
        let mut options = Options { crs, ..Options::default() };
        options.classify.outside = epsg.map(|_| Outside::Ocean);
        let land = BitGrid::empty(Shape { width, height }).inverse();
        table(&terrain(&land, Some(place), options)).remove(0)
    };
    let earth = all_land(8, 4, [45.0, 0.0, -180.0, 0.0, -45.0, 90.0], None);
    assert!(close(earth.area_km2, 510_065_622.0) && earth.shore_km == Some(0.0));

    // One degree square, north-east of 60° north, in degrees and in Web Mercator.
    let degrees = all_land(300, 300, [1.0 / 300.0, 0.0, 0.0, 0.0, -1.0 / 300.0, 61.0], Some(4326));
    let (east, south, north) = (111_319.49, 8_399_737.89, 8_625_823.2);
    let place = [east / 300.0, 0.0, 0.0, 0.0, (south - north) / 300.0, north];
    for square in [degrees, all_land(300, 300, place, Some(3857))] {
        assert!(close(square.area_km2, 6123.0) && close(square.shore_km, 332.75), "{square:?}");
    }
    let metres = [100.0, 0.0, 500_000.0, 0.0, -100.0, 6_000_000.0];
    assert!(close(all_land(50, 20, metres, Some(32634)).area_km2, 10.0));
    assert_eq!(all_land(50, 20, metres, None).area_km2, None);
}
