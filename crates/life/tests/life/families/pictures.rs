//! Pictures in a rule's own colours.

use std::collections::BTreeSet;
use std::io::Cursor;

use gridwright_life::draw::{Drawing, Frames, GridLines, Size};
use gridwright_life::{Control, Pattern, Universe};

use crate::pattern;

fn colors_in_png(pattern: &Pattern, side: usize) -> BTreeSet<[u8; 3]> {
    let (mut file, size) = (Vec::new(), Size::square(side));
    let drawing = Drawing { size, grid_lines: GridLines::Never, ..Drawing::default() };
    pattern.write_png(&mut file, &drawing, &Control::default()).unwrap();
    let mut decoder = png::Decoder::new(Cursor::new(file));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    pixels.as_chunks().0.iter().copied().collect()
}

fn colors_of(pattern: &Pattern, states: &[usize]) -> BTreeSet<[u8; 3]> {
    states.iter().map(|&state| pattern.rule().colors().unwrap()[state]).collect()
}

#[test]
fn each_state_has_its_rules_colour() {
    let cells = pattern("x = 9, y = 1, rule = LifeSuper\nA.PQ2.XpA!");
    assert_eq!(colors_in_png(&cells, 200), colors_of(&cells, &[0, 1, 16, 17, 24, 25]));
}

#[test]
fn from_afar_a_live_cell_shows_among_its_marks() {
    let mut glider = pattern("x = 3, y = 3, rule = LifeHistory\n.A$2.A$3A!");
    glider.advance(1 << 40).unwrap();
    assert_eq!(colors_in_png(&glider, 64), colors_of(&glider, &[0, 1, 2]));
}

#[test]
fn an_animation_has_the_colours_too() {
    let (ship, mut file) = (pattern("x = 2, y = 2, rule = /2/3\nAB$AB!"), Vec::new());
    let (drawing, frames) =
        (Drawing { grid_lines: GridLines::Never, ..Drawing::default() }, Frames::default());
    Universe::new(ship.clone())
        .write_gif(&mut file, &drawing, &frames, &Control::default())
        .unwrap();
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(&file[..]).unwrap();
    let pixels = &decoder.read_next_frame().unwrap().unwrap().buffer;
    let colors = BTreeSet::from_iter(pixels.as_chunks().0.iter().map(|&[r, g, b, _]| [r, g, b]));
    assert_eq!(colors, colors_of(&ship, &[0, 1, 2]));
}
