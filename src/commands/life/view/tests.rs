//! The viewer on a screen in memory.

use std::fs;
use std::path::Path;

use gridwright_life::{Engine, Pattern, Universe};
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::KeyCode;

use super::*;

const GLIDER: &str = "bo$2bo$3o!";
const R_PENTOMINO: &str = "b2o$2o$bo!";
/// Too low for rulers.
const SMALL: [u16; 2] = [80, 7];

struct Session {
    terminal: Terminal<TestBackend>,
    viewer: Viewer,
}

impl Session {
    fn new(universe: Universe, source: Option<&Path>, [width, height]: [u16; 2]) -> Self {
        let terminal = Terminal::new(TestBackend::new(width, height)).unwrap();
        Self { terminal, viewer: Viewer::new(universe, source, Inks::Plain).unwrap() }
    }

    fn of(pattern: &str, size: [u16; 2]) -> Self {
        Self::new(Universe::new(pattern.parse().unwrap()), None, size)
    }

    /// Types `keys`, each once the viewer has come to rest, and returns the last screen's lines.
    fn after(&mut self, keys: &str) -> Vec<String> {
        self.terminal.draw(|frame| screen::draw(frame, &mut self.viewer)).unwrap();
        for key in keys.chars() {
            assert!(self.viewer.handle(&press(key)).is_continue());
            if self.viewer.is_busy() || self.viewer.player.is_playing() {
                self.viewer.work(&Work::default());
            }
            self.terminal.draw(|frame| screen::draw(frame, &mut self.viewer)).unwrap();
        }
        lines(&self.terminal)
    }
}

fn screen_after(pattern: &str, keys: &str) -> Vec<String> {
    Session::of(pattern, SMALL).after(keys)
}

fn press(key: char) -> Event {
    let code = match key {
        '\n' => KeyCode::Enter,
        '\x1b' => KeyCode::Esc,
        '\x08' => KeyCode::Backspace,
        letter => KeyCode::Char(letter),
    };
    Event::Key(code.into())
}

fn lines(terminal: &Terminal<TestBackend>) -> Vec<String> {
    let buffer = terminal.backend().buffer();
    let rows = buffer.content().chunks(usize::from(buffer.area.width).max(1));
    rows.map(|row| row.iter().map(|cell| cell.symbol()).collect::<String>().trim_end().into())
        .collect()
}

#[test]
fn it_opens_on_the_fitted_pattern() {
    let screen = screen_after(GLIDER, "");
    let cells: Vec<_> = screen[..5].iter().map(|line| line.get(38..).unwrap_or("")).collect();
    assert_eq!(cells, ["", "  ██", "    ██", "██████", ""]);
    assert_eq!(screen[5], "paused  generation 0  population 5  step 2^0  2:1  at (1, 1)");
    assert_eq!(screen[6], keys::HINT);
}

#[test]
fn keys_step_play_zoom_pan_and_fit() {
    assert!(screen_after(GLIDER, "n]]]n[n")[5].starts_with("paused  generation 13 "));
    assert!(screen_after(GLIDER, " ---")[5].starts_with("playing  generation 4 "));
    assert!(screen_after(GLIDER, "---")[5].contains(" 1:2^2 "));
    assert!(screen_after(GLIDER, " ]] ")[5].starts_with("paused  generation 7 "));
    assert_eq!(screen_after(GLIDER, "j")[2].trim(), "██████");
    assert_eq!(screen_after(GLIDER, "-+lh?x"), screen_after(GLIDER, ""));
    let far = format!("{}n", "]".repeat(100));
    assert_eq!(screen_after(GLIDER, &far)[..5].concat(), "");
    let fitted = screen_after(GLIDER, &format!("{far}f"));
    assert_eq!(fitted[..5], screen_after(GLIDER, "")[..5]);
    assert!(fitted[5].contains("generation 1.267650e30"));
}

#[test]
fn every_way_to_a_generation_shows_the_same() {
    let expected = screen_after(R_PENTOMINO, "nnnnnnn");
    for keys in ["g7\n", "g1e3\ng7\n", "g100\ng-93\n", "nng+5\n", "g9\nb\x08", "g50\nrg78\x08\n"] {
        assert_eq!(screen_after(R_PENTOMINO, keys), expected, "{keys:?}");
    }
    for keys in ["nnr", "n]]b[[", "g5\x1b", "g-5\n"] {
        assert_eq!(screen_after(R_PENTOMINO, keys), screen_after(R_PENTOMINO, ""), "{keys:?}");
    }
    let later = "#CXRLE Gen=40\nx = 3, y = 1\n3o!";
    assert_eq!(screen_after(later, "g39\n")[6], "the pattern starts at generation 40");
    assert!(screen_after(later, "nbbb")[5].contains("generation 40 "));
}

