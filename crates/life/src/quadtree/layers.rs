//! Cells of more than two states: a quadtree for each bit of the state.
//!
//! Whatever only moves cells is done to each plane alike. What needs a cell's whole state goes down
//! all the planes at once, as a [`Stack`](super::Stack).

use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;
use std::{mem, slice};

use gridwright_base::{Control, Stop};
use num_bigint::BigInt;

use super::{Quadtree, QuadtreeBuilder, SetOperation};
use crate::rule::CellKind;
use crate::{Bounds, Symmetry};

/// A pattern's cells with their states. It reads as the tree of those that live.
#[derive(Clone, Default)]
pub struct Layers {
    live: Quadtree,
    /// Only if some state is above 1.
    states: Option<Arc<States>>,
}

struct States {
    /// The lowest bit first. The last is not empty.
    planes: Vec<Quadtree>,
    occupied: Quadtree,
    kind: CellKind,
}

impl Layers {
    pub fn from_planes(
        mut planes: Vec<Quadtree>,
        kind: CellKind,
        control: &Control,
    ) -> Result<Self, Stop> {
        while planes.pop_if(|plane| plane.is_empty()).is_some() {}
        if planes.len() < 2 {
            return Ok(planes.pop().unwrap_or_default().into());
        }
        let union = |all: Quadtree, plane| all.combined(plane, SetOperation::Union, control);
        let occupied = planes[1..].iter().try_fold(planes[0].clone(), union)?;
        Ok(Self::of_states(States { planes, occupied, kind }))
    }

    pub fn from_builders(
        planes: impl IntoIterator<Item = QuadtreeBuilder>,
        kind: CellKind,
        control: &Control,
    ) -> Result<Self, Stop> {
        let planes = planes.into_iter().map(|plane| plane.finish(control));
        Self::from_planes(planes.collect::<Result<_, _>>()?, kind, control)
    }

    fn of_states(states: States) -> Self {
        let live = if states.kind.live_planes == 1 { &states.planes[0] } else { &states.occupied };
        Self { live: live.clone(), states: Some(states.into()) }
    }

    /// The same states, of which other ones may count as alive.
    pub fn with_kind(self, kind: CellKind) -> Self {
        match self.states.as_deref() {
            Some(States { planes, occupied, kind: old }) if *old != kind => {
                Self::of_states(States { planes: planes.clone(), occupied: occupied.clone(), kind })
            }
            _ => self,
        }
    }

    /// As many as the highest state needs, and one at least.
    pub fn planes(&self) -> &[Quadtree] {
        self.states.as_ref().map_or(slice::from_ref(&self.live), |states| &states.planes)
    }

    /// The cells that are not in state 0.
    pub fn occupied(&self) -> &Quadtree {
        self.states.as_ref().map_or(&self.live, |states| &states.occupied)
    }

    pub fn has_higher_states(&self) -> bool {
        self.states.is_some()
    }

    pub fn state_at(&self, x: &BigInt, y: &BigInt) -> u8 {
        self.planes().iter().rfold(0, |state, plane| 2 * state + u8::from(plane.lives(x, y)))
    }

    /// The `cells`, all in one `state`.
    pub fn uniform(
        cells: &Quadtree,
        state: u8,
        kind: CellKind,
        control: &Control,
    ) -> Result<Self, Stop> {
        let plane = |bit| if state >> bit & 1 == 1 { cells.clone() } else { Quadtree::default() };
        Self::from_planes((0..kind.planes).map(plane).collect(), kind, control)
    }

    /// The cells that are in `state`, which is not 0.
    pub fn in_state(&self, state: u8, control: &Control) -> Result<Quadtree, Stop> {
        if u32::from(state) >> self.planes().len() != 0 {
            return Ok(Quadtree::default());
        }
        self.planes().iter().enumerate().try_fold(self.occupied().clone(), |cells, (bit, plane)| {
            let operation = [SetOperation::Difference, SetOperation::Intersection]
                [usize::from(state >> bit & 1)];
            cells.combined(plane, operation, control)
        })
    }

