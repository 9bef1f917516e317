//! A coordinate system in any of its texts, and a small raster measured in it.

#![no_main]

use gridwright_terrain::raster::{Affine, Crs, Georeference, Metric, Shape};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let place = Georeference::new(Affine::IDENTITY).with_crs(Crs::from_file_text(text));
    let shape = Shape { width: 5, height: 3 };
    place.period(shape);
    Metric::of(&place, shape).area(0..shape.width, 1);
});
