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

use std::hint::select_unpredictable;
use std::slice;
use std::sync::Arc;

use prefetch_index::prefetch_index;

use crate::leaf::{Leaf, Level};
use crate::patch::{low_bits, mix};

/// Quadrant numbers of two bits, the outermost lowest, under a leading 1.
type Path = u64;
const HERE: Path = 1;
/// A path of at least this has no room for another step.
const FULL: Path = 1 << (Path::BITS - 2);

/// A square of cells. Its level is known from where it hangs, and equal cells have an equal shape.
/// It is two words, which travel in registers.
#[derive(Clone, Default)]
pub enum Node {
    #[default]
    Empty,
    Occupied(Path, Arc<Square>),
}

/// The end of a path, with what is asked of it too often to work out each time.
pub struct Square {
    hash: u64,
    size: Size,
    content: Content,
}

enum Content {
    Leaf(Box<Leaf>),
    /// North-west, north-east, south-west, south-east.
    Quadrants([Node; 4]),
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
    /// About what the heap gives to a leaf.
    pub const BYTES: u64 = (size_of::<Square>() + size_of::<Leaf>()) as u64;

    pub fn leaf(leaf: &Leaf) -> Self {
        if leaf.is_empty() { Self::Empty } else { Self::hashed_leaf(Box::new(*leaf), leaf.hash()) }
    }

    /// The same for a leaf that has live cells, and this `hash`.
    pub(super) fn hashed_leaf(leaf: Box<Leaf>, hash: u64) -> Self {
        let (size, content) = (Size::of_leaf(&leaf), Content::Leaf(leaf));
        Self::Occupied(HERE, Arc::new(Square { hash, size, content }))
    }

    #[inline(always)]
    pub fn join(quadrants: [Self; 4]) -> Self {
        use Node::Empty;
        match quadrants {
            [only, Empty, Empty, Empty] => only.within(0),
            [Empty, only, Empty, Empty] => only.within(1),
            [Empty, Empty, only, Empty] => only.within(2),
            [Empty, Empty, Empty, only] => only.within(3),
            _ => Self::branch(quadrants),
        }
    }

    /// The square of twice the side that has this one as a quadrant, and nothing else.
    #[inline(always)]
    pub fn within(self, quadrant: usize) -> Self {
        match self {
            Self::Empty => self,
            Self::Occupied(path @ ..FULL, end) => Self::Occupied(path << 2 | quadrant as Path, end),
            _ => {
                let mut quadrants: [Self; 4] = Default::default();
                quadrants[quadrant] = self;
                Self::branch(quadrants)
            }
        }
    }

    fn branch(quadrants: [Self; 4]) -> Self {
        let (hash, [nw, ne, sw, se]) = (Self::hash_of_quadrants(&quadrants), views(&quadrants));
        let size = Size::of_quadrants([nw.size(), ne.size(), sw.size(), se.size()]);
        Self::Occupied(
            HERE,
            Arc::new(Square { hash, size, content: Content::Quadrants(quadrants) }),
        )
    }

    #[inline]
    pub fn hash_of_quadrants(quadrants: &[Self; 4]) -> u64 {
        let [nw, ne, sw, se] = views(quadrants);
        mix(mix(nw.hash(), ne.hash()), mix(sw.hash(), se.hash()))
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Empty)
    }

    #[inline(always)]
    pub fn view(&self) -> NodeRef<'_> {
        match self {
            Self::Empty => NodeRef::EMPTY,
            Self::Occupied(path, end) => NodeRef { end: Some(end), path: *path },
        }
    }
}

#[inline(always)]
fn views([nw, ne, sw, se]: &[Node; 4]) -> [NodeRef<'_>; 4] {
    [nw.view(), ne.view(), sw.view(), se.view()]
}

/// A borrowed square, which may lie part of the way along a path.
#[derive(Clone, Copy)]
pub struct NodeRef<'a> {
    end: Option<&'a Arc<Square>>,
    path: Path,
}

