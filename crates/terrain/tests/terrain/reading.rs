//! Which cells are land, in arrays and in files.

use fastrand::Rng;
use gridwright_base::Control;
use gridwright_grid::simd::at_every_level;
use gridwright_terrain::raster::Cell;
use gridwright_terrain::{Class, Error, Map, NoData, Options, Rules, Shape, Value};
use ndarray::{Array2, ArrayView2, ShapeBuilder, array, s};

use crate::classify::classes;
use crate::maps::{self, cells};

/// Land as `#`, water as `.` and no data as `-`, or else the message.
fn elements(map: Result<Map, Error>, options: &Options) -> String {
    let terrain = match map.and_then(|map| map.classify(options, &Control::default())) {
        Ok(terrain) => terrain,
        Err(error) => return error.to_string(),
    };
    let symbol = |(x, y)| match terrain.classes().get(x, y) {
        None => '-',
        Some(Class::Ocean | Class::Bay | Class::Lake) => '.',
        Some(_) => '#',
    };
    cells(terrain.classes().shape()).map(symbol).collect()
}

fn of_row<T: Cell>(row: &[T], options: &Options) -> String {
    let cells = ArrayView2::from_shape((1, row.len()), row).unwrap();
    elements(Map::from_array(cells, None, options, &Control::default()), options)
}

pub fn of_file(bytes: impl AsRef<[u8]>, options: &Options) -> String {
    elements(Map::read(bytes.as_ref(), options, &Control::default()), options)
}

fn listing(land: &[&str], water: &[&str]) -> Options {
    let values = |list: &[&str]| list.iter().map(|it| it.parse::<Value>().unwrap()).collect();
    Options { land: values(land), water: values(water), ..Options::default() }
}

fn above(level: f64) -> Options {
    Options { sea_level: Some(level), ..Options::default() }
}

#[test]
fn arrays_of_any_type_and_order_give_the_same_classes() {
    fn numbers<T: Cell>(cells: ArrayView2<T>) -> Vec<u8> {
        let (options, control) = (listing(&["1"], &[]), Control::default());
        let map = Map::from_array(cells, None, &options, &control).unwrap();
        let mut numbers = vec![0; cells.len()];
        map.classify(&options, &control).unwrap().classes().fill(&mut numbers, &control).unwrap();
        numbers
    }
    let random = &mut Rng::with_seed(1);
    let large = maps::noise(Shape { width: 1100, height: 500 }, 0.4, random);
    for land in (0..30).map(|_| maps::any(random)).chain([large]) {
        let (shape, classes) = (land.shape(), classes(&land, &Rules::default()));
        let expected = Vec::from_iter(cells(shape).map(|(x, y)| classes.get(x, y).unwrap() as u8));
        let size = (shape.height, shape.width);
        let rows = Array2::from_shape_fn(size, |(y, x)| land.get(x, y));
        let columns = Array2::from_shape_fn(size.f(), |(y, x)| f32::from(land.get(x, y)));
        let mirrored = rows.slice(s![.., ..;-1]).mapv(i16::from).as_standard_layout().into_owned();
        at_every_level(|| {
            assert!(numbers(rows.view()) == expected);
            assert!(numbers(rows.mapv(u64::from).view()) == expected);
            assert!(numbers(columns.view()) == expected);
            assert!(numbers(mirrored.slice(s![.., ..;-1])) == expected);
        });
    }
}

#[test]
fn data_goes_by_stored_value() {
    let usual = &Options::default();
    assert_eq!(of_row(&[7, -3, 7], usual), "#.#");
    assert_eq!(of_row(&[u64::MAX - 1, u64::MAX], usual), ".#");
    assert_eq!(of_row(&[0_u8, 0], usual), "..");
    assert_eq!(of_row(&[5_u8, 5], usual), "##");
    assert!(of_row(&[2, 0, 1], usual).contains("(0, 1, 2)"));
    assert!(of_row(&Vec::from_iter(0..99), usual).contains("6, 7 and more"));
}

