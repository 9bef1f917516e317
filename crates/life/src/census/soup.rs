//! Catagolue's soups: the 256 bits of a seed's SHA-256, laid out under some symmetry.

use std::hash::{BuildHasher, RandomState};
use std::str::FromStr;
use std::{array, fmt};

use sha2::{Digest, Sha256};

use super::CensusError;
use super::apgsearch::Tiling;
use super::layout::{Fill, LAYOUTS, Layout};
use crate::ash::{Cell, Row};
use crate::{Pattern, Rule};

/// A soup is at most 2,048 cells across, or 16,384 in one row.
const MAX_INFLATIONS: usize = 6;

/// How a soup is laid out, by Catagolue's name: `C1`, `D8_1`, `4x64`, `iC1` and so on.
///
/// ```
/// use gridwright_life::census::SoupSymmetry;
///
/// assert_eq!("d4_+2".parse::<SoupSymmetry>()?.to_string(), "D4_+2");
/// assert_eq!(SoupSymmetry::default().to_string(), "C1");
/// # Ok::<(), gridwright_life::census::CensusError>(())
/// ```
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct SoupSymmetry {
    layout: usize,
    /// How many times each cell is turned into 2×2.
    inflations: usize,
}

impl SoupSymmetry {
    /// The names of the symmetries. Each may follow up to six `i`s, which inflate the soup.
    pub fn names() -> impl Iterator<Item = &'static str> {
        LAYOUTS.iter().map(|&(name, _)| name)
    }

    pub(super) fn middle(self) -> Cell {
        let middle = match LAYOUTS[self.layout].1 {
            Layout::Rows(width) => Cell::new(width / 2, 128 / width),
            Layout::Single(_) => Cell::new(8, 8),
            Layout::Mirrored(_) => Cell::new(8, 0),
            Layout::Turned(..) => Cell::ORIGIN,
        };
        middle.times(1 << self.inflations)
    }

    pub(super) fn tiling(self) -> Tiling {
        let (right, top) = match LAYOUTS[self.layout].1 {
            Layout::Rows(16) | Layout::Single(_) => (24, 16),
            Layout::Rows(width) => (width, 0),
            Layout::Mirrored(_) | Layout::Turned(..) => (16, 0),
        };
        Tiling { origin: Cell::new((right << self.inflations) - 1, top << self.inflations) }
    }
}

impl FromStr for SoupSymmetry {
    type Err = CensusError;

    fn from_str(text: &str) -> Result<Self, CensusError> {
        let name = text.trim().trim_start_matches('i');
        let inflations = text.trim().len() - name.len();
        match Self::names().position(|known| known.eq_ignore_ascii_case(name)) {
            Some(layout) if inflations <= MAX_INFLATIONS => Ok(Self { layout, inflations }),
            _ => Err(CensusError::UnknownSymmetry(text.into())),
        }
    }
}

impl fmt::Display for SoupSymmetry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", "i".repeat(self.inflations), LAYOUTS[self.layout].0)
    }
}

/// An endless series of soups. The seed of each is the root followed by its number.
///
/// ```
/// use gridwright_life::Rule;
/// use gridwright_life::census::Soups;
///
/// let soups = Soups::new("k_gridwright", Rule::CONWAY, "C1".parse()?)?;
/// assert_eq!(soups.pattern(0)?.population(), 115u32.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Soups {
    root: String,
    rule: Rule,
    symmetry: SoupSymmetry,
}

impl Soups {
    /// The rule must be Life-like, on the plane and without B0, and the root one line of text.
    pub fn new(root: &str, rule: Rule, symmetry: SoupSymmetry) -> Result<Self, CensusError> {
        let rule = rule.without_marks();
        if !rule.is_life_like() || rule.is_bounded() || rule.table.holds(0) {
            return Err(CensusError::UnsupportedRule(rule.into()));
        }
        if root.contains(char::is_control) {
            return Err(CensusError::BadRoot(root.into()));
        }
        Ok(Self { root: root.into(), rule, symmetry })
    }

    /// A root that nobody has searched, for all one can tell.
    pub fn random_root() -> String {
        format!("k_{:016x}", RandomState::new().hash_one(()))
    }

    /// What every seed starts with.
    pub fn root(&self) -> &str {
        &self.root
    }

    /// The rule that the soups run under.
    pub fn rule(&self) -> Rule {
        self.rule
    }

    /// How they are laid out.
    pub fn symmetry(&self) -> SoupSymmetry {
        self.symmetry
    }

    /// The soup with this number.
    pub fn pattern(&self, number: u64) -> Result<Pattern, crate::Error> {
        let mut rows = Vec::new();
        self.rows(number, &mut rows);
        Pattern::from_cells(rows.into_iter().flat_map(Row::cells).map(Into::into))?
            .with_rule(self.rule)
    }

    /// Its cells, each once.
    pub(super) fn rows(&self, number: u64, rows: &mut Vec<Row>) {
        let seed = Sha256::new_with_prefix(&self.root);
        let hash: [u8; 32] =
            seed.chain_update(itoa::Buffer::new().format(number)).finalize().into();
        let plain =
            array::from_fn(|y| u16::from_be_bytes([hash[2 * y], hash[2 * y + 1]]).reverse_bits());

        rows.clear();
        let layout = match LAYOUTS[self.symmetry.layout].1 {
            // The first searcher's C2_2 soups were not transposed, and their seeds tell them.
            Layout::Turned(Fill::Transposed, others, gaps) if self.root.starts_with("l_") => {
                Layout::Turned(Fill::Plain, others, gaps)
            }
            layout => layout,
        };
        layout.push_rows(plain, rows);
        for _ in 0..self.symmetry.inflations {
            let block = |cell: Cell| {
                [0, 1].map(|y| Row { start: cell.times(2) + Cell::new(0, y), bits: 0b11 })
            };
            *rows = rows.iter().flat_map(|row| row.cells()).flat_map(block).collect();
        }
    }
}

impl fmt::Display for Soups {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} from {:?}", self.rule, self.symmetry, self.root)
    }
}
