//! A classified map: three bits for each cell.
//!
//! ```text
//!             ocean  bay  lake  no data  mountain  coast  peninsula
//! land          0     0    0       0        1        1        1
//! marked        0     0    1       1        0        1      either
//! narrow        0     1    0       1        0        0        1
//! ```

use std::ops::{AddAssign, Index};

use gridwright_base::{Control, Stop};
use gridwright_grid::bytes::Lookup;
use gridwright_grid::{BitGrid, Shape, TILE_SIZE};
use gridwright_picture::color::{self, Color};
use strum::{EnumString, IntoStaticStr, VariantNames};

use crate::NoData;
use crate::openings::Openings;

/// What a cell is. The numbers are those of the output files, where 0 is no data.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "lowercase")]
pub enum Class {
    /// Open sea.
    Ocean = 1,
    /// Sea that land hems in.
    Bay,
    /// Water that is cut off from the sea.
    Lake,
    /// Land with no water beside it.
    Mountain,
    /// Land beside water.
    Coast,
    /// Land that water hems in.
    Peninsula,
}

use Class::{Bay, Coast, Lake, Mountain, Ocean, Peninsula};

impl Class {
    /// In the order of their numbers.
    pub const ALL: [Self; 6] = [Ocean, Bay, Lake, Mountain, Coast, Peninsula];

    /// The name in lower case.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The contest problem's letter.
    pub fn letter(self) -> u8 {
        b"OJEKRP"[self as usize - 1]
    }

    /// The colour in pictures and palettes.
    pub fn color(self) -> Color {
        use color::{BLUE, GREEN, PURPLE, SKY, VERMILION, YELLOW};
        [BLUE, SKY, PURPLE, GREEN, YELLOW, VERMILION][self as usize - 1]
    }
}

/// A cell's value in the output files.
pub(crate) fn number(class: Option<Class>) -> u8 {
    class.map_or(0, |class| class as u8)
}

/// How many cells each class has. Index it by [`Class`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Counts([u64; 6]);

impl Index<Class> for Counts {
    type Output = u64;

    fn index(&self, class: Class) -> &u64 {
        &self.0[class as usize - 1]
    }
}

/// The class of every cell of a map.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Classes {
    pub(crate) land: BitGrid,
    /// Lakes and coasts.
    pub(crate) marked: BitGrid,
    /// Bays and peninsulas.
    pub(crate) narrow: BitGrid,
    /// What the discs reached, if there was a radius.
    pub(crate) openings: Option<Openings>,
    pub(crate) hidden: Option<Box<Hidden>>,
    /// How many separate bodies of water are ocean.
    pub(crate) oceans: usize,
    /// How many touch the edge, and are lakes because they lie far inland.
    pub(crate) inland: usize,
}

/// The cells with no data.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Hidden {
    cells: BitGrid,
    /// The digits with those cells classified too, if they act as land or water.
    digits: Option<[BitGrid; 3]>,
}

/// The class of each value of the digits land, marked and narrow.
const BY_DIGITS: [Option<Class>; 8] = [
    Some(Ocean),
    Some(Bay),
    Some(Lake),
    None,
    Some(Mountain),
    Some(Peninsula),
    Some(Coast),
    Some(Peninsula),
];

/// The sum for each class, of a measure for each value of the digits.
pub(crate) fn by_class<T: AddAssign + Copy + Default>(by_digits: Vec<T>) -> [T; 6] {
    let mut sums = [T::default(); 6];
    for (class, measure) in BY_DIGITS.into_iter().zip(by_digits) {
        class.inspect(|&class| sums[class as usize - 1] += measure);
    }
    sums
}

impl Classes {
    /// The map's size.
    pub fn shape(&self) -> Shape {
        self.land.shape()
    }

    /// The class of the cell in column `x` and row `y`, or `None` for no data.
    pub fn get(&self, x: usize, y: usize) -> Option<Class> {
        let digits = Lookup::new(self.digits(), &[0, 1, 2, 3, 4, 5, 6, 7]);
        BY_DIGITS[usize::from(digits.get(x, y))]
    }

