//! What is measured on the ground: areas, discs of some kilometres, and outlines in degrees.

use fastrand::Rng;
use gridwright_base::Control;
use gridwright_grid::simd::at_every_level;
use gridwright_terrain::raster::{Cells, Georeference};
use gridwright_terrain::{
    BitGrid, Class, ClassifyOptions, Connectivity, Error, Kind, Map, NoData, Outside, Radius, Shape,
};

use crate::maps::{self, cells};
use crate::naive;
use crate::places::{self, terrain, trusting, values};

fn any_place(shape: Shape, random: &mut Rng) -> Georeference {
    if random.bool() { places::in_degrees(shape, random) } else { places::projected(shape, random) }
}

#[test]
fn a_class_has_the_area_of_its_cells() {
    let random = &mut Rng::with_seed(1);
    for _ in 0..40 {
        let land = maps::any(random);
        let (nodata, place) = (maps::blocks(land.shape(), random), any_place(land.shape(), random));
        let options = trusting(Some(NoData::Land), ClassifyOptions::default());
        let terrain = terrain(&values(&land, Some(&nodata)), &place, &options);
        let (metric, uncounted) = (terrain.metric(), terrain.uncounted());
        let counted = || {
            cells(land.shape()).filter(|&(x, y)| uncounted.as_ref().is_none_or(|it| !it.get(x, y)))
        };
        for class in Class::ALL {
            let own = counted().filter(|&(x, y)| terrain.classes().get(x, y) == Some(class));
            let expected: f64 = own.map(|(x, y)| metric.cell(x, y).area).sum();
            at_every_level(|| {
                let found = terrain.areas(&Control::default()).unwrap().unwrap()[class];
                assert!(
                    (found - expected).abs() <= 2e-3 * expected,
                    "{class:?}: {found} for {expected}"
                );
            });
        }
    }
}

#[test]
fn a_radius_in_kilometres_reaches_as_far_every_way() {
    let (random, mut large_bays) = (&mut Rng::with_seed(2), 0);
    for _ in 0..30 {
        let shape = Shape { width: random.usize(30..70), height: random.usize(20..40) };
        let (land, place) = (maps::coast(shape, random), places::in_degrees(shape, random));
        let ruler = places::ruler(&place, shape);
        let radius = ruler((0, 0), (0, 1)) * (1.05 + 0.1 * f64::from(random.u8(..20)));
        let classify = ClassifyOptions {
            radius: Some(Radius::Kilometres(radius)),
            ..ClassifyOptions::default()
        };
        let terrain = terrain(&values(&land, None), &place, &trusting(None, classify));

        let near = |set: &BitGrid| {
            let members = Vec::from_iter(cells(shape).filter(|&(x, y)| set.get(x, y)));
            BitGrid::from_fn(shape, |x, y| members.iter().any(|&it| ruler((x, y), it) <= radius))
        };
        let (ocean, wrap) = (places::sea(&terrain), place.period(shape).is_some());
        let centres = near(&ocean).inverse();
        let mut mainlands = naive::bodies(&ocean.inverse(), Connectivity::Four, wrap);
        mainlands.retain(|body| body.iter().any(|&(x, y)| centres.get(x, y)));
        let number = naive::numbering(shape, &mainlands);
        let mainland = BitGrid::from_fn(shape, |x, y| number((x, y)).is_some());
        let bays = ocean.without(&near(&near(&mainland).inverse()));
        let peninsulas = mainland.without(&near(&centres)).without(&land.inverse());

        // What is small may be a sliver, and is then dropped whole.
        for (class, parts) in [(Class::Bay, bays), (Class::Peninsula, peninsulas)] {
            let found = terrain.classes().cells_of(&[class]);
            assert_eq!(found.without(&parts).count(), 0);
            for part in naive::bodies(&parts, Connectivity::Four, wrap) {
                let area: f64 = part.iter().map(|&(x, y)| terrain.metric().cell(x, y).area).sum();
                let kept = part.iter().filter(|&&(x, y)| found.get(x, y)).count();
                assert!(kept == part.len() || kept == 0 && 2.0 * area < radius * radius);
                large_bays += usize::from(kept > 0);
            }
        }
    }
    assert!(large_bays > 100);
}

