//! The narrowest crossing between the two banks of a strait, among all corners of their cells.

use super::mesh::Mesh;
use super::shore::Shores;
use super::surface::Corner;
use super::vector::Vector;

/// Crossings that differ by less are equally narrow.
const TIE: f64 = 1e-4;

struct Bank {
    corners: Vec<usize>,
    /// The length of the path to each corner.
    along: Vec<f64>,
}

impl Bank {
    fn of(mesh: &Mesh, sides: &[usize]) -> Self {
        let Shores { surface, points, .. } = mesh.shores;
        let corners = Vec::from_iter(sides.iter().flat_map(|&side| mesh.shore(side)));
        let (mut along, mut total) = (vec![0.0], 0.0);
        along.extend(corners.array_windows().map(|&[from, to]| {
            total += surface.distance(points[from], points[to]);
            total
        }));
        Self { corners, along }
    }

    fn sample(&self) -> impl Iterator<Item = usize> {
        self.corners.iter().copied().step_by(self.corners.len().isqrt().max(1))
    }

    /// The first corner after `index` that may be `distance` from it.
    fn skip(&self, index: usize, distance: f64) -> usize {
        index + 1 + self.along[index + 1..].partition_point(|&it| it < self.along[index] + distance)
    }
}

/// The ends of the shortest line between two banks. Of many, as in a canal, the middle one.
pub fn narrowest(mesh: &Mesh, banks: [&[usize]; 2]) -> Option<[Corner; 2]> {
    let Shores { surface, points, corners, .. } = mesh.shores;
    let [one, other] = banks.map(|sides| Bank::of(mesh, sides));
    let width = |from: usize, to: usize| surface.distance(points[from], points[to]);
    let guesses = one.sample().flat_map(|from| other.sample().map(move |to| width(from, to)));
    let (mut least, mut ties) = (guesses.fold(f64::INFINITY, f64::min), Vec::new());
    // Two corners that are too far apart rule out half of the excess along each bank.
    let mut index = 0;
    while let Some(&from) = one.corners.get(index) {
        let (mut across, mut ruled_out) = (0, f64::INFINITY);
        while let Some(&to) = other.corners.get(across) {
            let width = width(from, to);
            let excess = width - least - TIE;
            if excess < 0.0 {
                ties.push((width, [from, to]));
                least = least.min(width);
            }
            across = other.skip(across, excess / 2.0);
            ruled_out = ruled_out.min(excess / 2.0);
        }
        index = one.skip(index, ruled_out);
    }
    ties.retain(|&(width, _)| width < least + TIE);
    let origin = points[ties.first()?.1[0]];
    let middle = |[from, to]: [usize; 2]| {
        surface.way(origin, points[from]) + surface.way(origin, points[to])
    };
    let sum = ties.iter().fold(Vector::default(), |sum, &(_, ends)| sum + middle(ends));
    let off_centre = |ends| (middle(ends) - sum * (ties.len() as f64).recip()).length();
    let (_, ends) = ties.iter().min_by(|a, b| off_centre(a.1).total_cmp(&off_centre(b.1)))?;
    Some(ends.map(|corner| corners[corner]))
}
