//! Large rules, kept once.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

/// Keeps each distinct large rule once, for as long as the process runs. That lets a
/// [`Rule`](super::Rule) be `Copy`, whatever its family.
pub struct Interned<T: 'static>(Mutex<BTreeMap<&'static str, &'static T>>);

impl<T> Interned<T> {
    pub const fn new() -> Self {
        Self(Mutex::new(BTreeMap::new()))
    }

    /// The value that `text` spells, which `make` works out the first time.
    pub fn get<E>(&self, text: &str, make: impl FnOnce() -> Result<T, E>) -> Result<&'static T, E> {
        let known = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(value) = known().get(text) {
            return Ok(value);
        }
        let value = make()?;
        Ok(known().entry(String::leak(text.into())).or_insert_with(|| Box::leak(value.into())))
    }
}
