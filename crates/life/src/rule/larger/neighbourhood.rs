//! Golly's neighbourhoods, each as a weight for every place around a cell.
//!
//! ```text
//!  M Moore    N von Neumann  H hexagonal   3 tripod    # hash     B checkerboard
//!  o o o o o    . . o . .     o o o . .   . . o . .   . o . o .    . o . o .
//!  o o o o o    . o o o .     o o o o .   . . o . .   o o o o o    o . o . o
//!  o o o o o    o o o o o     o o o o o   o o o . .   . o o o .    . o o o .
//!  o o o o o    . o o o .     . o o o o   . . . o .   o o o o o    o . o . o
//!  o o o o o    . . o . .     . . o o o   . . . . o   . o . o .    . o . o .
//! ```

use crate::Symmetry;

/// Columns to the right, and rows down.
pub type Offset = (i32, i32);

const MAX_RANGE: i32 = 500;
const MAX_GAUSSIAN_RANGE: i32 = 50;

#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Neighbourhood {
    pub range: i32,
    shape: Shape,
    /// On a grid of triangles, it is upside down where x + y is odd.
    pub is_triangular: bool,
}

#[derive(Debug, PartialEq, Eq, Hash)]
enum Shape {
    Moore,
    VonNeumann,
    Circle,
    Euclidean,
    Checkerboard,
    AlignedCheckerboard,
    Cross,
    Saltire,
    Star,
    Hash,
    Hexagon,
    Asterisk,
    Tripod,
    Triangles,
    Gaussian,
    /// Both go row by row. A custom one has its centre added.
    Custom(Vec<i8>),
    Weighted(Vec<i8>),
}

impl Neighbourhood {
    /// Reads what follows the `N`, in capitals and without any weights of states.
    pub fn parse(text: &str, range: i64) -> Result<Self, String> {
        let max = match text {
            "G" => MAX_GAUSSIAN_RANGE,
            "L" => MAX_RANGE / 2,
            _ => MAX_RANGE,
        };
        let range = i32::try_from(range).ok().filter(|range| (1..=max).contains(range));
        let range = range.ok_or_else(|| format!("the range is from 1 to {max}"))?;
        let cells = (2 * range as usize + 1).pow(2);
        let shape = match text {
            "M" => Shape::Moore,
            "N" => Shape::VonNeumann,
            "C" => Shape::Circle,
            "2" => Shape::Euclidean,
            "B" => Shape::Checkerboard,
            "D" => Shape::AlignedCheckerboard,
            "+" => Shape::Cross,
            "X" => Shape::Saltire,
            "*" => Shape::Star,
            "#" => Shape::Hash,
            "H" => Shape::Hexagon,
            "A" => Shape::Asterisk,
            "3" => Shape::Tripod,
            "L" => Shape::Triangles,
            "G" => Shape::Gaussian,
            _ => match text.strip_suffix(['H', 'L']).unwrap_or(text).split_at_checked(1) {
                Some(("@", digits)) => Shape::Custom(custom(&hexadecimal(digits)?, cells)?),
                Some(("W", digits)) => Shape::Weighted(weighted(&hexadecimal(digits)?, cells)?),
                _ => {
                    return Err(
                        "the neighbourhood is one of M N C 2 B D + X * # H A 3 L G @ W".into()
                    );
                }
            },
        };
        Ok(Self { range, shape, is_triangular: text.ends_with('L') })
    }

    /// How far it reaches in any direction.
    pub fn reach(&self) -> i32 {
        if self.shape == Shape::Triangles { 2 * self.range } else { self.range }
    }

    /// Every place that it may reach.
    pub fn offsets(&self) -> impl Iterator<Item = Offset> + use<> {
        let reach = self.reach();
        (-reach..=reach).flat_map(move |y| (-reach..=reach).map(move |x| (x, y)))
    }

