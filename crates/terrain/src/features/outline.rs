//! Polygons from runs.
//!
//! Each run has a west edge, walked down, and an east edge, walked up. On the line between two
//! rows, the edges that reach it are sorted by column, and the outline joins them in pairs.
//!
//! ```text
//! above     . # # # . . # .
//! line        └─┐   └─┐ └─┘
//! below     . . # # # . . .
//! ```
//!
//! Where two cells meet only at a corner the pairs can go either way. If the cells are of one
//! polygon the ring turns around the gap, and otherwise around its own cell, so that no ring ever
//! touches itself.

use std::ops::Range;

use gridwright_grid::UnionFind;

use crate::components::Run;

/// Corners as columns and rows, with the first not repeated.
pub type Ring = Vec<(u32, u32)>;

/// For each part of `runs` that sides connect, its outer ring and then its holes. With the rows
/// running down, an outer ring is counterclockwise and a hole clockwise.
pub fn polygons(runs: &[Run]) -> Vec<Vec<Ring>> {
    let lines = lines(runs);
    let (part_of, parts) = parts(runs, &lines);
    // Edge 2n is the west edge of run n, and the next is its east edge.
    let is_west = |edge: usize| edge.is_multiple_of(2);
    let column =
        |edge: usize| if is_west(edge) { runs[edge / 2].start } else { runs[edge / 2].end };

    let (mut next, mut met) = (vec![0; 2 * runs.len()], Vec::new());
    for (above, below) in lines {
        let (mut up, mut down) = (2 * above.start, 2 * below.start);
        met.clear();
        while up < 2 * above.end && down < 2 * below.end {
            let wins_tie = is_west(up) == (part_of[up / 2] == part_of[down / 2]);
            let first =
                if (column(up), !wins_tie) < (column(down), true) { &mut up } else { &mut down };
            met.push(*first);
            *first += 1;
        }
        met.extend((up..2 * above.end).chain(down..2 * below.end));
        for &[a, b] in met.as_chunks().0 {
            let arrives = is_west(a) == above.contains(&(a / 2));
            if arrives { next[a] = b } else { next[b] = a }
        }
    }

    const WALKED: usize = usize::MAX;
    let mut polygons = vec![Vec::new(); parts];
    for start in 0..next.len() {
        let (mut ring, mut edge) = (Ring::new(), start);
        while next[edge] != WALKED {
            let following = std::mem::replace(&mut next[edge], WALKED);
            if column(following) != column(edge) {
                let line = runs[edge / 2].y + u32::from(is_west(edge));
                ring.extend([(column(edge), line), (column(following), line)]);
            }
            edge = following;
        }
        if !ring.is_empty() {
            polygons[part_of[start / 2] as usize].push(ring);
        }
    }
    polygons
}

/// About what it takes to trace `runs`, and to hold their corners as coordinates and as text.
pub fn bytes_for(runs: &[Run]) -> u64 {
    const BYTES_A_RUN: usize = 24;
    const BYTES_A_CORNER: usize = 50;
    let corners_on = |(above, below): (Range<usize>, Range<usize>)| {
        // An edge that goes straight on across the line makes no corner.
        let (above, below) = (&runs[above], &runs[below]);
        let straight = |edge: fn(&Run) -> u32| {
            below.iter().filter(|run| above.binary_search_by_key(&edge(run), edge).is_ok()).count()
        };
        2 * (above.len() + below.len() - straight(|run| run.start) - straight(|run| run.end))
    };
    let corners: usize = lines(runs).into_iter().map(corners_on).sum();
    (BYTES_A_RUN * runs.len() + BYTES_A_CORNER * corners) as u64
}

/// The runs above and below each line that has any.
fn lines(runs: &[Run]) -> Vec<(Range<usize>, Range<usize>)> {
    let (mut lines, mut above) = (Vec::new(), 0..0);
    for row in runs.chunk_by(|a, b| a.y == b.y) {
        let below = above.end..above.end + row.len();
        if !above.is_empty() && runs[above.start].y + 1 != row[0].y {
            lines.push((std::mem::take(&mut above), 0..0));
        }
        lines.push((above, below.clone()));
        above = below;
    }
    lines.push((above, 0..0));
    lines
}

/// The number of each run's part, and how many parts there are.
pub fn parts_of(runs: &[Run]) -> (Vec<u32>, usize) {
    parts(runs, &lines(runs))
}

fn parts(runs: &[Run], lines: &[(Range<usize>, Range<usize>)]) -> (Vec<u32>, usize) {
    let mut sets = UnionFind::default();
    sets.grow_to(runs.len() as u32);
    for (above, below) in lines {
        let (mut up, mut down) = (above.start, below.start);
        while up < above.end && down < below.end {
            if runs[up].start < runs[down].end && runs[down].start < runs[up].end {
                sets.join(up as u32, down as u32);
            }
            *if runs[up].end < runs[down].end { &mut up } else { &mut down } += 1;
        }
    }
    sets.into_numbers()
}
