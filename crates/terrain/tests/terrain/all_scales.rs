//! Bays, peninsulas and straits at all scales, on drawn shapes whose answer is plain.

use std::ops::Range;

use fastrand::Rng;
use gridwright_base::{Control, Stop};
use gridwright_terrain::raster::{Affine, Crs, Georeference};
use gridwright_terrain::{
    Array, ClassifyOptions, ClosingLine, Error, Feature, Kind, NoData, Options, Outside, Terrain,
};
use ndarray::{Array2, Axis, concatenate, s};

const WATER: u8 = 0;
const LAND: u8 = 1;
const NO_DATA: u8 = 9;

#[derive(Clone)]
struct Drawing {
    cells: Array2<u8>,
    outside: Option<Outside>,
    nodata: Option<NoData>,
    georeference: Georeference,
}

impl Drawing {
    fn sea(width: usize, height: usize) -> Self {
        let (cells, georeference) = (Array2::zeros((height, width)), Georeference::default());
        Self { cells, outside: Some(Outside::None), nodata: None, georeference }
    }

    /// Land down to row 120, and then sea.
    fn coast() -> Self {
        Self::sea(300, 240).rectangle(0..300, 0..120, LAND)
    }

    fn rectangle(mut self, xs: Range<usize>, ys: Range<usize>, value: u8) -> Self {
        self.cells.slice_mut(s![ys, xs]).fill(value);
        self
    }

    fn paint(mut self, value: u8, is_inside: impl Fn(f64, f64) -> bool) -> Self {
        let inside = |&((y, x), _): &((usize, usize), _)| is_inside(x as f64 + 0.5, y as f64 + 0.5);
        self.cells.indexed_iter_mut().filter(inside).for_each(|(_, cell)| *cell = value);
        self
    }

    fn disc(self, [cx, cy]: [f64; 2], radius: f64, value: u8) -> Self {
        self.paint(value, |x, y| (x - cx).hypot(y - cy) < radius)
    }

    fn in_degrees(self, west: f64, north: f64, cell: f64) -> Self {
        let affine = Affine::new([cell, 0.0, west, 0.0, -cell, north]).unwrap();
        let georeference = Georeference::new(affine).with_crs(Crs::from_epsg(4326).unwrap());
        Self { georeference, outside: None, ..self }
    }

    fn terrain(&self) -> Terrain {
        let classify = ClassifyOptions { outside: self.outside, ..ClassifyOptions::default() };
        let options =
            Options { land: vec![1.into()], nodata: self.nodata, classify, ..Options::default() };
        let (masked, control) = (self.cells.mapv(|it| it == NO_DATA), &Control::default());
        let mut array = Array::new(self.cells.view(), self.nodata.map(|_| masked.view()));
        array.georeference = self.georeference.clone();
        array.read(&options, control).unwrap().classify(&options, control).unwrap()
    }

    fn table(&self) -> Vec<Feature> {
        self.terrain().features_at_all_scales(&Control::default()).unwrap().rows().to_vec()
    }

    /// The rows of a kind, once it is seen that no turn or mirror changes the table.
    #[track_caller]
    fn all(&self, kind: Kind) -> Vec<Feature> {
        let table = self.table();
        let is_free = !self.georeference.is_placed() && self.outside != Some(Outside::Wrap);
        for symmetry in 1..if is_free { 8 } else { 2 } {
            let mut other = self.clone();
            (0..2).filter(|axis| symmetry >> axis & 1 == 1).for_each(|axis| {
                other.cells.invert_axis(Axis(1 - axis));
            });
            if symmetry >= 4 {
                other.cells.swap_axes(0, 1);
            }
            other.cells = other.cells.as_standard_layout().into_owned();
            assert_alike(&other.table(), &table);
        }
        table.into_iter().filter(|row| row.kind == kind).collect()
    }

    #[track_caller]
    fn only(&self, kind: Kind) -> (Feature, ClosingLine) {
        let rows = self.all(kind);
        assert_eq!(rows.len(), 1, "{:?}", sizes(&self.table()));
        (rows[0].clone(), **rows[0].line.as_ref().unwrap())
    }
}

#[track_caller]
fn assert_alike(one: &[Feature], other: &[Feature]) {
    let (one, other) = (sizes(one), sizes(other));
    let unmatched =
        |a: &[String], b: &[String]| Vec::from_iter(a.iter().filter(|it| !b.contains(it)).cloned());
    assert!(one == other, "{:?} against {:?}", unmatched(&one, &other), unmatched(&other, &one));
}

