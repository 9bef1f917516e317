//! Picking words and numbers out of a line.

/// What follows `prefix`, in any letter case, without white space around it.
pub fn after<'a>(line: &'a [u8], prefix: &str) -> Option<&'a [u8]> {
    let (start, rest) = line.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix.as_bytes()).then(|| rest.trim_ascii())
}

/// Exactly `N` numbers, apart by white space or commas.
pub fn numbers<T: std::str::FromStr, const N: usize>(text: &[u8]) -> Option<[T; N]> {
    // Enough for any position below 2^1024, and few enough to keep a tree within its levels.
    const MAX_DIGITS: usize = 310;
    let words = str::from_utf8(text).ok()?.split([' ', '\t', ',']).filter(|word| !word.is_empty());
    let mut words = words.map(|word| (word.len() <= MAX_DIGITS).then(|| word.parse().ok())?);
    let found: [Option<T>; N] = std::array::from_fn(|_| words.next()?);
    let complete = found.iter().all(Option::is_some) && words.next().is_none();
    complete.then(|| found.map(|number| number.expect("checked above")))
}
