//! Pictures of patterns.

use std::io::Cursor;
use std::time::Duration;

use gridwright_life::draw::{
    DARKEST, Drawing, Exposure, Frames, Framing, GridLines, Sheet, Size, View,
};
use gridwright_life::{BigUint, Bounds, Control, Engine, Pattern, Stop, Universe};

use crate::pattern;
use crate::random::{self, for_seeds};

const GLIDER: &str = "bo$2bo$3o!";

/// A picture as text: `O` for what is dark, `.` for paper, `+` for grid lines and `#` for the rest.
type Sketch = Vec<String>;

fn sketch(rgb: impl Iterator<Item = u8>, width: usize) -> Sketch {
    let letters = rgb.map(|red| match red {
        0xf4 => '.',
        0xd6 => '+',
        ..0x60 => 'O',
        _ => '#',
    });
    Vec::from_iter(letters).chunks(width).map(String::from_iter).collect()
}

fn png(pattern: &Pattern, drawing: &Drawing) -> Sketch {
    let mut file = Vec::new();
    let drawn = pattern.write_png(&mut file, drawing, &Control::default()).unwrap();
    let mut decoder = png::Decoder::new(Cursor::new(file));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut pixels = vec![0; 3 * drawn.size.area() as usize];
    let width = decoder.read_info().unwrap().next_frame(&mut pixels).unwrap().width;
    sketch(pixels.into_iter().step_by(3), width as usize)
}

/// Each frame as it shows, with its hundredths of a second.
fn gif(pattern: &Pattern, drawing: &Drawing, frames: &Frames) -> Vec<(Sketch, u16)> {
    let (mut file, mut universe) = (Vec::new(), Universe::new(pattern.clone()));
    let drawn = universe.write_gif(&mut file, drawing, frames, &Control::default()).unwrap();
    let mut decoder = gif::DecodeOptions::new().read_info(&file[..]).unwrap();
    let (width, palette) =
        (usize::from(decoder.width()), decoder.global_palette().unwrap().to_vec());
    let (mut screen, mut shown) = (vec![0; drawn.size.area() as usize], Vec::new());
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        for (red, &index) in screen[usize::from(frame.top) * width..].iter_mut().zip(&*frame.buffer)
        {
            if Some(index) != frame.transparent {
                *red = palette[3 * usize::from(index)];
            }
        }
        shown.push((sketch(screen.iter().copied(), width), frame.delay));
    }
    assert_eq!(shown.len(), drawn.frames);
    shown
}

fn sized(side: usize) -> Drawing {
    Drawing { size: Size::square(side), ..Drawing::default() }
}

fn for_generations(generations: u64, every: u64) -> Frames {
    let frame_time = Some(Duration::from_millis(100));
    Frames { generations: Some(generations.into()), every: Some(every.into()), frame_time }
}

fn random_view(rng: &mut fastrand::Rng) -> View {
    let window = Bounds::new(rng.i64(-150..0), rng.i64(-150..0), rng.u64(1..300), rng.u64(1..300));
    let mut view = View::of(&window, Size::new(rng.usize(2..300), rng.usize(2..300)));
    if rng.bool() {
        view.set_zoom_out([1, 2, 3, 4, 5, 6, 7, 62, 63, 64, 200][rng.usize(..11)]);
    }
    view
}

#[test]
fn a_dot_is_shaded_by_the_cells_under_it() {
    for_seeds(100, |rng| {
        let pattern = Pattern::from_cells(random::scattered_soups(rng)).unwrap();
        let view = random_view(rng);
        let picture = pattern.shade(&view, &Control::default()).unwrap();
        let (Size { width, height }, covered) = (view.size(), view.bounds());
        let mut counts = vec![0; width * height];
        for (x, y) in pattern.cells().unwrap() {
            let dot = |offset| usize::try_from(offset >> view.zoom_out()).unwrap_or(usize::MAX);
            let (x, y) = (dot(x - &covered.x), dot(y - &covered.y));
            if x < width && y < height {
                counts[y * width + x] += 1;
            }
        }
        let mut dots: Vec<_> =
            counts.into_iter().zip((0..height).flat_map(|y| picture.row(y))).collect();
        dots.sort();
        assert!(dots.iter().all(|&(count, &shade)| (count == 0) == (shade == 0)));
        assert!(dots.is_sorted_by_key(|dot| dot.1));
        assert!(dots.last().is_some_and(|&(count, &shade)| count == 0 || shade == DARKEST));
    });
}

#[test]
fn each_engine_shades_as_its_pattern_does() {
    for_seeds(40, |rng| {
        let start = Pattern::from_cells(random::scattered_soups(rng)).unwrap();
        for engine in [Engine::Tiles, Engine::Hash] {
            let (mut universe, control) =
                (Universe::new(start.clone()).with_engine(engine), Control::default());
            for _ in 0..4 {
                universe.advance(&rng.u8(1..20).into(), &control).unwrap();
                let (view, now) = (random_view(rng), universe.to_pattern(&control).unwrap());
                let shades = universe.shade(&view, &mut Exposure::default(), &control).unwrap();
                assert!(shades == now.shade(&view, &control).unwrap(), "{engine:?} in {view:?}");
            }
        }
    });
}

