//! Patterns as they are pasted from forums, chats, spreadsheets and the web.

use std::num::NonZeroUsize;
use std::path::Path;

use gridwright_life::{Control, Error, Pattern, ReadOptions, Rule};

use crate::{ENGINES, advanced, pattern};

const RLE: &str = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!";
/// A glider at the origin in each format.
const GLIDERS: [&str; 12] = [
    RLE,
    "#N Glider\n#C [[ THUMBNAIL ]]\nx = 3, y = 3\nbo$2bo$\n3o\n!",
    "x = 3, y = 3, rule = B3/S23 bo$2bo$ 3o!",
    "bo$2bo$3o!",
    ".O\n..O\nOOO",
    ".*.\n..*\n***",
    ".#.\n..#\n###",
    "010\n001\n111",
    "0,1,0\n0,0,1\n1,1,1",
    "1 0\n2 1\n0 2\n1 2\n2 2",
    "#Life 1.05\n#P 0 0\n.*\n..*\n***",
    "[M2] (golly 2.0)\n#R B3/S23\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2",
];

fn glider() -> Pattern {
    pattern("bo$2bo$3o!")
}

fn case(name: &str) -> Result<Pattern, Error> {
    Pattern::open(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/files").join(name))
}

fn picked(text: &str, pick: usize) -> Result<Pattern, Error> {
    Pattern::read(
        text.as_bytes(),
        &ReadOptions { pick: NonZeroUsize::new(pick), ..ReadOptions::default() },
    )
}

#[test]
fn every_format_is_found_in_every_wrapping() {
    for clean in GLIDERS {
        let quoted = |mark: &str| format!("{mark}{}", clean.replace('\n', &format!("\n{mark}")));
        for pasted in [
            format!("[code]\n{clean}\n[/code]"),
            format!("[quote=\"Bob\" post_id=1]See:[CODE]{clean}[/CODE]Nice![/quote]"),
            format!("```rle\n{clean}\n```\n"),
            format!("# Title\n\nSome words.\n\n~~~\n{clean}\n~~~\n\n***\nThe end"),
            format!("<pre><code class=\"x\">{}</code></pre>", clean.replace('\n', "<br>\n")),
            quoted("> "),
            format!("On Monday, Bob wrote:\n{}\n\nThanks, that is 1 of 2.", quoted("> > ")),
            format!("Bob\nI found this today:\nCode: Select all\n{clean}\nWhat is it?\n-- \nAlice"),
            clean.replace(' ', "\u{a0}").replace('\n', "\u{200b}\n"),
            format!("{clean}\n\0\0\0\0"),
        ] {
            assert_eq!(
                pasted.parse::<Pattern>().map_err(|error| error.to_string()),
                Ok(glider()),
                "{pasted:?}"
            );
        }
    }
}

#[test]
fn grids_are_read_as_programs_and_people_write_them() {
    for text in [
        ". # .\n. . #\n# # #",
        ". O .\n. . O\nO O O",
        "0 1 0\n0 0 1\n1 1 1",
        "0;1;0\r\n0;0;1\r\n1;1;1\r\n",
        "\t1\t\n\t\t1\n1\t1\t1\n",
        "Glider,,\n,,\n,1,0\r\r\n0,0,1\r\r\n1,1,1",
        ",1,\n,,1\n1,1,1",
        "\"0\",\"1\",\"0\"\n\"0\",\"0\",\"1\"\n\"1\",\"1\",\"1\"",
        "[[0. 1. 0.]\n [0. 0. 1.]\n [1. 1. 1.]]",
        "[[0, 1, 0], [0, 0, 1], [1, 1, 1]]",
        "[\n  [0,1,0],\n  [0,0,1],\n  [1,1,1]\n]",
        "0.0e+00 1.0e+00 0.0e+00\n0.0e+00 0.0e+00 1.0e+00\n1.0e+00 1.0e+00 1.0e+00",
        "x,y\n1,0\n2,1\n0,2\n1,2\n2,2",
        "! dblife\n.O\n2.O\n3O\n! end",
        "#####\n#####\n#N Glider\nx = 3, y = 3\nbo$2bo$3o!",
        "####\n.O\n..O\n#\nOOO",
        "Try `bo$2bo$3o!` some time",
        "Here it is: x = 3, y = 3, rule = Conway's Life bo$2bo$3o! Enjoy",
        "#N Glider #C From a chat x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
        "x = 3, y = 3 bo$2bo$3o!",
        "It is xq4_153, which moves:\nx = 3, y = 3\nbo$2bo$3o!\nLike this:\n.*\n..*\n***\n1 2",
    ] {
        assert_eq!(
            text.parse::<Pattern>().map_err(|error| error.to_string()),
            Ok(glider()),
            "{text:?}"
        );
    }
    for block in ["##\n##", "A block:\n##\n##\nIt stays.", "11\n11", "[[1, 1], [1, 1]]"] {
        assert_eq!(pattern(block), pattern("xs4_33"), "{block:?}");
    }
    assert_eq!(pattern("###\n#..\n.#."), pattern("3o$o$bo!"));
}

#[test]
fn bare_runs_may_wrap_before_their_first_row_ends() {
    for row in ["bo".into(), "2bo".into(), "bo".repeat(500)] {
        assert_eq!(pattern(&format!("{row}\n$3o!")), pattern(&format!("{row}$3o!")));
    }
}

#[test]
fn a_rule_outside_the_header_is_not_lost() {
    for text in
        ["Rule: HighLife\n3o!", "= 3, y = 1, rule = B36/S23\n3o!", "x = 3, y = 1\n#r 23/36\n3o!"]
    {
        assert_eq!(pattern(text).rule().to_string(), "B36/S23", "{text:?}");
    }
}

#[test]
fn prose_alone_and_damaged_pictures_are_refused() {
    for text in [
        "Hello, Bob. Is x = 3, y = 4 too far?\nIt costs $5, or 10$",
        "A list:\n***\nand a rule\n* * *\n...\n1.\nboo!",
        "Chapter\n1 2\nThe end",
        "# Heading\n#\n#\n",
        "```\nfn main() {}\n```",
        "-O-\n--O\nOOO",
        "Look:\nO?O\n..O\nOOO",
        ".O.\n..O\n@@@",
        ",0,1,2\n0,0,1,0\n1,0,0,1\n2,1,1,1",
        "NaN,1,0\n0,0,1\n1,1,1",
        "#N/A,1,0\n0,0,1\n1,1,1",
        "010\n\n001\n111",
        "0 2 0\n0 1 1\n1 1 1",
        "0,1,0\n0,0,1\n1,1,1,1",
        "0,1\n1,0\n1,1",
        ".#.\n..O\n###",
        "O O\nO O",
        ".*\n..*\nstray words\n***",
        "[M2]\n*$\n4 1 0 0 0\nstray words\n5 2 0 0 0",
        "#MCell 4.20\n#L .A$\nstray words\n#L ..A$3A",
        "```\nx = 3, y = 3\nbo$2bo$\n```",
    ] {
        assert!(text.parse::<Pattern>().is_err(), "{text:?}");
    }
}

#[test]
fn of_several_patterns_one_must_be_picked() {
    for first in GLIDERS {
        for between in ["\nAnd then:\n", "\n```\n```\n"] {
            let text = format!("```\n{first}{between}#N Second\nx = 3, y = 1, rule = B36/S23\n3o!");
            assert!(matches!(picked(&text, 0), Err(Error::WhichPattern { count: 2 })), "{text:?}");
            let [one, two] = [1, 2].map(|pick| picked(&text, pick).unwrap());
            assert_eq!(
                (&one, two.population(), two.name().unwrap()),
                (&glider(), 3u8.into(), "Second".into())
            );
            assert!(one.name().is_none_or(|name| name == "Glider"));
            assert!(matches!(picked(&text, 3), Err(Error::WhichPattern { count: 2 })));
        }
    }
    for text in [
        "3o! 2o$2o!",
        "xs4_33\nxq4_153",
        "xs4_33 or xq4_153?",
        "!Name: A\nOOO\n!Name: B\nOO\nOO",
        "3o!\n```\nOO\nOO\n```",
    ] {
        assert!(matches!(picked(text, 0), Err(Error::WhichPattern { count: 2 })), "{text:?}");
    }
    let illustrated = format!("{RLE}\n#C Later it looks like this:\nx = 3, y = 1\n3o!");
    let first = pattern(&illustrated);
    assert_eq!((&first, first.unread_patterns(), first.comments().count()), (&glider(), 1, 1));
    assert_eq!(picked(&illustrated, 2).unwrap(), pattern("3o!"));
    assert_eq!(picked(&format!("x = 1, y = 2, rule = B9\no$\no!\n{RLE}"), 2).unwrap(), glider());
    assert_eq!(
        pattern(&format!("[quote][code]{RLE}[/code][/quote]Yes:[code]{RLE}[/code]")),
        glider()
    );
}

#[test]
fn a_catagolue_address_gives_its_object_and_rule() {
    let expected = pattern("xq4_153").with_rule("B36/S23".parse().unwrap()).unwrap();
    for address in [
        "https://catagolue.hatsya.com/object/xq4_153/b36s23",
        "catagolue.hatsya.com/object/xq4_153/b36s23/#comments",
        "http://catagolue.appspot.com/object?apgcode=xq4_153&rule=b36s23",
        "xq4_153/b36s23",
    ] {
        assert_eq!(Pattern::open(address).unwrap(), expected, "{address}");
        assert_eq!(pattern(&format!("See [this]({address}).")), expected, "{address}");
    }
    let refusal = |address| Pattern::open(address).unwrap_err().to_string();
    assert!(
        refusal("https://catagolue.hatsya.com/object/yl144_1_16_afb5/b3s23").contains("apgcode")
    );
    assert!(matches!(Pattern::open("no/folder/xq4_153"), Err(Error::Io(_))));
}

#[test]
fn files_that_were_once_misread() {
    for name in [
        "code_tags.txt",
        "one_line.txt",
        "web_spaces.rle",
        "hashes.txt",
        "numbers.csv",
        "padded.rle.gz",
        "blank-line.lif",
    ] {
        assert_eq!(case(name).unwrap(), glider(), "{name}");
    }
    assert_eq!(case("dblife.l").unwrap(), pattern("2bo$obo$b2o!"));
    assert_eq!(case("late-rule.rle").unwrap().rule(), &Rule::CONWAY);
    assert!(matches!(case("two_patterns.txt"), Err(Error::WhichPattern { count: 2 })));
    for engine in ENGINES {
        let after = advanced(&case("hex-map.rle").unwrap(), engine, &[1]);
        assert_eq!(after.cells().unwrap(), [(0, -1), (0, 0)]);
    }
}

#[test]
fn a_timeline_opens_at_the_generation_that_it_states() {
    let text = include_str!("../files/timeline.mc");
    let first = pattern(&text.replace("#G 8", "#G 0"));
    for generation in [0u8, 4, 8] {
        let frame = pattern(&text.replace("#G 8", &format!("#G {generation}")));
        let moved = first.shift(generation / 4, generation / 4, &Control::default()).unwrap();
        assert_eq!(
            (frame.generation(), frame.population(), &frame),
            (&generation.into(), 5u8.into(), &moved)
        );
    }
    let cut = &text[..text.find("#FRAME 2").unwrap()];
    assert!(cut.parse::<Pattern>().unwrap_err().to_string().contains("cut short"));
}

#[test]
fn every_alias_is_its_rule() {
    let mut known = 0;
    for (name, rule) in
        include_str!("../../src/rule/aliases.tsv").lines().filter_map(|line| line.split_once('\t'))
    {
        // An installed rule file of the same name comes first.
        if !Path::new(&format!("/usr/share/golly/Rules/{name}.rule")).exists() {
            assert_eq!(name.parse::<Rule>().ok(), rule.parse().ok(), "{name}");
            known += usize::from(name.parse::<Rule>().is_ok());
        }
    }
    assert!(known > 400, "{known}");
    for (name, rule) in [
        ("day & night", "B3678/S34678"),
        ("Pedestrian_Life:T9", "B38/S23:T9,9"),
        ("Conway--", "B3/S2-ei3"),
        ("conway", "B3/S23"),
    ] {
        assert_eq!(name.parse::<Rule>().unwrap().to_string(), rule);
    }
}

#[test]
fn files_of_the_first_release_open() {
    for row in include_str!("../files/released/expected.tsv").lines().skip(1) {
        let (name, expected) = row.split_once('\t').unwrap();
        let start = case(&format!("released/{name}")).unwrap();
        let later = advanced(&start, ENGINES[2], &[9]);
        assert_eq!(
            format!("{}\t{}\t{}", start.generation(), start.population(), later.population()),
            expected
        );
    }
}

#[test]
fn a_comment_of_hashes_alone_does_not_take_the_position() {
    for comment in ["#", "#\n# A glider\n#", "########"] {
        for (tag, cells) in [("#CXRLE Pos=-11,-2", RLE), ("#P -11 -2", ".O\n..O\nOOO")] {
            let bounds = pattern(&format!("{tag}\n{comment}\n{cells}")).bounds().unwrap();
            assert_eq!((bounds.x, bounds.y), ((-11).into(), (-2).into()), "{tag} {comment}");
        }
    }
}
