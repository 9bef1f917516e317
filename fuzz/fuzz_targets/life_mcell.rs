//! An MCell file: read, and written as macrocell without loss.

#![no_main]

use gridwright_life::{Control, Format, Pattern, ReadOptions};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let control = Control::default().with_memory_limit(4 << 20);
    let options = ReadOptions { control, ..ReadOptions::default() };
    let Ok(pattern) = Pattern::read(&[b"#MCell 4.20\n", input].concat()[..], &options) else {
        return;
    };
    let mut saved = Vec::new();
    pattern.write(&mut saved, Format::Macrocell).unwrap();
    assert_eq!(Pattern::read(&saved[..], &ReadOptions::default()).unwrap(), pattern);
});
