//! The system that keys stand for, as GDAL reads them.

use super::{
    CITATION, GEOGRAPHIC, GEOGRAPHIC_CITATION, GEOGRAPHIC_CODE, GeoKeys, MODEL, PROJECTED,
    PROJECTED_CITATION, PROJECTED_CODE, WKT_MARK,
};
use crate::Ellipsoid;
use crate::geo::crs::Definition;
use crate::geo::crs::user_defined::{DEGREE, Geographic};
use crate::geo::crs::wkt::Node;

const DATUM: u16 = 2050;
const ANGULAR_UNIT: u16 = 2054;
const ANGULAR_UNIT_SIZE: u16 = 2055;
const ELLIPSOID: u16 = 2056;
const EQUATORIAL_RADIUS: u16 = 2057;
const POLAR_RADIUS: u16 = 2058;
const INVERSE_FLATTENING: u16 = 2059;
const PRIME_MERIDIAN: u16 = 2061;
const TO_WGS_84: u16 = 2062;
const PROJECTION_CODE: u16 = 3074;
const METHOD: u16 = 3075;
const LINEAR_UNIT: u16 = 3076;
const LINEAR_UNIT_SIZE: u16 = 3077;

/// Each parameter has several keys, for the several kinds of origin, and writers mix them.
const FIRST_PARALLEL: &[u16] = &[3078];
const SECOND_PARALLEL: &[u16] = &[3079];
const LONGITUDE: &[u16] = &[3095, 3080, 3084, 3088];
const LATITUDE: &[u16] = &[3081, 3085, 3089];
const EASTING: &[u16] = &[3082, 3086, 3090];
const NORTHING: &[u16] = &[3083, 3087, 3091];
const SCALE: &[u16] = &[3092, 3093];
const AZIMUTH: &[u16] = &[3094];
const GRID_ANGLE: &[u16] = &[3096, 3094];

/// The metres in each of the EPSG's linear units.
#[rustfmt::skip]
const LINEAR_UNITS: &[(u16, f64)] = &[
    (9001, 1.0), (9002, 0.304_8), (9003, 0.304_800_609_601_22),
    (9005, 0.304_797_265_4), (9014, 1.828_8), (9030, 1852.0),
    (9031, 1.000_013_596_5), (9033, 20.116_840_233_68), (9034, 0.201_168_402_336_8),
    (9035, 1_609.347_218_694_4), (9036, 1000.0), (9037, 0.914_391_796_2),
    (9038, 20.116_619_516_4), (9039, 0.201_166_195_164), (9040, 0.914_398_414_616_03),
    (9041, 0.304_799_471_538_68), (9042, 20.116_765_121_553), (9043, 0.201_167_651_215_53),
    (9050, 0.914_399_2), (9051, 0.304_799_733_333_33), (9052, 20.116_782_4),
    (9053, 0.201_167_824), (9060, 0.914_399_204_289_81), (9061, 0.304_799_734_763_27),
    (9062, 20.116_782_494_376), (9063, 0.201_167_824_943_76), (9070, 0.304_800_833_333_33),
    (9080, 0.304_799_510_248_15), (9081, 0.304_798_41), (9082, 0.304_799_6),
    (9083, 0.304_799_5), (9084, 0.914_398_530_744_44), (9085, 0.914_395_23),
    (9086, 0.914_398_8), (9087, 0.914_398_5), (9093, 1_609.344),
    (9094, 0.304_799_710_181_51), (9095, 0.304_800_749_1), (9096, 0.914_4),
    (9097, 20.116_8), (9098, 0.201_168), (9099, 0.914_398),
    (9300, 0.304_799_333_333_33), (9301, 20.116_756), (9302, 0.201_167_56),
];

