//! No data as land, as water and as nothing.

use fastrand::Rng;
use gridwright_base::Control;
use gridwright_terrain::{
    BitGrid, ClassifyOptions, Connectivity, Kind, Map, NoData, Ocean, Options, Outside, Shape,
    Terrain,
};
use ndarray::Array2;

use crate::features::{classifying, table, terrain};
use crate::maps::{self, cells};
use crate::naive;

fn with_nodata(
    land: &BitGrid,
    nodata: &BitGrid,
    role: NoData,
    classify: ClassifyOptions,
) -> Terrain {
    let Shape { width, height } = land.shape();
    let [land, nodata] =
        [land, nodata].map(|grid| Array2::from_shape_fn((height, width), |(y, x)| grid.get(x, y)));
    let options =
        Options { land: vec![1.into()], nodata: Some(role), classify, ..Options::default() };
    let map = Map::from_array(land.view(), Some(nodata.view()), &options, &Control::default());
    map.unwrap().classify(&options, &Control::default()).unwrap()
}

#[test]
fn features_are_joined_by_no_data_and_do_not_count_it() {
    let random = &mut Rng::with_seed(1);
    for _ in 0..60 {
        let land = maps::any(random);
        let nodata = if random.bool() {
            maps::blocks(land.shape(), random)
        } else {
            maps::noise(land.shape(), 0.2, random)
        };
        let filled = BitGrid::combine([&land, &nodata], |[land, nodata]| land | nodata);
        for (role, kind, grid) in [
            (NoData::Land, Kind::Island, filled.clone()),
            (NoData::Water, Kind::Lake, land.without(&nodata).inverse()),
            (NoData::None, Kind::Island, land.without(&nodata)),
            (NoData::None, Kind::Lake, filled.inverse()),
        ] {
            let inland = ClassifyOptions { ocean: Some(Ocean::None), ..Default::default() };
            let rows = table(&with_nodata(&land, &nodata, role, inland));
            let counted =
                |body: Vec<_>| body.into_iter().filter(|&(x, y)| !nodata.get(x, y)).count() as u64;
            let bodies = naive::bodies(&grid, Connectivity::Four, false).into_iter();
            let mut expected = Vec::from_iter(bodies.map(counted).filter(|&cells| cells > 0));
            expected.sort_by(|a, b| b.cmp(a));
            assert!(
                rows.iter().filter(|it| it.kind == kind).map(|it| it.cells).eq(expected),
                "{role}"
            );
        }
    }
}

#[test]
fn a_margin_of_nothing_is_an_edge_with_nothing_past_it() {
    let random = &mut Rng::with_seed(2);
    for _ in 0..100 {
        let land = maps::coast(maps::shape(random), random);
        let (Shape { width, height }, margin) = (land.shape(), random.choice([1, 5, 64]).unwrap());
        let classify = ClassifyOptions {
            outside: Some(Outside::None),
            ocean: Some(Ocean::Largest),
            radius: random.choice([None, Some(2.into()), Some(5.into())]).unwrap(),
            ..Default::default()
        };
        let plain = terrain(&land, None, classifying(classify.clone()));

        let shape = Shape { width: width + 2 * margin, height: height + 2 * margin };
        let inner = |x: usize, y: usize| {
            Some((x.checked_sub(margin)?, y.checked_sub(margin)?))
                .filter(|&(x, y)| x < width && y < height)
        };
        let padded =
            BitGrid::from_fn(shape, |x, y| inner(x, y).is_some_and(|(x, y)| land.get(x, y)));
        let nodata = BitGrid::from_fn(shape, |x, y| inner(x, y).is_none());
        let padded = with_nodata(&padded, &nodata, NoData::None, classify.clone());
        let expected = |x, y| inner(x, y).and_then(|(x, y)| plain.classes().get(x, y));
        assert!(
            cells(shape).all(|(x, y)| padded.classes().get(x, y) == expected(x, y)),
            "{classify:?}"
        );
        let sizes = |terrain| {
            Vec::from_iter(table(terrain).iter().map(|it| (it.kind, it.cells, it.shore_cells)))
        };
        assert_eq!(sizes(&padded), sizes(&plain));
    }
}
