//! Bit grids against one `bool` for each cell.

use fastrand::Rng;
use gridwright_grid::bytes::{Lookup, pack};
use gridwright_grid::simd::at_every_level;
use gridwright_grid::{Beyond, BitGrid, Shape, TILE_SIZE, Wrap};

fn shapes() -> impl Iterator<Item = Shape> {
    let sides = [1, 63, 64, 65, 130];
    sides.into_iter().flat_map(move |width| sides.map(|height| Shape { width, height }))
}

fn cells(shape: Shape) -> impl Iterator<Item = (usize, usize)> {
    (0..shape.height).flat_map(move |y| (0..shape.width).map(move |x| (x, y)))
}

/// A grid with empty, full and mixed tiles.
fn patchwork(shape: Shape, random: &mut Rng) -> BitGrid {
    let densities: [u8; 9] = std::array::from_fn(|_| random.u8(0..3));
    BitGrid::from_fn(shape, |x, y| random.u8(0..2) < densities[y / TILE_SIZE * 3 + x / TILE_SIZE])
}

#[test]
fn combining_and_counting_go_cell_by_cell() {
    let random = &mut Rng::with_seed(1);
    for shape in shapes() {
        let (a, b) = (patchwork(shape, random), patchwork(shape, random));
        let expected = |x, y| a.get(x, y) || !b.get(x, y);
        let combined = BitGrid::combine([&a, &b], |[a, b]| a | !b);
        assert_eq!(combined, BitGrid::from_fn(shape, expected));
        assert_eq!(combined.count(), cells(shape).filter(|&(x, y)| expected(x, y)).count() as u64);
    }
}

#[test]
fn neighbours_are_the_cells_on_four_sides() {
    let random = &mut Rng::with_seed(2);
    for shape in shapes() {
        for (beyond, wrap) in [
            (Beyond::Clear, Wrap::None),
            (Beyond::Same, Wrap::None),
            (Beyond::Same, Wrap::EastWest),
        ] {
            let grid = patchwork(shape, random);
            for (x, y) in cells(shape) {
                let sides = grid.as_slice().neighbours(x / TILE_SIZE, y / TILE_SIZE, beyond, wrap);
                let width = shape.width;
                let places = [(x, y.wrapping_sub(1)), (x, y + 1)].into_iter().chain(
                    if wrap == Wrap::EastWest {
                        [((x + width - 1) % width, y), ((x + 1) % width, y)]
                    } else {
                        [(x.wrapping_sub(1), y), (x + 1, y)]
                    },
                );
                for (side, (to_x, to_y)) in sides.iter().zip(places) {
                    let expected = if to_x < width && to_y < shape.height {
                        grid.get(to_x, to_y)
                    } else {
                        beyond == Beyond::Same && grid.get(x, y)
                    };
                    assert_eq!(side[y % TILE_SIZE] >> (x % TILE_SIZE) & 1 == 1, expected);
                }
            }
        }
    }
}

#[test]
fn bytes_pack_and_spread_at_every_level() {
    at_every_level(|| {
        let random = &mut Rng::with_seed(3);
        for shape in shapes() {
            let (low, high) = (patchwork(shape, random), patchwork(shape, random));
            let letter = |(x, y)| b"abAB"[low.get(x, y) as usize + 2 * high.get(x, y) as usize];
            let mut bytes = vec![0; shape.width * shape.height];
            let lookup = Lookup::new([&low, &high], b"abAB");
            lookup.spread(0..shape.width, 0..shape.height, &mut bytes, shape.width);
            assert!(bytes.iter().copied().eq(cells(shape).map(letter)));

            let mut words = vec![0; shape.across()];
            for (y, row) in bytes.chunks_mut(shape.width).enumerate() {
                assert_eq!(pack(row, *b"AB", *b"ab", &mut words), Ok(()));
                assert!(high.row(y).eq(words.iter().copied()));
                let stray = random.usize(..shape.width);
                row[stray] = b'?';
                assert_eq!(pack(row, *b"AB", *b"ab", &mut words), Err(stray));
            }
        }
    });
}

#[test]
fn cells_survive_turning_and_margins() {
    let random = &mut Rng::with_seed(4);
    for shape in shapes() {
        let grid = patchwork(shape, random);
        let turned = Shape { width: shape.height, height: shape.width };
        assert_eq!(grid.transposed(), BitGrid::from_fn(turned, |x, y| grid.get(y, x)));
        assert_eq!(grid.with_margin(2).inverse().with_margin(-2), grid.inverse());
    }
}
