//! Whatever ends a Life run, its last generation and its series are kept, and no other file is
//! touched.

use std::fs;
use std::io::Read;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;
use tempfile::TempDir;

use crate::{answer, gridwright};

/// Its population is never the same for long, and it takes the tile engine all day.
const ENDLESS: &str = "life run gun.rle -g 2^62 --engine tiles";

fn folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("gun.rle"), include_str!("../../samples/gun.rle")).unwrap();
    folder
}

/// Starts the command after a shell command of its own.
fn start(folder: &TempDir, first: &str, arguments: &str) -> Child {
    let mut command = Command::new("sh");
    command.args(["-c", &format!(r#"{first}; exec "$0" {arguments}"#)]);
    command.arg(env!("CARGO_BIN_EXE_gridwright")).current_dir(folder);
    command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap()
}

fn names(folder: &TempDir) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap();
    let mut names: Vec<_> =
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// Waits until the temporary output file holds at least `bytes`.
fn wait_for_output(folder: &TempDir, child: &mut Child, bytes: u64) {
    let size = |name: &String| fs::metadata(folder.path().join(name)).map_or(0, |it| it.len());
    while !names(folder).iter().any(|name| name.starts_with('.') && size(name) >= bytes) {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(Duration::from_millis(1));
    }
}

fn send(child: &Child, signal: Signal) {
    kill_process(Pid::from_child(child), signal).unwrap();
}

#[test]
fn every_ending_signal_saves_the_run_even_when_it_comes_twice() {
    use Signal as S;
    for signal in [S::INT, S::TERM, S::HUP, S::QUIT, S::USR1, S::USR2, S::ALARM, S::XCPU] {
        if signal == S::HUP {
            // Under `nohup` the command would inherit an ignored signal, but not a caught one.
            signal_hook::flag::register(signal.as_raw(), Default::default()).unwrap();
        }
        let folder = folder();
        let mut child = start(&folder, ":", &format!("{ENDLESS} -o out.mc"));
        wait_for_output(&folder, &mut child, 0);
        (0..2).for_each(|_| send(&child, signal));
        assert_eq!(child.wait().unwrap().code(), Some(1), "{signal:?}");
        let names = names(&folder);
        assert!(matches!(&names[..], [_, it] if it.starts_with("out.stopped-at-")), "{names:?}");
    }
}

#[test]
fn a_run_under_nohup_goes_on_after_a_hang_up() {
    let folder = folder();
    let mut child = start(&folder, "trap '' HUP", &format!("{ENDLESS} --every 1 -o out.mc"));
    wait_for_output(&folder, &mut child, 0);
    send(&child, Signal::HUP);
    // This is more than the pipe and the buffers before it can have held.
    child.stdout.as_mut().unwrap().read_exact(&mut vec![0; 160 << 10]).unwrap();
    send(&child, Signal::KILL);
    child.wait().unwrap();
}

#[test]
fn a_signal_during_the_last_write_saves_the_finished_run() {
    let folder = folder();
    let mut child = start(&folder, ":", "life run gun.rle -g 2^32 -o out.lif");
    wait_for_output(&folder, &mut child, 1);
    send(&child, Signal::TERM);
    assert_eq!(child.wait().unwrap().code(), Some(1));
    assert_eq!(names(&folder), ["gun.rle", "out.stopped-at-4294967296.mc"]);
}

#[test]
fn a_stop_file_replaces_no_file() {
    let (folder, name) = (folder(), "y.stopped-at-0.mc");
    let blocks = (4..=60).map(|level| format!("{level} {0} {0} {0} {0}\n", level - 3));
    let text = "[M2]\n**..**$**..**$$$**..**$**..**$\n".to_owned() + &blocks.collect::<String>();
    fs::write(folder.path().join(name), &text).unwrap();
    let run = format!("life run {name} -g 5 --engine tiles --rule B36/S23 -o y.mc");
    assert_eq!(start(&folder, ":", &run).wait().unwrap().code(), Some(1));
    assert_eq!(names(&folder), ["gun.rle", "y.stopped-at-0.2.mc", name]);
    assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), text);
}

#[test]
fn a_stopped_series_is_printed_up_to_where_it_got() {
    let folder = folder();
    let series = |text: &[u8]| {
        let object: Value = serde_json::from_slice(text).unwrap();
        let last = object["series"].as_array().unwrap().last().unwrap();
        let generation = |of: &Value| of["generation"].as_str().unwrap().parse::<u64>().unwrap();
        assert!(generation(&object) - generation(last) <= 1);
        object["stopped"].as_bool().unwrap()
    };
    let timed = start(&folder, ":", &format!("{ENDLESS} --every 1 --json --max-time 50ms"));
    assert!(series(&timed.wait_with_output().unwrap().stdout));

    let (mut child, mut first) = (start(&folder, ":", &format!("{ENDLESS} --every 1 --json")), [0]);
    child.stdout.as_mut().unwrap().read_exact(&mut first).unwrap();
    send(&child, Signal::TERM);
    assert!(series(&[&first[..], &child.wait_with_output().unwrap().stdout].concat()));

    let whole = answer(&mut gridwright("life run xq4_153 -g 3 --every 1 --json".split(' ')));
    assert!(!series(whole.as_bytes()));
}
