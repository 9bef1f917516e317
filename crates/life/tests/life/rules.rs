//! Spelling rules.

use gridwright_life::Rule;

use crate::random::{self, for_seeds};

fn canonical(spelling: &str) -> String {
    spelling.parse::<Rule>().unwrap_or_else(|error| panic!("{error}")).to_string()
}

#[test]
fn spellings_in_use_have_one_canonical_form() {
    let conway = [
        "B3/S23",
        "b3/s23",
        "23/3",
        "s23/b3",
        "B3S23",
        "S23B3",
        "B3_S23",
        " B3 / S32 ",
        "Life",
        "Conway's Life",
        "B3/S23:T0,0",
    ];
    conway.iter().for_each(|spelling| assert_eq!(canonical(spelling), "B3/S23"));
    for (spelling, expected) in [
        ("HighLife", "B36/S23"),
        ("Day & Night", "B3678/S34678"),
        ("tlife", "B3/S2-i34q"),
        ("B234", "B234/S"),
        ("/2", "B2/S"),
        ("b2/s013v", "B2/S013V"),
        ("34/2H", "B2/S34H"),
        ("B2nic/S", "B2cin/S"),
        ("B2ceikn/S12", "B2-a/S12"),
        ("B4-qjrtwz/S", "B4aceikny/S"),
        ("B2-aceikn3/S", "B3/S"),
        ("MAPHmlphg==", "B2/S013V"),
        ("Life:t30", "B3/S23:T30,30"),
        ("Life:K10,20", "B3/S23:K10,20*"),
        ("Life:K10*+3,20", "B3/S23:K10*+1,20"),
        ("Life:T30,20-22", "B3/S23:T30,20-2"),
    ] {
        assert_eq!(canonical(spelling), expected, "{spelling}");
    }
}

#[test]
fn the_canonical_form_names_the_same_rule() {
    for_seeds(100, |rng| {
        let spelling =
            format!("{}:{}", random::map_name(&random::table(rng, true)), random::grid(rng).0);
        assert_eq!(canonical(&spelling).parse::<Rule>(), spelling.parse());
    });
}

#[test]
fn a_misspelled_rule_is_refused_with_the_cause() {
    for (spelling, cause) in [
        ("B3/B23", "expected a rule"),
        ("", "expected a rule"),
        ("B39/S23", "9 neighbours"),
        ("B5/S2V", "5 neighbours"),
        ("B1a/S", "no arrangement 'a'"),
        ("B2o/S2mH", "eight-cell"),
        ("MAPAAAA", "base64"),
        ("Life:S10,20", "sides are equal"),
        ("Life:T10+1,20+1", "one pair"),
        ("Life:K0,5", "infinite"),
        ("Life:T3000000000", "2,000,000,000"),
    ] {
        let message = spelling.parse::<Rule>().unwrap_err().to_string();
        assert!(message.contains(spelling) && message.contains(cause), "{message}");
    }
}
