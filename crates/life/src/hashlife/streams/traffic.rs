//! Which ships are sure to fly on undisturbed for a step.
//!
//! Trouble starts at a cell of the tree or where two ships meet, and spreads a cell in each
//! generation at most. No ship outruns that, so it reaches one in time only from within the step's
//! length of where the ship ends up.
//!
//! Ships are judged by sectors twice as wide as the step is long. A ship flies at most a quarter of
//! that, so whatever could trouble it is now in its sector or one of the eight round it.

use std::mem;

use gridwright_base::{Control, Stop};
use rustc_hash::{FxHashMap, FxHashSet};

use super::ship::{Catalogue, PERIOD, SIZE, Ship, Track};
use crate::hashlife::HashLife;
use crate::hashlife::table::{EMPTY, Id};
use crate::leaf::{LEAF_LEVEL, Level};

/// How far trouble must stay from a ship's box: beyond its berth, and any ship in that.
const MARGIN: i64 = 24;
/// The least that leaves room for the margin, and the sizes of the ships.
const MIN_SECTOR_LEVEL: Level = 8;
/// The most that telling the ships apart takes for each.
const BYTES_PER_SHIP: usize = 256;

/// A column and row of the grid of sectors.
type Sector = (i64, i64);

#[derive(Clone, Copy, PartialEq)]
enum Outlook {
    Clear,
    NearTree,
    ShipsMayMeet,
}

/// A step of `2^exponent` generations that ships are sorted for.
#[derive(Clone, Copy)]
pub struct Leg {
    pub exponent: u16,
    /// Whether the ships that are not free go into the tree, which is worth a look at each.
    pub is_shortest: bool,
}

/// Takes the ships that are not free out of `ships`, and flies the others to the end of the `leg`.
pub fn fly_free(
    store: &mut HashLife,
    catalogue: &Catalogue,
    ships: &mut Vec<Ship>,
    leg: Leg,
    control: &Control,
) -> Result<Vec<Ship>, Stop> {
    control.ensure_memory((ships.len() * BYTES_PER_SHIP) as u64)?;
    let (level, length) = (MIN_SECTOR_LEVEL.max(leg.exponent + 1), 1 << leg.exponent);
    let sector = |ship: &Ship| (ship.x >> level, ship.y >> level);
    let tracks = ships.iter().map(|ship| (sector(ship), catalogue.track(ship)));
    let outlooks = outlooks(store, tracks, level);

    let mut looks = outlooks.len();
    let is_held = |ship: &mut Ship| {
        let end = catalogue.flown(*ship, length / PERIOD);
        let is_free = match outlooks[&sector(ship)] {
            Outlook::Clear => true,
            Outlook::NearTree if leg.is_shortest => {
                looks += 1;
                let reach = length + MARGIN;
                !store.has_cells_in(Window {
                    x: end.x - reach,
                    y: end.y - reach,
                    size: 2 * reach + SIZE as i64,
                })
            }
            _ => false,
        };
        if is_free {
            *ship = end;
        }
        !is_free
    };
    let held = Vec::from_iter(ships.extract_if(.., is_held));
    store.work.scans += (ships.len() + held.len() + 10 * looks) as u64;
    Ok(held)
}

/// What there is in and round each sector that has ships.
fn outlooks(
    store: &HashLife,
    ships: impl Iterator<Item = (Sector, Track)>,
    level: Level,
) -> FxHashMap<Sector, Outlook> {
    // A stream is many ships on one track.
    let mut seen = FxHashSet::default();
    let mut tracks: FxHashMap<Sector, Vec<Track>> = FxHashMap::default();
    for (sector, track) in ships.filter(|&ship| seen.insert(ship)) {
        tracks.entry(sector).or_default().push(track);
    }

    let mut nearby = Vec::new();
    let outlook = |(column, row): Sector| {
        let round = (0..9).filter_map(|at| tracks.get(&(column + at % 3 - 1, row + at / 3 - 1)));
        nearby.clear();
        nearby.extend(round.flatten());
        let window = Window { x: (column - 1) << level, y: (row - 1) << level, size: 3 << level };
        let outlook = if may_meet(&mut nearby) {
            Outlook::ShipsMayMeet
        } else if store.has_cells_in(window) {
            Outlook::NearTree
        } else {
            Outlook::Clear
        };
        ((column, row), outlook)
    };
    tracks.keys().copied().map(outlook).collect()
}

/// Ships of one velocity were lifted with room between them, so they do not.
fn may_meet(tracks: &mut [Track]) -> bool {
    if tracks.iter().any(|track| track.across != tracks[0].across) {
        return true;
    }
    tracks.sort_unstable();
    let (mut velocity, mut last_lane) = (tracks[0].velocity, i64::MIN);
    tracks.iter().any(|track| {
        let turns = mem::replace(&mut velocity, track.velocity) != track.velocity;
        let overlaps = track.lanes.0 <= last_lane;
        last_lane = last_lane.max(track.lanes.1);
        turns && overlaps
    })
}

/// A square of the plane.
#[derive(Clone, Copy)]
struct Window {
    x: i64,
    y: i64,
    size: i64,
}

impl HashLife {
    /// Whether a leaf with live cells overlaps `window`.
    fn has_cells_in(&self, window: Window) -> bool {
        let half = 1 << (self.level - 1);
        self.overlaps(
            self.root,
            self.level,
            Window { x: window.x + half, y: window.y + half, ..window },
        )
    }

    /// The same for one square, with `window` counted from its corner.
    fn overlaps(&self, id: Id, level: Level, window: Window) -> bool {
        let (Window { x, y, size }, span) = (window, 1 << level);
        if id == EMPTY || x.max(y) >= span || x.min(y) + size <= 0 {
            return false;
        }
        let is_covered = x.max(y) <= 0 && x.min(y) + size >= span;
        is_covered
            || level == LEAF_LEVEL
            || (0..).zip(self.quadrants(id, level)).any(|(at, id)| {
                self.overlaps(
                    id,
                    level - 1,
                    Window { x: x - at % 2 * span / 2, y: y - at / 2 * span / 2, size },
                )
            })
    }
}
