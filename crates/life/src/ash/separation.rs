//! Splitting a periodic cluster into groups that evolve alone as they do together.
//!
//! Cells that touch, within a generation or from one to the next, form an island. Two islands can
//! then affect each other in one way only: by crowding a dead cell that one of them would have
//! brought to life. So no group has to be run. It is enough to look at those cells.

use gridwright_base::{Control, Stop};
use gridwright_grid::{UnionFind, set_bits};
use rustc_hash::FxHashSet;

use super::cell::Cell;
use super::neighbourhoods::Neighbourhoods;
use super::orbit::Orbit;
use super::phases::Phases;
use crate::memory::reserve;
use crate::rule::table::{CENTRE, FULL, Square, Table};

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
    let Some(phases) = &orbit.phases else { return Ok(Vec::new()) };
    control.ensure_memory(3 * size_of_val(&*phases.first) as u64)?;
    let mut islands = Islands::of(table, phases, orbit.displacement, control)?;
    // Two islands that need each other can never be parted.
    while islands.contacts.iter().any(|contact| contact.0.len() == 2) {
        let (numbers, count) = islands.joined(|contact| contact.0.len() == 2);
        islands.renumber(table, &numbers, count);
    }
    let Some(groups) = islands.groups(table) else { return Ok(Vec::new()) };
    let mut cells = vec![Vec::new(); groups.iter().max().map_or(0, |&last| last as usize + 1)];
    for (&cell, &island) in phases.first.iter().zip(&islands.of_cell) {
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
    fn of(table: &Table, phases: &Phases, shift: Cell, control: &Control) -> Result<Self, Stop> {
        // Every cell of the first phase starts as an island of its own, and a cell that is born
        // takes a parent's number.
        let (mut near, mut sites) = (Neighbourhoods::default(), Vec::new());
        let (mut sets, mut numbers) = (UnionFind::default(), Vec::new());
        let of_cell = Vec::from_iter(0..phases.first.len() as u32);
        sets.grow_to(of_cell.len() as u32);
        let (crowded, mut contacts) = (crowded(table), FxHashSet::default());
        let (mut born, mut parts) = (Vec::new(), Vec::new());
        for (generation, cells) in [&phases.first].into_iter().chain(&phases.changes).enumerate() {
            near.locate(cells, &mut sites, control)?;
            let more = near.sites() - numbers.len();
            reserve(&mut numbers, more, control)?;
            numbers.resize(near.sites(), 0);
            born.clone_from(&sites);
            born.retain(|&site| near.square(site) & CENTRE == 0);
            for (&site, own) in born.iter().zip(0..) {
                let parents = near.live(site).map(|(parent, _)| numbers[parent]);
                let eldest = parents.reduce(|a, b| joined(&mut sets, a, b));
                numbers[site] = if generation == 0 { own } else { eldest.expect("B0 is refused") };
            }
            near.toggle(&sites, control, |near, site| {
                if crowded.holds(near.square(site)) {
                    parts.clear();
                    parts.extend(near.live(site).map(|(live, bit)| (numbers[live], bit)));
                    if parts.iter().any(|part| part.0 != parts[0].0) && !contacts.contains(&parts) {
                        contacts.insert(parts.clone());
                    }
                }
            })?;
            for &site in &born {
                let touching = near.live(site).map(|(live, _)| numbers[live]);
                numbers[site] = touching.fold(numbers[site], |a, b| joined(&mut sets, a, b));
            }
        }
        for (&cell, &first) in phases.first.iter().zip(&of_cell) {
            sets.join(first, numbers[near.site(cell + shift)]);
        }
        let (numbers, count) = sets.into_numbers();
        let mut islands =
            Self { count, of_cell, contacts: contacts.into_iter().map(Contact).collect() };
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

/// Joins two sets, and returns the lesser member, so that neighbours come to have the same one.
#[inline(always)]
fn joined(sets: &mut UnionFind, a: u32, b: u32) -> u32 {
    sets.join(a, b);
    a.min(b)
}

/// The dead cells that stay dead, though some of their neighbours would give birth without the rest.
fn crowded(table: &Table) -> Table {
    let mut is_fertile = [false; FULL as usize + 1];
    Table::from_fn(|square| {
        let without_one = set_bits(square.into()).map(|bit| usize::from(square) ^ 1 << bit);
        let has_fertile_part = without_one.fold(false, |any, part| any | is_fertile[part]);
        is_fertile[usize::from(square)] = has_fertile_part || table.holds(square);
        square & CENTRE == 0 && has_fertile_part && !table.holds(square)
    })
}
