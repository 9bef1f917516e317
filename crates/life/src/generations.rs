//! Numbers of generations, as people write them.

use gridwright_base::text::quoted;
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use crate::Error;

/// Generations stay below two to this power, which bounds the depth of the tree.
pub(crate) const GENERATION_BITS: u64 = 1024;

/// Reads a whole number below 2^1024, written out or as a power.
///
/// ```
/// use gridwright_life::parse_generations;
///
/// for spelling in ["1000000", "1,000,000", "1_000_000", "1e6", "0.1e7", "10^6", "10**6"] {
///     assert_eq!(parse_generations(spelling)?, 1_000_000u32.into());
/// }
/// assert!(parse_generations("1,5").is_err());
/// # Ok::<(), gridwright_life::Error>(())
/// ```
pub fn parse_generations(text: &str) -> Result<BigUint, Error> {
    let count = parse(text.trim()).filter(|count| count.bits() <= GENERATION_BITS);
    count.ok_or_else(|| {
        Error::Unsupported(format!(
            "{} is not a whole number below 2^{GENERATION_BITS}, such as 1000, 1,024, 1e6 or 2^40",
            quoted(text)
        ))
    })
}

fn parse(text: &str) -> Option<BigUint> {
    let exponent = |text| digits(text)?.to_u32().filter(|&e| u64::from(e) <= GENERATION_BITS);
    if let Some((base, power)) = text.split_once('^').or_else(|| text.split_once("**")) {
        return Some(digits(base)?.pow(exponent(power)?));
    }
    let Some((mantissa, power)) = text.split_once(['e', 'E']) else { return digits(text) };
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    let zeros =
        exponent(power.trim_start_matches('+'))?.checked_sub(fraction.len().try_into().ok()?)?;
    Some(digits(&format!("{whole}{fraction}"))? * BigUint::from(10u8).pow(zeros))
}

/// Digits, with commas only between thousands: elsewhere they may be decimal commas.
fn digits(text: &str) -> Option<BigUint> {
    let text = text.trim();
    let grouped = text.split(',').skip(1).all(|group| group.len() == 3) && !text.starts_with(',');
    let plausible = grouped && text.len() as u64 <= GENERATION_BITS;
    plausible.then(|| text.replace(',', "").parse().ok())?
}
