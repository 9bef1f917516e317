//! Flights against the tile engine, on ships that are aimed to graze, cross and hit things.

use fastrand::Rng;
use gridwright_base::Control;

use super::Streams;
use crate::automaton::Automaton;
use crate::hashlife::{HashLife, Stepper};
use crate::{Engine, Pattern, Rule, Symmetry, Universe};

type Cell = (i64, i64);

const SHIPS: [&str; 5] = [
    "bo$2bo$3o!",
    "bo$2bo$3o!",
    "bo2bo$o$o3bo$4o!",
    "3bo$bo3bo$o$o4bo$5o!",
    "3b2o$bo4bo$o$o5bo$6o!",
];
const RULES: [&str; 4] = ["B3/S23", "B3/S23", "B36/S23", "B3/S2-i34q"];

/// A ship in any phase and direction, and the cells that it moves in four generations of Life.
fn ship(rng: &mut Rng) -> (Vec<Cell>, Cell) {
    let turn = rng.choice(Vec::from_iter(Symmetry::all())).unwrap();
    let ship: Pattern = rng.choice(SHIPS).unwrap().parse().unwrap();
    let mut ship = ship.transform(turn, &Control::default()).unwrap();
    ship.advance(rng.u64(..4)).unwrap();
    let cells = ship.cells().unwrap();
    ship.advance(4).unwrap();
    let (x, y) = ship.cells().unwrap()[0];
    let velocity = (x - cells[0].0, y - cells[0].1);
    (cells, velocity)
}

/// A few meetings, each of convoys that reach about one place at about one time.
fn traffic(rng: &mut Rng, generations: i64) -> Vec<Cell> {
    let mut cells = Vec::new();
    for _ in 0..rng.u8(1..5) {
        let [x, y] = [(); 2].map(|()| rng.i64(-1500..1500));
        let periods = rng.i64(0..generations / 4);
        if rng.u8(..3) == 0 {
            let soup = (0..36).filter(|_| rng.bool());
            cells.extend(soup.map(|at| (x + at % 6, y + at / 6)));
        }
        for _ in 0..rng.u8(1..4) {
            let (ship, (dx, dy)) = ship(rng);
            let [x, y] = [x, y].map(|at| at + rng.i64(-10..=10));
            let mut lead = periods;
            for _ in 0..rng.u8(1..6) {
                let (x, y) = (x - lead * dx + rng.i64(-1..=1), y - lead * dy);
                cells.extend(ship.iter().map(|cell| (x + cell.0, y + cell.1)));
                lead += rng.i64(4..40);
            }
        }
    }
    cells
}

#[test]
fn a_flight_ends_as_the_tiles_do() {
    let (control, mut lifted) = (Control::default(), 0);
    for seed in 0..400 {
        let rng = &mut Rng::with_seed(seed);
        let rule: Rule = rng.choice(RULES).unwrap().parse().unwrap();
        let generations = 16 * rng.u64(1..300);
        let start = Pattern::from_cells(traffic(rng, generations as i64)).unwrap();
        let start = start.with_rule(rule).unwrap();

        let (mut store, automaton) = (HashLife::new(&rule), Automaton::new(&rule));
        store.load(&start.cells, &control).unwrap();
        let streams = &mut Streams { exponent: rng.u16(7..10), ..Streams::default() };
        let mut stepper = Stepper::new(&mut store, &automaton, &|_| false, &control);
        lifted += stepper.find_ships(streams, &mut Default::default()).unwrap().len();
        let generations = stepper.fly(generations, 1e9, streams).unwrap().effort.flown;
        assert!(generations > 0);

        let mut tiles = Universe::new(start.clone()).with_engine(Engine::Tiles);
        tiles.advance(&generations.into(), &control).unwrap();
        let flown = Pattern { cells: store.to_layers(&control).unwrap(), ..start };
        assert!(flown == tiles.into_pattern(), "seed {seed}");
    }
    assert!(lifted > 1000, "only {lifted} ships were in open space");
}

#[test]
fn a_flight_that_is_given_up_leaves_the_pattern_as_it_was() {
    let (control, rule) = (Control::default(), Rule::default());
    let start = Pattern::from_cells(traffic(&mut Rng::with_seed(1), 1 << 16)).unwrap();
    let (mut store, automaton) = (HashLife::new(&rule), Automaton::new(&rule));
    store.load(&start.cells, &control).unwrap();
    let gives_up = |effort: crate::hashlife::Effort| effort.work.cost(1.0) > 1e5;
    let stepper = Stepper::new(&mut store, &automaton, &gives_up, &control);
    assert!(!stepper.fly(1 << 16, 1e9, &mut Streams::default()).unwrap().finished);
    store.keep_only_pattern();
    assert!(Pattern { cells: store.to_layers(&control).unwrap(), ..start.clone() } == start);
}
