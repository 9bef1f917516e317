//! The tag in which GDAL keeps, as XML, what TIFF has no tags for.

use tiff_reader::{Ifd, Tag, TagValue};

use super::{GDAL_METADATA, GDAL_NODATA};
use crate::xml::{self, Node};
use crate::{Metadata, Raster};

/// Adds what the tag says. Like GDAL, it passes over one that is not XML.
pub fn read(image: &Ifd, raster: &mut Raster) {
    let text = image.tag(GDAL_METADATA).and_then(|tag| tag.value.as_str());
    let Some(document) = text.and_then(xml::parse) else { return };
    let items = Vec::from_iter(xml::children(document.root_element(), "Item"));
    let (shared, own): (Vec<Node>, _) = items.iter().partition(|it| !it.has_attribute("sample"));
    let find = |items: &[Node<'_, '_>], key, name: &str| {
        let item = items.iter().find(|item| item.attribute(key) == Some(name))?;
        item.text().map(String::from)
    };
    if let Some(values) = find(&shared, "name", "NODATA_VALUES") {
        raster.set_transparent(&values);
    }
    raster.bands[0].add_attributes(|name| find(&shared, "name", name));

    let mut by_band = vec![Vec::new(); raster.bands.len()];
    for item in own {
        let band = item.attribute("sample").and_then(|it| it.parse::<usize>().ok());
        band.and_then(|band| by_band.get_mut(band)).into_iter().for_each(|it| it.push(item));
    }
    for (band, items) in raster.bands.iter_mut().zip(by_band) {
        let number = |role| find(&items, "role", role)?.trim().parse().ok();
        band.add_attributes(|name| find(&items, "name", name));
        band.set_scaling(number("scale"), number("offset"));
        band.units = find(&items, "role", "unittype").or(band.units.take());
    }
}

/// The tags that say this of a file's one band.
pub fn tags(metadata: &Metadata) -> Vec<Tag> {
    let item = |name: &str, role: &str, text: &str| {
        let role = if role.is_empty() { String::new() } else { format!(r#" role="{role}""#) };
        format!(r#"<Item name="{name}" sample="0"{role}>{}</Item>"#, xml::escape(text))
    };
    let mut items = String::from_iter(metadata.attributes().iter().map(|it| item(it.0, "", &it.1)));
    if let Some(units) = &metadata.units {
        items += &item("UNITTYPE", "unittype", units);
    }
    if let Some(scaling) = metadata.scaling {
        items += &item("SCALE", "scale", &scaling.scale.to_string());
        items += &item("OFFSET", "offset", &scaling.offset.to_string());
    }
    let texts = [
        (
            GDAL_METADATA,
            (!items.is_empty()).then(|| format!("<GDALMetadata>{items}</GDALMetadata>")),
        ),
        (GDAL_NODATA, metadata.nodata.first().map(ToString::to_string)),
    ];
    texts
        .into_iter()
        .filter_map(|(code, text)| Some(Tag::new(code, TagValue::Ascii(text?))))
        .collect()
}
