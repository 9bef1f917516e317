//! A raster as a CF variable, in the dimensions and the order of the file that it came from.

use std::io::{Seek, Write};
use std::ops::Range;

use gridwright_base::Control;
use gridwright_grid::Shape;
use ndarray::Array2;
use netcdf_reader::{NcAttrValue as Values, NcAttribute};
use netcdf_writer::{
    NcFileBuilder, NcFillValueType, NcWriteFormat, NcWriteOptions, NcWriteType, VariableId,
};

use super::dataset::{Dataset, attribute, text_attribute, values, with_numbers};
use super::hdf5::{CHUNK, ChunkWriter, DEFLATE_LEVEL, FillValue};
use super::read::in_row_order;
use super::{classic, unsupported};
use crate::geo::Variable;
use crate::{Cells, Error, Frame, Header, Number, Sample, SampleType};

/// The rows that are made at once.
const STRIP: usize = 256;

/// Writes classic NetCDF, a few rows at a time.
pub fn write_classic<T: Sample>(
    header: &Header,
    cells: &impl Cells<Sample = T>,
    mut out: impl Write,
    control: &Control,
) -> Result<(), Error> {
    if matches!(T::TYPE, SampleType::I64 | SampleType::U64) {
        return Err(unsupported("64-bit integers, in the classic format"));
    }
    let frame = Frame::of(&header.georeference, header.shape);
    let padding = classic::start(&dataset::<T>(header, &frame), &mut out)?;
    in_stored_order(header, &frame, cells, control, |mut strip| {
        classic::to_big_endian(&mut strip);
        Ok(out.write_all(bytemuck::cast_slice(&strip))?)
    })?;
    Ok(out.write_all(&[0; 3][..padding])?)
}

/// Writes deflated NetCDF-4, a few rows at a time.
pub fn write_hdf5<T: Sample>(
    header: &Header,
    cells: &impl Cells<Sample = T>,
    out: impl Write + Seek,
    control: &Control,
) -> Result<(), Error> {
    let (frame, mut start) = (Frame::of(&header.georeference, header.shape), Vec::new());
    let options = NcWriteOptions { format: NcWriteFormat::Nc4 };
    let file = build(dataset::<T>(header, &frame));
    file.and_then(|file| file.write(&mut start, options)).map_err(unsupported)?;
    let Shape { width, height } = header.shape;
    let (width, height) =
        if frame.orientation.is_transposed { (height, width) } else { (width, height) };
    control.ensure_memory((3 * CHUNK.min(height) * width * size_of::<T>()) as u64)?;
    let mut writer = ChunkWriter::new(start, Shape { width, height }, out)?;
    in_stored_order(header, &frame, cells, control, |strip| Ok(writer.append(&strip)?))?;
    let fill =
        if header.metadata.nodata.is_empty() { FillValue::Undeclared } else { FillValue::Declared };
    Ok(writer.finish(&Vec::from_iter(frame.dimensions.iter().map(|it| it.size)), fill)?)
}

fn dataset<'a, T: Sample>(header: &Header, frame: &'a Frame) -> Dataset<'a> {
    let typed = |numbers: &mut dyn Iterator<Item = Number>| {
        let samples = numbers.map(|it| T::exactly(it).unwrap_or_else(|| T::from_f64(it.to_f64())));
        values(&Vec::from_iter(samples))
    };
    let metadata = &header.metadata;
    let mut attributes =
        Vec::from_iter(metadata.attributes().into_iter().map(|(name, text)| match name {
            "flag_values" => {
                attribute(name, typed(&mut metadata.categories.iter().map(|it| it.value)))
            }
            _ => text_attribute(name, text),
        }));
    if let Some(&nodata) = metadata.nodata.first() {
        attributes.push(attribute("_FillValue", typed(&mut [nodata].into_iter())));
    }
    if let Some(scaling) = metadata.scaling {
        attributes.push(attribute("scale_factor", values(&[scaling.scale])));
        attributes.push(attribute("add_offset", values(&[scaling.offset])));
    }
    attributes.extend(frame.links.iter().cloned());
    let name = frame.free_name(&header.name);
    let data = Variable {
        name,
        dimensions: frame.dimensions.clone(),
        attributes,
        values: values::<T>(&[]),
    };
    Dataset {
        attributes: vec![text_attribute("Conventions", "CF-1.8")],
        coordinates: &frame.coordinates,
        data,
    }
}

