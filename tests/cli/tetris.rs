//! `gridwright tetris`.

use std::fs;

use serde_json::{Value, json};

use crate::{answer, assert_refused, gridwright};

const WELL: &str = ".####\n.####\n..###\n";

fn best(board: impl Into<Vec<u8>>, options: &[&str]) -> Value {
    let mut command = gridwright(["tetris", "best", "--json"]);
    serde_json::from_str(&answer(command.args(options).write_stdin(board))).unwrap()
}

#[test]
fn a_move_is_explained() {
    let expected = json!({
        "points": 3, "piece": "T", "rotation": 90, "column": 1,
        "cells": [[1, 3], [1, 4], [1, 5], [2, 4]],
        "limiting_columns": [1, 2, 3, 4, 5], "limiting_count": 5, "width": 5, "height": 3,
        "boards": {
            "first_column": 1, "bottom_row": { "drop": 1, "gravity": 1, "clear": 1 },
            "drop": [".....", "@....", "@@...", "@####", ".####", "..###"],
            "gravity": [".....", ".....", ".....", "@@===", "@====", "@===="],
            "clear": [".....", ".....", ".....", ".....", ".....", "....."],
        },
        "placements": [{ "points": 3, "piece": "T", "rotation": 90, "column": 1 }],
    });
    assert_eq!(best(WELL, &["--piece", "T"]), expected);
    assert_eq!(best(WELL, &["--piece", "6"]), expected);
}

#[test]
fn untidy_boards_read_as_the_clean_one() {
    let spaced = ". # # # #\n. # # # #\n.\t.\t#\t#\t#";
    for board in [spaced, "\u{feff}_XXXX \r\n\r\n_xxxx\r\n__###", ".#### .#### ..###"] {
        assert_eq!(best(board, &["--piece", "t"]), best(WELL, &["--piece", "T"]));
    }
}

#[test]
fn rankings_are_by_points() {
    let ranking = |options, key: &str| {
        let report = best(WELL, options);
        Value::from_iter(report["placements"].as_array().unwrap().iter().map(|it| it[key].clone()))
    };
    assert_eq!(ranking(&[], "piece"), json!(["J", "L", "T", "I", "O", "S", "Z"]));
    assert_eq!(ranking(&["--top", "4"], "points"), json!([3, 3, 3, 2]));
    assert_eq!(ranking(&["--piece", "O", "--top", "9"], "points"), json!([2, 0, 0, 0]));
}

#[test]
fn full_rows_score_and_a_wide_board_is_shown_around_the_piece() {
    let full = "#".repeat(500);
    let board = format!("{full}....{full}\n{full}####{full}\n");
    let report = answer(gridwright(["tetris", "best", "--piece", "I"]).write_stdin(board));
    assert!(report.starts_with("points    2\n") && report.contains("columns 492 to 513 of 1004"));
    assert!(report.contains(":#########@@@@#########:"), "{report}");
    assert!(report.lines().all(|line| line.len() <= 80), "{report}");
}

#[test]
fn a_tall_board_is_shown_where_things_happen() {
    let board = "#.#\n".repeat(100) + &"###\n".repeat(500) + &"...\n".repeat(400);
    let report = answer(gridwright(["tetris", "best", "--piece", "I"]).write_stdin(board));
    assert!(report.contains("rows from the floor: 871 to 930, 475 to 534, 1 to 60\n"), "{report}");
    assert_eq!(report.matches('@').count(), 8);
}

#[test]
fn the_readme_picture_has_the_size_and_palette_that_its_command_draws() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("move.png");
    answer(gridwright(["tetris", "best", "samples/board.txt", "--piece", "T", "-o"]).arg(&path));
    assert_eq!(fs::read(path).unwrap()[..72], fs::read("docs/images/tetris.png").unwrap()[..72]);
}

#[test]
fn a_board_is_read_however_it_is_spelled() {
    let expected = best(WELL, &[]);
    for board in [
        ".IJLO\n.STZG\n..ijt",
        "01111\n01111\n00111",
        "0,1,1,1,1\r\n0,1,1,1,1\r\n0,0,1,1,1\r\n",
        "0;1;1;1;1\n0;1;1;1;1\n0;0;1;1;1",
        "[[0 1 1 1 1]\n [0 1 1 1 1]\n [0 0 1 1 1]]",
        "[[0, 1, 1, 1, 1], [0, 1, 1, 1, 1], [0, 0, 1, 1, 1]]",
        "```text\n|.####|\n|.#@@#|\n|..===|\n+-----+\n```",
        "[code]\n| . # # # # |\n| . # # # # |\n| . . # # # |\n[/code]",
    ] {
        assert_eq!(best(board, &[]), expected, "{board}");
    }
}

#[test]
fn its_own_drawing_is_the_board_before_the_drop() {
    let report = |board: &str, options: &[&str]| {
        answer(gridwright(["tetris", "best"]).args(options).write_stdin(board))
    };
    for options in [&[][..], &["--piece", "I"]] {
        let whole = report(WELL, options);
        for start in ["points", "drop", "|"] {
            assert_eq!(report(&whole[whole.find(start).unwrap()..], options), whole);
        }
    }
    for large in [format!("{}.\n", "#".repeat(30)), "#.##\n".repeat(70)] {
        assert_refused(
            gridwright(["tetris", "best"]).write_stdin(report(&large, &[])),
            "only part",
        );
    }
}

#[test]
fn bad_boards_and_options_are_refused() {
    let refused = |board: &str, cause| {
        assert_refused(gridwright(["tetris", "best", "--piece", "O"]).write_stdin(board), cause);
    };
    refused("", "line 1: the board is empty");
    refused("..\n.q\n", "line 2: expected `.` or `#`, found `q` in column 2");
    refused("..\n...\n", "line 2: expected a row of 2 cells, found one of 3");
    refused(".\n#\n", "only piece I fits");
    for options in [["--piece", "8"], ["--top", "0"], ["-o", "move.jpg"]] {
        gridwright(["tetris", "best"]).args(options).assert().code(2);
    }
}
