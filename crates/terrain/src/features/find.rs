//! Which features there are, and which holds which.

use std::cmp::Reverse;

use gridwright_base::Control;

use super::all_scales::{Landform, landforms};
use super::measure::RegionProperties;
use super::passage::are_passages;
use super::{ClosingLine, ComponentId, Feature, Features, Kind, Shapes};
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
/// At all scales, one layer takes the place of the last two.
const LANDFORMS: usize = 2;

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
        self.table(None, control)
    }

    /// Every island and lake, and the bays, peninsulas and straits of every size, each with its
    /// [`ClosingLine`]. A radius plays no part.
    pub fn features_at_all_scales(&self, control: &Control) -> Result<Features<'_>, Error> {
        self.table(Some(landforms(self, control)?), control)
    }

    fn table(
        &self,
        landforms: Option<Vec<Landform>>,
        control: &Control,
    ) -> Result<Features<'_>, Error> {
        let (classes, shape) = (&self.classes, self.classes.shape());
        let (has_lines, mut landforms) = (landforms.is_some(), landforms.unwrap_or_default());
        let has_discs = classes.openings.is_some() && !has_lines;
        let wanted = if has_discs { &LAYERS } else { &LAYERS[..BAYS] };
        limits::ensure_grids(wanted.len() as u64, &classes.land, control)?;
        let grids = Vec::from_iter(wanted.iter().map(|(of, ..)| classes.acting_as(of)));
        let mut bodies = Vec::new();
        for (grid, &(_, element, _)) in grids.iter().zip(wanted) {
            bodies.push(Components::of(grid, self.rules.topology(element), control)?);
        }
        let count = landforms.len() + bodies.iter().map(Components::count).sum::<usize>();
        control.ensure_memory((count * size_of::<Region>()) as u64)?;
        let (mut regions, mut layers) = (Vec::with_capacity(count), Vec::new());
        let uncounted = self.uncounted();
        let mut add_layer = |mut runs: Grouped, found: &mut dyn Iterator<Item = Region>| {
            if let Some(uncounted) = &uncounted {
                runs = runs.without(uncounted, control)?;
            }
            let counted = |region: Region| {
                let cells = runs.of(region.source.body()).iter().map(|run| run.cells()).sum();
                (cells > 0).then_some(Region { cells, ..region })
            };
            regions.extend(found.filter_map(counted));
            layers.push(runs);
            control.checkpoint()
        };
        for layer in 0..wanted.len() {
            let runs = bodies[layer].grouped()?;
            let mut found = self.regions(layer, &runs, &bodies, control)?;
            add_layer(runs, &mut found)?;
        }
        if has_lines {
            let found = landform_regions(&landforms, &bodies);
            control
                .ensure_memory(landforms.iter().map(|it| size_of_val(&it.runs[..]) as u64).sum())?;
            let runs = Grouped::new(landforms.iter_mut().map(|it| std::mem::take(&mut it.runs)));
            add_layer(runs, &mut found.into_iter())?;
        }
        regions.sort_by_key(|region| (region.kind, Reverse(region.cells)));
        control.checkpoint()?;
        let mut ids = Vec::from_iter(layers.iter().map(|layer| vec![0; layer.count()]));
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
            let feature = properties.measure(*kind, kind.element(), runs);
            // An island can wall in a lake, corner to corner with others, and still face the sea.
            let parent = parent.filter(|_| {
                *kind != Kind::Island || properties.has_only_lake_shores(&feature, runs)
            });
            let landform = landforms.get(source.body()).filter(|_| source.layer() == LANDFORMS);
            Feature {
                line: landform.map(|it| Box::new(ClosingLine::of(it, self))),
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
        Ok(Features { terrain: self, rows, shapes, has_lines })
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

/// A landform that lies in no other lies on its island, or perhaps in a lake.
fn landform_regions(landforms: &[Landform], bodies: &[Components]) -> Vec<Region> {
    let firsts = Vec::from_iter(landforms.iter().map(|it| it.runs[0].first()));
    let holders = [ISLANDS, LAKES].map(|layer| (layer, bodies[layer].locate(&firsts)));
    let region = |(index, landform): (usize, &Landform)| {
        let body =
            holders.iter().find_map(|(layer, it)| Some(ComponentId::new(*layer, it[index]?)));
        let parent = landform.parent.map(|it| ComponentId::new(LANDFORMS, it)).or(body);
        Region { kind: landform.kind, cells: 0, source: ComponentId::new(LANDFORMS, index), parent }
    };
    landforms.iter().enumerate().map(region).collect()
}
