// Conway's Life on an infinite plane. Only the standard library, and only what old compilers have.
//
// Every live cell votes for the nine cells of its neighbourhood, itself included. A cell lives on
// with three votes, or with four if it is alive. Sorting the votes counts them and orders the output.

use std::io::{self, Read};

type Cell = (i32, i32);

// Takes and returns sorted cells.
fn step(cells: &[Cell]) -> Vec<Cell> {
    let mut votes = Vec::with_capacity(9 * cells.len());
    for down in -1..2 {
        for right in -1..2 {
            votes.extend(cells.iter().map(|cell| (cell.0 + down, cell.1 + right)));
        }
    }
    votes.sort();
    let mut next = Vec::new();
    let mut first = 0;
    while first < votes.len() {
        let cell = votes[first];
        let count = votes[first..].iter().take_while(|&&vote| vote == cell).count();
        if count == 3 || (count == 4 && cells.binary_search(&cell).is_ok()) {
            next.push(cell);
        }
        first += count;
    }
    next
}

pub fn answer(input: &str) -> String {
    let mut numbers = input.split_whitespace().map(|word| word.parse::<i32>().unwrap());
    let mut read = || numbers.next().unwrap_or(0);
    let mut output = String::new();
    let mut cells = Vec::new();
    loop {
        let count = read();
        if count == 0 {
            return output;
        }
        cells.clear();
        for _ in 0..count {
            cells.push((read(), read()));
        }
        cells.sort();
        for _ in 0..read() {
            cells = step(&cells);
        }
        output.push_str(&format!("{}\n", cells.len()));
        for cell in &cells {
            output.push_str(&format!("{} {}\n", cell.0, cell.1));
        }
    }
}

fn main() {
    let mut input = String::new();
    io::stdin().read_to_string(&mut input).unwrap();
    print!("{}", answer(&input));
}
