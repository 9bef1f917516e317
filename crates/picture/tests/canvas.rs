//! Lines, text, legends and plots land on the pixels that they should.

use gridwright_picture::color::{BLUE, Color, GREEN, INK, ORANGE, PAPER, blend};
use gridwright_picture::{Align, Canvas, Figure, Font, Key, Lettering, Plot, Point, Size, Stroke};

/// The pixels that are `wanted`, row by row.
fn places(canvas: &Canvas, wanted: impl Fn(Color) -> bool) -> Vec<(usize, usize)> {
    let Size { width, height } = canvas.size();
    let all = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    all.filter(|&(x, y)| wanted(canvas.row(y)[x])).collect()
}

#[test]
fn a_line_covers_the_pixels_near_it() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        let [from, to] = [(); 2].map(|()| Point::new(rng.i32(-8..28), rng.i32(-8..28)));
        let (mut canvas, width) = (Canvas::new(Size::square(20), PAPER), rng.u8(1..6));
        canvas.line(from, to, Stroke::new(INK, width.into()));
        for (x, y) in places(&canvas, |_| true) {
            let steps = (0..=400u16).map(|step| f32::from(step) / 400.0).map(|along| {
                let at = |from: i32, to: i32| from as f32 + (to - from) as f32 * along;
                (at(from.x, to.x) - x as f32).hypot(at(from.y, to.y) - y as f32)
            });
            let cover = f32::from(width) / 2.0 + 0.5 - steps.fold(f32::MAX, f32::min);
            let expected = blend(PAPER, INK, cover.clamp(0.0, 1.0));
            assert!(canvas.row(y)[x][0].abs_diff(expected[0]) < 16, "{from:?} to {to:?}");
        }
    }
}

#[test]
fn what_passes_an_edge_is_cut_off() {
    let mut canvas = Canvas::new(Size::square(4), PAPER);
    canvas.fill(Point::new(-5, 3), Size::new(7, 9), BLUE);
    canvas.paste(&Canvas::new(Size::square(3), GREEN), Point::new(3, -2));
    canvas.fill(Point::new(9, 0), Size::square(2), INK);
    canvas.text("far", Point::new(i32::MAX, i32::MIN), Lettering::new(Font::Small));
    assert_eq!(places(&canvas, |color| color != PAPER), [(3, 0), (0, 3), (1, 3)]);
}

#[test]
fn text_stays_in_the_room_that_it_measures() {
    let written = |text, font, align, x| {
        let mut canvas = Canvas::new(Size::new(200, 40), PAPER);
        canvas.text(text, Point::new(x, 5), Lettering { align, ..Lettering::new(font) });
        canvas
    };
    for font in [Font::Small, Font::Normal, Font::Heading] {
        let (left, room) = (written("Øresund²", font, Align::Left, 10), font.measure("Øresund²"));
        let inked = places(&left, |color| color != PAPER);
        assert!(inked.len() > 100);
        assert!(inked.iter().all(|(x, y)| x - 10 < room.width && y - 5 < room.height));
        assert_eq!(written("Øresund²", font, Align::Right, 10 + room.width as i32), left);
        assert_eq!(written("海\x1b", font, Align::Left, 0), written("??", font, Align::Left, 0));
    }
    assert_eq!(Font::Small.shorten("pentadecathlon", 56), "penta...");
}

#[test]
fn a_long_legend_wraps_and_stays_on_the_page() {
    let swatches = (0..12).map(|red| Key::Swatch([red, 0, 0], "peninsula".into()));
    let ticks = ["0", "1", "1,000,000"].map(String::from).into();
    let scale = Key::Scale { label: "km".into(), colors: vec![GREEN, ORANGE], ticks };
    let figure = Figure {
        title: "A title that is far too long ".repeat(9),
        legend: swatches.chain([scale]).collect(),
        ..Figure::default()
    };
    let body = Canvas::new(Size::new(30, 20), BLUE);
    let page = figure.around(&body);
    let Size { width, height } = page.size();
    assert_eq!((page.size(), width), (figure.page_size(body.size()), 680));
    assert_eq!(places(&page, |color| color == BLUE).len(), 600);
    for shown in (0..12).map(|red| [red, 0, 0]).chain([GREEN, ORANGE]) {
        assert!(places(&page, |color| color == shown).len() > 200);
    }
    let inked = places(&page, |color| color != PAPER);
    assert!(
        inked.iter().all(|(x, y)| (20..width - 20).contains(x) && (20..height - 20).contains(y))
    );
}

#[test]
fn a_plot_peaks_where_its_points_do() {
    let points = vec![[100.0, 0.0], [125.0, 40.0], [200.0, 0.0]];
    let canvas = Plot { points, ..Plot::default() }.draw(Size::new(600, 400));
    let line = places(&canvas, |color| color == BLUE);
    let columns = || line.iter().map(|place| place.0 as f64);
    let (left, right) = (columns().fold(600.0, f64::min), columns().fold(0.0, f64::max));
    assert!(((line[0].0 as f64 - left) / (right - left) - 0.25).abs() < 0.01);
}

#[test]
fn any_points_make_a_plot_of_any_size() {
    let far = vec![[1e290, 1e299], [1e290, 3.0], [f64::INFINITY, f64::NAN]];
    for points in [vec![], vec![[0.0, 0.0]], vec![[1e18, 5.0], [1e18 + 128.0, 5.0]], far] {
        for size in [Size::square(4), Size::square(100), Size::new(900, 500)] {
            assert_eq!(Plot { points: points.clone(), ..Plot::default() }.draw(size).size(), size);
        }
    }
}
