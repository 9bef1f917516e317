//! Which features there are, and which holds which.

use std::cmp::Reverse;

use gridwright_base::Control;

use super::measure::RegionProperties;
use super::passage::are_passages;
use super::{ComponentId, Feature, Features, Kind, Shapes};
use crate::Element::{Land, Water};
use crate::components::{Components, Grouped};
use crate::{Class, Element, Error, Terrain, limits};

/// The classes whose bodies are features: the bodies' kind, and their kind if they are passages.
const LAYERS: [(&[Class], Element, [Kind; 2]); 4] = [
    (&[Class::Mountain, Class::Coast, Class::Peninsula], Land, [Kind::Island; 2]),
    (&[Class::Lake], Water, [Kind::Lake; 2]),
    (&[Class::Bay], Water, [Kind::Bay, Kind::Strait]),
    (&[Class::Peninsula], Land, [Kind::Peninsula, Kind::Isthmus]),
];
const ISLANDS: usize = 0;
const LAKES: usize = 1;
const BAYS: usize = 2;

/// A feature before it is measured.
struct Region {
    kind: Kind,
    cells: u64,
    source: ComponentId,
    parent: Option<ComponentId>,
}

impl Terrain {
    /// Every island and lake and, if there was a radius, every bay, strait, peninsula and isthmus.
    pub fn features(&self, control: &Control) -> Result<Features<'_>, Error> {
        let (classes, shape) = (&self.classes, self.classes.shape());
        let wanted = if classes.openings.is_some() { &LAYERS } else { &LAYERS[..BAYS] };
        limits::ensure_grids(wanted.len() as u64, &classes.land, control)?;
        let grids = Vec::from_iter(wanted.iter().map(|(of, ..)| classes.acting_as(of)));
        let mut bodies = Vec::new();
        for (grid, &(_, element, _)) in grids.iter().zip(wanted) {
            bodies.push(Components::of(grid, self.rules.topology(element), control)?);
        }
        let count = bodies.iter().map(Components::count).sum();
        control.ensure_memory((count * size_of::<Region>()) as u64)?;
        let (mut regions, mut layers) = (Vec::with_capacity(count), Vec::new());
        let uncounted = self.uncounted();
        for layer in 0..wanted.len() {
            let mut runs = bodies[layer].grouped()?;
            let found = self.regions(layer, &runs, &bodies, control)?;
            if let Some(uncounted) = &uncounted {
                runs = runs.without(uncounted, control)?;
            }
            let counted = |region: Region| {
                let cells = runs.of(region.source.body()).iter().map(|run| run.cells()).sum();
                (cells > 0).then_some(Region { cells, ..region })
            };
            regions.extend(found.filter_map(counted));
            layers.push(runs);
            control.checkpoint()?;
        }
        regions.sort_by_key(|region| (region.kind, Reverse(region.cells)));
        control.checkpoint()?;
        let mut ids = Vec::from_iter(bodies.iter().map(|bodies| vec![0; bodies.count()]));
        (1..)
            .zip(&regions)
            .for_each(|(id, region)| ids[region.source.layer()][region.source.body()] = id);
        drop(bodies);
        drop(grids);

        let shapes =
            Shapes { layers, sources: regions.iter().map(|region| region.source).collect() };
        limits::ensure_grids(3, &classes.land, control)?;
        let properties = RegionProperties::new(self);
        let describe = |row: usize| {
            let (Region { kind, source, parent, .. }, runs) = (&regions[row], shapes.of(row));
            let feature = properties.measure(*kind, LAYERS[source.layer()].1, runs);
            // An island can wall in a lake, corner to corner with others, and still face the sea.
            let parent = parent.filter(|_| {
                *kind != Kind::Island || properties.has_only_lake_shores(&feature, runs)
            });
            Feature {
                id: row + 1,
                parent: parent.map(|it| ids[it.layer()][it.body()]).filter(|&id| id > 0),
                ..feature
            }
        };
        control.ensure_memory((regions.len() * size_of::<Feature>()) as u64)?;
        let mut rows = Vec::with_capacity(regions.len());
        shapes.in_batches(
            shape,
            control,
            |batch| Vec::from_iter(batch.map(describe)),
            |batch| {
                rows.extend(batch);
                Ok(())
            },
        )?;
        Ok(Features { terrain: self, rows, shapes })
    }

    fn regions(
        &self,
        layer: usize,
        runs: &Grouped,
        bodies: &[Components],
        control: &Control,
    ) -> Result<impl Iterator<Item = Region> + use<>, Error> {
        let ((_, element, kinds), count) = (LAYERS[layer], bodies[layer].count());
        // For each: two cells, and the order, place and result of looking one up.
        control.ensure_memory(72 * count as u64)?;
        let firsts = Vec::from_iter((0..count).map(|body| runs.of(body)[0].first()));
        let passages = match &self.classes.openings {
            Some(openings) if layer >= BAYS => {
                are_passages(&firsts, element, openings, &self.rules, control)?
            }
            _ => vec![false; count],
        };
        // What surrounds a body lies north of its first cell. A peninsula lies on its island.
        let north = Vec::from_iter(firsts.iter().map(|&(x, y)| (x, y.wrapping_sub(1))));
        let (holder, cells) = match layer {
            ISLANDS => (LAKES, north),
            LAKES => (ISLANDS, north),
            _ => (ISLANDS, firsts),
        };
        control.checkpoint()?;
        let parents = bodies[holder].locate(&cells).into_iter();
        Ok(parents.zip(passages).enumerate().map(move |(body, (parent, is_passage))| Region {
            kind: kinds[usize::from(is_passage)],
            cells: 0,
            source: ComponentId::new(layer, body),
            parent: parent.map(|parent| ComponentId::new(holder, parent)),
        }))
    }
}
