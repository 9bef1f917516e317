//! The README, the docs and the command's own help.

use std::fs;
use std::path::PathBuf;

use crate::{answer, gridwright};

fn files_in(folder: &str) -> impl Iterator<Item = PathBuf> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

fn pages() -> Vec<PathBuf> {
    let docs = files_in("docs").filter(|path| path.extension().is_some_and(|it| it == "md"));
    docs.chain(["README.md", "CHANGELOG.md"].map(PathBuf::from)).collect()
}

#[cfg(unix)]
#[test]
fn the_docs_commands_print_what_the_docs_say() {
    run_console_blocks(&pages(), |printed, shown| printed == shown);
}

#[cfg(unix)]
#[test]
fn the_released_docs_commands_still_do() {
    // A summary may gain lines.
    run_console_blocks(&["tests/released/console.md".into()], |printed, shown| {
        let mut printed = printed.lines();
        shown.lines().all(|line| printed.any(|it| it == line))
    });
}

/// Every `$` line of a `console` block runs in a shell, and prints what follows it.
#[cfg(unix)]
fn run_console_blocks(pages: &[PathBuf], agrees: fn(&str, &str) -> bool) {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir_all(folder.path().join("docs/images")).unwrap();
    std::os::unix::fs::symlink(fs::canonicalize("samples").unwrap(), folder.path().join("samples"))
        .unwrap();
    let programs = std::path::Path::new(env!("CARGO_BIN_EXE_gridwright")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    let mut commands = 0;
    for page in pages {
        let text = fs::read_to_string(page).unwrap();
        let blocks =
            text.split("```console").skip(1).map(|rest| rest.split("\n```").next().unwrap());
        for example in blocks.flat_map(|block| block.split("\n$ ").skip(1)) {
            let (line, expected) = example.split_once('\n').unwrap_or((example, ""));
            let mut shell = assert_cmd::Command::new("sh");
            shell.args(["-c", line]).env("PATH", &path).current_dir(&folder);
            let (printed, page) = (answer(&mut shell), page.display());
            assert!(agrees(printed.trim_end(), expected), "{page}: {line} printed\n{printed}");
            commands += 1;
        }
    }
    assert!(commands > 10);
}

#[test]
fn the_docs_links_lead_somewhere() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        let targets = text.split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap());
        for target in targets.filter(|target| !target.contains("://")) {
            assert!(
                page.parent().unwrap().join(".").join(target).exists(),
                "{}: {target}",
                page.display()
            );
        }
    }
}

#[test]
fn every_subcommand_has_a_manual_page_and_an_example() {
    let folder = tempfile::tempdir().unwrap();
    let name = folder.path().to_str().unwrap();
    answer(&mut gridwright(["man", "-o", name]));
    assert!(folder.path().join("gridwright-life-run.1").exists());
    for page in files_in(name) {
        let words = page.file_stem().unwrap().to_str().unwrap().split('-').skip(1);
        assert!(answer(&mut gridwright(words.chain(["--help"]))).contains("Example"), "{page:?}");
    }
    assert!(answer(&mut gridwright(["man"])).contains(".TH gridwright 1"));
    assert!(answer(&mut gridwright(["completions", "bash"])).contains("--sea-level"));
}