/// Equal for two borrowed squares only if their cells are. It is valid while they are borrowed.
pub type Address = (usize, Path);

/// The first steps of a path.
#[derive(Clone, Copy)]
pub struct Steps {
    path: Path,
    count: u32,
}

impl Steps {
    pub fn count(self) -> Level {
        self.count as Level
    }

    /// The square that has `node` at the end of these steps, and nothing else.
    #[inline]
    pub fn lead_to(self, node: Node) -> Node {
        let bits = 2 * self.count;
        match node {
            Node::Occupied(path, end) if path.leading_zeros() >= bits => {
                Node::Occupied(path << bits | self.path & low_bits(bits), end)
            }
            _ => (0..self.count)
                .rfold(node, |node, step| node.within((self.path >> (2 * step)) as usize % 4)),
        }
    }
}

impl<'a> NodeRef<'a> {
    pub const EMPTY: Self = Self { end: None, path: HERE };

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.end.is_none()
    }

    /// The quadrants of a square above the leaves' level.
    #[inline(always)]
    pub fn quadrants(self) -> [Self; 4] {
        match (self.only_quadrant(), self.end.map(|end| &end.content)) {
            (Some((at, only)), _) => {
                let quadrant = |index| select_unpredictable(index == at, only, Self::EMPTY);
                [quadrant(0), quadrant(1), quadrant(2), quadrant(3)]
            }
            (None, Some(Content::Quadrants(quadrants))) => views(quadrants),
            _ => [Self::EMPTY; 4],
        }
    }

    /// The next step of the path, if the square is on one.
    #[inline(always)]
    pub fn only_quadrant(self) -> Option<(usize, Self)> {
        (self.path != HERE)
            .then_some((self.path as usize % 4, Self { path: self.path >> 2, ..self }))
    }

    /// The steps that the paths of two squares start with alike, if any, and where they lead.
    #[inline(always)]
    pub fn common_steps(a: Self, b: Self) -> Option<(Steps, [Self; 2])> {
        let count = (a.path ^ b.path).trailing_zeros().min(a.path.min(b.path).ilog2()) / 2;
        let after = |node: Self| Self { path: node.path >> (2 * count), ..node };
        (count > 0).then(|| (Steps { path: a.path, count }, [after(a), after(b)]))
    }

    /// The cells of a square at the leaves' level.
    #[inline(always)]
    pub fn leaf(self) -> &'a Leaf {
        match self.end.map(|end| &end.content) {
            Some(Content::Leaf(leaf)) => leaf,
            _ => &Leaf::EMPTY,
        }
    }

    /// Starts to bring it into the cache.
    #[inline(always)]
    pub fn prefetch(self) {
        if let Some(end) = self.end {
            prefetch_index(slice::from_ref(&end.content), 0);
            prefetch_index(slice::from_ref(&end.size), 0);
        }
    }

    #[inline(always)]
    pub fn size(self) -> Size {
        self.end.map_or(Size::default(), |end| end.size)
    }

    /// A hash of the cells.
    #[inline(always)]
    pub fn hash(self) -> u64 {
        self.end
            .map_or(0, |end| end.hash)
            .wrapping_add(self.path.wrapping_mul(0x9e37_79b9_7f4a_7c15))
    }

    #[inline(always)]
    pub fn address(self) -> Address {
        (self.end.map_or(0, |end| Arc::as_ptr(end).addr()), self.path)
    }

    /// Whether a walk of one tree may come here again, and so should remember what it found.
    #[inline(always)]
    pub fn is_shared(self) -> bool {
        self.path == HERE && self.ends_in_shared()
    }

    #[inline(always)]
    pub fn ends_in_shared(self) -> bool {
        self.end.is_some_and(|end| Arc::strong_count(end) > 1)
    }

    #[inline(always)]
    pub fn to_node(self) -> Node {
        self.end.map_or(Node::Empty, |end| Node::Occupied(self.path, end.clone()))
    }
}
