//! Maps for the eye: scaled to fit a screen, with north up, a title and a legend.
//!
//! A preview reads only a few rows of cells for each row of pixels.

mod classes;
mod distance;
mod flood;

use gridwright_base::Control;
use gridwright_grid::Shape;
use gridwright_picture::color::{Color, GREY};
use gridwright_picture::{Canvas, Figure, Key, Size, grouped};

use crate::viewport::Viewport;
use crate::{Error, Terrain};

/// Pale, so that what was found stands out.
const SEA: Color = [0xd3, 0xe6, 0xf2];
const LAND: Color = [0xd9, 0xd2, 0xb6];
const NO_DATA: Color = GREY;

/// How a preview looks. The picture is a [`Canvas`], which writes itself as a PNG.
///
/// ```
/// use gridwright_base::Control;
/// use gridwright_terrain::{Map, Options, Preview};
///
/// let (options, control) = (&Options::default(), &Control::default());
/// let terrain = Map::read(&b"SSVVV"[..], options, control)?.classify(options, control)?;
/// let picture = terrain.preview(&Preview::default(), control)?;
/// picture.write_png(std::io::sink())?;
/// # Ok::<(), gridwright_terrain::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Preview {
    /// Such as the map's name. It may be empty.
    pub title: String,
    /// The most pixels across and down, with the legend. A side under 700 or over 16,384 counts
    /// as that.
    pub size: Size,
}

impl Default for Preview {
    fn default() -> Self {
        Self { title: String::new(), size: Size::new(1400, 900) }
    }
}

impl Preview {
    /// The page of a map that shows `what`, and that `paint` draws in the room that is left.
    fn page(
        &self,
        terrain: &Terrain,
        what: &str,
        mut legend: Vec<Key>,
        control: &Control,
        paint: impl FnOnce(&Viewport) -> Result<Canvas, Error>,
    ) -> Result<Canvas, Error> {
        legend.extend(terrain.classes.nodata().map(|_| Key::Swatch(NO_DATA, "no data".into())));
        let title =
            if self.title.is_empty() { what.into() } else { format!("{what}: {}", self.title) };
        let figure = Figure { title, subtitle: extent(terrain), legend };
        let [width, height] =
            [self.size.width, self.size.height].map(|length| length.clamp(700, 1 << 14));
        let viewport = Viewport::new(terrain, figure.room_on(Size::new(width, height)));
        control.ensure_memory(Canvas::bytes_for(viewport.size))?;
        let map = paint(&viewport)?;
        control.ensure_memory(Canvas::bytes_for(figure.page_size(viewport.size)))?;
        Ok(figure.around(&map))
    }
}

/// The map's size, and where on Earth it lies if that is simple to say.
fn extent(terrain: &Terrain) -> String {
    let Shape { width, height } = terrain.classes.shape();
    let cells = format!("{} × {} cells", grouped(width as u64), grouped(height as u64));
    let Some(degrees) = terrain.georeference.in_degrees() else { return cells };
    let [west, south, east, north] = degrees.bounds(0..width, 0..height);
    let angle = |degrees: f64, [positive, negative]: [char; 2]| {
        let size = (degrees.abs() * 10.0).round() / 10.0;
        format!("{size}°{}", if degrees < 0.0 { negative } else { positive })
    };
    let [west, east] = [west, east].map(|it| angle(it, ['E', 'W']));
    let [south, north] = [south, north].map(|it| angle(it.clamp(-90.0, 90.0), ['N', 'S']));
    format!("{cells}, {west} to {east}, {south} to {north}")
}

/// The last `count` of the numbers ..., 0.5, 1, 2, 5, 10, ... that are at most `limit`.
fn round_numbers(limit: f32, count: usize) -> Vec<f64> {
    let limit = f64::from(limit).clamp(1e-6, 1e30);
    let decade = limit.log10().floor() as i32;
    // Read from text, a number is the nearest float, and so prints as it was written.
    let numbers = (decade - count as i32..=decade).flat_map(|power| {
        [1, 2, 5].map(|digit| format!("{digit}e{power}").parse().expect("it is a number"))
    });
    let mut numbers: Vec<f64> = numbers.filter(|&number| number <= limit).collect();
    numbers.split_off(numbers.len() - count)
}
