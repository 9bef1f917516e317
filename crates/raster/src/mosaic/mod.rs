//! Many tiles as one raster.
//!
//! Only their headers are read at first, and none stays open, so there may be thousands. As in a
//! GDAL VRT, where tiles overlap the last one that has data counts, and where there is none there
//! is no data.

mod layout;
mod read;

use std::path::PathBuf;

use gridwright_base::Control;

use self::layout::{Extent, Layout};
use self::read::{Mosaic, Tile};
use crate::decoder::Decoder;
use crate::pixels::Pixels;
use crate::{
    Cell, Crs, Error, Georeference, Metadata, Mismatch, Photometric, Raster, SampleType,
    with_sample_type,
};

/// What is kept of a tile's header.
struct Summary {
    extent: Extent,
    pixels: Pixels,
    bands: Vec<Metadata>,
    georeference: Georeference,
    step: usize,
    working_memory: u64,
}

impl Summary {
    fn of(raster: Raster) -> Result<Self, Mismatch> {
        let Raster { georeference, shape, pixels, mut bands, decoder, .. } = raster;
        if matches!(pixels.photometric, Photometric::Rgb { .. }) {
            return Err(Mismatch::Colors);
        }
        // Each tile applies its own alpha.
        bands.truncate(pixels.alpha.unwrap_or(usize::MAX).max(1));
        let (step, working_memory) = match decoder {
            Decoder::Random(random) => (random.step(), random.working_memory(1)),
            _ => (shape.height, 0),
        };
        let extent = Extent { transform: georeference.transform.ok_or(Mismatch::Unplaced)?, shape };
        let georeference = Georeference { frame: None, ..georeference };
        Ok(Self { extent, pixels, bands, georeference, step, working_memory })
    }

    fn check_against(&self, first: &Self) -> Result<(), Mismatch> {
        fn differ<T: PartialEq>(a: &Option<T>, b: &Option<T>) -> bool {
            a.is_some() && b.is_some() && a != b
        }
        let is_alike = |(a, b): (&Metadata, &Metadata)| {
            !differ(&a.positive, &b.positive)
                && !differ(&a.standard_name, &b.standard_name)
                && (a.categories == b.categories
                    || a.categories.is_empty()
                    || b.categories.is_empty())
        };
        let (crs, first_crs) = (&self.georeference.crs, &first.georeference.crs);
        if crs != first_crs
            && ![crs, first_crs].iter().all(|it| it.as_ref().is_some_and(Crs::is_wgs_84))
        {
            return Err(Mismatch::Crs);
        }
        let is_same = self.pixels.photometric == first.pixels.photometric
            && self.bands.len() == first.bands.len()
            && self.bands.iter().zip(&first.bands).all(is_alike);
        if is_same { Ok(()) } else { Err(Mismatch::Meaning) }
    }
}

impl Raster<'static> {
    /// Opens tiles of any formats as one raster. They must lie on one grid. `variable` is as in
    /// [`open_variable`](Self::open_variable). Panics if there are no paths.
    pub fn mosaic(
        paths: &[PathBuf],
        variable: Option<&str>,
        control: &Control,
    ) -> Result<Self, Error> {
        if let [only] = paths {
            return Self::open_variable(only, variable, control);
        }
        let (mut summaries, mut notes) = (Vec::<Summary>::new(), Vec::new());
        control.begin(paths.len() as u64);
        for path in paths {
            let opened = Self::open_variable(path, variable, &control.without_progress());
            let mut raster = opened.map_err(|it| it.in_tile(path))?;
            notes.append(&mut raster.notes);
            let summary = Summary::of(raster).and_then(|summary| {
                summaries
                    .first()
                    .map_or(Ok(()), |first| summary.check_against(first))
                    .map(|()| summary)
            });
            summaries.push(summary.map_err(|it| Error::Mismatch(it).in_tile(path))?);
            control.advance(1)?;
        }
        let first = &summaries[0];
        let turn =
            first.georeference.crs.as_ref().and_then(Crs::degrees_per_unit).map(|it| 360.0 / it);
        let layout = Layout::of(&Vec::from_iter(summaries.iter().map(|it| it.extent)), turn);
        let Layout { origin, shape, windows } =
            layout.map_err(|(index, mismatch)| Error::Mismatch(mismatch).in_tile(&paths[index]))?;
        let transform = Some(first.extent.transform.moved(origin[0], origin[1]));

        let (sample_type, bands) = common_values(&summaries);
        let encoding = with_sample_type!(sample_type, T => T::ENCODING);
        let pixels = Pixels {
            channels: bands.len(),
            planar: true,
            photometric: first.pixels.photometric.clone(),
            ..Pixels::plain(encoding, 8 * sample_type.size())
        };
        let mosaic = Mosaic {
            tiles: paths
                .iter()
                .zip(windows)
                .map(|(path, window)| Tile { path: path.clone(), window })
                .collect(),
            variable: variable.map(str::to_owned),
            width: shape.width,
            sample_type,
            bands: bands.clone(),
            step: summaries.iter().map(|it| it.step).max().unwrap_or(1),
            working_memory: summaries.iter().map(|it| it.working_memory).max().unwrap_or(0),
            control: control.without_progress(),
        };
        let georeference = Georeference { transform, ..first.georeference.clone() };
        Ok(Self {
            georeference,
            notes,
            bands,
            ..Self::new(shape, pixels, Decoder::Random(Box::new(mosaic)))?
        })
    }
}

/// A type that holds every tile's values, and what is true of them all. Tiles whose scales differ
/// are unpacked.
fn common_values(summaries: &[Summary]) -> (SampleType, Vec<Metadata>) {
    let (mut sample_type, mut bands) =
        (summaries[0].pixels.sample_type(), summaries[0].bands.clone());
    for summary in summaries {
        let mut is_alike = summary.pixels.sample_type() == sample_type;
        for (common, own) in bands.iter_mut().zip(&summary.bands) {
            if own.scaling != common.scaling {
                (is_alike, common.scaling, common.nodata) = (false, None, Vec::new());
            }
            common.nodata.retain(|it| own.nodata.contains(it));
            common.positive = common.positive.or(own.positive);
        }
        sample_type = if is_alike { sample_type } else { SampleType::F64 };
    }
    (sample_type, bands)
}
