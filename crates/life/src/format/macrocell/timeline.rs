//! Golly's timelines, which keep a root for each of several generations.
//!
//! ```text
//! #FRAMES 3 0 2^2     how many, the first one's generation, and the step between them
//! #FRAME 0 3          a frame's number, and its root's line
//! ```

use num_bigint::BigUint;

use crate::error::Result;
use crate::format::lines::Lines;
use crate::parse_generations;
use crate::text::{after, numbers};

#[derive(Default)]
pub struct Timeline {
    /// The numbers of `#FRAMES`.
    plan: Option<[BigUint; 3]>,
    roots: Vec<usize>,
}

impl Timeline {
    /// Takes in the line if it is a timeline's, and says whether it did. `nodes` have been read.
    pub fn take(&mut self, lines: &Lines, nodes: usize) -> Result<bool> {
        if let Some(plan) = after(lines.line(), "#FRAMES ") {
            let plan = String::from_utf8_lossy(plan);
            let plan: Result<Vec<_>> = plan.split_whitespace().map(parse_generations).collect();
            let plan = plan.ok().and_then(|plan| plan.try_into().ok());
            self.plan = Some(plan.ok_or_else(|| lines.expected("`#FRAMES count start step`"))?);
        } else if let Some(frame) = after(lines.line(), "#FRAME ").filter(|_| self.plan.is_some()) {
            let frame = numbers(frame)
                .filter(|&[number, root]| number == self.roots.len() && root <= nodes);
            self.roots.push(
                frame.ok_or_else(|| lines.expected("the next frame, and a node before it"))?[1],
            );
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// The line of the root at `generation`, if that is a frame's.
    pub fn root(&self, generation: &BigUint, lines: &Lines) -> Result<Option<usize>> {
        let Some([count, start, step]) = &self.plan else { return Ok(None) };
        if *count > self.roots.len().into() {
            return Err(lines.fault("the file is cut short: it lacks some frames of its timeline"));
        }
        let mut frames = self.roots.iter().enumerate();
        Ok(frames.find(|&(number, _)| start + step * number == *generation).map(|(_, &root)| root))
    }

    pub fn is_empty(&self) -> bool {
        self.roots.is_empty()
    }
}
