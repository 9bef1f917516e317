//! Numbers as labels.

/// A count with commas between its thousands.
///
/// ```
/// assert_eq!(gridwright_picture::grouped(1_234_567), "1,234,567");
/// ```
pub fn grouped(count: u64) -> String {
    let digits = count.to_string();
    let groups = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    Vec::from_iter(groups).join(",")
}

/// A number to six figures, or to the unit if it is below a billion, without trailing zeros.
///
/// ```
/// use gridwright_picture::abbreviated;
///
/// assert_eq!([0.1 + 0.2, -2500.0, 2.5e12].map(abbreviated), ["0.3", "-2,500", "2.5e12"]);
/// ```
pub fn abbreviated(value: f64) -> String {
    let rounded: f64 = format!("{value:.5e}").parse().expect("a float reads its own text");
    match value.abs() {
        ..1e3 => rounded.to_string(),
        size @ ..1e9 => {
            format!("{}{}", if value < 0.0 { "-" } else { "" }, grouped(size.round() as u64))
        }
        _ => format!("{rounded:e}"),
    }
}
