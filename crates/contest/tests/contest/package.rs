//! The packages, and the stress test on the solutions in them.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use gridwright_base::Control;
use gridwright_contest::{Fault, Problem, Size, Stress, Verdict};
use rayon::prelude::*;
use tempfile::TempDir;

use crate::{generated, solve, validate};

fn package(problem: Problem) -> TempDir {
    let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    problem.write_package(folder.path(), &Control::default()).unwrap();
    folder
}

fn compile(compiler: &str, options: &[&str], source: &Path) -> PathBuf {
    let program = source.with_extension("exe");
    let status = Command::new(compiler).args(options).arg(source).arg("-o").arg(&program).status();
    assert!(status.unwrap().success(), "{source:?}");
    program
}

fn compile_rust(source: &Path) -> PathBuf {
    compile("rustc", &["--edition=2015", "-Dwarnings", "-Copt-level=1"], source)
}

/// With time to spare for a loaded machine.
fn stress(problem: Problem, program: PathBuf) -> Stress {
    Stress { time_limit: Duration::from_secs(60), ..Stress::new(problem, vec![program.into()]) }
}

fn assert_passes(stress: Stress) {
    let verdict = Stress { rounds: Some(1), ..stress }.run(&Control::default()).unwrap();
    assert!(matches!(verdict, Verdict::Passed { inputs: 40.., .. }), "{verdict:?}");
}

fn check_solutions(problem: Problem) {
    let folder = package(problem);
    let model = compile_rust(&folder.path().join("submissions/accepted/model.rs"));
    assert_passes(Stress { uses_files: problem == Problem::Continents, ..stress(problem, model) });

    let wrong = fs::read_dir(folder.path().join("submissions/wrong_answer")).unwrap();
    let wrong: Vec<_> = wrong.map(|entry| entry.unwrap().path()).collect();
    assert!(wrong.len() >= 5);
    wrong.par_iter().for_each(|source| {
        let stress = Stress { rounds: Some(10), ..stress(problem, compile_rust(source)) };
        let Verdict::Failed(found) = stress.run(&Control::default()).unwrap() else {
            panic!("{source:?} passed")
        };
        assert_eq!(found.fault, Fault::WrongAnswer, "{source:?}");
        problem.validate(found.input.as_bytes()).unwrap();
        assert_eq!(found.expected, solve(problem, &found.input).unwrap());
        assert_ne!(found.expected.as_bytes(), found.actual);
        let fits_a_screen = found.input.lines().count() <= 24 && found.input.len() <= 800;
        assert!(fits_a_screen, "{source:?}\n{}", found.input);
    });
}

#[test]
fn stress_tells_right_from_wrong_on_continents() {
    check_solutions(Problem::Continents);
}

#[test]
fn stress_tells_right_from_wrong_on_life() {
    check_solutions(Problem::Life);
}

#[test]
fn stress_tells_right_from_wrong_on_tetris() {
    check_solutions(Problem::Tetris);
}

#[test]
fn the_inputs_reach_the_largest_answers() {
    let answer = |problem: Problem, shape| {
        solve(problem, &problem.generate(1, Some(shape), Size::Max).unwrap()).unwrap()
    };
    assert_eq!(answer(Problem::Tetris, "brim"), "45\n");
    assert!(answer(Problem::Life, "fan").starts_with("85188\n-10"));
    assert!(answer(Problem::Continents, "basin").contains(" E=644 "));
    let line = Problem::Life.generate(1, Some("line"), Size::Max).unwrap();
    assert!(line.starts_with("1000\n") && line.ends_with("\n100\n0\n"));
}

#[test]
fn the_web_statement_has_the_limits_the_example_and_no_tex() {
    for (problem, limits) in Problem::ALL.into_iter().zip(["1 s. Memory: 64", "1 s.", "4 s."]) {
        let folder = package(problem);
        let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
        let page = read("problem.html");
        assert!(page.contains(&format!("Time: {limits}")) && page.contains("<h2>Input</h2>"));
        assert!(
            page.contains(&read("data/sample/1.in")) && page.contains(&read("data/sample/1.ans"))
        );
        assert!(!page.contains(['\\', '$', '{', '}']), "{page}");
        assert!(
            read("problem.yaml").contains(&format!("memory: {}\n", problem.memory_limit() >> 20))
        );
    }
}

#[test]
fn a_package_is_rewritten_only_while_nothing_in_it_has_changed() {
    let folder = package(Problem::Continents);
    let write = || Problem::Continents.write_package(folder.path(), &Control::default());
    write().unwrap();
    for name in ["notes.txt", "data/sample/1.in"] {
        let path = folder.path().join(name);
        fs::write(&path, "mine").unwrap();
        assert!(write().unwrap_err().to_string().starts_with("it holds"));
        assert_eq!(fs::read(&path).unwrap(), b"mine");
        fs::remove_file(path).unwrap();
    }
}

#[test]
#[ignore = "needs g++"]
fn stress_passes_the_baselines() {
    for problem in Problem::ALL {
        let folder = package(problem);
        let source = folder.path().join("submissions/accepted/baseline.cpp");
        assert_passes(stress(problem, compile("g++", &["-O2"], &source)));
    }
}

#[test]
#[ignore = "needs the Python package checktestdata"]
fn the_standalone_validator_agrees_with_ours() {
    let mut rng = fastrand::Rng::with_seed(1);
    for problem in Problem::ALL {
        let folder = package(problem);
        let mut inputs = generated(problem, &[Size::Tiny]);
        for mut input in inputs.clone().into_iter().cycle().take(40) {
            let (at, text) =
                (rng.usize(..input.len()), char::from(*rng.choice(b"01-.#SV \n").unwrap()));
            input.replace_range(at..at + rng.usize(..2), &text.to_string());
            inputs.push(input);
        }
        let faults = validate::faults().into_iter().filter(|fault| fault.0 == problem);
        for input in inputs.into_iter().chain(faults.map(|fault| fault.1)) {
            let path = folder.path().join("input");
            fs::write(&path, &input).unwrap();
            let mut theirs = Command::new("python3");
            theirs.args(["-m", "checktestdata", "input_validators/validate.ctd"]);
            theirs.current_dir(&folder).stdin(File::open(path).unwrap()).stderr(Stdio::null());
            let is_valid = problem.validate(input.as_bytes()).is_ok();
            assert_eq!(theirs.output().unwrap().status.success(), is_valid, "{input}");
        }
    }
}
