//! The table as CSV and as GeoJSON. No text of the input reaches either.

use std::io::Write;
use std::ops::Range;

use gridwright_base::Control;
use gridwright_raster::Point;

use super::chart::Chart;
use super::world_frame::Polygon;
use super::{Features, Field};
use crate::Error;

impl Features<'_> {
    /// Writes the table as CSV, with a header.
    pub fn write_csv(&self, mut out: impl Write, control: &Control) -> Result<(), Error> {
        writeln!(out, "{}", Vec::from_iter(self.columns()).join(","))?;
        self.write_rows(&mut out, control, |row, text| {
            text.list(self.fields(&self.rows[row]), |text, field| text.field(field, "", ""));
            text.push("\n");
        })
    }

    /// Writes the table with each feature's outline, as GeoJSON by RFC 7946. The map must be in
    /// WGS 84 longitudes and latitudes, or in a system that can be turned into them.
    pub fn write_geojson(&self, out: impl Write, control: &Control) -> Result<(), Error> {
        let chart = Chart::in_wgs_84(&self.terrain.georeference, self.terrain.classes.shape())?;
        self.write_outlines(&chart, out, control)
    }

    /// The same in the map's own coordinates, whatever they are.
    pub fn write_geojson_in_place(&self, out: impl Write, control: &Control) -> Result<(), Error> {
        self.write_outlines(&Chart::Own(self.terrain.georeference.affine()), out, control)
    }

    fn write_outlines(
        &self,
        chart: &Chart,
        mut out: impl Write,
        control: &Control,
    ) -> Result<(), Error> {
        // A small outline is within a checkpoint's margin.
        let large = (0..self.rows.len()).map(|row| self.shapes.of(row)).filter(|it| it.len() > 512);
        control.ensure_memory(large.map(super::outline::bytes_for).max().unwrap_or(0))?;
        out.write_all(br#"{"type":"FeatureCollection","features":["#)?;
        self.write_rows(&mut out, control, |row, text| {
            let (feature, outline) = chart.draw(&self.rows[row], self.shapes.of(row));
            text.push(if row == 0 { "\n" } else { ",\n" })
                .push(r#"{"type":"Feature","properties":{"#);
            text.list(self.columns().zip(self.fields(&feature)), |text, (name, field)| {
                text.push("\"").push(name).push("\":").field(field, "\"", "null");
            });
            text.push(r#"},"geometry":"#).geometry(&outline);
            text.push("}");
        })?;
        Ok(out.write_all(b"\n]}\n")?)
    }

    fn write_rows(
        &self,
        out: &mut dyn Write,
        control: &Control,
        write: impl Fn(usize, &mut Text) + Send + Sync,
    ) -> Result<(), Error> {
        let batch = |rows: Range<usize>| {
            let mut text = Text(String::new());
            rows.for_each(|row| write(row, &mut text));
            text.0
        };
        let shape = self.terrain.classes.shape();
        self.shapes.in_batches(shape, control, batch, |text| out.write_all(text.as_bytes()))
    }
}

struct Text(String);

impl Text {
    fn push(&mut self, text: &str) -> &mut Self {
        self.0.push_str(text);
        self
    }

    fn number(&mut self, number: f64) -> &mut Self {
        self.push(zmij::Buffer::new().format_finite(number))
    }

    fn field(&mut self, field: Field, quote: &str, nothing: &str) {
        match field {
            Field::Count(Some(count)) => self.push(itoa::Buffer::new().format(count)),
            Field::Number(Some(number)) => self.number(number),
            Field::Name(name) => self.push(quote).push(name).push(quote),
            Field::Flag(Some(flag)) => self.push(if flag { "true" } else { "false" }),
            Field::Count(None) | Field::Number(None) | Field::Flag(None) => self.push(nothing),
        };
    }

    /// Writes items with commas between them.
    fn list<T>(&mut self, items: impl IntoIterator<Item = T>, write: impl Fn(&mut Self, T)) {
        for (index, item) in items.into_iter().enumerate() {
            write(if index > 0 { self.push(",") } else { self }, item);
        }
    }

    fn array<T>(&mut self, items: impl IntoIterator<Item = T>, write: impl Fn(&mut Self, T)) {
        self.push("[").list(items, write);
        self.push("]");
    }

    fn geometry(&mut self, polygons: &[Polygon]) {
        let polygon = |text: &mut Self, rings: &Polygon| {
            text.array(rings, |text, ring| {
                text.array(ring.iter().chain(ring.first()), |text, &Point { x, y }| {
                    text.push("[").number(x).push(",").number(y).push("]");
                });
            });
        };
        if polygons.len() == 1 {
            self.push(r#"{"type":"Polygon","coordinates":"#).list(polygons, polygon);
        } else {
            self.push(r#"{"type":"MultiPolygon","coordinates":"#).array(polygons, polygon);
        }
        self.push("}");
    }
}
