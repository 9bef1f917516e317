//! The triangles that cover an element at one scale.
//!
//! Triangle `t` has the sides `3t`, `3t + 1` and `3t + 2`, with itself on their left.

use std::ops::Range;

use gridwright_base::{Control, Stop};
use gridwright_raster::Vector;

use super::delaunay::next;
use super::shore::{Border, STEPS_A_CHECK, Shores};
use super::surface::Corner;

#[derive(Debug, Clone, Copy)]
pub enum Side {
    /// The chord of a ring's corners from `start` to `end`.
    Arc { start: u32, end: u32 },
    /// A line over the element, which is the side `twin` of the next triangle. With no triangle
    /// there, it is its own twin.
    Crossing { twin: u32 },
}

pub struct Mesh<'a> {
    pub shores: &'a Shores<'a>,
    pub sides: Vec<Side>,
    /// The corner that each side starts from.
    pub corners: Vec<u32>,
    pub areas: Vec<f64>,
    pub lengths: Vec<f64>,
    /// The narrowest way across each triangle that has a shore, from its far corner.
    clearances: Vec<f64>,
}

impl<'a> Mesh<'a> {
    pub fn new(
        shores: &'a Shores<'a>,
        sides: Vec<Side>,
        corners: Vec<u32>,
        control: &Control,
    ) -> Result<Self, Stop> {
        let (surface, count) = (shores.surface, sides.len() / 3);
        control.ensure_memory((5 * count * size_of::<f64>()) as u64)?;
        let [mut areas, mut lengths, mut clearances] =
            [1, 3, 1].map(|it| Vec::with_capacity(it * count));
        for (sides, corners) in sides.as_chunks::<3>().0.iter().zip(corners.as_chunks::<3>().0) {
            if areas.len().is_multiple_of(STEPS_A_CHECK) {
                control.checkpoint()?;
            }
            let point = |index: usize| shores.points[corners[index] as usize];
            let points = [point(0), point(1), point(2)];
            let point = |index: usize| points[index % 3];
            areas.push(surface.area(points).abs());
            lengths.extend((0..3).map(|at| surface.distance(point(at), point(at + 1))));
            let mut arcs = (0..3).filter(|&at| matches!(sides[at], Side::Arc { .. }));
            clearances.push(match (arcs.next(), arcs.next()) {
                (Some(at), None) => surface.distance_to([point(at), point(at + 1)], point(at + 2)),
                _ => f64::INFINITY,
            });
        }
        Ok(Self { shores, sides, corners, areas, lengths, clearances })
    }

    pub fn triangles(&self) -> usize {
        self.areas.len()
    }

    #[inline]
    pub fn twin(&self, side: usize) -> Option<usize> {
        match self.sides[side] {
            Side::Crossing { twin } => Some(twin as usize).filter(|&twin| twin != side),
            Side::Arc { .. } => None,
        }
    }

    /// How wide the element is at a crossing, which may itself run aslant.
    #[inline]
    pub fn width(&self, side: usize) -> f64 {
        let beyond = self.twin(side).unwrap_or(side);
        self.lengths[side].min(self.clearances[side / 3]).min(self.clearances[beyond / 3])
    }

    /// Whether the element may go on past a side, off the map or into no data.
    pub fn is_open(&self, side: usize) -> bool {
        matches!(self.sides[side], Side::Arc { start, .. } if self.shores.borders[start as usize] == Border::Open)
    }

    /// The corners of the shore that a side stands for. A crossing has none.
    pub fn shore(&self, side: usize) -> Range<usize> {
        match self.sides[side] {
            Side::Arc { start, end } => start as usize..end as usize + 1,
            Side::Crossing { .. } => 0..0,
        }
    }

    pub fn ends(&self, side: usize) -> [Corner; 2] {
        let corner = |side: usize| self.shores.corners[self.corners[side] as usize];
        [corner(side), corner(next(side))]
    }

    #[inline]
    pub fn points(&self, side: usize) -> [Vector; 2] {
        let point = |side: usize| self.shores.points[self.corners[side] as usize];
        [point(side), point(next(side))]
    }

    /// The sides round the triangles that lie behind `first`, as far as crossings `pass`.
    pub fn boundary(&self, first: usize, pass: impl Fn(usize) -> bool) -> Vec<usize> {
        let mut boundary = vec![first];
        let mut side = next(first);
        while side != first {
            match self.twin(side).filter(|_| pass(side)) {
                Some(twin) => side = twin,
                None => boundary.push(side),
            }
            side = next(side);
        }
        boundary
    }
}
