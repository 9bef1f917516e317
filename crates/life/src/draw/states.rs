//! Dots in the colours of a rule's states.

use gridwright_base::Control;
use gridwright_picture::{Picture, Size};

use super::View;
use super::count::{Counter, TreeCounter};
use super::palette::index_of;
use crate::Rule;
use crate::error::Result;
use crate::quadtree::Layers;

/// Gives each dot the commonest state under it but 0. Any live cell comes before all marks.
pub fn paint(cells: &Layers, rule: &Rule, view: &View, control: &Control) -> Result<Picture> {
    let Size { width, height } = view.size;
    let trees = cells.cropped(&view.bounds(), control)?.by_state(control)?;
    let counters = trees.iter().map(|(state, tree)| (*state, TreeCounter::new(tree, view)));
    let counters = Vec::from_iter(counters);

    control.ensure_memory(view.size.area())?;
    let (mut dots, mut counts, mut best) =
        (vec![0; width * height], vec![0.0; width], vec![(false, 0.0); width]);
    for (y, row) in dots.chunks_mut(width.max(1)).enumerate() {
        control.checkpoint()?;
        best.fill((false, 0.0));
        for (state, counter) in &counters {
            counts.fill(0.0);
            counter.count_row(y, &mut counts);
            let lives = rule.cell_kind().lives(*state);
            for ((dot, best), &count) in row.iter_mut().zip(&mut best).zip(&counts) {
                if count > 0.0 && (lives, count) > *best {
                    (*dot, *best) = (index_of(*state), (lives, count));
                }
            }
        }
    }
    Ok(Picture::new(width, height, dots))
}
