//! Facts about a pattern, for people and for programs.

use std::fmt::Display;

use gridwright_life::{BigUint, Bounds, Control, Pattern, Rule, Universe, common_name};
use serde_json::{Map, Value, json};

#[derive(Default)]
pub struct Summary {
    lines: Vec<String>,
    object: Map<String, Value>,
}

impl Summary {
    pub fn of(pattern: &Pattern) -> Self {
        let (rule, population) = (pattern.rule(), pattern.population());
        let mut summary =
            Self::start(pattern.name().as_deref(), rule, pattern.generation(), population);
        if rule.states() > 2 {
            // The run is over, and its result is owed whatever is left of the memory limit.
            let states = pattern.states(&Control::unlimited()).expect("nothing stops it");
            let counts = states.iter().map(|(state, cells)| format!("{state}: {cells}"));
            let counts = Vec::from_iter(counts).join(", ");
            summary.line("states", if states.is_empty() { "none" } else { &counts });
            let fields = states.iter().map(|(state, cells)| (state.to_string(), cells.to_string()));
            summary.field("states", Value::from_iter(fields));
        }
        summary.finish(pattern.bounds(), pattern.background_lives())
    }

    /// The same for cells that nothing else wants. An engine can tell it without becoming a pattern.
    pub fn of_universe(universe: Universe, name: Option<&str>) -> Self {
        if universe.rule().states() > 2 {
            return Self::of(&universe.into_pattern());
        }
        Self::start(name, universe.rule(), universe.generation(), universe.population())
            .finish(universe.bounds(), universe.background_lives())
    }

    /// Numbers that can pass 2^53 are strings in the JSON.
    fn start(name: Option<&str>, rule: &Rule, generation: &BigUint, population: BigUint) -> Self {
        let mut summary = Self::default();
        summary.text("name", name);
        summary.text("rule", Some(rule));
        summary.text("generation", Some(generation));
        summary.text("population", Some(population));
        summary
    }

    fn finish(mut self, bounds: Option<Bounds>, background_lives: bool) -> Self {
        self.line("bounding box", bounds.as_ref().map_or("none".into(), ToString::to_string));
        let fields = bounds.map(|bounds| {
            let (x, y) = (bounds.x.to_string(), bounds.y.to_string());
            json!({ "x": x, "y": y, "width": bounds.width.to_string(), "height": bounds.height.to_string() })
        });
        self.field("bounding_box", fields);

        self.field("background", if background_lives { "live" } else { "dead" });
        if background_lives {
            self.line("background", "live: the population counts the dead cells");
        }
        self
    }

    /// Adds a line and a string, or no line and a null.
    pub fn text(&mut self, name: &str, value: Option<impl Display>) {
        let value = value.map(|value| value.to_string());
        value.iter().for_each(|value| self.line(name, gridwright_base::text::printable(value)));
        self.field(name, value);
    }

    pub fn line(&mut self, label: &str, value: impl Display) {
        self.lines.push(format!("{label:<14}{value}"));
    }

    pub fn field(&mut self, key: &str, value: impl Into<Value>) {
        self.object.insert(key.into(), value.into());
    }

    pub fn into_text(self) -> String {
        self.lines.join("\n")
    }

    pub fn into_object(self) -> Map<String, Value> {
        self.object
    }

    pub fn print(self, json: bool) -> anyhow::Result<()> {
        let text = if json { Value::from(self.object).to_string() } else { self.into_text() };
        Ok(crate::files::print(text)?)
    }
}

/// An apgcode, and the object's name if it has one.
pub fn describe(apgcode: &str, rule: &Rule) -> String {
    common_name(apgcode, rule).map_or(apgcode.into(), |name| format!("{apgcode} ({name})"))
}
