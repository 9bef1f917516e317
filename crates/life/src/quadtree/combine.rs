//! Set operations. Where one side is empty, or both are the same square, nothing is visited.

use gridwright_base::{Control, Stop};

use super::factory::Factory;
use super::{Address, Node, NodeRef, Quadtree};
use crate::leaf::{LEAF_LEVEL, Leaf, Level};
use crate::memory::Memo;

/// A way to make one set of cells from two.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum SetOperation {
    /// The cells of either, `|`.
    Union,
    /// The cells of both, `&`.
    Intersection,
    /// The cells of the first that the second lacks, `-`.
    Difference,
    /// The cells of one but not both, `^`.
    SymmetricDifference,
}

impl SetOperation {
    #[inline(always)]
    fn of_words(self, a: u32, b: u32) -> u32 {
        match self {
            Self::Union => a | b,
            Self::Intersection => a & b,
            Self::Difference => a & !b,
            Self::SymmetricDifference => a ^ b,
        }
    }
}

struct Combination {
    operation: SetOperation,
    known: Memo<[Address; 2], Node>,
}

impl Quadtree {
    pub fn combined(
        &self,
        other: &Self,
        operation: SetOperation,
        control: &Control,
    ) -> Result<Self, Stop> {
        let level = self.level.max(other.level);
        let (a, b) = (self.widened(level), other.widened(level));
        let mut combination = Combination { operation, known: Memo::default() };
        let root = combination.of(a.view(), b.view(), level, &mut Factory::new(control))?;
        Ok(Self::new(root, level))
    }
}

impl Combination {
    fn of(
        &mut self,
        a: NodeRef,
        b: NodeRef,
        level: Level,
        factory: &mut Factory,
    ) -> Result<Node, Stop> {
        let operation = self.operation;
        if a.is_empty() || b.is_empty() || a.address() == b.address() {
            let is_kept = operation.of_words((!a.is_empty()).into(), (!b.is_empty()).into()) == 1;
            return Ok(if !is_kept {
                Node::Empty
            } else if a.is_empty() {
                b.to_node()
            } else {
                a.to_node()
            });
        }
        if let Some((steps, [a, b])) = NodeRef::common_steps(a, b) {
            return Ok(steps.lead_to(self.of(a, b, level - steps.count(), factory)?));
        }
        let may_recur = a.ends_in_shared() || b.ends_in_shared();
        let key = (may_recur && level > LEAF_LEVEL && a.size().leaves.min(b.size().leaves) > 1)
            .then(|| [a.address(), b.address()]);
        if let Some(known) = self.known.get(key) {
            return Ok(known.clone());
        }
        let node = if level == LEAF_LEVEL {
            let (a, b) = (&a.leaf().rows, &b.leaf().rows);
            factory.leaf(&Leaf::from_fn(|row| operation.of_words(a[row], b[row])))?
        } else {
            let (a, b) = (a.quadrants(), b.quadrants());
            a.iter().chain(&b).for_each(|quadrant| quadrant.prefetch());
            factory.build(
                #[inline(always)]
                |factory, index| {
                    if a[index].is_empty() && b[index].is_empty() {
                        return Ok(Node::Empty);
                    }
                    self.of(a[index], b[index], level - 1, factory)
                },
            )?
        };
        self.known.keep(key, node, factory.control)
    }
}
