//! Reading and writing pattern files.

use gridwright_life::{BigUint, Bounds, Compression, Control, Format, Pattern, ReadOptions};

use crate::random::{self, for_seeds, with_rule};
use crate::{pattern, text};

const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];
const GLIDERS: [&str; 5] = [
    "#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$\n3o!\n",
    "!Name: Glider\n.O\n..O\nOOO\n",
    "#Life 1.05\n#D Glider\n#N\n#P 0 0\n.*\n..*\n#P 0 2\n***\n",
    "#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2\n",
    "[M2] (golly 2.0)\n#R B3/S23\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n",
];

fn read(bytes: &[u8]) -> Result<Pattern, String> {
    Pattern::read(bytes, &ReadOptions::default()).map_err(|error| error.to_string())
}

#[test]
fn every_format_round_trips() {
    for_seeds(40, |rng| {
        let mut cells = random::scattered_soups(rng);
        cells.extend((0..rng.i64(0..700)).map(|x| (x - 300, 7)));
        let rule = random::map_name(&random::table(rng, true));
        let mut start = with_rule(&cells, &rule);
        start.advance(rng.u64(..3)).unwrap();
        let cells = start.cells().unwrap();
        for format in [Format::Rle, Format::Macrocell, Format::Life106, Format::Plaintext] {
            let mut bytes = Vec::new();
            start
                .write_with(
                    &mut bytes,
                    format,
                    [Compression::None, Compression::Gzip][rng.usize(..2)],
                    &Control::default(),
                )
                .unwrap();
            let (back, losses) = (read(&bytes).unwrap(), format.losses(&start));
            assert_eq!(back.rule() != start.rule(), losses.contains(&"rule"));
            assert_eq!(back.generation() != start.generation(), losses.contains(&"generation"));
            assert_eq!(back.cells().unwrap() != cells, losses.contains(&"position"));
            assert_eq!(text(&back, Format::Plaintext), text(&start, Format::Plaintext));
        }
    });
}

#[test]
fn far_patterns_and_their_notes_survive_rle_and_macrocell() {
    for (start, corner) in [
        ("bo$2bo$3o!", "250000000000000000000000000000"),
        ("3o$o$bo!", "-250000000000000000000000000000"),
    ] {
        let mut far = pattern(&format!("#N Far\n#O Somebody\n#C one\n#C   two\n{start}\nthree"));
        far.advance_with(&BigUint::from(10u8).pow(30), &Control::default()).unwrap();
        let rle = text(&far, Format::Rle);
        let header = format!("#CXRLE Pos={corner},{corner} Gen=1{}\n", "0".repeat(30));
        assert_eq!(
            rle,
            format!(
                "{header}#N Far\n#O Somebody\n#C one\n#C   two\n#C three\nx = 3, y = 3, rule = B3/S23\n{start}\n"
            )
        );
        assert_eq!(text(&pattern(&text(&pattern(&rle), Format::Macrocell)), Format::Rle), rle);
    }
}

#[test]
fn untidy_files_read_as_clean_ones() {
    for clean in GLIDERS {
        let utf16 = |bytes: fn(u16) -> [u8; 2]| {
            "\u{feff}".encode_utf16().chain(clean.encode_utf16()).flat_map(bytes).collect()
        };
        let untidy: [Vec<u8>; 12] = [
            clean.into(),
            clean.replace('\n', "\r\n").into(),
            clean.replace('\n', "\r").into(),
            clean.replace('\n', " \t\n  ").replacen("", "  ", 1).into(),
            clean.replace(' ', "\t").into(),
            format!("\u{feff}\n\n{clean}\n\n").into(),
            clean.trim_end().into(),
            clean.to_uppercase().into(),
            clean.to_lowercase().into(),
            [b"#C caf\xe9\n", clean.as_bytes()].concat(),
            utf16(u16::to_le_bytes),
            utf16(u16::to_be_bytes),
        ];
        for bytes in untidy {
            let cells = read(&bytes).map(|pattern| pattern.cells().unwrap());
            assert_eq!(cells, Ok(GLIDER.to_vec()), "{:?}", String::from_utf8_lossy(&bytes));
        }
    }
}

#[test]
fn rle_is_read_as_people_write_it() {
    for rle in [
        "x=3,y=3\nbo$2bo$3o",
        "x = 1, y = 1\nbob$2bo$3o2$! and some prose",
        "x = 3, y = 3\nbx$2by$2\nox!",
        "b o $ 2b o $ 3o !",
        "#R 0 -2\nx = 3, y = 5\n2$bo$2bo$3o!",
        "#P -10 0\n11bo$12bo$10b3o!",
        "x = 3, y = 3, rule = LifeHistory\nBA$.DC$E2A!",
    ] {
        assert_eq!(pattern(rle).cells().unwrap(), GLIDER, "{rle:?}");
    }
}

