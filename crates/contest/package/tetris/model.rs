// The best Tetris drop under gravity. Only the standard library, and only what old compilers have.
//
// After gravity, the full rows number as many as the shortest column has blocks. A piece covers
// at most four columns, so the shortest one afterwards is among the five shortest before.

use std::io::{self, BufRead};

// The column and row of each block of I, J, L, O, S, T and Z.
const PIECES: [[(i32, i32); 4]; 7] = [
    [(0, 0), (1, 0), (2, 0), (3, 0)],
    [(0, 0), (1, 0), (2, 0), (0, 1)],
    [(0, 0), (1, 0), (2, 0), (2, 1)],
    [(0, 0), (1, 0), (0, 1), (1, 1)],
    [(0, 0), (1, 0), (1, 1), (2, 1)],
    [(0, 0), (1, 0), (2, 0), (1, 1)],
    [(1, 0), (2, 0), (0, 1), (1, 1)],
];

fn best_points(counts: &[usize], piece: usize) -> usize {
    let mut shortest: Vec<usize> = (0..counts.len()).collect();
    shortest.sort_by(|&a, &b| counts[a].cmp(&counts[b]));
    shortest.truncate(5);

    let mut blocks = PIECES[piece - 1].to_vec();
    let mut best = 0;
    for _ in 0..4 {
        let left = blocks.iter().map(|block| block.0).min().unwrap();
        let columns: Vec<usize> = blocks.iter().map(|block| (block.0 - left) as usize).collect();
        let width = columns.iter().max().unwrap() + 1;
        for shift in 0..counts.len() + 1 - width {
            let added = |x: usize| columns.iter().filter(|&&column| shift + column == x).count();
            let points = shortest.iter().map(|&x| counts[x] + added(x)).min().unwrap();
            best = std::cmp::max(best, points);
        }
        blocks = blocks.iter().map(|block| (block.1, -block.0)).collect();
    }
    best
}

pub fn answer<R: BufRead>(input: R) -> String {
    let mut words = input
        .lines()
        .flat_map(|line| line.unwrap().split_whitespace().map(String::from).collect::<Vec<_>>());
    let mut output = String::new();
    let mut counts = Vec::new();
    loop {
        let header: Vec<usize> = words.by_ref().take(3).map(|word| word.parse().unwrap()).collect();
        if header.len() < 3 || header[0] == 0 {
            return output;
        }
        counts.clear();
        counts.resize(header[1], 0);
        for row in words.by_ref().take(header[0]) {
            for (count, cell) in counts.iter_mut().zip(row.bytes()) {
                *count += (cell == b'#') as usize;
            }
        }
        output.push_str(&format!("{}\n", best_points(&counts, header[2])));
    }
}

fn main() {
    let stdin = io::stdin();
    print!("{}", answer(stdin.lock()));
}
