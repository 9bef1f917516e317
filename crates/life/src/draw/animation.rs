//! A run as a GIF. It is run twice: once to see what the picture must hold, and once to draw it.

use std::io::Write;
use std::time::Duration;

use gridwright_base::Control;
use gridwright_picture::Animation;
use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::camera::{Camera, Velocity};
use super::palette::palette;
use super::story::{Ending, Story};
use super::{Drawing, Drawn, Exposure, Frames, Framing};
use crate::error::Result;
use crate::{Bounds, Error, Universe};

const MAX_STEPS: u32 = 10_000;
/// The most steps where they are chosen for the caller.
const DEFAULT_STEPS: u64 = 360;
const FRAMES_PER_SECOND: u64 = 20;
/// The most periods that a gun's or puffer's output gets to reach the edge of the picture.
const MAX_WARM_UP: usize = 64;
/// How long a story with an end rests on its first frame, and on its last.
const PAUSES: [Duration; 2] = [Duration::from_millis(600), Duration::from_secs(2)];

/// [`Frames`] with nothing left to choose.
struct Schedule {
    /// From the first frame to the last.
    generations: BigUint,
    every: BigUint,
    frame_time: Duration,
    pauses: [Duration; 2],
}

impl Schedule {
    fn new(frames: &Frames, story: &Story) -> Result<Self> {
        let per_second = |frames: u64| Duration::from_secs(1) / frames as u32;
        let (mut frame_time, mut pauses) = (per_second(FRAMES_PER_SECOND), [Duration::ZERO; 2]);
        let every = |chosen: BigUint| frames.every.clone().unwrap_or(chosen);
        let (generations, every) = match (&frames.generations, story.ending) {
            (Some(all), _) if *all <= MAX_STEPS.into() => (all.clone(), every(1u8.into())),
            (Some(all), _) => (all.clone(), every(stride(all))),
            (None, Ending::Loops | Ending::Flows) => {
                let (period, every) =
                    (BigUint::from(story.length), every(loop_stride(story.length)));
                let count = period.div_ceil(&every.clone().max(1u8.into()));
                // A short period would strobe.
                let rate = count.to_u64().map_or(u64::MAX, |count| count.saturating_add(2));
                frame_time = per_second(rate.min(FRAMES_PER_SECOND));
                // The period's end is its start again, and is not shown twice.
                ((count - 1u8) * &every, every)
            }
            (None, ending) => {
                if ending == Ending::Settles {
                    pauses = PAUSES;
                    frame_time = per_second((story.length / 3).clamp(5, FRAMES_PER_SECOND));
                }
                (story.length.into(), every(stride(&story.length.into())))
            }
        };
        if every != BigUint::ZERO && generations > &every * MAX_STEPS {
            return Err(Error::Unsupported(format!(
                "an animation has at most {MAX_STEPS} steps: take more generations in each"
            )));
        }
        Ok(Self { generations, every, frame_time: frames.frame_time.unwrap_or(frame_time), pauses })
    }

    /// How long the frame shows that is so many generations after the first.
    fn time(&self, elapsed: &BigUint) -> Duration {
        match elapsed {
            _ if *elapsed == self.generations => self.frame_time.max(self.pauses[1]),
            _ if *elapsed == BigUint::ZERO => self.frame_time.max(self.pauses[0]),
            _ => self.frame_time,
        }
    }
}

/// Generations to a frame. In steps of four, gliders glide and blinkers rest.
fn stride(generations: &BigUint) -> BigUint {
    match generations.div_ceil(&DEFAULT_STEPS.into()) {
        least if least > 2u8.into() => least.next_multiple_of(&4u8.into()),
        least => least.max(1u8.into()),
    }
}

/// The same for a loop, which is smoothest in steps that divide it.
fn loop_stride(period: u64) -> BigUint {
    let least = period.div_ceil(DEFAULT_STEPS);
    (least..=3 * least).take(1 << 16).find(|&it| period.is_multiple_of(it)).unwrap_or(least).into()
}