    /// The weight of a place within reach, from a cell whose x + y is even.
    #[inline]
    pub fn weight(&self, (x, y): Offset) -> i32 {
        let r = self.range;
        let counts = match &self.shape {
            Shape::Moore => true,
            Shape::VonNeumann => x.abs() + y.abs() <= r,
            Shape::Circle => x * x + y * y <= r * r + r,
            Shape::Euclidean => x * x + y * y <= r * r,
            Shape::Checkerboard => (x + y) % 2 != 0,
            Shape::AlignedCheckerboard => (x + y) % 2 == 0,
            Shape::Cross => x == 0 || y == 0,
            Shape::Saltire => x.abs() == y.abs(),
            Shape::Star => x == 0 || y == 0 || x.abs() == y.abs(),
            Shape::Hash => x.abs() == 1 || y.abs() == 1,
            Shape::Hexagon => (x - y).abs() <= r,
            Shape::Asterisk => x == 0 || y == 0 || x == y,
            Shape::Tripod => x == 0 && y < 0 || y == 0 && x < 0 || x == y && y > 0,
            Shape::Triangles => y.abs() <= r && x.abs() <= 2 * r - y.max(-1 - y),
            Shape::Gaussian => return (r + 1 - x.abs()) * (r + 1 - y.abs()),
            Shape::Custom(weights) | Shape::Weighted(weights) => {
                return weights[((y + r) * (2 * r + 1) + x + r) as usize].into();
            }
        };
        i32::from(counts || (x, y) == (0, 0))
    }

    /// What turns a rule's count for survival into a sum of these weights, by whether the rule says
    /// that the `middle` cell counts (1) or not (0). Weights that include the middle overrule that.
    pub fn survival_offset(&self, middle: i64) -> i64 {
        match self.shape {
            Shape::Weighted(_) => 0,
            Shape::Gaussian => -middle,
            _ => 1 - middle,
        }
    }

    pub fn is_weighted(&self) -> bool {
        matches!(self.shape, Shape::Weighted(_))
    }

    /// The directions in which the weights mostly repeat, the most telling first.
    pub fn grain(&self) -> &'static [Offset] {
        const ACROSS: Offset = (1, 0);
        const DOWN: Offset = (0, 1);
        const FALLING: Offset = (1, 1);
        const RISING: Offset = (-1, 1);
        match self.shape {
            Shape::VonNeumann | Shape::Saltire => &[FALLING, RISING],
            Shape::Checkerboard | Shape::AlignedCheckerboard => &[FALLING, (0, 2)],
            Shape::Star => &[DOWN, ACROSS, FALLING, RISING],
            Shape::Hexagon | Shape::Asterisk | Shape::Tripod => &[DOWN, FALLING, ACROSS],
            Shape::Triangles => &[ACROSS, FALLING, RISING],
            Shape::Gaussian => &[DOWN, DOWN, ACROSS, ACROSS],
            _ => &[DOWN, ACROSS],
        }
    }

    pub fn has_symmetry(&self, symmetry: Symmetry) -> bool {
        let is_kept = |offset| self.weight(offset) == self.weight(symmetry.of_point(offset));
        self.offsets().all(is_kept)
    }
}

pub fn hexadecimal(digits: &str) -> Result<Vec<u8>, String> {
    let values = digits.chars().map(|digit| digit.to_digit(16).map(|value| value as u8));
    values.collect::<Option<_>>().ok_or_else(|| "weights are hexadecimal digits".into())
}

fn custom(digits: &[u8], cells: usize) -> Result<Vec<i8>, String> {
    if digits.len() != cells / 4 {
        return Err(format!("a custom neighbourhood of this range has {} digits", cells / 4));
    }
    let bits = |&digit: &u8| [3, 2, 1, 0].map(|bit| (digit >> bit & 1) as i8);
    let mut weights: Vec<_> = digits.iter().flat_map(bits).collect();
    weights.insert(cells / 2, 1);
    Ok(weights)
}

/// A weight is one or two digits, whose highest bit is its sign.
fn weighted(digits: &[u8], cells: usize) -> Result<Vec<i8>, String> {
    if digits.len() != cells && digits.len() != 2 * cells {
        return Err(format!("weights for this range are {cells} or {} digits", 2 * cells));
    }
    let weight = |digits: &[u8]| {
        let size = digits[1..].iter().fold(digits[0] % 8, |size, digit| 16 * size + digit) as i8;
        if digits[0] < 8 { size } else { -size }
    };
    Ok(digits.chunks(digits.len() / cells).map(weight).collect())
}
