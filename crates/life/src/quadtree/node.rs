//! Squares that never change, and so can be shared between trees and threads.
//!
//! Most of a sparse pattern's squares have a single quadrant with live cells. Such a square takes
//! no memory: it is the pointer to that quadrant, and two more bits of path beside it.
//!
//! ```text
//! . . | . .
//! . . | o .     = path [north-east, south-west] to the leaf `o`
//! ----+----
//! . . | . .
//! . . | . .
//! ```

use std::array;
use std::sync::Arc;

use crate::leaf::Leaf;
use crate::patch::mix;

/// Quadrant numbers of two bits, the outermost lowest, under a leading 1.
type Path = u32;
const HERE: Path = 1;
/// A path of at least this has no room for another step.
const FULL: Path = 1 << (Path::BITS - 2);

/// A square of cells. Its level is known from where it hangs, and equal cells have an equal shape.
#[derive(Clone, Default)]
pub enum Node {
    #[default]
    Empty,
    Leaf(Path, Arc<Summed<Leaf>>),
    /// Quadrants go north-west, north-east, south-west, south-east.
    Branch(Path, Arc<Summed<[Node; 4]>>),
}

/// A square's content, with what is asked of it too often to work out each time.
pub struct Summed<T> {
    hash: u64,
    size: Size,
    content: T,
}

/// How much a square holds once it is spelled out. The counts stop at `u64::MAX`.
#[derive(Debug, Clone, Copy, Default)]
pub struct Size {
    pub population: u64,
    /// Those that have live cells.
    pub leaves: u64,
}

impl Size {
    pub fn of_leaf(leaf: &Leaf) -> Self {
        Self { population: leaf.population().into(), leaves: 1 }
    }

    pub fn of_quadrants(quadrants: [Self; 4]) -> Self {
        quadrants.into_iter().fold(Self::default(), |sum, size| Self {
            population: sum.population.saturating_add(size.population),
            leaves: sum.leaves.saturating_add(size.leaves),
        })
    }
}

impl Node {
    /// About what the heap gives to one.
    pub const BYTES: u64 = size_of::<Summed<Leaf>>() as u64;

    pub fn leaf(leaf: &Leaf) -> Self {
        if leaf.is_empty() {
            return Self::Empty;
        }
        Self::Leaf(
            HERE,
            Arc::new(Summed { hash: leaf.hash(), size: Size::of_leaf(leaf), content: *leaf }),
        )
    }

    pub fn join(mut quadrants: [Self; 4]) -> Self {
        let mut occupied = quadrants.iter_mut().enumerate().filter(|(_, node)| !node.is_empty());
        match (occupied.next(), occupied.next()) {
            (None, _) => Self::Empty,
            (Some((index, only)), None) => std::mem::take(only).within(index),
            _ => Self::branch(quadrants),
        }
    }

    /// The square of twice the side that has this one as a quadrant, and nothing else.
    #[inline]
    pub fn within(mut self, quadrant: usize) -> Self {
        match &mut self {
            Self::Empty => {}
            Self::Leaf(path, _) | Self::Branch(path, _) if *path < FULL => {
                *path = *path << 2 | quadrant as Path;
            }
            _ => {
                let mut quadrants: [Self; 4] = Default::default();
                quadrants[quadrant] = self;
                return Self::branch(quadrants);
            }
        }
        self
    }

    fn branch(content: [Self; 4]) -> Self {
        let hash = Self::hash_of_quadrants(&content);
        let size = Size::of_quadrants(content.each_ref().map(|node| node.view().size()));
        Self::Branch(HERE, Arc::new(Summed { hash, size, content }))
    }

    pub fn hash_of_quadrants(quadrants: &[Self; 4]) -> u64 {
        let [nw, ne, sw, se] = quadrants.each_ref().map(|node| node.view().hash());
        mix(mix(nw, ne), mix(sw, se))
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Empty)
    }

    #[inline]
    pub fn view(&self) -> NodeRef<'_> {
        let (Self::Leaf(path, _) | Self::Branch(path, _)) = *self else { return NodeRef::EMPTY };
        NodeRef { end: self, path }
    }
}

/// A borrowed square, which may lie part of the way along a path.
#[derive(Clone, Copy)]
pub struct NodeRef<'a> {
    /// Holds the pointer that `path` leads to.
    end: &'a Node,
    path: Path,
}

/// Equal for two borrowed squares only if their cells are. It is valid while they are borrowed.
pub type Address = (usize, Path);

impl<'a> NodeRef<'a> {
    pub const EMPTY: Self = Self { end: &Node::Empty, path: HERE };

    #[inline]
    pub fn is_empty(self) -> bool {
        self.end.is_empty()
    }

    /// The quadrants of a square above the leaves' level.
    #[inline]
    pub fn quadrants(self) -> [Self; 4] {
        match (self.only_quadrant(), self.end) {
            (Some((at, only)), _) => {
                array::from_fn(|index| if index == at { only } else { Self::EMPTY })
            }
            (None, Node::Branch(_, branch)) => branch.content.each_ref().map(Node::view),
            _ => [Self::EMPTY; 4],
        }
    }

    /// The next step of the path, if the square is on one.
    #[inline]
    pub fn only_quadrant(self) -> Option<(usize, Self)> {
        (self.path != HERE)
            .then_some((self.path as usize % 4, Self { path: self.path >> 2, ..self }))
    }

    /// The cells of a square at the leaves' level.
    #[inline]
    pub fn leaf(self) -> &'a Leaf {
        if let Node::Leaf(_, leaf) = self.end { &leaf.content } else { &Leaf::EMPTY }
    }

    #[inline]
    pub fn size(self) -> Size {
        match self.end {
            Node::Empty => Size::default(),
            Node::Leaf(_, leaf) => leaf.size,
            Node::Branch(_, branch) => branch.size,
        }
    }

    /// A hash of the cells.
    #[inline]
    pub fn hash(self) -> u64 {
        let hash = match self.end {
            Node::Empty => 0,
            Node::Leaf(_, leaf) => leaf.hash,
            Node::Branch(_, branch) => branch.hash,
        };
        hash.wrapping_add(u64::from(self.path).wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }

    #[inline]
    pub fn address(self) -> Address {
        let pointer = match self.end {
            Node::Empty => 0,
            Node::Leaf(_, leaf) => Arc::as_ptr(leaf).addr(),
            Node::Branch(_, branch) => Arc::as_ptr(branch).addr(),
        };
        (pointer, self.path)
    }

    /// Whether a walk of one tree may come here again, and so should remember what it found.
    #[inline]
    pub fn is_shared(self) -> bool {
        self.path == HERE
            && match self.end {
                Node::Empty => false,
                Node::Leaf(_, leaf) => Arc::strong_count(leaf) > 1,
                Node::Branch(_, branch) => Arc::strong_count(branch) > 1,
            }
    }

    #[inline]
    pub fn to_node(self) -> Node {
        match self.end {
            Node::Empty => Node::Empty,
            Node::Leaf(_, leaf) => Node::Leaf(self.path, leaf.clone()),
            Node::Branch(_, branch) => Node::Branch(self.path, branch.clone()),
        }
    }
}
