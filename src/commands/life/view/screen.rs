//! The viewer's screen: cells as half characters in the terminal's own colours, and two lines.

use gridwright_life::{BigUint, Control, DARKEST};
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout};
use ratatui::style::{Style, Stylize};
use ratatui::text::Line;

use super::state::{HELP, Viewer};

pub fn draw(frame: &mut Frame, viewer: &mut Viewer) {
    let rows = [Constraint::Fill(1), Constraint::Length(1), Constraint::Length(1)];
    let [field, status, help] = Layout::vertical(rows).areas(frame.area());
    viewer.lay_out(field.width.into(), 2 * usize::from(field.height));
    let control = Control::default();
    match viewer.universe.to_pattern(&control).and_then(|now| now.shade(&viewer.view, &control)) {
        Ok(picture) => {
            for at in field.positions() {
                let shade = |half| {
                    let (x, y) = (usize::from(at.x), 2 * usize::from(at.y) + half);
                    picture.row(y / viewer.magnification)[x / viewer.magnification]
                };
                let (upper, lower) = (shade(0), shade(1));
                let block =
                    [' ', '▀', '▄', '█'][usize::from(upper > 0) + 2 * usize::from(lower > 0)];
                let is_thin = (1..DARKEST / 2).contains(&upper.max(lower));
                let style = if is_thin { Style::new().dim() } else { Style::new() };
                frame.buffer_mut()[at].set_char(block).set_style(style);
            }
        }
        Err(error) => viewer.trouble = Some(error.to_string()),
    }
    frame.render_widget(Line::from(status_line(viewer)).reversed(), status);
    frame.render_widget(Line::from(viewer.trouble.as_deref().unwrap_or(HELP)), help);
}

fn status_line(viewer: &Viewer) -> String {
    let state = match (viewer.playing, viewer.is_busy()) {
        (true, _) => "playing",
        (false, true) => "working",
        (false, false) => "paused",
    };
    let scale = match viewer.view.zoom_out() {
        0 => format!("{}:1", viewer.magnification),
        far => format!("1:2^{far}"),
    };
    let (generation, population) =
        (short(viewer.universe.generation()), short(&viewer.universe.population()));
    format!(
        "{state}  generation {generation}  population {population}  step 2^{}  {scale}",
        viewer.speed
    )
}

fn short(count: &BigUint) -> String {
    let digits = count.to_string();
    match digits.len() {
        ..=13 => digits,
        length => format!("{}.{}e{}", &digits[..1], &digits[1..7], length - 1),
    }
}
