//! The commands on rules of more than two states.

use std::fs;

use serde_json::{Value, json};

use crate::{assert_refused, gridwright};

const BLINKER: &str = "x = 3, y = 1, rule = LifeHistory\nACA!\n";
const COUNTER: &str =
    "@RULE Counter\n@TABLE\nn_states:4\nneighborhood:oneDimensional\nsymmetries:none\n1002\n2003\n";

fn summary(arguments: &[&str], pattern: &str) -> Value {
    let run = gridwright(["life"]).args(arguments).arg("--json").write_stdin(pattern).assert();
    serde_json::from_slice(&run.success().stderr("").get_output().stdout).unwrap()
}

#[test]
fn states_are_counted_only_where_there_are_more_than_two() {
    let marked = summary(&["run", "-g", "1"], BLINKER);
    assert_eq!(
        (&marked["population"], &marked["states"]),
        (&json!("3"), &json!({"1": "2", "2": "2", "3": "1"}))
    );
    assert_eq!(summary(&["run", "-g", "1", "--rule", "Life"], BLINKER).get("states"), None);
}

#[test]
fn info_compares_states_and_looks_past_marks() {
    for (pattern, fate, period) in [
        (BLINKER, "oscillates", json!(2)),
        ("x = 3, y = 3, rule = LifeSuper\n.I$2.I$3I!", "travels", json!(4)),
        ("x = 9, y = 9, rule = LifeHistory\n.A$2.A$3A6$9F!", "dies", json!(null)),
        ("x = 2, y = 2, rule = /2/3\nAB$AB!", "travels", json!(1)),
        ("x = 5, y = 3, rule = WireWorld\n.BAC$C3.C$.3C!", "oscillates", json!(8)),
        ("x = 3, y = 3, rule = R1,C2,S2-3,B3\nbo$2bo$3o!", "travels", json!(4)),
    ] {
        let info = summary(&["info"], pattern);
        assert_eq!((&info["fate"], &info["period"]), (&json!(fate), &period), "{pattern}");
    }
}

#[test]
fn a_rule_file_is_found_in_a_folder_or_named_as_missing() {
    let folder = tempfile::tempdir().unwrap();
    let (rules, cell) = (folder.path().to_str().unwrap(), "x = 1, y = 1, rule = Counter\nA!");
    let mut missing = gridwright(["life", "run", "-g", "2", "--rules", rules]);
    assert_refused(missing.write_stdin(cell), &format!("Counter.rule is not in {rules} or "));

    fs::write(folder.path().join("Counter.rule"), COUNTER).unwrap();
    assert_eq!(summary(&["run", "-g", "2", "--rules", rules], cell)["states"], json!({"3": "1"}));
    assert_eq!(
        summary(&["run", "-g", "1", "--rules", rules, "--rule", "Counter"], "o!")["states"],
        json!({"2": "1"})
    );
}
