//! NetCDF of either kind. Whatever is read must be written, on a grid of the same size.

#![no_main]

use std::io::Cursor;

use gridwright_base::Control;
use gridwright_terrain::raster::{Error, Format, Header, Raster, Select};
use ndarray::ArrayView2;

/// The header, and the cells with 0 for no data.
fn read(file: &[u8], control: &Control) -> Result<(Header, Vec<f32>), Error> {
    let raster = Raster::read(file, control)?;
    let header = Header::new(raster.shape(), raster.georeference.clone());
    let band = raster.select(Select { band: 1.try_into().ok(), ..Select::default() })?;
    Ok((header, band.into_vec(0.0, control)?))
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let control = &Control::default().with_memory_limit(1 << 24);
    let magic: &[u8] =
        if input.starts_with(b"\x89HDF") || input.starts_with(b"CDF") { b"" } else { b"CDF\x01" };
    let Ok((header, cells)) = read(&[magic, input].concat(), control) else { return };
    let cells = ArrayView2::from_shape((header.shape.height, header.shape.width), &cells).unwrap();
    let (mut file, control) = (Cursor::new(Vec::new()), &Control::default());
    Format::NetCdf.write(&header.clone().with_nodata(0), &cells, &mut file, control).unwrap();
    if let Ok((again, _)) = read(file.get_ref(), control) {
        assert_eq!(again.shape.cells(), header.shape.cells());
    }
});
