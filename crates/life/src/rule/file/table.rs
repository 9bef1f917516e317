//! The `@TABLE` section: transitions, of which the first that matches is taken.
//!
//! ```text
//! n_states:4
//! neighborhood:vonNeumann
//! symmetries:rotate4
//! var a={2,3}
//! 0,a,1,0,1,a      the cell, its neighbours clockwise from north, and its next state
//! ```
//!
//! A variable that a line has twice is bound: it stands for the same state both times.

use std::collections::{BTreeMap, BTreeSet};

use gridwright_base::text::{TextError, quoted};

use super::compile::{Compiler, Order, TooLarge};
use super::{Line, Transitions};
use crate::rule::larger::Offset;

/// The neighbours, in the order of a transition.
const NEIGHBOURHOODS: [(&str, &[Offset]); 4] = [
    ("vonNeumann", &[(0, -1), (1, 0), (0, 1), (-1, 0)]),
    ("Moore", &[(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]),
    ("hexagonal", &[(0, -1), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1)]),
    ("oneDimensional", &[(-1, 0), (1, 0)]),
];

/// What the lines so far have declared.
#[derive(Default)]
struct Reader<'a> {
    states: Option<u16>,
    neighbours: Option<&'static [Offset]>,
    symmetries: Option<Symmetries>,
    variables: BTreeMap<&'a str, Vec<u8>>,
    /// From the first transition on.
    compiler: Option<Compiler>,
}

enum Symmetries {
    /// For each image of a transition, where its neighbours come from.
    Images(Vec<Vec<usize>>),
    Permute,
}

pub fn read(section: &[Line]) -> Result<Transitions, TextError> {
    let mut reader = Reader::default();
    for &(number, line) in &section[1..] {
        reader.take(line).map_err(|cause| TextError::at(number, cause))?;
    }
    reader.finish().map_err(|cause| TextError::at(section[0].0, cause))
}

impl<'a> Reader<'a> {
    fn take(&mut self, line: &'a str) -> Result<(), String> {
        if let Some(("var", definition)) = line.split_once([' ', '\t']) {
            return self.define(definition);
        }
        let Some((name, value)) = line.split_once(':') else { return self.add_transition(line) };
        let (name, value) = (name.trim().to_ascii_lowercase(), value.trim());
        match &*name {
            _ if self.compiler.is_some() || !self.variables.is_empty() && name == "n_states" => {
                return Err(format!("{} comes before the variables and transitions", quoted(name)));
            }
            "n_states" => {
                let states = value.parse().ok().filter(|states| (2..=256).contains(states));
                self.states = Some(states.ok_or("n_states is from 2 to 256")?);
            }
            "neighborhood" | "neighbourhood" => {
                let known = NEIGHBOURHOODS.iter().find(|it| it.0.eq_ignore_ascii_case(value));
                let expected = "the neighborhood is vonNeumann, Moore, hexagonal or oneDimensional";
                (self.neighbours, self.symmetries) = (Some(known.ok_or(expected)?.1), None);
            }
            "symmetries" => {
                let neighbours =
                    self.neighbours.ok_or("the neighborhood comes before symmetries")?;
                let unknown = || format!("this neighborhood has no symmetries {}", quoted(value));
                self.symmetries =
                    Some(Symmetries::named(value, neighbours.len()).ok_or_else(unknown)?);
            }
            _ => return Err(format!("a table has no setting {}", quoted(name))),
        }
        Ok(())
    }

    fn define(&mut self, definition: &'a str) -> Result<(), String> {
        let mut words = words(definition, "={},");
        let name = words.next().unwrap_or_default();
        let mut states = Vec::new();
        for word in words {
            for state in self.states_of(word)? {
                if !states.contains(&state) {
                    states.push(state);
                }
            }
        }
        if states.is_empty() {
            return Err("expected a variable such as `var a={0,1}`".into());
        }
        self.variables.insert(name, states);
        Ok(())
    }

    /// What a variable or a number stands for.
    fn states_of(&self, word: &str) -> Result<Vec<u8>, String> {
        let states = self.states.ok_or("n_states comes before the variables and transitions")?;
        match (self.variables.get(word), word.parse::<u64>()) {
            (Some(states), _) => Ok(states.clone()),
            (None, Ok(state)) if state < states.into() => Ok(vec![state as u8]),
            (None, Ok(state)) => {
                Err(format!("the rule has no state {state}: n_states is {states}"))
            }
            (None, Err(_)) => Err(format!("{} is no state and no variable", quoted(word))),
        }
    }

