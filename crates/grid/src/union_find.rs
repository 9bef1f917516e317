//! Disjoint sets in which a parent is never greater than its child, so that one pass in order
//! numbers the sets by their least members.

/// Disjoint sets of the numbers from 0 up.
#[derive(Debug, Clone, Default)]
pub struct UnionFind {
    parents: Vec<u32>,
}

impl UnionFind {
    /// Adds sets of one member until there are `members` in all.
    #[inline(always)]
    pub fn grow_to(&mut self, members: u32) {
        self.parents.extend(self.parents.len() as u32..members);
    }

    /// Makes one set of those that hold `a` and `b`.
    #[inline(always)]
    pub fn join(&mut self, a: u32, b: u32) {
        self.try_join(a, b);
    }

    /// Rem's algorithm: climbs both paths at once, and splices them as it goes. Returns whether
    /// the sets were apart.
    #[inline(always)]
    pub fn try_join(&mut self, mut a: u32, mut b: u32) -> bool {
        let mut were_apart = false;
        loop {
            let (above_a, above_b) = (self.parents[a as usize], self.parents[b as usize]);
            if above_a == above_b {
                return were_apart;
            }
            let (climber, other) = if above_a > above_b { (a, b) } else { (b, a) };
            were_apart |= climber == above_a.max(above_b);
            self.parents[climber as usize] = above_a.min(above_b);
            (a, b) = (above_a.max(above_b), other);
        }
    }

    /// The number of each member's set, and how many sets there are.
    #[inline]
    pub fn into_numbers(self) -> (Vec<u32>, usize) {
        let (mut numbers, mut sets) = (self.parents, 0);
        for member in 0..numbers.len() {
            let parent = numbers[member] as usize;
            let is_root = parent == member;
            numbers[member] = std::hint::select_unpredictable(is_root, sets, numbers[parent]);
            sets += u32::from(is_root);
        }
        (numbers, sets as usize)
    }
}
