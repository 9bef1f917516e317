//! Good, untidy and bad inputs.

use std::fs;

use super::{PROBLEMS, contest, example};
use crate::{answer, assert_refused};

#[test]
fn the_examples_are_answered_from_a_file() {
    for problem in PROBLEMS {
        let path = format!("samples/{problem}.in");
        assert_eq!(answer(&mut contest(["solve", problem, &path])), example(problem)[1]);
    }
}

#[test]
fn untidy_text_gives_the_clean_answer() {
    for problem in PROBLEMS {
        let [clean, expected] = example(problem);
        let marked = format!("\u{feff}{}", clean.replace('\n', "\r\n"));
        let texts = [
            clean.replace('\n', " "),
            clean.replace('\n', "\r"),
            clean.replace('\n', " \t\n\n"),
            clean.replace(' ', "\u{a0}"),
            clean.to_lowercase(),
            clean.trim_end().into(),
            clean.trim_end_matches(['0', ' ', '\n']).into(),
            marked.clone(),
        ];
        let utf16 = [u16::to_le_bytes, u16::to_be_bytes];
        let utf16 = utf16.map(|to_bytes| marked.encode_utf16().flat_map(to_bytes).collect());
        for input in texts.map(String::into_bytes).into_iter().chain(utf16) {
            assert_eq!(answer(contest(["solve", problem]).write_stdin(input)), expected);
        }
    }
}

#[test]
fn a_cell_listed_twice_counts_once() {
    let blinker = "4  0 0  0 1  0 2  0 1  1  0";
    assert_eq!(answer(contest(["solve", "life"]).write_stdin(blinker)), "3\n-1 1\n0 1\n1 1\n");
}

#[test]
fn the_piece_order_can_be_changed() {
    let solve = |order| contest(["solve", "tetris", "samples/tetris.in", "--piece-order", order]);
    assert_eq!(answer(&mut solve("tjlsziO")), "2\n2\n");
    solve("IJLOSTT").assert().code(2);
}

#[test]
fn files_are_those_of_the_judge() {
    let ([input, expected], folder) = (example("continents"), tempfile::tempdir().unwrap());
    let path = folder.path().join("lmio_1993_3e2_zemynai.in");
    fs::write(&path, input).unwrap();
    assert_eq!(answer(contest(["solve", "continents", "--files"]).current_dir(&folder)), "");
    assert_eq!(fs::read_to_string(path.with_extension("out")).unwrap(), expected);
    assert_refused(&mut contest(["solve", "life", "--files"]), "uses no files");
}

#[test]
fn bad_input_is_refused_with_its_line_and_leaves_the_output_alone() {
    let faults = [
        ("continents", "", "line 1: the map is empty"),
        ("continents", "SV\nS\n", "line 2: expected a row of 2 letters, found one of 1"),
        ("continents", "SV\nS#\n", "line 2: expected `S` or `V`, found `#` in column 2"),
        ("life", "\n", "line 1: the input is empty"),
        ("life", "2\n0 0\n", "line 2: expected a cell's row, found the end of the input"),
        ("life", "1\n0 99999999999999999999\n1\n", "line 2: expected a cell's column (from"),
        ("life", "1\n0 \x1b[2J\n1\n", r"found `\u{1b}[2J`"),
        ("life", "4000000000\n", "line 1: expected the number of cells (from 1 to 10000000)"),
        ("life", "1\n0 0\n-1\n", "line 3: expected the number of steps (from 0 to 1000000000)"),
        ("life", "1\n0 0\n1\n0\n1\n", "line 5: expected nothing after the closing `0`"),
        ("tetris", "1 4 1\n....\n1 4 8\n....\n", "line 3: expected a piece number (from 1 to 7)"),
        ("tetris", "2 4 1\n....\n...\n", "line 3: expected a row of 4 cells, found one of 3"),
        ("tetris", "1 4 1\n..é.\n", "line 2: expected `.` or `#`, found `é` in column 3"),
        ("tetris", "2 4 1\n....\n", "line 2: expected another row of the board, found the end"),
        ("tetris", "5 4000000000 1\n", "line 1: expected the number of columns (from 1 to"),
        ("tetris", "0 4 1\n", "line 1: expected the rest of the closing `0 0 0`, found `4`"),
        ("tetris", "1 1 4\n.\n", "line 2: only piece I fits a board of one column"),
    ];
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("out"), "earlier").unwrap();
    for (problem, input, cause) in faults {
        let mut command = contest(["solve", problem, "-o", "out"]);
        assert_refused(command.current_dir(&folder).write_stdin(input), cause);
        assert_eq!(fs::read(folder.path().join("out")).unwrap(), b"earlier");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}
