//! Catagolue's soups: the 256 bits of a seed's SHA-256, laid out under some symmetry.

use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::str::FromStr;

use gridwright_grid::set_bits;
use sha2::{Digest, Sha256};

use super::CensusError;
use super::apgsearch::Tiling;
use crate::ash::Cell;
use crate::{Pattern, Rule};

/// A soup is at most 2,048 cells across, or 16,384 in one row.
const MAX_INFLATIONS: usize = 6;

/// What is made of the hash's square S.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Fill {
    Plain,
    Transposed,
    /// The half above the diagonal, and its mirror image in it.
    Upper,
    Lower,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Layout {
    /// The bits in rows of this width.
    Rows(i32),
    Single(Fill),
    /// S and its mirror image above it, with this gap between their first rows.
    Mirrored(i32),
    /// A square and its half turn, perhaps a square on both other sides, and the gap between the
    /// first columns and between the first rows.
    Turned(Fill, Option<Fill>, [i32; 2]),
}

const LAYOUTS: [(&str, Layout); 20] = {
    use Fill::{Lower, Plain, Transposed, Upper};
    use Layout::{Mirrored, Rows, Single, Turned};
    [
        ("C1", Rows(16)),
        ("C2_1", Turned(Plain, None, [0, 0])),
        ("C2_2", Turned(Transposed, None, [1, 0])),
        ("C2_4", Turned(Plain, None, [1, 1])),
        ("C4_1", Turned(Plain, Some(Transposed), [0, 0])),
        ("C4_4", Turned(Plain, Some(Transposed), [1, 1])),
        ("D2_+1", Mirrored(0)),
        ("D2_+2", Mirrored(1)),
        ("D2_x", Single(Upper)),
        ("D4_+1", Turned(Plain, Some(Plain), [0, 0])),
        ("D4_+2", Turned(Plain, Some(Plain), [1, 0])),
        ("D4_+4", Turned(Plain, Some(Plain), [1, 1])),
        ("D4_x1", Turned(Upper, Some(Lower), [0, 0])),
        ("D4_x4", Turned(Upper, Some(Lower), [1, 1])),
        ("D8_1", Turned(Upper, Some(Upper), [0, 0])),
        ("D8_4", Turned(Upper, Some(Upper), [1, 1])),
        ("8x32", Rows(32)),
        ("4x64", Rows(64)),
        ("2x128", Rows(128)),
        ("1x256", Rows(256)),
    ]
};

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
    /// The rule must be on the plane and without B0, and the root one line of text.
    pub fn new(root: &str, rule: Rule, symmetry: SoupSymmetry) -> Result<Self, CensusError> {
        if rule.is_bounded() || rule.table.holds(0) {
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
        let mut cells = Vec::new();
        self.cells(number, &mut cells);
        Pattern::from_cells(cells.into_iter().map(Into::into))?.with_rule(self.rule)
    }

    /// Its cells, each once.
    pub(super) fn cells(&self, number: u64, cells: &mut Vec<Cell>) {
        let seed =
            Sha256::new_with_prefix(&self.root).chain_update(itoa::Buffer::new().format(number));
        let hash: [u8; 32] = seed.finalize().into();
        let words =
            hash.as_chunks().0.iter().map(|&bytes| u64::from_be_bytes(bytes).reverse_bits());
        let bits = || {
            (0..)
                .zip(words.clone())
                .flat_map(|(at, word)| set_bits(word).map(move |bit| 64 * at + bit as i32))
        };
        let square = |fill: Fill| {
            let mut rows = [0; 16];
            bits().for_each(|bit| fill.paint(bit % 16, bit / 16, &mut rows));
            rows
        };

        cells.clear();
        match LAYOUTS[self.symmetry.layout].1 {
            Layout::Rows(width) => {
                cells.extend(bits().map(|bit| Cell::new(bit & (width - 1), bit >> width.ilog2())))
            }
            Layout::Single(fill) => {
                push_quadrants([[0; 16], [0; 16], [0; 16], square(fill)], [0, 0], cells)
            }
            Layout::Mirrored(gap) => {
                let plain = square(Fill::Plain);
                push_quadrants([[0; 16], plain, [0; 16], plain], [0, gap], cells);
            }
            Layout::Turned(main, side, gaps) => {
                // The first searcher's C2_2 soups were not transposed, and their seeds tell them.
                let is_early = main == Fill::Transposed && self.root.starts_with("l_");
                let main = square(if is_early { Fill::Plain } else { main });
                let side = side.map(square).unwrap_or_default();
                push_quadrants([main, side, side, main], gaps, cells);
            }
        }
        for _ in 0..self.symmetry.inflations {
            let block =
                |cell: &Cell| [0, 1, 2, 3].map(|at| cell.times(2) + Cell::new(at % 2, at / 2));
            *cells = cells.iter().flat_map(block).collect();
        }
    }
}

impl fmt::Display for Soups {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} from {:?}", self.rule, self.symmetry, self.root)
    }
}

impl Fill {
    /// Paints what becomes of the live cell `(x, y)` of S.
    fn paint(self, x: i32, y: i32, rows: &mut [u16; 16]) {
        let (plain, transposed) = match self {
            Self::Plain => (true, false),
            Self::Transposed => (false, true),
            Self::Upper => (x >= y, x >= y),
            Self::Lower => (x <= y, x <= y),
        };
        rows[y as usize % 16] |= u16::from(plain) << x;
        rows[x as usize % 16] |= u16::from(transposed) << y;
    }
}

/// Appends four squares in reading order, each mirrored so that its first cell faces the origin.
/// Without a gap, those on two sides share a row or a column.
fn push_quadrants(squares: [[u16; 16]; 4], [across, down]: [i32; 2], cells: &mut Vec<Cell>) {
    let join = |left: u16, right: u16| {
        u64::from(left.reverse_bits()) << (1 - across) | u64::from(right) << 16
    };
    let mut rows = [0; 32];
    for y in 0..16 {
        rows[16 - down as usize - y] |= join(squares[0][y], squares[1][y]);
        rows[16 + y] |= join(squares[2][y], squares[3][y]);
    }
    for (y, row) in (-16..).zip(rows) {
        cells.extend(set_bits(row).map(|x| Cell::new(x as i32 - 16, y)));
    }
}
