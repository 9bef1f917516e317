//! The figures that describe an oscillator or a spaceship.

use std::cell::LazyCell;
use std::ops::RangeInclusive;

use gridwright_base::{Control, Stop};

use crate::ash::naming::Orientation;
use crate::ash::{Cell, Neighbourhoods, Phases, offset_between};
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
    pub(super) fn of(
        rule: &Rule,
        phases: &Phases,
        displacement: Cell,
        orientations: &[Orientation],
        control: &Control,
    ) -> Result<Self, Stop> {
        let (first, period) = (&phases.first, phases.period());
        let (mut near, mut sites, mut seen) = (Neighbourhoods::default(), Vec::new(), [false; 512]);
        let (mut population, mut populations, mut has_changed) = (0, Vec::new(), Vec::new());
        seen[0] = true;
        for cells in [first].into_iter().chain(&phases.changes) {
            near.locate(cells, &mut sites, control)?;
            let deaths = sites.iter().filter(|&&site| near.square(site) & CENTRE != 0).count();
            population = population + cells.len() as u64 - 2 * deaths as u64;
            has_changed.resize(near.sites(), false);
            sites.iter().for_each(|&site| has_changed[site] = !populations.is_empty());
            populations.push(population);
            near.toggle(&sites, control, |near, site| seen[usize::from(near.square(site))] = true)?;
        }
        let rotor = has_changed.iter().filter(|&&changed| changed).count();
        let stands = |&&cell: &&Cell| displacement == Cell::ORIGIN && !has_changed[near.site(cell)];
        let stator = first.iter().filter(stands).count();
        let changes: usize = phases.changes.iter().map(Vec::len).sum();

        let images =
            LazyCell::new(|| Vec::from_iter(orientations.iter().map(|it| it.of_all(first))));
        let may_be_image = |at| period.is_multiple_of(at) && populations[at] == populations[0];
        let last = (1..period).rfind(|&at| may_be_image(at)).unwrap_or(0);
        let is_image = |phase: &[Cell]| images.iter().any(|it| offset_between(it, phase).is_some());
        let mut later = phases.iter().enumerate().skip(1).take(last);
        let image = later.find(|(at, phase)| may_be_image(*at) && is_image(phase));
        let modulus = image.map_or(period, |(at, _)| at);

        let (table, on_plane) = (&rule.table, !rule.is_bounded());
        let counted =
            [MOORE, VON_NEUMANN, HEXAGONAL].into_iter().find(|&some| table.is_totalistic(some));
        let by_count =
            |some: Square| range(table, &seen, |s| s & CENTRE | (s & some).count_ones() as Square);
        let least_image =
            |square| Symmetry::all().map(|it| it.of_square(square)).fold(FULL, Square::min);
        let populations = || populations.iter().copied();
        Ok(Self {
            populations: populations().fold(u64::MAX, u64::min)..=populations().fold(0, u64::max),
            heat: changes as f64 / period as f64,
            volatility: 1.0 - stator as f64 / (stator + rotor).max(1) as f64,
            modulus: modulus as u64,
            rules: counted.filter(|_| on_plane).map(by_count),
            isotropic_rules: (on_plane && table.is_isotropic())
                .then(|| range(table, &seen, least_image)),
        })
    }
}

/// The least and greatest rule that agree with `table` on every class of square that is `seen`.
fn range(table: &Table, seen: &[bool; 512], class: impl Fn(Square) -> Square) -> [Rule; 2] {
    let (classes, mut is_fixed): (Vec<_>, _) =
        ((0..=FULL).map(class).map(usize::from).collect(), [false; 512]);
    classes.iter().zip(seen).for_each(|(&class, &seen)| is_fixed[class] |= seen);
    let fixed = Table::from_fn(|square| is_fixed[classes[usize::from(square)]]);
    [*table & fixed, *table | !fixed].map(|table| Rule { table, ..Rule::CONWAY })
}