impl Universe {
    /// Draws the run as a looping GIF, and ends at its last frame.
    ///
    /// ```
    /// use gridwright_life::draw::{Drawing, Frames};
    /// use gridwright_life::{Control, Universe};
    ///
    /// let (mut glider, mut gif) = (Universe::new("bo$2bo$3o!".parse()?), Vec::new());
    /// let (drawing, frames) = (Drawing::default(), Frames::default());
    /// let drawn = glider.write_gif(&mut gif, &drawing, &frames, &Control::default())?;
    /// assert_eq!(drawn.frames, 4);
    /// # Ok::<(), gridwright_life::Error>(())
    /// ```
    pub fn write_gif(
        &mut self,
        out: impl Write,
        drawing: &Drawing,
        frames: &Frames,
        control: &Control,
    ) -> Result<Drawn> {
        drawing.check()?;
        let mut story = match (&frames.generations, &drawing.framing) {
            (None, _) => Story::of(&self.to_pattern(control)?, control)?,
            (Some(all), Framing::Subject) => {
                Story::of_run(&self.to_pattern(control)?, all, control)?
            }
            (Some(_), _) => Story::UNKNOWN,
        };
        if drawing.framing != Framing::Subject {
            // A still camera sees no loop in a ship, and none in a stream that it shows whole.
            let is_open = story.ending == Ending::Flows && drawing.framing == Framing::Everything;
            if is_open || story.velocity.displacement != [0; 2] {
                story = Story { length: story.length.max(Story::UNKNOWN.length), ..Story::UNKNOWN };
            }
            (story.velocity, story.escape) = (Velocity::REST, None);
        }
        let (schedule, velocity) = (Schedule::new(frames, &story)?, story.velocity);
        self.advance(&story.prelude.into(), control)?;
        let subject = match drawing.framing {
            Framing::Window(_) => None,
            _ if story.ending == Ending::Flows => {
                let generations = self.reach_of_output(&story);
                self.survey(&generations, &stride(&generations), &story, control)?
            }
            _ => self.survey(&schedule.generations, &schedule.every, &story, control)?,
        };
        let mut start = Camera::new(drawing, subject, self.rule());
        if story.ending == Ending::Flows {
            start = self.warm_up(start, &story, control)?;
        }

        control.ensure_memory(start.size.area())?;
        let mut animation = Animation::new(out, start.size, &palette(self.rule()))?;
        let (first, mut exposure, mut count) = (self.generation().clone(), Exposure::default(), 0);
        let mut camera = start.clone();
        self.advance_in_steps(&schedule.generations, &schedule.every, control, |now| {
            let elapsed = now.generation() - &first;
            camera = start.moved(velocity, &elapsed);
            let dots = now.shade(&camera.view, &mut exposure, control)?;
            count += 1;
            animation.add(schedule.time(&elapsed), |y, pixels| {
                camera.paint(y, dots.row(camera.dot_row(y)), pixels);
                Ok::<_, Error>(control.checkpoint()?)
            })
        })?;
        animation.finish()?;
        Ok(Drawn {
            size: start.size,
            window: start.window(),
            frames: count,
            generations: schedule.generations,
            omits_ships: story.escape.is_some()
                && self.bounds().is_some_and(|all| !camera.view.shows(&all)),
        })
    }

    /// What holds the story's subject in every frame, as its moving camera sees it.
    fn survey(
        &self,
        generations: &BigUint,
        every: &BigUint,
        story: &Story,
        control: &Control,
    ) -> Result<Option<Bounds>> {
        let mut rehearsal = Self::new(self.to_pattern(control)?).with_engine(self.engine());
        let mut all: Option<Bounds> = None;
        rehearsal.advance_in_steps(generations, every, control, |now| {
            let elapsed = now.generation() - self.generation();
            let subject = match &story.escape {
                Some(escape) => escape.rest(&now.cells, &elapsed),
                None => now.occupied_bounds().map(|it| story.velocity.relative(it, &elapsed)),
            };
            all = all.take().into_iter().chain(subject).reduce(|a, b| a.union(&b));
            Ok::<_, Error>(())
        })?;
        Ok(all)
    }

    /// How many generations of a gun's or puffer's output to frame: two periods, unless that
    /// would dwarf a gun.
    fn reach_of_output(&self, story: &Story) -> BigUint {
        let periods = BigUint::from(2 * story.length);
        let gun = self.bounds().filter(|_| story.velocity.displacement == [0; 2]);
        gun.map_or(periods.clone(), |it| periods.min(it.width.max(it.height) * 2u8))
    }

    /// Runs whole periods until one leaves the picture as it was, and returns the camera then.
    fn warm_up(&mut self, mut camera: Camera, story: &Story, control: &Control) -> Result<Camera> {
        let shade = |now: &Self, camera: &Camera| {
            now.shade(&camera.view, &mut Exposure::default(), control)
        };
        let (period, mut before) = (story.length.into(), shade(self, &camera)?);
        for _ in 0..MAX_WARM_UP {
            self.advance(&period, control)?;
            camera = camera.moved(story.velocity, &period);
            let after = shade(self, &camera)?;
            if std::mem::replace(&mut before, after) == before {
                break;
            }
        }
        Ok(camera)
    }
}
