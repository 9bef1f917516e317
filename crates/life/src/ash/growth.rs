//! Catagolue's names for patterns that keep growing, which come from their populations alone.

use md5::{Digest, Md5};

/// Linear growth is looked for with a period below this, in three times as many populations.
const MAX_PERIOD: usize = 4800;
pub const POPULATIONS_NEEDED: usize = 3 * MAX_PERIOD;

/// What neither repeats nor grows.
pub const PATHOLOGICAL: &str = "PATHOLOGICAL";

/// Growth that is the same in every period.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Linear {
    pub period: usize,
    /// Such as `yl144_1_16_afb5f3db909e60548f086e22ee3353ac`.
    pub name: String,
}

impl Linear {
    /// The growth of `populations`, if it is linear from the first on with a period below a third
    /// of their number.
    pub fn of(populations: &[u32]) -> Option<Self> {
        let third = populations.len() / 3;
        let gain =
            |at: usize, lag: usize| populations[at + lag].wrapping_sub(populations[at]) as i32;
        let repeats = |period, lag| (0..third).all(|at| gain(at, period) == gain(at + lag, period));
        let period = (1..third).find(|&period| repeats(period, period))?;
        let lag = (1..=period).find(|&lag| repeats(period, lag))?;
        let moment = |power| {
            (0..period).fold(0, |sum: i32, at| sum.wrapping_add(gain(at, lag).wrapping_pow(power)))
        };
        let hash = md5_hex(&format!("{}#{}", moment(2), moment(3)));
        let name = format!("yl{period}_{lag}_{}_{hash}", moment(1));
        (moment(1) != 0).then_some(Self { period, name })
    }
}

pub fn md5_hex(text: &str) -> String {
    format!("{:032x}", u128::from_be_bytes(Md5::digest(text).into()))
}

/// The name of any other growth, from a fit over a million generations that follow generation
/// `start`. Beyond the given populations, it goes on by the power law of their last three quarters.
pub fn irregular_name(populations: &[u32], start: usize) -> &'static str {
    const SAMPLES: usize = 8000;
    const SPACING: usize = 128;
    let known = populations.len();
    let sum = |from, to| populations[from..to].iter().map(|&count| f64::from(count)).sum::<f64>();
    let (earlier, later) = (sum(known / 4, known / 2), sum(known / 2, known));
    let power = (later / earlier.max(1.0)).log2().clamp(1.0, 3.0);
    let last = later * power / (1.0 - 0.5f64.powf(power)) / known as f64;
    let population = |at: usize| match populations.get(at) {
        Some(&count) => f64::from(count),
        None => last * (at as f64 / known as f64).powf(power - 1.0),
    };

    let mut total = 1.0;
    let logarithms: Vec<f64> = (1..=SAMPLES)
        .map(|sample| {
            total += population(start + sample * SPACING);
            total.ln()
        })
        .collect();
    if slope(&logarithms, |at| (at + 1) as f64) < 1.15 {
        return PATHOLOGICAL;
    }
    match slope(&logarithms, |at| (at * SPACING + MAX_PERIOD) as f64) {
        ..1.65 => "zz_REPLICATOR",
        ..2.1 => "zz_LINEAR",
        ..2.9 => "zz_EXPLOSIVE",
        _ => "zz_QUADRATIC",
    }
}

/// The least-squares slope of `values` against the logarithm of their times.
fn slope(values: &[f64], time: impl Fn(usize) -> f64) -> f64 {
    let xs: Vec<f64> = (0..values.len()).map(|at| time(at).ln()).collect();
    let mean = xs.iter().sum::<f64>() / xs.len() as f64;
    let covariance = |ys: &[f64]| xs.iter().zip(ys).map(|(x, y)| (x - mean) * y).sum::<f64>();
    covariance(values) / covariance(&xs)
}
