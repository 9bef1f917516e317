//! Files that are cut short, corrupt or absurd.

use std::io::Cursor;

use fastrand::Rng;
use gridwright_base::Control;
use gridwright_terrain::raster::Format;
use gridwright_terrain::{Class, Map, Options, Shape, letters};

use crate::maps;
use crate::reading::of_file;

fn mask_as(format: Format) -> Vec<u8> {
    let (options, control) = (Options::default(), Control::default());
    let (mut text, mut file) = (Vec::new(), Cursor::new(Vec::new()));
    let land = maps::noise(Shape { width: 70, height: 40 }, 0.3, &mut Rng::with_seed(1));
    letters::write_land(&land, &mut text).unwrap();
    let terrain = Map::read(&text[..], &options, &control).unwrap().classify(&options, &control);
    terrain.unwrap().write(format, &[Class::Coast], &mut file, &control).unwrap();
    file.into_inner()
}

#[test]
fn a_truncated_file_is_refused() {
    for file in [Format::GeoTiff, Format::Png].map(mask_as) {
        for length in 4..file.len() {
            let message = of_file(&file[..length], &Options::default());
            assert!(message.contains("truncated"), "{length}: {message}");
        }
    }
    assert!(of_file(b"P5 2 2 255\nabc", &Options::default()).contains("truncated"));
}

#[test]
fn a_corrupt_block_is_never_misread() {
    for mut file in [Format::GeoTiff, Format::Png].map(mask_as) {
        let clean = of_file(&file, &Options::default());
        for at in 16..350 {
            file[at] ^= 0x10;
            let read = of_file(&file, &Options::default());
            assert!(read == clean || read.contains(' '), "byte {at} of {}", file.len());
            file[at] ^= 0x10;
        }
    }
}

#[test]
fn an_absurd_size_is_refused_from_the_header() {
    assert!(of_file("P4 99999999 1\n", &Options::default()).contains("limit is 16777216 a side"));
    assert!(of_file("P4 9999999 9999999\n", &Options::default()).contains("100000000000 in all"));
    let control = Control::default().with_memory_limit(1 << 30);
    let read = Map::read(&b"P4 300000 300000\n"[..], &Options::default(), &control);
    assert!(read.unwrap_err().to_string().contains("memory"));
}
