//! Flood levels, against a priority queue that takes one cell at a time.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use fastrand::Rng;
use gridwright_base::Control;
use gridwright_grid::simd::at_every_level;
use gridwright_terrain::raster::{Georeference, Positive, Scaling};
use gridwright_terrain::{
    ClassifyOptions, Connectivity, Error, Flood, NoData, Ocean, Options, Outside, Shape,
};
use ndarray::{Array2, array};

use crate::maps::{self, cells};
use crate::naive;
use crate::places::{self, raster};

/// Whole heights, so that many are equal.
fn any_heights(shape: Shape, random: &mut Rng) -> Array2<f32> {
    let walls = match random.u8(..4) {
        0 => maps::spiral(shape),
        1 => maps::maze(shape, random),
        2 => maps::blocks(shape, random),
        _ => maps::coast(shape, random),
    };
    let (roughness, wall) =
        (random.choice([1, 3, 1000]).unwrap(), random.choice([0, 500]).unwrap());
    let mut heights = Array2::from_shape_fn((shape.height, shape.width), |(y, x)| {
        (random.i32(0..roughness) + wall * i32::from(walls.get(x, y)) + 1) as f32
    });
    for _ in 0..3 {
        heights[[random.usize(..shape.height), random.usize(..shape.width)]] = -5.0;
    }
    heights
}

fn by_queue(heights: &Array2<f32>, options: &Options) -> Array2<f32> {
    let (level, rules) = (options.sea_level.unwrap(), &options.classify);
    let as_nodata = if options.nodata == Some(NoData::Water) { -1e6 } else { 1e6 };
    let filled = heights.mapv(|it| if it.is_nan() { as_nodata } else { it });
    let sea = places::sea(&places::terrain(&filled, &Georeference::default(), options));
    let (shape, mut levels) = (sea.shape(), heights.mapv(|_| f32::INFINITY));
    let seeds = cells(shape).filter(|&(x, y)| sea.get(x, y));
    let mut queue = BinaryHeap::from_iter(seeds.map(|cell| Reverse((level as i32, cell))));
    while let Some(Reverse((level, cell @ (x, y)))) = queue.pop() {
        if levels[[y, x]].is_finite() || level == 1_000_000 {
            continue;
        }
        levels[[y, x]] = level as f32;
        for (dx, dy) in (-1..=1).flat_map(|dx| (-1..=1).map(move |dy| (dx, dy))) {
            let passes = dx * dy == 0 || rules.connectivity == Connectivity::Eight;
            let next = naive::step(shape, rules.outside == Some(Outside::Wrap), cell, (dx, dy));
            let next = next.filter(|&(x, y)| passes && levels[[y, x]].is_infinite());
            queue.extend(next.map(|(x, y)| Reverse((level.max(filled[[y, x]] as i32), (x, y)))));
        }
    }
    levels.zip_mut_with(heights, |level, height| {
        *level = if height.is_nan() { f32::NAN } else { *level }
    });
    levels
}

#[test]
fn the_levels_are_those_of_a_priority_flood() {
    let (random, control) = (&mut Rng::with_seed(1), &Control::default());
    for case in 0..120 {
        let [width, height] = [[1, 2, 70, 256, 257, 600], [1, 3, 40, 128, 129, 270]]
            .map(|it| random.choice(it).unwrap());
        let (shape, nodata) =
            (Shape { width, height }, random.choice([NoData::Water, NoData::Land, NoData::None]));
        let mut heights = any_heights(shape, random);
        if case % 3 == 0 {
            heights.mapv_inplace(|it| if it > 0.0 && random.u8(..10) < 3 { f32::NAN } else { it });
        }
        let classify = ClassifyOptions {
            outside: random.choice([Outside::Wrap, Outside::None]),
            ocean: Some(Ocean::Largest),
            connectivity: random.choice([Connectivity::Four, Connectivity::Eight]).unwrap(),
            ..ClassifyOptions::default()
        };
        let options = Options {
            sea_level: random.choice([-2.0, 1.0]),
            nodata,
            classify,
            ..Options::default()
        };
        let (expected, level) = (by_queue(&heights, &options), options.sea_level.unwrap() as f32);
        at_every_level(|| {
            let flood =
                Flood::of(raster(&heights, &Georeference::default()), &options, control).unwrap();
            let is_same = |(a, b): (&f32, &f32)| a == b || a.is_nan() && b.is_nan();
            assert!(flood.levels().iter().zip(&expected).all(is_same), "case {case}, {shape:?}");
            let added = expected.iter().filter(|&&it| level < it && it <= level + 502.0).count();
            assert_eq!(flood.rise(502.0, control).unwrap().cells, added as u64, "case {case}");
        });
    }
}

#[test]
fn a_rise_has_the_area_of_its_cells() {
    let (heights, control) = (array![[-1.0_f32, 0.1, 2.0], [-1.0, 5.0, 0.05]], &Control::default());
    let place = places::place(4326, [1.0, 0.0, 0.0, 0.0, -1.0, 61.0]);
    let flood = Flood::of(raster(&heights, &place), &Options::default(), control).unwrap();
    let areas =
        [0.0, 0.1, 2.0].map(|rise| flood.rise(rise, control).unwrap().area_km2.unwrap().round());
    // By pyproj, a square degree has 6123.1 km² north of 60°, and 6309.8 south of it.
    assert_eq!(areas, [0.0, 6123.0, 18556.0]);
    assert!(matches!(flood.rise(-1.0, control), Err(Error::Rise(_))));
}

#[test]
fn packed_depths_flood_as_heights_do() {
    let (stored, place) = (array![[150_i16, 70, 90, 50]], Georeference::default());
    let mut depths = raster(&stored, &place);
    depths.bands_mut()[0].scaling = Some(Scaling { scale: 0.1, offset: -10.0 });
    depths.bands_mut()[0].positive = Some(Positive::Down);
    let flood = Flood::of(depths, &Options::default(), &Control::default()).unwrap();
    assert_eq!(flood.levels(), array![[0.0, 3.0, 3.0, 5.0]]);
}

#[test]
fn a_map_with_no_sea_or_no_heights_is_refused() {
    let (heights, place) = (array![[1.0_f32, 2.0, 3.0]], Georeference::default());
    let flood = |raster| Flood::of(raster, &Options::default(), &Control::default());
    assert!(matches!(flood(raster(&heights, &place)), Err(Error::NoSea)));
    let mut mask = raster(&heights, &place);
    mask.bands_mut()[0].standard_name = Some("land_binary_mask".into());
    assert!(matches!(flood(mask), Err(Error::NoHeights)));
}
