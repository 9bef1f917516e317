//! NetCDF files from another library's writer, read by us, written again and read by its reader.

use std::io::Cursor;
use std::num::NonZeroUsize;

use fastrand::Rng;
use gridwright_base::Control;
use gridwright_raster::{
    Affine, Crs, Error, Format, Georeference, Header, Point, Positive, Raster, Select, Shape,
};
use ndarray::Array2;
use netcdf_reader::{NcAttrValue as Value, NcFile};
use netcdf_writer::{
    DimensionId, NcFileBuilder, NcWriteFormat, NcWriteOptions, NcWriteType, VariableId,
};

type Attributes<'a> = &'a [(&'a str, Value)];

#[derive(Default)]
struct File(NcFileBuilder);

impl File {
    fn add<T: NcWriteType>(
        &mut self,
        name: &str,
        on: &[DimensionId],
        values: &[T],
        attributes: Attributes,
    ) -> VariableId {
        let id = self.0.add_variable::<T>(name, on).unwrap();
        for (name, value) in attributes {
            self.0.add_variable_attribute(id, *name, value.clone()).unwrap();
        }
        self.0.write_variable(id, values).unwrap();
        id
    }

    fn dimension(&mut self, name: &str, size: usize) -> DimensionId {
        self.0.add_dimension(name, size as u64).unwrap()
    }

    fn axis(&mut self, name: &str, units: &str, values: &[f64]) -> DimensionId {
        let id = self.dimension(name, values.len());
        self.add(name, &[id], values, &[("units", text(units))]);
        id
    }

    /// Two rows of three cells, from the north.
    fn small() -> (Self, [DimensionId; 2]) {
        let mut file = Self::default();
        let lat = file.axis("lat", "degrees_north", &[51.0, 50.0]);
        let lon = file.axis("lon", "degrees_east", &[1.0, 2.0, 3.0]);
        (file, [lat, lon])
    }

    fn bytes(&self, format: NcWriteFormat) -> Vec<u8> {
        self.0.to_vec(NcWriteOptions { format }).unwrap().1
    }

    fn open(&self, variable: Option<&str>) -> Result<Raster<'static>, Error> {
        let bytes = Cursor::new(self.bytes(NcWriteFormat::AutoClassic));
        Raster::read_variable(bytes, variable, &Control::default())
    }
}

fn text(text: &str) -> Value {
    Value::Chars(text.into())
}

/// With -1 for no data.
fn cells(raster: Raster) -> Vec<f64> {
    raster.select(Select::default()).unwrap().into_vec(-1.0, &Control::default()).unwrap()
}

fn written(format: Format, header: &Header, cells: &Array2<f32>) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    format.write(header, &cells.view(), &mut file, &Control::default()).unwrap();
    file.into_inner()
}

