//! A rule of any family, compiled for the engines.
//!
//! The engines keep a state as its bits, each in a plane of its own, and know nothing else of it.
//! A family supplies one of three things:
//!
//! | | Steps | Families |
//! |---|---|---|
//! | [`Kernel`] | a block of one plane | Life-like, Wolfram |
//! | [`PlaneKernel`] | a block of several planes | Generations, History, Super, rule files |
//! | [`WideKernel`] | a region of any size, for one generation | Larger than Life |

mod generations;
mod history;
mod lookup;
mod plane_block;
mod planes;
mod super_marks;
mod wide;

use std::ops::Range;
use std::sync::Arc;

use fearless_simd::Simd;

use crate::Rule;
use crate::kernel::{Block, Kernel};
use crate::rule::Family;
pub(crate) use lookup::with_cell_rule;
pub use lookup::{CellRule, Matcher, Walker};
pub use planes::PlaneKernel;
pub use wide::{Region, Scratch, WideKernel};

#[derive(Clone)]
pub enum Automaton {
    TwoStates(Kernel),
    Planes(PlaneKernel),
    Wide(Arc<WideKernel>),
}

impl Automaton {
    pub fn new(rule: &Rule) -> Self {
        match rule.family {
            Family::LifeLike => Self::TwoStates(Kernel::new(rule)),
            Family::Generations { states } => {
                Self::Planes(PlaneKernel::Generations { live: Kernel::new(rule), states })
            }
            Family::History { neighbours } | Family::Super { neighbours } => {
                let planes = rule.cell_kind().planes;
                Self::Planes(PlaneKernel::Marks { live: Kernel::new(rule), neighbours, planes })
            }
            Family::File(file) => Self::Planes(PlaneKernel::File(&file.transitions)),
            Family::LargerThanLife(larger) => Self::Wide(WideKernel::new(larger, rule).into()),
        }
    }

    /// About how many times as long as Conway's rule it takes for each row that it counts.
    pub fn row_weight(&self) -> f64 {
        match self {
            Self::TwoStates(kernel) => kernel.row_weight(),
            Self::Planes(kernel) => kernel.row_weight(),
            Self::Wide(kernel) => kernel.row_weight(),
        }
    }

    /// Whether odd generations step differently from even ones.
    pub fn alternates(&self) -> bool {
        match self {
            Self::TwoStates(live) | Self::Planes(PlaneKernel::Marks { live, .. }) => {
                live.alternates()
            }
            Self::Planes(_) => false,
            Self::Wide(kernel) => kernel.alternates(),
        }
    }
}

/// What steps a block of 64×64 cells, as [`Kernel::advance`] does.
pub trait BlockKernel: Sync {
    type Block: Default;
    /// As many blocks as are best stepped side by side.
    type Batch: Default + AsMut<[Self::Block]>;

    fn planes(&self) -> usize;
    fn rows(block: &mut Self::Block, plane: usize) -> &mut [u64];
    /// A count of the work done in `block`.
    fn rows_swept(block: &Self::Block) -> u64;
    fn advance<S: Simd>(
        &self,
        simd: S,
        block: &mut Self::Block,
        wanted: Range<usize>,
        generations: usize,
        odd: bool,
    );
}

impl BlockKernel for Kernel {
    type Block = Block;
    type Batch = [Block; 4];

    #[inline(always)]
    fn planes(&self) -> usize {
        1
    }

    #[inline(always)]
    fn rows(block: &mut Block, _: usize) -> &mut [u64] {
        &mut block.rows
    }

    fn rows_swept(block: &Block) -> u64 {
        block.rows_swept
    }

    #[inline(always)]
    fn advance<S: Simd>(
        &self,
        simd: S,
        block: &mut Block,
        wanted: Range<usize>,
        generations: usize,
        odd: bool,
    ) {
        self.advance(simd, block, wanted, generations, odd);
    }
}