impl GeoKeys {
    /// The system that the keys speak of, if they speak of any.
    pub(in crate::geo::crs) fn definition(&self) -> Option<Definition> {
        let citations =
            [PROJECTED_CITATION, CITATION, GEOGRAPHIC_CITATION].map(|key| self.text(key));
        let mut citations = citations.into_iter().flatten();
        let by_text =
            || citations.clone().find_map(|it| Definition::of_wkt(it.split_once(WKT_MARK)?.1));
        let is_projected =
            self.values.contains_key(&PROJECTED_CODE) || self.short(METHOD).is_some();
        let understood = match self.short(MODEL) {
            Some(GEOGRAPHIC) => self.geographic(),
            model if model == Some(PROJECTED) || is_projected => {
                let by_text = || by_text().filter(|it| it.model.is_some());
                self.listed_projection().or_else(by_text).or_else(|| self.own_projection())
            }
            _ => by_text().or_else(|| self.code(GEOGRAPHIC_CODE).and_then(|_| self.geographic())),
        };
        let understood = understood.or_else(by_text);
        let code = self.code(if is_projected { PROJECTED_CODE } else { GEOGRAPHIC_CODE });
        let name = citations.next().or(self.short(MODEL).or(code).map(|_| "unnamed"));
        understood.or(name.map(|name| Definition { epsg: code, ..Definition::unknown(name) }))
    }

    fn geographic(&self) -> Option<Definition> {
        let Some(listed) = self.code(GEOGRAPHIC_CODE).and_then(Definition::of_epsg) else {
            return self.base()?.definition();
        };
        // The keys' unit counts only against a system that is not in degrees.
        let usual = listed.model.as_ref().and_then(|model| model.degrees_per_unit()).unwrap_or(1.0);
        match self
            .radians()
            .filter(|unit| usual != 1.0 && (unit / DEGREE / usual - 1.0).abs() > 1e-6)
        {
            Some(unit) => Geographic { unit, ..self.base()? }.definition(),
            None => Some(listed),
        }
    }

    fn radians(&self) -> Option<f64> {
        Some(match self.code(ANGULAR_UNIT) {
            Some(9101) => 1.0,
            Some(9103) => DEGREE / 60.0,
            Some(9104) => DEGREE / 3600.0,
            Some(9105 | 9106) => DEGREE * 0.9,
            Some(_) => DEGREE,
            None => self.double(ANGULAR_UNIT_SIZE)?,
        })
    }

    /// The longitudes and latitudes under the system.
    fn base(&self) -> Option<Geographic> {
        if let Some(listed) = self.code(GEOGRAPHIC_CODE).and_then(Geographic::of_epsg) {
            return Some(listed);
        }
        // The older datums have a system whose code is 2000 less, and the older ellipsoids 3000 less.
        let like = |key, codes: std::ops::Range<u16>, less| {
            Geographic::of_epsg(self.code(key).filter(|code| codes.contains(code))? - less)
        };
        let spelled_out = || {
            let a = self.double(EQUATORIAL_RADIUS)?;
            let flattened = Ellipsoid::flattened(a, self.double(INVERSE_FLATTENING).unwrap_or(0.0));
            Some(Geographic::on(
                self.double(POLAR_RADIUS).map_or(flattened, |b| Ellipsoid { a, b }),
            ))
        };
        let base = like(DATUM, 6000..7000, 2000).or_else(spelled_out);
        let base = base.or_else(|| like(ELLIPSOID, 7001..7056, 3000));
        let base = base.unwrap_or(Geographic::on(Ellipsoid::WGS_84));
        let unit = self.radians().unwrap_or(DEGREE);
        let meridian = self.double(PRIME_MERIDIAN).map(|longitude| longitude * (unit / DEGREE));
        let shift = self.doubles(TO_WGS_84).map(Vec::from).or(base.shift);
        Some(Geographic {
            unit,
            prime_meridian: meridian.unwrap_or(base.prime_meridian),
            shift,
            ..base
        })
    }

    fn metres(&self) -> Option<f64> {
        let listed = LINEAR_UNITS.iter().find(|unit| Some(unit.0) == self.code(LINEAR_UNIT));
        listed.map(|&(_, metres)| metres).or(self.double(LINEAR_UNIT_SIZE))
    }

    fn name(&self) -> &str {
        self.text(CITATION).or(self.text(PROJECTED_CITATION)).unwrap_or("unnamed")
    }

