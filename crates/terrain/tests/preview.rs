//! Previews put each colour where its cells are.

use gridwright_base::Control;
use gridwright_picture::Canvas;
use gridwright_picture::color::Color;
use gridwright_terrain::raster::{Affine, Crs, Georeference, Raster};
use gridwright_terrain::{Coast, Flood, Map, Options, Preview, Size, Terrain};
use ndarray::Array2;

const SEA: Color = [0xd3, 0xe6, 0xf2];
const LAND: Color = [0xd9, 0xd2, 0xb6];
const BAY: Color = [0x00, 0x72, 0xb2];
const STRAIT: Color = [0xc0, 0x10, 0x78];

fn terrain(land: &Array2<u8>, place: Georeference, options: &Options) -> Terrain {
    let (mut raster, control) = (Raster::from_array(land.view()).unwrap(), &Control::default());
    raster.georeference = place;
    let map = Map::from_raster(raster, options, control).unwrap();
    map.classify(options, control).unwrap()
}

fn preview(terrain: &Terrain) -> Canvas {
    terrain.preview(&Preview::default(), &Control::default()).unwrap()
}

/// The mean column and row of a colour, and its number of pixels.
fn spot(picture: &Canvas, color: Color) -> [usize; 3] {
    let mut sums = [0; 3];
    for y in 0..picture.size().height {
        for (x, _) in picture.row(y).iter().enumerate().filter(|(_, it)| **it == color) {
            sums = [sums[0] + x, sums[1] + y, sums[2] + 1];
        }
    }
    [sums[0] / sums[2].max(1), sums[1] / sums[2].max(1), sums[2]]
}

#[test]
fn north_is_up_and_a_degree_has_its_true_width() {
    let land = Array2::from_shape_fn((100, 200), |(y, _)| u8::from(y < 50));
    let drawn = |top: f64, down: f64| {
        let place = Georeference::new(Affine::new([0.1, 0.0, 0.0, 0.0, down, top]).unwrap());
        let options = Options { land: vec!["1".parse().unwrap()], ..Options::default() };
        preview(&terrain(&land, place.with_crs(Crs::wgs_84()), &options))
    };
    let (upright, flipped) = (drawn(65.0, -0.1), drawn(55.0, 0.1));
    assert!(spot(&upright, LAND)[1] < spot(&upright, SEA)[1]);
    assert!(spot(&flipped, LAND)[1] > spot(&flipped, SEA)[1]);
    // At 60° the map is as wide as it is high.
    let (side, area) =
        (upright.size().width - 40, spot(&upright, LAND)[2] + spot(&upright, SEA)[2]);
    assert!((0.95..1.02).contains(&(area as f64 / (side * side) as f64)));
}

#[test]
fn a_strait_is_told_from_a_bay_however_thin_it_is() {
    // A wall across the sea, with one gap right through and one that ends halfway.
    let is_gap = |y, x| y == 701 || y == 2301 && x < 2000;
    let land = Array2::from_shape_fn((3000, 4000), |(y, x)| {
        u8::from((1000..3000).contains(&x) && !is_gap(y, x))
    });
    let mut options = Options::default();
    options.classify.radius = Some(5.into());
    let picture = preview(&terrain(&land, Georeference::default(), &options));
    let ([x, y, pixels], Size { width, height }) = (spot(&picture, STRAIT), picture.size());
    assert!(pixels > 210 + 400 && x < width * 6 / 10 && y < height / 2);
    assert!(spot(&picture, BAY)[2] >= 210, "the legend has it");
}

#[test]
fn any_shape_of_map_fits_the_size() {
    let preview = Preview { title: "a long name ".repeat(40), size: Size::new(900, 700) };
    let (options, control) =
        (&Options { sea_level: Some(0.0), ..Options::default() }, &Control::default());
    for shape in [(1, 2), (1, 30_000), (30_000, 1), (7, 5), (1300, 1700)] {
        let heights = Array2::from_shape_fn(shape, |(y, x)| (x + y) as f32 - 0.5);
        let flood =
            Flood::of(Raster::from_array(heights.view()).unwrap(), options, control).unwrap();
        let many = Vec::from_iter((0..50).map(f64::from));
        for picture in [
            flood.terrain().preview(&preview, control),
            flood.preview(&[], &preview, control),
            flood.preview(&many, &preview, control),
            flood.terrain().distances(Coast::Ocean, control).unwrap().preview(&preview, control),
        ] {
            let Size { width, height } = picture.unwrap().size();
            assert!(width <= 900 && height <= 700, "{shape:?}");
        }
    }
}

#[test]
fn land_behind_a_dike_has_the_colour_of_the_dike() {
    let (heights, control) = (ndarray::array![[-1.0, 0.5, 3.0, 0.5, 9.0]], &Control::default());
    let flood =
        Flood::of(Raster::from_array(heights.view()).unwrap(), &Options::default(), control);
    let picture = flood.unwrap().preview(&[4.0, 1.0], &Preview::default(), control).unwrap();
    let middle = picture.size().width / 2;
    let [sea, first, dike, behind, dry] =
        [0, 1, 2, 3, 4].map(|at| picture.row(96)[middle - 80 + 40 * at]);
    assert_eq!([sea, behind, dry], [SEA, dike, LAND]);
    assert!(first != dike && ![SEA, LAND].contains(&first) && ![SEA, LAND].contains(&dike));
}