#[test]
fn a_rule_is_found_wherever_files_put_it() {
    for file in
        ["#r 23/36\no!", "#Life 1.05\n#R 23/36\n*", "[M2]\n#RB36/S23\n*$", "!Rule: HighLife\nO"]
    {
        assert_eq!(pattern(file).rule().to_string(), "B36/S23", "{file:?}");
    }
}

#[test]
fn a_pattern_with_no_position_is_centred_on_a_bounded_grid() {
    let options = ReadOptions { rule: "Life:T9,9".parse().ok(), ..ReadOptions::default() };
    for file in [GLIDERS[0], GLIDERS[1], "xq4_153", "bo$2bo$3o!"] {
        let bounds = Pattern::read(file.as_bytes(), &options).unwrap().bounds();
        assert_eq!(bounds, Some(Bounds::new(-1, -1, 3, 3)), "{file:?}");
    }
}

#[test]
fn bad_files_get_the_line_and_the_cause() {
    for (file, message) in [
        ("", "line 1: the file holds no pattern"),
        ("#C only\n#C comments\n", "line 2: the file holds no pattern"),
        ("hello world\n", "line 1: expected a pattern"),
        ("boo\n", "line 1: expected a pattern"),
        ("x = 3, y = 3\nbo$2bo$", "line 2: the file is cut short"),
        ("x = 3, y = 3\nbo$2bo$3", "line 2: the file is cut short"),
        ("x = 3, y = 3\nbo$2bo$o2", "line 2: the pattern is cut short"),
        ("x = 3, y = three\n3o!", "line 1: expected a header"),
        ("x = 3, y = 3\n\n99999999999999999999999o!", "line 3: a run count overflows"),
        ("x = 3, y = 3\n3o$2q!", "line 2: expected a count"),
        ("x = 3, y = 3\n.AB!", "line 2: a two-state rule has no state 2"),
        ("#C\nx = 3, y = 3, rule = /9/3\nAB!", "line 2: cannot run the rule `/9/3`"),
        ("x = 9, y = 1, rule = B3/S23:T4,4\n9o!", "does not lie inside the grid"),
        ("x = 1, y = 1\n999999999999999o!", "of memory"),
        (&"99999999999o48$".repeat(999), "of memory"),
        (".O\nO?O\n", "line 2: expected a row"),
        (" O\n  O\nOOO\n", "line 2: spaces in a row"),
        ("#Life 1.06\n1 2\n3\n", "line 3: expected a cell"),
        ("[M2]\n*$\n4 1 0 0 2\n", "line 3: node 2 is missing"),
        ("[M2]\n*$\n5 1 0 0 0\n", "line 3: node 1 has level 3"),
        ("[M2]\n*$\n4 1 0 0 0\n**$\n", "line 4: the file is cut short"),
        ("[M2]\n*$\n4 1 0", "line 3: expected a level"),
        ("[M2]\n*********$\n", "line 2: expected at most 8 rows"),
        ("xq4_15y", "cut short"),
    ] {
        let found = read(file.as_bytes()).unwrap_err();
        assert!(found.contains(message), "{file:?}: {found}");
    }
}

#[test]
fn a_gzip_file_that_is_cut_short_is_refused() {
    let mut bytes = Vec::new();
    pattern(GLIDERS[0])
        .write_with(&mut bytes, Format::Rle, Compression::Gzip, &Control::default())
        .unwrap();
    (2..bytes.len()).for_each(|end| assert!(read(&bytes[..end]).is_err(), "{end}"));
}

#[test]
fn comments_keep_their_bytes_but_no_control_characters() {
    let mut bytes = Vec::new();
    read(b"#C caf\xe9\x1b[2J\xc2\x9b!\no!").unwrap().write(&mut bytes, Format::Plaintext).unwrap();
    assert_eq!(bytes, b"!caf\xe9 [2J !\nO\n");
}

#[test]
fn rows_too_long_to_list_come_out_in_reading_order() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut cells: Vec<_> = (0..20_000).map(|at| (300 * at - 999, rng.i64(-40..40))).collect();
    let pattern = Pattern::from_cells(cells.clone()).unwrap();
    cells.sort_by_key(|&(x, y)| (y, x));
    assert_eq!(pattern.cells().unwrap(), cells);
}
