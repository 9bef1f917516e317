//! Catagolue's apgcodes, such as `xq4_153` for the glider.
//!
//! After the underscore come strips five rows tall, parted by `z`. A column of a strip is a
//! base-32 digit with the top cell in bit 0. Two empty columns are `w`, three are `x`, and 4 to
//! 39 are `y` and a base-36 digit.

use gridwright_grid::set_bits;

use super::builder::PatternBuilder;
use super::lines::Lines;
use crate::error::Result;
use crate::quadtree::Layers;

pub const STRIP: i64 = 5;

fn is_one(text: &[u8]) -> bool {
    let [x, kind, rest @ ..] = text else { return false };
    let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
    x.eq_ignore_ascii_case(&b'x')
        && b"spqSPQ".contains(kind)
        && digits > 0
        && matches!(&rest[digits..], [b'_', code @ ..] if code.iter().all(u8::is_ascii_alphanumeric))
}

/// The code and any rule in `xq4_153`, `xq4_153/b3s23` or the address of an object's page.
fn address(text: &[u8]) -> Option<(&[u8], Option<&[u8]>)> {
    let text = text.split(|&byte| byte == b'#').next().filter(|text| !text.contains(&b' '))?;
    let parts = text.split(|byte| b"/?&=".contains(byte));
    let start = parts.clone().position(|part| part == b"object").map_or(0, |at| at + 1);
    let mut parts = parts.skip(start).filter(|part| !matches!(*part, b"" | b"apgcode" | b"rule"));
    Some((parts.next().filter(|code| is_one(code))?, parts.next()))
}

pub fn is_address(text: &[u8]) -> bool {
    address(text).is_some()
}

/// The codes and addresses among the words of a line.
pub fn mentions(line: &[u8]) -> impl Iterator<Item = &[u8]> {
    let words = line.split(|byte| byte.is_ascii_whitespace() || b"()[]<>\"',;*".contains(byte));
    let words = words.map(|word| {
        &word[..word.iter().rposition(|byte| !b".:?!".contains(byte)).map_or(0, |last| last + 1)]
    });
    words.filter(|word| is_address(word))
}

pub fn read(lines: &mut Lines, builder: &mut PatternBuilder) -> Result<Layers> {
    lines.advance()?;
    let (code, rule) = address(lines.line()).ok_or_else(|| lines.expected("an apgcode"))?;
    rule.into_iter().for_each(|rule| builder.state_rule(rule, lines));
    let code = code.rsplit(|&byte| byte == b'_').next().unwrap_or_default();
    let mut digits = code.iter().filter_map(|&digit| char::from(digit).to_digit(36));
    let cut_short = || lines.fault("the apgcode is cut short");
    let (mut x, mut top) = (0, 0);
    while let Some(digit) = digits.next() {
        match digit {
            ..32 => {
                set_bits(digit.into())
                    .try_for_each(|row| builder.paint(x, top + row as i64, 1, lines))?;
                x += 1;
            }
            32 => x += 2,
            33 => x += 3,
            34 => x += 4 + i64::from(digits.next().ok_or_else(cut_short)?),
            _ => (x, top) = (0, top + STRIP),
        }
    }
    if code.is_empty() {
        return Err(cut_short());
    }
    builder.unplaced_cells()
}

/// The characters that stand for so many empty columns.
pub fn gap_length(columns: usize) -> usize {
    let rest = columns % 39;
    columns / 39 * 2 + usize::from(rest > 0) + usize::from(rest >= 4)
}

/// What follows the underscore, for the cells as they stand.
pub fn encode(cells: impl Iterator<Item = (i64, i64)> + Clone) -> String {
    let (left, top) =
        cells.clone().fold((i64::MAX, i64::MAX), |(a, b), (x, y)| (a.min(x), b.min(y)));
    let place = |(x, y): (i64, i64)| ((y - top) / STRIP, x - left, 1 << ((y - top) % STRIP));
    let mut cells: Vec<(i64, i64, i64)> = cells.map(place).collect();
    cells.sort_unstable();
    let digit = |value: i64| char::from_digit(value as u32, 36).expect("below 36");
    let (mut code, mut strip, mut next_x) = (String::new(), 0, 0);
    for column in cells.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
        let (its_strip, x, _) = column[0];
        for _ in strip..its_strip {
            code.push('z');
            next_x = 0;
        }
        let mut gap = x - next_x;
        while gap >= 4 {
            code.extend(['y', digit(gap.min(39) - 4)]);
            gap -= gap.min(39);
        }
        code.push_str(["", "0", "w", "x"][gap as usize]);
        code.push(digit(column.iter().map(|cell| cell.2).sum()));
        (strip, next_x) = (its_strip, x + 1);
    }
    code
}
