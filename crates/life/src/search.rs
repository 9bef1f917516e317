//! Finding one pattern in another, in any orientation and phase.

use gridwright_base::Control;
use num_bigint::BigInt;
use rustc_hash::FxHashSet;

use crate::error::Result;
use crate::pattern::ensure_state;
use crate::quadtree::Layers;
use crate::{Error, Pattern, Rule, Symmetry, Universe};

/// The most phases of a figure that are looked for.
const MAX_PHASES: u64 = 1024;

/// Which forms of a figure to look for. By default, only the one that it has.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct FindOptions {
    /// Also its turns and mirror images.
    pub any_orientation: bool,
    /// Also each shape that it takes, alone on the plane in the searched pattern's rule, until one
    /// comes back. That must happen within 1,024 generations.
    pub any_phase: bool,
}

/// Where a figure stands, and in what form.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Match {
    /// The left edge of its bounding box.
    pub x: BigInt,
    /// The top edge.
    pub y: BigInt,
    /// The fewest generations that give the figure this shape.
    pub phase: u64,
    /// How that shape is then turned or mirrored.
    pub symmetry: Symmetry,
}

impl Pattern {
    /// Every copy of `figure` that no other live cell touches, in reading order. Only the figure's
    /// shape matters, not its place or rule. A bounded grid's edges are not crossed. States must match
    /// too, but for the marks of a History or Super rule, which are ignored.
    ///
    /// ```
    /// use gridwright_life::{Control, FindOptions, Pattern};
    ///
    /// let (mut ash, glider): (Pattern, Pattern) = ("b2o$2o$bo!".parse()?, "xq4_153".parse()?);
    /// ash.advance(1103)?;
    /// let options = FindOptions { any_orientation: true, any_phase: true };
    /// assert_eq!(ash.find(&glider, options, &Control::default())?.len(), 6);
    /// # Ok::<(), gridwright_life::Error>(())
    /// ```
    pub fn find(
        &self,
        figure: &Self,
        options: FindOptions,
        control: &Control,
    ) -> Result<Vec<Match>> {
        let (searched, figure) = (self.unmarked_cells(), &figure.unmarked_cells());
        if figure.is_empty() {
            return Err(Error::Unsupported("the pattern to find is empty".into()));
        }
        let phases = if options.any_phase {
            self.phases_of(figure, control)?
        } else {
            vec![(0, figure.clone())]
        };
        let symmetries = Symmetry::all().take(if options.any_orientation { 8 } else { 1 });
        let (mut matches, mut seen) = (Vec::new(), FxHashSet::default());
        for (phase, cells) in phases {
            for symmetry in symmetries.clone() {
                let form = normalised(&cells.transformed(symmetry, (0, 0), control)?, control)?;
                if seen.insert(form.clone()) {
                    let places = places_of(&form, &searched, control)?;
                    control.ensure_memory(
                        ((matches.len() + places.len()) * size_of::<Match>()) as u64,
                    )?;
                    matches.extend(places.into_iter().map(|(x, y)| Match {
                        x,
                        y,
                        phase,
                        symmetry,
                    }));
                }
            }
        }
        matches.sort_by(|a, b| (&a.y, &a.x).cmp(&(&b.y, &b.x)));
        Ok(matches)
    }

    fn unmarked_cells(&self) -> Layers {
        if self.rule.has_marks() {
            self.cells.planes()[0].clone().into()
        } else {
            self.cells.clone()
        }
    }

    /// The shapes that `figure` takes in this pattern's rule and on its background.
    fn phases_of(&self, figure: &Layers, control: &Control) -> Result<Vec<(u64, Layers)>> {
        let rule = Rule { topology: None, ..self.rule.without_marks() };
        let highest = figure.count_states(control)?.into_keys().next_back();
        ensure_state(&rule, highest.unwrap_or(0))?;
        let generation = u8::from(self.generation.bit(0)).into();
        let mut universe = Universe::new(Self { rule, generation, ..Self::new(figure.clone()) });
        let (mut phases, mut seen) = (Vec::new(), FxHashSet::default());
        for phase in 0..=MAX_PHASES {
            if universe.background_lives() == self.background_lives() {
                let cells = normalised(&universe.to_pattern(control)?.cells, control)?;
                if cells.is_empty() || !seen.insert(cells.clone()) {
                    return Ok(phases);
                }
                phases.push((phase, cells));
            }
            universe.advance(&1u8.into(), control)?;
        }
        Err(Error::Unsupported(format!(
            "the pattern to find does not repeat within {MAX_PHASES} generations"
        )))
    }
}

/// The corners of the copies of `form`, whose own corner is at the origin.
fn places_of(form: &Layers, cells: &Layers, control: &Control) -> Result<Vec<(BigInt, BigInt)>> {
    let mut places = cells.find(form, control)?;
    if cells.has_higher_states() || form.has_higher_states() {
        let mut states = Vec::new();
        form.each_state(|x, y, state| {
            states.push((x, y, state));
            control.checkpoint()
        })?;
        places.retain(|(left, top)| {
            !control.is_cancelled()
                && states
                    .iter()
                    .all(|&(x, y, state)| cells.state_at(&(left + x), &(top + y)) == state)
        });
        control.checkpoint()?;
    }
    Ok(places)
}

/// The same shape with the corner of its bounding box at the origin.
fn normalised(cells: &Layers, control: &Control) -> Result<Layers> {
    let Some(bounds) = cells.bounds() else { return Ok(Layers::default()) };
    Ok(cells.shifted(&-bounds.x, &-bounds.y, control)?)
}
