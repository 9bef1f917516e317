//! Files whose cells are easily misread. Each has one island of six cells, as GDAL reads it.

use super::Folder;
use crate::assert_refused;

#[test]
fn each_has_gdals_land_and_no_data() {
    let folder = Folder::of_cases();
    for (words, land, nodata) in [
        ("palette-clear-black.png --land 1", 6, 0),
        ("aux-nodata-mask.tif", 6, 0),
        ("nodata-minus-fltmax.tif --sea-level 50 --nodata water", 6, 6),
        ("nodata-int64.tif --sea-level 50 --nodata water", 6, 6),
        ("nodata-msvc.tif --sea-level 50 --nodata water", 6, 6),
        ("masked.png --nodata water", 6, 6),
        ("rgb16-low-values.tif", 6, 0),
        ("maxval-1023.ppm --water #0000ff", 6, 0),
        ("maxval-1023.ppm", 6, 0),
        ("rgb-trns-band.png --band 2 --sea-level 0 --nodata land", 6, 1),
        ("null.asc --nodata water", 6, 1),
        ("byteorder.asc", 6, 0),
        ("cr.pgm", 6, 0),
        ("long-tfw.tif", 6, 0),
    ] {
        let summary = folder.summary(words);
        let count = |class| summary["counts"][class].as_u64().unwrap();
        let found = ["mountain", "coast", "peninsula"].map(count).iter().sum::<u64>();
        assert_eq!((found, &summary["nodata"]), (land, &nodata.into()), "{words}");
    }
}

#[test]
fn other_formats_are_named_with_a_way_to_convert_them() {
    let folder = Folder::new();
    for (start, name, command) in [
        (&b"\0\0\x27\x0a\0\0\0\0"[..], "a shapefile", "gdal_rasterize"),
        (b"\xef\xbb\xbf\n {\"type\": \"FeatureCollection\"}", "GeoJSON", "gdal_rasterize"),
        (b"SQLite format 3\0", "GeoPackage", "gdal_rasterize"),
        (b"<VRTDataset rasterXSize=\"6\">", "VRT", "gdal_translate"),
        (b"<?xml version=\"1.0\"?>\n<VRTDataset>", "VRT", "gdal_translate"),
        (b"\x01\0\x02\0\x03\0", "no known format", "gdal_translate"),
        (b"PK\x03\x04", "zip", "unpack"),
    ] {
        folder.write("map", start);
        for cause in [name, command] {
            assert_refused(&mut folder.terrain("classify map"), cause);
        }
    }
}

#[test]
fn values_may_be_ranges() {
    let folder = Folder::new();
    folder.write("map.pgm", "P2 5 1 255  0 1 200 201 255");
    let land = |words| folder.letters(&format!("map.pgm {words} --only coast,peninsula"));
    assert_eq!(land("--land 1..200"), "01100\n");
    assert_eq!(land("--water ..0,201.."), "01100\n");
    assert_eq!(land("--water -5..0.5,255 --land 1..254"), "01110\n");
    assert_refused(&mut folder.terrain("classify map.pgm --land 1..9 --water 9..20"), "both");
    folder.terrain("classify map.pgm --land 9..1").assert().code(2);
}

#[test]
fn letters_may_be_digits() {
    let folder = Folder::new();
    folder.write("letters", "....\n.##.\n");
    for digits in [
        "0000\n0110\n",
        "0 0 0 0\r\n0 1 1 0",
        "0,0,0,0\n0, 1, 1, 0\n",
        "0000 0110",
        "\"0\",\"0\",\"0\",\"0\"\n\"0\",\"1\",\"1\",\"0\"\n",
        "0.0e+00 0 0 0\n0;1.0;1;0\n;;;\n",
    ] {
        folder.write("digits", digits);
        assert_eq!(folder.letters("digits"), folder.letters("letters"), "{digits}");
    }
    assert_eq!(folder.letters("digits --water 1 --only ocean,bay"), "0000\n0110\n");
    for table in ["0 1 2\n", "NaN,0,1\n"] {
        folder.write("digits", table);
        assert_refused(&mut folder.terrain("classify digits"), "expected `0` or `1`");
    }
}
