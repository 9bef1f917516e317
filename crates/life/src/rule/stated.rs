//! A rule as someone wrote it down: a notation that we know, or the name of a file.

use std::path::{Path, PathBuf};

use gridwright_base::text::{printable, quoted};

use super::file::{self, RuleFile};
use super::larger::LargerThanLife;
use super::table::{HEXAGONAL, Table};
use super::{Family, Rule, RuleError, Topology, aliases, generations, notation, wolfram};

/// Names that Golly has files for, which say what we have built in.
const ALWAYS_BUILT_IN: [&str; 3] = ["Life", "LifeHistory", "LifeSuper"];
const UNSUPPORTED: &str = "which is of a family that is not built in";
const VON_NEUMANNS: [&str; 3] = ["JvN29", "Nobili32", "Hutton32"];

#[derive(Clone)]
pub struct StatedRule {
    text: String,
    name: String,
    pub topology: Option<Topology>,
    /// Or why the name is no notation.
    built_in: Result<Rule, String>,
    /// A file beats a nickname, which Golly would not know.
    has_file: bool,
}

impl StatedRule {
    /// Fails if no file could mend the text.
    pub fn new(text: &str, folders: &[PathBuf]) -> Result<Self, RuleError> {
        let text = text.trim();
        let error = |cause: String| RuleError { name: text.into(), cause };
        let (name, grid) = text.split_once(':').map_or((text, None), |(a, b)| (a.trim(), Some(b)));
        let topology = grid.map_or(Ok(None), Topology::parse).map_err(|why| error(why.into()))?;
        let built_in = built_in(name).and_then(|(table, family)| {
            let topology = match (family, topology) {
                (Family::LargerThanLife(rule), Some(grid)) => {
                    fitted(grid, rule.neighbourhood.reach())?
                }
                _ => topology,
            };
            Ok(Rule { table, topology, family })
        });
        match built_in {
            Err(cause) if !file::is_name(name) => Err(error(cause)),
            _ => {
                let has_file = may_be_file(name) && file::path_in(name, folders).is_some();
                let topology = built_in.as_ref().map_or(topology, |rule| rule.topology);
                Ok(Self { text: text.into(), name: name.into(), topology, built_in, has_file })
            }
        }
    }

    /// The rule, unless it takes a file to say what it is.
    pub fn built_in(&self) -> Option<Rule> {
        self.built_in.as_ref().ok().copied().filter(|_| !self.has_file)
    }

    pub fn may_be_file(&self) -> bool {
        may_be_file(&self.name)
    }

    /// Whether a `@RULE` section of this name defines the rule.
    pub fn is_defined_by(&self, name: &str) -> bool {
        self.may_be_file() && self.name.eq_ignore_ascii_case(name)
    }

    pub fn with_file(&self, file: &'static RuleFile) -> Rule {
        Rule { table: Table::NONE, topology: self.topology, family: Family::File(file) }
    }

    /// The rule, with its file from `folders` or Golly's if it needs one.
    pub fn find(&self, folders: &[PathBuf]) -> Result<Rule, RuleError> {
        let error = |cause| RuleError { name: self.text.clone(), cause };
        if let Some(rule) = self.built_in() {
            return Ok(rule);
        }
        match file::find(&self.name, folders).map_err(error)? {
            Some(file) => Ok(self.with_file(file)),
            None => Err(error(self.why_missing(folders))),
        }
    }

    fn why_missing(&self, folders: &[PathBuf]) -> String {
        let lower = self.name.to_ascii_lowercase();
        let is_notation = lower
            .trim_start_matches(['b', 's', 'g', 'w'])
            .starts_with(|c: char| c.is_ascii_digit());
        let cause = match &self.built_in {
            _ if VON_NEUMANNS.iter().any(|it| it.eq_ignore_ascii_case(&lower)) => {
                "von Neumann's rules are not built in, and ".into()
            }
            _ if lower.ends_with("investigator") => {
                "Investigator rules are not built in, and ".into()
            }
            Err(cause)
                if is_notation || cause.ends_with(UNSUPPORTED) || lower.starts_with("map") =>
            {
                format!("{cause}, and ")
            }
            _ => "it is no rule such as B3/S23, and ".to_owned(),
        };
        format!("{cause}{}.rule is not in {}", printable(&self.name), file::searched(folders))
    }
}