    /// The system with the keys' code, in the keys' unit if that is another.
    fn listed_projection(&self) -> Option<Definition> {
        let code = self.code(PROJECTED_CODE)?;
        let listed = Definition::of_epsg(code)?;
        let usual = listed.model.as_ref().map(|model| model.metres_per_unit());
        let differs = |metres: &f64| usual.is_some_and(|usual| (metres / usual - 1.0).abs() > 1e-8);
        let Some(metres) = self.metres().filter(differs) else { return Some(listed) };
        let proj = Node::parse(&listed.wkt)?.to_proj()?;
        let is_unit = |word: &&str| word.starts_with("+units=") || word.starts_with("+to_meter=");
        let proj = Vec::from_iter(proj.split_whitespace().filter(|word| !is_unit(word))).join(" ");
        Geographic::of_epsg(code)?.with_proj(
            &listed.name,
            &format!("{proj} +to_meter={metres}"),
            metres,
        )
    }

    fn own_projection(&self) -> Option<Definition> {
        let metres = self.metres().or(self.code(LINEAR_UNIT).is_none().then_some(1.0))?;
        let method = match self.code(PROJECTION_CODE) {
            Some(code @ 16001..=16060) => format!("+proj=utm +zone={}", code - 16000),
            Some(code @ 16101..=16160) => format!("+proj=utm +zone={} +south", code - 16100),
            _ => self.method(metres)?,
        };
        self.base()?.projected(self.name(), &method, metres)
    }

    /// The projection as a PROJ string. GDAL writes its angles in degrees, whatever the unit.
    fn method(&self, metres: f64) -> Option<String> {
        let find = |keys: &[u16]| keys.iter().find_map(|&key| self.double(key));
        let origin = [("lon_0", LONGITUDE), ("lat_0", LATITUDE), ("k_0", SCALE)];
        let [lon, lat, scale] = origin;
        let conic = [lon, lat, ("lat_1", FIRST_PARALLEL), ("lat_2", SECOND_PARALLEL)];
        let cylinder = [lon, lat, ("lat_ts", FIRST_PARALLEL), scale];
        let oblique = [("lonc", LONGITUDE), lat, scale, ("alpha", AZIMUTH), ("gamma", GRID_ANGLE)];
        let is_swiss = find(AZIMUTH) == Some(90.0) && find(GRID_ANGLE) == Some(90.0);
        let pole = if find(LATITUDE) < Some(0.0) { "stere +lat_0=-90" } else { "stere +lat_0=90" };
        let (name, parameters): (_, &[_]) = match self.short(METHOD)? {
            1 => ("tmerc", &origin),
            3 => ("omerc +no_uoff", &oblique),
            7 if find(FIRST_PARALLEL).is_some() => ("merc", &[lon, ("lat_ts", FIRST_PARALLEL)]),
            7 if find(LATITUDE).is_some_and(|it| it != 0.0) => {
                ("merc", &[lon, ("lat_ts", LATITUDE)])
            }
            7 => ("merc", &[lon, scale]),
            8 => ("lcc", &conic),
            9 => ("lcc", &[lon, lat, scale, ("lat_1", LATITUDE)]),
            10 => ("laea", &origin),
            11 => ("aea", &conic),
            12 => ("aeqd", &origin),
            13 => ("eqdc", &conic),
            14 => ("stere", &origin),
            15 => (pole, &[lon, ("lat_ts", LATITUDE), scale]),
            16 => ("sterea", &origin),
            17 => ("eqc", &cylinder),
            18 => ("cass", &origin),
            19 => ("gnom", &origin),
            20 => ("mill", &origin),
            21 => ("ortho", &origin),
            22 => ("poly", &origin),
            23 => ("robin", &origin),
            24 => ("sinu", &origin),
            26 => ("nzmg", &origin),
            27 => ("tmerc +axis=wsu", &origin),
            28 => ("cea", &cylinder),
            9815 if is_swiss => ("somerc", &origin),
            9815 => ("omerc", &oblique),
            _ => return None,
        };
        let [x, y] = [EASTING, NORTHING].map(|keys| find(keys).unwrap_or(0.0) * metres);
        let pairs =
            parameters.iter().filter_map(|(name, keys)| Some(format!(" +{name}={}", find(keys)?)));
        Some(format!("+proj={name}{} +x_0={x} +y_0={y}", String::from_iter(pairs)))
    }
}
