//! The table's columns, by name and by value.

use super::{ClosingLine, Feature, Features};

/// What a feature holds in one column.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Field {
    /// A whole number, if there is one.
    Count(Option<u64>),
    /// A measure or a coordinate, if it is known.
    Number(Option<f64>),
    /// The name of a [`Kind`](super::Kind).
    Name(&'static str),
    /// Yes or no, if the question applies.
    Flag(Option<bool>),
}

impl Feature {
    /// The names of the table's columns.
    pub const COLUMNS: [&str; 13] = [
        "id",
        "kind",
        "cells",
        "area_km2",
        "shore_cells",
        "shore_km",
        "min_x",
        "min_y",
        "max_x",
        "max_y",
        "label_x",
        "label_y",
        "parent",
    ];

    /// What it holds in each of those columns.
    pub fn fields(&self) -> [Field; 13] {
        use Field::{Count, Name, Number};
        let [min_x, min_y, max_x, max_y] = self.bounds.map(|it| Number(Some(it)));
        [
            Count(Some(self.id as u64)),
            Name(self.kind.name()),
            Count(Some(self.cells)),
            Number(self.area_km2),
            Count(Some(self.shore_cells)),
            Number(self.shore_km),
            min_x,
            min_y,
            max_x,
            max_y,
            Number(Some(self.label.x)),
            Number(Some(self.label.y)),
            Count(self.parent.map(|id| id as u64)),
        ]
    }
}

impl ClosingLine {
    /// The names of its columns in the table.
    pub const COLUMNS: [&str; 9] = [
        "line_x1",
        "line_y1",
        "line_x2",
        "line_y2",
        "width_cells",
        "width_km",
        "depth_cells",
        "depth_km",
        "half_disc",
    ];

    /// What a row holds in those columns, with a line or without.
    fn fields(line: Option<&Self>) -> [Field; 9] {
        let number = |of: fn(&Self) -> Option<f64>| Field::Number(line.and_then(of));
        [
            number(|it| Some(it.ends[0].x)),
            number(|it| Some(it.ends[0].y)),
            number(|it| Some(it.ends[1].x)),
            number(|it| Some(it.ends[1].y)),
            number(|it| Some(it.width.cells)),
            number(|it| it.width.km),
            number(|it| Some(it.depth?.cells)),
            number(|it| it.depth?.km),
            Field::Flag(line.and_then(|it| it.half_disc)),
        ]
    }
}

impl Features<'_> {
    /// The names of this table's columns: a [`Feature`]'s and, at all scales, a [`ClosingLine`]'s.
    pub fn columns(&self) -> impl Iterator<Item = &'static str> + use<> {
        let of_line = self.has_lines.then_some(ClosingLine::COLUMNS);
        Feature::COLUMNS.into_iter().chain(of_line.into_iter().flatten())
    }

    /// What a feature holds in each of those columns.
    pub fn fields(&self, feature: &Feature) -> impl Iterator<Item = Field> + use<> {
        let of_line = self.has_lines.then(|| ClosingLine::fields(feature.line.as_deref()));
        feature.fields().into_iter().chain(of_line.into_iter().flatten())
    }
}
