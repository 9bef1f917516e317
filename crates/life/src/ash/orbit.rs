//! Running a cluster alone until it has its own shape again.

use gridwright_base::{Control, Stop};

use super::board::Board;
use super::cell::{Cell, Rectangle, offset_between};
use super::observers::Film;
use super::tile::PASS;
use super::track::Track;

/// An orbit keeps its phases while they have no more cells than this together.
pub const MAX_KEPT_CELLS: usize = 1 << 22;

/// One period of a still life, an oscillator or a spaceship.
#[derive(Debug)]
pub struct Orbit {
    /// Each generation's cells in reading order, or nothing if they are too many.
    pub phases: Vec<Vec<Cell>>,
    /// Each generation's population.
    pub populations: Vec<u32>,
    pub displacement: Cell,
    pub track: Track,
}

impl Orbit {
    /// The orbit of `cells`, if they repeat after a number of passes within `limit` generations.
    pub fn find(
        cells: &[Cell],
        limit: u64,
        board: &mut Board,
        control: &Control,
    ) -> Result<Option<Self>, Stop> {
        // Looking at every generation costs far more than stepping, so first see that it pays.
        let mut later = Vec::new();
        board.clear();
        board.toggle(cells, control)?;
        while board.generation() < limit {
            board.advance(board.generation() + PASS, &mut (), control)?;
            if board.measure() == cells.len() as u64 {
                board.cells(&mut later);
                if offset_between(cells, &later).is_some() {
                    return Self::record(cells, board, control).map(Some);
                }
            }
            if board.is_asleep() {
                break;
            }
        }
        Ok(None)
    }

    /// The orbit of `cells`, which must be periodic.
    pub fn record(cells: &[Cell], board: &mut Board, control: &Control) -> Result<Self, Stop> {
        board.clear();
        board.toggle(cells, control)?;
        let (mut phases, mut populations, mut bounds) = (Vec::new(), Vec::new(), Vec::new());
        let mut total = 0;
        loop {
            control.ensure_memory(PASS * size_of_val(cells) as u64)?;
            let mut film = Film::default();
            board.wake_all();
            board.advance(board.generation() + PASS, &mut film, control)?;
            for mut phase in film.0 {
                phase.sort_unstable();
                if let Some(displacement) = offset_between(cells, &phase).filter(|_| total > 0) {
                    let empty = Track::new(displacement, bounds.len() as u64);
                    let track =
                        bounds.into_iter().zip(0..).fold(empty, |t, (b, at)| t.including(b, at));
                    return Ok(Self { phases, populations, displacement, track });
                }
                total += phase.len();
                board.charge(phase.len() as u64);
                populations.push(phase.len() as u32);
                bounds.push(Rectangle::around(&phase));
                phases.push(phase);
                if total > MAX_KEPT_CELLS {
                    phases.clear();
                }
            }
        }
    }

    pub fn period(&self) -> u64 {
        self.populations.len() as u64
    }

    pub fn bytes(&self) -> u64 {
        let phases = self.phases.iter().map(|phase| size_of::<Cell>() * (phase.capacity() + 5));
        (size_of::<Self>() + phases.sum::<usize>() + size_of_val(&*self.populations)) as u64
    }

    /// Each phase, the index of the next one, and how far that has to move to follow it.
    pub fn steps(&self) -> impl Iterator<Item = (&[Cell], usize, Cell)> {
        self.phases.iter().enumerate().map(|(at, phase)| match at + 1 {
            next if next < self.phases.len() => (&phase[..], next, Cell::ORIGIN),
            _ => (&phase[..], 0, self.displacement),
        })
    }
}
