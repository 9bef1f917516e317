//! A picture on a page, with its title above and its legend below.

use crate::canvas::Canvas;
use crate::color::{PAPER, SLATE};
use crate::geometry::{Point, Size};
use crate::legend::{KEY_GAP, Key, lay_out};
use crate::text::{Font, Lettering};

const MARGIN: usize = 20;
/// Between the picture and what is above and below it.
const GAP: usize = 12;
/// A narrow picture's page is widened up to this for the sake of its title or legend.
const TEXT_WIDTH: usize = 640;

/// What is written round a picture. Whatever is empty takes no room.
///
/// ```
/// use gridwright_picture::{Canvas, Figure, Key, Size, color};
///
/// let sea = Canvas::new(Size::new(400, 200), color::BLUE);
/// let legend = vec![Key::Swatch(color::BLUE, "ocean".into())];
/// let page = Figure { title: "Point Nemo".into(), legend, ..Figure::default() }.around(&sea);
/// assert_eq!(page.size(), Size::new(440, 308));
/// ```
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Figure {
    /// In bold.
    pub title: String,
    /// A line under the title.
    pub subtitle: String,
    /// What the colours mean.
    pub legend: Vec<Key>,
}

impl Figure {
    /// The size of the page round a picture of size `body`.
    pub fn page_size(&self, body: Size) -> Size {
        let width = self.column_width(body);
        let legend = lay_out(&self.legend, width).1;
        let below = if legend == 0 { 0 } else { GAP + legend };
        Size::new(width + 2 * MARGIN, self.body_top() + body.height + below + MARGIN)
    }

    /// The most room that a picture has on a page of at most this size, whatever its shape.
    pub fn room_on(&self, page: Size) -> Size {
        let height_beside = self.page_size(Size::default()).height;
        Size::new(page.width.saturating_sub(2 * MARGIN), page.height.saturating_sub(height_beside))
    }

    /// The page with `body` on it.
    pub fn around(&self, body: &Canvas) -> Canvas {
        let mut page = Canvas::new(self.page_size(body.size()), PAPER);
        let (width, left) = (self.column_width(body.size()), MARGIN as i32);
        let mut at = Point::new(left, left);
        for (text, lettering) in self.lines() {
            page.text(&lettering.font.shorten(text, width), at, lettering);
            at.y += lettering.font.measure(text).height as i32;
        }
        let top = self.body_top();
        page.paste(body, Point::new(left + (width - body.size().width) as i32 / 2, top as i32));
        for (key, corner) in self.legend.iter().zip(lay_out(&self.legend, width).0) {
            key.draw(&mut page, corner.offset(left, (top + body.size().height + GAP) as i32));
        }
        page
    }

    fn lines(&self) -> impl Iterator<Item = (&str, Lettering)> {
        let subtitle = (self.subtitle.as_str(), Lettering::new(Font::Normal).colored(SLATE));
        let lines = [(self.title.as_str(), Lettering::new(Font::Heading)), subtitle];
        lines.into_iter().filter(|(text, _)| !text.is_empty())
    }

    fn body_top(&self) -> usize {
        let text: usize = self.lines().map(|(text, style)| style.font.measure(text).height).sum();
        MARGIN + if text == 0 { 0 } else { text + GAP }
    }

    fn column_width(&self, body: Size) -> usize {
        let text = self.lines().map(|(text, style)| style.font.measure(text).width.min(TEXT_WIDTH));
        let keys = self.legend.iter().map(|key| key.size().width);
        let legend =
            keys.clone().map(|width| width + KEY_GAP).sum::<usize>().saturating_sub(KEY_GAP);
        text.chain(keys).chain([legend.min(TEXT_WIDTH)]).fold(body.width, usize::max)
    }
}
