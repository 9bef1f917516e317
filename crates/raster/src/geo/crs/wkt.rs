//! Well-known text as a tree, for the facts that a PROJ string leaves out: names, codes and the
//! datum's own ellipsoid. Both versions and ESRI's dialect share one grammar.

use std::{fmt, io};

use proj4wkt::parser::{self, Attribute, Processor};

use crate::Ellipsoid;

const GEOGRAPHIC: &[&str] =
    &["GEOGCS", "GEOGCRS", "GEOGRAPHICCRS", "GEODCRS", "GEODETICCRS", "BASEGEOGCRS", "BASEGEODCRS"];
const PROJECTED: &[&str] = &["PROJCS", "PROJCRS", "PROJECTEDCRS"];
const WRAPPERS: &[&str] = &["COMPD_CS", "COMPOUNDCRS", "BOUNDCRS", "SOURCECRS", "LIST"];
const UNITS: &[&str] = &["UNIT", "ANGLEUNIT", "LENGTHUNIT"];

/// `KEYWORD[values, children]`.
#[derive(Debug, Clone)]
pub struct Node {
    keyword: String,
    /// As they were written, with any quotes.
    values: Vec<String>,
    children: Vec<Node>,
}

struct TreeBuilder;

impl<'a> Processor<'a> for TreeBuilder {
    type Err = io::Error;
    type Output = Node;

    fn process<I>(&self, keyword: &'a str, _depth: usize, attributes: I) -> io::Result<Node>
    where
        I: Iterator<Item = Attribute<'a, Node>>,
    {
        let (mut values, mut children) = (Vec::new(), Vec::new());
        for attribute in attributes {
            match attribute {
                Attribute::Quoted(text) => values.push(format!("\"{text}\"")),
                Attribute::Number(text) | Attribute::Label(text) => values.push(text.into()),
                Attribute::Keyword(_, child) => children.push(child),
            }
        }
        Ok(Node { keyword: keyword.to_ascii_uppercase(), values, children })
    }
}

impl Node {
    /// The horizontal system that a text holds, or else its root.
    pub fn parse(text: &str) -> Option<Self> {
        /// The parser recurses, and no real text has nearly as many.
        const MAX_NODES: usize = 400;
        if text.matches(['[', '(']).count() > MAX_NODES {
            return None;
        }
        // ESRI puts a vertical system after the horizontal one, with only a comma between them.
        let list = parser::parse(&format!("LIST[{}]", text.trim()), &TreeBuilder).ok()?;
        let mut node = &list;
        while node.is(WRAPPERS) {
            node = node.children.first()?;
        }
        Some(node.clone())
    }

    fn is(&self, keywords: &[&str]) -> bool {
        keywords.contains(&&self.keyword[..])
    }

    pub fn is_geographic(&self) -> bool {
        self.is(GEOGRAPHIC)
    }

    pub fn is_projected(&self) -> bool {
        self.is(PROJECTED)
    }

    fn child(&self, keywords: &[&str]) -> Option<&Self> {
        self.children.iter().find(|child| child.is(keywords))
    }

    fn text(&self, index: usize) -> Option<&str> {
        Some(self.values.get(index)?.trim_matches('"'))
    }

    fn number(&self, index: usize) -> Option<f64> {
        self.text(index)?.parse().ok().filter(|number: &f64| number.is_finite())
    }

    pub fn name(&self) -> &str {
        self.text(0).unwrap_or_default()
    }

    /// The code that the text itself gives.
    pub fn epsg(&self) -> Option<u16> {
        let authority = self.child(&["AUTHORITY", "ID"])?;
        authority.name().eq_ignore_ascii_case("EPSG").then(|| authority.text(1)?.parse().ok())?
    }

    /// The metres or radians in the unit of its coordinates.
    pub fn unit(&self) -> Option<f64> {
        let unit = self.child(UNITS).or_else(|| self.child(&["AXIS"])?.child(UNITS));
        unit?.number(1).filter(|&factor| factor > 0.0)
    }

    /// The system of longitudes and latitudes that it is, or that it projects.
    pub fn geographic(&self) -> Option<&Self> {
        if self.is_geographic() { Some(self) } else { self.child(GEOGRAPHIC) }
    }

