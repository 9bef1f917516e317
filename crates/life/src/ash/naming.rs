//! An object's apgcode: the shortest, and then first, over its phases and orientations.

use std::array;

use gridwright_base::{Control, Stop};

use super::cell::{Cell, Rectangle};
use super::orbit::Orbit;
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

    pub fn of(self, cell: Cell) -> Cell {
        self.0[0].times(cell.x) + self.0[1].times(cell.y)
    }

    /// The image of `cells`, in reading order.
    pub fn of_all(self, cells: &[Cell]) -> Vec<Cell> {
        let mut image: Vec<_> = cells.iter().map(|&cell| self.of(cell)).collect();
        image.sort_unstable();
        image
    }
}

/// The best code of some phases, and where it comes from.
pub struct Spelling<'a> {
    pub code: String,
    pub phase: &'a [Cell],
    pub orientation: Orientation,
}

impl<'a> Spelling<'a> {
    pub fn best(
        phases: impl Iterator<Item = &'a [Cell]>,
        orientations: &[Orientation],
        control: &Control,
    ) -> Result<Option<Self>, Stop> {
        let mut best: Option<Self> = None;
        for phase in phases {
            for &orientation in orientations {
                control.checkpoint()?;
                let code = apgcode::encode(phase.iter().map(|&cell| orientation.of(cell).into()));
                if best
                    .as_ref()
                    .is_none_or(|best| (code.len(), &code) < (best.code.len(), &best.code))
                {
                    best = Some(Self { code, phase, orientation });
                }
            }
        }
        Ok(best)
    }
}

/// What an apgcode has between its `x` and its underscore, such as `s4`, `p2` or `q4`.
pub fn prefix(period: u64, moves: bool, population: u64) -> String {
    match period {
        _ if moves => format!("q{period}"),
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
    let moves = orbit.displacement != Cell::ORIGIN;
    let prefix = prefix(orbit.period(), moves, orbit.populations[0].into());
    let is_small = |phase: &&[Cell]| {
        let (width, height) = Rectangle::around(phase).size().into();
        // A character holds at most five cells.
        (width + 2) * (height + 2) <= MAX_AREA && phase.len() <= 5 * MAX_LENGTH
    };
    let small = orbit.phases.iter().map(Vec::as_slice).filter(is_small);
    let best = Spelling::best(small, orientations, control)?;
    Ok(match best.filter(|best| best.code.len() <= MAX_LENGTH) {
        Some(best) => {
            (format!("x{prefix}_{}", best.code), Some(best.orientation.of_all(best.phase)))
        }
        None => (format!("ov_{prefix}"), None),
    })
}
