//! Rule files: a table by trying each line in each image, and a tree by walking its lines.

use fastrand::Rng;

use super::Twin;
use crate::naive::Cell;

const RING: [Cell; 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
/// Each with its places in the ring, and its symmetries.
const NEIGHBOURHOODS: [(&str, &[usize], &str); 4] = [
    ("vonNeumann", &[0, 2, 4, 6], "none permute rotate4 rotate4reflect reflect_horizontal"),
    (
        "Moore",
        &[0, 1, 2, 3, 4, 5, 6, 7],
        "none permute rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal",
    ),
    ("hexagonal", &[0, 2, 3, 4, 6, 7], "none permute rotate2 rotate3 rotate6 rotate6reflect"),
    ("oneDimensional", &[6, 2], "none permute reflect"),
];

/// Whether the `states` can be paired off with `sets` that hold them.
fn can_pair(states: &[u8], sets: &mut Vec<Vec<u8>>) -> bool {
    let Some((state, others)) = states.split_first() else { return true };
    (0..sets.len()).any(|at| {
        if !sets[at].contains(state) || sets[..at].contains(&sets[at]) {
            return false;
        }
        let set = sets.remove(at);
        let can = can_pair(others, sets);
        sets.insert(at, set);
        can
    })
}

fn matches(symmetries: &str, states: &[u8], sets: &[Vec<u8>]) -> bool {
    if symmetries == "permute" {
        return can_pair(states, &mut sets.to_vec());
    }
    let count = sets.len();
    let digit = symmetries.chars().find_map(|c| c.to_digit(10));
    let turns = digit.unwrap_or(if symmetries == "reflect" { 2 } else { 1 }) as usize;
    let steps = if symmetries.contains("reflect") { vec![1, count - 1] } else { vec![1] };
    let fits = |first: usize, step: usize| {
        (0..count).all(|at| sets[(first + at * step) % count].contains(&states[at]))
    };
    (0..turns).any(|turn| steps.iter().any(|&step| fits(turn * count / turns, step)))
}

pub fn table(rng: &mut Rng) -> Twin {
    let (neighbourhood, states, lines) = (rng.usize(..4), rng.u8(2..7), rng.usize(3..14));
    let symmetries =
        rng.choice(Vec::from_iter(NEIGHBOURHOODS[neighbourhood].2.split(' '))).unwrap();
    table_of(rng, neighbourhood, symmetries, states, lines)
}

/// With so many states and lines that it is not made into a tree.
pub fn intricate_table(rng: &mut Rng) -> Twin {
    let (symmetries, lines) = if rng.bool() { ("permute", 40) } else { ("rotate4reflect", 90) };
    table_of(rng, 1, symmetries, 14, lines)
}

fn table_of(
    rng: &mut Rng,
    neighbourhood: usize,
    symmetries: &'static str,
    states: u8,
    count: usize,
) -> Twin {
    let (neighbourhood, places, _) = NEIGHBOURHOODS[neighbourhood];
    let name = format!("Table-{}", rng.u32(..));
    let mut file = format!(
        "@RULE {name}\n@TABLE\nn_states:{states}\nneighborhood:{neighbourhood}\nsymmetries:{symmetries}\n"
    );
    // Nine names for each set, so that a line need not bind them.
    let mut sets = vec![Vec::from_iter(0..states); 3];
    for set in &mut sets[1..] {
        rng.shuffle(set);
        set.truncate(rng.usize(1..=set.len()));
    }
    for (kind, set) in sets.iter().enumerate() {
        let members = Vec::from_iter(set.iter().map(u8::to_string)).join(",");
        (0..9).for_each(|copy| file += &format!("var v{kind}{copy}={{{members}}}\n"));
    }

    // Each is the sets of the inputs and the next state. A bound variable makes one for each state.
    let mut lines = vec![(vec![vec![0]; places.len() + 1], 0)];
    file += &format!("{}0\n", "0,".repeat(places.len() + 1));
    for _ in 0..count {
        let mut entry = |at: usize| match (rng.u8(..8), rng.u8(..states), rng.usize(1..3)) {
            (0 | 1, state, _) => (state.to_string(), Some(vec![state])),
            (2, ..) => ("v18".to_owned(), None),
            (3, _, kind) if at < 8 => (format!("v{kind}{at}"), Some(sets[kind].clone())),
            _ => (format!("v0{at}"), Some(sets[0].clone())),
        };
        let (words, inputs): (Vec<_>, Vec<_>) = (0..=places.len()).map(&mut entry).unzip();
        let next = (!inputs.contains(&None) || rng.bool()).then(|| rng.u8(..states));
        file +=
            &format!("{},{}\n", words.join(","), next.map_or("v18".into(), |it| it.to_string()));
        for &bound in &sets[1] {
            let inputs = inputs.iter().map(|set| set.clone().unwrap_or(vec![bound]));
            lines.push((inputs.collect(), next.unwrap_or(bound)));
        }
    }
    let twin = Twin::new(name, states.into(), move |around| {
        let (own, near) =
            (around((0, 0)), Vec::from_iter(places.iter().map(|&at| around(RING[at]))));
        let applies =
            |sets: &[Vec<u8>]| sets[0].contains(&own) && matches(symmetries, &near, &sets[1..]);
        lines.iter().find(|line| applies(&line.0)).map_or(own, |line| line.1)
    });
    Twin { file: Some(file), ..twin }
}

pub fn tree(rng: &mut Rng) -> Twin {
    const WIDTH: usize = 4;
    const ORDER: [Cell; 9] =
        [(-1, -1), (1, -1), (-1, 1), (1, 1), (0, -1), (-1, 0), (1, 0), (0, 1), (0, 0)];
    let (name, states) = (format!("Tree-{}", rng.u32(..)), [2, 3, 9, 40, 256][rng.usize(..5)]);
    let order = &ORDER[if rng.bool() { 0 } else { 4 }..];
    let mut nodes = Vec::new();
    for node in 0..(order.len() - 1) * WIDTH + 1 {
        let below = (node / WIDTH)
            .checked_sub(1)
            .map_or(0..states, |level| level * WIDTH..(level + 1) * WIDTH);
        let mut children = Vec::from_iter((0..states).map(|_| rng.usize(below.clone())));
        if node % WIDTH == 0 {
            // Empty space stays empty.
            children[0] = below.start;
        }
        nodes.push(children);
    }
    let mut file = format!(
        "@RULE {name}\n@TREE\nnum_states={states}\nnum_neighbors={}\nnum_nodes={}\n",
        order.len() - 1,
        nodes.len()
    );
    for (node, children) in nodes.iter().enumerate() {
        file += &format!(
            "{} {}\n",
            node / WIDTH + 1,
            Vec::from_iter(children.iter().map(usize::to_string)).join(" ")
        );
    }
    let twin = Twin::new(name, states as u16, move |around| {
        order.iter().fold(nodes.len() - 1, |node, &at| nodes[node][usize::from(around(at))]) as u8
    });
    Twin { file: Some(file), ..twin }
}
