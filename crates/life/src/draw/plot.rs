//! The population of a run, as a plot.

use std::io::Write;

use gridwright_base::Control;
use gridwright_picture::{Canvas, Figure, Font, Plot, Size, abbreviated};
use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::escape::analysis_of;
use super::{Frames, page_room};
use crate::error::Result;
use crate::{Error, Fate, Universe};

/// The most steps where they are chosen for the caller, and the most of all.
const DEFAULT_STEPS: u32 = 6000;
const MAX_STEPS: u32 = 1_000_000;
/// For a pattern whose fate is not known.
const DEFAULT_GENERATIONS: u64 = 1000;

impl Universe {
    /// Plots the population at each of the `frames` as a PNG of at most `size`, and ends at the
    /// last. By default that is a little past the pattern's lifespan, or after some periods.
    pub fn write_plot(
        &mut self,
        out: impl Write,
        size: Size,
        frames: &Frames,
        control: &Control,
    ) -> Result<()> {
        let start = self.to_pattern(control)?;
        let mut figure =
            Figure { title: "Population".into(), subtitle: "-".into(), ..Figure::default() };
        let room = page_room(&figure, size)?;
        let fate = match frames.generations {
            None => analysis_of(&start, None, control)?.map(|analysis| analysis.fate),
            Some(_) => None,
        };
        let generations =
            frames.generations.clone().unwrap_or_else(|| worth_plotting(fate.as_ref()).into());
        // An odd step sees both phases of the commonest oscillators.
        let chosen = || generations.div_ceil(&DEFAULT_STEPS.into()) | BigUint::from(1u8);
        let every = frames.every.clone().unwrap_or_else(chosen);
        if every != BigUint::ZERO && generations > &every * MAX_STEPS {
            let limit =
                format!("a plot has at most {MAX_STEPS} steps: take more generations in each");
            return Err(Error::Unsupported(limit));
        }

        let (float, mut points) = (|it: &BigUint| it.to_f64().unwrap_or(f64::INFINITY), Vec::new());
        self.advance_in_steps(&generations, &every, control, |now| {
            if points.len() == points.capacity() {
                control.ensure_memory(2 * size_of_val(&*points) as u64)?;
            }
            points.push([float(now.generation()), float(&now.population())]);
            Ok::<_, Error>(())
        })?;

        let peak = points.iter().copied().reduce(|a, b| if b[1] > a[1] { b } else { a });
        let [at, most] = peak.unwrap_or_default().map(abbreviated);
        let mut facts = vec![start.rule().to_string()];
        facts.extend(fate.filter(|it| it.after().is_some()).map(|fate| fate.to_string()));
        facts.push(match every == 1u8.into() {
            true => format!("peak {most} at generation {at}"),
            false => format!("sampled every {} generations", abbreviated(float(&every))),
        });
        let title = start.name().map_or(figure.title, |name| name.into());
        figure.title = Font::Heading.shorten(&title, room.width).into();
        figure.subtitle = Font::Normal.shorten(&facts.join(", "), room.width).into();

        let body = Size::new(room.width, room.height.min(room.width / 2));
        control.ensure_memory(
            2 * Canvas::bytes_for(figure.page_size(body)) + 64 * points.len() as u64,
        )?;
        let plot = Plot { x_label: "generation".into(), y_label: "live cells".into(), points };
        Ok(figure.around(&plot.draw(body)).write_png(out)?)
    }
}

fn worth_plotting(fate: Option<&Fate>) -> u64 {
    let Some((fate, after)) = fate.and_then(|fate| Some((fate, fate.after()?))) else {
        return DEFAULT_GENERATIONS;
    };
    let periods = if matches!(fate, Fate::Grows(_)) { 8 } else { 3 };
    after + (after / 10).max(fate.cycle().map_or(0, |cycle| periods * cycle.period)).max(10)
}
