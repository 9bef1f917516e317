//! Finding a rule file, and refusing a damaged one.

use std::fs;

use gridwright_life::{Engine, Format, Pattern, ReadOptions, Rule};

use super::states_of;
use crate::{advanced, pattern, text};

const HEAD: &str = "@TABLE\nn_states:5\nneighborhood:oneDimensional\nsymmetries:none\n";

/// A rule in which a lone cell of state 1 becomes `state`.
fn becomes(state: u8) -> String {
    format!("@RULE Mine\n{HEAD}1,0,0,{state}\n")
}

fn next_state(start: &Pattern) -> u8 {
    advanced(start, Engine::Auto, &[1]).get(0, 0)
}

#[test]
fn a_rule_is_found_in_the_pattern_then_beside_it_then_in_a_folder() {
    let [own, other] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let (file, cells) = (own.path().join("cell.rle"), "x = 1, y = 1, rule = Mine\nA!\n");
    let options = ReadOptions { rule_folders: vec![other.path().into()], ..ReadOptions::default() };
    let open = || Pattern::open_with(&file, &options);

    fs::write(&file, cells).unwrap();
    let missing = open().unwrap_err().to_string();
    assert!(missing.starts_with("line 1: cannot run the rule `Mine`"), "{missing}");
    assert!([&own, &other].iter().all(|folder| missing.contains(folder.path().to_str().unwrap())));

    fs::write(other.path().join("Mine.rule"), becomes(2)).unwrap();
    assert_eq!(next_state(&open().unwrap()), 2);
    fs::write(own.path().join("Mine.rule"), becomes(3)).unwrap();
    assert_eq!(next_state(&open().unwrap()), 3);
    assert!(!text(&open().unwrap(), Format::Rle).contains("@RULE"));
    fs::write(&file, format!("{cells}\n{}", becomes(4))).unwrap();
    assert_eq!(next_state(&open().unwrap()), 4);
    assert!(text(&open().unwrap(), Format::Rle).ends_with(&becomes(4)));

    let by_path = Rule::find(&format!("{}/Mine.rule:T5,5", other.path().display()), &[]).unwrap();
    assert_eq!(by_path.to_string(), "Mine:T5,5");
    assert_eq!(next_state(&pattern("o!").with_rule(by_path).unwrap()), 2);
}

#[test]
fn a_files_extension_may_be_in_capitals() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Loud.RULE");
    fs::write(&path, becomes(2)).unwrap();
    assert_eq!(Rule::find(path.to_str().unwrap(), &[]).unwrap().to_string(), "Loud");
}

#[test]
fn a_section_beats_a_nickname_and_is_read_back() {
    let section = becomes(2).replace("Mine", "Maze");
    let start: Pattern = format!("x = 2, y = 1, rule = Maze\nAB!\n{section}").parse().unwrap();
    for format in [Format::Rle, Format::Macrocell] {
        let mut file = Vec::new();
        start.write(&mut file, format).unwrap();
        assert_eq!(String::from_utf8(file).unwrap().parse::<Pattern>().unwrap().get(1, 0), 2);
    }
    assert!("x = 2, y = 1, rule = Maze\nAB!".parse::<Pattern>().is_err());
}

#[test]
fn a_file_beats_a_nickname() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("Maze.rule"), becomes(2)).unwrap();
    assert_eq!(Rule::find("Maze", &[folder.path().into()]).unwrap().states(), 5);
    assert_eq!(Rule::find("Maze", &[]).unwrap().to_string(), "B3/S12345");
}

#[test]
fn a_file_reads_alike_however_it_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let clean = format!("{}@COLORS\n2 1 2 3 dark\n", becomes(2));
    let loose = clean.replace("1,0,0,2", "  1002 # no commas").replace(':', ": ");
    let utf16 =
        Vec::from_iter(format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes));
    let saved = [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        format!("\u{feff}\n{clean}"),
        loose,
    ];
    let find = |bytes: &[u8]| {
        fs::write(folder.path().join("Mine.rule"), bytes).unwrap();
        Rule::find("Mine", &[folder.path().into()]).unwrap()
    };
    for bytes in saved.map(String::into_bytes).into_iter().chain([utf16]) {
        let rule = find(&bytes);
        assert_eq!((rule, rule.colors().unwrap()[2]), (find(clean.as_bytes()), [1, 2, 3]));
    }
}

#[test]
fn wireworld_needs_no_file() {
    let wire =
        advanced(&pattern("x = 4, y = 3, rule = WireWorld\n.A$BA2C$.A!"), Engine::Auto, &[1]);
    assert_eq!(Vec::from_iter(states_of(&wire).into_values()), [3, 2, 2, 2, 3, 3]);
    assert_eq!(
        advanced(&pattern("x = 3, y = 2, rule = WireWorld\nAC$A!"), Engine::Auto, &[1]).get(1, 0),
        1
    );
}

