//! An object's apgcode: the shortest, and then first, over its phases and orientations.

use std::array;

use gridwright_base::{Control, Stop};

use super::cell::{Cell, Rectangle, sort};
use super::code_length::least_lengths;
use super::orbit::Orbit;
use super::phases::Phases;
use crate::format::apgcode;
use crate::rule::table::{CENTRE, FULL, HEXAGONAL, Square, Table};

/// Catagolue spells no phase out whose box, with a margin, has more cells, or whose code is longer.
const MAX_AREA: i64 = 40_000;
const MAX_LENGTH: usize = 1280;

/// A linear map of the grid onto itself, by what it makes of a step right and a step down.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Orientation([Cell; 2]);

impl Orientation {
    const TRANSPOSE: Self = Self([Cell::new(0, 1), Cell::new(1, 0)]);
    const QUARTER_TURN: Self = Self([Cell::new(0, 1), Cell::new(-1, 0)]);
    /// On the sheared grid of a hexagonal rule.
    const SIXTH_TURN: Self = Self([Cell::new(1, 1), Cell::new(-1, 0)]);

    /// The turns and mirrors that make no difference to a rule: up to 8, or 12 on hexagons.
    pub fn all_of(table: &Table) -> Vec<Self> {
        let is_hexagonal =
            (0..=FULL).all(|s| table.holds(s) == table.holds(s & (HEXAGONAL | CENTRE)));
        let mut all = Self::QUARTER_TURN.symmetries(table, FULL);
        if is_hexagonal {
            let hexagonal = Self::SIXTH_TURN.symmetries(table, HEXAGONAL | CENTRE);
            all = std::cmp::max_by_key(all, hexagonal, Vec::len);
        }
        all
    }

    /// Those of this turn's multiples and their mirrors that keep `table` as it is.
    fn symmetries(self, table: &Table, neighbourhood: Square) -> Vec<Self> {
        let next = |last: &Self| Some(self.after(*last)).filter(|&next| next != self);
        let turns = std::iter::successors(Some(self), next);
        let keeps = |orientation: &Self| {
            let moved: [Square; 9] = array::from_fn(|bit| {
                let Cell { x, y } =
                    orientation.of(Cell::new(1 - bit as i32 % 3, 1 - bit as i32 / 3));
                if neighbourhood >> bit & 1 == 1 { 1 << (4 - 3 * y - x) } else { 0 }
            });
            let image = |square: Square| (0..9).map(|bit| (square >> bit & 1) * moved[bit]).sum();
            (0..=FULL).all(|square| table.holds(square) == table.holds(image(square)))
        };
        turns.flat_map(|turn| [turn, turn.after(Self::TRANSPOSE)]).filter(keeps).collect()
    }

    fn after(self, first: Self) -> Self {
        Self(first.0.map(|step| self.of(step)))
    }

    fn mirrored(self) -> Self {
        Self(self.0.map(|step| Cell::new(-step.x, step.y)))
    }

    /// The rectangle around the image of `cells`, which just fill `frame`.
    fn frame_of(self, cells: &[Cell], frame: Rectangle) -> Rectangle {
        let shears = self.0.iter().any(|step| step.x * step.y != 0);
        let extremes = if shears { cells } else { &[frame.first, frame.last] };
        extremes.iter().fold(Rectangle::EMPTY, |frame, &cell| frame.including(self.of(cell)))
    }

    #[inline(always)]
    pub fn of(self, cell: Cell) -> Cell {
        self.0[0].times(cell.x) + self.0[1].times(cell.y)
    }

    /// The image of `cells`, in reading order.
    pub fn of_all(self, cells: &[Cell]) -> Vec<Cell> {
        let mut image: Vec<_> = cells.iter().map(|&cell| self.of(cell)).collect();
        sort(&mut image);
        image
    }
}

/// The best code of some phases, and the cells that it spells.
pub struct Spelling {
    pub code: String,
    pub cells: Vec<Cell>,
}

impl Spelling {
    /// Of the codes that are no longer than `longest`.
    pub fn best(
        phases: impl Iterator<Item = Vec<Cell>>,
        orientations: &[Orientation],
        mut longest: usize,
        control: &Control,
    ) -> Result<Option<Self>, Stop> {
        let (mut best, mut columns, mut bounds) = (None, Vec::new(), vec![0; orientations.len()]);
        for phase in phases {
            let frame = Rectangle::around(&phase);
            for (at, &orientation) in orientations.iter().enumerate() {
                control.checkpoint()?;
                let image = phase.iter().map(|&cell| orientation.of(cell));
                let mirror = orientations.iter().position(|&it| it == orientation.mirrored());
                if mirror.is_none_or(|mirror| mirror > at) {
                    let frame = orientation.frame_of(&phase, frame);
                    let [own, mirrored] = least_lengths(image.clone(), frame, &mut columns);
                    bounds[mirror.unwrap_or(at)] = mirrored;
                    bounds[at] = own;
                }
                if bounds[at] > longest {
                    continue;
                }
                let code = apgcode::encode(image.map(Into::into));
                let is_first = |(best, ..): &(String, _, _)| code < *best;
                if code.len() < longest
                    || code.len() == longest && best.as_ref().is_none_or(is_first)
                {
                    longest = code.len();
                    best = Some((code, orientation, phase.clone()));
                }
            }
        }
        Ok(best.map(|(code, orientation, phase)| Self { code, cells: orientation.of_all(&phase) }))
    }
}

/// What an apgcode has between its `x` and its underscore, such as `s4`, `p2` or `q4`.
pub fn prefix(period: u64, displacement: Cell, population: u64) -> String {
    match period {
        _ if displacement != Cell::ORIGIN => format!("q{period}"),
        1 => format!("s{population}"),
        _ => format!("p{period}"),
    }
}

/// Catagolue's name for an object, and unless it is oversized, the cells that the name spells.
pub fn name(
    orbit: &Orbit,
    orientations: &[Orientation],
    control: &Control,
) -> Result<(String, Option<Vec<Cell>>), Stop> {
    let prefix = prefix(orbit.period(), orbit.displacement, orbit.populations[0].into());
    let is_small = |phase: &Vec<Cell>| Rectangle::around(phase).area_with_margin() <= MAX_AREA;
    let fewest = orbit.populations.iter().min().map_or(0, |&count| count as usize);
    // A character holds at most five cells.
    let may_fit = fewest <= 5 * MAX_LENGTH && orbit.least_area <= MAX_AREA;
    let phases = orbit.phases.iter().filter(|_| may_fit).flat_map(Phases::iter);
    Ok(match Spelling::best(phases.filter(is_small), orientations, MAX_LENGTH, control)? {
        Some(best) => (format!("x{prefix}_{}", best.code), Some(best.cells)),
        None => (format!("ov_{prefix}"), None),
    })
}
