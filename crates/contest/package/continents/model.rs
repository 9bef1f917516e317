// Labels a map of land and water. Only the standard library, and only what old compilers have.
//
// Each rule of the statement is applied cell by cell until it changes nothing. The order of the
// rules matters once: the ocean must finish flooding before a bay can block its way.

use std::fs::File;
use std::io::{self, Read, Write};

const INPUT_FILE: &'static str = "lmio_1993_3e2_zemynai.in";
const OUTPUT_FILE: &'static str = "lmio_1993_3e2_zemynai.out";
const LAND: &'static str = "SKPR";
const WATER: &'static str = "VOJE";

type Map = Vec<Vec<char>>;

fn count(cells: &[char], kinds: &str) -> usize {
    cells.iter().filter(|&&cell| kinds.contains(cell)).count()
}

fn neighbours(map: &Map, y: usize, x: usize) -> [char; 4] {
    let at = |y: usize, x: usize| *map.get(y).and_then(|row| row.get(x)).unwrap_or(&'O');
    [at(y.wrapping_sub(1), x), at(y + 1, x), at(y, x.wrapping_sub(1)), at(y, x + 1)]
}

// Turns `from` into `to` wherever `rule` holds for the neighbours. Returns whether it did anywhere.
fn sweep<Rule: Fn(&[char]) -> bool>(map: &mut Map, from: char, to: char, rule: Rule) -> bool {
    let mut changed = false;
    for y in 0..map.len() {
        for x in 0..map[y].len() {
            if map[y][x] == from && rule(&neighbours(map, y, x)) {
                map[y][x] = to;
                changed = true;
            }
        }
    }
    changed
}

fn is_ocean(around: &[char]) -> bool {
    count(around, "O") >= 1
}

fn is_bay(around: &[char]) -> bool {
    let (bays, ocean, land) = (count(around, "J"), count(around, "O"), count(around, LAND));
    (bays >= 2 && ocean <= 1) || (bays == 1 && land >= 2) || (land >= 2 && ocean >= 1)
}

fn is_peninsula(around: &[char]) -> bool {
    let (water, peninsulas) = (count(around, WATER), count(around, "P"));
    water == 3 || (water == 2 && peninsulas >= 1) || (water == 1 && peninsulas >= 2)
}

fn describe(map: &Map, title: &str, kinds: &str) -> String {
    let mut text = String::new();
    for row in map {
        text.extend(row.iter().cloned());
        text.push('\n');
    }
    let cells = map.concat();
    text.push_str(title);
    for kind in kinds.chars() {
        text.push_str(&format!(" {}={}", kind, count(&cells, &kind.to_string())));
    }
    text + &format!(" VISO={}\n", cells.len())
}

pub fn answer(input: &str) -> String {
    let mut map: Map = input.split_whitespace().map(|row| row.chars().collect()).collect();
    let before = describe(&map, "NENUSTATYTA:", "SV");
    while sweep(&mut map, 'V', 'O', is_ocean) {}
    sweep(&mut map, 'V', 'E', |_| true);
    while sweep(&mut map, 'O', 'J', is_bay) {}
    while sweep(&mut map, 'S', 'P', is_peninsula) {}
    sweep(&mut map, 'S', 'K', |around| count(around, LAND) == 4);
    sweep(&mut map, 'S', 'R', |_| true);
    before + &describe(&map, "ANALIZUOTA:", "PRKOJE")
}

// LMIO's judge uses files, and others the standard streams.
fn main() {
    let mut input = String::new();
    if let Ok(mut file) = File::open(INPUT_FILE) {
        file.read_to_string(&mut input).unwrap();
        File::create(OUTPUT_FILE).unwrap().write_all(answer(&input).as_bytes()).unwrap();
    } else {
        io::stdin().read_to_string(&mut input).unwrap();
        print!("{}", answer(&input));
    }
}
