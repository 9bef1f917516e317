//! The land and water problem: rows of `S` and `V` in, the same map and its labels out.

mod draw;
mod shapes;

use std::fmt;
use std::io::{Read, Write};

use gridwright_base::Control;
use gridwright_base::text::TextError;
use gridwright_base::words::Words;
use gridwright_grid::Stacker;
use gridwright_terrain::Class::{Bay, Coast, Lake, Mountain, Ocean, Peninsula};
use gridwright_terrain::{BitGrid, Rules, classify, letters};

use crate::case::{Case, Shape, Shrinker, Shrunk};
use crate::error::Error;

const WIDTH: usize = 48;
const HEIGHT: usize = 16;

pub fn solve(input: impl Read, out: &mut dyn Write, control: &Control) -> Result<(), Error> {
    let land = letters::read(input, letters::JUDGE, control)?;
    let (label, cells) =
        (|| classify(land.clone(), &Rules::default(), control), land.shape().cells());
    let mut classes = None;
    if land.shape().threads() > 1 {
        rayon::in_place_scope(|scope| {
            scope.spawn(|_| classes = Some(label()));
            echo(&land, out)
        })?;
    } else {
        echo(&land, out)?;
    }
    let classes = classes.unwrap_or_else(label)?;
    letters::write_classes(&classes, out)?;
    write!(out, "ANALIZUOTA:")?;
    let counts = classes.counts();
    for class in [Peninsula, Coast, Mountain, Ocean, Bay, Lake] {
        write!(out, " {}={}", char::from(class.letter()), counts[class])?;
    }
    Ok(writeln!(out, " VISO={cells}")?)
}

fn echo(land: &BitGrid, out: &mut dyn Write) -> std::io::Result<()> {
    letters::write_land(land, out)?;
    let (cells, dry) = (land.shape().cells(), land.count());
    writeln!(out, "NENUSTATYTA: S={dry} V={} VISO={cells}", cells - dry)
}

/// A map of the statement's size, true for land.
#[derive(Clone, PartialEq)]
pub struct TestCase([[bool; WIDTH]; HEIGHT]);

impl TestCase {
    fn from_fn(mut is_land: impl FnMut(usize, usize) -> bool) -> Self {
        Self(std::array::from_fn(|y| std::array::from_fn(|x| is_land(x, y))))
    }
}

impl fmt::Display for TestCase {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let letters = |row: [bool; WIDTH]| row.map(|is_land| if is_land { 'S' } else { 'V' });
        self.0.into_iter().try_for_each(|row| writeln!(f, "{}", String::from_iter(letters(row))))
    }
}

impl Case for TestCase {
    const CLOSING: Option<&str> = None;
    const CASES: [usize; 5] = [1; 5];
    const SHAPES: &[Shape<Self>] = shapes::ALL;

    fn read(words: &mut Words) -> Result<Option<Self>, TextError> {
        if words.peek()?.is_none() {
            return Ok(None);
        }
        let mut rows = Stacker::new(WIDTH);
        for row in 1..=HEIGHT {
            let row = words.require(&format!("row {row} of {HEIGHT}"))?;
            letters::read_row(row, letters::STRICT, &mut rows)?;
        }
        if let Some(extra) = words.read()? {
            return Err(extra.unexpected(&format!("the end of the input after {HEIGHT} rows")));
        }
        let land = rows.finish();
        Ok(Some(Self::from_fn(|x, y| land.get(x, y))))
    }

    fn simplify(shrinker: &mut Shrinker<Self>) -> Shrunk {
        shrinker.remove_runs(
            |_| WIDTH,
            |map, xs| {
                map.0.iter_mut().for_each(|row| row[xs.clone()].fill(false));
            },
        )?;
        shrinker.remove_runs(
            |_| WIDTH * HEIGHT,
            |map, cells| map.0.as_flattened_mut()[cells].fill(false),
        )
    }

    fn draw(&self, expected: &[&str], actual: &[&str]) -> Vec<String> {
        draw::difference(self, expected, actual)
    }
}
