//! Turning and mirroring: about the root's centre, where squares only trade places, and then a
//! shift by a cell or two, since the centre is the corner of a cell and not its middle.

use gridwright_base::{Control, Stop};

use super::{Address, CENTRE_Y, Node, NodeRef, Quadtree};
use crate::Symmetry;
use crate::leaf::{LEAF_LEVEL, Level};
use crate::memory::Memo;

impl Quadtree {
    /// Applies `symmetry` about cell (0, 0), and then moves the cells by `(dx, dy)`.
    pub fn transformed(
        &self,
        symmetry: Symmetry,
        (dx, dy): (i64, i64),
        control: &Control,
    ) -> Result<Self, Stop> {
        let root = match symmetry {
            Symmetry::Identity => self.root.clone(),
            _ => {
                about_centre(self.root.view(), self.level, symmetry, &mut Memo::default(), control)?
            }
        };
        let ((x, y), [negates_x, negates_y]) =
            (symmetry.of_point((0, CENTRE_Y)), symmetry.negates());
        let (dx, dy) = (dx + x + i64::from(negates_x), dy + y + i64::from(negates_y) - CENTRE_Y);
        Self { root, level: self.level }.shifted(&dx.into(), &dy.into(), control)
    }
}

fn about_centre(
    node: NodeRef,
    level: Level,
    symmetry: Symmetry,
    known: &mut Memo<Address, Node>,
    control: &Control,
) -> Result<Node, Stop> {
    let key = node.is_shared().then(|| node.address());
    if node.is_empty() {
        return Ok(Node::Empty);
    } else if let Some(known) = known.get(key) {
        return Ok(known.clone());
    }
    let image = if level == LEAF_LEVEL {
        control.checkpoint()?;
        Node::leaf(&node.leaf().transformed(symmetry))
    } else {
        let mut images: [Node; 4] = Default::default();
        for (quadrant, node) in
            [(-1, -1), (1, -1), (-1, 1), (1, 1)].into_iter().zip(node.quadrants())
        {
            let (x, y) = symmetry.of_point(quadrant);
            images[2 * usize::from(y > 0) + usize::from(x > 0)] =
                about_centre(node, level - 1, symmetry, known, control)?;
        }
        Node::join(images)
    };
    known.keep(key, image, control)
}