#[test]
fn every_order_is_read_with_north_up_and_written_as_it_came() {
    let random = &mut Rng::with_seed(1);
    for case in 0..64 {
        let [transposed, south_first, east_first, is_hdf5] =
            [1, 2, 4, 8].map(|bit| case & bit != 0);
        let [width, height] = [(); 2].map(|()| *random.choice(&[2, 7, 70, 300, 900]).unwrap());
        let column = |at: usize| if east_first { width - 1 - at } else { at };
        let row = |at: usize| if south_first { height - 1 - at } else { at };
        let upright = Array2::from_shape_fn((height, width), |(y, x)| (1000 * y + x) as f32);
        let stored = Array2::from_shape_fn((height, width), |(y, x)| upright[[row(y), column(x)]]);
        let stored = Vec::from_iter(if transposed { stored.reversed_axes() } else { stored });

        let mut file = File::default();
        let lons = Vec::from_iter((0..width).map(|at| 10.0 + column(at) as f64 / 8.0));
        let lats = Vec::from_iter((0..height).map(|at| 60.0 - row(at) as f64 / 16.0));
        let mut on =
            vec![file.axis("j", "degrees_north", &lats), file.axis("i", "degree_E", &lons)];
        on.rotate_left(transposed.into());
        on.insert(random.usize(..3), file.axis("time", "days since 2000-01-01", &[3.5]));
        let z = file.add("z", &on, &stored, &[]);
        if is_hdf5 && random.bool() {
            let length = |id| if id == on[0] || id == on[2] { 37 } else { 50 };
            let sizes = NcFile::from_vec(file.bytes(NcWriteFormat::Classic))
                .unwrap()
                .variable("z")
                .unwrap()
                .shape();
            let chunk = on.iter().zip(sizes).map(|(&id, size)| size.min(length(id)));
            file.0.set_variable_chunking(z, Vec::from_iter(chunk)).unwrap();
            file.0.set_variable_deflate(z, Some(1), true).unwrap();
        }
        let input = file.bytes(if is_hdf5 { NcWriteFormat::Nc4 } else { NcWriteFormat::Classic });

        let raster = Raster::read(&input[..], &Control::default()).unwrap();
        let header = Header::new(raster.shape(), raster.georeference.clone());
        let transform = [0.125, 0.0, 9.9375, 0.0, -0.0625, 60.03125];
        assert_eq!(header.georeference.affine().numbers(), transform, "case {case}");
        assert!(
            cells(raster).iter().zip(&upright).all(|(&a, &b)| a == f64::from(b)),
            "case {case}"
        );

        let output = written(
            if case & 16 == 0 { Format::NetCdf } else { Format::NetCdf4 },
            &header,
            &upright,
        );
        let [input, output] = [input, output].map(|bytes| NcFile::from_vec(bytes).unwrap());
        for name in ["z", "i", "j", "time"] {
            let [old, new] = [&input, &output].map(|file| {
                let variable = file.variable(name).unwrap();
                (
                    &variable.dimensions,
                    &variable.attributes,
                    file.read_variable_as_f64(name).unwrap(),
                )
            });
            assert!(old == new, "case {case}: {name}");
        }
    }
}

#[test]
fn fill_values_ranges_and_packing_are_undone() {
    let read = |stored: [i16; 6], attributes: Attributes| {
        let (mut file, on) = File::small();
        file.add("z", &on, &stored, attributes);
        cells(file.open(None).unwrap())
    };
    let (shorts, floats) =
        (|it: &[i16]| Value::Shorts(it.into()), |it: &[f32]| Value::Floats(it.into()));
    let stored = [100, 110, 7, 8, -32767, -2];
    assert_eq!(read(stored, &[]), [100.0, 110.0, 7.0, 8.0, -1.0, -2.0]);
    let fills = [("_FillValue", shorts(&[7])), ("missing_value", shorts(&[8, 100]))];
    assert_eq!(read(stored, &fills), [-1.0, 110.0, -1.0, -1.0, -32767.0, -2.0]);
    assert_eq!(
        read(stored, &[("valid_range", shorts(&[8, 100]))]),
        [100.0, -1.0, -1.0, 8.0, -1.0, -1.0]
    );
    assert_eq!(read(stored, &[("_Unsigned", text("true"))])[4..], [-1.0, 65534.0]);
    let packed = [
        ("scale_factor", floats(&[0.1])),
        ("add_offset", floats(&[-10.0])),
        ("_FillValue", shorts(&[7])),
        ("valid_range", floats(&[-10.0, 10.0])),
    ];
    assert_eq!(read(stored, &packed)[..3], [0.0, 1.0, -1.0]);
}

#[test]
fn several_maps_are_listed_and_their_coordinates_are_not() {
    let (mut file, [lat, lon]) = File::small();
    file.add("depth", &[lat, lon], &[1.0_f32; 6], &[("positive", text("down"))]);
    file.add("nav_lon", &[lat, lon], &[1.0_f32, 2.0, 3.0, 1.0, 2.0, 3.0], &[]);
    assert_eq!(file.open(None).unwrap().bands()[0].positive, Some(Positive::Down));
    file.add("mask", &[lat, lon], &[2_i8; 6], &[]);
    assert_eq!(file.open(None).unwrap_err().to_string(), "the file has 2 maps: `depth`, `mask`");
    assert_eq!(cells(file.open(Some("mask")).unwrap()), [2.0; 6]);
    let message = file.open(Some("lat")).unwrap_err().to_string();
    assert_eq!(message, "`lat` is not a map; the file has 2 maps: `depth`, `mask`");
}

