//! Which features there are, and which holds which.

use std::cmp::Reverse;

use gridwright_base::Control;

use super::measure::Ruler;
use super::passage::are_passages;
use super::{Feature, Features, Kind, Shapes, Source};
use crate::Element::{Land, Water};
use crate::bodies::{Bodies, Grouped};
use crate::geo::Metric;
use crate::{Class, Element, Error, Terrain};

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
struct Draft {
    kind: Kind,
    cells: u64,
    source: Source,
    parent: Option<Source>,
}

impl Terrain {
    /// Every island and lake and, if there was a radius, every bay, strait, peninsula and isthmus.
    pub fn features(&self, control: &Control) -> Result<Features<'_>, Error> {
        let (classes, shape) = (&self.classes, self.classes.shape());
        let wanted = if classes.openings.is_some() { &LAYERS } else { &LAYERS[..BAYS] };
        let grids = Vec::from_iter(wanted.iter().map(|(of, ..)| classes.cells_of(of)));
        let (mut bodies, mut layers, mut held) = (Vec::new(), Vec::new(), 0);
        for (grid, &(_, element, _)) in grids.iter().zip(wanted) {
            let these = Bodies::of(grid, self.rules.topology(element), control)?;
            held += (these.count() * (size_of::<Feature>() + 2 * size_of::<Draft>())) as u64;
            let runs = these.grouped(held)?;
            held += runs.bytes();
            bodies.push(these);
            layers.push(runs);
        }
        let mut drafts = Vec::new();
        for (layer, runs) in layers.iter().enumerate() {
            drafts.extend(self.drafts(layer, runs, &bodies, control)?);
            control.checkpoint()?;
        }
        drafts.sort_by_key(|draft| (draft.kind, Reverse(draft.cells)));
        control.checkpoint()?;
        let mut ids = Vec::from_iter(bodies.iter().map(|bodies| vec![0; bodies.count()]));
        (1..)
            .zip(&drafts)
            .for_each(|(id, draft)| ids[draft.source.layer()][draft.source.body()] = id);
        drop(bodies);

        let shapes = Shapes { layers, sources: drafts.iter().map(|draft| draft.source).collect() };
        let ruler = Ruler {
            terrain: self,
            land: &grids[ISLANDS],
            water: classes.cells_of(&[Class::Ocean, Class::Bay, Class::Lake]),
            lakes: &grids[LAKES],
            metric: Metric::of(&self.georeference, shape),
        };
        let describe = |row: usize| {
            let (Draft { kind, source, parent, .. }, runs) = (&drafts[row], shapes.of(row));
            let feature = ruler.measure(*kind, LAYERS[source.layer()].1, runs);
            // An island can wall in a lake, corner to corner with others, and still face the sea.
            let parent = parent
                .filter(|_| *kind != Kind::Island || ruler.has_only_lake_shores(&feature, runs));
            Feature { id: row + 1, parent: parent.map(|it| ids[it.layer()][it.body()]), ..feature }
        };
        let mut rows = Vec::with_capacity(drafts.len());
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

    fn drafts(
        &self,
        layer: usize,
        runs: &Grouped,
        bodies: &[Bodies],
        control: &Control,
    ) -> Result<impl Iterator<Item = Draft>, Error> {
        let ((_, element, kinds), count) = (LAYERS[layer], bodies[layer].count());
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
        Ok(parents.zip(passages).enumerate().map(move |(body, (parent, is_passage))| Draft {
            kind: kinds[usize::from(is_passage)],
            cells: runs.of(body).iter().map(|run| run.cells()).sum(),
            source: Source::new(layer, body),
            parent: parent.map(|parent| Source::new(holder, parent)),
        }))
    }
}
