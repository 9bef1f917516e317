//! The word reader against the standard library's splitting of a whole string.

use std::io::{self, Read};

use gridwright_base::words::Words;

/// Hands its bytes over in pieces of random size, as a pipe does.
struct Pipe<'a>(&'a [u8], fastrand::Rng);

impl Read for Pipe<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let most = 1 << self.1.usize(..18);
        self.0.by_ref().take(most).read(buffer)
    }
}

fn words_of(source: impl Read) -> Vec<(u64, String)> {
    let mut words = Words::new(source);
    let own = |word: gridwright_base::words::Word| {
        (word.line, String::from_utf8(word.bytes.into()).unwrap())
    };
    std::iter::from_fn(|| {
        let peeked = words.peek().unwrap().map(own);
        assert_eq!(words.read().unwrap().map(own), peeked);
        peeked
    })
    .collect()
}

#[test]
fn words_and_lines_match_a_split_of_the_whole_text() {
    const PIECES: [&str; 12] =
        [" ", "\t", "\n", "\r", "\r\n", "\u{a0}", "\u{2003}", "é", "😀", "\0", "-12", "#"];
    for seed in 0..200 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let text: String = (0..rng.usize(..200))
            .map(|_| match rng.usize(..100) {
                0 => "S".repeat(rng.usize(..150_000)),
                1..10 => "V".repeat(rng.usize(..200)),
                _ => PIECES[rng.usize(..PIECES.len())].into(),
            })
            .collect();
        let expected: Vec<_> = (1..)
            .zip(text.replace("\r\n", "\n").split(['\n', '\r']))
            .flat_map(|(line, text)| text.split_whitespace().map(move |word| (line, word.into())))
            .collect();
        assert!(words_of(Pipe(text.as_bytes(), rng)) == expected, "seed {seed}");
    }
}

#[test]
fn byte_order_marks_choose_the_encoding() {
    let text = "\u{feff}1 é\r\n\u{feff}2";
    let expected = [(1, "1".into()), (1, "é".into()), (2, "2".into())];
    assert_eq!(words_of(text.as_bytes()), expected);
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = text.encode_utf16().flat_map(to_bytes).collect();
        assert_eq!(words_of(&bytes[..]), expected);
    }
}

#[test]
fn integers_are_whole_and_in_range() {
    let read = |text: &str| Words::new(text.as_bytes()).integer("a size", -9..=99);
    for (text, value) in [("-9", -9), ("+7", 7), ("-0", 0), ("0000000000000000000000099", 99)] {
        assert_eq!(read(text).unwrap(), value);
    }
    for text in ["100", "-10", "-", "+-1", "1.0", "1x", "18446744073709551617"] {
        let expected = format!("line 1: expected a size (from -9 to 99), found `{text}`");
        assert_eq!(read(text).unwrap_err().to_string(), expected);
    }
}

#[test]
fn a_stream_of_integers_matches_the_standard_parser() {
    let mut rng = fastrand::Rng::with_seed(1);
    let texts: Vec<String> = (0..50_000)
        .map(|_| {
            let digits: String = (0..rng.usize(..12)).map(|_| rng.digit(10)).collect();
            let tail = rng.choice(["", "", "", "", "", "/", ":", "é", "-"]).unwrap();
            format!("{}{digits}{tail}", rng.choice(["", "", "-", "-", "+"]).unwrap())
        })
        .filter(|text| !text.is_empty())
        .collect();
    for line_end in ["\n", "\r\n", " \r"] {
        let text = texts.join(line_end);
        let mut words = Words::new(Pipe(text.as_bytes(), rng.fork()));
        for (line, text) in (1..).zip(&texts) {
            let expected = text.parse().ok().filter(|&value| value >= -5000);
            assert_eq!(words.integer("it", -5000..=i64::MAX).ok(), expected, "{text}");
            assert_eq!(words.last_line(), line);
        }
    }
}

#[test]
fn a_guess_at_a_words_length_changes_nothing() {
    let mut rng = fastrand::Rng::with_seed(2);
    let rows: Vec<_> =
        (0..3000).map(|it| "#".repeat(rng.usize(1..8) << (it % 97 / 96 * 15))).collect();
    for space in ["\n", "\r\n", "\t\n\u{a0}"] {
        let text = rows.join(space);
        let mut words = Words::new(Pipe(text.as_bytes(), rng.fork()));
        for (line, row) in (1..).zip(&rows) {
            let guess = if rng.bool() { row.len() } else { rng.usize(..20) };
            let inspect = |bytes: &[u8]| bytes.iter().all(|&byte| byte == b'#');
            let (word, _) = words.require_inspected("a row", guess, inspect).unwrap();
            assert_eq!((word.bytes, word.line), (row.as_bytes(), line));
        }
    }
}

#[test]
fn an_endless_word_is_refused() {
    let fault = Words::new(io::repeat(b'#')).read().unwrap_err();
    assert!(fault.to_string().contains("without a space"), "{fault}");
}

#[test]
fn a_word_one_byte_past_the_limit_is_refused() {
    use std::io::Read;

    for extra in [0, 1] {
        let length = gridwright_base::words::LONGEST_WORD + extra;
        let text = || std::io::repeat(b'.').take(length as u64).chain(&b"\n"[..]);
        assert_eq!(Words::new(text()).read().is_ok(), extra == 0);
        assert_eq!(
            Words::new(text()).require_inspected("a row", length, |_| true).is_ok(),
            extra == 0
        );
    }
}