#[test]
fn square_cells_give_the_classes_of_a_radius_in_cells() {
    let random = &mut Rng::with_seed(3);
    let place = places::place(32633, [100.0, 0.0, 5e5, 0.0, -100.0, 6e6]);
    for (cells, outside) in
        [(5, Outside::Ocean), (5, Outside::Wrap), (10, Outside::None), (70, Outside::Ocean)]
    {
        let shape = Shape { width: 600, height: 530 };
        let (shores, wide) = (maps::coast(shape, random), cells as usize / 4);
        let land = BitGrid::from_fn(shape, |x, y| shores.get(x / wide, y / wide));
        let [in_cells, in_kilometres] =
            [Radius::Cells(cells), Radius::Kilometres(f64::from(cells) / 10.0)].map(|radius| {
                let classify = ClassifyOptions {
                    radius: Some(radius),
                    outside: Some(outside),
                    ..ClassifyOptions::default()
                };
                terrain(&values(&land, None), &place, &trusting(None, classify))
                    .classes()
                    .cells_of(&[Class::Bay, Class::Peninsula])
            });
        // Only a part at the very limit of a sliver can differ, by the projection's scale.
        let differing =
            in_cells.without(&in_kilometres).count() + in_kilometres.without(&in_cells).count();
        assert!(50 * differing < in_cells.count(), "{cells} cells, {outside}: {differing}");
    }
}

#[test]
fn kilometres_need_a_place() {
    let classify =
        ClassifyOptions { radius: Some(Radius::Kilometres(5.0)), ..ClassifyOptions::default() };
    let (options, control) = (&trusting(None, classify), &Control::default());
    let map = Map::read(&b"SSV"[..], options, control).unwrap();
    assert!(matches!(map.classify(options, control), Err(Error::NoScale)));
}

#[test]
fn a_cell_has_the_id_of_its_smallest_feature() {
    let (random, control) = (&mut Rng::with_seed(4), &Control::default());
    for _ in 0..30 {
        let land = maps::coast(maps::shape(random), random);
        let classify =
            ClassifyOptions { radius: Some(Radius::Cells(3)), ..ClassifyOptions::default() };
        let terrain =
            terrain(&values(&land, None), &Georeference::default(), &trusting(None, classify));
        let (features, shape) = (terrain.features(control).unwrap(), land.shape());
        let (mut ids, mut sizes) =
            (vec![-1; shape.cells() as usize], vec![0; features.rows().len()]);
        features.ids(control).unwrap().fill(0..shape.width, 0..shape.height, &mut ids, shape.width);
        for ((x, y), id) in cells(shape).zip(ids) {
            let feature = usize::try_from(id - 1).ok().map(|row| &features.rows()[row]);
            let kinds: &[Kind] = match terrain.classes().get(x, y).unwrap() {
                Class::Ocean => &[],
                Class::Bay => &[Kind::Bay, Kind::Strait],
                Class::Lake => &[Kind::Lake],
                Class::Mountain | Class::Coast => &[Kind::Island],
                Class::Peninsula => &[Kind::Peninsula, Kind::Isthmus],
            };
            let Some(feature) = feature else {
                assert!(id == 0 && kinds.is_empty());
                continue;
            };
            assert!(kinds.contains(&feature.kind));
            sizes[feature.id - 1] += 1;
            feature
                .parent
                .filter(|_| kinds.contains(&Kind::Isthmus))
                .inspect(|island| sizes[island - 1] += 1);
        }
        assert!(features.rows().iter().map(|it| it.cells).eq(sizes));
    }
}
