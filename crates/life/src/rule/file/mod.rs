//! Golly's `.rule` files: any rule on the 3×3 neighbourhood, as a table or as a tree.
//!
//! ```text
//! @RULE Name      and any description
//! @TABLE          or @TREE; the first of them counts
//! @COLORS         a state, and its red, green and blue
//! ```

mod compile;
mod search;
mod table;
mod transitions;
mod tree;

use std::convert::Infallible;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use gridwright_base::text::TextError;
use gridwright_picture::color::Color;

use super::colors::{default_colors, gradient};
use super::interned::Interned;
pub use search::{find, find_in, is_name, path_in, searched};
pub use transitions::{Lookup, Masks, Transitions};

/// The longest text of a rule.
pub const MAX_BYTES: u64 = 64 << 20;

/// A line's number in its file, and its text without any comment.
type Line<'a> = (u64, &'a str);

#[derive(Debug, Clone)]
pub struct RuleFile {
    pub name: String,
    pub transitions: Arc<Transitions>,
    pub colors: Option<Vec<Color>>,
    /// A text that reads as this rule again, from its `@RULE` line on.
    pub source: Arc<str>,
    /// Whether a pattern's file carries the text along.
    pub is_embedded: bool,
}

impl RuleFile {
    /// Reads `text` as the rule `name`. Its first line is `first_line` of its file.
    pub fn parse(name: &str, text: &str, first_line: u64) -> Result<&'static Self, TextError> {
        static KNOWN: Interned<RuleFile> = Interned::new();
        // A pattern written to a terminal must not be able to drive it.
        let text = &text.replace(|c: char| c.is_control() && !"\t\n\r".contains(c), " ");
        // Golly goes by the name of the file, and so a copy must carry that name.
        let skipped = usize::from(text.trim_start().starts_with("@RULE"));
        let mut source = format!("@RULE {name}\n");
        source.extend(lines(text.trim()).skip(skipped).flat_map(|line| [line, "\n"]));
        KNOWN.get(&source, || {
            let (transitions, colors) = read_sections(text, first_line)?;
            let (name, source) = (name.into(), source.as_str().into());
            Ok(Self { name, transitions: transitions.into(), colors, source, is_embedded: false })
        })
    }

    pub fn embedded(&self) -> &'static Self {
        static KNOWN: Interned<RuleFile> = Interned::new();
        let Ok(file) = KNOWN
            .get::<Infallible>(&self.source, || Ok(Self { is_embedded: true, ..self.clone() }));
        file
    }
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split('\r'))
}

fn read_sections(
    text: &str,
    first_line: u64,
) -> Result<(Transitions, Option<Vec<Color>>), TextError> {
    let lines = lines(text).map(|line| line.split('#').next().unwrap_or(line).trim());
    let lines: Vec<Line> = (first_line..).zip(lines).filter(|line| !line.1.is_empty()).collect();
    let sections = || lines.chunk_by(|_, next| !next.1.starts_with('@'));
    let is = |section: &[Line], name| section[0].1.split_whitespace().next() == Some(name);

    let (start, transitions) = match sections().find(|it| is(it, "@TABLE") || is(it, "@TREE")) {
        Some(section) if is(section, "@TABLE") => (section[0].0, table::read(section)?),
        Some(section) => (section[0].0, tree::read(section)?),
        None => return Err(TextError::at(first_line, "the rule has no @TABLE and no @TREE")),
    };
    if !transitions.keeps_space_empty() {
        return Err(TextError::at(start, "empty space must stay empty, and here it does not"));
    }
    let colors =
        sections().find(|it| is(it, "@COLORS")).map(|it| read_colors(it, transitions.states));
    Ok((transitions, colors))
}

/// As in Golly, a line that is not understood is passed over.
fn read_colors(section: &[Line], states: u16) -> Vec<Color> {
    let mut colors = default_colors(states);
    for (_, line) in section {
        let words = line.split([' ', '\t', ',']).filter(|word| !word.is_empty());
        match words.map_while(|word| word.parse().ok()).collect::<Vec<u8>>()[..] {
            [r1, g1, b1, r2, g2, b2, ..] => {
                colors[1..].copy_from_slice(&gradient(states, [[r1, g1, b1], [r2, g2, b2]])[1..]);
            }
            [state, r, g, b, ..] if u16::from(state) < states => {
                colors[usize::from(state)] = [r, g, b]
            }
            _ => {}
        }
    }
    colors
}

/// Descriptions and colours do not matter.
impl PartialEq for RuleFile {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
            || (&self.name, &self.transitions) == (&other.name, &other.transitions)
    }
}

impl Eq for RuleFile {}

impl Hash for RuleFile {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}