    fn add_transition(&mut self, line: &'a str) -> Result<(), String> {
        let entries = self.settings()?.1.len() + 2;
        let mut words: Vec<_> = words(line, ",").collect();
        // Single digits need no commas.
        if let Some(digits) = words.first().and_then(|word| word.get(..entries))
            && !line.contains(',')
            && digits.bytes().all(|byte| byte.is_ascii_digit())
        {
            words = (0..entries).map(|at| &digits[at..=at]).collect();
        }
        // Golly takes whatever follows as a comment.
        let words = words.get(..entries).ok_or_else(|| {
            format!("expected a transition of {entries} states, found {}", quoted(line))
        })?;
        let choices =
            words.iter().map(|word| self.states_of(word)).collect::<Result<Vec<_>, _>>()?;
        let is_bound = |word: &&str| {
            self.variables.contains_key(word) && words.iter().filter(|&it| it == word).count() > 1
        };
        let bound: BTreeSet<_> = words.iter().copied().filter(is_bound).collect();
        if choices[entries - 1].len() > 1 && !bound.contains(words[entries - 1]) {
            return Err(format!(
                "the next state, {}, is none of the inputs",
                quoted(words[entries - 1])
            ));
        }

        // The order decides between images that overlap: Golly's first name changes fastest.
        let (mut strides, mut combinations) = (vec![None; entries], 1u64);
        for name in bound {
            (0..entries)
                .filter(|&at| words[at] == name)
                .for_each(|at| strides[at] = Some(combinations));
            combinations = combinations.saturating_mul(self.variables[name].len() as u64);
        }
        let mut compiler = self.take_compiler()?;
        let free: Vec<_> = choices.iter().map(|states| compiler.set(states)).collect();
        compiler.expect(combinations)?;
        for combination in 0..combinations {
            let state = |at: usize, stride| {
                choices[at][(combination / stride) as usize % choices[at].len()]
            };
            let set = |at: usize| strides[at].map_or(free[at], |stride| state(at, stride).into());
            let next = state(entries - 1, strides[entries - 1].unwrap_or(1));
            match &self.symmetries {
                Some(Symmetries::Images(images)) => images.iter().try_for_each(|image| {
                    compiler.add(set(0), image.iter().map(|&from| set(1 + from)), next)
                }),
                _ => compiler.add(set(0), (1..entries - 1).map(set), next),
            }?;
        }
        self.compiler = Some(compiler);
        Ok(())
    }

    fn settings(&self) -> Result<(u16, &'static [Offset], &Symmetries), String> {
        match (self.states, self.neighbours, &self.symmetries) {
            (Some(states), Some(neighbours), Some(symmetries)) => {
                Ok((states, neighbours, symmetries))
            }
            _ => Err("a table starts with n_states, neighborhood and symmetries".into()),
        }
    }

    fn take_compiler(&mut self) -> Result<Compiler, String> {
        let (states, neighbours, symmetries) = self.settings()?;
        let order =
            if matches!(symmetries, Symmetries::Permute) { Order::Any } else { Order::Fixed };
        Ok(self.compiler.take().unwrap_or_else(|| Compiler::new(states, neighbours, order)))
    }

    fn finish(mut self) -> Result<Transitions, String> {
        Ok(self.take_compiler()?.finish()?)
    }
}

fn words<'a>(text: &'a str, separators: &'a str) -> impl Iterator<Item = &'a str> {
    text.split(move |c: char| c.is_whitespace() || separators.contains(c))
        .filter(|it| !it.is_empty())
}

impl Symmetries {
    /// The images come in Golly's order, which decides between those that overlap.
    fn named(name: &str, neighbours: usize) -> Option<Self> {
        let (turns, mirrors): (usize, &[usize]) = match (name, neighbours) {
            ("permute", _) => return Some(Self::Permute),
            ("none", _) => (1, &[]),
            ("reflect", 2) => (2, &[]),
            ("reflect_horizontal", 4 | 8) => (1, &[0]),
            ("rotate4", 4 | 8) => (4, &[]),
            ("rotate4reflect", 4) => (4, &[3, 2, 1, 0]),
            ("rotate4reflect", 8) => (4, &[0, 6, 4, 2]),
            ("rotate8", 8) => (8, &[]),
            ("rotate8reflect", 8) => (8, &[7, 6, 5, 4, 3, 2, 1, 0]),
            ("rotate2", 6) => (2, &[]),
            ("rotate3", 6) => (3, &[]),
            ("rotate6", 6) => (6, &[]),
            ("rotate6reflect", 6) => (6, &[5, 4, 3, 2, 1, 0]),
            _ => return None,
        };
        let ring = |first: usize, step: usize| {
            (0..neighbours).map(|at| (first + at * step) % neighbours).collect()
        };
        let turned = (0..turns).map(|turn| ring(turn * neighbours / turns, 1));
        let mirrored = mirrors.iter().map(|&first| ring(first, neighbours - 1));
        Some(Self::Images(turned.chain(mirrored).collect()))
    }
}

impl From<TooLarge> for String {
    fn from(TooLarge(limit): TooLarge) -> Self {
        format!("the table is too large: it expands past {limit}")
    }
}
