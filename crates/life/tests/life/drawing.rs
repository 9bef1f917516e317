//! Pictures of patterns.

use std::io::Cursor;
use std::time::Duration;

use gridwright_life::{
    BigUint, Bounds, Control, DARKEST, Drawing, Frames, Pattern, Universe, View,
};

use crate::pattern;
use crate::random::{self, for_seeds};

#[test]
fn a_dot_is_shaded_by_the_cells_under_it() {
    for_seeds(60, |rng| {
        let pattern = Pattern::from_cells(random::scattered_soups(rng)).unwrap();
        let window =
            Bounds::new(rng.i64(-150..0), rng.i64(-150..0), rng.u64(1..300), rng.u64(1..300));
        let view = View::of(&window, [(2, 2), (5, 9), (40, 30), (300, 300)][rng.usize(..4)]);
        let picture = pattern.shade(&view, &Control::default()).unwrap();
        let ((width, height), covered, zoom_out) = (view.size(), view.bounds(), view.zoom_out());
        let mut counts = vec![0; width * height];
        for (x, y) in pattern.cells().unwrap() {
            let dot = |offset| usize::try_from(offset >> zoom_out).unwrap_or(usize::MAX);
            let (x, y) = (dot(x - &covered.x), dot(y - &covered.y));
            if x < width && y < height {
                counts[y * width + x] += 1;
            }
        }
        let mut dots: Vec<_> =
            counts.into_iter().zip((0..height).flat_map(|y| picture.row(y))).collect();
        dots.sort();
        assert!(
            dots.iter().all(|&(count, &shade)| (count == 0) == (shade == 0) && shade <= DARKEST)
        );
        assert!(dots.is_sorted_by_key(|dot| dot.1));
    });
}

#[test]
fn a_png_shows_a_far_glider_cell_for_cell() {
    let mut glider = pattern("bo$2bo$3o!");
    glider.advance_with(&(BigUint::from(1u8) << 200), &Control::default()).unwrap();
    let mut file = Vec::new();
    glider
        .write_png(&mut file, &Drawing { window: None, size: (5, 5) }, &Control::default())
        .unwrap();
    let mut decoder = png::Decoder::new(Cursor::new(file));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut pixels = [0; 5 * 5 * 3];
    decoder.read_info().unwrap().next_frame(&mut pixels).unwrap();
    let cells: String = pixels.chunks(3).map(|rgb| if rgb[0] < 128 { 'O' } else { '.' }).collect();
    assert_eq!(cells, [".....", "..O..", "...O.", ".OOO.", "....."].concat());
}

#[test]
fn a_gif_fits_the_whole_run_and_has_a_frame_for_each_step() {
    let (mut file, drawing) = (Vec::new(), Drawing { window: None, size: (20, 20) });
    let frames = &Frames {
        generations: 40u8.into(),
        every: 4u8.into(),
        frame_time: Duration::from_millis(100),
    };
    Universe::new(pattern("bo$2bo$3o!"))
        .write_gif(&mut file, &drawing, frames, &Control::default())
        .unwrap();
    let mut decoder = gif::DecodeOptions::new().read_info(&file[..]).unwrap();
    assert_eq!((decoder.width(), decoder.height()), (15, 15));
    let mut screen = [[0; 15]; 15];
    for step in 0..=10 {
        let frame = decoder.read_next_frame().unwrap().unwrap();
        let (left, top, width) = (frame.left as usize, frame.top as usize, frame.width as usize);
        for (at, &shade) in
            frame.buffer.iter().enumerate().filter(|dot| Some(*dot.1) != frame.transparent)
        {
            screen[top + at / width][left + at % width] = shade;
        }
        let live: Vec<_> =
            (0..225).map(|at| (at % 15, at / 15)).filter(|&(x, y)| screen[y][x] > 0).collect();
        assert_eq!(
            live,
            [(2, 1), (3, 2), (1, 3), (2, 3), (3, 3)].map(|(x, y)| (x + step, y + step))
        );
    }
    assert!(decoder.read_next_frame().unwrap().is_none());
}
