//! A Delaunay triangulation that grows a point at a time, by Lawson's flips.
//!
//! Triangle `t` has the edges `3t`, `3t + 1` and `3t + 2`, with itself on their left. Three far
//! vertices hold all others, so there is no hull to keep. That is 69 bytes for each vertex, and
//! each is put near the one before, so the work stays in the cache.

use gridwright_base::{Control, Stop};
use robust::{Coord, incircle, orient2d};

/// Beyond any chart, and still with a fourth power that is finite.
const FAR: f64 = 1e40;

/// The far vertices come first.
pub const FAR_VERTICES: usize = 3;

#[derive(Debug, Clone, Copy, Default)]
struct Edge {
    from: u32,
    /// The same edge, the other way round.
    twin: u32,
}

pub struct Delaunay {
    positions: Vec<Coord<f64>>,
    /// An edge that leaves each vertex.
    leaving: Vec<u32>,
    /// Whether each vertex is of a triangle that has changed since [`settle`](Self::settle).
    is_disturbed: Vec<bool>,
    edges: Vec<Edge>,
    /// The first edges of the triangles round a new vertex that may need a flip.
    pending: Vec<u32>,
}

/// The next edge of the same triangle.
#[inline]
pub fn next(edge: usize) -> usize {
    if edge % 3 == 2 { edge - 2 } else { edge + 1 }
}

#[inline]
pub fn previous(edge: usize) -> usize {
    if edge.is_multiple_of(3) { edge + 2 } else { edge - 1 }
}

impl Delaunay {
    pub fn new() -> Self {
        // The first triangle is the outside. It runs clockwise, so no point is ever in its circle.
        let edges = [(1, 3), (0, 5), (2, 4), (0, 0), (1, 2), (2, 1)];
        Self {
            positions: [(-FAR, -FAR), (FAR, -FAR), (0.0, FAR)].map(|(x, y)| Coord { x, y }).into(),
            leaving: vec![3, 4, 5],
            is_disturbed: vec![false; FAR_VERTICES],
            edges: edges.map(|(from, twin)| Edge { from, twin }).into(),
            pending: Vec::new(),
        }
    }

    pub fn edges(&self) -> usize {
        self.edges.len()
    }

    #[inline]
    pub fn from(&self, edge: usize) -> u32 {
        self.edges[edge].from
    }

    #[inline]
    pub fn twin(&self, edge: usize) -> usize {
        self.edges[edge].twin as usize
    }

    /// Whether an edge's triangle has no far vertex.
    #[inline]
    pub fn is_inner(&self, edge: usize) -> bool {
        self.edges[edge - edge % 3..][..3].iter().all(|it| it.from as usize >= FAR_VERTICES)
    }

    /// The edge from one vertex to another, if there is one.
    #[inline]
    pub fn edge(&self, [from, to]: [u32; 2]) -> Option<usize> {
        // Both ends take turns, since one may have thousands of edges.
        let firsts = [from, to].map(|vertex| self.leaving[vertex as usize] as usize);
        let [mut out, mut back] = firsts;
        loop {
            if self.from(next(out)) == to {
                return Some(out);
            } else if self.from(next(back)) == from {
                return Some(self.twin(back));
            }
            (out, back) = (self.twin(previous(out)), self.twin(previous(back)));
            if out == firsts[0] || back == firsts[1] {
                return None;
            }
        }
    }

    /// An edge keeps its number and its triangles unless both its ends are disturbed.
    #[inline]
    pub fn is_disturbed(&self, vertex: u32) -> bool {
        self.is_disturbed[vertex as usize]
    }

    pub fn disturb(&mut self, vertices: [u32; 2]) {
        vertices.into_iter().for_each(|vertex| self.is_disturbed[vertex as usize] = true);
    }

    pub fn settle(&mut self) {
        self.is_disturbed.fill(false);
    }

