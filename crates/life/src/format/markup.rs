//! What forums, chats and web pages put around a pattern: quote marks, tags, fences and odd spaces.

use super::macrocell::RULE_MARKER;
use crate::text::after;

/// The line that stands for any tag or fence around code.
pub const FENCE: &[u8] = b"```";
/// Tags in `[]` or `<>` that hold code, and those that only end a line.
const CODE_TAGS: [&str; 4] = ["code", "pre", "tt", "viewer"];
const BREAK_TAGS: [&str; 5] = ["quote", "blockquote", "br", "p", "div"];
const MAX_TAG: usize = 200;
const ENTITIES: [(&str, &str); 4] =
    [("&nbsp;", " "), ("&#36;", "$"), ("&gt;", ">"), ("&amp;", "&")];

/// Whether [`tidy`] could change a line of `text`. Nearly no part of a file passes this.
pub fn may_have_markup(text: &[u8]) -> bool {
    let has_any = |[a, b, c]: [u8; 3]| memchr::memchr3(a, b, c, text).is_some();
    has_any(*b"&<>") || has_any(*b"[`~") || memchr::memchr(0, text).is_some() || !text.is_ascii()
}

/// The lines that a line comes to without its markup, with [`FENCE`] for each tag around code.
pub fn tidy(line: &[u8], is_fenced: bool) -> Vec<Vec<u8>> {
    // Archives pad their files with zeros.
    let line = &line[..line.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)];
    let is_comment = matches!(line.trim_ascii_start().first(), Some(b'#' | b'!'));
    let has_text =
        || line.starts_with(RULE_MARKER.as_bytes()) || line.iter().any(u8::is_ascii_alphanumeric);
    if is_comment && !is_fenced && has_text() {
        // A comment keeps its bytes, unless a web page has changed even the space after its tag.
        let tag_end = line.iter().skip(1).find(|byte| !byte.is_ascii_alphabetic());
        let is_spaced_oddly = tag_end == Some(&0xc2);
        return vec![if is_spaced_oddly { plain_spaces(line) } else { line.into() }];
    }
    let line = plain_spaces(line);
    let (mut lines, mut rest) = (vec![Vec::new()], unquoted(&line));
    while let Some((&byte, tail)) = rest.split_first() {
        let Some((length, is_code)) = tag_at(rest) else {
            lines.last_mut().expect("never empty").push(if byte == b'`' { b' ' } else { byte });
            rest = tail;
            continue;
        };
        lines.pop_if(|last| last.trim_ascii().is_empty());
        // `<pre><code>` is one fence.
        let is_doubled = byte == b'<' && lines.last().is_some_and(|last| last == FENCE);
        lines.extend((is_code && !is_doubled).then(|| FENCE.into()));
        lines.push(Vec::new());
        rest = &rest[length..];
    }
    if lines.len() > 1 {
        lines.pop_if(|last| last.trim_ascii().is_empty());
    }
    lines
}

/// With every kind of space as a plain one, and with none of those that have no width.
fn plain_spaces(line: &[u8]) -> Vec<u8> {
    let mut plain = Vec::with_capacity(line.len());
    for chunk in line.utf8_chunks() {
        let text = chunk
            .valid()
            .replace(['\u{200b}', '\u{200c}', '\u{200d}', '\u{2060}', '\u{ad}', '\u{feff}'], "");
        let text =
            text.replace(|c: char| !c.is_ascii() && c.is_whitespace(), " ").replace('…', "...");
        plain.extend(
            ENTITIES.iter().fold(text, |text, (entity, plain)| text.replace(entity, plain)).bytes(),
        );
        plain.extend(chunk.invalid());
    }
    plain
}

fn unquoted(mut line: &[u8]) -> &[u8] {
    while let Some(rest) = line.trim_ascii_start().strip_prefix(b">") {
        line = rest.strip_prefix(b" ").unwrap_or(rest);
    }
    line
}

/// The length of the tag or fence that `text` starts with, and whether it is one around code.
fn tag_at(text: &[u8]) -> Option<(usize, bool)> {
    let close = match text {
        [mark @ (b'`' | b'~'), second, third, ..] if second == mark && third == mark => {
            let marks = text.iter().take_while(|&byte| byte == mark).count();
            let names_language = text[marks..].trim_ascii().iter().all(u8::is_ascii_alphanumeric);
            return Some((if names_language { text.len() } else { marks }, true));
        }
        [b'[', ..] => b']',
        [b'<', ..] => b'>',
        _ => return None,
    };
    let end = text.iter().take(MAX_TAG).position(|&byte| byte == close)?;
    let inside = text[1..end].strip_prefix(b"/").unwrap_or(&text[1..end]);
    let is_named = |name: &&str| {
        after(inside, name).is_some()
            && !inside.get(name.len()).is_some_and(u8::is_ascii_alphanumeric)
    };
    let is_code = CODE_TAGS.iter().any(is_named);
    (is_code || BREAK_TAGS.iter().any(is_named)).then_some((end + 1, is_code))
}
