//! History and Super, state by state.

use std::collections::BTreeSet;

use fastrand::Rng;

use super::{Around, Twin, wants};
use crate::naive::{Table, life_like};

pub fn life_history(_: &mut Rng) -> Twin {
    twin("LifeHistory".into(), 7, life_like(&[3], &[2, 3]), 0o757)
}

pub fn history(rng: &mut Rng) -> Twin {
    random(rng, "History", 7)
}

pub fn super_marks(rng: &mut Rng) -> Twin {
    random(rng, "Super", 26)
}

fn random(rng: &mut Rng, suffix: &str, states: u16) -> Twin {
    let (letter, neighbours) =
        [("", 0o757), ("", 0o757), ("V", 0o252), ("H", 0o653_usize)][rng.usize(..4)];
    let mut counts =
        |first| Vec::from_iter((first..=neighbours.count_ones()).filter(|_| rng.f32() < 0.4));
    let (births, survivals) = (counts(1), counts(0));
    let digits = |counts: &[u32]| String::from_iter(counts.iter().map(u32::to_string));
    let name = format!("B{}/S{}{letter}{suffix}", digits(&births), digits(&survivals));
    let moore = life_like(&births, &survivals);
    twin(name, states, std::array::from_fn(|square| moore[square & (neighbours | 16)]), neighbours)
}

fn twin(name: String, states: u16, table: Table, neighbours: usize) -> Twin {
    Twin::new(name, states, move |around: Around| {
        let places = (0..9).filter(|i| neighbours >> (8 - i) & 1 == 1);
        let near = BTreeSet::from_iter(places.map(|i| around((i % 3 - 1, i / 3 - 1))));
        next(around((0, 0)), wants(&table, around, |state| state % 2 == 1), &near)
    })
}

fn next(state: u8, wants_life: bool, near: &BTreeSet<u8>) -> u8 {
    let parents = Vec::from_iter(near.iter().copied().filter(|state| state % 2 == 1));
    let (by_wall, lives) = (near.contains(&6), state % 2 == 1);
    let is_touched = !parents.is_empty() || near.contains(&14);
    match state {
        7 | 8 | 13.. if by_wall => 0,
        6 => 6,
        _ if lives && wants_life && !by_wall => state,
        5 => 4,
        1 | 3 | 7 | 9 | 11 => state + 1,
        _ if lives => 0,
        4 | 8 if wants_life => state - 1,
        _ if wants_life => match parents[..] {
            [only @ 9..=25] | [3, only @ 13..=25] | [7, only @ (9 | 11)] => only,
            [_, ..] if parents.iter().all(|&parent| parent == 7 || parent >= 13) => 13,
            _ => 1,
        },
        14 => 0,
        16 if is_touched => 14,
        18 if near.contains(&22) => 22,
        20 | 22 if near.contains(&(state - 2)) => state - 2,
        24 if is_touched || near.contains(&18) => 18,
        _ => state,
    }
}
