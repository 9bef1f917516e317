//! The ways to lay a soup's 256 bits out, by Catagolue's names.

use std::array;

use crate::ash::{Cell, Row};

/// Sixteen rows, with the leftmost cell in bit 0.
type Quadrant = [u16; 16];
const BLANK: Quadrant = [0; 16];

/// What is made of the hash's square S.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Fill {
    Plain,
    Transposed,
    /// The half above the diagonal, and its mirror image in it.
    Upper,
    Lower,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Layout {
    /// The bits in rows of this width.
    Rows(i32),
    Single(Fill),
    /// S and its mirror image above it, with this gap between their first rows.
    Mirrored(i32),
    /// A square and its half turn, perhaps a square on both other sides, and the gap between the
    /// first columns and between the first rows.
    Turned(Fill, Option<Fill>, [i32; 2]),
}

pub const LAYOUTS: [(&str, Layout); 20] = {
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

impl Layout {
    /// Appends the cells that it makes of the square S.
    pub fn push_rows(self, plain: Quadrant, rows: &mut Vec<Row>) {
        match self {
            Self::Rows(width) => rows.extend((0..).step_by(16).zip(plain).map(|(bit, cells)| {
                Row { start: Cell::new(bit % width, bit / width), bits: cells.into() }
            })),
            Self::Single(fill) => {
                push_quadrants([BLANK, BLANK, BLANK, fill.of(plain)], [0, 0], rows)
            }
            Self::Mirrored(gap) => push_quadrants([BLANK, plain, BLANK, plain], [0, gap], rows),
            Self::Turned(main, others, gaps) => {
                let main = main.of(plain);
                let others = others.map_or(BLANK, |others| others.of(plain));
                push_quadrants([main, others, others, main], gaps, rows);
            }
        }
    }
}

impl Fill {
    fn of(self, plain: Quadrant) -> Quadrant {
        let transposed: Quadrant =
            array::from_fn(|x| plain.iter().rfold(0, |column, row| column << 1 | row >> x & 1));
        array::from_fn(|y| {
            let upper = u16::MAX << y;
            match self {
                Self::Plain => plain[y],
                Self::Transposed => transposed[y],
                Self::Upper => plain[y] & upper | transposed[y] & !upper,
                Self::Lower => transposed[y] & upper | plain[y] & !upper,
            }
        })
    }
}

/// Appends four quadrants in reading order, each mirrored so that its first cell faces the origin.
/// Without a gap, those on two sides share a row or a column.
fn push_quadrants(quadrants: [Quadrant; 4], [across, down]: [i32; 2], rows: &mut Vec<Row>) {
    let join = |left: u16, right: u16| {
        u32::from(left.reverse_bits()) << (1 - across) | u32::from(right) << 16
    };
    let mut whole = [0; 32];
    for y in 0..16 {
        whole[16 - down as usize - y] |= join(quadrants[0][y], quadrants[1][y]);
        whole[16 + y] |= join(quadrants[2][y], quadrants[3][y]);
    }
    rows.extend((-16..).zip(whole).map(|(y, bits)| Row { start: Cell::new(-16, y), bits }));
}