#[test]
fn more_cells_than_a_word_can_count_are_shaded_too() {
    let levels = (4..=40).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3));
    let blocks = pattern(&format!("[M2]\n$.**$.**$\n{}", String::from_iter(levels)));
    let (mut universe, control) = (Universe::new(blocks), Control::default());
    universe.advance(&1u8.into(), &control).unwrap();
    let view = View::of(&universe.bounds().unwrap(), Size::square(2));
    let shades = universe.shade(&view, &mut Exposure::default(), &control).unwrap();
    assert_eq!([shades.row(0), shades.row(1)], [[DARKEST; 2]; 2]);
}

#[test]
fn a_png_shows_a_far_glider_cell_for_cell() {
    let mut glider = pattern(GLIDER);
    glider.advance_with(&(BigUint::from(1u8) << 200), &Control::default()).unwrap();
    assert_eq!(png(&glider, &sized(5)), [".....", "..O..", "...O.", ".OOO.", "....."]);
}

#[test]
fn large_cells_have_lines_between_them() {
    let drawing = Drawing { framing: Framing::Window(Bounds::new(0, 0, 2, 1)), ..sized(13) };
    let (line, cells) = ("+++++++++++++", "+OOOOO+.....+");
    assert_eq!(png(&pattern("o!"), &drawing), [line, cells, cells, cells, cells, cells, line]);
    let bare = Drawing { grid_lines: GridLines::Never, ..drawing };
    assert_eq!(png(&pattern("o!"), &bare), ["OOOOOO......"; 6]);
}

#[test]
fn a_bounded_grid_is_drawn_as_its_grid() {
    let block = |grid: &str| {
        pattern(&format!("#CXRLE Pos=0,0\nx = 2, y = 2, rule = B3/S23:{grid}\n2o$2o!"))
    };
    let expected = ["########", "#......#", "#......#", "#...OO.#", "#...OO.#", "########"];
    assert_eq!(png(&block("T6,4"), &sized(8)), expected);
    let tube = png(&block("T0,4"), &sized(6));
    assert_eq!(tube, ["####", "....", "....", ".OO.", ".OO.", "####"]);
    assert_eq!(png(&block("P9999,9999"), &sized(4)), ["....", ".OO.", ".OO.", "...."]);
}

#[test]
fn a_picture_is_never_larger_than_asked_and_holds_its_pattern() {
    for_seeds(60, |rng| {
        let soups = Pattern::from_cells(random::scattered_soups(rng)).unwrap();
        let size = Size::new(rng.usize(4..900), rng.usize(4..900));
        let drawing = Drawing { framing: Framing::Everything, size, ..Drawing::default() };
        let drawn = soups.write_png(std::io::sink(), &drawing, &Control::default()).unwrap();
        assert!(soups.crop(&drawn.window, &Control::default()).unwrap() == soups);
        assert!(drawn.size.width <= size.width && drawn.size.height <= size.height);
    });
}

#[test]
fn a_still_camera_fits_the_whole_run_and_has_a_frame_for_each_step() {
    let drawing = Drawing { framing: Framing::Everything, ..sized(15) };
    let frames = gif(&pattern(GLIDER), &drawing, &for_generations(40, 4));
    assert_eq!(frames.len(), 11);
    for (step, (sketch, delay)) in frames.iter().enumerate() {
        let live =
            Vec::from_iter(sketch.concat().match_indices('O').map(|(at, _)| (at % 15, at / 15)));
        assert_eq!(
            live,
            [(2, 1), (3, 2), (1, 3), (2, 3), (3, 3)].map(|(x, y)| (x + step, y + step))
        );
        assert_eq!(*delay, 10);
    }
}

#[test]
fn a_loop_is_one_period_and_joins_up() {
    let torus = "x = 3, y = 3, rule = B3/S23:T8,8\nbo$2bo$3o!";
    for (text, period) in [("2o$2o!", 1), ("3o!", 2), (GLIDER, 4), ("xq4_6frc", 4), (torus, 32)] {
        let once = gif(&pattern(text), &sized(200), &Frames::default());
        let twice = gif(&pattern(text), &sized(200), &for_generations(2 * period - 1, 1));
        assert_eq!(once.len() as u64, period, "{text}");
        assert!(once.iter().cycle().zip(&twice).all(|(a, b)| a.0 == b.0), "{text}");
        assert!(once.iter().all(|(sketch, _)| !sketch[0].contains('O') && sketch.len() > 100));
    }
}

#[test]
fn drawing_heeds_its_control() {
    let (glider, control) = (pattern(GLIDER), Control::default());
    control.cancel();
    let stopped = |error| matches!(error, gridwright_life::Error::Stopped(Stop::Cancelled));
    assert!(stopped(glider.write_png(std::io::sink(), &sized(99), &control).unwrap_err()));
    let run =
        Universe::new(glider).write_gif(std::io::sink(), &sized(99), &Frames::default(), &control);
    assert!(stopped(run.unwrap_err()));
}

