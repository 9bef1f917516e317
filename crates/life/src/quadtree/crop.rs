//! Cutting a quadtree to a rectangle. Only the squares that its edges pass through are made anew.

use gridwright_base::{Control, Stop};
use num_bigint::{BigInt, BigUint};

use super::factory::Factory;
use super::{Address, Node, NodeRef, Quadtree};
use crate::Bounds;
use crate::leaf::{LEAF_LEVEL, LEAF_SIZE, Leaf, Level};
use crate::memory::Memo;
use crate::patch::low_bits;

/// The first and last columns or rows to keep, from the root's corner.
struct Span([BigUint; 2]);

/// Whether the first and the last of a [`Span`] pass through a square.
type Cuts = [bool; 2];

impl Span {
    fn new(first: BigInt, count: &BigUint, level: Level) -> Option<Self> {
        let end = (&first + BigInt::from(count.clone())).min(BigInt::from(1) << level);
        let (first, last) = (first.to_biguint().unwrap_or_default(), (end - 1u8).to_biguint()?);
        (first <= last).then_some(Self([first, last]))
    }

    /// How the span cuts the lower or upper `half` of a square, unless it misses that.
    fn in_half(&self, cuts: Cuts, half: usize, level: Level) -> Option<Cuts> {
        let [first, last] = self.0.each_ref().map(|at| usize::from(at.bit(u64::from(level) - 1)));
        let misses = cuts[0] && half < first || cuts[1] && half > last;
        (!misses).then_some([cuts[0] && half == first, cuts[1] && half == last])
    }

    /// A bit for each column or row of a leaf that is kept.
    fn in_leaf(&self, cuts: Cuts) -> u32 {
        let [first, last] =
            self.0.each_ref().map(|at| at.iter_u32_digits().next().unwrap_or(0) % LEAF_SIZE as u32);
        let (first, end) = (if cuts[0] { first } else { 0 }, if cuts[1] { last + 1 } else { 64 });
        (low_bits(end) & !low_bits(first)) as u32
    }
}

struct Crop {
    columns: Span,
    rows: Span,
    known: Memo<(Address, [Cuts; 2]), Node>,
}

impl Quadtree {
    pub fn cropped(&self, window: &Bounds, control: &Control) -> Result<Self, Stop> {
        let (x, y) = self.corner();
        let columns = Span::new(&window.x - x, &window.width, self.level);
        let Some((columns, rows)) =
            columns.zip(Span::new(&window.y - y, &window.height, self.level))
        else {
            return Ok(Self::default());
        };
        let mut crop = Crop { columns, rows, known: Memo::default() };
        let root =
            crop.of(self.root.view(), self.level, [[true; 2]; 2], &mut Factory::new(control))?;
        Ok(Self::new(root, self.level))
    }
}

impl Crop {
    fn of(
        &mut self,
        node: NodeRef,
        level: Level,
        cuts: [Cuts; 2],
        factory: &mut Factory,
    ) -> Result<Node, Stop> {
        if node.is_empty() || cuts == [[false; 2]; 2] {
            return Ok(node.to_node());
        } else if level == LEAF_LEVEL {
            let (columns, rows) = (self.columns.in_leaf(cuts[0]), self.rows.in_leaf(cuts[1]));
            let old = &node.leaf().rows;
            return factory
                .leaf(&Leaf::from_fn(|y| if rows >> y & 1 == 1 { old[y] & columns } else { 0 }));
        }
        let key = node.is_shared().then(|| (node.address(), cuts));
        if let Some(known) = self.known.get(key) {
            return Ok(known.clone());
        }
        let quadrants = node.quadrants();
        let cropped = factory.build(|factory, index| {
            let across = self.columns.in_half(cuts[0], index % 2, level);
            match across.zip(self.rows.in_half(cuts[1], index / 2, level)) {
                Some(cuts) => self.of(quadrants[index], level - 1, cuts.into(), factory),
                None => Ok(Node::Empty),
            }
        })?;
        self.known.keep(key, cropped, factory.control)
    }
}
