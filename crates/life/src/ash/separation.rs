//! Splitting a periodic cluster into groups that evolve alone as they do together.
//!
//! Cells that touch, within a generation or from one to the next, form an island. Two islands can
//! then affect each other in one way only: by crowding a dead cell that one of them would have
//! brought to life. So no group has to be run. It is enough to look at those cells.

use gridwright_base::{Control, Stop};
use gridwright_grid::UnionFind;

use super::cell::{Cell, each_neighbourhood};
use super::orbit::Orbit;
use crate::rule::table::{CENTRE, Square, Table};

/// Catagolue leaves a cluster whole if it has more islands, or needs more groups.
const MAX_ISLANDS: usize = 16;
const MAX_GROUPS: u32 = 4;

/// A dead cell that stays dead: the islands around it, each with its part of the neighbourhood.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Contact(Vec<(u32, Square)>);

impl Contact {
    fn new(neighbours: impl Iterator<Item = (u32, Square)>) -> Self {
        let mut parts: Vec<_> = neighbours.collect();
        parts.sort_unstable();
        parts.dedup_by(|later, first| {
            first.1 |= if later.0 == first.0 { later.1 } else { 0 };
            later.0 == first.0
        });
        Self(parts)
    }

    /// Whether some of the islands would give birth without the others.
    fn matters(&self, table: &Table) -> bool {
        (1..(1 << self.0.len()) - 1).any(|subset| {
            let chosen = self.0.iter().enumerate().filter(|(at, _)| subset >> at & 1 == 1);
            table.holds(chosen.map(|(_, part)| part.1).sum())
        })
    }

    /// Whether the cell stays dead beside each group.
    fn allows(&self, table: &Table, groups: &[u32]) -> bool {
        self.0.iter().all(|&(island, _)| {
            let together = |part: &&(u32, _)| groups[part.0 as usize] == groups[island as usize];
            !table.holds(self.0.iter().filter(together).map(|part| part.1).sum())
        })
    }
}

/// The first phase of each group, or nothing if the cluster is one object. The groups may split
/// further.
pub fn separate(table: &Table, orbit: &Orbit, control: &Control) -> Result<Vec<Vec<Cell>>, Stop> {
    if orbit.phases.is_empty() {
        return Ok(Vec::new());
    }
    let mut islands = Islands::of(table, orbit, control)?;
    // Two islands that need each other can never be parted.
    while islands.contacts.iter().any(|contact| contact.0.len() == 2) {
        let (numbers, count) = islands.joined(|contact| contact.0.len() == 2);
        islands.renumber(table, &numbers, count);
    }
    let Some(groups) = islands.groups(table) else { return Ok(Vec::new()) };
    let mut cells = vec![Vec::new(); groups.iter().max().map_or(0, |&last| last as usize + 1)];
    for (&cell, &island) in orbit.phases[0].iter().zip(&islands.of_cell) {
        cells[groups[island as usize] as usize].push(cell);
    }
    Ok(cells)
}

struct Islands {
    count: usize,
    /// For the cells of the first phase.
    of_cell: Vec<u32>,
    contacts: Vec<Contact>,
}

impl Islands {
    fn of(table: &Table, orbit: &Orbit, control: &Control) -> Result<Self, Stop> {
        // Every cell of every phase starts as an island of its own.
        let mut starts = vec![0];
        for phase in &orbit.phases {
            starts.push(starts[starts.len() - 1] + phase.len() as u32);
        }
        let mut sets = UnionFind::default();
        sets.grow_to(starts[orbit.phases.len()]);
        let mut contacts = Vec::new();
        for ((phase, next, _), &start) in orbit.steps().zip(&starts) {
            control.checkpoint()?;
            let mut child = starts[next];
            each_neighbourhood(phase, |around| {
                let square = around.square();
                let live = || around.live().map(|(index, bit)| (start + index as u32, bit));
                if table.holds(square) {
                    live().for_each(|(parent, _)| sets.join(parent, child));
                    child += 1;
                } else if square & CENTRE != 0 {
                    live().zip(live().skip(1)).for_each(|(a, b)| sets.join(a.0, b.0));
                } else if live().nth(1).is_some() && has_fertile_part(table, square) {
                    contacts.push(Contact(live().collect()));
                }
            });
        }
        let (numbers, count) = sets.into_numbers();
        let mut islands = Self { count, of_cell: (0..orbit.populations[0]).collect(), contacts };
        islands.renumber(table, &numbers, count);
        Ok(islands)
    }

    /// The sets that arise from joining the islands of some contacts.
    fn joined(&self, joins: impl Fn(&Contact) -> bool) -> (Vec<u32>, usize) {
        let mut sets = UnionFind::default();
        sets.grow_to(self.count as u32);
        for Contact(parts) in self.contacts.iter().filter(|contact| joins(contact)) {
            parts[1..].iter().for_each(|part| sets.join(parts[0].0, part.0));
        }
        sets.into_numbers()
    }

    fn renumber(&mut self, table: &Table, numbers: &[u32], count: usize) {
        self.count = count;
        self.of_cell.iter_mut().for_each(|island| *island = numbers[*island as usize]);
        self.contacts.retain_mut(|contact| {
            *contact =
                Contact::new(contact.0.iter().map(|&(old, bits)| (numbers[old as usize], bits)));
            contact.matters(table)
        });
        self.contacts.sort_unstable();
        self.contacts.dedup();
    }

    /// Each island's group, if there can be two or more.
    fn groups(&self, table: &Table) -> Option<Vec<u32>> {
        if self.count < 2 {
            return None;
        }
        let (unrelated, count) = self.joined(|_| true);
        let alone: Vec<u32> = (0..self.count as u32).collect();
        if count > 1 {
            Some(unrelated)
        } else if self.contacts.iter().all(|contact| contact.allows(table, &alone)) {
            Some(alone)
        } else if self.count <= MAX_ISLANDS {
            let mut groups = vec![0];
            (2..=MAX_GROUPS)
                .any(|wanted| self.complete(table, &mut groups, wanted))
                .then_some(groups)
        } else {
            None
        }
    }

    /// Backtracks to give the remaining islands groups, so that there are `wanted` of them.
    fn complete(&self, table: &Table, groups: &mut Vec<u32>, wanted: u32) -> bool {
        let used = groups.iter().max().map_or(0, |last| last + 1);
        let island = groups.len() as u32;
        if groups.len() == self.count {
            return used == wanted;
        }
        (0..wanted.min(used + 1)).any(|group| {
            groups.truncate(island as usize);
            groups.push(group);
            let mut decided = self.contacts.iter().filter(|c| c.0[c.0.len() - 1].0 == island);
            decided.all(|contact| contact.allows(table, groups))
                && self.complete(table, groups, wanted)
        }) || {
            groups.truncate(island as usize);
            false
        }
    }
}

/// Whether some of the live cells of `square` would give birth without the rest.
fn has_fertile_part(table: &Table, square: Square) -> bool {
    let smaller = |&part: &Square| part.checked_sub(1).map(|below| below & square);
    std::iter::successors(Some(square), smaller).any(|part| table.holds(part))
}
