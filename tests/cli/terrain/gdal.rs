//! Files that GDAL writes, and GDAL reading ours.

use serde_json::Value;

use super::{Folder, ascii_grid, height};
use crate::{answer, assert_refused};

const SIZE: (usize, usize) = (900, 610);

/// A folder with one coast as `mask.tif`, of 0 and 1, and as `heights.tif`.
pub fn coast() -> Folder {
    let (folder, place) = (Folder::new(), ((20.0, 40.0), 0.01));
    folder.write("mask.asc", ascii_grid(SIZE, place, |x, y| u8::from(height(x, y) > 0.0)));
    folder.write("heights.asc", ascii_grid(SIZE, place, |x, y| (height(x, y) * 100.0).ceil()));
    folder.run("gdal_translate -a_srs EPSG:4326 -ot Byte mask.asc mask.tif");
    folder.run("gdal_translate -a_srs EPSG:4326 -ot Int16 heights.asc heights.tif");
    folder
}

/// Runs `gdal_translate`, where each `KEY=VALUE` is a creation option.
fn translate(folder: &Folder, words: &str) {
    let spelled = |word: &str| if word.contains('=') { format!("-co {word}") } else { word.into() };
    let words = Vec::from_iter(words.split_whitespace().map(spelled)).join(" ");
    folder.run(&format!("gdal_translate {words}"));
}

#[test]
#[ignore = "needs GDAL"]
fn every_layout_of_a_mask_gives_the_same_classes() {
    let folder = coast();
    let expected = folder.letters("mask.asc --crs 4326");
    let palette = r#"<ColorTable><Entry c1="0" c2="0" c3="255"/><Entry c1="0" c2="160" c3="0"/>
        </ColorTable><ColorInterp>Palette</ColorInterp><SimpleSource>"#;
    let plain = folder.run("gdal_translate -q -of VRT mask.tif /vsistdout/");
    folder
        .write("palette.vrt", plain.replace("<SimpleSource>", palette).replace("Gray", "Palette"));

    let mut layouts = Vec::from_iter(
        [
            "mask.tif BIGTIFF=YES",
            "mask.tif BIGTIFF=YES ENDIANNESS=BIG TILED=YES COMPRESS=DEFLATE",
            "mask.tif SPARSE_OK=YES TILED=YES",
            "mask.tif SPARSE_OK=YES TILED=YES COMPRESS=LZW -a_nodata 0",
            "mask.tif SPARSE_OK=YES TILED=YES -ot Float32 -scale 0 1 -9999 1 -a_nodata -9999",
            "mask.tif SPARSE_OK=YES TILED=YES NBITS=3 -scale 0 1 5 1 -a_nodata 5",
            "mask.tif COMPRESS=LZMA PREDICTOR=2 -ot Int16",
            "mask.tif NBITS=1 COMPRESS=CCITTRLE",
            "mask.tif NBITS=1 COMPRESS=CCITTFAX3",
            "mask.tif NBITS=1 COMPRESS=CCITTFAX3 TILED=YES",
            "mask.tif NBITS=1 COMPRESS=CCITTFAX4",
            "mask.tif NBITS=1 COMPRESS=CCITTFAX4 TILED=YES PHOTOMETRIC=MINISWHITE",
            "mask.tif PIXELTYPE=SIGNEDBYTE -scale 0 1 200 1",
            "mask.tif -of COG BLOCKSIZE=128",
            "mask.tif COMPRESS=LERC",
            "mask.tif COMPRESS=LERC_ZSTD TILED=YES SPARSE_OK=YES -ot Int16",
            "palette.vrt -expand rgb COMPRESS=LERC_DEFLATE INTERLEAVE=BAND",
            "palette.vrt -expand rgb COMPRESS=WEBP WEBP_LOSSLESS=YES TILED=YES",
            "palette.vrt",
            "palette.vrt NBITS=1 COMPRESS=LZW",
            "palette.vrt -expand rgb",
            "palette.vrt -expand rgb INTERLEAVE=BAND TILED=YES COMPRESS=DEFLATE",
            "palette.vrt -expand rgba COMPRESS=LZW PREDICTOR=2",
            "palette.vrt -expand rgb -of PNG",
            "palette.vrt -expand rgba -ot UInt16 -scale 0 255 0 65535 -of PNG",
            "palette.vrt -of PNG NBITS=2",
            "mask.tif -of PNG NBITS=1",
            "mask.tif -of PNG -a_nodata 0",
            "mask.tif -of PNG -ot UInt16",
            "mask.tif -of PNM",
            "mask.tif -of PNM -ot UInt16 -scale 0 1 255 256",
            "mask.tif -of AAIGrid -ot Float32",
        ]
        .map(String::from),
    );
    for codec in ["NONE", "DEFLATE", "LZW", "LZMA", "ZSTD", "PACKBITS"] {
        for blocks in ["", "BLOCKYSIZE=610", "TILED=YES", "TILED=YES BLOCKXSIZE=48 BLOCKYSIZE=80"] {
            layouts.push(format!("mask.tif COMPRESS={codec} {blocks}"));
        }
    }
    for (bits, whole) in [(2, "Byte"), (4, "Byte"), (7, "Byte"), (12, "UInt16"), (24, "UInt32")] {
        layouts.push(format!("mask.tif -ot {whole} NBITS={bits} ENDIANNESS=BIG"));
    }
    for layout in layouts {
        translate(&folder, &format!("{layout} layout.tif"));
        assert!(folder.letters("layout.tif") == expected, "{layout}");
    }
}

