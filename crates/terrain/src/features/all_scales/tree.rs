//! The triangles as a tree, so that each crossing has a part of the element behind it.
//!
//! An island makes a loop, which is cut where it is narrowest: the tree is the spanning tree of
//! the widest crossings. Its roots are at the open edge of the map or, in a body that has none,
//! in the middle, so that what lies behind a crossing is the lesser part.

use gridwright_base::{Control, Stop};
use gridwright_grid::UnionFind;

use super::mesh::Mesh;

const NONE: u32 = u32::MAX;

/// A triangle, with all that lies behind it.
#[derive(Debug, Clone, Copy)]
pub struct Branch {
    pub area: f64,
    /// The total width of the cuts that lead out of it.
    pub leaks: f64,
    /// The side towards the root.
    mouth: u32,
    largest_child: u32,
    depth: u32,
    /// An ancestor, so placed that any other is a logarithmic number of hops away.
    jump: u32,
    root: u32,
}

pub struct Tree<'a> {
    pub mesh: &'a Mesh<'a>,
    /// Whether each side is a crossing of the tree.
    pub links: Vec<bool>,
    pub branches: Vec<Branch>,
}

impl<'a> Tree<'a> {
    pub fn of(mesh: &'a Mesh<'a>, control: &Control) -> Result<Self, Stop> {
        let count = mesh.triangles();
        control.ensure_memory((count * (size_of::<Branch>() + 32)) as u64)?;
        let open =
            Vec::from_iter((0..3 * count).filter(|&side| mesh.is_open(side)).map(|side| side / 3));
        let (links, cuts) = span(mesh, &open, control)?;
        let mut tree = Self { mesh, links, branches: Vec::new() };
        tree.hang(open.iter().copied().chain(0..count));
        control.checkpoint()?;
        let is_closed_root =
            |&it: &usize| tree.parent(it).is_none() && open.binary_search(&it).is_err();
        let middles = (0..count).filter(is_closed_root).map(|root| tree.middle(root));
        let roots = Vec::from_iter(open.iter().copied().chain(middles));
        let order = tree.hang(roots.iter().copied());
        control.checkpoint()?;
        for side in cuts {
            let (ends, width) =
                ([side, mesh.twin(side).unwrap_or(side)].map(|it| it / 3), mesh.width(side));
            ends.iter().for_each(|&end| tree.branches[end].leaks += width);
            if let Some(both) = tree.common_ancestor(ends) {
                tree.branches[both].leaks -= 2.0 * width;
            }
        }
        for &triangle in order.iter().rev() {
            if let Some(parent) = tree.parent(triangle as usize) {
                tree.branches[parent].leaks += tree.branches[triangle as usize].leaks;
            }
        }
        Ok(tree)
    }

    /// The side of a triangle that leads to the root.
    pub fn mouth(&self, triangle: usize) -> Option<usize> {
        Some(self.branches[triangle].mouth).filter(|&it| it != NONE).map(|it| it as usize)
    }

    /// The branch past a side, if that leads away from the root.
    pub fn behind(&self, side: usize) -> Option<&Branch> {
        let twin = self.mesh.twin(side)?;
        (self.mouth(twin / 3) == Some(twin)).then(|| &self.branches[twin / 3])
    }

    pub fn parent(&self, triangle: usize) -> Option<usize> {
        Some(self.mesh.twin(self.mouth(triangle)?)? / 3)
    }

    pub fn largest_child(&self, triangle: usize) -> Option<usize> {
        Some(self.branches[triangle].largest_child).filter(|&it| it != NONE).map(|it| it as usize)
    }

    /// The area of the body that a triangle is in. That of one that leaves the map has no bound.
    pub fn body_area(&self, triangle: usize) -> f64 {
        let root = self.branches[triangle].root as usize;
        let is_open = (3 * root..3 * root + 3).any(|side| self.mesh.is_open(side));
        if is_open { f64::INFINITY } else { self.branches[root].area }
    }

