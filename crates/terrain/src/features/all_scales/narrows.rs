//! The narrowest crossing between the two banks of a strait, among all corners of their cells.

use gridwright_raster::Vector;

use super::mesh::Mesh;
use super::shore::Shores;
use super::surface::Corner;

/// Crossings that differ by less are equally narrow.
const TIE: f64 = 1e-4;

/// A stretch of a bank, within a ball round its middle corner.
struct Stretch<'a> {
    corners: &'a [usize],
    centre: Vector,
    radius: f64,
    halves: Option<Box<[Self; 2]>>,
}

impl<'a> Stretch<'a> {
    fn of(corners: &'a [usize], shores: &Shores) -> Option<Self> {
        const MAX_UNDIVIDED: usize = 6;
        let (first, second) = corners.split_at(corners.len() / 2);
        let centre = shores.points[*second.first()?];
        let distances =
            corners.iter().map(|&it| shores.surface.distance(centre, shores.points[it]));
        let halves = match corners.len() > MAX_UNDIVIDED {
            true => Some(Box::new([Self::of(first, shores)?, Self::of(second, shores)?])),
            false => None,
        };
        Some(Self { corners, centre, radius: distances.fold(0.0, f64::max), halves })
    }
}

/// The ends of the shortest line between two banks. Of many, as in a canal, the middle one.
pub fn narrowest(mesh: &Mesh, banks: [&[usize]; 2]) -> Option<[Corner; 2]> {
    let Shores { surface, points, corners, .. } = mesh.shores;
    let banks = banks.map(|sides| Vec::from_iter(sides.iter().flat_map(|&side| mesh.shore(side))));
    let whole = [Stretch::of(&banks[0], mesh.shores)?, Stretch::of(&banks[1], mesh.shores)?];
    let (mut least, mut ties, mut pending) = (f64::INFINITY, Vec::new(), vec![whole.each_ref()]);
    while let Some([one, other]) = pending.pop() {
        let apart = surface.distance(one.centre, other.centre);
        least = least.min(apart);
        if apart - one.radius - other.radius >= least + TIE {
            continue;
        }
        match (one.halves.as_deref(), other.halves.as_deref()) {
            (Some(halves), others) if others.is_none() || one.radius > other.radius => {
                pending.extend(halves.iter().map(|half| [half, other]));
            }
            (_, Some(halves)) => pending.extend(halves.iter().map(|half| [one, half])),
            _ => {
                for &from in one.corners {
                    for &to in other.corners {
                        let width = surface.distance(points[from], points[to]);
                        least = least.min(width);
                        ties.extend((width < least + TIE).then_some((width, [from, to])));
                    }
                }
            }
        }
    }
    ties.retain(|&(width, _)| width < least + TIE);
    let origin = points[ties.first()?.1[0]];
    let middle = |[from, to]: [usize; 2]| {
        surface.way(origin, points[from]) + surface.way(origin, points[to])
    };
    let sum = ties.iter().fold(Vector::default(), |sum, &(_, ends)| sum + middle(ends));
    let off_centre = |ends| (middle(ends) - sum * (ties.len() as f64).recip()).length();
    // The jitter in the widths decides between two that are as near the middle.
    let ranks = ties.iter().map(|&(width, ends)| (off_centre(ends) + width, ends));
    let (_, ends) = ranks.min_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(ends.map(|corner| corners[corner]))
}