#[test]
#[ignore = "needs GDAL"]
fn every_type_of_height_gives_the_same_classes() {
    let folder = coast();
    let expected = folder.letters("mask.asc --crs 4326");
    let raised = "-scale 0 1 1000 1001";
    let mut types = Vec::new();
    for whole in ["Int16", "UInt16", "Int32", "UInt32", "Int64", "UInt64", "Float32", "Float64"] {
        types.extend([whole.into(), format!("{whole} COMPRESS=LZW PREDICTOR=2")]);
    }
    let others = ["Float32 NBITS=16", "UInt16 NBITS=11", "UInt32 NBITS=24", "UInt32 NBITS=29"];
    types.extend(others.map(String::from));
    for order in ["LITTLE", "BIG"] {
        for kind in &types {
            translate(
                &folder,
                &format!("heights.tif {raised} ENDIANNESS={order} -ot {kind} h.tif"),
            );
            assert!(folder.letters("h.tif --sea-level 1000.5") == expected, "{kind} {order}");
        }
    }
    for float in ["Float32", "Float64 TILED=YES", "Float32 NBITS=16"] {
        translate(&folder, &format!("heights.tif COMPRESS=ZSTD PREDICTOR=3 -ot {float} h.tif"));
        assert!(folder.letters("h.tif --sea-level 0") == expected, "{float}");
    }
    folder.run("gdalbuildvrt -separate bands.vrt heights.tif mask.tif");
    for interleave in ["PIXEL", "BAND"] {
        translate(&folder, &format!("bands.vrt INTERLEAVE={interleave} bands.tif"));
        assert_refused(&mut folder.terrain("classify bands.tif"), "2 bands; pick one with --band");
        assert!(folder.letters("bands.tif --band 2") == expected);
        assert!(folder.letters("bands.tif --band 1 --sea-level 0") == expected);
    }
}

#[test]
#[ignore = "needs GDAL"]
fn masks_and_alpha_bands_are_no_data() {
    let folder = coast();
    translate(&folder, "heights.tif -a_nodata 0 value.tif");
    let words = "--sea-level 0 --nodata land";
    let expected = folder.letters(&format!("value.tif {words}"));
    assert!(expected.contains('-'));
    for (name, layout) in [
        ("inside.tif", "-mask mask --config GDAL_TIFF_INTERNAL_MASK YES"),
        ("beside.tif", "-mask mask --config GDAL_TIFF_INTERNAL_MASK NO TILED=YES BLOCKXSIZE=48"),
        ("alpha.tif", "-b 1 -b mask ALPHA=YES"),
    ] {
        translate(&folder, &format!("value.tif -a_nodata none {layout} {name}"));
        assert!(folder.letters(&format!("{name} {words}")) == expected, "{name}");
    }
}

