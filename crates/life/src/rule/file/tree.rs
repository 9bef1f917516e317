//! The `@TREE` section, which spells out a decision tree.
//!
//! Each level asks for the state of one cell, and equal subtrees are one node. A line of the section
//! is a node: its height, and for each state a child's number, or at height 1 the answer.

use gridwright_base::text::{TextError, quoted};

use super::{Line, Lookup, Transitions};
use crate::rule::larger::Offset;

/// The most edges in a tree, of which a node has one for each state.
pub const MAX_EDGES: usize = 1 << 25;

const FIVE_CELLS: [Offset; 5] = [(0, -1), (-1, 0), (1, 0), (0, 1), (0, 0)];
const CORNERS: [Offset; 4] = [(-1, -1), (1, -1), (-1, 1), (1, 1)];

pub fn read(section: &[Line]) -> Result<Transitions, TextError> {
    let start = section[0].0;
    let (settings, nodes) =
        section[1..].split_at(section[1..].iter().take_while(|line| line.1.contains('=')).count());
    let setting = |name: &str, is_allowed: &dyn Fn(usize) -> bool, allowed: &str| {
        let value = |line: &'_ Line| {
            Some(line.1.strip_prefix(name)?.trim_start().strip_prefix('=')?.trim().parse())
        };
        match settings.iter().find_map(|line| Some((line.0, value(line)?))) {
            Some((_, Ok(value))) if is_allowed(value) => Ok(value),
            Some((number, _)) => Err(TextError::at(number, format!("{name} is {allowed}"))),
            None => Err(TextError::at(start, format!("the tree does not start with `{name}=`"))),
        }
    };
    let states = setting("num_states", &|states| (2..=256).contains(&states), "from 2 to 256")?;
    let inputs = match setting("num_neighbors", &|count| count == 4 || count == 8, "4 or 8")? {
        4 => FIVE_CELLS.to_vec(),
        _ => [&CORNERS[..], &FIVE_CELLS].concat(),
    };
    let most = MAX_EDGES / states;
    let count = setting("num_nodes", &|count| count <= most, &format!("at most {most}"))?;
    let end = section[section.len() - 1].0;
    if nodes.len() != count {
        let cause = format!("the tree has {} nodes, and num_nodes says {count}", nodes.len());
        return Err(TextError::at(end, cause));
    }

    let (mut heights, mut edges) = (Vec::new(), Vec::new());
    for &(number, line) in nodes {
        let height = read_node(line, states, &heights, &mut edges);
        heights.push(height.map_err(|cause| TextError::at(number, cause))?);
    }
    if heights.last() != Some(&inputs.len()) {
        return Err(TextError::at(
            end,
            format!("the last node is the root, of level {}", inputs.len()),
        ));
    }
    Ok(Transitions { states: states as u16, inputs, lookup: Lookup::Tree(edges) })
}

/// Adds the node's edges, and returns its height.
fn read_node(
    line: &str,
    states: usize,
    heights: &[usize],
    edges: &mut Vec<u32>,
) -> Result<usize, String> {
    let numbers =
        line.split_whitespace().map(|word| word.parse().ok()).collect::<Option<Vec<usize>>>();
    let Some((&height @ 1.., children)) =
        numbers.as_ref().and_then(|it| it.split_first()).filter(|it| it.1.len() == states)
    else {
        return Err(format!("expected a level and {states} numbers, found {}", quoted(line)));
    };
    for &child in children {
        edges.push(match height {
            1 if child < states => child,
            1 => return Err(format!("the rule has no state {child}")),
            _ if heights.get(child) == Some(&(height - 1)) => child * states,
            _ => return Err(format!("node {child} is no earlier node of level {}", height - 1)),
        } as u32);
    }
    Ok(height)
}
