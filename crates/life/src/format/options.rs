//! What a caller can say about reading.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};

use gridwright_base::Control;

use crate::Rule;

/// How to read a pattern.
#[derive(Debug, Clone, Default)]
pub struct ReadOptions {
    /// Replaces the file's rule.
    pub rule: Option<Rule>,
    /// Where to look for a `.rule` file that is neither in the pattern nor beside it, before looking
    /// where Golly keeps its rules.
    pub rule_folders: Vec<PathBuf>,
    /// Which pattern to read, counted from 1, of a text that holds several.
    pub pick: Option<NonZeroUsize>,
    /// Limits the memory, and can cancel the reading.
    pub control: Control,
}

impl ReadOptions {
    /// The options for the pattern at `path`, whose own folder is searched for its rule first.
    #[must_use]
    pub fn beside(mut self, path: &Path) -> Self {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        let folder = folder.unwrap_or(Path::new("."));
        self.rule_folders.retain(|other| other != folder);
        self.rule_folders.insert(0, folder.into());
        self
    }
}
