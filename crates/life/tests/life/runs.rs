//! RLE's runs, whose reader has a path of its own for long lines of short ones.

use std::fmt::Write;

use gridwright_grid::simd::at_every_level;

use crate::pattern;
use crate::random::for_seeds;

#[test]
fn runs_are_read_however_they_fall_on_lines() {
    for_seeds(60, |rng| {
        let (left, mut x, mut y) = (rng.i64(-100..100), 0, 0);
        let (mut runs, mut cells) = (String::new(), Vec::new());
        // One run in so many is of a rare kind.
        let rarity = [3, 30, 300, 10_000][rng.usize(..4)];
        for _ in 0..rng.usize(1..4000) {
            let longest = if rng.usize(..rarity) == 0 { 300 } else { rng.i64(1..10) };
            let length = rng.i64(1..=longest);
            let letters: &[char] =
                if rng.usize(..rarity) == 0 { &['$', '.', 'A', 'C'] } else { &['b', 'o'] };
            let letter = letters[rng.usize(..letters.len())];
            if length > 1 || rng.usize(..10) == 0 {
                write!(runs, "{length}").unwrap();
            }
            runs.push(letter);
            if matches!(letter, 'o' | 'A' | 'C') {
                cells.extend((x..x + length).map(|x| (left + x, y)));
            }
            (x, y) = if letter == '$' { (0, y + length) } else { (x + length, y) };
        }
        runs.push('!');
        let width = [63, 64, 65, 70, 129, 5000][rng.usize(..6)];
        let lines = runs.as_bytes().chunks(width).map(|line| str::from_utf8(line).unwrap());
        let lines = Vec::from_iter(lines).join("\n");
        let rle = format!("#CXRLE Pos={left},0\nx = 0, y = 0, rule = LifeHistory\n{lines}");
        at_every_level(|| assert!(pattern(&rle).cells().unwrap() == cells, "{rle}"));
    });
}
