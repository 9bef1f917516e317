//! Wolfram's elementary rules, `W0` to `W254`, drawn downward as Golly does: a live cell stays, and
//! the three cells above a dead one decide its birth.

use super::table::{CENTRE, Table};

/// `None` if `text` is of another family.
pub fn parse(text: &str) -> Option<Result<Table, String>> {
    let digits = text.strip_prefix(['w', 'W'])?;
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    let number = digits.parse().ok().filter(|number: &u8| number.is_multiple_of(2));
    is_number.then(|| Ok(table(number.ok_or("Wolfram's rules are the even numbers up to 254")?)))
}

/// The name of a table that is one of these rules. `W0` changes nothing, and has a plainer name.
pub fn spell(rule: &Table) -> Option<String> {
    let number = (0..8).map(|above| u8::from(rule.holds(above << 6)) << above).sum::<u8>();
    (number > 0 && number.is_multiple_of(2) && *rule == table(number)).then(|| format!("W{number}"))
}

fn table(number: u8) -> Table {
    Table::from_fn(|square| square & CENTRE != 0 || number >> (square >> 6) & 1 == 1)
}
