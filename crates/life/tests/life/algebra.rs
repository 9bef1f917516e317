//! The algebra against sets of cells.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, RandomState};

use fastrand::Rng;
use gridwright_life::{
    BigInt, BigUint, Bounds, Control, Error, FindOptions, Pattern, SetOperation, Symmetry,
};

use crate::naive::Cell;
use crate::random::{self, for_seeds, with_rule};
use crate::{ENGINES, advanced, pattern};

type Cells = BTreeSet<Cell>;

type Image = fn(Cell) -> Cell;

const IMAGES: [(Symmetry, Image); 8] = [
    (Symmetry::Identity, |(x, y)| (x, y)),
    (Symmetry::FlipX, |(x, y)| (-x, y)),
    (Symmetry::FlipY, |(x, y)| (x, -y)),
    (Symmetry::Rotate180, |(x, y)| (-x, -y)),
    (Symmetry::Transpose, |(x, y)| (y, x)),
    (Symmetry::Rotate90, |(x, y)| (-y, x)),
    (Symmetry::Rotate270, |(x, y)| (y, -x)),
    (Symmetry::AntiTranspose, |(x, y)| (-y, -x)),
];

fn control() -> Control {
    Control::default()
}

fn of(cells: &Cells) -> Pattern {
    Pattern::from_cells(cells.iter().copied()).unwrap()
}

/// Also checks that the pattern has the one form that its cells can have.
#[track_caller]
fn assert_holds(pattern: &Pattern, cells: impl IntoIterator<Item = Cell>) {
    let (cells, hasher) = (Cells::from_iter(cells), RandomState::new());
    assert_eq!(Cells::from_iter(pattern.cells().unwrap()), cells);
    assert_eq!((pattern, hasher.hash_one(pattern)), (&of(&cells), hasher.hash_one(of(&cells))));
    assert_eq!((pattern.is_empty(), pattern.population()), (cells.is_empty(), cells.len().into()));
}

/// Of any size, and often a whole number of leaves.
fn distance(rng: &mut Rng) -> i64 {
    let reach = 1 << [0, 3, 7, 20, 50][rng.usize(..5)];
    rng.i64(-reach..=reach) << [0, 0, 5][rng.usize(..3)]
}

fn moved(cells: &Cells, (dx, dy): Cell) -> Cells {
    cells.iter().map(|(x, y)| (x + dx, y + dy)).collect()
}

/// Soups, and copies of them that share squares.
fn any_cells(rng: &mut Rng) -> Cells {
    let mut cells = Cells::from_iter(random::scattered_soups(rng));
    for _ in 0..rng.u8(..4) {
        cells.extend(moved(&cells, (distance(rng), distance(rng))));
    }
    if rng.u8(..20) == 0 { Cells::new() } else { cells }
}

fn far() -> BigInt {
    BigInt::from(10).pow(30)
}

#[test]
fn set_operations_match_those_of_sets() {
    for_seeds(100, |rng| {
        let a = any_cells(rng);
        let b = if rng.bool() { any_cells(rng) } else { moved(&a, (distance(rng), 0)) };
        let (p, q) = (of(&a), of(&b));
        assert_holds(&(&p | &q), &a | &b);
        assert_holds(&(&p & &q), &a & &b);
        assert_holds(&(&p - &q), &a - &b);
        assert_holds(&(&p ^ &q), &a ^ &b);
        assert_holds(&(&(&p | &q) ^ &p), &b - &a);
        assert_eq!(p == q, a == b);
    });
}

#[test]
fn shifts_and_symmetries_move_each_cell() {
    for_seeds(100, |rng| {
        let (cells, (dx, dy)) = (any_cells(rng), (distance(rng), distance(rng)));
        let pattern = of(&cells);
        assert_holds(&pattern.shift(dx, dy, &control()).unwrap(), moved(&cells, (dx, dy)));
        let away = pattern.shift(far() + dx, -far(), &control()).unwrap();
        assert_holds(&away.shift(-far(), far() + dy, &control()).unwrap(), moved(&cells, (dx, dy)));
        for (symmetry, image) in IMAGES {
            assert_holds(
                &pattern.transform(symmetry, &control()).unwrap(),
                cells.iter().copied().map(image),
            );
        }
    });
    assert!(Symmetry::all().eq(IMAGES.map(|(symmetry, _)| symmetry)));
    assert_eq!(
        [-90, 450, 45].map(Symmetry::rotation),
        [Some(Symmetry::Rotate270), Some(Symmetry::Rotate90), None]
    );
}

