//! Answers, at every SIMD level and on every path through the readers.

use std::fmt::Write as _;
use std::io::{Seek, Write};

use gridwright_base::Control;
use gridwright_contest::{PieceOrder, Problem, Size};
use gridwright_grid::simd::at_every_level;

use crate::{generated, solve};

#[allow(dead_code, clippy::redundant_static_lifetimes, reason = "programs for old compilers")]
#[path = "../../package"]
mod models {
    #[path = "continents/model.rs"]
    pub mod continents;
    #[path = "life/model.rs"]
    pub mod life;
    #[path = "tetris/model.rs"]
    pub mod tetris;
}

fn assert_matches_model(problem: Problem, input: &str) {
    let expected = match problem {
        Problem::Continents => models::continents::answer(input),
        Problem::Life => models::life::answer(input),
        Problem::Tetris => models::tetris::answer(input.as_bytes()),
    };
    at_every_level(|| assert!(solve(problem, input).unwrap() == expected, "{input:.2000}"));
}

#[test]
fn every_shape_gets_the_model_answer() {
    for problem in Problem::ALL {
        for input in generated(problem, &[Size::Tiny, Size::Small, Size::Medium, Size::Large]) {
            assert_matches_model(problem, &input);
        }
    }
}

#[test]
fn maps_around_tile_edges_get_the_model_answer() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (width, height) in [(1, 1), (1, 70), (70, 1), (63, 65), (64, 64), (65, 63), (129, 130)] {
        let mut letter = |at| match at % (width + 1) {
            0 => '\n',
            _ if rng.f32() < 0.38 => 'S',
            _ => 'V',
        };
        let map: String = (0..height * (width + 1)).map(&mut letter).collect();
        assert_matches_model(Problem::Continents, &map);
    }
}

#[test]
fn life_cases_keep_their_order_across_batches_and_threads() {
    let inputs = (0..600).map(|seed| Problem::Life.generate(seed, None, Size::Small).unwrap());
    let cases: String = inputs.map(|input| input.strip_suffix("0\n").unwrap().to_owned()).collect();
    assert!(solve(Problem::Life, &cases).unwrap() == models::life::answer(&cases));
}

#[test]
fn life_runs_far_beyond_the_statement() {
    let (far, moved) = (-(10_i64.pow(18)), 250_000_000);
    let glider = |by: i64| {
        let cells = [(0, 1), (1, 2), (2, 0), (2, 1), (2, 2)];
        cells.iter().fold("5\n".to_owned(), |mut text, (row, column)| {
            writeln!(text, "{} {}", far + row + by, column + by).unwrap();
            text
        })
    };
    assert_eq!(solve(Problem::Life, &(glider(0) + "1000000000")).unwrap(), glider(moved));
}

#[test]
fn a_tetris_file_read_in_parts_is_answered_or_refused_like_a_stream() {
    let boards = [Size::Tiny, Size::Max, Size::Large, Size::Max, Size::Small]
        .map(|size| Problem::Tetris.generate(3, None, size).unwrap().replace("0 0 0\n", ""));
    let clean = boards.concat();
    let inputs = [
        clean.replace('\n', "\r\n") + "0 0 0",
        clean.replace('\n', " "),
        boards.join("0 0 0\n"),
        clean.replace(".\n50 ", ".50 ").replace("#\n50 ", "#50 "),
        clean[..clean.len() - 3].into(),
        clean,
    ];
    let pool = rayon::ThreadPoolBuilder::new().num_threads(5).build().unwrap();
    for (index, input) in inputs.iter().enumerate() {
        let (mut file, mut answer) = (tempfile::tempfile().unwrap(), Vec::new());
        write!(file, "skipped {input}").unwrap();
        file.seek(std::io::SeekFrom::Start(8)).unwrap();
        let (pieces, control) = (PieceOrder::default(), Control::default());
        let outcome =
            pool.install(|| Problem::Tetris.solve_file(&file, &mut answer, pieces, &control));
        let outcome = outcome.map(|()| String::from_utf8(answer).unwrap());
        assert_eq!(outcome.is_err(), (2..5).contains(&index));
        assert_eq!(format!("{outcome:?}"), format!("{:?}", solve(Problem::Tetris, input)));
    }
}
