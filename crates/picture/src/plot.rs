//! A line plot. `plotters` lays out the axes and picks their ticks, and draws on a [`Canvas`].

use std::convert::Infallible;

use plotters::prelude::{AreaSeries, ChartBuilder, IntoDrawingArea, RGBColor};
use plotters::style::{IntoFont, ShapeStyle, TRANSPARENT};
use plotters_backend::text_anchor::{HPos, VPos};
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind,
};

use crate::canvas::{Canvas, Stroke};
use crate::color::{BLUE, Color, GREY, MIST, PAPER, SKY, SLATE, blend};
use crate::geometry::{Point, Size};
use crate::number::abbreviated;
use crate::text::{Align, Font, Lettering};

const FONT: Font = Font::Normal;

/// One quantity against another, from zero up.
///
/// ```
/// use gridwright_picture::{Plot, Size};
///
/// let points = (0..=10).map(|x| [f64::from(x), f64::from(x * x)]).collect();
/// let plot = Plot { x_label: "side".into(), y_label: "area".into(), points };
/// assert_eq!(plot.draw(Size::new(400, 300)).size(), Size::new(400, 300));
/// ```
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Plot {
    /// What runs to the right.
    pub x_label: String,
    /// What runs upward.
    pub y_label: String,
    /// Each x and y, from left to right. Those past 10^300 are left out.
    pub points: Vec<[f64; 2]>,
}

impl Plot {
    /// The plot with its axes.
    pub fn draw(&self, size: Size) -> Canvas {
        let points = || self.points.iter().filter(|it| it.iter().all(|value| value.abs() <= 1e300));
        let left = points().next().map_or(0.0, |point| point[0]);
        // Ticks need a range that is not empty, and that rounding does not swallow.
        let least_right = left + (left.abs() * 1e-9).max(1.0);
        let right = points().map(|point| point[0]).fold(least_right, f64::max);
        let top = points().map(|point| point[1]).fold(1.0, f64::max) * 1.05;
        let room = |value: f64| FONT.measure(&abbreviated(value.round())).width.max(72) as u32;
        // Both axes count things, so a short one gets no ticks between whole numbers.
        let ticks = |span: f64, most: u32| (span + 1.0).min(most.max(2).into()) as usize;
        let line = FONT.measure("").height as u32;

        let mut canvas = Canvas::new(size, PAPER);
        canvas.text(&self.y_label, Point::default(), Lettering::new(FONT).colored(SLATE));
        let area = Backend(&mut canvas).into_drawing_area();
        let text = ("", f64::from(line)).into_font().color(&rgb(SLATE));
        let mut chart = ChartBuilder::on(&area)
            .margin_top(3 * line / 2)
            .margin_right(room(right) / 2)
            .x_label_area_size(5 * line / 2)
            .y_label_area_size(room(top) + line / 2)
            .build_cartesian_2d(left..right, 0.0..top)
            .expect("a canvas never fails");
        let label = |value: &f64| abbreviated(value.round());
        chart
            .configure_mesh()
            .x_labels(ticks(right - left, size.width as u32 / (room(right) + 2 * line)))
            .y_labels(ticks(top, size.height as u32 / (3 * line)))
            .x_label_formatter(&label)
            .y_label_formatter(&label)
            .x_desc(&self.x_label)
            .label_style(text.clone())
            .axis_desc_style(text)
            .axis_style(rgb(GREY))
            .bold_line_style(rgb(MIST))
            .light_line_style(TRANSPARENT)
            .draw()
            .expect("a canvas never fails");
        let fill = rgb(blend(PAPER, SKY, 0.25));
        let series = AreaSeries::new(points().map(|&[x, y]| (x, y)), 0.0, fill);
        chart
            .draw_series(series.border_style(ShapeStyle::from(rgb(BLUE)).stroke_width(2)))
            .expect("a canvas never fails");
        drop((chart, area));
        canvas
    }
}

fn rgb([red, green, blue]: Color) -> RGBColor {
    RGBColor(red, green, blue)
}

struct Backend<'a>(&'a mut Canvas);

type Drawn<T = ()> = Result<T, DrawingErrorKind<Infallible>>;

impl DrawingBackend for Backend<'_> {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        (self.0.size().width as u32, self.0.size().height as u32)
    }

    fn ensure_prepared(&mut self) -> Drawn {
        Ok(())
    }

    fn present(&mut self) -> Drawn {
        Ok(())
    }

    fn draw_pixel(&mut self, (x, y): BackendCoord, color: BackendColor) -> Drawn {
        self.0.blend(Point::new(x, y), color.rgb.into(), color.alpha as f32);
        Ok(())
    }

    /// The default is jagged, and spikes at sharp turns.
    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        path: I,
        style: &S,
    ) -> Drawn {
        let stroke = Stroke::new(style.color().rgb.into(), style.stroke_width() as f32);
        let mut points = Vec::from_iter(path.into_iter().map(|(x, y)| Point::new(x, y)));
        points.dedup();
        points.windows(2).for_each(|ends| self.0.line(ends[0], ends[1], stroke));
        Ok(())
    }

    fn draw_text<S: BackendTextStyle>(&mut self, text: &str, style: &S, at: BackendCoord) -> Drawn {
        let align = match style.anchor().h_pos {
            HPos::Left => Align::Left,
            HPos::Center => Align::Centre,
            HPos::Right => Align::Right,
        };
        let height = FONT.measure(text).height as i32;
        let rise = match style.anchor().v_pos {
            VPos::Top => 0,
            VPos::Center => height / 2,
            VPos::Bottom => height,
        };
        let lettering =
            Lettering { align, ..Lettering::new(FONT).colored(style.color().rgb.into()) };
        self.0.text(text, Point::new(at.0, at.1 - rise), lettering);
        Ok(())
    }

    fn estimate_text_size<S: BackendTextStyle>(&self, text: &str, _: &S) -> Drawn<(u32, u32)> {
        let Size { width, height } = FONT.measure(text);
        Ok((width as u32, height as u32))
    }
}