#[test]
fn crop_get_and_set_match_a_set() {
    for_seeds(100, |rng| {
        let mut cells = any_cells(rng);
        let mut pattern = of(&cells);
        for _ in 0..20 {
            let (x, y) = (distance(rng), distance(rng));
            let (width, height) = (2 * distance(rng).abs(), 2 * distance(rng).abs());
            let inside =
                |cell: &Cell| (x..x + width).contains(&cell.0) && (y..y + height).contains(&cell.1);
            let window = Bounds::new(x, y, width as u64, height as u64);
            assert_holds(
                &pattern.crop(&window, &control()).unwrap(),
                cells.iter().copied().filter(inside),
            );

            let (x, y) = rng.choice(&cells).copied().filter(|_| rng.bool()).unwrap_or((x, y));
            assert_eq!(pattern.get(x, y), u8::from(cells.contains(&(x, y))));
            let state = rng.u8(..2);
            pattern.set(x, y, state).unwrap();
            _ = if state == 1 { cells.insert((x, y)) } else { cells.remove(&(x, y)) };
        }
        assert_holds(&pattern, cells);
    });
}

fn within(distance: i64, (x, y): Cell) -> impl Iterator<Item = Cell> {
    (-distance..=distance)
        .flat_map(move |dy| (-distance..=distance).map(move |dx| (x + dx, y + dy)))
}

#[test]
fn components_match_a_flood_fill() {
    for_seeds(40, |rng| {
        let distance = [1, 1, 2, 5, 32][rng.usize(..5)];
        let mut left = any_cells(rng);
        left.retain(|_| rng.i64(0..distance * distance) == 0);
        let whole = of(&left);
        let found = whole.components(distance as u32, &control()).unwrap();
        for component in &found {
            let mut flooded = vec![*left.iter().min_by_key(|(x, y)| (y, x)).unwrap()];
            left.remove(&flooded[0]);
            let mut done = 0;
            while let Some(&cell) = flooded.get(done) {
                flooded.extend(within(distance, cell).filter(|near| left.remove(near)));
                done += 1;
            }
            assert_holds(component, flooded);
        }
        assert!(left.is_empty());
        let away = |pattern: &Pattern| pattern.shift(-far(), far(), &control()).unwrap();
        assert!(
            away(&whole)
                .components(distance as u32, &control())
                .unwrap()
                .into_iter()
                .eq(found.iter().map(away))
        );
    });
}

/// The corners of the copies of `figure` in a dead ring, as `(y, x)`.
fn naive_find(cells: &Cells, figure: &Cells) -> BTreeSet<Cell> {
    let corner = figure.iter().fold((i64::MAX, i64::MAX), |(a, b), &(x, y)| (a.min(x), b.min(y)));
    let (first, ring) = (
        figure.first().unwrap(),
        Cells::from_iter(figure.iter().flat_map(|&cell| within(1, cell))),
    );
    let offsets = cells.iter().map(|(x, y)| (x - first.0, y - first.1));
    let fits = |&(dx, dy): &Cell| {
        ring.iter().all(|&(x, y)| cells.contains(&(x + dx, y + dy)) == figure.contains(&(x, y)))
    };
    offsets.filter(fits).map(|(dx, dy)| (corner.1 + dy, corner.0 + dx)).collect()
}

#[test]
fn find_matches_a_test_at_every_place() {
    for_seeds(60, |rng| {
        let [width, height] = [(); 2].map(|()| [2, 4, 31, 70][rng.usize(..4)]);
        let figure = Cells::from_iter(
            (0..rng.u8(1..12)).map(|_| (rng.i64(0..width) - 7, rng.i64(0..height))),
        );
        let mut cells = any_cells(rng);
        for _ in 0..12 {
            let image = Cells::from_iter(
                figure.iter().copied().map(IMAGES[rng.usize(..16).saturating_sub(8)].1),
            );
            let mut copy = moved(&image, (distance(rng), distance(rng)));
            // Some are spoilt by a missing or a touching cell.
            let flaw = within(1, *rng.choice(&copy).unwrap()).nth(rng.usize(..20));
            copy = &copy ^ &Cells::from_iter(flaw);
            cells.extend(copy);
        }
        let any_orientation = rng.bool();
        let images = IMAGES.map(|(_, image)| Cells::from_iter(figure.iter().copied().map(image)));
        let expected: BTreeSet<_> = images[..if any_orientation { 8 } else { 1 }]
            .iter()
            .flat_map(|image| naive_find(&cells, image))
            .collect();
        let found = of(&cells)
            .find(&of(&figure), FindOptions { any_orientation, any_phase: false }, &control())
            .unwrap();
        let mut places = Vec::from_iter(
            found.iter().map(|at| ((&at.y).try_into().unwrap(), (&at.x).try_into().unwrap())),
        );
        assert!(
            found.iter().zip(&places).all(|(at, place)| naive_find(
                &cells,
                &images[at.symmetry as usize]
            )
            .contains(place))
        );
        places.dedup();
        assert_eq!(places, Vec::from_iter(expected));
    });
}

