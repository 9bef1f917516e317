//! A pattern file in any format: read, advanced a little, and written without loss.

#![no_main]

use gridwright_life::{Control, Engine, Format, Pattern, ReadOptions, Universe};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let control = Control::default().with_memory_limit(4 << 20);
    let options = ReadOptions { control: control.clone(), ..ReadOptions::default() };
    let Ok(pattern) = Pattern::read(input, &options) else { return };
    let mut universe =
        Universe::new(pattern).with_engine([Engine::Tiles, Engine::Hash][input.len() % 2]);
    // Passing a limit is a fine outcome, and leaves a whole pattern.
    let _ = universe.advance(&(input.len() % 40).into(), &control);
    let pattern = universe.into_pattern();
    let format =
        if pattern.states(&Control::default()).unwrap().values().all(|cells| cells.bits() < 12) {
            Format::Rle
        } else {
            Format::Macrocell
        };
    let mut file = Vec::new();
    if pattern.write(&mut file, format).is_ok() {
        let back = Pattern::read(&file[..], &ReadOptions::default()).unwrap();
        assert_eq!((back.generation(), &back), (pattern.generation(), &pattern));
    }
});