#[test]
fn options_say_which_cells_are_land() {
    assert_eq!(of_row(&[-1, 0, 1], &above(0.0)), "..#");
    assert_eq!(of_row(&[-1, 0, 1], &above(-0.5)), ".##");
    assert_eq!(of_row(&[0_u8, 255], &above(-1.0)), "##");
    assert_eq!(of_row(&[0_u8, 255], &above(300.0)), "..");
    assert_eq!(of_row(&[0.1_f32, 0.2], &above(0.1)), ".#");
    assert_eq!(of_row(&[0_u8, 1, 255], &listing(&["0", "1.5", "300"], &[])), "#..");
    assert_eq!(of_row(&[0, 1, 2], &listing(&[], &["1"])), "#.#");
    assert!(of_row(&[0, 1, 2], &listing(&["0"], &["1"])).contains("2, which is named as neither"));
}

#[test]
fn integers_of_64_bits_are_exact() {
    let cells = [(1_u64 << 53) + 1, 1 << 53];
    assert_eq!(of_row(&cells, &Options::default()), "#.");
    assert_eq!(of_row(&cells, &listing(&["9007199254740993"], &[])), "#.");
    assert_eq!(of_row(&cells, &listing(&["..9007199254740992"], &[])), ".#");
    assert_eq!(of_row(&[i64::MIN, i64::MIN + 1], &listing(&["-9223372036854775808"], &[])), "#.");
}

#[test]
fn depths_are_heights_upside_down() {
    let depths = |sea_level| Options { depth: true, sea_level, ..Options::default() };
    assert_eq!(of_row(&[-1, 0, 1], &depths(None)), "#..");
    assert_eq!(of_row(&[-3.0, -1.0, 2.0], &depths(Some(2.0))), "#..");
    assert_eq!(of_row(&[5_u8, 200], &depths(Some(-300.0))), "##");
    assert_eq!(of_row(&[0_u16, 40, 3000], &depths(None)), "#..");
}

#[test]
fn deep_colours_are_told_apart_and_named() {
    let picture = "P3 3 1 65535  0 0 65535  0 0 65280  0 300 0";
    let message = of_file(picture, &Options::default());
    assert!(message.contains("(#00000000ff00, #0000ff, #0000012c0000)"), "{message}");
    assert_eq!(of_file(picture, &listing(&[], &["#0000ff"])), "..#");
    assert_eq!(of_file(picture, &listing(&["#00000000ff00"], &[])), ".#.");
    assert_eq!(of_file("P3 2 1 15  0 0 15  0 9 0", &listing(&["#0000ff"], &[])), "#.");
}

#[test]
fn a_pixel_may_be_a_line_feed() {
    for file in [&b"P5\r2 1\r255\r\nz"[..], b"P5 2 1 255\r\n\nz", b"P5\r\n2 1\r\n255\r\n\nz"] {
        assert_eq!(of_file(file, &Options::default()), ".#");
    }
}

#[test]
fn no_data_is_water_only_beside_one_value() {
    let acting_as = |element| Options { nodata: Some(element), ..Options::default() };
    assert_eq!(of_row(&[f32::NAN, 0.0], &Options::default()), ".#");
    assert!(of_row(&[f32::NAN, 0.0, 1.0], &Options::default()).contains("no data fills 1 of"));
    assert!(of_row(&[f32::NAN, 0.0, 1.0], &above(0.5)).contains("no data fills 1 of"));

    let cells = array![[0, 1, 1, 1], [0, 1, 9, 1], [0, 1, 1, 1]];
    for (element, beside) in [(NoData::Water, Class::Coast), (NoData::Land, Class::Mountain)] {
        let mut options = acting_as(element);
        options.classify.outside = "none".parse().ok();
        let (masked, control) = (cells.mapv(|cell| cell == 9), &Control::default());
        let by_columns = cells.t().as_standard_layout().into_owned();
        let map = Map::from_array(by_columns.t(), Some(masked.view()), &options, control).unwrap();
        let terrain = map.classify(&options, control).unwrap();
        assert_eq!([2, 3].map(|x| terrain.classes().get(x, 1)), [None, Some(beside)]);
        assert_eq!(Class::ALL.map(|it| terrain.classes().counts()[it]).iter().sum::<u64>(), 11);
    }
}