#[test]
fn find_tells_the_phase_and_orientation() {
    let (glider, any) =
        (pattern("bo$2bo$3o!"), FindOptions { any_orientation: true, any_phase: true });
    for (phase, (symmetry, _)) in (0..4).flat_map(|phase| IMAGES.map(|image| (phase, image))) {
        let form = |phase, symmetry| {
            advanced(&glider, ENGINES[0], &[phase]).transform(symmetry, &control()).unwrap()
        };
        let placed = form(phase, symmetry).shift(far(), -5, &control()).unwrap();
        let [found] = &placed.find(&glider, any, &control()).unwrap()[..] else {
            panic!("{placed:?}")
        };
        let (rebuilt, at) = (form(found.phase, found.symmetry), placed.bounds().unwrap());
        let corner = rebuilt.bounds().unwrap();
        assert_eq!((&found.x, &found.y), (&at.x, &at.y));
        assert_eq!(rebuilt.shift(at.x - corner.x, at.y - corner.y, &control()).unwrap(), placed);
    }
    let refusal = |figure| glider.find(&pattern(figure), any, &control()).unwrap_err().to_string();
    assert!(refusal(crate::fate::GOSPER_GUN).contains("does not repeat"));
    assert!(refusal("b!").contains("empty"));
}

#[test]
fn a_pattern_of_10_to_the_29_cells_is_never_spelled_out() {
    let mut gun = pattern(crate::fate::GOSPER_GUN);
    gun.advance_with(&(BigUint::from(10u8).pow(29) * 30u8), &control()).unwrap();
    let turned = gun
        .transform(Symmetry::Rotate90, &control())
        .unwrap()
        .shift(-12_345, 77, &control())
        .unwrap();
    assert_eq!((&gun | &turned).population(), gun.population() * 2u8);
    let back = turned
        .shift(12_345, -77, &control())
        .unwrap()
        .transform(Symmetry::Rotate270, &control())
        .unwrap();
    assert!(back == gun && (&back ^ &gun).is_empty());
    assert_eq!(
        gun.crop(&Bounds::new(0, 0, 36, 9), &control()).unwrap(),
        pattern(crate::fate::GOSPER_GUN)
    );
    assert_eq!(gun.find(&pattern("xs4_33"), FindOptions::default(), &control()).unwrap().len(), 2);
    assert!(matches!(gun.components(1, &control()), Err(Error::Stopped(_))));
}

#[test]
fn equality_is_of_cells_and_rule() {
    let block = pattern("#N Block\n2o$2o!");
    assert_eq!(advanced(&block, ENGINES[1], &[1000]), pattern("xs4_33"));
    let in_highlife = block.clone().with_rule("HighLife".parse().unwrap()).unwrap();
    assert_ne!(block, in_highlife);
    let union = |a: &Pattern, b| a.combine(b, SetOperation::Union, &control());
    assert!(matches!(union(&block, &in_highlife), Err(Error::DifferentRules(_))));

    let [even, odd] = [0, 1]
        .map(|generation| pattern(&format!("#CXRLE Gen={generation}\nx=1,y=1,rule=B0/S\no!")));
    assert_ne!(even, odd);
    assert!(matches!(union(&even, &odd), Err(Error::DifferentBackgrounds)));
}

#[test]
fn a_bounded_grid_turns_about_its_middle_and_keeps_its_cells_inside() {
    let corner = with_rule(&[(-2, -2)], "Life:T4,4");
    assert_eq!(
        corner.transform(Symmetry::Rotate90, &control()).unwrap().cells().unwrap(),
        [(1, -2)]
    );
    let mut corner = with_rule(&[(-2, -2)], "Life:T4,5");
    assert_eq!(
        corner.transform(Symmetry::Rotate180, &control()).unwrap().cells().unwrap(),
        [(1, 2)]
    );
    assert!(matches!(corner.shift(-1, 0, &control()), Err(Error::OffGrid { .. })));
    assert!(matches!(corner.set(2, 0, 1), Err(Error::OffGrid { .. })));
    assert!(
        corner.set(0, 0, 2).is_err()
            && corner.shift(BigInt::from(1) << 1024, 0, &control()).is_err()
    );
}

#[test]
fn large_patterns_that_are_made_apart_are_equal_only_if_their_cells_are() {
    let made =
        |step: i64| Pattern::from_cells((0..200).map(|at| (at * 40, at * step % 97))).unwrap();
    let (first, other) = (made(3), made(5));
    let mut file = Vec::new();
    first.write(&mut file, gridwright_life::Format::Macrocell).unwrap();
    let read: Pattern = String::from_utf8(file).unwrap().parse().unwrap();
    assert_eq!((&read, &made(3)), (&first, &first));
    assert_ne!(read, other);
    let cells = first.cells().unwrap();
    drop((first, read));
    assert_eq!(made(3).cells().unwrap(), cells);
}
