//! The viewer's screen: the cells between their rulers, a line of status, and a line of talk.

use gridwright_base::text::printable;
use gridwright_life::draw::Size;
use ratatui::Frame;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::Line;
use ratatui::widgets::{Block, Clear, Padding, Paragraph};

use super::field::Field;
use super::keys::{HELP, HINT};
use super::ruler::{self, LABEL_WIDTH, short};
use super::state::{Mode, Viewer};
use crate::machine;

/// A smaller screen has no room to spare for rulers.
const RULED: Rect = Rect::new(0, 0, 40, 10);

pub fn draw(frame: &mut Frame, viewer: &mut Viewer) {
    let rows = [Constraint::Fill(1), Constraint::Length(1), Constraint::Length(1)];
    let [above, status, talk] = Layout::vertical(rows).areas(frame.area());
    let is_ruled = above.width >= RULED.width && above.height >= RULED.height;
    let rulers = if is_ruled { Padding::new(LABEL_WIDTH + 1, 0, 1, 0) } else { Padding::ZERO };
    let area = Block::new().padding(rulers).inner(above);
    if let Err(error) = draw_cells(frame, area, viewer) {
        viewer.message = Some(error.to_string());
    }
    if is_ruled {
        ruler::draw(&viewer.camera, area, frame.buffer_mut());
    }
    viewer.player.count();
    frame.render_widget(Line::from(status_line(viewer)).reversed(), status);
    draw_talk(frame, talk, viewer);
    if let Mode::Help = viewer.mode {
        draw_help(frame, above);
    }
}

fn draw_cells(frame: &mut Frame, area: Rect, viewer: &mut Viewer) -> anyhow::Result<()> {
    let (universe, camera) = (viewer.player.universe(), &mut viewer.camera);
    let halves = Size::new(area.width.into(), 2 * usize::from(area.height));
    let shades = &camera.shoot(universe, halves, &machine::control())?.clone();
    let on_grid = camera.view.dots_of(&universe.rule().grid().unwrap_or(camera.view.bounds()));
    let field = Field { shades, magnification: camera.magnification, on_grid };
    field.paint(&viewer.inks, area, frame.buffer_mut());
    Ok(())
}

fn status_line(Viewer { player, camera, .. }: &Viewer) -> String {
    let state = match (player.is_playing(), player.is_busy()) {
        (true, _) => "playing",
        (false, true) => "working",
        (false, false) => "paused",
    };
    let scale = match camera.view.zoom_out() {
        0 => format!("{}:1", camera.magnification),
        far => format!("1:2^{far}"),
    };
    let (generation, population) =
        (short(player.universe().generation()), short(player.last_population()));
    let (about, speed) = (if player.is_counted() { "" } else { "~" }, player.speed());
    let place = if camera.is_following() { "following" } else { "at" };
    let [x, y] = camera.view.centre().map(short);
    format!(
        "{state}  generation {generation}  population {about}{population}  step 2^{speed}  \
         {scale}  {place} ({x}, {y})"
    )
}

fn draw_talk(frame: &mut Frame, area: Rect, viewer: &Viewer) {
    let player = &viewer.player;
    let text = match (&viewer.mode, &viewer.message) {
        (Mode::Asking(prompt), _) => viewer.wording(prompt.question) + &prompt.text,
        (Mode::Confirming(path), _) => format!("replace {}? y or n: ", path.display()),
        (Mode::Saving(path), _) => format!("saving {}", path.display()),
        (_, Some(message)) => message.clone(),
        _ if player.is_busy() && !player.is_playing() => {
            format!("going to generation {}; space stops", short(player.goal()))
        }
        _ => HINT.into(),
    };
    let (line, mut hidden) = (Line::from(printable(&text).to_string()), 0);
    if let Mode::Asking(_) | Mode::Confirming(_) = viewer.mode {
        let width = u16::try_from(line.width()).unwrap_or(u16::MAX);
        hidden = width.saturating_sub(area.width.saturating_sub(1));
        frame.set_cursor_position((area.x + width - hidden, area.y));
    }
    frame.render_widget(Paragraph::new(line).scroll((0, hidden)), area);
}

fn draw_help(frame: &mut Frame, area: Rect) {
    let lines =
        HELP.map(|[keys, effect]| Line::from_iter([format!(" {keys:8}").bold(), effect.into()]));
    let width = lines.iter().map(Line::width).max().unwrap_or(0) as u16;
    let area =
        area.centered(Constraint::Length(width + 3), Constraint::Length(HELP.len() as u16 + 2));
    frame.render_widget(Clear, area);
    frame.render_widget(Paragraph::new(Vec::from(lines)).block(Block::bordered()), area);
}
