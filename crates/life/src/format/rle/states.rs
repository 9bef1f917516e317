//! The letters of the states: `.` is 0, `A` to `X` are 1 to 24, and `p` to `y` before one of those
//! add 24 to 240.

const LETTERS: u8 = 24;

/// The state that starts `text`, if it is above 0, and the number of its bytes.
#[inline]
pub fn parse(text: &[u8]) -> Option<(u32, usize)> {
    match *text {
        [letter @ b'A'..=b'X', ..] => Some((u32::from(letter - b'A') + 1, 1)),
        [prefix @ b'p'..=b'y', letter @ b'A'..=b'X', ..] => Some((
            u32::from(prefix - b'p' + 1) * u32::from(LETTERS) + u32::from(letter - b'A') + 1,
            2,
        )),
        _ => None,
    }
}

/// The prefix, if there is one, and the letter of a state above 0.
#[inline]
pub fn spell(state: u8) -> (Option<u8>, u8) {
    let (high, low) = ((state - 1) / LETTERS, (state - 1) % LETTERS);
    (high.checked_sub(1).map(|high| b'p' + high), b'A' + low)
}
