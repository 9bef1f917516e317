//! One Delaunay triangulation of the shores, which gains detail from each scale to the next.
//!
//! A ring enters when the scale falls to its area. It is cut into arcs as Douglas and Peucker
//! do, until each is close to its chord. An arc is cut further while its chord is no edge of the
//! triangulation, so every triangle lies on one side of the shore. That ends at the latest with
//! the side of one cell, which is always an edge.

use std::hint::select_unpredictable;
use std::num::NonZeroU32;
use std::ops::Range;

use gridwright_base::{Control, Stop};
use gridwright_raster::Vector;

use super::delaunay::{Delaunay, FAR_VERTICES, next, previous};
use super::mesh::{Mesh, Side};
use super::segment::Segment;
use super::shore::{Ring, STEPS_A_CHECK, Shores, grow};
use super::surface::Corner;

/// An arc may stray from its chord by half a cell, and by this share of the scale's length. The
/// chord is no longer than that length.
const TOLERANCE: f64 = 1.0 / 8.0;

/// An arc that strays less is straight.
const STRAIGHT: f64 = 1e-3;

/// A stretch of a ring between two vertices.
#[derive(Clone, Copy)]
struct Arc {
    ends: [u32; 2],
    vertices: [u32; 2],
    /// The corner to cut it at.
    cut: u32,
    /// The scale, as a length, below which it needs cutting.
    fits: f64,
    /// The square of how far it strays from its chord.
    square: f64,
    /// Its chord, when it was last judged, if that was an edge.
    edge: Option<NonZeroU32>,
}

pub struct Refinement<'a> {
    shores: &'a Shores<'a>,
    control: &'a Control,
    delaunay: Delaunay,
    /// The corner of each vertex.
    corners: Vec<u32>,
    /// Mostly in the order of the rings, so that neighbours are near in memory.
    arcs: Vec<Arc>,
    /// The area of the last scale.
    area: Option<f64>,
}

impl<'a> Refinement<'a> {
    pub fn new(shores: &'a Shores<'a>, control: &'a Control) -> Self {
        let (delaunay, corners) = (Delaunay::new(), vec![0; FAR_VERTICES]);
        Self { shores, control, delaunay, corners, arcs: Vec::new(), area: None }
    }