    pub fn datum(&self) -> Option<&Self> {
        self.geographic()?.child(&["DATUM", "GEODETICDATUM", "TRF", "ENSEMBLE"])
    }

    pub fn ellipsoid(&self) -> Option<Ellipsoid> {
        let ellipsoid = self.datum()?.child(&["SPHEROID", "ELLIPSOID"])?;
        let radius = ellipsoid.number(1)? * ellipsoid.unit().unwrap_or(1.0);
        Some(Ellipsoid::flattened(radius, ellipsoid.number(2)?))
            .filter(|it| it.a >= it.b && it.b > 0.0)
    }

    /// The three or seven numbers of the datum's shift to WGS 84.
    pub fn shift(&self) -> Option<Vec<f64>> {
        let shift = self.datum()?.child(&["TOWGS84"])?;
        (0..shift.values.len()).map(|index| shift.number(index)).collect()
    }

    /// The projection and its parameters. Where the first version cannot tell them, as for Web
    /// Mercator, GDAL adds a PROJ string that counts instead.
    pub fn to_proj(&self) -> Option<String> {
        let added =
            self.child(&["EXTENSION"]).filter(|it| it.name() == "PROJ4").and_then(|it| it.text(1));
        let converted = || proj4wkt::wkt_to_projstring(&self.to_string()).ok();
        added.map(String::from).or_else(|| self.to_rare_proj()).or_else(converted)
    }

    /// The same for the methods that the library has no name for.
    fn to_rare_proj(&self) -> Option<String> {
        let conversion = self.child(&["CONVERSION"]).unwrap_or(self);
        // ESRI's option 1 interrupts the oceans, as PROJ does.
        let is_of_land = |it: &Self| it.name() == "Option" && it.number(1) == Some(1.0);
        let method = match &plain(conversion.child(&["PROJECTION", "METHOD"])?.name())[..] {
            "colombiaurban" | "igacplanocartesiano" => "col_urban",
            "eckertiv" => "eck4",
            "eckertvi" => "eck6",
            "gallstereographic" => "gall",
            "goodehomolosine" if self.children.iter().any(is_of_land) => "igh",
            "hammeraitoff" => "hammer",
            "interruptedgoodehomolosine" => "igh",
            "naturalearth" => "natearth",
            "newzealandmapgrid" => "nzmg",
            "winkeltripel" => "wintri",
            _ => return None,
        };
        let (Ellipsoid { a, b }, metres) = (self.ellipsoid()?, self.unit()?);
        let meridian = self.geographic()?.child(&["PRIMEM"]).and_then(|it| it.number(1));
        let mut text = format!("+proj={method} +a={a} +b={b} +to_meter={metres}");
        for parameter in conversion.children.iter().filter(|it| it.is(&["PARAMETER"])) {
            let (degrees, metres) =
                parameter.unit().map_or((1.0, metres), |it| (it.to_degrees(), it));
            let (name, unit) = match &plain(parameter.name())[..] {
                "centralmeridian"
                | "longitudeofcenter"
                | "longitudeoforigin"
                | "longitudeofnaturalorigin" => ("lon_0", degrees),
                "latitudeofcenter" | "latitudeoforigin" | "latitudeofnaturalorigin" => {
                    ("lat_0", degrees)
                }
                "standardparallel1" | "latitudeof1ststandardparallel" => ("lat_1", degrees),
                "falseeasting" => ("x_0", metres),
                "falsenorthing" => ("y_0", metres),
                "height" | "projectionplaneoriginheight" => ("h_0", metres),
                _ => continue,
            };
            text += &format!(" +{name}={}", parameter.number(1)? * unit);
        }
        Some(format!("{text} +pm={}", meridian.unwrap_or(0.0)))
    }
}

impl fmt::Display for Node {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let parts = self.values.iter().cloned().chain(self.children.iter().map(Self::to_string));
        write!(out, "{}[{}]", self.keyword, Vec::from_iter(parts).join(","))
    }
}

/// A name in lower case, without what separates its words, and without ESRI's prefix.
pub fn plain(name: &str) -> String {
    let name = name.strip_prefix("D_").or(name.strip_prefix("GCS_")).unwrap_or(name);
    name.chars().filter(char::is_ascii_alphanumeric).map(|it| it.to_ascii_lowercase()).collect()
}