#[test]
fn water_with_no_ocean_is_taken_for_an_inverted_mask() {
    let moat = "P2 3 3 1  1 1 1  1 0 1  1 1 1";
    assert!(of_file(moat, &Options::default()).contains("no ocean (land is 1"));
    assert_eq!(of_file(moat, &listing(&["1"], &[])), "####.####");
}

#[test]
fn pictures_go_by_look() {
    let usual = &Options::default();
    assert_eq!(of_file("P1\n# black is darker\n3 1\n10 # so water\n0", usual), ".##");
    assert_eq!(of_file(b"P4 3 1\r\n\x80", usual), ".##");
    assert_eq!(of_file(b"P4 3 1\n\x80", &listing(&["1"], &[])), "#..");
    assert_eq!(of_file(b"P5 2 1 999\n\x01\x00\x00\xff", usual), "#.");
    let sea_and_forest = "P3 2 1 255  150 200 255  0 80 0";
    assert_eq!(of_file(sea_and_forest, usual), ".#");
    assert_eq!(of_file(sea_and_forest, &listing(&[], &["#005000"])), "#.");
    assert!(of_file(sea_and_forest, &above(9.0)).contains("plain greys"));
    assert_eq!(of_file("P3 2 1 255  9 9 9  10 10 10", &above(9.0)), ".#");
}

#[test]
fn a_palette_counts_by_colour_and_clear_is_no_data() {
    let png = |opacities: &[u8]| {
        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, 3, 1);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(&[0, 200, 0, 0, 0, 200, 0, 200, 0][..]);
        encoder.set_trns(opacities);
        encoder.write_header().unwrap().write_image_data(&[0, 1, 2]).unwrap();
        bytes
    };
    assert_eq!(of_file(png(&[255]), &Options::default()), "#.#");
    assert_eq!(of_file(png(&[255]), &listing(&[], &["2"])), "##.");
    assert_eq!(of_file(png(&[255]), &listing(&[], &["#00c800"])), ".#.");
    assert_eq!(of_file(png(&[0, 255, 0]), &Options::default()), ".#.");
}

#[test]
fn ascii_grids_are_read_as_people_save_them() {
    let header = "NCOLS\t3\r\nnrows 1\r\nxllcenter 0,5\r\nYLLCENTER 0\r\ncellsize 1\r\n";
    let grid = format!("{header}NODATA_value -3.4028234663852886e+38\r\n-3.402823e38 2,5\r\n2.5");
    let utf_16 = format!("\u{feff}{grid}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [utf_16, grid.into_bytes()] {
        assert_eq!(of_file(bytes, &Options::default()), ".##");
    }
    for (cells, fault) in [("1 2", "the end"), ("1 x 1", "`x`"), ("1 0 1 1", "more than 3 × 1")] {
        let message = of_file(format!("{header}{cells}"), &Options::default());
        assert!(message.starts_with("line 6") && message.contains(fault), "{message}");
    }
}

#[test]
fn an_interlaced_png_is_put_in_order() {
    // Adam7 sends a picture of 3 × 2 as its first, third and second pixels, then its second row.
    let mut passes = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    std::io::copy(&mut &[0, 9, 0, 0, 0, 9, 0, 0, 0, 9][..], &mut passes).unwrap();
    let (mut bytes, mut info) = (Vec::new(), png::Info::with_size(3, 2));
    info.interlaced = true;
    let mut writer = png::Encoder::with_info(&mut bytes, info).unwrap().write_header().unwrap();
    writer.write_chunk(png::chunk::IDAT, &passes.finish().unwrap()).unwrap();
    drop(writer);
    assert_eq!(of_file(bytes, &Options::default()), "##...#");
}
