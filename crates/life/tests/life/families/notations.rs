//! The ways to spell a rule of each family.

use gridwright_life::Rule;

use super::{rule, twins};
use crate::random::for_seeds;

#[test]
fn each_spelling_comes_out_as_gollys() {
    for (canonical, spellings) in [
        (
            "345/2/4",
            &[
                "B2/S345/4",
                "b2/s345/c4",
                "S345/B2/G4",
                "g4b2s345",
                "B2S345/C4",
                "345_2_4",
                "Star Wars",
            ][..],
        ),
        ("/2/3", &["B2/S/3", "B2/S/C3", "g3b2s", "Brian's Brain", " /2/3 "]),
        ("12/2-a/256", &["B2cekin/S12/256"]),
        ("1/13/3V", &["B13/S1V/3", "B13/S1/C3v", "g3b13s1v"]),
        ("34/2/5H:T9,8", &["34/2/5h:t9,8"]),
        ("//3", &["B/S/3"]),
        ("B3/S23", &["23/3/2"]),
        ("LifeHistory", &["B3/S23History", "lifehistory", "23/3 History"]),
        ("B36/S23Super:P9,9", &["HighLifeSuper:P9"]),
        ("B2/S34HHistory", &["b2s34hhistory"]),
        ("B/SVSuper", &["B/SVsuper"]),
        ("W30", &["w30", "W030"]),
        (
            "R5,C0,M1,S34..58,B34..45,NM",
            &["5,34,45,34,58", "r5, c2, m1, s34..58, b34..45, nm", "Bosco's Rule"],
        ),
        ("R5,C0,S33-57,B34-45", &["R5,C2,S33-57,B34-45,NM", "R5,C1,S40-57,33-39,B34-45"]),
        ("R2,C3,S,B1,3-4,N+:T4,30", &["R2,C3,S,B4,3,1,N+:T1,30"]),
        ("WireWorld", &["wireworld"]),
    ] {
        for spelling in spellings.iter().chain([&canonical]) {
            assert_eq!(rule(spelling).to_string(), canonical, "{spelling}");
            assert_eq!(rule(spelling), rule(canonical), "{spelling}");
        }
    }
}

#[test]
fn notations_of_one_rule_are_equal_and_families_are_not() {
    assert_eq!(rule("R5,C2,S33-57,B34-45"), rule("5,34,45,34,58"));
    assert_ne!(rule("LifeHistory"), rule("LifeSuper"));
    assert_eq!(rule("LifeSuper:T9,9").without_marks(), rule("Life:T9,9"));
}

#[test]
fn a_survival_count_that_no_live_cell_has_makes_no_other_rule() {
    for name in ["2,3,4,0,9", "R2,C0,M1,S0..0,B3..4,NM", "R2,C2,M1,S0,5,B3,NG", "R2,C2,M1,S0,B3,5"]
    {
        let rule: Rule = name.parse().unwrap();
        assert_eq!(rule.to_string().parse(), Ok(rule), "{name}");
    }
}

#[test]
fn a_random_rule_reads_back_from_its_name() {
    for_seeds(60, |rng| {
        for family in
            [twins::generations, twins::super_marks, twins::larger_than_life, twins::wolfram]
        {
            let original = family(rng).rule("");
            assert_eq!(rule(&original.to_string()), original);
        }
    });
}

#[test]
fn a_rule_that_cannot_be_run_is_refused_with_the_cause() {
    for (text, cause) in [
        ("23/3/257", "from 2 to 256 states"),
        ("23/3/1", "from 2 to 256 states"),
        ("23/03/4", "cannot have B0"),
        ("29/3/4", "cannot have 9 neighbours"),
        ("W31", "even numbers"),
        ("W256", "even numbers"),
        ("R501,C2,S1,B1", "from 1 to 500"),
        ("R51,C2,S1,B1,NG", "from 1 to 50"),
        ("R2,C257,S1,B1", "at most 256 states"),
        ("R2,C2,S1,B99", "cannot have 99 neighbours"),
        ("R2,C2,S3-1,B1", "`S3-1` has no place"),
        ("R2,C2,S1", "an R, an S and a B"),
        ("R2,C2,S1,B1,NQ", "the neighbourhood is one of"),
        ("R2,C2,S1,B1,N@89", "has 6 digits"),
        ("R1,C2,S1,B1,NW1111", "9 or 18 digits"),
        ("R1,C3,S1,B1,NW111101111,01", "each of the 3 states"),
        ("R2,C3,S1,B0", "only with two states"),
        ("R2,C2,S1,B1:K20*,20", "a plane, or on a torus"),
        ("JvN29", "von Neumann's rules are not built in"),
        ("LifeInvestigator", "Investigator rules are not built in"),
        ("No-Such-Rule", "No-Such-Rule.rule is not in"),
        ("../WireWorld", "expected a rule"),
    ] {
        let message = text.parse::<Rule>().unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn every_state_has_a_colour() {
    for name in ["/2/3", "//256", "LifeHistory", "LifeSuper", "WireWorld", "R2,C9,S1,B1"] {
        assert_eq!(rule(name).colors().unwrap().len(), usize::from(rule(name).states()));
    }
    assert_eq!(rule("345/2/4").colors().unwrap()[1..], [[255, 0, 0], [255, 128, 0], [255, 255, 0]]);
}