    /// Hangs the triangles from those of `roots` that no earlier one has reached, and returns
    /// them with parents before children.
    fn hang(&mut self, roots: impl Iterator<Item = usize>) -> Vec<u32> {
        let bare = |&area| Branch {
            area,
            leaks: 0.0,
            mouth: NONE,
            largest_child: NONE,
            depth: 0,
            jump: NONE,
            root: NONE,
        };
        self.branches.clear();
        self.branches.extend(self.mesh.areas.iter().map(bare));
        let (mut order, mut pending) = (Vec::with_capacity(self.branches.len()), Vec::new());
        for root in roots {
            if self.branches[root].jump == NONE {
                (self.branches[root].jump, self.branches[root].root) = (root as u32, root as u32);
                pending.push(root);
            }
            while let Some(parent) = pending.pop() {
                order.push(parent as u32);
                let Branch { mouth, depth, jump, .. } = self.branches[parent];
                let far = self.branches[jump as usize];
                let is_even =
                    depth - far.depth == far.depth - self.branches[far.jump as usize].depth;
                let jump = if is_even { far.jump } else { parent as u32 };
                let down =
                    (3 * parent..3 * parent + 3).filter(|&it| self.links[it] && it as u32 != mouth);
                for mouth in down.filter_map(|side| self.mesh.twin(side)) {
                    let child = &mut self.branches[mouth / 3];
                    *child = Branch {
                        mouth: mouth as u32,
                        depth: depth + 1,
                        jump,
                        root: root as u32,
                        ..*child
                    };
                    pending.push(mouth / 3);
                }
            }
        }
        for &child in order.iter().rev() {
            let Some(parent) = self.parent(child as usize) else { continue };
            let area = self.branches[child as usize].area;
            self.branches[parent].area += area;
            if self.largest_child(parent).is_none_or(|other| self.branches[other].area < area) {
                self.branches[parent].largest_child = child;
            }
        }
        order
    }

    /// The triangle that has no more than half of a root's area on any side.
    fn middle(&self, root: usize) -> usize {
        let is_most = |&it: &usize| self.branches[it].area > self.branches[root].area / 2.0;
        let path = std::iter::successors(Some(root), |&it| self.largest_child(it).filter(is_most));
        path.last().unwrap_or(root)
    }

    fn common_ancestor(&self, [mut a, mut b]: [usize; 2]) -> Option<usize> {
        let depth = |it: usize| self.branches[it].depth;
        let jump = |it: usize| self.branches[it].jump as usize;
        if depth(a) < depth(b) {
            (a, b) = (b, a);
        }
        while depth(a) > depth(b) {
            a = if depth(jump(a)) >= depth(b) { jump(a) } else { self.parent(a)? };
        }
        while a != b {
            let parents = (self.parent(a)?, self.parent(b)?);
            (a, b) = if jump(a) == jump(b) { parents } else { (jump(a), jump(b)) };
        }
        Some(a)
    }
}

/// Kruskal's algorithm, with the `open` triangles as one. Returns the links, and a side of each
/// crossing that is cut.
fn span(mesh: &Mesh, open: &[usize], control: &Control) -> Result<(Vec<bool>, Vec<usize>), Stop> {
    let mut sets = UnionFind::default();
    sets.grow_to(mesh.triangles() as u32);
    open.windows(2).for_each(|pair| sets.join(pair[0] as u32, pair[1] as u32));
    let crossings = (0..mesh.sides.len())
        .filter_map(|side| Some((side, mesh.twin(side).filter(|&twin| side < twin)?)));
    let mut crossings = Vec::from_iter(crossings.map(|(side, twin)| {
        (mesh.width(side).to_bits(), mesh.lengths[side].to_bits(), side as u32, twin as u32)
    }));
    crossings.sort_unstable();
    control.checkpoint()?;
    let (mut links, mut cuts) = (vec![false; mesh.sides.len()], Vec::new());
    for &(_, _, side, twin) in crossings.iter().rev() {
        if sets.try_join(side / 3, twin / 3) {
            (links[side as usize], links[twin as usize]) = (true, true);
        } else {
            cuts.push(side as usize);
        }
    }
    Ok((links, cuts))
}