#[test]
#[ignore = "needs GDAL"]
fn jpeg_blocks_are_decoded_by_the_library() {
    let folder = coast();
    let expected = folder.letters("mask.tif");
    for layout in ["", "TILED=YES -b 1 -b 1 -b 1 PHOTOMETRIC=YCBCR"] {
        translate(
            &folder,
            &format!("mask.tif -scale 0 1 0 255 COMPRESS=JPEG JPEG_QUALITY=95 {layout} j.tif"),
        );
        assert!(folder.letters("j.tif --band 1 --sea-level 127") == expected, "{layout}");
    }
}

#[test]
#[ignore = "needs GDAL"]
fn gdal_shows_the_new_map_in_place_of_one_with_overviews_and_statistics() {
    let folder = coast();
    answer(&mut folder.terrain("classify mask.tif -o x.tif"));
    folder.run("gdaladdo -ro x.tif 2");
    folder.run("gdalinfo -stats x.tif");
    answer(&mut folder.terrain("classify mask.tif --only lake -o x.tif"));
    let info = folder.run("gdalinfo x.tif");
    assert!(!info.contains("Overviews") && !info.contains("STATISTICS"), "{info}");
}

#[test]
#[ignore = "needs GDAL"]
fn unsupported_files_are_named() {
    let folder = coast();
    for (layout, cause) in [("-ot CInt16", "complex samples"), ("-of JPEG", "a JPEG file")] {
        translate(&folder, &format!("mask.tif {layout} layout.tif"));
        assert_refused(&mut folder.terrain("classify layout.tif"), cause);
    }
}

#[test]
#[ignore = "needs GDAL"]
fn gdal_reads_our_cells_and_georeferencing() {
    let folder = coast();
    let info = |name| -> Value {
        serde_json::from_str(&folder.run(&format!("gdalinfo -json -proj4 {name}"))).unwrap()
    };
    for (name, layout) in [
        ("degrees.tif", ""),
        ("points.tif", "-mo AREA_OR_POINT=Point -co ENDIANNESS=BIG -co BIGTIFF=YES"),
        ("utm.tif", "-a_srs EPSG:32634 -a_ullr 500000 6100000 527000 6081700"),
        ("upside-down.tif", "-a_ullr 20 40 29 46.1"),
        ("degrees.asc", "-of AAIGrid"),
        ("national.asc", "-of AAIGrid -a_srs EPSG:3346 -a_ullr 500000 6100000 527000 6081700"),
        ("aux.png", "-of PNG"),
        ("world.png", "-of PNG -co WORLDFILE=YES"),
    ] {
        folder.run(&format!("gdal_translate {layout} mask.tif {name}"));
        answer(&mut folder.terrain(&format!("classify {name} -o out.tif")));
        let (theirs, ours) = (info(name), info("out.tif"));
        assert_eq!(theirs["cornerCoordinates"], ours["cornerCoordinates"], "{name}");
        assert_eq!(theirs["coordinateSystem"]["proj4"], ours["coordinateSystem"]["proj4"]);
        assert_eq!(ours["bands"][0]["noDataValue"], 0.0);
        assert_eq!(ours["bands"][0]["colorInterpretation"], "Palette");
    }
    answer(&mut folder.terrain("classify mask.tif -o out.png"));
    let number = |letter| "-OJEKRP".find(letter).map(|number| number as u8);
    let expected = Vec::from_iter(folder.letters("mask.tif").chars().filter_map(number));
    for name in ["out.tif", "out.png"] {
        folder.run(&format!("gdal_translate -of ENVI {name} cells.raw"));
        assert!(folder.read("cells.raw") == expected, "{name}");
    }
}