    /// The triangles of the element, without the islands or lakes of less than `area`. Each call
    /// takes a smaller one.
    pub fn mesh(&mut self, area: f64) -> Result<Mesh<'a>, Stop> {
        let is_new =
            |ring: &&Ring| ring.area >= area && self.area.is_none_or(|last| ring.area < last);
        let mut rings = Vec::from_iter(self.shores.rings.iter().filter(is_new));
        // A vertex is found by walking from the one before.
        rings.sort_by_key(|ring| {
            let first = self.shores.corners[ring.corners.start];
            (first.y / 256, first.x)
        });
        self.area = Some(area);
        for ring in rings {
            self.add(ring.corners.clone())?;
        }
        let length = area.sqrt();
        let coarser = std::mem::take(&mut self.arcs);
        self.control.ensure_memory(3 * size_of_val(&coarser[..]) as u64)?;
        self.arcs.reserve(3 * coarser.len());
        coarser.into_iter().try_for_each(|arc| self.push_fitted(arc, length))?;
        self.conform(length)?;
        self.triangles()
    }

    /// Starts a ring from corners that do not depend on where it was first met: those on its
    /// bounding box, and those where it meets the edge of the map.
    fn add(&mut self, ring: Range<usize>) -> Result<(), Stop> {
        let (shores, last) = (self.shores, ring.end - 1);
        let corners = &shores.corners;
        let span = |of: fn(&Corner) -> i32| {
            let values = corners[ring.clone()].iter().map(of);
            values.fold([i32::MAX, i32::MIN], |[least, most], it| [least.min(it), most.max(it)])
        };
        let (xs, ys) = (span(|it| it.x), span(|it| it.y));
        let is_closed = corners[ring.start] == corners[last];
        let is_seed = |&at: &usize| {
            let before = if at == ring.start { last - 1 } else { at - 1 };
            let is_level = |side: usize| corners[side].y == corners[side + 1].y;
            let is_on_box = ys.contains(&corners[at].y) || is_closed && xs.contains(&corners[at].x);
            is_on_box && is_level(before) != is_level(at)
                || shores.borders[before] != shores.borders[at]
        };
        let mut seeds = Vec::from_iter((ring.start..last).filter(is_seed));
        // An arc cannot pass the ring's end.
        if seeds.first() != Some(&ring.start) {
            seeds.insert(0, ring.start);
        }
        let first = self.insert(ring.start as u32, self.corners.len() as u32 - 1)?;
        let mut from = first;
        for (index, &start) in seeds.iter().enumerate() {
            let end = seeds.get(index + 1).map_or(last, |&end| end);
            let to = if end == last { first } else { self.insert(end as u32, from)? };
            let arc = self.arc([start as u32, end as u32], [from, to]);
            grow(&mut self.arcs, arc, self.control)?;
            from = to;
        }
        Ok(())
    }

    fn insert(&mut self, corner: u32, near: u32) -> Result<u32, Stop> {
        let position = self.shores.surface.chart(self.shores.points[corner as usize]);
        let vertex = self.delaunay.insert(position, near, self.control)?;
        if vertex as usize == self.corners.len() {
            grow(&mut self.corners, corner, self.control)?;
        }
        Ok(vertex)
    }

    fn arc(&self, ends: [u32; 2], vertices: [u32; 2]) -> Arc {
        /// A long arc is not cut near its ends, or a spiral would be peeled turn by turn.
        const LONG: usize = 512;
        let (Shores { surface, corners, points, .. }, [start, end]) =
            (self.shores, ends.map(|it| it as usize));
        let chord = [points[start], points[end]];
        let way = surface.way(chord[0], chord[1]);
        let (segment, length) = (Segment::to(way), way.length());
        let farthest = |among: Range<usize>| {
            let square = |&point: &Vector| segment.square_to(surface.way(chord[0], point));
            let squares = points[among.clone()].iter().map(square).zip(among);
            squares.fold((0.0, start), |best, it| select_unpredictable(it.0 > best.0, it, best))
        };
        let (square, mut cut) = farthest(start + 1..end);
        let (strays, sides) = (f64::sqrt(square), end - start);
        // A chord leads the short way round, which must be the way of its arc.
        let is_far_round =
            f64::from(corners[start].x.abs_diff(corners[end].x)) > surface.girth / 8.0;
        if is_far_round || 4.0 * strays <= TOLERANCE * length {
            let [low, high] = [start + sides / 2, start + sides.div_ceil(2)];
            let is_longer =
                surface.square(chord[0], points[low]) > surface.square(points[high], chord[1]);
            cut = if is_longer { low } else { high };
        } else if sides > LONG && (cut - start).min(end - cut) < sides / 16 {
            cut = farthest(start + sides / 16..end - sides / 16 + 1).1;
        }
        let fits = match is_far_round {
            true => f64::INFINITY,
            false => ((strays - 0.5) / TOLERANCE).max(length),
        };
        Arc { ends, vertices, cut: cut as u32, fits, square, edge: None }
    }

    /// Appends an arc, in parts that fit a scale's `length`.
    fn push_fitted(&mut self, arc: Arc, length: f64) -> Result<(), Stop> {
        if arc.fits > length && arc.ends[1] - arc.ends[0] > 1 {
            self.push_cut(arc, length)
        } else {
            grow(&mut self.arcs, arc, self.control)
        }
    }

    /// The same, in two parts at least.
    fn push_cut(&mut self, arc: Arc, length: f64) -> Result<(), Stop> {
        let Arc { ends: [start, end], vertices: [from, to], cut, .. } = arc;
        let middle = self.insert(cut, from)?;
        self.push_fitted(self.arc([start, cut], [from, middle]), length)?;
        self.push_fitted(self.arc([cut, end], [middle, to]), length)
    }

    /// Cuts arcs until none is astray. A round judges all before it cuts any, so that their order
    /// does not matter.
    fn conform(&mut self, length: f64) -> Result<(), Stop> {
        let mut judged = 0;
        loop {
            let mut astray = Vec::new();
            for index in 0..self.arcs.len() {
                if index.is_multiple_of(STEPS_A_CHECK) {
                    self.control.checkpoint()?;
                }
                let vertices = self.arcs[index].vertices;
                if index >= judged || vertices.iter().all(|&it| self.delaunay.is_disturbed(it)) {
                    let edge = self.delaunay.edge(vertices);
                    self.arcs[index].edge = edge.and_then(|it| NonZeroU32::new(it as u32));
                    astray.extend(self.is_astray(&self.arcs[index]).then_some(index));
                }
            }
            self.delaunay.settle();
            if astray.is_empty() {
                return Ok(());
            }
            judged = self.arcs.len();
            for index in astray {
                self.push_cut(self.arcs[index], length)?;
                // Its last part takes its place.
                self.arcs.swap_remove(index);
                self.delaunay.disturb(self.arcs[index].vertices);
            }
        }
    }

    /// Whether an arc's chord is no edge, or a vertex may lie between the two.
    fn is_astray(&self, arc: &Arc) -> bool {
        let Some(edge) = arc.edge.map(|edge| edge.get() as usize) else {
            return arc.ends[1] - arc.ends[0] > 1;
        };
        let Shores { surface, points, .. } = self.shores;
        arc.square > STRAIGHT * STRAIGHT && {
            let [from, to] = arc.ends.map(|corner| points[corner as usize]);
            let chord = Segment::to(surface.way(from, to));
            [edge, self.delaunay.twin(edge)].into_iter().any(|edge| {
                let apex = self.delaunay.from(previous(edge)) as usize;
                let way = surface.way(from, points[self.corners[apex] as usize]);
                apex >= FAR_VERTICES && chord.square_to(way) < arc.square
            })
        }
    }

    /// The triangles on the left of the chords, and all that these lead to.
    fn triangles(&self) -> Result<Mesh<'a>, Stop> {
        /// What is known of an edge: nothing, or its arc, or with `TAKEN` added its side.
        const NONE: u32 = TAKEN - 1;
        const TAKEN: u32 = 1 << 31;
        let (delaunay, edges) = (&self.delaunay, self.delaunay.edges());
        self.control.ensure_memory((edges * (8 + size_of::<Side>())) as u64)?;
        let chords = || self.arcs.iter().map(|arc| arc.edge.map(|edge| edge.get() as usize));
        let mut known = vec![NONE; edges];
        for (arc, chord) in (0..).zip(chords()) {
            chord.inspect(|&edge| known[edge] = arc);
        }
        let (mut sides, mut corners) = (Vec::with_capacity(edges), Vec::with_capacity(edges));
        let mut pending = Vec::new();
        for seed in chords().flatten() {
            pending.push(seed);
            while let Some(first) = pending.pop() {
                if known[first] >= TAKEN || !delaunay.is_inner(first) {
                    continue;
                }
                if sides.len().is_multiple_of(STEPS_A_CHECK) {
                    self.control.checkpoint()?;
                }
                for edge in [first, next(first), previous(first)] {
                    let (side, twin) = (sides.len() as u32, delaunay.twin(edge));
                    let arc = std::mem::replace(&mut known[edge], TAKEN + side);
                    let kind = match (self.arcs.get(arc as usize), known[twin].checked_sub(TAKEN)) {
                        (Some(&Arc { ends: [start, end], .. }), _) => Side::Arc { start, end },
                        (None, Some(twin)) => {
                            sides[twin as usize] = Side::Crossing { twin: side };
                            Side::Crossing { twin }
                        }
                        (None, None) => {
                            pending.push(twin);
                            Side::Crossing { twin: side }
                        }
                    };
                    sides.push(kind);
                    corners.push(self.corners[delaunay.from(edge) as usize]);
                }
            }
        }
        drop(known);
        Mesh::new(self.shores, sides, corners, self.control)
    }
}
