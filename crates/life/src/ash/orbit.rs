//! One period of a still life, an oscillator or a spaceship, and such an object at its place.

use std::rc::Rc;

use super::cell::Cell;
use super::phases::Phases;
use super::track::Track;

/// An object's name, as its number in a [`Catalogue`](super::Catalogue).
pub type NameId = usize;

#[derive(Debug)]
pub struct Orbit {
    /// Unless they have too many cells.
    pub phases: Option<Phases>,
    /// Each generation's population.
    pub populations: Vec<u32>,
    pub displacement: Cell,
    pub track: Track,
    /// Of any phase's box with a margin.
    pub least_area: i64,
}

impl Orbit {
    pub fn period(&self) -> u64 {
        self.populations.len() as u64
    }

    pub fn bytes(&self) -> u64 {
        let own = size_of::<Self>() + size_of_val(&*self.populations);
        own as u64 + self.phases.as_ref().map_or(0, Phases::bytes)
    }
}

/// A periodic cluster in one phase and orientation, with its first cell at the origin.
#[derive(Debug)]
pub struct Kind {
    pub orbit: Orbit,
    /// The objects that it consists of.
    pub names: Vec<NameId>,
}

/// A periodic cluster at a place and time.
#[derive(Debug, Clone)]
pub struct Object {
    pub kind: Rc<Kind>,
    /// Where its first cell is at `generation`, in the first phase of its orbit.
    pub place: Cell,
    pub generation: u64,
}

impl Object {
    pub fn moves(&self) -> bool {
        self.kind.orbit.displacement != Cell::ORIGIN
    }

    pub fn track(&self) -> Track {
        self.kind.orbit.track.started(self.place, self.generation)
    }

    /// Its cells at a later generation, if it is small enough that its phases are kept.
    pub fn cells_at(&self, generation: u64) -> impl Iterator<Item = Cell> + use<> {
        let (orbit, elapsed) = (&self.kind.orbit, generation - self.generation);
        let offset = self.place + orbit.displacement.times((elapsed / orbit.period()) as i32);
        let phase = orbit.phases.as_ref().map(|all| all.at((elapsed % orbit.period()) as usize));
        phase.unwrap_or_default().into_iter().map(move |cell| cell + offset)
    }
}
