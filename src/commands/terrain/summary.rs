//! What `terrain classify` prints about a map.

use std::fmt;

use gridwright_base::Control;
use gridwright_picture::{Glyph, Picture};
use gridwright_terrain::{Areas, Choice, Class, Counts, Error, Lake, Shape, Terrain};
use serde_json::{Map, Value, json};

const LARGEST_SHOWN_MAP: Shape = Shape { width: 120, height: 100 };

pub struct Summary<'a> {
    terrain: &'a Terrain,
    counts: Counts,
    areas: Option<Areas>,
    lakes: Vec<Lake>,
}

impl<'a> Summary<'a> {
    pub fn of(terrain: &'a Terrain, control: &Control) -> Result<Self, Error> {
        let lakes = terrain.largest_lakes(Lake::SHOWN, control)?;
        Ok(Self {
            terrain,
            counts: terrain.classes().counts(),
            areas: terrain.areas(control)?,
            lakes,
        })
    }

    /// A small map as coloured letters, with their key.
    pub fn map(&self) -> Option<String> {
        let classes = self.terrain.classes();
        let Shape { width, height } = classes.shape();
        if width > LARGEST_SHOWN_MAP.width || height > LARGEST_SHOWN_MAP.height {
            return None;
        }
        let glyph = |class: Class| Glyph::colored(class.letter().into(), class.color());
        let glyphs = Vec::from_iter([Glyph::plain('-')].into_iter().chain(Class::ALL.map(glyph)));
        let number = |x, y| classes.get(x, y).map_or(0, |class| class as u8);
        let letter = |class| Picture::new(1, 1, vec![class as u8]).lines(&glyphs).concat();
        let key = Class::ALL.map(|class| format!("{} {}", letter(class), class.name())).join("  ");
        Some(format!(
            "{}\n{key}",
            Picture::from_fn(width, height, number).lines(&glyphs).join("\n")
        ))
    }

    fn no_data(&self) -> u64 {
        let counted: u64 = Class::ALL.iter().map(|&class| self.counts[class]).sum();
        self.terrain.classes().shape().cells() - counted
    }

    pub fn json(&self) -> Value {
        let Shape { width, height } = self.terrain.classes().shape();
        let counts = Class::ALL.map(|class| (class.name().into(), self.counts[class].into()));
        let lake = |Lake { cells, at }: &Lake| json!({ "cells": cells, "x": at.x, "y": at.y });
        json!({
            "width": width,
            "height": height,
            "counts": Map::from_iter(counts),
            "areas_km2": self.areas.map(|areas| Value::from_iter(Class::ALL.map(|it| (it.name(), areas[it])))),
            "nodata": self.no_data(),
            "oceans": self.terrain.classes().oceans(),
            "largest_lakes": Value::from_iter(self.lakes.iter().map(lake)),
            "choices": Choices(self.terrain.choices()).json(),
        })
    }
}

impl fmt::Display for Summary<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let shape = self.terrain.classes().shape();
        let digits = shape.cells().to_string().len();
        writeln!(out, "{} × {} cells", shape.width, shape.height)?;
        let counts = Class::ALL
            .map(|class| (class.name(), self.counts[class], self.areas.map(|it| it[class])));
        let no_data = Some(("no data", self.no_data(), None)).filter(|&(_, cells, _)| cells > 0);
        for (name, cells, area) in counts.into_iter().chain(no_data) {
            let share = 100.0 * cells as f64 / shape.cells() as f64;
            writeln!(out, "  {name:<13} {cells:>digits$}  {share:6.2}%{}", area_column(area))?;
        }
        match self.terrain.classes().oceans() {
            0 => writeln!(out, "No ocean")?,
            1 => writeln!(out, "1 ocean")?,
            oceans => writeln!(out, "{oceans} separate oceans")?,
        }
        if let Some(largest) = self.lakes.first() {
            writeln!(out, "Largest lakes (--ocean-at X,Y makes one ocean)")?;
            let digits = largest.cells.to_string().len();
            for Lake { cells, at } in &self.lakes {
                let unit = if *cells == 1 { "cell " } else { "cells" };
                writeln!(out, "  {cells:>digits$} {unit} at {at}")?;
            }
        }
        Choices(self.terrain.choices()).fmt(out)
    }
}

/// An area to follow a count in a table, if it is known.
pub fn area_column(km2: Option<f64>) -> String {
    let decimals = |km2: f64| (6.0 - km2.log10().floor()).clamp(0.0, 3.0) as usize;
    km2.map_or(String::new(), |km2| format!("  {km2:>9.0$} km²", decimals(km2)))
}

/// The end of every summary.
pub struct Choices<'a>(pub &'a [Choice]);

impl Choices<'_> {
    pub fn json(&self) -> Value {
        self.0.iter().map(|choice| (choice.topic(), choice.to_string())).collect()
    }
}

impl fmt::Display for Choices<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Choices")?;
        self.0.iter().try_for_each(|it| write!(out, "\n  {:<13} {it}", it.topic()))
    }
}
