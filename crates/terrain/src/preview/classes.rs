//! The classes, with the straits told from the bays.

use gridwright_base::Control;
use gridwright_picture::color::{BLUE, Color, ORANGE};
use gridwright_picture::{Canvas, Key};

use super::{LAND, NO_DATA, Preview, SEA};
use crate::classes::number;
use crate::{Class, Error, Terrain};

/// By each class's number.
const COLORS: [Color; 7] = [NO_DATA, SEA, BLUE, LAKE, LAND, [0x6b, 0x63, 0x45], ORANGE];
const STRAIT: Color = [0xc0, 0x10, 0x78];
const LAKE: Color = [0x4f, 0xbf, 0xc0];

impl Terrain {
    /// A picture of the classes, with each one's share of the cells. If there was a radius, the
    /// bay cells that lie in straits have a colour of their own.
    pub fn preview(&self, preview: &Preview, control: &Control) -> Result<Canvas, Error> {
        let (counts, straits) = (self.classes.counts(), self.straits(control)?);
        let in_straits = straits.as_ref().map_or(0, |cells| cells.count());
        let total: u64 = Class::ALL.iter().map(|&class| counts[class]).sum();
        let key = |name: &str, color, cells: u64| match 100.0 * cells as f64 / total as f64 {
            _ if cells == 0 => None,
            ..0.05 => Some(Key::Swatch(color, format!("{name} <0.1%"))),
            share => Some(Key::Swatch(color, format!("{name} {share:.1}%"))),
        };
        let mut legend = Vec::new();
        for class in Class::ALL {
            let in_straits = if class == Class::Bay { in_straits } else { 0 };
            legend.extend(key(
                class.name(),
                COLORS[class as usize],
                counts[class].saturating_sub(in_straits),
            ));
            legend.extend(key("strait", STRAIT, in_straits));
        }
        preview.page(self, "Classes", legend, control, |viewport| {
            let numbers = self.classes.as_bytes(number);
            let read = |y, row: &mut [u8]| numbers.spread(0..row.len(), y..y + 1, row, row.len());
            let mut map = viewport.paint(4, read, |number| COLORS[usize::from(number)], control)?;
            straits.iter().try_for_each(|cells| viewport.mark(&mut map, cells, STRAIT, control))?;
            Ok(map)
        })
    }
}