/// What does not depend on where things are, in an order that does not either.
fn sizes(table: &[Feature]) -> Vec<String> {
    let describe = |row: &Feature| {
        let line = row.line.as_ref().map(|it| (it.width.cells, it.half_disc));
        let parent = row.parent.map(|id| table[id - 1].cells);
        format!("{:?} {} {line:?} {parent:?}", row.kind, row.cells)
    };
    let mut sizes = Vec::from_iter(table.iter().filter(|row| row.line.is_some()).map(describe));
    sizes.sort();
    sizes
}

fn ends(line: &ClosingLine) -> [[f64; 2]; 2] {
    line.ends.map(|end| [end.x, end.y])
}

#[track_caller]
fn assert_near(actual: f64, expected: f64, share: f64) {
    assert!((actual / expected - 1.0).abs() <= share, "{actual} is not near {expected}");
}

#[test]
fn a_notch_of_any_size_is_one_bay_closed_between_its_corners() {
    for (width, depth) in [(4, 5), (1, 40), (3, 100), (10, 10), (40, 60), (100, 30), (110, 100)] {
        let map = Drawing::coast().rectangle(90..90 + width, 120 - depth..120, WATER);
        let (bay, line) = map.only(Kind::Bay);
        assert_eq!(bay.cells, (width * depth) as u64);
        assert_eq!(ends(&line), [[90.0, 120.0], [90.0 + width as f64, 120.0]]);
        assert_eq!((line.width.cells, line.width.km), (width as f64, None));
        assert_eq!(line.depth.unwrap().cells, depth as f64);
        assert_eq!(line.half_disc, Some(depth > 30 || width < 100));
        assert_eq!(map.all(Kind::Strait), []);
    }
}

#[test]
fn a_tongue_of_land_is_one_peninsula_on_its_island() {
    for (width, length) in [(4, 5), (2, 80), (30, 20), (40, 90)] {
        let map = Drawing::coast().rectangle(100..100 + width, 120..120 + length, LAND);
        let (peninsula, line) = map.only(Kind::Peninsula);
        assert_eq!((peninsula.cells, peninsula.parent), ((width * length) as u64, Some(1)));
        assert_eq!(ends(&line), [[100.0, 120.0], [100.0 + width as f64, 120.0]]);
        assert_eq!((line.depth.unwrap().cells, line.half_disc), (length as f64, None));
    }
}

#[test]
fn the_half_disc_divides_deep_round_bays_from_shallow_ones() {
    for (centre, passes) in [(117.0, true), (124.0, false)] {
        let (_, line) = Drawing::coast().disc([150.0, centre], 50.0, WATER).only(Kind::Bay);
        assert_near(line.width.cells, 100.0, 0.021);
        assert_eq!(line.half_disc, Some(passes));
    }
}

#[test]
fn a_wedge_is_closed_at_its_wide_end() {
    let bay =
        Drawing::coast().paint(WATER, |x, y| (x - 140.0).abs() < (y - 30.0) / 3.0 && y < 120.0);
    assert_eq!(ends(&bay.only(Kind::Bay).1), [[110.0, 120.0], [170.0, 120.0]]);
    let cape = Drawing::coast().paint(LAND, |x, y| (x - 140.0).abs() < (210.0 - y) / 3.0);
    assert_eq!(ends(&cape.only(Kind::Peninsula).1), [[110.0, 120.0], [170.0, 120.0]]);
}

#[test]
fn plain_shapes_have_nothing() {
    let sea = || Drawing::sea(200, 160);
    let plain = [
        sea(),
        sea().rectangle(0..200, 0..160, LAND),
        Drawing::sea(1, 1),
        Drawing::coast(),
        Drawing::coast().rectangle(50..250, 110..120, WATER),
        sea().paint(LAND, |x, y| y < 0.37 * x + 20.0),
        sea().disc([90.0, 80.0], 60.0, LAND),
        sea().rectangle(40..140, 30..130, LAND),
        sea().rectangle(10..190, 70..90, LAND),
        sea().rectangle(0..200, 0..160, LAND).disc([90.0, 80.0], 60.0, WATER),
    ];
    for (index, map) in plain.into_iter().enumerate() {
        for outside in [Outside::None, Outside::Ocean] {
            let table = Drawing { outside: Some(outside), ..map.clone() }.table();
            assert!(
                table.iter().all(|row| row.line.is_none()),
                "{index} {outside}: {:?}",
                sizes(&table)
            );
        }
    }
}

