//! GDAL's `.aux.xml`, which holds what a format cannot, or what was set while a file was read-only.

use crate::xml::{self, Node, child_text, children};
use crate::{
    Affine, Category, ControlPoint, Crs, Georeference, Metadata, Number, Point, Raster,
    Registration,
};

/// What the file says of the raster's place. How much that counts depends on the other files.
#[derive(Default)]
pub struct Place {
    pub transform: Option<Affine>,
    pub crs: Option<Crs>,
    pub control_points: Vec<ControlPoint>,
}

/// Adds what the text says of the cells, unless it is not XML.
pub fn apply(text: &str, raster: &mut Raster) -> Option<Place> {
    let document = xml::parse(text)?;
    let root = document.root_element();
    if let Some(values) = item(root, "NODATA_VALUES") {
        raster.set_transparent(values);
    }
    if item(root, "AREA_OR_POINT").is_some_and(|it| it.eq_ignore_ascii_case("point")) {
        raster.georeference.registration = Registration::Point;
    }
    children(root, "PAMRasterBand").for_each(|band| apply_band(band, raster));

    let transform = child_text(root, "GeoTransform").and_then(|text| {
        let numbers = text.split(',').map(|number| number.trim().parse().ok());
        let [c, a, b, f, d, e] = numbers.collect::<Option<Vec<f64>>>()?.try_into().ok()?;
        Affine::new([a, b, c, d, e, f]).ok()
    });
    let points = children(root, "GCPList").next();
    let of_points =
        points.and_then(|list| list.attribute("Projection")).filter(|it| !it.is_empty());
    let of_arcgis = || {
        let reference = root.descendants().find(|node| node.has_tag_name("GeodataXform"))?;
        child_text(children(reference, "SpatialReference").next()?, "WKT")
    };
    let crs = child_text(root, "SRS").or_else(of_arcgis).or(of_points).map(Crs::from_file_text);
    let points = points.into_iter().flat_map(|list| children(list, "GCP"));
    Some(Place { transform, crs, control_points: points.filter_map(control_point).collect() })
}

/// An item of the default domain.
fn item<'a>(parent: Node<'a, '_>, key: &str) -> Option<&'a str> {
    let lists =
        children(parent, "Metadata").filter(|it| it.attribute("domain").is_none_or(str::is_empty));
    let mut items = lists.flat_map(|list| children(list, "MDI"));
    items.find(|item| item.attribute("key") == Some(key))?.text()
}

fn control_point(node: Node) -> Option<ControlPoint> {
    let number = |name| node.attribute(name)?.trim().parse().ok();
    let (at, z) = (Point { x: number("X")?, y: number("Y")? }, number("Z").unwrap_or(0.0));
    Some(ControlPoint { column: number("Pixel")?, row: number("Line")?, at, z })
}

fn apply_band(node: Node, raster: &mut Raster) {
    let index = node.attribute("band").and_then(|band| band.trim().parse::<usize>().ok());
    let (count, index) = (raster.bands.len(), index.unwrap_or(0).wrapping_sub(1));
    let Some(band) = raster.bands.get_mut(index) else { return };
    if let Some(nodata) = nodata(node).filter(|_| raster.is_tiff || band.nodata.is_empty())
        && raster.masked.is_none()
    {
        band.nodata = vec![nodata];
    }
    if count > 1 && index == count - 1 && child_text(node, "ColorInterp") == Some("Alpha") {
        raster.pixels.alpha = Some(index);
    }
    let number = |name| child_text(node, name)?.parse().ok();
    band.set_scaling(number("Scale"), number("Offset"));
    band.add_attributes(|name| item(node, name));
    band.units = child_text(node, "UnitType").map(String::from).or(band.units.take());

    let names = children(node, "CategoryNames").flat_map(|list| children(list, "Category"));
    let named =
        (0_u32..).zip(names).filter_map(|(value, it)| Some(Category::new(value, it.text()?)));
    let categories = Vec::from_iter(named.filter(|category| !category.name.trim().is_empty()));
    if !categories.is_empty() {
        band.categories = categories;
    }
}

/// Where its digits would not give a value back exactly, GDAL adds its bytes.
fn nodata(band: Node) -> Option<Number> {
    let node = children(band, "NoDataValue").next()?;
    let bits = node.attribute("le_hex_equiv").and_then(|hex| u64::from_str_radix(hex, 16).ok());
    bits.map(|bits| f64::from_bits(bits.swap_bytes()).into()).or_else(|| node.text()?.parse().ok())
}

/// The file that gives a raster this place, and its band this metadata.
pub fn aux_xml(place: &Georeference, metadata: &Metadata) -> String {
    let wkt = place.crs.as_ref().and_then(Crs::wkt).map(xml::escape);
    let mut lines = vec!["<PAMDataset>".to_owned()];
    if place.control_points.is_empty() {
        lines.extend(wkt.map(|wkt| format!("  <SRS>{wkt}</SRS>")));
    } else {
        let wkt = wkt.unwrap_or_default().replace('"', "&quot;");
        lines.push(format!(r#"  <GCPList Projection="{wkt}">"#));
        lines.extend(place.control_points.iter().map(|ControlPoint { column, row, at, z }| {
            format!(r#"    <GCP Pixel="{column}" Line="{row}" X="{}" Y="{}" Z="{z}"/>"#, at.x, at.y)
        }));
        lines.push("  </GCPList>".into());
    }
    if let Some([a, b, c, d, e, f]) = place.transform.map(Affine::numbers) {
        lines.push(format!("  <GeoTransform>{c}, {a}, {b}, {f}, {d}, {e}</GeoTransform>"));
    }
    if place.registration == Registration::Point {
        lines.push(r#"  <Metadata><MDI key="AREA_OR_POINT">Point</MDI></Metadata>"#.into());
    }
    lines.push(r#"  <PAMRasterBand band="1"><Metadata>"#.into());
    let item =
        |(key, text): (_, String)| format!(r#"    <MDI key="{key}">{}</MDI>"#, xml::escape(&text));
    lines.extend(metadata.attributes().into_iter().map(item));
    lines.push("  </Metadata></PAMRasterBand>".into());
    lines.join("\n") + "\n</PAMDataset>\n"
}
