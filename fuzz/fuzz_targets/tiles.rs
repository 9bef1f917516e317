//! Up to three files as one map. The first line names an SRTM tile, if it is not empty.

#![no_main]

use std::fs::{self, File};

use gridwright_base::Control;
use gridwright_terrain::raster::{Raster, Select};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (folder, control) =
        (tempfile::tempdir().unwrap(), &Control::default().with_memory_limit(1 << 24));
    let (name, rest) = input.split_at(input.iter().position(|&it| it == b'\n').unwrap_or(0));
    let name = String::from_utf8_lossy(name).replace(['/', '\0'], "_");
    let (hgt, mut paths) = (folder.path().join(format!("{name}.hgt")), Vec::new());
    if !name.is_empty() && File::create(&hgt).and_then(|it| it.set_len(2 * 1201 * 1201)).is_ok() {
        paths.push(hgt);
    }
    for (index, file) in rest.splitn(2, |&it| it == b'|').enumerate() {
        paths.push(folder.path().join(index.to_string()));
        fs::write(&paths[paths.len() - 1], file.trim_ascii_start()).unwrap();
    }
    let band = Raster::mosaic(&paths, None, control).and_then(|it| it.select(Select::default()));
    let _ = band.and_then(|it| it.into_vec(0_u8, control));
});