    /// The vertex at a point, which is added unless it is there. It is sought from the vertex `near`.
    pub fn insert(&mut self, [x, y]: [f64; 2], near: u32, control: &Control) -> Result<u32, Stop> {
        let point = Coord { x, y };
        let first = self.locate(point, self.leaving[near as usize] as usize);
        let [ab, bc, ca] = [0, 1, 2].map(|at| self.edges[first + at]);
        if let Some(same) = [ab, bc, ca].iter().find(|it| self.position(it.from) == point) {
            return Ok(same.from);
        }
        if self.edges.len() + 6 > self.edges.capacity() {
            control.ensure_memory(3 * size_of_val(&self.edges[..]) as u64 / 2)?;
        }
        let (new, first, second) = (self.positions.len() as u32, first as u32, self.edges() as u32);
        self.positions.push(point);
        self.leaving.push(first + 2);
        self.is_disturbed.push(true);
        self.edges.extend([Edge::default(); 6]);
        let third = second + 3;
        self.set(first, ab, Edge { twin: second + 2, ..bc }, Edge { from: new, twin: third + 1 });
        self.set(second, bc, Edge { twin: third + 2, ..ca }, Edge { from: new, twin: first + 1 });
        self.set(third, ca, Edge { twin: first + 2, ..ab }, Edge { from: new, twin: second + 1 });
        self.pending.extend([first, second, third]);
        while let Some(first) = self.pending.pop() {
            self.legalize(first, point);
        }
        Ok(new)
    }

    #[inline]
    fn position(&self, vertex: u32) -> Coord<f64> {
        self.positions[vertex as usize]
    }

    /// The first edge of the triangle that holds a point, by a walk from that of `edge`.
    fn locate(&self, point: Coord<f64>, mut edge: usize) -> usize {
        let is_past = |&edge: &usize| {
            let [from, to] = [edge, next(edge)].map(|it| self.position(self.from(it)));
            orient2d(from, to, point) < 0.0
        };
        if is_past(&edge) {
            edge = self.twin(edge);
        }
        while let Some(exit) = [previous(edge), next(edge)].into_iter().find(is_past) {
            edge = self.twin(exit);
        }
        edge - edge % 3
    }

    /// Makes a triangle round the newest vertex: its far edge, the edge to it, and the edge from it.
    #[inline]
    fn set(&mut self, first: u32, far: Edge, inward: Edge, outward: Edge) {
        self.edges[first as usize..][..3].copy_from_slice(&[far, inward, outward]);
        self.edges[far.twin as usize].twin = first;
        self.leaving[far.from as usize] = first;
        self.leaving[outward.from as usize] = first + 2;
        self.is_disturbed[far.from as usize] = true;
    }

    /// Flips the far edge of such a triangle if the newest vertex is in the circle of the one past it.
    #[inline]
    fn legalize(&mut self, first: u32, point: Coord<f64>) {
        let [far, inward, outward] = [0, 1, 2].map(|at| self.edges[first as usize + at]);
        let twin = far.twin as usize;
        let [left, right] = [next(twin), previous(twin)].map(|it| self.edges[it]);
        let [a, b, apex] = [inward, far, right].map(|it| self.position(it.from));
        if incircle(a, b, apex, point) > 0.0 {
            let second = far.twin - far.twin % 3;
            self.set(first, left, Edge { twin: second + 2, ..right }, outward);
            self.set(second, right, inward, Edge { twin: first + 1, ..outward });
            self.edges[inward.twin as usize].twin = second + 1;
            self.pending.extend([first, second]);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Points of a small lattice, so that many are the same, in line, or on one circle.
    #[test]
    fn no_vertex_is_in_the_circle_of_a_triangle() {
        let random = &mut fastrand::Rng::with_seed(1);
        for size in [2, 5, 12, 1000] {
            let (mut delaunay, mut last) = (Delaunay::new(), 0);
            for _ in 0..100 {
                let [x, y] = [(); 2].map(|()| f64::from(random.i32(0..size)));
                last = delaunay.insert([x, y], last, &Control::default()).unwrap();
                assert_eq!(delaunay.position(last), Coord { x, y });
            }
            for edge in 3..delaunay.edges() {
                let [a, b, c] = [edge, next(edge), previous(edge)].map(|it| delaunay.from(it));
                assert_eq!(delaunay.edge([a, b]), Some(edge));
                assert_eq!(delaunay.edge([b, a]), Some(delaunay.twin(edge)));
                let [a, b, c] = [a, b, c].map(|it| delaunay.position(it));
                assert!(orient2d(a, b, c) > 0.0);
                assert!(delaunay.positions.iter().all(|&point| incircle(a, b, c, point) <= 0.0));
            }
        }
    }
}
