//! What is written as a GeoTIFF reads back the same.

use std::io::Cursor;

use gridwright_base::Control;
use gridwright_raster::{
    Affine, Category, ControlPoint, Format, GeoTiffWriter, Georeference, Header, Point, Positive,
    Raster, Registration, Sample, Scaling, Select, Shape,
};
use ndarray::Array2;

fn written<T: Sample>(header: &Header, cells: &Array2<T>) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    Format::GeoTiff.write(header, &cells.view(), &mut file, &Control::default()).unwrap();
    file.into_inner()
}

fn opened(file: &[u8]) -> Raster<'_> {
    Raster::read(file, &Control::default()).unwrap()
}

#[test]
fn samples_of_any_type_come_back_with_their_no_data() {
    fn check<T: Sample>(values: [T; 3], shape: Shape) {
        let random = &mut fastrand::Rng::with_seed(1);
        let cells =
            Array2::from_shape_simple_fn((shape.height, shape.width), || values[random.usize(..3)]);
        let file =
            written(&Header::new(shape, Georeference::default()).with_nodata(values[2]), &cells);
        let band = opened(&file).select(Select::default()).unwrap();
        assert_eq!(band.sample_type(), T::TYPE);
        let filled = cells.iter().map(|&cell| if cell == values[2] { values[0] } else { cell });
        assert!(band.into_vec(values[0], &Control::default()).unwrap().into_iter().eq(filled));
    }
    let small = Shape { width: 257, height: 3 };
    check([0, 1, u8::MAX], Shape { width: 700, height: 801 });
    check([-1, 1, i16::MIN], small);
    check([7, u32::MAX - 1, u32::MAX], small);
    check([0, u64::MAX - 1, u64::MAX], small);
    check([0.1, -3.0, f32::MIN], small);
    check([0.1, 1e300, -9999.0_f64], small);
}

#[test]
fn rows_may_be_written_a_few_at_a_time() {
    let cells = Array2::from_shape_fn((600, 300), |(y, x)| (x * y) as f32);
    let header = Header::new(Shape { width: 300, height: 600 }, Georeference::default());
    let mut file = Cursor::new(Vec::new());
    let mut writer = GeoTiffWriter::new(&header, &mut file).unwrap();
    for rows in [0..256, 256..600] {
        writer.append(rows, &cells.view(), &Control::default()).unwrap();
    }
    writer.finish().unwrap();
    assert!(file.into_inner() == written(&header, &cells));
}

#[test]
fn the_place_and_the_metadata_come_back() {
    let rotated = Georeference::new(Affine::new([30.0, 4.0, 500.0, 2.0, -30.0, 800.0]).unwrap());
    let mut places = Vec::from_iter(
        ["EPSG:3035", "4807", "+proj=moll +lon_0=20 +datum=WGS84"]
            .map(|crs| rotated.clone().with_crs(crs.parse().unwrap())),
    );
    places[0].registration = Registration::Point;
    let mut by_points = Georeference::default();
    by_points.control_points.push(ControlPoint {
        column: 0.5,
        row: 1.0,
        at: Point { x: 3.0, y: 4.0 },
        z: 5.0,
    });
    for place in places.into_iter().chain([by_points]) {
        let mut header = Header::new(Shape { width: 1, height: 1 }, place).with_nodata(9);
        header.metadata.categories =
            vec![Category::new(1, "<sea_&_bay>"), Category::new(2, "côte")];
        header.metadata.positive = Some(Positive::Down);
        header.metadata.scaling = Some(Scaling { scale: 0.1, offset: -5.0 });
        let file = written(&header, &Array2::<u8>::zeros((1, 1)));
        let raster = opened(&file);
        assert_eq!(
            (&raster.georeference, &raster.bands()[0]),
            (&header.georeference, &header.metadata)
        );
    }
}
