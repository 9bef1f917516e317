//! Naming what a pattern does.

use gridwright_life::{Control, Fate};

use crate::pattern;

pub const GOSPER_GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

fn fate(text: &str, generations: u64) -> Fate {
    pattern(text).fate(Some(generations), &Control::default()).unwrap()
}

#[test]
fn well_known_objects_get_their_catagolue_names() {
    for (rle, words, period, speed, apgcode) in [
        ("2o$2o!", "still", 1, None, "xs4_33"),
        ("2o$o!", "still after 1 generation", 1, None, "xs4_33"),
        ("b2o$o2bo$b2o!", "still", 1, None, "xs6_696"),
        ("2o$obo$2bo$2b2o!", "still", 1, None, "xs7_178c"),
        ("3o!", "oscillates", 2, None, "xp2_7"),
        ("10o!", "oscillates after 2 generations", 15, None, "xp15_4r4z4r4"),
        ("bo2bo$o$o3bo$4o!", "travels", 4, Some("c/2 orthogonal"), "xq4_6frc"),
        (
            "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401",
            "oscillates",
            3,
            None,
            "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401",
        ),
        ("2o43b2o$2o43b2o!", "still", 1, None, "xs8_33yzy033"),
    ] {
        let fate = fate(rle, 100);
        assert_eq!(fate.to_string(), words, "{rle}");
        let Fate::Repeats(cycle) = fate else { panic!("{rle}") };
        assert_eq!((cycle.period, cycle.speed().as_deref()), (period, speed), "{rle}");
        assert_eq!(cycle.apgcode.as_deref(), Some(apgcode));
        assert_eq!(self::fate(apgcode, 100).kind(), words.split(' ').next().unwrap());
    }
}

#[test]
fn the_limit_is_exact() {
    let diehard = "6bo$2o$bo3b3o!";
    assert_eq!(fate(diehard, 130), Fate::Dies { after: 130 });
    assert_eq!(fate(diehard, 129), Fate::Unknown { within: 129 });
    assert_eq!(fate(GOSPER_GUN, 300), Fate::Unknown { within: 300 });
}

#[test]
fn a_glider_on_a_torus_repeats_when_it_is_back() {
    let Fate::Repeats(cycle) = fate("x = 3, y = 3, rule = B3/S23:T10,10\nbo$2bo$3o!", 100) else {
        panic!()
    };
    assert_eq!((cycle.period, cycle.displacement, cycle.apgcode), (40, (0, 0), None));
}
