//! The ways that people spell a rule, and the one way that we do.

use base64::Engine;
use base64::engine::general_purpose::NO_PAD;
use base64::engine::{DecodePaddingMode, GeneralPurpose};

use super::hensel;
use super::table::{CENTRE, FULL, HEXAGONAL, MOORE, Square, Table, VON_NEUMANN};

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    NO_PAD
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

const NEIGHBOURHOODS: [(&str, Square); 3] = [("", MOORE), ("V", VON_NEUMANN), ("H", HEXAGONAL)];

/// Reads a rule that has no grid suffix. The error says why it is not one that we run.
pub fn parse(text: &str) -> Result<Table, String> {
    let text: String = text.split_whitespace().collect();
    let lower = text.to_ascii_lowercase();
    if lower.starts_with("map") {
        return parse_map(&text[3..]);
    }
    parse_births_and_survivals(&lower)
}

/// The neighbourhood that the spelling of a sound rule names, even if the rule ignores some of it.
pub fn neighbours(text: &str) -> Square {
    let lower = text.to_ascii_lowercase();
    match (
        lower.strip_prefix("map").map(|digits| digits.trim_end_matches('=').len()),
        lower.as_bytes(),
    ) {
        (Some(6), _) | (None, [.., b'0'..=b'9' | b'/' | b's' | b'b', b'v']) => VON_NEUMANN,
        (Some(22), _) | (None, [.., b'0'..=b'9' | b'/' | b's' | b'b', b'h']) => HEXAGONAL,
        _ => MOORE,
    }
}

/// What Golly's two-state engines make of a hexagonal `MAP`. They take its upper two neighbours
/// for the lower two, where its other engines take all in reading order.
pub fn as_two_state_map(table: Table) -> Table {
    Table::from_fn(|square| table.holds(square & 0o070 | (square & 0o003) << 7 | square >> 7))
}

fn parse_map(base64: &str) -> Result<Table, String> {
    let bits = BASE64.decode(base64.trim_end_matches('=')).unwrap_or_default();
    let cells = NEIGHBOURHOODS.iter().map(|&(_, neighbours)| neighbours | CENTRE);
    let mut sized = cells.filter(|cells| 1 << cells.count_ones() == 8 * bits.len());
    let cells = sized.next().ok_or("a MAP rule has 86, 22 or 6 base64 digits")?;
    Ok(Table::from_fn(|square| {
        let used = (0..9).rev().filter(|bit| cells >> bit & 1 == 1);
        let index = used.fold(0, |index, bit| 2 * index + usize::from(square >> bit & 1));
        bits[index / 8] & (0x80 >> (index % 8)) != 0
    }))
}

const UNKNOWN: &str = "expected a rule such as B3/S23";

fn parse_births_and_survivals(rule: &str) -> Result<Table, String> {
    let (rule, neighbours) = match rule.split_at_checked(rule.len().saturating_sub(1)) {
        Some((rule, "v")) => (rule, VON_NEUMANN),
        Some((rule, "h")) => (rule, HEXAGONAL),
        _ => (rule, MOORE),
    };
    let second_letter = || rule.rfind(['b', 's']).filter(|&at| at > 0).map(|at| rule.split_at(at));
    let (first, second) = match rule.split_once(['/', '_']).or_else(second_letter) {
        Some(halves) => halves,
        None if rule.starts_with(['b', 's']) => (rule, ""),
        None => return Err(UNKNOWN.into()),
    };
    // Without letters, as in 23/3, survival comes first.
    let births_first = first.starts_with('b') || second.starts_with('s');
    let (births, survivals) = if births_first { (first, second) } else { (second, first) };
    let births = parse_counts(births.strip_prefix('b').unwrap_or(births), neighbours)?;
    let survivals = parse_counts(survivals.strip_prefix('s').unwrap_or(survivals), neighbours)?;
    Ok(Table::from_fn(|square| {
        let half = if square & CENTRE == 0 { &births } else { &survivals };
        half.holds(square & MOORE)
    }))
}

