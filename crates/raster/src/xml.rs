//! The little XML that GDAL's metadata needs.

use roxmltree::Document;
pub use roxmltree::Node;

pub fn parse(text: &str) -> Option<Document<'_>> {
    Document::parse(text.trim_matches(|it: char| it.is_whitespace() || it == '\0')).ok()
}

/// GDAL compares names in any case.
pub fn children<'a, 'b>(
    parent: Node<'a, 'b>,
    name: &'static str,
) -> impl Iterator<Item = Node<'a, 'b>> {
    parent.children().filter(move |child| child.tag_name().name().eq_ignore_ascii_case(name))
}

/// The text of the first child of this name, unless it is blank.
pub fn child_text<'a>(parent: Node<'a, '_>, name: &'static str) -> Option<&'a str> {
    Some(children(parent, name).next()?.text()?.trim()).filter(|text| !text.is_empty())
}

/// Text as it may stand between tags, in ASCII.
pub fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        match character {
            '&' | '<' | '>' | '\u{7f}'.. => escaped += &format!("&#{};", u32::from(character)),
            ..' ' => escaped.push(' '),
            _ => escaped.push(character),
        }
    }
    escaped
}
