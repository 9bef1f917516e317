//! A census as a sheet of cards, each with an object, its name and its count.

use std::io::Write;

use gridwright_base::Control;
use gridwright_picture::color::{MIST, PAPER, SLATE};
use gridwright_picture::{Canvas, Figure, Font, Lettering, Picture, Point, Size, grouped};

use super::camera::Camera;
use super::palette::palette;
use super::{Drawing, Framing, page_room};
use crate::census::Census;
use crate::error::Result;
use crate::{Analysis, Bounds, Error, Fate, Pattern, Rule, common_name};

const CARD: Size = Size::new(160, 150);
/// The side of the square that an object is drawn in. With its lines, it holds 8, 12 or 16 cells.
const FIELD: usize = 97;

/// Objects with their counts, to be drawn.
///
/// ```
/// use gridwright_life::draw::{Sheet, Size};
/// use gridwright_life::{Control, Pattern};
///
/// let (r_pentomino, control): (Pattern, _) = ("b2o$2o$bo!".parse()?, Control::default());
/// let sheet = Sheet::of_ash(&r_pentomino, None, &control)?;
/// assert_eq!(sheet.write_png(std::io::sink(), Size::square(1024), &control)?, 7);
/// # Ok::<(), gridwright_life::Error>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Sheet {
    /// In bold.
    pub title: String,
    /// The rule that names the objects.
    pub rule: Rule,
    /// Apgcodes with their counts, the commonest first.
    pub objects: Vec<(String, u64)>,
}

impl Sheet {
    /// What many soups have left.
    pub fn of_census(census: &Census) -> Self {
        let (soups, tallies) = (census.soups(), census.tallies().into_iter());
        Self {
            title: format!("Census of {} {} soups", grouped(census.soup_count()), soups.symmetry()),
            rule: soups.rule(),
            objects: tallies.map(|(apgcode, tally)| (apgcode.into(), tally.count)).collect(),
        }
    }

    /// What one pattern leaves, if it settles within the `generations` that [`Pattern::analyse`]
    /// takes.
    pub fn of_ash(pattern: &Pattern, generations: Option<u64>, control: &Control) -> Result<Self> {
        let (Analysis { fate, ash, .. }, rule) =
            (pattern.analyse(generations, control)?, *pattern.rule());
        let ash = ash.ok_or_else(|| {
            Error::Unsupported(match fate {
                Fate::Grows(_) | Fate::Unknown { .. } => {
                    format!("there is no ash to count: the pattern {fate}")
                }
                _ => format!("objects are not told apart under {rule}"),
            })
        })?;
        let name = pattern.name().unwrap_or("Ash".into());
        let title = format!("{name} after {} generations", grouped(ash.lifespan));
        Ok(Self { title, rule, objects: ash.census })
    }

    /// Draws a PNG of at most `size`, and says how many kinds of object it shows. Where there is
    /// no room for all, up to half of the cards are kept for what is no still life.
    pub fn write_png(&self, out: impl Write, size: Size, control: &Control) -> Result<usize> {
        let mut figure = Figure { title: "-".into(), subtitle: "-".into(), ..Figure::default() };
        let room = page_room(&figure, size)?;
        let columns = room.width / CARD.width;
        let shown = self.chosen(columns * (room.height / CARD.height));

        let total = grouped(self.objects.iter().fold(0, |sum, it| it.1.saturating_add(sum)));
        let subtitle = match [self.objects.len(), shown.len()].map(|it| grouped(it as u64)) {
            [all, some] if all == some => format!("{}, objects: {total}, kinds: {all}", self.rule),
            [all, some] => format!("{}, objects: {total}, kinds: {all} ({some} shown)", self.rule),
        };
        figure.title = Font::Heading.shorten(&self.title, room.width).into();
        figure.subtitle = Font::Normal.shorten(&subtitle, room.width).into();

        let rows = shown.len().div_ceil(columns);
        let body = Size::new(columns.min(shown.len()) * CARD.width, rows * CARD.height);
        control.ensure_memory(2 * Canvas::bytes_for(figure.page_size(body)))?;
        let mut cards = Canvas::new(body, PAPER);
        for (at, (apgcode, count)) in shown.iter().enumerate() {
            let (x, y) = (at % columns * CARD.width + CARD.width / 2, at / columns * CARD.height);
            let top = Point::new(x as i32, y as i32);
            cards.paste(&portrait(apgcode, control)?, top.offset(-(FIELD as i32) / 2, 4));
            let name = Font::Small
                .shorten(common_name(apgcode, &self.rule).unwrap_or(apgcode), CARD.width - 4);
            let below = top.offset(0, FIELD as i32 + 7);
            cards.text(&name, below, Lettering::new(Font::Small).colored(SLATE).centred());
            cards.text(
                &grouped(*count),
                below.offset(0, 16),
                Lettering::new(Font::Normal).centred(),
            );
        }
        figure.around(&cards).write_png(out)?;
        Ok(shown.len())
    }

