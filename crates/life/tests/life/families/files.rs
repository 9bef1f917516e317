//! States in RLE, macrocell and MCell.

use gridwright_life::{BigInt, Control, Format, Pattern, ReadOptions};

use super::{States, coloured, pattern_of, rule, states_of, twins};
use crate::random::{self, for_seeds};
use crate::{pattern, text};

#[test]
fn every_family_comes_back_from_both_formats() {
    for_seeds(12, |rng| {
        for family in [
            twins::generations,
            twins::super_marks,
            twins::larger_than_life,
            twins::table,
            twins::tree,
        ] {
            let (twin, cells) = (family(rng), random::scattered_soups(rng));
            let mut cells = coloured(rng, cells, twin.states);
            let long_run = rng.u16(1..twin.states) as u8;
            cells.extend((-30..rng.i64(0..400)).map(|x| ((x, 130), long_run)));
            let near = pattern_of(&cells, twin.rule(""));
            let far = near.shift(BigInt::from(3).pow(50), -7, &Control::default()).unwrap();
            for (start, format) in [&near, &far]
                .into_iter()
                .flat_map(|it| [(it, Format::Rle), (it, Format::Macrocell)])
            {
                let saved = text(start, format);
                assert_eq!(pattern(&saved), *start, "{saved}");
                assert_eq!(text(&pattern(&saved), format), saved);
            }
        }
    });
}

#[test]
fn states_are_written_in_gollys_letters() {
    let cells =
        States::from([((0, 0), 1), ((1, 0), 24), ((3, 0), 25), ((4, 0), 25), ((1, 2), 255)]);
    let start = pattern_of(&cells, rule("//256"));
    assert_eq!(
        text(&start, Format::Rle),
        "#CXRLE Pos=0,0\nx = 5, y = 3, rule = //256\nAX.2pA2$.yO!\n"
    );
    assert!(text(&start, Format::Macrocell).contains("\n1 0 0 1 24\n"));
    assert_eq!(Format::Plaintext.losses(&start), ["rule", "states"]);
    // A line may end anywhere, and the two-state letters still mean 0 and 1.
    assert_eq!(pattern("x = 5, y = 3, rule = //256\r\noXb2p\r\nA2$.y\nO!"), start);
}

#[test]
fn a_history_pattern_keeps_its_marks_and_counts_its_live_cells() {
    let file = "x = 4, y = 3, rule = LifeHistory\nBA$.DC$E2AB!";
    let marked = pattern(file);
    assert_eq!(marked.population(), 5u8.into());
    assert_eq!(
        (marked.bounds().unwrap().width, marked.occupied_bounds().unwrap().width),
        (3u8.into(), 4u8.into())
    );
    assert!(text(&marked, Format::Rle).ends_with(&format!("{file}\n")));

    let as_life = ReadOptions { rule: Some(rule("Life")), ..ReadOptions::default() };
    assert_eq!(Pattern::read(file.as_bytes(), &as_life).unwrap(), pattern("bo$2bo$3o!"));
    let walled = Pattern::read(&b"x = 2, y = 1, rule = LifeHistory\nAF!"[..], &as_life);
    assert!(walled.unwrap_err().to_string().contains("state 6 changes the evolution"));
}

#[test]
fn mcell_is_read_onto_its_board() {
    let file = "#MCell 4.20\n#GAME Generations\n#RULE 345/2/30\n#BOARD 10x6\n#WRAP 1\n#D Two rows\n#L A2.a\n#L B$2C\n";
    let read = pattern(file);
    assert_eq!(read.rule().to_string(), "345/2/30:T10,6");
    assert_eq!(states_of(&read), [((-2, -1), 1), ((1, -1), 26), ((-2, 0), 3), ((-1, 0), 3)].into());
    assert_eq!(Vec::from_iter(read.comments()), ["Two rows"]);
    // Without a rule it is Life, whose cells MCell colours by their age.
    assert_eq!(pattern("#MCell 4.20\n#L .A$..B$3C\n"), pattern("bo$2bo$3o!"));
}

#[test]
fn damage_is_refused_with_its_line() {
    for (file, message) in [
        ("x = 2, y = 2, rule = /2/3\nA$\nC!", "line 3: a rule of 3 states has no state 3"),
        ("x = 2, y = 2, rule = WireWorld\nA$\nD\n!", "line 3: a rule of 4 states has no state 4"),
        ("x = 2, y = 1, rule = //256\nyP!", "line 2: a rule of 256 states has no state 256"),
        ("x = 2, y = 1, rule = //256\np2A!", "line 2: expected a count, a state's letter"),
        ("x = 2, y = 1, rule = //256\nAp", "line 2: the pattern is cut short"),
        ("[M2]\n#R /2/3\n1 0 1 2 3\n", "line 3: a rule of 3 states has no state 3"),
        ("#MCell 4.20\n#L A?\n", "line 2: expected a count"),
        ("#MCell 4.20\n#L 2A3\n", "line 2: the pattern is cut short"),
        ("#MCell 4.20\n#BOARD wide\n", "line 2: expected `#BOARD 60x40`"),
        ("#MCell 4.20\n#RULE 9/9/9\n#L A\n", "line 2: cannot run the rule"),
    ] {
        let error = file.parse::<Pattern>().unwrap_err().to_string();
        assert!(error.starts_with(message), "{file:?}: {error}");
    }
}
