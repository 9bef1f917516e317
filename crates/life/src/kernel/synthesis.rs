//! Finds a short list of multiplexers that computes a truth table.
//!
//! It grows a decision tree. A branch has to be right only on the squares that reach it, so it
//! can often end at a signal that already exists; and any signal, old multiplexers too, can be a test.

use rustc_hash::FxHashSet;

use crate::rule::table::Table;

/// `if test { on } else { off }`, each an index among the inputs and then the earlier multiplexers.
#[derive(Debug, Clone, Copy)]
pub struct Multiplexer {
    pub test: usize,
    pub on: usize,
    pub off: usize,
}

/// The multiplexers, and the index of the signal that equals `target`. The inputs must include both
/// constants, and tell apart any two squares that `target` does.
pub fn synthesise(target: &Table, inputs: &[Table]) -> (Vec<Multiplexer>, usize) {
    let mut search = Search { target: *target, signals: inputs.to_vec(), multiplexers: Vec::new() };
    // Squares that no input tells apart count once.
    let mut seen = FxHashSet::default();
    let signature =
        |square| inputs.iter().fold(0u64, |bits, input| 2 * bits + u64::from(input.holds(square)));
    let output = search.solve(Table::from_fn(|square| seen.insert(signature(square))));
    (search.multiplexers, output)
}

struct Search {
    target: Table,
    signals: Vec<Table>,
    multiplexers: Vec<Multiplexer>,
}

impl Search {
    /// A signal that equals the target on `squares`.
    fn solve(&mut self, squares: Table) -> usize {
        if let Some(known) = self.existing(squares) {
            return known;
        }
        let splits = self.signals.iter().map(|&test| [squares & test, squares & !test]);
        let (_, test, [on, off]) = splits
            .enumerate()
            .filter(|(_, halves)| !halves.contains(&Table::NONE))
            .map(|(test, [on, off])| (self.entropy(on) + self.entropy(off), test, [on, off]))
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .expect("the inputs tell the squares apart");
        let multiplexer = Multiplexer { test, on: self.solve(on), off: self.solve(off) };
        let [test, on, off] =
            [multiplexer.test, multiplexer.on, multiplexer.off].map(|index| self.signals[index]);
        self.signals.push((test & on) | (!test & off));
        self.multiplexers.push(multiplexer);
        self.signals.len() - 1
    }

    fn existing(&self, squares: Table) -> Option<usize> {
        self.signals.iter().position(|signal| signal.agrees(&self.target, &squares))
    }

    /// A guess at how much work `squares` still need: the entropy of the target among them.
    fn entropy(&self, squares: Table) -> f32 {
        if self.existing(squares).is_some() {
            return 0.0;
        }
        let (all, live) = (squares.len() as f32, (squares & self.target).len() as f32);
        live * (all / live).log2() + (all - live) * (all / (all - live)).log2()
    }
}
