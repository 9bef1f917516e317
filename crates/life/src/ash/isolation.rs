//! Running a cluster alone until it has its own shape again.

use gridwright_base::{Control, Stop};

use super::board::Board;
use super::cell::{Cell, Rectangle, offset_between, sort, toggled};
use super::observers::Differences;
use super::orbit::Orbit;
use super::phases::{MAX_KEPT_CELLS, Phases};
use super::tile::PASS;
use super::track::Track;

/// The orbit of `cells`, if they repeat after a number of passes within `limit` generations.
pub fn find_orbit(
    cells: &[Cell],
    limit: u64,
    board: &mut Board,
    control: &Control,
) -> Result<Option<Orbit>, Stop> {
    // Looking at every generation costs far more than stepping, so first see that it pays.
    let mut later = Vec::new();
    board.clear();
    board.toggle(cells, control)?;
    while board.generation() < limit {
        board.advance(board.generation() + PASS, None, control)?;
        if board.measure() == cells.len() as u64 {
            board.cells(&mut later);
            if offset_between(cells, &later).is_some() {
                return record_orbit(cells, board, control).map(Some);
            }
        }
        if board.is_asleep() {
            break;
        }
    }
    Ok(None)
}

/// The orbit of `cells`, which must be periodic.
pub fn record_orbit(cells: &[Cell], board: &mut Board, control: &Control) -> Result<Orbit, Stop> {
    board.clear();
    board.toggle(cells, control)?;
    control.ensure_memory(3 * size_of_val(cells) as u64)?;
    let mut phases = Some(Phases { first: cells.to_vec(), changes: Vec::new() });
    let (mut phase, mut populations, mut bounds) = (cells.to_vec(), Vec::new(), Vec::new());
    let (mut total, mut differences) = (0, Differences::default());
    loop {
        control.ensure_memory(PASS * size_of_val(cells) as u64)?;
        board.wake_all();
        board.advance(board.generation() + PASS, Some(&mut differences), control)?;
        for changes in &mut differences.0 {
            total += phase.len();
            board.charge(phase.len() as u64);
            populations.push(phase.len() as u32);
            bounds.push(Rectangle::around(&phase));
            sort(changes);
            phase = toggled(&phase, changes);
            phases = phases.filter(|_| total <= MAX_KEPT_CELLS);
            phases.iter_mut().for_each(|phases| phases.changes.push(changes.clone()));
            changes.clear();
            if let Some(displacement) = offset_between(cells, &phase) {
                let least_area = bounds.iter().map(|it| it.area_with_margin()).min().unwrap_or(0);
                let empty = Track::new(displacement, bounds.len() as u64);
                let track =
                    bounds.into_iter().zip(0..).fold(empty, |t, (b, at)| t.including(b, at));
                return Ok(Orbit { phases, populations, displacement, track, least_area });
            }
        }
    }
}
