//! The library through its public interface, against slow and obvious twins.

mod algebra;
mod arrays;
mod boards;
mod census;
mod drawing;
mod engines;
mod families;
mod fate;
mod files;
mod golly;
mod naive;
mod pasted;
mod random;
mod rules;
mod runs;
mod selection;
mod streams;

use gridwright_life::{Control, Engine, Format, Pattern, Universe};

const ENGINES: [Engine; 3] = [Engine::Tiles, Engine::Hash, Engine::Auto];

fn pattern(text: &str) -> Pattern {
    text.parse().unwrap_or_else(|error| panic!("{text:?}: {error}"))
}

fn advanced(pattern: &Pattern, engine: Engine, steps: &[u64]) -> Pattern {
    let mut universe = Universe::new(pattern.clone()).with_engine(engine);
    steps.iter().for_each(|&step| universe.advance(&step.into(), &Control::default()).unwrap());
    universe.into_pattern()
}

fn text(pattern: &Pattern, format: Format) -> String {
    let mut bytes = Vec::new();
    pattern.write(&mut bytes, format).unwrap();
    String::from_utf8_lossy(&bytes).into_owned()
}
