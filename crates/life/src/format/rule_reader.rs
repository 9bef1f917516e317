//! Which rule a file is in, and so which states it may have.
//!
//! An RLE file may define its rule after its cells. So a rule that is only a name stays open until
//! the end, and until then any state is taken.

use std::path::PathBuf;

use gridwright_base::text::TextError;

use crate::error::Result;
use crate::rule::{MAX_RULE_BYTES, RuleFile, StatedRule, Topology, no_such_state};
use crate::{Error, ReadOptions, Rule};

pub struct RuleReader<'a> {
    chosen: Option<Rule>,
    folders: &'a [PathBuf],
    /// With its line. If the file states none, it is Conway's.
    stated: Option<(u64, Result<StatedRule, String>)>,
    /// The number of states that the cells may have.
    states: u32,
    /// The highest state so far, and its line.
    highest: (u32, u64),
    /// Whether the cells were read in a way that only two states allow.
    needs_two_states: bool,
    /// A `@RULE` section, and its first line.
    section: Option<(u64, Vec<u8>)>,
}

impl<'a> RuleReader<'a> {
    pub fn new(options: &'a ReadOptions) -> Self {
        let states = options.rule.map_or(2, |rule| rule.states().into());
        Self {
            chosen: options.rule,
            folders: &options.rule_folders,
            stated: None,
            states,
            highest: (0, 0),
            needs_two_states: false,
            section: None,
        }
    }

    pub fn state(&mut self, text: &str, line: u64) {
        let stated = StatedRule::new(text, self.folders).map_err(|error| error.to_string());
        self.stated = Some((line, stated));
        self.states = match (self.chosen, self.built_in()) {
            // Marks are read, and then dropped.
            (Some(chosen), Some(stated)) if stated.has_marks() && chosen.states() == 2 => {
                stated.states()
            }
            (Some(rule), _) | (None, Some(rule)) => rule.states(),
            (None, None) => 256,
        }
        .into();
    }

    fn built_in(&self) -> Option<Rule> {
        self.stated
            .as_ref()
            .map_or(Some(Rule::CONWAY), |(_, stated)| stated.as_ref().ok()?.built_in())
    }

    /// The grid. Ask before reading cells, so that a misspelled rule is refused first.
    pub fn topology(&self) -> Result<Option<Topology>> {
        match (self.chosen, &self.stated) {
            (Some(rule), _) => Ok(rule.topology),
            (None, None) => Ok(None),
            (None, Some((_, Ok(stated)))) => Ok(stated.topology),
            (None, Some((line, Err(cause)))) => Err(TextError::at(*line, cause).into()),
        }
    }

    /// How many states the cells may have, as far as is known yet.
    pub fn states(&self) -> u32 {
        self.states
    }

    /// Takes note of a cell's state, or says why it cannot be one.
    #[inline]
    pub fn allow(&mut self, state: u32, line: u64) -> Result<u8, String> {
        if state >= self.states && (state > u8::MAX.into() || !self.may_be_redefined()) {
            return Err(no_such_state(self.states, state));
        } else if state > self.highest.0 {
            self.highest = (state, line);
        }
        Ok(state as u8)
    }

    pub fn assume_two_states(&mut self) {
        self.needs_two_states = true;
    }

    /// Whether a section may yet give the name of a built-in rule another meaning.
    pub fn may_be_redefined(&self) -> bool {
        self.chosen.is_none() && matches!(&self.stated, Some((_, Ok(rule))) if rule.may_be_file())
    }

    /// Takes a line if it starts a `@RULE` section or follows such a line, and says whether it did.
    pub fn take_section_line(&mut self, text: &[u8], line: u64) -> Result<bool> {
        if text.trim_ascii_start().starts_with(b"@RULE") {
            self.section.get_or_insert((line, Vec::new()));
        }
        let Some((_, section)) = &mut self.section else { return Ok(false) };
        section.extend(text.iter().chain(b"\n"));
        if section.len() as u64 > MAX_RULE_BYTES {
            return Err(TextError::at(
                line,
                format!("a rule is at most {} MiB", MAX_RULE_BYTES >> 20),
            )
            .into());
        }
        Ok(true)
    }

    /// The rule that the cells were read in, and the one to run them in.
    pub fn finish(&self) -> Result<[Rule; 2]> {
        let rule = self.chosen.map_or_else(|| self.stated_rule(), Ok)?;
        let read_in = self.built_in().filter(|stated| stated.has_marks() && rule.states() == 2);
        let (read_in, (state, line)) = (read_in.unwrap_or(rule), self.highest);
        if state >= read_in.states().into() {
            return Err(TextError::at(line, no_such_state(read_in.states().into(), state)).into());
        } else if let Some((line, _)) = &self.section
            && self.needs_two_states
            && read_in.states() > 2
        {
            let cause = "the runs' `B` and `O` were taken for `b` and `o`, as a two-state rule has \
                this name too: give the rule another";
            return Err(TextError::at(*line, cause).into());
        }
        Ok([read_in, rule])
    }

    fn stated_rule(&self) -> Result<Rule> {
        let Some((line, stated)) = &self.stated else { return Ok(Rule::CONWAY) };
        let stated = stated.as_ref().map_err(|cause| TextError::at(*line, cause))?;
        if let Some((first_line, section)) = &self.section {
            let text = String::from_utf8_lossy(section);
            let name =
                text.lines().next().unwrap_or_default().trim().trim_start_matches("@RULE").trim();
            if stated.is_defined_by(name) {
                return Ok(stated.with_file(RuleFile::parse(name, &text, *first_line)?.embedded()));
            }
        }
        stated
            .find(self.folders)
            .map_err(|error| Error::from(TextError::at(*line, error.to_string())))
    }
}