    /// The cells of each state that any is in, 0 aside.
    pub fn by_state(&self, control: &Control) -> Result<Vec<(u8, Quadtree)>, Stop> {
        let mut parts = vec![(0, self.occupied().clone())];
        for (bit, plane) in self.planes().iter().enumerate() {
            for (state, cells) in mem::take(&mut parts) {
                parts.push((state, cells.combined(plane, SetOperation::Difference, control)?));
                parts.push((
                    state | 1 << bit,
                    cells.combined(plane, SetOperation::Intersection, control)?,
                ));
            }
            parts.retain(|(_, cells)| !cells.is_empty());
        }
        Ok(parts)
    }

    fn map(
        &self,
        control: &Control,
        change: impl Fn(&Quadtree) -> Result<Quadtree, Stop>,
    ) -> Result<Self, Stop> {
        let Some(states) = &self.states else { return change(&self.live).map(Self::from) };
        Self::from_planes(
            states.planes.iter().map(change).collect::<Result<_, _>>()?,
            states.kind,
            control,
        )
    }

    /// With each plane [shared](Quadtree::shared).
    pub fn shared(self) -> Self {
        let Some(States { planes, occupied, kind }) = self.states.as_deref() else {
            return self.live.shared().into();
        };
        let planes = planes.iter().cloned().map(Quadtree::shared).collect();
        Self::of_states(States { planes, occupied: occupied.clone(), kind: *kind })
    }

    pub fn shifted(&self, dx: &BigInt, dy: &BigInt, control: &Control) -> Result<Self, Stop> {
        self.map(control, |plane| plane.shifted(dx, dy, control))
    }

    pub fn cropped(&self, window: &Bounds, control: &Control) -> Result<Self, Stop> {
        self.map(control, |plane| plane.cropped(window, control))
    }

    pub fn transformed(
        &self,
        symmetry: Symmetry,
        by: (i64, i64),
        control: &Control,
    ) -> Result<Self, Stop> {
        self.map(control, |plane| plane.transformed(symmetry, by, control))
    }

    /// Only the cells that are among `cells`.
    pub fn within(&self, cells: &Quadtree, control: &Control) -> Result<Self, Stop> {
        self.map(control, |plane| plane.combined(cells, SetOperation::Intersection, control))
    }

    /// Without the cells that are among `cells`.
    pub fn without(&self, cells: &Quadtree, control: &Control) -> Result<Self, Stop> {
        self.map(control, |plane| plane.combined(cells, SetOperation::Difference, control))
    }

    /// The operation on the cells that are not 0, each of which keeps its state. Where both have a
    /// cell, an intersection takes this one's. A union takes the other's, as pasting does, unless
    /// that would put a mere mark in place of a live cell.
    pub fn combined(
        &self,
        other: &Self,
        operation: SetOperation,
        control: &Control,
    ) -> Result<Self, Stop> {
        let Some(kind) = self.states.as_ref().or(other.states.as_ref()).map(|states| states.kind)
        else {
            return self.live.combined(&other.live, operation, control).map(Self::from);
        };
        let theirs = match operation {
            SetOperation::Intersection => return self.within(other.occupied(), control),
            SetOperation::Difference => return self.without(other.occupied(), control),
            SetOperation::SymmetricDifference => other.without(self.occupied(), control)?,
            SetOperation::Union => other.without(
                &self.live.combined(&other.live, SetOperation::Difference, control)?,
                control,
            )?,
        };
        let gone = if operation == SetOperation::Union { &theirs } else { other };
        let (ours, empty) = (self.without(gone.occupied(), control)?, Quadtree::default());
        let both = (0..kind.planes).map(|bit| {
            let [a, b] = [&ours, &theirs].map(|cells| cells.planes().get(bit).unwrap_or(&empty));
            a.combined(b, SetOperation::Union, control)
        });
        Self::from_planes(both.collect::<Result<_, _>>()?, kind, control)
    }
}

impl From<Quadtree> for Layers {
    fn from(live: Quadtree) -> Self {
        Self { live, states: None }
    }
}

impl Deref for Layers {
    type Target = Quadtree;

    fn deref(&self) -> &Quadtree {
        &self.live
    }
}

impl PartialEq for Layers {
    fn eq(&self, other: &Self) -> bool {
        self.planes() == other.planes()
    }
}

impl Eq for Layers {}

impl Hash for Layers {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.planes().hash(state);
    }
}