const ACORN: &str = "bo$3bo$2o2b3o!";
const GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$\
                   10bo5bo7bo$11bo3bo$12b2o!";
const SPACE_RAKE: &str = "11b2o5b4o$9b2ob2o3bo3bo$9b4o8bo$10b2o5bo2bo2$8bo$7b2o8b2o$6bo9bo2bo$\
                          7b5o4bo2bo$8b4o3b2ob2o$11bo4b2o4$18b4o$o2bo13bo3bo$4bo16bo$o3bo12bo2bo$b4o!";

fn cells_in(pattern: &Pattern, window: &Bounds) -> BigUint {
    pattern.crop(window, &Control::default()).unwrap().population()
}

#[test]
fn a_methuselah_is_framed_on_its_ash() {
    let (mut ash, control) = (pattern(ACORN), &Control::default());
    let mut run = Universe::new(ash.clone());
    let life = run.write_gif(std::io::sink(), &sized(300), &Frames::default(), control).unwrap();
    assert!(life.generations > 5206u32.into() && life.frames <= 361);
    ash.advance(5206).unwrap();
    let still = ash.write_png(std::io::sink(), &sized(300), control).unwrap();
    // Thirteen gliders leave the 633 cells.
    for drawn in [life, still] {
        assert!(drawn.omits_ships && drawn.window.width.max(drawn.window.height) < 300u32.into());
    }
    let still = ash.write_png(std::io::sink(), &sized(1024), control).unwrap();
    assert_eq!(cells_in(&ash, &still.window), (633u32 - 13 * 5).into());
}

#[test]
fn a_ship_that_comes_or_is_most_of_the_pattern_stays_in_the_picture() {
    let blocks = "2o3b2o3b2o3b2o$2o3b2o3b2o3b2o";
    for (text, is_cut) in [
        (format!("{blocks}200$200bo$201bo$199b3o!"), true),
        (format!("{blocks}200$240b3o$240bo$241bo!"), false),
        ("2o$2o200$200bo$201bo$199b3o!".into(), false),
    ] {
        let drawn = pattern(&text).write_png(std::io::sink(), &sized(300), &Control::default());
        assert_eq!(drawn.unwrap().omits_ships, is_cut, "{text}");
    }
}

#[test]
fn a_gun_or_a_rake_loops_with_its_stream_flowing() {
    for (text, period) in [(GUN, 30), (SPACE_RAKE, 20)] {
        let (mut run, control) = (Universe::new(pattern(text)), &Control::default());
        let drawn =
            run.write_gif(std::io::sink(), &sized(200), &Frames::default(), control).unwrap();
        assert_eq!(drawn.frames, period);
        let (velocity, mut next) = (pattern(text).fate(None, control).unwrap(), run.into_pattern());
        let (dx, dy) = velocity.cycle().unwrap().displacement;
        let mut first = pattern(text);
        next.advance(1).unwrap();
        first.advance_with(&(next.generation() - period), control).unwrap();
        let seen = |it: Pattern| it.crop(&drawn.window, control).unwrap();
        assert!(cells_in(&first, &drawn.window) > pattern(text).population());
        assert_eq!(seen(next.shift(-dx, -dy, control).unwrap()), seen(first));
    }
}

fn png_size(file: &[u8]) -> Size {
    let reader = png::Decoder::new(Cursor::new(file)).read_info().unwrap();
    Size::new(reader.info().width as usize, reader.info().height as usize)
}

#[test]
fn a_plot_runs_past_the_lifespan_and_keeps_to_its_size() {
    let named = pattern(&format!("#N {}\nb2o$2o$bo!", "long ".repeat(99)));
    let (mut run, mut file) = (Universe::new(named), Vec::new());
    run.write_plot(&mut file, Size::square(400), &Frames::default(), &Control::default()).unwrap();
    assert_eq!((run.generation(), png_size(&file).width), (&1213u32.into(), 400));
    let small =
        run.write_plot(&mut file, Size::square(99), &Frames::default(), &Control::default());
    assert!(small.unwrap_err().to_string().contains("from 320"));
}

#[test]
fn a_sheet_shows_as_many_objects_as_fit() {
    let large = format!("xs400_{}", "33y0".repeat(100));
    let names = ["xs4_33", "xp2_7", "xq4_153", "zz_LINEAR", "xs0_0", "x?", &large];
    let objects =
        Vec::from_iter(names.iter().cycle().take(30).map(|&name| (name.into(), u64::MAX)));
    let sheet = Sheet { title: "Objects".into(), rule: Default::default(), objects };
    for (side, expected) in [(320, 1), (700, 16), (2000, 30)] {
        let mut file = Vec::new();
        assert_eq!(
            sheet.write_png(&mut file, Size::square(side), &Control::default()).unwrap(),
            expected
        );
        assert!(png_size(&file).width <= side && png_size(&file).height <= side);
    }
    let empty = Sheet { objects: Vec::new(), ..sheet };
    assert_eq!(
        empty.write_png(std::io::sink(), Size::square(400), &Control::default()).unwrap(),
        0
    );
}
