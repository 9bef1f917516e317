//! A model's mask, against searches that go over the whole map again and again.

use fastrand::Rng;
use gridwright_base::Control;
use gridwright_terrain::raster::{Georeference, Point};
use gridwright_terrain::{
    BitGrid, ClassifyOptions, Connectivity, Error, Mask, MaskOptions, Ocean, Options, Outside,
    Shape,
};
use ndarray::{Array2, array};

use crate::maps::{self, cells};
use crate::naive::{self, Cell, SIDES};
use crate::places::{self, raster, trusting, values};

fn mask(cells: &Array2<f32>, options: &Options, edits: &MaskOptions) -> Result<Mask, Error> {
    Mask::of(raster(cells, &Georeference::default()), options, edits, &Control::default())
}

fn point((x, y): Cell) -> Point {
    Point { x: x as f64 + 0.5, y: y as f64 + 0.5 }
}

fn any_rules(random: &mut Rng) -> (ClassifyOptions, bool) {
    let outside = random.choice([Outside::Wrap, Outside::None]);
    let rules =
        ClassifyOptions { outside, ocean: Some(Ocean::Largest), ..ClassifyOptions::default() };
    (rules, outside == Some(Outside::Wrap))
}

/// The first of the largest bodies of water.
fn ocean(land: &BitGrid, connectivity: Connectivity, wrap: bool) -> Option<Vec<Cell>> {
    naive::bodies(&land.inverse(), connectivity, wrap).into_iter().rev().max_by_key(Vec::len)
}

#[test]
fn inlets_are_filled_until_none_is_left() {
    let random = &mut Rng::with_seed(1);
    for _ in 0..150 {
        let (land, (mut rules, wrap)) = (maps::any(random), any_rules(random));
        rules.connectivity = random.choice([Connectivity::Four, Connectivity::Eight]).unwrap();
        let (shape, connectivity) = (land.shape(), rules.connectivity);
        let Some(ocean) = ocean(&land, connectivity, wrap) else { continue };
        let edits = MaskOptions { fill_inlets: true, ..MaskOptions::default() };
        let mask = mask(&values(&land, None), &trusting(None, rules), &edits).unwrap();
        let (wet, changes) = (mask.wet(), mask.changes());
        assert_eq!(naive::bodies(wet, connectivity, wrap).len(), 1);
        assert_eq!(changes.pond_cells, land.inverse().count() - ocean.len() as u64);
        assert_eq!(changes.filled, ocean.len() as u64 - wet.count());
        if connectivity == Connectivity::Eight {
            continue;
        }

        let mut expected = Array2::from_elem((shape.width, shape.height), false);
        ocean.iter().for_each(|&cell| expected[cell] = true);
        let (mut open, sides) = (ocean, |cell| {
            SIDES.into_iter().filter_map(move |to| naive::step(shape, wrap, cell, to))
        });
        while let Some(cell) = open.pop() {
            if expected[cell] && sides(cell).filter(|&it| !expected[it]).count() >= 3 {
                expected[cell] = false;
                open.extend(sides(cell));
            }
        }
        // Of an ocean that is nothing but dead ends, one cell stays.
        let is_same = cells(shape).all(|(x, y)| wet.get(x, y) == expected[(x, y)]);
        assert!(is_same || wet.count() == 1 && !expected.iter().any(|&it| it), "{shape:?}");
    }
}