#[test]
fn a_longer_dimension_numbers_the_bands() {
    let (mut file, [lat, lon]) = File::small();
    let time = file.axis("time", "days since 2000-01-01", &[0.0, 1.0]);
    file.add("ice", &[time, lat, lon], &Vec::from_iter(0..12), &[]);
    let select = |band| file.open(None).unwrap().select(Select { band, ..Select::default() });
    assert!(matches!(select(None), Err(Error::SeveralBands(2))));
    let second = select(NonZeroUsize::new(2)).unwrap().into_vec(0, &Control::default()).unwrap();
    assert_eq!(second, [6, 7, 8, 9, 10, 11]);
}

#[test]
fn only_even_coordinates_make_a_transform() {
    let place = |lats: &[f64], lons: &[f64]| {
        let mut file = File::default();
        let on = [file.axis("lat", "degrees_north", lats), file.axis("lon", "degrees_east", lons)];
        file.add("z", &on, &vec![0_i8; lats.len() * lons.len()], &[]);
        file.open(None).unwrap().georeference
    };
    let across_the_seam = place(&[1.0, 0.0], &[178.0, 179.0, -180.0, -179.0]);
    assert_eq!(across_the_seam.affine().numbers(), [1.0, 0.0, 177.5, 0.0, -1.0, 1.5]);
    assert!(place(&[0.0, 0.08, 0.17, 0.25], &[0.0, 1.0]).is_placed());
    let stretched = place(&[-60.0, -5.0, 0.0, 60.0], &[0.0, 90.0, 180.0, 270.0]);
    assert_eq!(
        (stretched.transform, stretched.period(Shape { width: 4, height: 4 })),
        (None, Some(4))
    );
}

#[test]
fn a_curvilinear_grid_keeps_its_coordinates() {
    let mut file = File::default();
    let on = [file.dimension("eta_rho", 2), file.dimension("xi_rho", 2)];
    file.add("lon_rho", &on, &[1.0, 2.0, 1.5, 2.5], &[]);
    file.add("lat_rho", &on, &[50.0, 49.5, 51.0, 50.5], &[]);
    file.add("h", &on, &[1, 2, 3, 4], &[]);
    let raster = file.open(None).unwrap();
    let header = Header::new(raster.shape(), raster.georeference.clone());
    assert!(header.georeference.irregular().is_some() && !header.georeference.is_placed());
    assert_eq!(cells(raster), [1.0, 2.0, 3.0, 4.0]);
    let output =
        NcFile::from_vec(written(Format::NetCdf, &header, &Array2::zeros((2, 2)))).unwrap();
    assert_eq!(
        Vec::from_iter(output.read_variable_as_f64("lat_rho").unwrap()),
        [50.0, 49.5, 51.0, 50.5]
    );
    let links = &output.variable("z").unwrap().attribute("coordinates").unwrap().value;
    assert_eq!(*links, text("lon_rho lat_rho"));
}

#[test]
fn a_grid_mapping_places_a_map_in_kilometres() {
    let mut file = File::default();
    let on = [file.axis("y", "km", &[-1000.0, -1025.0]), file.axis("x", "km", &[0.0, 25.0])];
    let number = |it| Value::Doubles(vec![it]);
    let polar = [
        ("grid_mapping_name", text("polar_stereographic")),
        ("straight_vertical_longitude_from_pole", number(-45.0)),
        ("latitude_of_projection_origin", number(90.0)),
        ("standard_parallel", number(70.0)),
    ];
    file.add("crs", &[], &[0], &polar);
    file.add("z", &on, &[0_i8; 4], &[("grid_mapping", text("crs"))]);
    let ours = file.open(None).unwrap().georeference.lon_lat(1.5, 0.5).unwrap();
    let listed = Crs::from_epsg(3413).unwrap().to_lon_lat(Point { x: 25e3, y: -1e6 }).unwrap();
    assert!((ours.x - listed.x).abs() + (ours.y - listed.y).abs() < 1e-9, "{ours:?}");
}