#[test]
fn bays_nest() {
    let map = Drawing::coast()
        .rectangle(130..160, 100..120, WATER)
        .rectangle(100..190, 30..100, WATER)
        .rectangle(190..250, 50..66, WATER)
        .rectangle(220..224, 30..50, WATER);
    let bays = map.all(Kind::Bay);
    let chain = Vec::from_iter(bays.iter().map(|bay| (bay.cells, bay.parent)));
    assert_eq!(chain, [(7940, None), (1040, Some(bays[0].id)), (80, Some(bays[1].id))]);
}

#[test]
fn islands_in_a_bay_or_its_mouth_do_not_spoil_it() {
    let bay = Drawing::coast().rectangle(100..180, 40..120, WATER);
    for (xs, ys) in [(125..150, 65..90), (130..150, 110..130), (105..120, 112..124)] {
        let inside = xs.len() * (ys.end.min(120) - ys.start);
        let largest = &bay.clone().rectangle(xs, ys, LAND).all(Kind::Bay)[0];
        assert_eq!(largest.cells, (80 * 80 - inside) as u64);
        assert_eq!(ends(largest.line.as_ref().unwrap()), [[100.0, 120.0], [180.0, 120.0]]);
    }
}

#[test]
fn a_pond_on_an_island_is_no_part_of_the_bay() {
    let bay = Drawing::coast().rectangle(100..180, 40..120, WATER);
    let map = bay.rectangle(130..150, 70..90, LAND).rectangle(135..145, 75..85, WATER);
    assert_eq!(map.all(Kind::Bay)[0].cells, 80 * 80 - 20 * 20);
}

#[test]
fn the_half_disc_stands_on_the_water_of_the_mouth_and_holds_the_islands() {
    let half_disc = |map: Drawing| map.all(Kind::Bay)[0].line.as_ref().unwrap().half_disc;
    let shallow = Drawing::coast().rectangle(100..200, 88..120, WATER);
    assert_eq!(half_disc(shallow.clone()), Some(false));
    assert_eq!(half_disc(shallow.rectangle(140..160, 116..124, LAND)), Some(true));
    let deep = Drawing::coast().rectangle(100..200, 79..120, WATER);
    assert_eq!(half_disc(deep.rectangle(140..160, 85..105, LAND)), Some(true));
}

#[test]
fn a_bay_may_lie_between_islands() {
    let map = Drawing::sea(300, 260)
        .rectangle(50..120, 40..180, LAND)
        .rectangle(180..250, 40..180, LAND)
        .rectangle(120..148, 40..100, LAND)
        .rectangle(152..180, 40..100, LAND);
    let (bay, line) = map.only(Kind::Bay);
    assert!((60 * 80..=60 * 80 + 4 * 60).contains(&bay.cells), "{bay:?}");
    assert_eq!(ends(&line), [[120.0, 180.0], [180.0, 180.0]]);
}

#[test]
fn a_channel_is_one_strait_and_no_bay() {
    for (width, length) in [(1, 30), (6, 10), (10, 100), (30, 40)] {
        let wall = Drawing::sea(300, 300).rectangle(0..300, 100..100 + length, LAND);
        let map = wall.rectangle(120..120 + width, 100..100 + length, WATER);
        for outside in [Outside::None, Outside::Ocean] {
            let map = Drawing { outside: Some(outside), ..map.clone() };
            let (strait, line) = map.only(Kind::Strait);
            assert_eq!(strait.cells, (width * length) as u64);
            let middle = (100 + length / 2) as f64;
            assert_eq!(ends(&line), [[120.0, middle], [120.0 + width as f64, middle]]);
            assert_eq!((line.width.cells, line.depth), (width as f64, None));
            assert_eq!(map.all(Kind::Bay), []);
        }
    }
}

