//! The three judge formats, through the lenient and the strict reader.

#![no_main]

use std::io;

use gridwright_base::Control;
use gridwright_contest::{PieceOrder, Problem};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    for problem in Problem::ALL {
        let (control, is_valid) = (Control::default(), problem.validate(input).is_ok());
        // A case may take hours over a billion steps, so beyond the statement it is only read.
        if problem == Problem::Life && !is_valid {
            control.cancel();
        }
        let solved = problem.solve(input, &mut io::sink(), PieceOrder::default(), &control);
        assert!(solved.is_ok() || !is_valid);
    }
});