/// Hands over the cells in strips, which are made on as many threads as there is room for.
fn in_stored_order<T: Sample>(
    header: &Header,
    frame: &Frame,
    cells: &impl Cells<Sample = T>,
    control: &Control,
    mut take: impl FnMut(Vec<T>) -> Result<(), Error>,
) -> Result<(), Error> {
    let (shape, orientation) = (header.shape, frame.orientation);
    let (lines, length, is_reversed) = match orientation.is_transposed {
        true => (shape.width, shape.height, orientation.flips_columns),
        false => (shape.height, shape.width, orientation.flips_rows),
    };
    let mut strips = Vec::from_iter((0..lines).step_by(STRIP).map(|at| at..lines.min(at + STRIP)));
    if is_reversed {
        strips.reverse();
    }
    let make = |strip: Range<usize>| {
        let (xs, ys) =
            if orientation.is_transposed { (strip, 0..length) } else { (0..length, strip) };
        let mut window = vec![T::zeroed(); xs.len() * ys.len()];
        // In pieces, so that a very wide map can still be stopped.
        for x in xs.clone().step_by(64 * STRIP) {
            control.checkpoint()?;
            cells.fill(
                x..xs.end.min(x + 64 * STRIP),
                ys.clone(),
                &mut window[x - xs.start..],
                xs.len(),
            );
        }
        let window =
            Array2::from_shape_vec((ys.len(), xs.len()), window).expect("it has that size");
        Ok(in_row_order(orientation.to_stored(window)))
    };
    let bytes = (2 * STRIP.min(lines) * length * size_of::<T>()) as u64;
    control.ensure_memory(bytes)?;
    control.begin(strips.len() as u64);
    let at_once = (control.spare_memory() / bytes).clamp(1, shape.threads() as u64) as usize;
    for batch in strips.chunks(at_once) {
        let made: Result<Vec<_>, Error> = shape.share(batch.iter().cloned(), make);
        made?.into_iter().try_for_each(&mut take)?;
        control.advance(batch.len() as u64)?;
    }
    Ok(())
}

fn build(dataset: Dataset) -> netcdf_writer::Result<NcFileBuilder> {
    let mut file = NcFileBuilder::new();
    let dimensions =
        dataset.dimensions().into_iter().map(|it| file.add_dimension(&it.name, it.size));
    let dimensions = dimensions.collect::<Result<Vec<_>, _>>()?;
    for NcAttribute { name, value } in &dataset.attributes {
        file.add_attribute(name, value.clone())?;
    }
    for variable in dataset.variables() {
        let ids =
            Vec::from_iter(dataset.dimension_ids(variable).into_iter().map(|id| dimensions[id]));
        let id = with_numbers!(&variable.values, it => add(&mut file, variable, &ids, it)?, else continue);
        for NcAttribute { name, value } in &variable.attributes {
            match (&name[..], std::ptr::eq(variable, &dataset.data)) {
                ("_FillValue", true) => {
                    with_numbers!(value, it => file.set_variable_fill_value(id, it[0])?, else {})
                }
                _ => file.add_variable_attribute(id, name, Values::clone(value))?,
            }
        }
        if variable.dimensions.len() > 1 {
            let chunk = variable.dimensions.iter().map(|it| it.size.min(CHUNK as u64));
            file.set_variable_chunking(id, Vec::from_iter(chunk))?;
            file.set_variable_deflate(id, Some(DEFLATE_LEVEL), true)?;
        }
    }
    Ok(file)
}

/// A variable that has no values yet needs a fill value.
fn add<T: NcWriteType + NcFillValueType + Default>(
    file: &mut NcFileBuilder,
    variable: &Variable,
    dimensions: &[netcdf_writer::DimensionId],
    values: &[T],
) -> netcdf_writer::Result<VariableId> {
    let id = file.add_variable::<T>(&variable.name, dimensions)?;
    match values {
        [] => file.set_variable_fill_value(id, T::default())?,
        _ => file.write_variable(id, values)?,
    }
    Ok(id)
}
