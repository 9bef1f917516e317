//! Arrays of bytes against lists of cells.

use fastrand::Rng;
use gridwright_life::{Control, Pattern, ReadOptions};

#[test]
fn arrays_hold_the_same_cells_as_lists() {
    let mut rng = Rng::with_seed(1);
    for round in 0..60 {
        let (width, height) = (rng.i64(1..150), rng.i64(1..150));
        let (left, top) = (rng.i64(-99..99), rng.i64(-99..99));
        let bytes = Vec::from_iter((0..width * height).map(|_| rng.u8(..3) / 2 * rng.u8(..)));
        let live = (0..).zip(&bytes).filter(|&(_, &byte)| byte != 0);
        let live = Vec::from_iter(live.map(|(at, _)| (left + at % width, top + at / width)));
        let options = ReadOptions::default();
        let pattern = Pattern::from_array(&bytes, width as usize, Some((left, top)), &options);
        let mut pattern = pattern.unwrap();
        assert_eq!(pattern.cells().unwrap(), live);

        pattern.advance(rng.u64(..20)).unwrap();
        let (left, top) = (rng.i64(-99..99), rng.i64(-99..99));
        let (mut expected, mut painted) = (vec![0; bytes.len()], vec![0; bytes.len()]);
        for (x, y) in pattern.cells().unwrap().into_iter().map(|(x, y)| (x - left, y - top)) {
            if (0..width).contains(&x) && (0..height).contains(&y) {
                expected[(y * width + x) as usize] = 1;
            }
        }
        let corner = (&left.into(), &top.into());
        pattern.paint(&mut painted, width as usize, corner, &Control::default()).unwrap();
        assert_eq!(painted, expected, "round {round}");
    }
}

#[test]
fn an_array_of_a_bounded_grids_size_fills_it() {
    let options = ReadOptions { rule: "B3/S23:T5,4".parse().ok(), ..ReadOptions::default() };
    let full = Pattern::from_array(&[1; 20], 5, None, &options).unwrap();
    assert_eq!(full.population(), 20u8.into());
}
