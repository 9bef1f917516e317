//! Rules, apgcodes and numbers of generations, as the command line brings them.

#![no_main]

use gridwright_life::{Pattern, Rule, parse_generations};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(rule) = text.parse::<Rule>() {
        assert_eq!(rule.to_string().parse(), Ok(rule));
        // A wide range covers millions of cells in a few.
        let generations = if rule.can_be_hashed() { 9 } else { 2 };
        Pattern::from_cells([(0, 0)])
            .unwrap()
            .with_rule(rule)
            .unwrap()
            .advance(generations)
            .unwrap();
    }
    if let Ok(count) = parse_generations(text) {
        assert_eq!(parse_generations(&count.to_string()).unwrap(), count);
    }
    if !text.is_empty()
        && !text.ends_with('y')
        && text.bytes().all(|byte| byte.is_ascii_lowercase())
    {
        format!("xq4_{text}").parse::<Pattern>().unwrap();
    }
});