#[test]
fn a_strait_is_crossed_where_it_is_narrowest() {
    let wall = Drawing::sea(300, 300).rectangle(0..300, 100..200, LAND);
    let map = wall.rectangle(120..150, 100..200, WATER).rectangle(120..132, 127..129, LAND);
    let straits = map.all(Kind::Strait);
    assert_eq!(straits[0].cells, 30 * 100 - 24);
    for strait in straits {
        assert_eq!(ends(&strait.line.unwrap()), [[132.0, 128.0], [150.0, 128.0]]);
    }
}

#[test]
fn a_strait_lies_between_round_islands() {
    let map =
        Drawing::sea(320, 240).disc([90.0, 120.0], 60.0, LAND).disc([222.0, 120.0], 60.0, LAND);
    let straits = map.all(Kind::Strait);
    assert!(!straits.is_empty());
    for strait in straits {
        assert_eq!(ends(&strait.line.unwrap()), [[150.0, 120.0], [162.0, 120.0]]);
    }
}

#[test]
fn a_strait_between_two_capes_is_its_core_and_no_sea() {
    let capes = |x: f64, y: f64| (y - 150.0).abs() > 10.0 + (x - 150.0).abs();
    let (strait, line) = Drawing::sea(300, 300).paint(LAND, capes).only(Kind::Strait);
    assert_near(line.width.cells, 22.0, 0.1);
    assert!((300..1000).contains(&strait.cells), "{strait:?}");
}

#[test]
fn a_second_narrow_root_does_not_spoil_a_peninsula() {
    let map = Drawing::coast().rectangle(0..300, 200..240, LAND).rectangle(0..20, 0..240, LAND);
    let map = map.rectangle(130..180, 120..190, LAND).rectangle(154..156, 190..200, LAND);
    let peninsulas = map.all(Kind::Peninsula);
    assert_near(peninsulas[0].cells as f64, 50.0 * 70.0, 0.01);
}

#[test]
fn a_lake_has_bays_and_peninsulas_too() {
    let lake = Drawing::sea(300, 240).rectangle(0..300, 0..240, LAND);
    let map = lake.disc([150.0, 130.0], 90.0, WATER).rectangle(145..155, 10..50, WATER);
    let lake = map.all(Kind::Lake)[0].id;
    assert_eq!(map.only(Kind::Bay).0.parent, Some(lake));
    assert_eq!(map.rectangle(145..155, 190..230, LAND).only(Kind::Peninsula).0.cells, 300);
}

#[test]
fn what_runs_off_the_map_or_into_no_data_is_not_closed() {
    let inlet = Drawing::coast().rectangle(100..120, 60..120, WATER);
    assert_eq!(inlet.clone().rectangle(100..120, 0..60, WATER).all(Kind::Bay), []);
    let hidden = inlet.rectangle(60..160, 20..60, NO_DATA);
    assert_eq!(Drawing { nodata: Some(NoData::None), ..hidden.clone() }.all(Kind::Bay), []);
    assert_eq!(Drawing { nodata: Some(NoData::Land), ..hidden }.only(Kind::Bay).0.cells, 1200);
}

#[test]
fn a_mouth_may_lie_on_the_edge_if_the_ocean_is_outside() {
    let island = Drawing::sea(60, 50).rectangle(0..60, 0..50, LAND).rectangle(25..35, 0..8, WATER);
    assert_eq!(island.all(Kind::Bay), []);
    assert_eq!(Drawing { outside: Some(Outside::Ocean), ..island }.only(Kind::Bay).0.cells, 80);
}

#[test]
fn sizes_are_true_in_longitude_and_latitude() {
    // At 60° a bay of 4° by 0.9° is 223 km wide and 100 deep. At the equator it is too shallow.
    let map = Drawing::coast().rectangle(100..180, 102..120, WATER);
    assert_eq!(map.clone().in_degrees(0.0, 6.0, 0.05).all(Kind::Bay), []);
    let (_, line) = map.in_degrees(0.0, 66.0, 0.05).only(Kind::Bay);
    assert_eq!(ends(&line), [[5.0, 60.0], [9.0, 60.0]]);
    // By GeographicLib.
    assert_near(line.width.km.unwrap(), 223.166, 1e-4);
    assert_near(line.depth.unwrap().km.unwrap(), 100.3, 0.01);
    assert_eq!(line.half_disc, Some(true));
}

