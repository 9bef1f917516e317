//! One Delaunay triangulation of the shores, which gains detail from each scale to the next.
//!
//! A ring enters when the scale falls to its area. It is cut into arcs as Douglas and Peucker
//! do, until each is close to its chord. An arc is cut further while its chord is no edge of the
//! triangulation, so every triangle lies on one side of the shore. That ends at the latest with
//! the side of one cell, which is always an edge.

use std::ops::Range;

use gridwright_base::{Control, Stop};
use spade::handles::{FixedDirectedEdgeHandle, FixedVertexHandle};
use spade::{DelaunayTriangulation, HasPosition, Point2, Triangulation};

use super::mesh::{Mesh, Side};
use super::shore::{Ring, Shores, grow};
use super::surface::Corner;

/// An arc may stray from its chord by half a cell, and by this share of the scale's length. The
/// chord is no longer than that length.
const TOLERANCE: f64 = 1.0 / 8.0;

/// An arc that strays less is straight.
const STRAIGHT: f64 = 1e-3;

struct Vertex {
    position: Point2<f64>,
    corner: u32,
}

impl HasPosition for Vertex {
    type Scalar = f64;

    fn position(&self) -> Point2<f64> {
        self.position
    }
}

/// A stretch of a ring between two vertices.
#[derive(Clone, Copy)]
struct Arc {
    ends: [u32; 2],
    vertices: [FixedVertexHandle; 2],
    /// The corner to cut it at.
    cut: u32,
    /// The scale, as a length, below which it needs cutting.
    fits: f64,
    /// How far it strays from its chord.
    strays: f64,
    /// Where its chord was last seen.
    edge: Option<FixedDirectedEdgeHandle>,
}

pub struct Refinement<'a> {
    shores: &'a Shores<'a>,
    control: &'a Control,
    delaunay: DelaunayTriangulation<Vertex>,
    arcs: Vec<Arc>,
    /// The area of the last scale.
    area: Option<f64>,
}

impl<'a> Refinement<'a> {
    pub fn new(shores: &'a Shores<'a>, control: &'a Control) -> Self {
        Self { shores, control, delaunay: Triangulation::new(), arcs: Vec::new(), area: None }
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
        for index in 0..self.arcs.len() {
            if self.arcs[index].fits > length {
                self.cut(index, length)?;
            }
        }
        self.conform(length)?;
        let edge = |arc: &Arc| Some((arc.edge?, arc.ends));
        self.triangles(&Vec::from_iter(self.arcs.iter().filter_map(edge)))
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
        let first = self.insert(ring.start as u32, None)?;
        let mut from = first;
        for (index, &start) in seeds.iter().enumerate() {
            let end = seeds.get(index + 1).map_or(last, |&end| end);
            let to = if end == last { first } else { self.insert(end as u32, Some(from))? };
            let arc = self.arc([start as u32, end as u32], [from, to]);
            grow(&mut self.arcs, arc, self.control)?;
            from = to;
        }
        Ok(())
    }

    fn insert(
        &mut self,
        corner: u32,
        near: Option<FixedVertexHandle>,
    ) -> Result<FixedVertexHandle, Stop> {
        const BYTES_A_VERTEX: usize = 128;
        let count = self.delaunay.num_vertices();
        if count.is_power_of_two() {
            self.control.ensure_memory((count * BYTES_A_VERTEX) as u64)?;
        }
        let [x, y] = self.shores.surface.chart(self.shores.points[corner as usize]);
        let vertex = Vertex { position: spade::mitigate_underflow(Point2::new(x, y)), corner };
        let inserted = match near {
            Some(near) => self.delaunay.insert_with_hint(vertex, near),
            None => self.delaunay.insert(vertex),
        };
        Ok(inserted.expect("a chart's coordinates are of moderate size"))
    }

    fn arc(&self, ends: [u32; 2], vertices: [FixedVertexHandle; 2]) -> Arc {
        /// A long arc is not cut near its ends, or a spiral would be peeled turn by turn.
        const LONG: usize = 512;
        let (Shores { surface, corners, points, .. }, [start, end]) =
            (self.shores, ends.map(|it| it as usize));
        let chord = [points[start], points[end]];
        let farthest = |among: Range<usize>| {
            let way = surface.way(chord[0], chord[1]);
            let off = |at: usize| surface.way(chord[0], points[at]).off_segment(way);
            let squares = among.map(|at| (off(at).dot(off(at)), at));
            squares.fold((0.0, start), |best, it| if it.0 > best.0 { it } else { best })
        };
        let (square, mut cut) = farthest(start + 1..end);
        let (strays, sides) = (f64::sqrt(square), end - start);
        let length = surface.distance(chord[0], chord[1]);
        // A chord leads the short way round, which must be the way of its arc.
        let is_far_round =
            f64::from(corners[start].x.abs_diff(corners[end].x)) > surface.girth() / 8.0;
        if is_far_round || 4.0 * strays <= TOLERANCE * length {
            let [low, high] = [start + sides / 2, start + sides.div_ceil(2)];
            let is_longer =
                surface.distance(chord[0], points[low]) > surface.distance(points[high], chord[1]);
            cut = if is_longer { low } else { high };
        } else if sides > LONG && (cut - start).min(end - cut) < sides / 16 {
            cut = farthest(start + sides / 16..end - sides / 16 + 1).1;
        }
        let fits = match is_far_round {
            true => f64::INFINITY,
            false => ((strays - 0.5) / TOLERANCE).max(length),
        };
        Arc { ends, vertices, cut: cut as u32, fits, strays, edge: None }
    }

