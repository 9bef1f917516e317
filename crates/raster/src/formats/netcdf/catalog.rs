//! The variables of an open file, and which of them are maps.

use std::collections::HashSet;

use gridwright_base::Control;
use gridwright_base::text::quoted;
use netcdf_reader::{NcAttrValue as Values, NcFile, NcGroup, NcVariable};

use super::dataset::{Attributes, sample_type, values};
use super::{axes, damaged, failure};
use crate::geo::Variable;
use crate::{Error, with_sample_type};

/// A variable, and its path from the root group.
#[derive(Debug, Clone)]
pub struct Entry<'a> {
    pub path: String,
    pub variable: &'a NcVariable,
}

pub struct Catalog<'a> {
    file: &'a NcFile,
    entries: Vec<Entry<'a>>,
}

impl<'a> Catalog<'a> {
    pub fn of(file: &'a NcFile) -> Result<Self, Error> {
        let mut groups: Vec<(String, &NcGroup)> =
            vec![(String::new(), file.root_group().map_err(failure)?)];
        let mut entries = Vec::new();
        while let Some((prefix, group)) = groups.pop() {
            let entry = |variable: &'a NcVariable| Entry {
                path: format!("{prefix}{}", variable.name),
                variable,
            };
            entries.extend(group.variables.iter().map(entry));
            groups
                .extend(group.groups.iter().rev().map(|it| (format!("{prefix}{}/", it.name), it)));
        }
        let is_ambiguous = |entry: &&Entry| {
            let all = &entry.variable.dimensions;
            all.iter().any(|a| all.iter().any(|b| a.name == b.name && a.size != b.size))
        };
        if let Some(Entry { path, .. }) = entries.iter().find(is_ambiguous) {
            let cause = format!("two dimensions of {} have one name", quoted(path));
            return Err(damaged(cause));
        }
        let mut paths = HashSet::new();
        if let Some(Entry { path, .. }) = entries.iter().find(|it| !paths.insert(&it.path)) {
            return Err(damaged(format!("two variables have the name {}", quoted(path))));
        }
        Ok(Self { file, entries })
    }

    /// The variable with this name or path, or else the only one that is a map.
    pub fn choose(&self, name: Option<&str>) -> Result<&Entry<'a>, Error> {
        let is_grid = |it: &&Entry| it.variable.ndim() >= 2 && sample_type(it.variable).is_some();
        let grids = Vec::from_iter(self.entries.iter().filter(is_grid));
        let maps = self.maps(&grids);
        let paths = |entries: &[&Entry]| entries.iter().map(|it| it.path.clone()).collect();
        let Some(name) = name else {
            return if let [only] = maps[..] {
                Ok(only)
            } else {
                Err(Error::Variables(paths(&maps)))
            };
        };
        let by_path = grids.iter().find(|it| it.path == name.trim_start_matches('/'));
        let by_name = Vec::from_iter(grids.iter().copied().filter(|it| it.variable.name == name));
        match (by_path, &by_name[..]) {
            (Some(entry), _) | (None, [entry]) => Ok(entry),
            (None, []) => Err(Error::NoSuchVariable { name: name.into(), maps: paths(&maps) }),
            (None, several) => Err(Error::Variables(paths(several))),
        }
    }

    /// Those that do not just describe others. A single line of cells is the last resort.
    fn maps<'b>(&self, grids: &[&'b Entry<'a>]) -> Vec<&'b Entry<'a>> {
        let links = self.entries.iter().flat_map(|it| {
            ["coordinates", "bounds", "climatology"].map(|link| it.variable.attributes.text(link))
        });
        let links = Vec::from_iter(links.flatten());
        let linked: HashSet<_> = links.iter().flat_map(|it| it.split_whitespace()).collect();
        let is_data = |it: &&Entry| {
            !linked.contains(&*it.variable.name) && axes::geographic(it.variable).is_none()
        };
        let mut maps = Vec::from_iter(grids.iter().copied().filter(is_data));
        let is_wide =
            |it: &&Entry| it.variable.dimensions.iter().filter(|it| it.size > 1).count() > 1;
        if maps.iter().any(is_wide) {
            maps.retain(is_wide);
        }
        maps
    }

    /// The variables that `from` can refer to by name, the nearest first: those of its own group
    /// and of the groups above it.
    pub fn visible(&self, from: &Entry) -> Vec<&Entry<'a>> {
        let group = |it: &Entry| it.path[..it.path.len() - it.variable.name.len()].to_owned();
        let own = group(from);
        let mut visible =
            Vec::from_iter(self.entries.iter().filter(|it| own.starts_with(&group(it))));
        visible.sort_by_key(|it| std::cmp::Reverse(group(it).len()));
        visible
    }

    /// Reads a variable whole. A grid mapping, which may be a letter, becomes a zero.
    pub fn load(
        &self,
        Entry { path, variable }: &Entry,
        control: &Control,
    ) -> Result<Variable, Error> {
        let values = match sample_type(variable) {
            Some(sample_type) => with_sample_type!(sample_type, T => {
                let count = variable.num_elements().unwrap_or(u64::MAX);
                control.ensure_memory(count.saturating_mul(2 * size_of::<T>() as u64))?;
                let read = self.file.read_variable::<T>(path).map_err(failure)?;
                values(&read.into_raw_vec_and_offset().0)
            }),
            None => Values::Ints(vec![0]),
        };
        let attributes =
            variable.attributes.iter().filter(|it| !matches!(it.value, Values::UserDefined { .. }));
        let (name, dimensions) = (variable.name.clone(), variable.dimensions.clone());
        Ok(Variable { name, dimensions, attributes: attributes.cloned().collect(), values })
    }
}
