//! Where words, spaces and numbers end.
//!
//! Nearly every byte is visible ASCII, which one signed comparison recognises. So the end of a
//! long word is found a block at a time, and only the odd byte out is decoded as a character.

pub const LONGEST_CHARACTER: usize = 4;

/// How many bytes at the start of `text` are ASCII above the space.
#[inline]
pub fn visible_prefix(text: &[u8]) -> usize {
    const BLOCK: usize = 64;
    let visible = |byte: &u8| byte.cast_signed() > b' '.cast_signed();
    if let Some(length) = text.iter().take(16).position(|byte| !visible(byte)) {
        return length;
    }
    // Without an early exit, the test of a block compiles to vector instructions.
    let is_clean = |block: &&[u8; BLOCK]| block.iter().fold(true, |all, byte| all & visible(byte));
    let clean = BLOCK * text.as_chunks().0.iter().take_while(is_clean).count();
    clean + text[clean..].iter().take_while(|byte| visible(byte)).count()
}

/// The width in bytes of the white space character that starts `text`. Web pages bring no-break
/// spaces, and joined files bring byte order marks.
#[inline]
pub fn space_at(text: &[u8]) -> Option<usize> {
    if is_usual_space(*text.first()?) {
        return Some(1);
    }
    first_character(text).filter(|&it| it.is_whitespace() || it == '\u{feff}').map(char::len_utf8)
}

#[inline]
pub fn ends_line(byte: u8, next: Option<u8>) -> bool {
    (byte == b'\n') | (byte == b'\r' && next != Some(b'\n'))
}

pub fn first_character(text: &[u8]) -> Option<char> {
    text[..text.len().min(LONGEST_CHARACTER)].utf8_chunks().next()?.valid().chars().next()
}

/// The value and the length of a number of up to seven digits that starts `text` and ends at a
/// space or a line end. It has no branch on the sign or the length, which no processor can guess.
#[inline]
pub fn short_integer(text: &[u8]) -> Option<(i64, usize)> {
    const EACH_BYTE: u64 = 0x0101_0101_0101_0101;
    let text = text.first_chunk::<10>()?;
    let sign = usize::from(text[0] == b'-');
    let digits = u64::from_le_bytes(*text[sign..].first_chunk()?) ^ (EACH_BYTE * u64::from(b'0'));
    let above_nine = (digits | digits.wrapping_add(EACH_BYTE * 0x76)) & (EACH_BYTE * 0x80);
    let count = above_nine.trailing_zeros() as usize / 8;
    if !(1..8).contains(&count) || !is_usual_space(text[sign + count]) {
        return None;
    }
    // Neighbouring digits join into pairs, then fours, then the whole.
    let digits = digits << (64 - 8 * count);
    let pairs = (digits.wrapping_mul(10) + (digits >> 8)) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100) + (pairs >> 16)) & 0x0000_ffff_0000_ffff;
    let whole = (fours.wrapping_mul(10_000) + (fours >> 32)) as u32;
    Some((i64::from(whole) * (1 - 2 * sign as i64), sign + count))
}

#[inline]
pub fn is_usual_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\n' | b'\r')
}
