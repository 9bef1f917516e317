//! The spellings of a Generations rule: `345/2/4`, `B2/S345/4`, `B2/S345/C4` and `g4b2s345`.

use super::notation;
use super::table::Table;

const NAMES: [(&str, &str); 16] = [
    ("banners", "2367/3457/5"),
    ("bloomerang", "234/34678/24"),
    ("brain", "/2/3"),
    ("briansbrain", "/2/3"),
    ("caterpillars", "124567/378/4"),
    ("cooties", "23/2/8"),
    ("fireworks", "2/13/21"),
    ("frogs", "12/34/3"),
    ("lava", "12345/45678/8"),
    ("lines", "012345/458/3"),
    ("spirals", "2/234/5"),
    ("starwars", "345/2/4"),
    ("sticks", "3456/2/6"),
    ("transers", "345/26/5"),
    ("worms", "3467/25/6"),
    ("xtasy", "1456/2356/16"),
];

/// The table for state 1, and the number of states. `None` if `text` is of another family.
pub fn parse(text: &str) -> Option<Result<(Table, u16), String>> {
    let name = text.to_ascii_lowercase().replace(['\'', '-', '_'], "");
    let named = NAMES.iter().find(|&&(known, _)| known == name);
    let (two_states, states) = split(named.map_or(text, |&(_, spelled)| spelled))?;
    Some(notation::parse(&two_states).and_then(|table| match states.parse() {
        Ok(3..=256) if table.holds(0) => Err("a Generations rule cannot have B0".into()),
        Ok(states @ 2..=256) => Ok((table, states)),
        _ => Err("a Generations rule has from 2 to 256 states".into()),
    }))
}

/// The two-state rule in `text`, and the digits of the number of states.
fn split(text: &str) -> Option<(String, &str)> {
    fn digits(text: &str) -> Option<(&str, &str)> {
        let end = text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len());
        (end > 0).then(|| text.split_at(end))
    }
    if let Some((states, rest)) = text.strip_prefix(['g', 'G']).and_then(digits) {
        return Some((rest.trim_start_matches('/').into(), states));
    }
    let (front, last) = text.rsplit_once(['/', '_'])?;
    let (states, suffix) = digits(last.strip_prefix(['c', 'C', 'g', 'G']).unwrap_or(last))?;
    // A slash is also a digit of base64, so a MAP rule is known by its length.
    let is_whole = match front.get(..3).filter(|start| start.eq_ignore_ascii_case("map")) {
        Some(_) => notation::parse(front).is_ok() && notation::parse(text).is_err(),
        None => {
            front.contains(['/', '_'])
                || front.starts_with(['b', 'B']) && front.contains(['s', 'S'])
        }
    };
    (is_whole && ["", "v", "h"].contains(&&*suffix.to_ascii_lowercase()))
        .then(|| (format!("{front}{suffix}"), states))
}

/// Golly's spelling, which has survival first.
pub fn spell(table: &Table, states: u16) -> String {
    let two_states = notation::spell(table);
    let halves = two_states.strip_prefix('B').and_then(|rule| rule.split_once("/S"));
    let Some((births, rest)) = halves else { return format!("{two_states}/{states}") };
    let (survivals, suffix) = rest.split_at(rest.trim_end_matches(['V', 'H']).len());
    format!("{survivals}/{births}/{states}{suffix}")
}
