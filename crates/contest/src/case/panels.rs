//! Small pictures beside each other in a terminal.

use gridwright_picture::{Glyph, Picture};

const SCREEN_WIDTH: usize = 80;

/// Titled pictures of one size, as many abreast as the screen has room for.
pub fn side_by_side(panels: &[(&str, Picture)], glyphs: &[Glyph]) -> Vec<String> {
    let (width, height) = (panels[0].1.width(), panels[0].1.height());
    let pitch = panels.iter().map(|(title, _)| title.len()).fold(width, usize::max) + 2;
    let mut lines = Vec::new();
    for abreast in panels.chunks((SCREEN_WIDTH / pitch).max(1)) {
        let titles: String = abreast.iter().map(|(title, _)| format!("{title:pitch$}")).collect();
        let pictures: Vec<_> = abreast.iter().map(|(_, picture)| picture.lines(glyphs)).collect();
        let row = |y: usize| pictures.iter().map(|it| it[y].as_str()).collect::<Vec<_>>();
        lines.push(titles.trim_end().into());
        lines.extend((0..height).map(|y| row(y).join(&" ".repeat(pitch - width))));
    }
    lines
}
