//! A `.rule` file's sections: read, run alike on both engines, and carried through a pattern's file.

#![no_main]

use gridwright_life::{Control, Engine, Format, Pattern, ReadOptions, Universe};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let file = [b"x = 3, y = 2, rule = Fuzz\nA.A$.2A!\n@RULE Fuzz\n", input].concat();
    let Ok(pattern) = Pattern::read(&file[..], &ReadOptions::default()) else { return };
    let [on_tiles, hashed] = [Engine::Tiles, Engine::Hash].map(|engine| {
        let mut universe = Universe::new(pattern.clone()).with_engine(engine);
        universe.advance(&11u8.into(), &Control::default()).unwrap();
        universe.into_pattern()
    });
    assert_eq!(on_tiles, hashed);
    let mut saved = Vec::new();
    hashed.write(&mut saved, [Format::Rle, Format::Macrocell][input.len() % 2]).unwrap();
    assert_eq!(Pattern::read(&saved[..], &ReadOptions::default()).unwrap(), hashed);
});