#[test]
fn going_back_among_many_snapshots_is_exact() {
    let start: Pattern = R_PENTOMINO.parse().unwrap();
    let (mut rng, control) = (fastrand::Rng::with_seed(1), Control::default());
    for engine in [Engine::Tiles, Engine::Hash] {
        let universe = Universe::new(start.clone()).with_engine(engine);
        let mut player = player::Player::new(universe, &control).unwrap();
        for _ in 0..80 {
            let (goal, mut expected) = (rng.u64(..600), start.clone());
            player.go_to(goal.into()).unwrap();
            player.work(&control).unwrap();
            player.take_snapshot(&control);
            expected.advance(goal).unwrap();
            assert_eq!(player.universe().to_pattern(&control).unwrap(), expected);
        }
    }
}

#[test]
fn following_keeps_a_ship_in_sight_and_widens_for_growth() {
    let blocks = |screen: &[String]| screen.concat().matches('█').count();
    for keys in ["Fg1e9\n", "g1e9\nF", &format!("F{}", "n".repeat(200))] {
        let screen = Session::of(GLIDER, [80, 12]).after(keys);
        assert_eq!(blocks(&screen), 10, "{screen:#?}");
    }
    assert_eq!(blocks(&screen_after(GLIDER, "FFg1e9\n")), 0);
    let mut session = Session::of(R_PENTOMINO, [80, 24]);
    session.after(&format!("F]]]]]]{}", "n".repeat(20)));
    let Viewer { camera, player, .. } = &session.viewer;
    assert!(camera.view.shows(&player.universe().bounds().unwrap()));
}

#[test]
fn rulers_mark_the_cells_that_they_name() {
    let screen = Session::of("#CXRLE Pos=-2000,300\nx = 1, y = 1\no!", [60, 14]).after("");
    let row = screen.iter().find(|line| line.contains('█')).unwrap();
    assert!(row.starts_with("   300╶"), "{screen:#?}");
    let column = |line: &str, text| line[..line.find(text).unwrap()].chars().count();
    assert_eq!(column(&screen[0], "╷-2000"), column(row, "█"));
    assert!(screen_after(GLIDER, "c-1e3, 77\n")[5].ends_with("at (-1000, 77)"));
    assert_eq!(screen_after(GLIDER, "c5\n")[6], "expected two numbers, as in -240, 1e6");
}

#[test]
fn thin_and_dense_places_look_different_from_afar() {
    let cells = (0..128).flat_map(|x| (1..=64).map(move |y| (x, y)));
    let pattern = Pattern::from_cells(cells.filter(|(x, _)| *x < 64 || x % 8 == 0)).unwrap();
    let screen = Session::new(Universe::new(pattern), None, SMALL).after("");
    assert_eq!(screen[2].trim(), "████████░░░░░░░░");
}

#[test]
fn a_bounded_grid_shows_its_edge() {
    let screen = screen_after("x = 3, y = 3, rule = B3/S23:T5,5\nbo$2bo$3o!", "");
    assert_eq!(screen[3].trim_matches('·'), "  ██████  ");
}

#[test]
fn saving_asks_before_it_replaces_and_spares_the_source() {
    let folder = tempfile::tempdir().unwrap();
    let [source, saved, picture] = ["a.rle", "b.rle", "c.png"].map(|it| folder.path().join(it));
    fs::write(&source, GLIDER).unwrap();
    let mut session = Session::new(Universe::new(GLIDER.parse().unwrap()), Some(&source), [200, 7]);
    let save = |path: &Path| format!("s{}\n", path.display());
    let generation = || Pattern::open(&saved).unwrap().generation().to_string();

    assert_eq!(session.after("nnns")[6], "save as [a-3.rle]:");
    assert!(session.after(&format!("\x1b{}", save(&saved)))[6].starts_with("saved "));
    assert_eq!(session.after(&format!("n{}n", save(&saved)))[6], "not saved");
    assert_eq!(generation(), "3");
    session.after(&format!("{}y", save(&saved)));
    assert_eq!(generation(), "4");
    assert!(session.after(&save(&source))[6].contains("is the input"));
    assert_eq!(fs::read_to_string(&source).unwrap(), GLIDER);
    session.after(&save(&picture));
    assert!(fs::read(picture).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn any_screen_is_large_enough() {
    for size in [[0, 0], [1, 1], [3, 2], [1, 40], [40, 3], [40, 12]] {
        let screen = Session::of(GLIDER, size).after("nF+--f?xg123\ncs\x1b");
        assert_eq!(screen.len(), usize::from(size[1]));
    }
}

#[test]
fn a_key_ends_a_step_that_would_never_finish() {
    let Session { mut terminal, viewer } =
        Session::of("x = 3, y = 3, rule = B3/S23:T999,998\nbo$2bo$3o!", SMALL);
    let (keys, events) = mpsc::channel();
    "]".repeat(60).chars().chain(['n']).for_each(|key| keys.send(press(key)).unwrap());
    let fresh_work = || {
        let work = Work::default();
        let (keys, step) = (keys.clone(), work.step.clone());
        thread::spawn(move || {
            thread::sleep(Duration::from_millis(500));
            let _ = keys.send(press('q'));
            step.cancel();
        });
        work
    };
    show(&mut terminal, viewer, &events, fresh_work).unwrap();
    assert!(lines(&terminal)[5].starts_with("working"));
}
