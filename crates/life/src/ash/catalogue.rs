//! What is known about the clusters that have turned up so far.
//!
//! Nearly every cluster of an ash has been seen before, cell for cell, so one look-up tells its
//! period and its objects.

use std::rc::Rc;

use gridwright_base::{Control, Stop};
use num_integer::lcm;
use rustc_hash::FxHashMap;

use super::board::Board;
use super::cell::{Cell, normalise};
use super::isolation::{find_orbit, record_orbit};
use super::naming::{self, Orientation};
use super::orbit::{Kind, NameId, Orbit};
use super::phases::Phases;
use super::separation::separate;
use super::tile::PASS;
use crate::Rule;
use crate::kernel::Kernel;
use crate::rule::table::Table;

/// The cache is emptied when it passes this size.
const MAX_BYTES: u64 = 8 << 20;

pub struct Catalogue {
    rule: Rule,
    orientations: Vec<Orientation>,
    /// Where clusters are run alone.
    board: Board,
    kinds: FxHashMap<Box<[Cell]>, Rc<Kind>>,
    /// The objects of a cluster, by the apgcode of the whole.
    parts: FxHashMap<String, Vec<NameId>>,
    bytes: u64,
    /// The most cells that a ship has had.
    largest_ship: usize,
    names: Vec<String>,
    ids: FxHashMap<String, NameId>,
}

impl Catalogue {
    /// The rule must be on the plane, and have no B0.
    pub fn new(rule: Rule) -> Self {
        Self {
            rule,
            orientations: Orientation::all_of(&rule.table),
            board: Board::new(Kernel::new(&rule)),
            kinds: FxHashMap::default(),
            parts: FxHashMap::default(),
            bytes: 0,
            largest_ship: 0,
            names: Vec::new(),
            ids: FxHashMap::default(),
        }
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn table(&self) -> &Table {
        &self.rule.table
    }

    pub fn orientations(&self) -> &[Orientation] {
        &self.orientations
    }

    pub fn new_board(&self) -> Board {
        self.board.another()
    }

    pub fn name(&self, id: NameId) -> &str {
        &self.names[id]
    }

    pub fn id(&mut self, name: &str) -> NameId {
        if let Some(&id) = self.ids.get(name) {
            return id;
        }
        self.names.push(name.into());
        self.ids.insert(name.into(), self.names.len() - 1);
        self.names.len() - 1
    }

    /// The phases of cells that are known to be periodic, unless they are too many.
    pub fn phases(&mut self, cells: &[Cell], control: &Control) -> Result<Option<Phases>, Stop> {
        Ok(record_orbit(cells, &mut self.board, control)?.phases)
    }

    pub fn largest_ship(&self) -> usize {
        self.largest_ship
    }

    /// The kind of [normalised](normalise) cells, if it has been identified before.
    pub fn known(&self, cells: &[Cell]) -> Option<&Rc<Kind>> {
        self.kinds.get(cells)
    }

    /// The kind of [normalised](normalise) cells, if they repeat after a number of passes within
    /// `limit` generations.
    #[inline]
    pub fn identify(
        &mut self,
        cells: &[Cell],
        limit: u64,
        control: &Control,
    ) -> Result<Option<Rc<Kind>>, Stop> {
        match self.kinds.get(cells) {
            Some(kind) => {
                let period = kind.orbit.period();
                let in_time = period <= 2 || lcm(period, PASS) <= limit;
                Ok(in_time.then(|| kind.clone()))
            }
            None => {
                let orbit = find_orbit(cells, limit, &mut self.board, control)?;
                orbit.map(|orbit| self.learn(cells, orbit, control)).transpose()
            }
        }
    }

    /// The same for cells that are known to repeat.
    pub fn identify_periodic(
        &mut self,
        cells: &[Cell],
        control: &Control,
    ) -> Result<Rc<Kind>, Stop> {
        if let Some(kind) = self.known(cells) {
            return Ok(kind.clone());
        }
        let orbit = record_orbit(cells, &mut self.board, control)?;
        self.learn(cells, orbit, control)
    }

    #[cold]
    fn learn(&mut self, cells: &[Cell], orbit: Orbit, control: &Control) -> Result<Rc<Kind>, Stop> {
        let names = self.objects_of(&orbit, control)?;
        if self.bytes > MAX_BYTES.min(control.spare_memory()) {
            (self.kinds, self.parts, self.bytes) = Default::default();
        }
        self.bytes += orbit.bytes() + 2 * size_of_val(cells) as u64;
        if orbit.displacement != Cell::ORIGIN && orbit.phases.is_some() {
            self.largest_ship = self.largest_ship.max(cells.len());
        }
        let kind = Rc::new(Kind { orbit, names });
        self.kinds.insert(cells.into(), kind.clone());
        Ok(kind)
    }

    fn objects_of(&mut self, orbit: &Orbit, control: &Control) -> Result<Vec<NameId>, Stop> {
        let (name, spelled) = naming::name(orbit, &self.orientations, control)?;
        if let Some(names) = self.parts.get(&name) {
            return Ok(names.clone());
        }
        let mut groups = separate(self.table(), orbit, control)?;
        if let Some(spelled) = spelled.as_ref().filter(|_| !groups.is_empty()) {
            // A few clusters split in two ways. Starting from the name always gives the same one.
            let orbit = record_orbit(spelled, &mut self.board, control)?;
            groups = separate(self.table(), &orbit, control)?;
        }
        let mut names = Vec::new();
        for mut group in groups {
            normalise(&mut group);
            names.extend(&self.identify_periodic(&group, control)?.names);
        }
        if names.is_empty() {
            names.push(self.id(&name));
        }
        if spelled.is_some() {
            self.parts.insert(name, names.clone());
        }
        Ok(names)
    }
}