#[test]
fn a_channel_is_the_cheapest() {
    let (random, mut dug) = (&mut Rng::with_seed(2), 0);
    for _ in 0..150 {
        let shape = Shape { width: random.usize(3..90), height: random.usize(3..40) };
        let (land, (rules, wrap), has_heights) =
            (maps::noise(shape, 0.7, random), any_rules(random), random.bool());
        let water = Vec::from_iter(cells(shape).filter(|&(x, y)| !land.get(x, y)));
        let Some((ocean, &start)) =
            ocean(&land, Connectivity::Four, wrap).zip(random.choice(&water))
        else {
            continue;
        };
        let heights = values(&land, None)
            .mapv(|it| if has_heights { it * random.u8(1..50) as f32 } else { it });
        let options = match has_heights {
            true => Options { sea_level: Some(0.0), classify: rules, ..Options::default() },
            false => trusting(None, rules),
        };
        let mask = mask(
            &heights,
            &options,
            &MaskOptions { connect: vec![point(start)], ..MaskOptions::default() },
        )
        .unwrap();

        let mut costs = Array2::from_elem((shape.width, shape.height), f32::INFINITY);
        costs[start] = 0.0;
        loop {
            let before = costs.clone();
            for cell @ (x, y) in cells(shape) {
                for next in SIDES.into_iter().filter_map(|to| naive::step(shape, wrap, cell, to)) {
                    costs[cell] = costs[cell].min(costs[next] + heights[[y, x]]);
                }
            }
            if costs == before {
                break;
            }
        }
        let wet = mask.wet();
        let digging: f32 =
            cells(shape).filter(|&(x, y)| wet.get(x, y)).map(|(x, y)| heights[[y, x]]).sum();
        assert_eq!(digging, costs[ocean[0]]);
        assert!([start, ocean[0]].iter().all(|&(x, y)| wet.get(x, y)));
        assert_eq!(naive::bodies(wet, Connectivity::Four, wrap).len(), 1);
        assert_eq!(mask.changes().channels[0].cells, wet.without(&land.inverse()).count());
        dug += usize::from(digging > 0.0);
    }
    assert!(dug > 100);
}

#[test]
fn a_line_holds_water_as_a_dam_and_carries_it_as_a_passage() {
    let random = &mut Rng::with_seed(3);
    for _ in 0..100 {
        let (width, height) = (random.usize(9..80), random.usize(2..80));
        let ends = [0, height - 1].map(|y| (random.usize(1..width / 3), y));
        let classify =
            ClassifyOptions { connectivity: Connectivity::Eight, ..ClassifyOptions::default() };
        let (mut cells, line) = (Array2::zeros((height, width)), vec![ends.map(point).into()]);
        let dammed = mask(
            &cells,
            &trusting(None, classify),
            &MaskOptions { dams: line.clone(), ..MaskOptions::default() },
        )
        .unwrap();
        assert!((0..height).all(|y| !dammed.wet().get(0, y) && dammed.wet().get(width - 1, y)));

        cells.fill(1.0);
        cells[[0, ends[0].0]] = 0.0;
        let edits = MaskOptions { passages: line, fill_inlets: true, ..MaskOptions::default() };
        let opened = mask(&cells, &trusting(None, ClassifyOptions::default()), &edits).unwrap();
        assert!(opened.wet().get(ends[1].0, ends[1].1));
        assert_eq!(opened.changes().opened as usize, ends[0].0.abs_diff(ends[1].0) + height - 1);
    }
}

#[test]
fn a_channel_goes_round_a_dam_or_is_refused() {
    let cells = array![[0.0, 0.0, 1.0, 0.0], [0.0, 0.0, 1.0, 1.0], [0.0, 0.0, 1.0, 1.0]];
    let connect = |to: Cell, dam_to: usize| {
        let dams = vec![vec![point((2, 0)), point((2, dam_to))]];
        mask(
            &cells,
            &trusting(None, ClassifyOptions::default()),
            &MaskOptions { connect: vec![point(to)], dams, ..MaskOptions::default() },
        )
    };
    assert_eq!(connect((3, 0), 1).unwrap().changes().channels[0].cells, 3);
    assert!(matches!(connect((3, 0), 2), Err(Error::DammedOff(_))));
    assert!(matches!(connect((3, 1), 0), Err(Error::ConnectsLand(_))));
    assert!(matches!(connect((4, 1), 0), Err(Error::EditOffMap { .. })));
}

#[test]
fn a_last_column_that_repeats_the_first_still_does() {
    let cells = array![[1.0, 0.0, 0.0, 1.0, 1.0, 1.0, 1.0, 0.0, 1.0], [1.0; 9]];
    let place = places::place(4326, [45.0, 0.0, -22.5, 0.0, -90.0, 90.0]);
    let edits =
        MaskOptions { connect: vec![Point { x: -45.0, y: 45.0 }], ..MaskOptions::default() };
    let options = trusting(
        None,
        ClassifyOptions { ocean: Some(Ocean::Largest), ..ClassifyOptions::default() },
    );
    let mask = Mask::of(raster(&cells, &place), &options, &edits, &Control::default()).unwrap();
    assert_eq!(
        (mask.wet().row(0).next(), mask.changes().channels[0].cells),
        (Some(0b1_1000_0111), 1)
    );
}
