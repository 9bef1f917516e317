//! Where each basin of a graph spills, by Borůvka's contraction.
//!
//! The best way out of a basin starts over its lowest pass. So every basin can be merged with the
//! one behind that pass, all at once, and the same question put to a graph of at most half the
//! size. Nothing is sorted and nothing waits in a queue.

use gridwright_base::{Control, Stop};
use gridwright_grid::UnionFind;

/// A height as an integer of the same order, so that it can share a word with an index.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key(u32);

impl Key {
    const LOWEST: Self = Self::of(f32::NEG_INFINITY);
    const HIGHEST: Self = Self::of(f32::INFINITY);
    const SIGN: u32 = 1 << 31;

    #[inline(always)]
    pub const fn of(height: f32) -> Self {
        let bits = height.to_bits();
        Self(if bits & Self::SIGN == 0 { bits | Self::SIGN } else { !bits })
    }

    #[inline(always)]
    pub fn height(self) -> f32 {
        f32::from_bits(if self.0 & Self::SIGN == 0 { !self.0 } else { self.0 & !Self::SIGN })
    }
}

/// A way between two basins, and the height that water needs to take it.
#[derive(Debug, Clone, Copy, Default)]
pub struct Pass {
    pub height: Key,
    pub basins: [u32; 2],
}

/// The outlet that a basin reaches first as it fills, and the highest pass on the way.
#[derive(Debug, Clone, Copy)]
pub struct Spill {
    pub outlet: u32,
    pub sill: Key,
}

/// The basins, of which the first few are outlets: water that reaches one goes no farther.
#[derive(Debug, Clone, Copy)]
pub struct Basins {
    pub count: u32,
    pub outlets: u32,
}

/// Where each basin spills. What is left at the start of `passes` joins outlet to outlet, and is
/// returned as well.
pub fn spills<'a>(
    basins: Basins,
    passes: &'a mut [Pass],
    control: &Control,
) -> Result<(Vec<Spill>, &'a mut [Pass]), Stop> {
    if basins.count == basins.outlets {
        let own = |outlet| Spill { outlet, sill: Key::LOWEST };
        return Ok(((0..basins.count).map(own).collect(), passes));
    }
    control.checkpoint()?;
    control.ensure_memory(u64::from(basins.count) * 16)?;
    let mut lowest = vec![u64::MAX; basins.count as usize];
    for (index, pass) in (0..).zip(&*passes) {
        let rank = u64::from(pass.height.0) << 32 | index;
        for basin in pass.basins {
            lowest[basin as usize] = lowest[basin as usize].min(rank);
        }
    }

    let mut merged = UnionFind::default();
    merged.grow_to(basins.count);
    let mut sills = vec![Key::LOWEST; basins.count as usize];
    for basin in basins.outlets..basins.count {
        let no_way_out = Pass { height: Key::HIGHEST, basins: [basin, 0] };
        let pass = passes.get(lowest[basin as usize] as u32 as usize).unwrap_or(&no_way_out);
        merged.join(pass.basins[0], pass.basins[1]);
        sills[basin as usize] = pass.height;
    }
    drop(lowest);
    // No two outlets merge, so they keep their numbers.
    let (merged, count) = merged.into_numbers();

    let mut kept = 0;
    for index in 0..passes.len() {
        let basins = passes[index].basins.map(|basin| merged[basin as usize]);
        passes[kept] = Pass { basins, ..passes[index] };
        kept += usize::from(basins[0] != basins[1]);
    }
    let smaller = Basins { count: count as u32, ..basins };
    let (onward, passes) = spills(smaller, &mut passes[..kept], control)?;
    let spill = |(&merged, sill): (&u32, Key)| {
        let onward = onward[merged as usize];
        Spill { sill: sill.max(onward.sill), ..onward }
    };
    Ok((merged.iter().zip(sills).map(spill).collect(), passes))
}

/// The passes that water would ever take among `count` basins: a minimum spanning forest.
pub fn spanning(count: u32, passes: &mut [Pass]) -> impl Iterator<Item = Pass> {
    passes.sort_unstable_by_key(|pass| pass.height);
    let mut joined = UnionFind::default();
    joined.grow_to(count);
    passes.iter().copied().filter(move |pass| joined.try_join(pass.basins[0], pass.basins[1]))
}