/// Reads half a rule, such as `2-i34q`.
fn parse_counts(mut text: &str, neighbours: Square) -> Result<Table, String> {
    let mut table = Table::NONE;
    while let Some(digit) = text.chars().next() {
        let count = digit.to_digit(10).ok_or(UNKNOWN)?;
        if count > neighbours.count_ones() {
            return Err(format!("a cell cannot have {count} neighbours"));
        }
        let end = text[1..].find(|c: char| c.is_ascii_digit()).map_or(text.len(), |end| end + 1);
        let letters = &text[1..end];
        if neighbours != MOORE && !letters.is_empty() {
            return Err("letters after a count need the eight-cell neighbourhood".into());
        }
        let mut named = Vec::new();
        for letter in letters.strip_prefix('-').unwrap_or(letters).chars() {
            let unknown = || format!("the count {count} has no arrangement {letter:?}");
            named.extend(hensel::squares(count, letter).ok_or_else(unknown)?);
        }
        let all_but = letters.is_empty() || letters.starts_with('-');
        let added = |square: Square| {
            (square & neighbours).count_ones() == count && named.contains(&square) != all_but
        };
        table = table | Table::from_fn(added);
        text = &text[end..];
    }
    Ok(table)
}

/// The canonical spelling, which Golly reads.
pub fn spell(table: &Table) -> String {
    let totalistic = NEIGHBOURHOODS.iter().find(|n| table.is_totalistic(n.1));
    spell_on(table, totalistic.map_or(MOORE, |n| n.1))
}

/// The same for a table that looks at no more than `neighbours`, which the spelling then names.
pub fn spell_on(table: &Table, neighbours: Square) -> String {
    let halves = |half: &dyn Fn(Square) -> String| format!("B{}/S{}", half(0), half(CENTRE));
    if table.is_totalistic(neighbours) {
        let suffix = NEIGHBOURHOODS.iter().find(|n| n.1 == neighbours).map_or("", |n| n.0);
        halves(&|centre| spell_counts(table, centre, neighbours)) + suffix
    } else if neighbours == MOORE && table.is_isotropic() {
        halves(&|centre| (0..=8).map(|count| spell_letters(table, centre, count)).collect())
    } else {
        let squares =
            Vec::from_iter((0..=FULL).filter(|square| square & !(neighbours | CENTRE) == 0));
        let byte = |eight: &[Square]| {
            eight.iter().fold(0, |byte, &at| 2 * byte + u8::from(table.holds(at)))
        };
        format!("MAP{}", BASE64.encode(squares.chunks(8).map(byte).collect::<Vec<_>>()))
    }
}

fn spell_counts(table: &Table, centre: Square, neighbours: Square) -> String {
    // Dropping the lowest neighbour again and again gives one square for each count.
    let fewer = |&square: &Square| Some(square & square.checked_sub(1)?);
    let squares: Vec<_> = std::iter::successors(Some(neighbours), fewer).collect();
    let held = squares.iter().rev().filter(|&square| table.holds(square | centre));
    held.map(|square| square.count_ones().to_string()).collect()
}

fn spell_letters(table: &Table, centre: Square, count: u32) -> String {
    let letters = |held: bool| -> String {
        let arrangements = hensel::arrangements(count);
        arrangements.filter(|a| table.holds(a.1 | centre) == held).map(|a| a.0).collect()
    };
    let (with, without) = (letters(true), letters(false));
    match count {
        0 if table.holds(centre) => "0".into(),
        8 if table.holds(centre | MOORE) => "8".into(),
        _ if with.is_empty() => with,
        _ if without.is_empty() => count.to_string(),
        _ if with.len() <= without.len() + 1 => format!("{count}{with}"),
        _ => format!("{count}-{without}"),
    }
}