    fn chosen(&self, most: usize) -> Vec<&(String, u64)> {
        let is_still = |(apgcode, _): &&(String, u64)| apgcode.starts_with("xs");
        let still = self.objects.iter().filter(is_still).count();
        let others = (self.objects.len() - still).min(most - still.min(most / 2));
        let mut left = [others, most - others];
        let has_room = |object: &&(String, u64)| {
            let left = &mut left[usize::from(is_still(object))];
            left.checked_sub(1).map(|fewer| *left = fewer).is_some()
        };
        self.objects.iter().filter(has_room).collect()
    }
}

/// The object in the middle of a square of cells. A name that spells no cells gets what it means.
fn portrait(apgcode: &str, control: &Control) -> Result<Canvas> {
    let pattern = apgcode.starts_with('x').then(|| apgcode.parse::<Pattern>().ok()).flatten();
    let mut canvas = Canvas::new(Size::square(FIELD), PAPER);
    let Some((pattern, bounds)) = pattern.and_then(|it| it.bounds().map(|bounds| (it, bounds)))
    else {
        let meaning = match apgcode.split('_').next() {
            Some("zz") => "grows",
            Some("ov") => "too large",
            Some(prefix) if prefix.starts_with("yl") => "puffer or gun",
            Some("PATHOLOGICAL") => "unsettled",
            _ => "record",
        };
        canvas.fill(Point::default(), canvas.size(), MIST);
        canvas.text(
            meaning,
            Point::new(FIELD as i32 / 2, FIELD as i32 / 2 - 8),
            Lettering::new(Font::Small).centred(),
        );
        return Ok(canvas);
    };
    let length = (&bounds.width).max(&bounds.height) + 2u8;
    let span =
        [8u8, 12, 16, 24, 32, 48, 96].into_iter().map(Into::into).find(|span| *span >= length);
    let span = span.unwrap_or(length);
    let corner = |at, cells| at - num_bigint::BigInt::from((&span - cells) / 2u8);
    let (x, y) = (corner(&bounds.x, &bounds.width), corner(&bounds.y, &bounds.height));
    let framing = Framing::Window(Bounds { x, y, width: span.clone(), height: span });
    let drawing = Drawing { framing, size: Size::square(FIELD), ..Drawing::default() };
    let camera = Camera::new(&drawing, None, &Rule::CONWAY);
    let (dots, Size { width, height }) = (pattern.shade(&camera.view, control)?, camera.size);
    let mut pixels = vec![0; width * height];
    for (y, row) in pixels.chunks_mut(width).enumerate() {
        camera.paint(y, dots.row(camera.dot_row(y)), row);
    }
    let corner = Point::new((FIELD - width) as i32 / 2, (FIELD - height) as i32 / 2);
    canvas
        .paste(&Canvas::of(&Picture::new(width, height, pixels), &palette(&Rule::CONWAY)), corner);
    Ok(canvas)
}
