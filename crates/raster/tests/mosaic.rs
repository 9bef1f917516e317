//! Tiles as one raster, against pasting them cell by cell.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use fastrand::Rng;
use gridwright_base::Control;
use gridwright_raster::{
    Affine, Crs, Error, Format, Georeference, Header, Mismatch, Raster, Sample, Select, Shape,
};
use ndarray::{Array2, s};

fn save<T: Sample>(path: &Path, cells: &Array2<T>, transform: [f64; 6], nodata: T) -> PathBuf {
    let place = Georeference::new(Affine::new(transform).unwrap()).with_crs(Crs::wgs_84());
    let header = Header::new(Shape { width: cells.ncols(), height: cells.nrows() }, place);
    let (format, file) = (Format::of(path).unwrap(), File::create(path).unwrap());
    format.write(&header.with_nodata(nodata), &cells.view(), file, &Control::default()).unwrap();
    path.into()
}

/// The transform, and the cells with -1 for no data.
fn read(paths: &[PathBuf]) -> Result<([f64; 6], Array2<i16>), Error> {
    let raster = Raster::mosaic(paths, None, &Control::default())?;
    let (shape, transform) = (raster.shape(), raster.georeference.affine().numbers());
    let cells = raster.select(Select::default())?.into_vec(-1, &Control::default())?;
    Ok((transform, Array2::from_shape_vec((shape.height, shape.width), cells).unwrap()))
}

#[test]
fn the_last_tile_with_data_counts_and_a_missing_one_is_no_data() {
    let (folder, random) = (tempfile::tempdir().unwrap(), &mut Rng::with_seed(1));
    for case in 0..30 {
        let side = if case == 0 { 1200 } else { 150 };
        let (mut whole, mut paths) = (Array2::from_elem((2 * side, 2 * side), -1), Vec::new());
        let (mut left, mut top, mut right, mut bottom) = (side, side, 0, 0);
        for index in 0..random.usize(2..6) {
            let [x, y, width, height] = [0, 0, 2, 2].map(|least| random.usize(least..side));
            (left, top) = (left.min(x), top.min(y));
            (right, bottom) = (right.max(x + width), bottom.max(y + height));
            let nodata = if case % 2 == 0 { 0 } else { random.u8(..3) };
            let most = *random.choice(&[4, 200]).unwrap();
            let tile = Array2::from_shape_fn((height, width), |_| random.u8(..most));
            whole.slice_mut(s![y..y + height, x..x + width]).zip_mut_with(&tile, |old, &new| {
                *old = if new == nodata { *old } else { new.into() };
            });
            let path =
                folder.path().join(format!("{index}.{}", random.choice(["tif", "nc"]).unwrap()));
            let transform =
                [1.0 / 64.0, 0.0, x as f64 / 64.0, 0.0, -1.0 / 64.0, -(y as f64) / 64.0];
            paths.push(match case % 3 == 1 && random.bool() {
                true => save(&path, &tile.mapv(f32::from), transform, nodata.into()),
                false => save(&path, &tile, transform, nodata),
            });
        }
        let (transform, cells) = read(&paths).unwrap();
        assert_eq!((transform[2] * 64.0, transform[5] * -64.0), (left as f64, top as f64));
        assert!(cells == whole.slice(s![top..bottom, left..right]), "case {case}");
    }
}

#[test]
fn srtm_tiles_share_their_edges_across_the_date_line() {
    let folder = tempfile::tempdir().unwrap();
    let paths = [("S17W180.hgt", 2_i16), ("s17e179.HGT", 1), ("S18E179.hgt", i16::MIN)].map(
        |(name, height)| {
            let path = folder.path().join(name);
            fs::write(&path, height.to_be_bytes().repeat(1201 * 1201)).unwrap();
            path
        },
    );
    let (transform, cells) = read(&paths).unwrap();
    let corner = (transform[2] + transform[0] / 2.0, transform[5] + transform[4] / 2.0);
    assert!(
        (corner.0.rem_euclid(360.0) - 179.0).abs() + (corner.1 + 16.0).abs() < 1e-9,
        "{corner:?}"
    );
    assert_eq!(cells.dim(), (2401, 2401));
    assert_eq!(
        [[0, 1200], [0, 1201], [1200, 0], [1201, 0], [2400, 2400]].map(|at| cells[at]),
        [1, 2, 1, -1, -1]
    );

    fs::write(&paths[0], [0; 100]).unwrap();
    assert!(
        read(&paths).unwrap_err().to_string().contains("S17W180.hgt: the SRTM tile is damaged")
    );
}

#[test]
fn a_tile_off_the_grid_is_named() {
    let (folder, cells) = (tempfile::tempdir().unwrap(), Array2::from_elem((4, 4), 1_u8));
    let first = save(&folder.path().join("a.tif"), &cells, [1.0, 0.0, 0.0, 0.0, -1.0, 0.0], 0);
    let misfits = [
        ([1.0, 0.0, 4.5, 0.0, -1.0, 0.0], Mismatch::Alignment),
        ([0.5, 0.0, 4.0, 0.0, -0.5, 0.0], Mismatch::CellSize),
    ];
    for (transform, expected) in misfits {
        let second = save(&folder.path().join("b.tif"), &cells, transform, 0);
        let Err(Error::Tile { path, cause }) = read(&[first.clone(), second.clone()]) else {
            panic!()
        };
        assert!(path == second && matches!(*cause, Error::Mismatch(it) if it == expected));
    }
}
