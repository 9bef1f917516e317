//! Inputs that take far more memory than their size suggests.

use std::fs::{File, Permissions};
use std::io::{BufWriter, Result, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;

use fastrand::Rng;

use crate::run::GRIDWRIGHT;

const TILE_SIZE: usize = 1024;

type Maker = fn(&mut dyn Write) -> Result<()>;

const INPUTS: &[(&str, Maker)] = &[
    ("fans.in", fans),
    ("noise.txt", |out| letters(out, 4096, 2048, *b"SV")),
    ("wide.in", |out| (0..2).try_for_each(|_| board(out, 2, 6_000_000))),
    ("max.in", |out| board(out, 50, 100_000).and_then(|()| writeln!(out, "0 0 0"))),
    ("wide.txt", |out| letters(out, 3_000_000, 3, *b".#")),
    // The peak of a child counts as its parent's, so this one has to be the smaller.
    ("./solve", |out| {
        writeln!(out, "#!/bin/sh\nexec '{GRIDWRIGHT}' --threads 1 contest solve continents")
    }),
    ("blinkers.lif", blinkers),
    ("soup.rle", soup),
    ("line.mc", line),
    ("checker.pbm", |out| bitmap(out, |x, y| (x + y) % 2 == 0)),
    ("holes.pbm", |out| bitmap(out, |x, y| x.min(y) > 1 && (x % 2 == 1 || y % 4 != 0))),
    ("snake.pbm", |out| bitmap(out, |x, y| x % 2 == 0 || y == [1, TILE_SIZE - 1][x / 2 % 2])),
];

/// Writes the inputs that `command` names.
pub fn write_for(command: &str, folder: &Path) {
    for (name, make) in INPUTS.iter().filter(|(name, _)| command.split(' ').any(|it| it == *name)) {
        let file = File::create(folder.join(name)).unwrap();
        file.set_permissions(Permissions::from_mode(0o755)).unwrap();
        let mut out = BufWriter::new(file);
        make(&mut out).and_then(|()| out.flush()).unwrap();
        if name.ends_with(".pbm") {
            let place = "0.01\n0\n0\n-0.01\n10\n50\n";
            std::fs::write(folder.join(name).with_extension("wld"), place).unwrap();
        }
    }
}

/// Contest cases whose answers are 85 times as long as they are.
fn fans(out: &mut dyn Write) -> Result<()> {
    for cells in [1000, 3000, 1000, 3000, 1000, 3000] {
        writeln!(out, "{cells}")?;
        (0..cells).try_for_each(|column| writeln!(out, "-1000000 {column}"))?;
        writeln!(out, "63")?;
    }
    Ok(())
}

fn letters(out: &mut dyn Write, width: usize, height: usize, pair: [u8; 2]) -> Result<()> {
    let mut rng = Rng::with_seed(1);
    for _ in 0..height {
        (0..width).try_for_each(|_| out.write_all(&[pair[usize::from(rng.u8(..) > 100)]]))?;
        writeln!(out)?;
    }
    Ok(())
}

fn board(out: &mut dyn Write, rows: usize, columns: usize) -> Result<()> {
    writeln!(out, "{rows} {columns} 1")?;
    letters(out, columns, rows, *b"..")
}

/// So far apart that each has its own branch of a quadtree.
fn blinkers(out: &mut dyn Write) -> Result<()> {
    let mut rng = Rng::with_seed(1);
    writeln!(out, "#Life 1.06")?;
    (0..6000).try_for_each(|_| {
        let (x, y) = (rng.i64(0..1 << 50), rng.i64(0..1 << 50));
        (x..x + 3).try_for_each(|x| writeln!(out, "{x} {y}"))
    })
}

fn soup(out: &mut dyn Write) -> Result<()> {
    for _ in 0..1000 {
        letters(out, 1000, 1, *b"bo")?;
        write!(out, "$")?;
    }
    write!(out, "!")
}

/// A few nodes that stand for one row of millions of cells.
fn line(out: &mut dyn Write) -> Result<()> {
    writeln!(out, "[M2]\n*$")?;
    (4..=24).try_for_each(|level| writeln!(out, "{level} {0} {0} 0 0", level - 3))
}

fn bitmap(out: &mut dyn Write, is_set: fn(usize, usize) -> bool) -> Result<()> {
    writeln!(out, "P1 {TILE_SIZE} {TILE_SIZE}")?;
    (0..TILE_SIZE * TILE_SIZE)
        .try_for_each(|at| write!(out, "{} ", u8::from(is_set(at % TILE_SIZE, at / TILE_SIZE))))
}
