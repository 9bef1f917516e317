//! `validate`, `gen` and `package`.

use std::fs;

use super::{PROBLEMS, contest, example};
use crate::{answer, assert_refused};

#[test]
fn examples_and_generated_inputs_are_valid_until_they_are_untidy() {
    for problem in PROBLEMS {
        let generated = answer(&mut contest(["gen", problem, "--seed", "7", "--size", "small"]));
        for input in [&generated, &example(problem)[0]] {
            let validate = || contest(["validate", problem]);
            assert!(answer(validate().write_stdin(input.as_str())).starts_with("valid: "));
            let windows = input.replace('\n', "\r\n");
            assert_refused(validate().write_stdin(windows), "standard input: line 1: expected a");
        }
    }
}

#[test]
fn an_unknown_shape_is_answered_with_the_known_ones() {
    assert_refused(&mut contest(["gen", "life", "--shape", "well"]), "shapes are soup, border");
}

#[test]
fn a_package_holds_the_example_and_spares_other_files() {
    let folder = tempfile::tempdir().unwrap();
    for problem in PROBLEMS {
        answer(contest(["package", problem, "-o", problem]).current_dir(&folder));
        let sample = |it| folder.path().join(format!("{problem}/data/sample/1.{it}"));
        let sample = ["in", "ans"].map(|it| fs::read_to_string(sample(it)).unwrap());
        assert_eq!(sample, example(problem));
    }
    let mut into_another = contest(["package", "life", "-o", "tetris"]);
    assert_refused(into_another.current_dir(&folder), "name a new or empty folder");
}
