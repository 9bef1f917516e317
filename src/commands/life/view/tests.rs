//! The viewer on a screen in memory.

use gridwright_life::Universe;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::KeyCode;

use super::*;

/// Types `keys`, each once the viewer has come to rest, and returns the last screen's lines.
fn screen_after(pattern: &str, keys: &str) -> Vec<String> {
    let mut terminal = Terminal::new(TestBackend::new(70, 7)).unwrap();
    let mut viewer = Viewer::new(Universe::new(pattern.parse().unwrap()));
    terminal.draw(|frame| screen::draw(frame, &mut viewer)).unwrap();
    for key in keys.chars() {
        assert!(viewer.handle(&press(key)));
        if viewer.is_busy() || viewer.playing {
            viewer.work(&Control::default());
        }
        terminal.draw(|frame| screen::draw(frame, &mut viewer)).unwrap();
    }
    lines(&terminal)
}

fn press(key: char) -> Event {
    Event::Key(KeyCode::Char(key).into())
}

fn lines(terminal: &Terminal<TestBackend>) -> Vec<String> {
    let rows = terminal.backend().buffer().content().chunks(70);
    rows.map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>().trim_end().into())
        .collect()
}

const GLIDER: &str = "bo$2bo$3o!";

#[test]
fn it_opens_on_the_fitted_pattern() {
    let screen = screen_after(GLIDER, "");
    let cells: Vec<_> = screen[..5].iter().map(|line| line.get(32..).unwrap_or("")).collect();
    assert_eq!(cells, ["", "  ██", "    ██", "██████", ""]);
    assert_eq!(screen[5], "paused  generation 0  population 5  step 2^0  2:1");
    assert_eq!(screen[6], state::HELP);
}

#[test]
fn keys_step_play_zoom_pan_and_fit() {
    assert!(screen_after(GLIDER, "n]]]n[n")[5].starts_with("paused  generation 13 "));
    assert_eq!(
        screen_after(GLIDER, " ---")[5],
        "playing  generation 4  population 5  step 2^0  1:2^2"
    );
    assert!(screen_after(GLIDER, " ]] ")[5].starts_with("paused  generation 7 "));
    assert_eq!(screen_after(GLIDER, "j")[2].trim(), "██████");
    assert_eq!(screen_after(GLIDER, "-+lh"), screen_after(GLIDER, ""));
    let far = format!("{}n", "]".repeat(100));
    assert_eq!(screen_after(GLIDER, &far)[..5].concat(), "");
    assert_eq!(screen_after(GLIDER, &format!("{far}f"))[..5], screen_after(GLIDER, "")[..5]);
}

#[test]
fn a_key_ends_a_step_that_would_never_finish() {
    let mut terminal = Terminal::new(TestBackend::new(70, 7)).unwrap();
    let (keys, events) = mpsc::channel();
    "]".repeat(60).chars().chain(['n']).for_each(|key| keys.send(press(key)).unwrap());
    let viewer = Viewer::new(Universe::new(
        "x = 3, y = 3, rule = B3/S23:T999,998\nbo$2bo$3o!".parse().unwrap(),
    ));
    let fresh_control = || {
        let control = Control::default();
        let (keys, step) = (keys.clone(), control.clone());
        thread::spawn(move || {
            thread::sleep(Duration::from_millis(500));
            let _ = keys.send(press('q'));
            step.cancel();
        });
        control
    };
    show(&mut terminal, viewer, &events, fresh_control).unwrap();
    assert!(lines(&terminal)[5].starts_with("working"));
}
