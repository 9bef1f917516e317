//! What a map gets with no options: its land, what lies past its edge, and its ocean.

use super::{Folder, ascii_grid};
use crate::{answer, assert_refused};

#[test]
fn a_band_round_the_earth_has_no_poles() {
    let summary = Folder::of_cases().summary("band360.asc");
    assert_eq!((&summary["counts"]["lake"], &summary["oceans"]), (&0.into(), &2.into()));
}

#[test]
fn a_pole_is_no_edge() {
    let folder = Folder::new();
    let land = |_, y| u8::from(y == 1);
    folder.write("earth.asc", ascii_grid((8, 4), ((-180.0, -90.0), 45.0), land));
    assert!(folder.letters("earth.asc").starts_with("EEEEEEEE\nRRRRRRRR\nOOOOOOOO"));
    assert_eq!(folder.summary("earth.asc --ocean edge")["oceans"], 2);
    assert_eq!(folder.summary("earth.asc --ocean none")["oceans"], 0);
}

#[test]
fn a_regional_map_is_no_island() {
    let folder = Folder::new();
    folder.write("map.asc", ascii_grid((4, 3), ((-30.0, 0.0), 0.1), |x, _| u8::from(x > 0)));
    assert_eq!(folder.letters("map.asc --crs 4326"), "ORKK\n".repeat(3));
    assert_eq!(folder.letters("map.asc"), "ORRR\nORKR\nORRR\n");
}

#[test]
fn a_mask_that_fits_the_earth_only_when_swapped_is_refused() {
    let folder = Folder::of_cases();
    assert_refused(&mut folder.terrain("classify wet-is-1.tif"), "give --water 1 or");
    assert_refused(&mut folder.terrain("classify wet-is-1.tif --sea-level 0"), "give --depth or");
    let right = folder.letters("wet-is-1.tif --water 1");
    assert!(right.starts_with('O') && right == folder.letters("wet-is-1.tif --depth"));
    assert!(folder.letters("wet-is-1.tif --land 1").starts_with('K'));
}

#[test]
fn depths_with_no_data_on_land_are_not_taken_for_heights() {
    let folder = Folder::new();
    // From the Atlantic into the Sahara.
    let depth = |x: usize, _| if x < 13 { (100 + x).to_string() } else { "nan".into() };
    folder.write("depths.asc", ascii_grid((30, 2), ((-29.0, 20.0), 1.0), depth));
    let words = "depths.asc --crs 4326 --nodata land";
    assert_refused(&mut folder.terrain(&format!("classify {words} --sea-level 0")), "--depth");
    assert_eq!(folder.summary(&format!("{words} --depth"))["oceans"], 1);
}

#[test]
fn our_own_outputs_read_back_as_the_same_sea() {
    let folder = Folder::of_cases();
    let sea = |words: &str| folder.letters(&format!("{words} --only ocean,bay"));
    let expected = sea("wet-is-1.tif --water 1");
    let all = ["", "--only ocean,bay", "--only coast,mountain,peninsula"];
    for (name, masks) in [("out.tif", &all[..]), ("out.png", &all), ("out.txt", &all[1..])] {
        for only in masks {
            answer(
                &mut folder.terrain(&format!("classify wet-is-1.tif --water 1 {only} -o {name}")),
            );
            assert_eq!(sea(name), expected, "{name} {only}");
        }
    }
}

