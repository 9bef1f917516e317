//! The figures that describe an oscillator or a spaceship.

use std::ops::RangeInclusive;

use gridwright_base::{Control, Stop};
use rustc_hash::FxHashSet;

use crate::ash::naming::Orientation;
use crate::ash::{Cell, each_neighbourhood, offset_between};
use crate::rule::table::{CENTRE, FULL, HEXAGONAL, MOORE, Square, Table, VON_NEUMANN};
use crate::{Rule, Symmetry};

/// The figures of a cycle, as LifeWiki gives them.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Statistics {
    /// The least and the greatest population of a phase.
    pub populations: RangeInclusive<u64>,
    /// How many cells change in a generation, on average.
    pub heat: f64,
    /// The share of the cells that ever live which do not always. It is 1 for a spaceship.
    pub volatility: f64,
    /// Its mod: the generations until it has its shape again, turned or mirrored or not.
    pub modulus: u64,
    /// The least and the greatest rule in which it runs the same, among those that only count
    /// neighbours. There are none if its own rule is not one of them, or has a bounded grid.
    pub rules: Option<[Rule; 2]>,
    /// The same among isotropic rules.
    pub isotropic_rules: Option<[Rule; 2]>,
}

impl Statistics {
    /// The last of the phases is the first again.
    pub(super) fn of(
        rule: &Rule,
        phases: &[Vec<Cell>],
        orientations: &[Orientation],
        control: &Control,
    ) -> Result<Self, Stop> {
        let (first, period) = (&phases[0], phases.len() - 1);
        let (mut changes, mut stator, mut envelope) = (0, first.clone(), FxHashSet::default());
        let mut seen = [false; 512];
        let moves = phases[period] != *first;
        for (now, next) in phases.iter().zip(&phases[1..]) {
            control.checkpoint()?;
            changes += now.len() + next.len() - 2 * in_both(now, next).count();
            each_neighbourhood(now, |around| seen[usize::from(around.square())] = true);
            stator = in_both(&stator, next).filter(|_| !moves).collect();
            envelope.extend(now.iter().filter(|_| !moves).copied());
        }
        seen[0] = true;

        let images: Vec<_> =
            orientations.iter().map(|orientation| orientation.of_all(first)).collect();
        let is_image =
            |at: usize| images.iter().any(|image| offset_between(image, &phases[at]).is_some());
        let modulus =
            (1..period).find(|&at| period.is_multiple_of(at) && is_image(at)).unwrap_or(period);

        let (table, on_plane) = (&rule.table, !rule.is_bounded());
        let counted =
            [MOORE, VON_NEUMANN, HEXAGONAL].into_iter().find(|&some| table.is_totalistic(some));
        let by_count =
            |some: Square| range(table, &seen, |s| s & CENTRE | (s & some).count_ones() as Square);
        let least_image =
            |square| Symmetry::all().map(|it| it.of_square(square)).fold(FULL, Square::min);
        let populations = || phases.iter().map(|phase| phase.len() as u64);
        Ok(Self {
            populations: populations().fold(u64::MAX, u64::min)..=populations().fold(0, u64::max),
            heat: changes as f64 / period as f64,
            volatility: 1.0 - stator.len() as f64 / envelope.len().max(1) as f64,
            modulus: modulus as u64,
            rules: counted.filter(|_| on_plane).map(by_count),
            isotropic_rules: (on_plane && table.is_isotropic())
                .then(|| range(table, &seen, least_image)),
        })
    }
}

/// The cells that two lists in reading order share.
fn in_both<'a>(ours: &'a [Cell], theirs: &'a [Cell]) -> impl Iterator<Item = Cell> + 'a {
    let mut theirs = theirs.iter().peekable();
    ours.iter().copied().filter(move |cell| {
        while theirs.next_if(|&other| other < cell).is_some() {}
        theirs.peek() == Some(&cell)
    })
}

/// The least and greatest rule that agree with `table` on every class of square that is `seen`.
fn range(table: &Table, seen: &[bool; 512], class: impl Fn(Square) -> Square) -> [Rule; 2] {
    let (classes, mut is_fixed): (Vec<_>, _) =
        ((0..=FULL).map(class).map(usize::from).collect(), [false; 512]);
    classes.iter().zip(seen).for_each(|(&class, &seen)| is_fixed[class] |= seen);
    let fixed = Table::from_fn(|square| is_fixed[classes[usize::from(square)]]);
    [*table & fixed, *table | !fixed].map(|table| Rule { table, ..Rule::CONWAY })
}