#[test]
fn the_seam_changes_nothing() {
    let map = Drawing::sea(720, 360)
        .rectangle(0..720, 0..170, LAND)
        .rectangle(350..366, 150..170, WATER)
        .rectangle(345..375, 200..210, LAND)
        .rectangle(345..375, 213..230, LAND)
        .rectangle(0..720, 300..360, LAND)
        .rectangle(356..364, 280..300, LAND);
    let rolled = |columns: isize, repeat: usize| {
        let parts = [s![.., columns..], s![.., ..columns + repeat as isize]];
        let cells = concatenate(Axis(1), &parts.map(|part| map.cells.slice(part))).unwrap();
        Drawing { cells: cells.as_standard_layout().into_owned(), ..map.clone() }
    };
    let cylinder = |map| Drawing { outside: Some(Outside::Wrap), ..map };
    let sphere = |map: Drawing| map.in_degrees(-180.0, 90.0, 0.5);
    for surface in [&cylinder as &dyn Fn(Drawing) -> Drawing, &sphere] {
        let (whole, cut) = (surface(rolled(0, 0)), surface(rolled(359, 0)));
        for kind in [Kind::Bay, Kind::Peninsula, Kind::Strait] {
            let [(whole, line), (cut, cut_line)] = [&whole, &cut].map(|it| it.only(kind));
            assert_eq!((whole.cells, whole.area_km2), (cut.cells, cut.area_km2));
            assert_eq!(line.width, cut_line.width);
            assert!(cut.bounds[0] > cut.bounds[2]);
        }
    }
    let repeated = rolled(359, 1).in_degrees(-180.25, 90.0, 0.5).table();
    assert_alike(&repeated, &sphere(rolled(359, 0)).table());
}

/// Land and water in blobs of all sizes, with some noise.
fn blobs(random: &mut Rng) -> Drawing {
    let (width, height) = (random.usize(1..160), random.usize(1..160));
    let mut map = Drawing::sea(width, height);
    for _ in 0..random.usize(0..120) {
        let centre = [width, height].map(|side| random.f64() * side as f64);
        map = map.disc(centre, 1.0 + 30.0 * random.f64().powi(3), random.u8(0..2));
    }
    let noise = [0.0, 0.0, 0.02, 0.3][random.usize(0..4)];
    map.cells.mapv_inplace(|cell| cell ^ u8::from(random.f64() < noise));
    // Lines lead the short way round, which on a thin cylinder is no one way.
    let outsides =
        &[Outside::None, Outside::Ocean, Outside::Wrap][..2 + usize::from(width > height)];
    Drawing { outside: random.choice(outsides).copied(), ..map }
}

#[test]
fn any_map_gives_the_same_when_turned_or_mirrored() {
    let (random, mut found) = (&mut Rng::with_seed(1), 0);
    for _ in 0..40 {
        found += blobs(random).all(Kind::Bay).len();
    }
    assert!(found > 100, "{found}");
}

#[test]
fn lines_end_on_the_shore_and_parents_are_larger() {
    let random = &mut Rng::with_seed(2);
    for round in 0..120 {
        let map = blobs(random);
        let (height, width) = map.cells.dim();
        let cell = (360.0 / width as f64).min(180.0 / height as f64);
        let map = if round % 3 == 0 { map.in_degrees(-180.0, 90.0, cell) } else { map };
        let (table, affine) = (map.table(), map.georeference.affine());
        for (row, line) in table.iter().filter_map(|row| Some((row, row.line.as_ref()?))) {
            for (x, y) in line.ends.map(|end| affine.find(end)) {
                let around =
                    [(-0.5, -0.5), (-0.5, 0.5), (0.5, -0.5), (0.5, 0.5)].map(|(dx, dy)| {
                        map.cells.get([
                            (y + dy).floor() as isize as usize,
                            (x + dx).floor() as isize as usize,
                        ])
                    });
                assert!(around.iter().any(|&cell| cell != around[0]), "{round}: {row:?}");
            }
            if let Some(parent) = row.parent.map(|id| &table[id - 1]) {
                let body = if row.kind == Kind::Peninsula { Kind::Island } else { Kind::Lake };
                assert!([row.kind, body].contains(&parent.kind) && parent.cells > row.cells);
            }
        }
    }
}

#[test]
fn the_search_can_be_cancelled() {
    let (terrain, control) = (Drawing::coast().terrain(), Control::default());
    control.cancel();
    let result = terrain.features_at_all_scales(&control);
    assert!(matches!(result, Err(Error::Stopped(Stop::Cancelled))));
}