fn refusal(rule: &str) -> String {
    format!("x = 1, y = 1, rule = Mine\nA!\n@RULE Mine\n{rule}")
        .parse::<Pattern>()
        .unwrap_err()
        .to_string()
}

#[test]
fn a_damaged_rule_is_refused_with_its_line_and_cause() {
    let tree = "@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n1 0 1\n2 0 0\n3 1 1\n4 2 2\n";
    for (rule, message) in [
        ("@COLORS\n".into(), "line 3: the rule has no @TABLE and no @TREE"),
        ("@TABLE\nn_states:1".into(), "line 5: n_states is from 2 to 256"),
        ("@TABLE\nneighborhood:Margolus".into(), "line 5: the neighborhood is vonNeumann"),
        (
            "@TABLE\nneighborhood:vonNeumann\nsymmetries:rotate8".into(),
            "line 6: this neighborhood has no symmetries `rotate8`",
        ),
        ("@TABLE\nn_states:3\n1,0,0,1".into(), "line 6: a table starts with"),
        (format!("{HEAD}\n1,0,0"), "line 9: expected a transition of 4 states"),
        (format!("{HEAD}1,0,0,5"), "line 8: the rule has no state 5"),
        (format!("{HEAD}1,a,0,1"), "line 8: `a` is no state and no variable"),
        (format!("{HEAD}var a={{}}"), "line 8: expected a variable"),
        (
            format!("{HEAD}var a={{1,2}}\n1,0,0,a"),
            "line 9: the next state, `a`, is none of the inputs",
        ),
        (format!("{HEAD}0,0,0,1"), "line 4: empty space must stay empty"),
        (tree.into(), "line 11: the tree has 4 nodes, and num_nodes says 5"),
        (format!("{tree}5 3"), "line 12: expected a level and 2 numbers"),
        (format!("{tree}5 3 2"), "line 12: node 2 is no earlier node of level 4"),
        (format!("{tree}1 0 2"), "line 12: the rule has no state 2"),
        (format!("{tree}1 0 0"), "line 12: the last node is the root"),
    ] {
        assert!(refusal(&rule).starts_with(message), "{rule:?}: {}", refusal(&rule));
    }
}

#[test]
fn a_table_that_expands_too_far_is_refused() {
    let every = Vec::from_iter((0..256).map(|state| state.to_string())).join(",");
    let variables =
        String::from_iter("abcd".chars().map(|name| format!("var {name}={{{every}}}\n")));
    let rule = format!(
        "@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:none\n{variables}1,a,b,c,d,a,b,c,d,2"
    );
    assert!(refusal(&rule).starts_with("line 12: the table is too large"), "{}", refusal(&rule));
}

#[test]
fn every_state_is_read_back_under_a_nickname() {
    let section = "@RULE Maze\n@TABLE\nn_states:256\nneighborhood:Moore\nsymmetries:none\n";
    let read = |runs: &str| format!("x = 0, y = 0, rule = Maze\n{runs}!\n{section}").parse();
    let empty: Pattern = read("").unwrap();
    // The letter of 15 is also a two-state file's, in capitals.
    for state in (1..=u8::MAX).filter(|&state| state != 15) {
        let (mut start, mut file) = (empty.clone(), Vec::new());
        (0..2).for_each(|x| start.set(x, 0, state).unwrap());
        start.write(&mut file, Format::Rle).unwrap();
        assert_eq!(String::from_utf8(file).unwrap().parse::<Pattern>().unwrap(), start);
    }
    assert_eq!(read("O.O").unwrap().get(2, 0), 15);
    assert!(read("BO").unwrap_err().to_string().contains("two-state rule has this name"));
    let capitals: Pattern = "X = 2, Y = 1, RULE = MAZE\nBO!".parse().unwrap();
    assert_eq!(capitals.cells().unwrap(), [(1, 0)]);
}

#[test]
fn an_embedded_rule_may_hold_fences_and_control_characters() {
    let table = "@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n";
    let read = |about: &str, lines: &str| {
        format!("x = 1, y = 1, rule = Odd\nA!\n@RULE Odd\n{about}\n{table}{lines}\n").parse()
    };
    for about in ["```\ngolly\n```", "Use\n~~~", "See [code]this[/code]", "\x1b[31mRed\x0c"] {
        let mut pattern: Pattern = read(about, "1,0,0,0,0,2\x0c").unwrap();
        pattern.advance(1).unwrap();
        assert_eq!(pattern.get(0, 0), 2);
        for format in [Format::Rle, Format::Macrocell] {
            let mut file = Vec::new();
            pattern.write(&mut file, format).unwrap();
            assert!(!file.contains(&0x1b));
            assert_eq!(String::from_utf8(file).unwrap().parse::<Pattern>().unwrap(), pattern);
        }
    }
    // It is saved as a space, so it has to be read as one.
    assert!(read("", "var a\x01b={0,1}\n1,0,0,0,0,2").is_err());
}
