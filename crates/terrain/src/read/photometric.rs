//! Between a band's samples and the values that a user sees, and which of two looks like water.

use std::cmp::Ordering;
use std::ops::RangeInclusive;

use gridwright_picture::color::Color;
use gridwright_raster::{Number, Photometric, Rgb};

use crate::{Cue, Error, Value};

pub type Samples = RangeInclusive<Number>;

/// The samples that a value names.
pub fn samples(value: Value, photometric: &Photometric) -> Result<Vec<Samples>, Error> {
    let one = |sample: u64| sample.into()..=sample.into();
    let packed = |color: Rgb, white: u16| {
        color.0.iter().all(|&it| it <= white).then(|| one(color.pack(white)))
    };
    let any_depth =
        |color, white| widenings(color, white).into_iter().filter_map(move |it| packed(it, white));
    Ok(match (photometric, value) {
        (&Photometric::Rgb { white }, Value::Color(color)) => any_depth(color, white).collect(),
        (&Photometric::Rgb { white }, Value::DeepColor(color)) => {
            Vec::from_iter(packed(color, white))
        }
        (&Photometric::Rgb { white }, _) => {
            let greys = (0..=u8::MAX).filter(|&grey| value.overlaps(grey.into()));
            greys.flat_map(|grey| any_depth([grey; 3], white)).collect()
        }
        (_, Value::Number(number)) => vec![number..=number],
        (_, Value::Range(low, high)) => vec![low..=high],
        (Photometric::Data, _) => return Err(Error::NotAPicture(value)),
        (&Photometric::Grey { white }, Value::Color(color)) if color == [color[0]; 3] => {
            vec![one(scaled(color[0], white).into())]
        }
        (Photometric::Palette(palette), Value::Color(color)) => (0..)
            .zip(palette)
            .filter(|&(_, &it)| it == color)
            .map(|(index, _)| one(index))
            .collect(),
        _ => Vec::new(),
    })
}

fn scaled(level: u8, white: u16) -> u16 {
    ((u32::from(level) * u32::from(white) + 127) / 255) as u16
}

/// How programs store a colour among more levels than 256: scaled, shifted, or as it is.
fn widenings(color: Color, white: u16) -> Vec<Rgb> {
    let spare_bits = 8_u32.saturating_sub(white.leading_zeros());
    let ways: [&dyn Fn(u8) -> u16; 3] =
        [&|level| scaled(level, white), &|level| u16::from(level) << spare_bits, &u16::from];
    let mut colors = Vec::from_iter(ways.iter().map(|way| Rgb(color.map(way))));
    colors.truncate(if white > 255 { 3 } else { 1 });
    colors.dedup();
    colors
}

/// A sample as a user would name it.
pub fn value(sample: Number, photometric: &Photometric) -> Value {
    let Some(levels @ Rgb(stored)) = color(sample, photometric) else {
        return Value::Number(sample);
    };
    let &Photometric::Rgb { white } = photometric else {
        return Value::Color(stored.map(|it| it as u8));
    };
    let narrowed = stored.map(|level| (f64::from(level) * 255.0 / f64::from(white)).round() as u8);
    let is_exact = Rgb(narrowed.map(|level| scaled(level, white))) == levels;
    if is_exact { Value::Color(narrowed) } else { Value::DeepColor(levels) }
}

fn color(sample: Number, photometric: &Photometric) -> Option<Rgb> {
    let sample = u64::try_from(sample.to_integer()?).ok()?;
    match photometric {
        Photometric::Data | Photometric::Grey { .. } => None,
        &Photometric::Rgb { white } => Some(Rgb::unpack(sample, white)),
        Photometric::Palette(palette) => Some(Rgb(palette.get(sample as usize)?.map(u16::from))),
    }
}

/// Orders samples from the most like water to the most like land, and says by what.
pub fn compare(a: Number, b: Number, photometric: &Photometric) -> (Ordering, Cue) {
    let [first, second] = [a, b].map(|sample| color(sample, photometric));
    let by_number = a.partial_cmp(&b).unwrap_or(Ordering::Equal);
    match second.map(blueness).cmp(&first.map(blueness)) {
        _ if *photometric == Photometric::Data => (by_number, Cue::Lower),
        Ordering::Equal => {
            (first.map(lightness).cmp(&second.map(lightness)).then(by_number), Cue::Darker)
        }
        by_blue => (by_blue, Cue::Bluer),
    }
}

/// Whether a map of this one sample is water: zero, black or blue.
pub fn is_water_alone(sample: Number, photometric: &Photometric) -> bool {
    let is_water =
        |color @ Rgb([red, _, blue])| color.0 == [0; 3] || blueness(color) > 0 && blue > red;
    color(sample, photometric).map_or(sample == 0.into(), is_water)
}

fn blueness(Rgb(levels): Rgb) -> i32 {
    let [red, green, blue] = levels.map(i32::from);
    2 * blue - red - green
}

/// With the weights of ITU-R BT.601.
fn lightness(Rgb(levels): Rgb) -> i32 {
    let [red, green, blue] = levels.map(i32::from);
    299 * red + 587 * green + 114 * blue
}
