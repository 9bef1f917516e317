//! Maps of the whole Earth whose last column repeats their first.

use fastrand::Rng;
use gridwright_terrain::{BitGrid, ClassifyOptions, Kind, Shape};

use crate::features::{classifying, table, terrain};
use crate::maps::{self, cells};

#[test]
fn a_repeated_column_changes_nothing() {
    let random = &mut Rng::with_seed(1);
    for _ in 0..60 {
        let (width, height) = (random.choice([40, 63, 64, 65, 128]).unwrap(), random.usize(2..80));
        let land = maps::coast(Shape { width, height }, random);
        let longer =
            BitGrid::from_fn(Shape { width: width + 1, height }, |x, y| land.get(x % width, y));
        let place = [360.0 / width as f64, 0.0, -180.0, 0.0, -180.0 / height as f64, 90.0];
        let radius = random.choice([None, Some(3.into())]).unwrap();
        let options = classifying(ClassifyOptions { radius, ..Default::default() });
        let [once, twice] =
            [&land, &longer].map(|land| terrain(land, Some(place), options.clone()));

        let is_same = |(x, y)| twice.classes().get(x, y) == once.classes().get(x % width, y);
        assert!(cells(longer.shape()).all(is_same));
        let rows = |terrain| {
            let rows = table(terrain)
                .into_iter()
                .map(|it| (it.kind, it.cells, it.shore_cells, it.area_km2.map(f64::to_bits)));
            let mut rows: Vec<(Kind, _, _, _)> = rows.collect();
            rows.sort();
            rows
        };
        assert_eq!(rows(&twice), rows(&once));
    }
}
