//! Letter maps.

use fastrand::Rng;
use gridwright_base::Control;
use gridwright_terrain::{BitGrid, Error, Rules, letters};

use crate::classify::{self, classes};
use crate::maps;

fn read(text: &[u8]) -> Result<BitGrid, Error> {
    letters::read(text, letters::ANY, &Control::default())
}

#[test]
fn maps_and_classes_are_written_as_lines() {
    let random = &mut Rng::with_seed(1);
    for _ in 0..50 {
        let land = maps::any(random);
        let mut text = Vec::new();
        letters::write_land(&land, &mut text).unwrap();
        assert_eq!(read(&text).unwrap(), land);

        let classes = classes(&land, &Rules::default());
        text.clear();
        letters::write_classes(&classes, &mut text).unwrap();
        let expected = classify::letters(&classes);
        let lines = expected.chunks(land.shape().width).map(|row| [row, b"\n"].concat());
        assert_eq!(text, lines.collect::<Vec<_>>().concat());
    }
}

#[test]
fn untidy_maps_read_as_clean_ones() {
    let clean = read(b"SVV\nVSS\n").unwrap();
    for untidy in ["svv vss", "\u{feff}#..\r\n\r\n.## \t"] {
        assert_eq!(read(untidy.as_bytes()).unwrap(), clean);
    }
}

#[test]
fn faults_name_their_line_and_cause() {
    for (text, fault) in [
        (" \n", "line 1: the map is empty"),
        ("SV\nSVV", "line 2: expected a row of 2 letters, found one of 3"),
        ("SV\n\nSé", "found `é` in column 2"),
        ("S V\nV S", "line 2: white space separates rows"),
    ] {
        let message = read(text.as_bytes()).unwrap_err().to_string();
        assert!(message.contains(fault), "{message}");
    }
}