#[test]
fn any_place_survives_being_written() {
    let places = [
        (Some([0.5, 0.0, 3.0, 0.0, -0.5, 60.0]), Some(4326)),
        (Some([30.0, 0.0, 5e5, 0.0, -30.0, 6e6]), Some(32633)),
        (Some([30.0, 4.0, 5e5, 4.0, -30.0, 6e6]), Some(32633)),
        (Some([2.0, 0.0, 0.0, 0.0, -2.0, 0.0]), None),
        (None, None),
    ];
    let map = ndarray::array![[1.0, f32::NAN, 3.0], [4.0, 5.0, 6.0]];
    for format in [Format::NetCdf, Format::NetCdf4] {
        for (transform, code) in places {
            let transform = transform.map(|it| Affine::new(it).unwrap());
            let crs = code.map(|it| Crs::from_epsg(it).unwrap());
            let place = Georeference { transform, crs: crs.clone(), ..Georeference::default() };
            let header = Header::new(Shape { width: 3, height: 2 }, place).with_nodata(f32::NAN);
            let raster =
                Raster::read(Cursor::new(written(format, &header, &map)), &Control::default())
                    .unwrap();
            assert_eq!(
                (raster.georeference.transform, &raster.georeference.crs),
                (transform, &crs)
            );
            assert_eq!(cells(raster), [1.0, -1.0, 3.0, 4.0, 5.0, 6.0]);
        }
    }
}

#[test]
fn more_chunks_than_one_node_of_the_index_holds_are_read_back() {
    let shape = Shape { width: 33 * 256 + 5, height: 300 };
    let map =
        Array2::from_shape_fn((shape.height, shape.width), |(y, x)| (x / 9 + 1000 * y) as f32);
    let file = written(Format::NetCdf4, &Header::new(shape, Georeference::default()), &map);
    let raster = Raster::read(Cursor::new(file), &Control::default()).unwrap();
    assert_eq!(raster.bands()[0].nodata.iter().find(|it| it.to_f64() == 0.0), None);
    assert!(cells(raster).into_iter().eq(map.iter().map(|&it| f64::from(it))));
}

#[test]
fn a_file_that_is_cut_short_is_refused() {
    let (mut file, on) = File::small();
    file.add("z", &on, &[1.0; 6], &[]);
    for format in [NcWriteFormat::Classic, NcWriteFormat::Nc4] {
        let (bytes, control) = (file.bytes(format), &Control::default());
        for length in (4..bytes.len()).step_by(7) {
            let band =
                Raster::read(&bytes[..length], control).and_then(|it| it.select(Select::default()));
            assert!(band.and_then(|it| it.into_vec(0.0, control)).is_err(), "{format:?} {length}");
        }
    }
}

#[test]
fn two_dimensions_of_one_name_are_refused() {
    let header = Header::new(Shape { width: 3, height: 2 }, Georeference::default());
    let mut file = written(Format::NetCdf, &header, &Array2::zeros((2, 3)));
    let name = file.windows(5).position(|it| it == b"\0\0\0\x01x").unwrap();
    file[name + 4] = b'y';
    let error = Raster::read(&file[..], &Control::default()).unwrap_err();
    assert!(error.to_string().contains("have one name"), "{error}");
}

#[test]
fn two_variables_of_one_name_are_refused() {
    let header = Header::new(Shape { width: 3, height: 2 }, Georeference::new(Affine::IDENTITY));
    let mut file = written(Format::NetCdf, &header, &Array2::zeros((2, 3)));
    let name = file.windows(5).rposition(|it| it == b"\0\0\0\x01x").unwrap();
    file[name + 4] = b'y';
    let error = Raster::read(&file[..], &Control::default()).unwrap_err();
    assert!(error.to_string().contains("two variables have the name"), "{error}");
}
