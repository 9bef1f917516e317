//! The files beside a raster, in the order in which GDAL heeds them.
//!
//! | | In a TIFF | In any other format |
//! |---|---|---|
//! | Transform | `.aux.xml`, its own, world file | its own, world file, `.aux.xml` |
//! | Coordinate system | `.aux.xml`, its own, `.prj` | its own, `.prj` and `.aux.xml` |
//! | No-data value | `.aux.xml`, its own | its own, `.aux.xml` |
//! | Mask | its own, `.msk` | `.msk` |

mod aux_xml;
mod names;

use std::fs::File;
use std::io::Read;
use std::num::NonZeroUsize;
use std::path::Path;

use gridwright_base::Control;
use gridwright_base::text::decoded;

pub use self::aux_xml::aux_xml;
pub use self::names::{aux_path, sidecars, stale_sidecars};
use crate::formats::tiff;
use crate::{Affine, Crs, Error, Note, Number, Raster, Select};

/// Adds what the files beside `path` say.
pub fn apply(raster: &mut Raster, path: &Path, control: &Control) -> Result<(), Error> {
    // Of the formats that have no coordinate system of their own, those that have a transform are
    // ESRI's, where the `.prj` comes first.
    let is_prj_first = !raster.is_tiff && raster.georeference.transform.is_some();
    let mut aux = aux_xml::Place::default();
    if let Some(path) = names::aux(path) {
        match aux_xml::apply(&text(&path, control)?, raster) {
            Some(place) => aux = place,
            None => raster.notes.push(Note::Ignored(path)),
        }
    }

    let place = &mut raster.georeference;
    if raster.is_tiff {
        place.transform = aux.transform.or(place.transform);
        place.crs = aux.crs.clone().or(place.crs.take());
    }
    if place.transform.is_none()
        && place.control_points.is_empty()
        && let Some(path) = names::world_file(path)
    {
        place.transform = Some(world(&text(&path, control)?).map_err(|it| it.in_sidecar(path))?);
    }
    place.transform = place.transform.or(aux.transform);
    if place.crs.is_none()
        && (is_prj_first || aux.crs.is_none())
        && let Some(path) = names::prj(path)
    {
        let text = text(&path, control)?;
        place.crs = (!text.trim().is_empty()).then(|| Crs::from_file_text(&text));
    }
    place.crs = place.crs.take().or(aux.crs);
    if place.transform.is_none() {
        if place.control_points.is_empty() {
            place.control_points = aux.control_points;
        }
        raster.notes.extend(names::unread_place(path).map(Note::Ignored));
    }

    if let Some(path) = names::mask(path).filter(|_| raster.masked.is_none()) {
        let first = Select { band: Some(NonZeroUsize::MIN), ..Select::default() };
        let zeros = || tiff::open(&path, control)?.select(first)?.into_zeros(control);
        zeros()
            .and_then(|zeros| raster.set_mask(zeros))
            .map_err(|error| error.in_sidecar(&path))?;
    }
    Ok(())
}

fn text(path: &Path, control: &Control) -> Result<String, Error> {
    let read = || {
        let (file, mut bytes) = (File::open(path)?, Vec::new());
        // Parsed XML takes about ten times the room of its text.
        control.ensure_memory(file.metadata()?.len().saturating_mul(12))?;
        decoded(file).read_to_end(&mut bytes)?;
        Ok(String::from_utf8_lossy(&bytes).into())
    };
    read().map_err(|error: Error| error.in_sidecar(path))
}

/// A world file's first six numbers, which place the middle of the first cell.
fn world(text: &str) -> Result<Affine, Error> {
    let numbers = text.split_whitespace().take(6).map(|word| word.parse().map(Number::to_f64));
    match numbers.collect::<Result<Vec<_>, _>>().as_deref() {
        Ok(&[a, d, b, e, x, y]) => Ok(Affine::new([a, b, x, d, e, y])?.moved(-0.5, -0.5)),
        _ => Err(Error::damaged("world file", "expected six numbers")),
    }
}
