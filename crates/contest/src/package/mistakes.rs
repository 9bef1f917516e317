//! Typical wrong and slow solutions. Each is the model answer with one edit, so it has just that
//! mistake.

use crate::problem::Problem;

pub struct Mistake {
    pub name: &'static str,
    story: &'static str,
    right: &'static str,
    wrong: &'static str,
}

impl Mistake {
    pub fn made_in(&self, model: &str) -> String {
        assert_eq!(model.matches(self.right).count(), 1, "{} edits one place", self.name);
        let (_, code) = model.split_once("\n\n").expect("a model answer opens with a comment");
        format!("// Wrong: {}.\n\n{}", self.story, code.replace(self.right, self.wrong))
    }
}

/// Mistakes that give wrong answers.
pub fn wrong(problem: Problem) -> &'static [Mistake] {
    match problem {
        Problem::Continents => CONTINENTS,
        Problem::Life => LIFE,
        Problem::Tetris => TETRIS,
    }
}

/// A mistake that gives right answers, far too slowly.
pub fn slow(problem: Problem) -> Mistake {
    match problem {
        Problem::Continents => Mistake {
            name: "every_path",
            story: "tries every path from a cell to the ocean, and forgets the dead ends",
            right: "    sweep(&mut map, 'V', 'E', |_| true);\n",
            wrong: EVERY_PATH,
        },
        Problem::Life => Mistake {
            name: "quadratic",
            story: "searches all the votes for those of each cell",
            right: "take_while(",
            wrong: "filter(",
        },
        Problem::Tetris => Mistake {
            name: "quadratic",
            story: "looks at every column again for each placement",
            right: "    shortest.truncate(5);\n",
            wrong: "",
        },
    }
}

const EVERY_PATH: &str = "    fn drains(map: &mut Map, y: usize, x: usize) -> bool {
        if map[y][x] != 'V' {
            return map[y][x] == 'O';
        }
        map[y][x] = '*';
        let steps = [(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)];
        let found = steps.iter().any(|step| drains(map, step.0, step.1));
        map[y][x] = 'V';
        found
    }
    for y in 0..map.len() {
        for x in 0..map[y].len() {
            if map[y][x] == 'V' && !drains(&mut map, y, x) {
                map[y][x] = 'E';
            }
        }
    }
";

const CONTINENTS: &[Mistake] = &[
    Mistake {
        name: "early_bays",
        story: "forms bays before the flood has ended, which seals inlets",
        right: "'O', is_ocean) {}",
        wrong: "'O', is_ocean) | sweep(&mut map, 'O', 'J', is_bay) {}",
    },
    Mistake {
        name: "island_peninsula",
        story: "takes an island of one cell for a peninsula",
        right: "water == 3",
        wrong: "water >= 3",
    },
    Mistake {
        name: "dry_lakes",
        story: "does not count lakes as water",
        right: "\"VOJE\"",
        wrong: "\"VOJ\"",
    },
    Mistake {
        name: "bays_need_land",
        story: "misses a bay that only other bays surround",
        right: "bays >= 2 && ocean <= 1",
        wrong: "bays >= 2 && land >= 1",
    },
    Mistake {
        name: "two_sweeps",
        story: "stops looking for peninsulas after two sweeps",
        right: "while sweep(&mut map, 'S', 'P', is_peninsula) {}",
        wrong: "for _ in 0..2 {\n        sweep(&mut map, 'S', 'P', is_peninsula);\n    }",
    },
    Mistake {
        name: "sticky_edge",
        story: "takes a cell of the last row for its own neighbour below",
        right: "at(y + 1, x)",
        wrong: "at(std::cmp::min(y + 1, map.len() - 1), x)",
    },
];

const LIFE: &[Mistake] = &[
    Mistake {
        name: "bounded_plane",
        story: "loses the cells that leave the input's range",
        right: "    next\n",
        wrong: "    next.retain(|cell| cell.0.abs() < 1 << 20 && cell.1.abs() < 1 << 20);\n    next\n",
    },
    Mistake {
        name: "short_integers",
        story: "keeps coordinates in 16 bits",
        right: "(read(), read())",
        wrong: "(read() as i16 as i32, read() as i16 as i32)",
    },
    Mistake {
        name: "sorted_input",
        story: "expects the input to be sorted",
        right: "        cells.sort();\n",
        wrong: "",
    },
    Mistake {
        name: "stale_cells",
        story: "keeps the last case's cells",
        right: "        cells.clear();\n",
        wrong: "",
    },
    Mistake {
        name: "silent_extinction",
        story: "prints nothing when every cell has died",
        right: "        output.push_str(&format!(\"{}\\n\"",
        wrong: "        if cells.is_empty() {\n            continue;\n        }\n        \
                output.push_str(&format!(\"{}\\n\"",
    },
    Mistake {
        name: "steady_population",
        story: "takes an unchanged population for a still life",
        right: "cells = step(&cells);",
        wrong: "let before = cells.len();\n            cells = step(&cells);\n            \
                if cells.len() == before {\n                break;\n            }",
    },
];

const TETRIS: &[Mistake] = &[
    Mistake {
        name: "left_wall",
        story: "never puts the piece against the left wall",
        right: "shift in 0..",
        wrong: "shift in 1..",
    },
    Mistake {
        name: "right_wall",
        story: "never puts the piece against the right wall",
        right: "counts.len() + 1 - width",
        wrong: "counts.len() - width",
    },
    Mistake {
        name: "two_rotations",
        story: "tries only two rotations",
        right: "for _ in 0..4",
        wrong: "for _ in 0..2",
    },
    Mistake {
        name: "two_columns",
        story: "looks at only the two shortest columns",
        right: "truncate(5)",
        wrong: "truncate(2)",
    },
    Mistake {
        name: "heights",
        story: "measures a column's height, holes and all",
        right: "(cell == b'#') as usize",
        wrong: "(cell == b'#' || *count > 0) as usize",
    },
    Mistake {
        name: "stale_counts",
        story: "keeps the last case's counts",
        right: "        counts.clear();\n",
        wrong: "",
    },
];
