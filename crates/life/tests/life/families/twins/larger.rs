//! Larger than Life, by adding up every neighbour.

use std::ops::RangeInclusive;

use fastrand::Rng;

use super::{Twin, aged};
use crate::naive::Cell;

/// In the notation and the neighbourhoods that Golly 3 has.
pub fn old_larger_than_life(rng: &mut Rng) -> Twin {
    let letter = char::from(*rng.choice(b"MNC").unwrap());
    twin(rng, letter, true)
}

pub fn larger_than_life(rng: &mut Rng) -> Twin {
    let (letter, is_old) = (char::from(*rng.choice(b"MNC2BD+X*#HA3LG@W").unwrap()), rng.bool());
    twin(rng, letter, is_old)
}

fn is_neighbour(letter: char, r: i64, (x, y): Cell) -> bool {
    let (near, far) = (x.abs().min(y.abs()), x.abs().max(y.abs()));
    match letter {
        'L' => y.abs() <= r && x.abs() <= if y < 0 { 2 * r + 1 + y } else { 2 * r - y },
        _ if far > r => false,
        'N' => near + far <= r,
        'C' => (x as f64).hypot(y as f64) < r as f64 + 0.5,
        '2' => (x as f64).hypot(y as f64) < r as f64 + 1e-9,
        'B' => near % 2 != far % 2,
        'D' => near % 2 == far % 2,
        '+' => near == 0,
        'X' => near == far,
        '*' => near == 0 || near == far,
        '#' => near == 1 || far == 1,
        'H' => x * y >= 0 || near + far <= r,
        'A' => near == 0 || x == y,
        '3' => [(0, -far), (-far, 0), (far, far)].contains(&(x, y)),
        _ => true,
    }
}

fn twin(rng: &mut Rng, letter: char, is_old: bool) -> Twin {
    let r = if rng.u8(..4) == 0 { rng.i64(8..12) } else { rng.i64(1..6) };
    let (states, middle) = ([2, 2, 3, 7, 200][rng.usize(..5)], is_old && rng.bool());
    let reach = if letter == 'L' { 2 * r } else { r };
    let places = (-reach..=reach).flat_map(|y| (-reach..=reach).map(move |x| (x, y)));
    let weight = |rng: &mut Rng, (x, y): Cell| match letter {
        'G' => (r + 1 - x.abs()) * (r + 1 - y.abs()) + i64::from(middle && (x, y) == (0, 0)),
        'W' => rng.i64(-3..if r % 2 == 0 { 8 } else { 128 }),
        _ if (x, y) == (0, 0) => middle.into(),
        '@' => rng.i64(0..2),
        _ => is_neighbour(letter, r, (x, y)).into(),
    };
    let weights = Vec::from_iter(places.map(|at| (at, weight(rng, at))));

    let mut neighbourhood = letter.to_string();
    let mut state_weights = Vec::from_iter((0..states).map(|state| i64::from(state == 1)));
    if letter == '@' {
        let bits = Vec::from_iter(weights.iter().filter(|it| it.0 != (0, 0)).map(|it| it.1));
        neighbourhood.extend(
            bits.chunks(4).map(|four| format!("{:x}", four.iter().fold(0, |a, b| 2 * a + b))),
        );
    } else if letter == 'W' {
        neighbourhood.extend(weights.iter().map(|&(_, weight)| match r % 2 {
            0 => format!("{:x}", weight.abs() + 8 * i64::from(weight < 0)),
            _ => format!("{:02x}", weight.abs() + 128 * i64::from(weight < 0)),
        }));
        if rng.bool() {
            state_weights[1..].fill_with(|| rng.i64(1..4));
            neighbourhood +=
                &format!(",{}", String::from_iter(state_weights.iter().map(i64::to_string)));
        }
    }
    let is_triangular = letter == 'L' || "@W".contains(letter) && rng.bool();
    if is_triangular && letter != 'L' {
        neighbourhood += "L";
    }

    let total = weights.iter().map(|it| it.1.max(0)).sum::<i64>().max(1);
    let flashes = states == 2 && !is_old && !"GW".contains(letter) && rng.u8(..4) == 0;
    let mut counts = |least: i64| {
        let range = |_| {
            let first = rng.i64(1..=(total / 3).max(1));
            first * least..=rng.i64(first..=total)
        };
        Vec::from_iter((0..if is_old { 1 } else { 2 }).map(range))
    };
    let (survivals, births) = (counts(1), counts((!flashes).into()));
    let list = |counts: &[RangeInclusive<i64>], to| {
        Vec::from_iter(counts.iter().map(|it| format!("{}{to}{}", it.start(), it.end()))).join(",")
    };
    let (m, to) =
        if is_old { (format!("M{},", u8::from(middle)), "..") } else { (String::new(), "-") };
    let name = format!(
        "R{r},C{states},{m}S{},B{},N{neighbourhood}",
        list(&survivals, to),
        list(&births, to)
    );

    let next = move |is_odd: bool, around: &dyn Fn(Cell) -> u8| {
        let down = if is_odd && is_triangular { -1 } else { 1 };
        let term = |&((x, y), weight): &(Cell, i64)| {
            weight * state_weights[usize::from(around((x, down * y)))]
        };
        let (state, sum) = (around((0, 0)), weights.iter().map(term).sum());
        let counts = if state == 0 { &births } else { &survivals };
        aged(state, counts.iter().any(|counts| counts.contains(&sum)), states)
    };
    Twin { name, file: None, states, reach, next: Box::new(next) }
}