#[test]
fn a_file_may_name_its_values() {
    let folder = Folder::new();
    folder.write("map.asc", ascii_grid((3, 1), ((0.0, 0.0), 1.0), |x, _| u8::from(x > 0)));
    let item = |key, text| format!(r#"<Metadata><MDI key="{key}">{text}</MDI></Metadata>"#);
    let names = |a, b| {
        format!("<CategoryNames><Category>{a}</Category><Category>{b}</Category></CategoryNames>")
    };
    for (band, water) in [
        (names("Land", "Open water"), "011"),
        (names("not water", "Water"), "011"),
        (names("", "Lakes and seas"), "011"),
        (names("non-land", "rest"), "100"),
        (names("no", "yes"), "100"),
        (item("standard_name", "sea_binary_mask"), "011"),
        (item("standard_name", "sea_area_fraction"), "011"),
        (item("standard_name", "land_binary_mask"), "100"),
        (item("standard_name", "sea_floor_depth_below_geoid"), "011"),
        (item("positive", "down"), "011"),
        (item("positive", "up") + "<Offset>-5</Offset>", "111"),
        (item("flag_values", "{1,0}") + &item("flag_meanings", "ocean land"), "011"),
    ] {
        let aux =
            format!(r#"<PAMDataset><PAMRasterBand band="1">{band}</PAMRasterBand></PAMDataset>"#);
        folder.write("map.asc.aux.xml", aux);
        assert_eq!(folder.letters("map.asc --only ocean,bay,lake").trim(), water, "{band}");
    }
}

#[test]
fn water_far_inland_is_a_lake_though_it_touches_the_edge() {
    let folder = Folder::new();
    // From the Black Sea to the Caspian.
    let land = |x, _| u8::from((4..11).contains(&x));
    folder.write("map.asc", ascii_grid((14, 1), ((37.0, 42.0), 1.0), land));
    assert_eq!(folder.letters("map.asc --crs 4326"), "OOOORKKKKKREEE\n");
    assert_eq!(folder.summary("map.asc --crs 4326 --ocean edge")["oceans"], 2);
    assert_eq!(folder.summary("map.asc --crs 4326 --ocean-at 50,42.5")["oceans"], 2);

    folder.write(
        "steppe.asc",
        ascii_grid((3, 3), ((70.0, 50.0), 0.1), |x, y| u8::from((x, y) != (1, 1))),
    );
    assert_eq!(folder.summary("steppe.asc --crs 4326")["counts"]["lake"], 1);
    assert_refused(&mut folder.terrain("classify steppe.asc"), "--ocean none");
    assert_eq!(folder.summary("steppe.asc --ocean none")["counts"]["lake"], 1);
}

#[test]
fn a_margin_of_no_data_can_be_nothing() {
    let folder = Folder::of_cases();
    let expected = "-------\n-OORER-\n-OORER-\n-------\n";
    assert_eq!(folder.letters("collar.asc --sea-level 1 --nodata none"), expected);
    let other_side =
        folder.letters("collar.asc --sea-level 1 --nodata none --ocean points --ocean-at 4.5,2");
    assert!(other_side.contains("-EERJR-"), "{other_side}");
}

#[test]
fn a_long_thin_fjord_or_strait_is_no_sliver() {
    let folder = Folder::new();
    let corner = ((0.0, 0.0), 1.0);
    let fjord = |x, y| u8::from(x >= if (60..62).contains(&y) { 190 } else { 60 });
    let channel = |x, y| u8::from((100..200).contains(&x) && !(68..72).contains(&y));
    folder.write("fjord.asc", ascii_grid((200, 120), corner, fjord));
    folder.write("channel.asc", ascii_grid((300, 140), corner, channel));
    let bays = folder.rows("fjord.asc --radius 25 --outside none", "bay");
    assert!(matches!(&bays[..], [bay] if (256.0..=260.0).contains(&bay["cells"])), "{bays:?}");
    let straits = folder.rows("channel.asc --radius 30 --outside none", "strait");
    // Of the channel's 400 cells, the discs at each mouth cover the first four with their tips.
    assert!(matches!(&straits[..], [it] if it["cells"] == 392.0), "{straits:?}");
}

#[test]
fn no_data_joins_what_it_acts_as() {
    let folder = Folder::of_cases();
    let sizes =
        |words: &str, kind| Vec::from_iter(folder.rows(words, kind).iter().map(|it| it["cells"]));
    assert_eq!(sizes("void_split.asc --sea-level 1 --nodata land", "island"), [4.0]);
    assert_eq!(sizes("void_split.asc --sea-level 1 --nodata water", "island"), [2.0, 2.0]);
    assert_eq!(sizes("void_split.asc --sea-level 1 --nodata none", "island"), [2.0, 2.0]);
    let lake = "void_split.asc --land 0 --nodata water";
    assert_eq!(sizes(lake, "lake"), [4.0]);
    assert_eq!(folder.summary(lake)["largest_lakes"][0]["cells"], 4);
}

#[test]
fn a_mask_keeps_no_data() {
    let folder = Folder::of_cases();
    let words = "void_split.asc --sea-level 1 --nodata land --only ocean";
    assert!(folder.letters(words).contains("100-001"));
    for name in ["x.tif", "x.png"] {
        answer(&mut folder.terrain(&format!("classify {words} -o {name}")));
        assert_eq!(folder.summary(&format!("{name} --nodata land"))["nodata"], 1);
    }
}