impl Rule {
    /// Reads a rule as [`parse`](str::parse) does, and also looks for `NAME.rule` in `folders`
    /// before it looks where Golly keeps its rules. The path of a `.rule` file may stand for a name.
    pub fn find(text: &str, folders: &[PathBuf]) -> Result<Self, RuleError> {
        const EXTENSION: &str = ".rule";
        let (path, grid) = match text.to_ascii_lowercase().rfind(EXTENSION) {
            Some(at) => (&text[..at], &text[at + EXTENSION.len()..]),
            None => ("", text),
        };
        let path = Path::new(path);
        match (path.parent(), path.file_name()) {
            (Some(folder), Some(name)) if grid.is_empty() || grid.starts_with(':') => {
                let (name, folder) = (name.to_string_lossy(), [Path::new(".").join(folder)]);
                let error = |cause| RuleError { name: text.into(), cause };
                let file = file::find_in(&name, &folder).map_err(error)?;
                let file = file.ok_or_else(|| error("there is no such file".into()))?;
                Ok(StatedRule::new(&format!("{name}{grid}"), &folder)?.with_file(file))
            }
            _ => StatedRule::new(text, folders)?.find(folders),
        }
    }
}

/// The grid that Golly makes of this one for a rule that `reach`es so far: no side is shorter than
/// twice that.
fn fitted(grid: Topology, reach: i32) -> Result<Option<Topology>, &'static str> {
    if grid.turns_copies() || grid.to_string().contains(['+', '-']) {
        return Err("Larger than Life runs on a plane, or on a torus with no shift");
    }
    let [width, height] =
        <[i64; 2]>::from(grid.size()).map(|length| length.max(2 * i64::from(reach)));
    Topology::parse(&format!("{}{width},{height}", if grid.is_walled() { 'P' } else { 'T' }))
}

fn may_be_file(name: &str) -> bool {
    file::is_name(name) && !ALWAYS_BUILT_IN.iter().any(|it| it.eq_ignore_ascii_case(name))
}

fn built_in(name: &str) -> Result<(Table, Family), String> {
    let by_alias = || {
        let rule = aliases::find(name)?;
        Some(
            spelled_out(rule).map_err(|_| format!("it stands for {}, {UNSUPPORTED}", quoted(rule))),
        )
    };
    // Looking a name up takes longer than reading a notation, which nearly always has a digit.
    if name.contains(|c: char| c.is_ascii_digit()) {
        spelled_out(name).or_else(|cause| by_alias().unwrap_or(Err(cause)))
    } else {
        by_alias().unwrap_or_else(|| spelled_out(name))
    }
}

fn spelled_out(name: &str) -> Result<(Table, Family), String> {
    let name: String = name.split_whitespace().collect();
    let before = |suffix| {
        name.to_ascii_lowercase()
            .strip_suffix(suffix)
            .map(|rest| &name[..rest.len()])
            .map(|base| aliases::find(base).unwrap_or(base))
    };
    if let Some(rule) = LargerThanLife::parse(&name) {
        Ok((Table::NONE, Family::LargerThanLife(rule?)))
    } else if let Some(base) = before("history") {
        Ok((notation::parse(base)?, Family::History { neighbours: notation::neighbours(base) }))
    } else if let Some(base) = before("super") {
        Ok((notation::parse(base)?, Family::Super { neighbours: notation::neighbours(base) }))
    } else if let Some(rule) = generations::parse(&name) {
        let (table, states) = rule?;
        Ok((table, if states == 2 { Family::LifeLike } else { Family::Generations { states } }))
    } else if name.to_ascii_lowercase().starts_with("map")
        && notation::neighbours(&name) == HEXAGONAL
    {
        Ok((notation::as_two_state_map(notation::parse(&name)?), Family::LifeLike))
    } else {
        Ok((wolfram::parse(&name).unwrap_or_else(|| notation::parse(&name))?, Family::LifeLike))
    }
}
