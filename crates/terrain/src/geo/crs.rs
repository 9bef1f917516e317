//! Coordinate systems, as far as lengths and areas need them.

use proj4rs::Proj;
use proj4rs::adaptors::transform_xy;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Crs {
    /// The map does not say.
    #[default]
    Unknown,
    /// Longitude and latitude.
    Degrees {
        /// The ellipsoid's two radii, in metres.
        radii: (f64, f64),
        from_greenwich: bool,
    },
    /// A projection with an EPSG code.
    Projected(u16),
    /// A projection that keeps areas, with the metres in its unit.
    EqualArea(f64),
    /// Something that nothing can be measured in.
    Other,
}

/// The equatorial and polar radii of WGS 84, in metres.
pub const EARTH: (f64, f64) = (6_378_137.0, 6_356_752.314_245);

impl Crs {
    pub const WGS_84: Self = Self::Degrees { radii: EARTH, from_greenwich: true };

    pub fn from_epsg(code: u16) -> Option<Self> {
        if code == 4326 {
            return Some(Self::WGS_84);
        }
        let proj = Proj::from_epsg_code(code).ok()?;
        let (radii, from_greenwich) = (proj.ellipse_parameters(), proj.from_greenwich() == 0.0);
        Some(if proj.is_latlong() {
            Self::Degrees { radii, from_greenwich }
        } else {
            Self::Projected(code)
        })
    }
}

/// Finds coordinates on the ellipsoid.
pub struct Globe {
    radii: (f64, f64),
    /// A projection, and the longitudes and latitudes under it.
    projection: Option<Box<[Proj; 2]>>,
}

impl Globe {
    pub fn of(crs: Crs) -> Option<Self> {
        match crs {
            Crs::Degrees { radii, .. } => Some(Self { radii, projection: None }),
            Crs::Projected(code) => {
                let projected = Proj::from_epsg_code(code).ok()?;
                let (a, b) = projected.ellipse_parameters();
                let under = Proj::from_proj_string(&format!("+proj=longlat +a={a} +b={b}")).ok()?;
                // Web Mercator projects WGS 84's latitudes as if they were a sphere's.
                let radii = if (a, b) == (EARTH.0, EARTH.0) { EARTH } else { (a, b) };
                Some(Self { radii, projection: Some(Box::new([projected, under])) })
            }
            _ => None,
        }
    }

    /// A point in space, in metres from the centre.
    pub fn position(&self, (x, y): (f64, f64)) -> Option<[f64; 3]> {
        let (longitude, latitude) = match self.projection.as_deref() {
            Some([projected, under]) => transform_xy(projected, under, x, y).ok()?,
            None => (x.to_radians(), y.clamp(-90.0, 90.0).to_radians()),
        };
        let ((a, b), (sin, cos)) = (self.radii, latitude.sin_cos());
        let scale = (a * cos).hypot(b * sin);
        let from_axis = a * a * cos / scale;
        let position =
            [from_axis * longitude.cos(), from_axis * longitude.sin(), b * b * sin / scale];
        position.iter().all(|it| it.is_finite()).then_some(position)
    }
}

pub fn distance(a: [f64; 3], b: [f64; 3]) -> f64 {
    (a[0] - b[0]).hypot(a[1] - b[1]).hypot(a[2] - b[2])
}
