//! Every map format, and for a small map every output. The last byte picks the options. Text
//! is also read as a coordinate system, as a sidecar's would be.

#![no_main]

use std::io::{self, Cursor};
use std::num::NonZeroUsize;

use gridwright_base::Control;
use gridwright_terrain::raster::{Affine, Crs, Format, Georeference, Metric, Shape};
use gridwright_terrain::{ClassifyOptions, Error, Map, NoData, Options};

fn run(file: &[u8], options: &Options) -> Result<(), Error> {
    let control = &Control::default().with_memory_limit(1 << 24);
    let map = Map::read(file, options, control)?;
    if map.shape().cells() > 10_000 {
        return Ok(());
    }
    let terrain = map.classify(options, control)?;
    terrain.largest_lakes(3, control)?;
    terrain.write(Format::GeoTiff, &[], Cursor::new(Vec::new()), control)?;
    terrain.features(control)?.write_geojson(io::sink(), control)
}

fn measure_in(crs: &str) {
    let place = Georeference::new(Affine::IDENTITY).with_crs(Crs::from_file_text(crs));
    let shape = Shape { width: 5, height: 3 };
    place.period(shape);
    Metric::of(&place, shape).area(0..shape.width, 1);
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let Ok(text) = str::from_utf8(input) {
        measure_in(text);
    }
    let is_on = |bit: u8| input.last().is_some_and(|choices| choices >> bit & 1 == 1);
    let options = Options {
        sea_level: is_on(0).then_some(0.5),
        land: Vec::from_iter(is_on(1).then_some(1.into())),
        band: NonZeroUsize::new(2).filter(|_| is_on(2)),
        nodata: is_on(3).then_some(if is_on(5) { NoData::None } else { NoData::Land }),
        crs: is_on(7).then(Crs::wgs_84),
        classify: ClassifyOptions {
            radius: is_on(4).then_some(2.into()),
            min_area: if is_on(6) { 3 } else { 0 },
            ..ClassifyOptions::default()
        },
        ..Options::default()
    };
    let _ = run(input, &options);
});
