//! What the strict reader accepts, and that generated inputs are among it.

use gridwright_contest::Problem::{self, Continents, Life, Tetris};
use gridwright_contest::Size;

use crate::generated;

/// Invalid inputs, each with the start of its message.
pub fn faults() -> Vec<(Problem, String, &'static str)> {
    let board =
        |header: &str, last: &str| format!("{header}\n{}{last}\n0 0 0\n", "....\n".repeat(4));
    let map = |width, height| format!("{}\n", "V".repeat(width)).repeat(height);
    let life = [
        ("", "line 1: the input is empty"),
        ("1001\n", "line 1: expected the number of cells (from 1 to 1000)"),
        ("1\n1048576 0\n1\n0\n", "line 2: expected a cell's row (from -1048575 to 1048575)"),
        ("1\n0 -1048576\n1\n0\n", "line 2: expected a cell's column (from -1048575 to"),
        ("1\n0 0\n0\n0\n", "line 3: expected the number of steps (from 1 to 100)"),
        ("1\n0 0\n101\n0\n", "line 3: expected the number of steps (from 1 to 100)"),
        ("2\n1 2\n1 2\n1\n0\n", "line 3: the cell 1 2 is listed twice"),
        ("1\n0 0\n1\n", "line 4: expected `0` in column 1, found the end of the input"),
        ("1\n0 0\n1\n0", "line 4: expected a line end (LF) in column 2, found the end"),
        ("1\n0 0\n1\n0\n\n", "line 5: expected the end of the input in column 1, found a blank"),
        ("1\n0 0\n1\n0\n7\n", "line 5: expected nothing after the closing `0`, found `7`"),
        ("1\r\n0 0\r\n1\r\n0\r\n", "line 1: expected a line end (LF) in column 2, found a carr"),
        ("\u{feff}1\n0 0\n1\n0\n", "line 1: expected `1` in column 1, found a byte order mark"),
        ("1\n0  0\n1\n0\n", "line 2: expected `0` in column 3, found a space"),
        ("1\n0\t0\n1\n0\n", "line 2: expected one space in column 2, found a tab"),
        ("1\n0 07\n1\n0\n", "line 2: expected `7` in column 3, found `07`"),
        ("1\n0 -0\n1\n0\n", "line 2: expected `0` in column 3, found `-0`"),
    ];
    let others = [
        (Tetris, board("4 4 1", ""), "line 1: expected the number of rows (from 5 to 50)"),
        (Tetris, board("51 4 1", "...."), "line 1: expected the number of rows (from 5 to 50)"),
        (Tetris, board("5 3 1", "..."), "line 1: expected the number of columns (from 4 to"),
        (Tetris, board("5 100001 1", "."), "line 1: expected the number of columns (from 4 to"),
        (Tetris, board("5 4 8", "...."), "line 1: expected a piece number (from 1 to 7)"),
        (Tetris, board("5 4 1", "####"), "line 6: no row may be full"),
        (Tetris, board("5 4 1", "#...."), "line 6: expected a row of 4 cells, found one of 5"),
        (Tetris, board("5 4 1", "#..X"), "line 6: expected `.` or `#`, found `X` in column 4"),
        (Tetris, board("5 4 1", "#... "), "line 6: expected a line end (LF) in column 5"),
        (Tetris, board("6 4 1\n.#..", "...."), "line 2: the top 4 rows must be empty"),
        (Continents, map(47, 16), "line 1: expected a row of 48 letters, found one of 47"),
        (Continents, map(48, 15), "line 15: expected row 16 of 16, found the end of the input"),
        (Continents, map(48, 17), "line 17: expected the end of the input after 16 rows"),
        (Continents, map(48, 16).to_lowercase(), "line 1: expected `S` or `V`, found `v`"),
        (Continents, map(48, 16).replace('\n', " "), "line 1: expected a line end (LF)"),
    ];
    life.map(|(input, message)| (Life, input.into(), message)).into_iter().chain(others).collect()
}

#[test]
fn each_fault_is_named_with_its_line() {
    for (problem, input, expected) in faults() {
        let message = problem.validate(input.as_bytes()).unwrap_err().to_string();
        assert!(message.starts_with(expected), "{message}");
    }
}

#[test]
fn endless_blank_lines_are_refused() {
    let message = Life.validate(std::io::repeat(b'\n')).unwrap_err().to_string();
    assert!(message.contains("far longer than the statement allows"), "{message}");
}

#[test]
fn generated_inputs_are_valid_and_never_change() {
    let fingerprints = Problem::ALL.map(|problem| {
        let inputs = generated(problem, &Size::ALL);
        inputs.iter().for_each(|input| assert!(problem.validate(input.as_bytes()).unwrap() > 0));
        let bytes = inputs.iter().flat_map(|input| input.bytes());
        bytes.fold(0_u32, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()))
    });
    assert_eq!(fingerprints, [2137847647, 3234339895, 825857799]);
}