    /// How many cells each class has.
    pub fn counts(&self) -> Counts {
        Counts(by_class(BitGrid::tally(self.digits())))
    }

    /// How many separate bodies of water are ocean.
    pub fn oceans(&self) -> usize {
        self.oceans
    }

    /// The cells with no data, if there are any.
    pub fn nodata(&self) -> Option<&BitGrid> {
        self.hidden.as_ref().map(|hidden| &hidden.cells)
    }

    /// Writes each cell's class number to `cells`, row after row, and 0 for no data. Panics
    /// unless there is one byte for each cell.
    pub fn fill(&self, cells: &mut [u8], control: &Control) -> Result<(), Stop> {
        let (shape, numbers) = (self.shape(), self.as_bytes(number));
        assert_eq!(cells.len() as u64, shape.cells());
        // Threads that work far apart do not wait for each other's page faults.
        let rows = shape.strips().div_ceil(8 * shape.threads()) * TILE_SIZE;
        shape.share(cells.chunks_mut(rows * shape.width).enumerate(), |(index, cells)| {
            let ys = index * rows..shape.height.min((index + 1) * rows);
            numbers.spread(0..shape.width, ys, cells, shape.width);
            control.checkpoint()
        })
    }

    /// The cells of some classes.
    pub fn cells_of(&self, classes: &[Class]) -> BitGrid {
        select(self.digits(), classes)
    }

    /// Those, and the no-data cells that act as such, and so may join them.
    pub(crate) fn acting_as(&self, classes: &[Class]) -> BitGrid {
        let with_hidden = self.hidden.as_ref().and_then(|hidden| hidden.digits.as_ref());
        select(with_hidden.map_or(self.digits(), |digits| digits.each_ref()), classes)
    }

    /// Makes some cells no data.
    pub(crate) fn hide(&mut self, cells: BitGrid, role: NoData) {
        let set = |digit| BitGrid::combine([digit, &cells], |[digit, cells]| digit | cells);
        let mut digits = [set(&self.narrow), set(&self.marked), self.land.without(&cells)];
        let own = [&mut self.narrow, &mut self.marked, &mut self.land];
        own.into_iter().zip(&mut digits).for_each(|(own, other)| std::mem::swap(own, other));
        self.hidden =
            Some(Box::new(Hidden { cells, digits: (role != NoData::None).then_some(digits) }));
    }

    /// Every grid that it holds.
    pub(crate) fn grids_mut(&mut self) -> impl Iterator<Item = &mut BitGrid> {
        let hidden = self
            .hidden
            .iter_mut()
            .flat_map(|hidden| hidden.digits.iter_mut().flatten().chain([&mut hidden.cells]));
        let openings = self.openings.iter_mut().flat_map(Openings::grids_mut);
        [&mut self.land, &mut self.marked, &mut self.narrow]
            .into_iter()
            .chain(hidden)
            .chain(openings)
    }

    /// The map as bytes, with `byte` of each cell's class.
    pub(crate) fn as_bytes(&self, byte: impl Fn(Option<Class>) -> u8) -> Lookup<'_, 3> {
        Lookup::new(self.digits(), &BY_DIGITS.map(byte))
    }

    pub(crate) fn digits(&self) -> [&BitGrid; 3] {
        [&self.narrow, &self.marked, &self.land]
    }
}

fn select(digits: [&BitGrid; 3], classes: &[Class]) -> BitGrid {
    let wanted =
        BY_DIGITS.map(|it| if it.is_some_and(|it| classes.contains(&it)) { !0 } else { 0 });
    let pick = |digit: u64, clear: u64, set: u64| digit & set | !digit & clear;
    BitGrid::combine(digits, |[narrow, marked, land]| {
        let [a, b, c, d] = [0, 2, 4, 6].map(|at| pick(narrow, wanted[at], wanted[at + 1]));
        pick(land, pick(marked, a, b), pick(marked, c, d))
    })
}