    /// Cuts an arc in two, and its parts until they fit a scale's `length`.
    fn cut(&mut self, index: usize, length: f64) -> Result<(), Stop> {
        let Arc { ends: [start, end], vertices: [from, to], cut, .. } = self.arcs[index];
        if end - start == 1 {
            return Ok(());
        }
        let middle = self.insert(cut, Some(from))?;
        self.arcs[index] = self.arc([start, cut], [from, middle]);
        let second = self.arc([cut, end], [middle, to]);
        grow(&mut self.arcs, second, self.control)?;
        for part in [index, self.arcs.len() - 1] {
            if self.arcs[part].fits > length {
                self.cut(part, length)?;
            }
        }
        Ok(())
    }

    /// Cuts arcs until none is astray. A round judges all before it cuts any, so that their order
    /// does not matter.
    fn conform(&mut self, length: f64) -> Result<(), Stop> {
        // Only between two neighbours of a new vertex can a chord have changed.
        let mut is_disturbed = vec![true; self.delaunay.num_vertices()];
        loop {
            let mut astray = Vec::new();
            for index in 0..self.arcs.len() {
                let Arc { edge, vertices, .. } = &self.arcs[index];
                if edge.is_none() || vertices.iter().all(|it| is_disturbed[it.index()]) {
                    self.control.checkpoint()?;
                    self.arcs[index].edge = self.chord(&self.arcs[index]);
                    astray.extend(self.is_astray(&self.arcs[index]).then_some(index));
                }
            }
            if astray.is_empty() {
                return Ok(());
            }
            let old = self.arcs.len();
            astray.into_iter().try_for_each(|index| self.cut(index, length))?;
            is_disturbed = vec![false; self.delaunay.num_vertices()];
            for new in self.arcs[old..].iter().map(|arc| self.delaunay.vertex(arc.vertices[0])) {
                is_disturbed[new.index()] = true;
                new.out_edges().for_each(|edge| is_disturbed[edge.to().index()] = true);
            }
        }
    }

    fn chord(&self, arc: &Arc) -> Option<FixedDirectedEdgeHandle> {
        let [from, to] = arc.vertices;
        let known = arc.edge.map(|edge| self.delaunay.directed_edge(edge));
        let known = known.filter(|edge| edge.vertices().map(|it| it.fix()) == arc.vertices);
        Some(known.or_else(|| self.delaunay.get_edge_from_neighbors(from, to))?.fix())
    }

    /// Whether an arc's chord is no edge, or a vertex may lie between the two.
    fn is_astray(&self, arc: &Arc) -> bool {
        let Some(edge) = arc.edge.map(|edge| self.delaunay.directed_edge(edge)) else {
            return arc.ends[1] - arc.ends[0] > 1;
        };
        let point = |corner: u32| self.shores.points[corner as usize];
        let mut apexes = [edge, edge.rev()].into_iter().filter_map(|edge| edge.opposite_vertex());
        arc.strays > STRAIGHT
            && apexes.any(|apex| {
                self.shores.surface.distance_to(arc.ends.map(point), point(apex.data().corner))
                    < arc.strays
            })
    }

    /// The triangles on the left of the chords, and all that these lead to.
    fn triangles(&self, chords: &[(FixedDirectedEdgeHandle, [u32; 2])]) -> Result<Mesh<'a>, Stop> {
        const NONE: u32 = u32::MAX;
        let edges = self.delaunay.num_directed_edges();
        self.control.ensure_memory((edges * (8 + size_of::<Side>())) as u64)?;
        let (mut chord_of, mut side_of) = (vec![NONE; edges], vec![NONE; edges]);
        (0..).zip(chords).for_each(|(chord, (edge, _))| chord_of[edge.index()] = chord);
        let (mut sides, mut corners, mut pending) = (Vec::new(), Vec::new(), Vec::new());
        for &(seed, _) in chords {
            pending.push(self.delaunay.directed_edge(seed));
            while let Some(first) = pending.pop() {
                if side_of[first.index()] != NONE || first.is_outer_edge() {
                    continue;
                }
                for edge in [first, first.next(), first.prev()] {
                    let side = sides.len() as u32;
                    side_of[edge.index()] = side;
                    let twin = side_of[edge.rev().index()];
                    let kind = match chords.get(chord_of[edge.index()] as usize) {
                        Some(&(_, [start, end])) => Side::Arc { start, end },
                        None if twin != NONE => {
                            sides[twin as usize] = Side::Crossing { twin: side };
                            Side::Crossing { twin }
                        }
                        None => {
                            pending.push(edge.rev());
                            Side::Crossing { twin: side }
                        }
                    };
                    grow(&mut sides, kind, self.control)?;
                    grow(&mut corners, edge.from().data().corner, self.control)?;
                }
            }
        }
        Mesh::new(self.shores, sides, corners, self.control)
    }
}
