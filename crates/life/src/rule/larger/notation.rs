//! Three ways to write Bosco's rule. The last does not count the middle cell.
//!
//! ```text
//! MCell   R5,C0,M1,S34..58,B34..45,NM
//! Evans   5,34,45,34,58
//! HROT    R5,C2,S33-57,B34-45
//! ```

use gridwright_base::text::quoted;

use super::neighbourhood::hexadecimal;
use super::{LargerThanLife, Neighbourhood, Sums};

const NAMES: [(&str, &str); 9] = [
    ("bosco", BOSCO),
    ("boscosrule", BOSCO),
    ("bugs", BOSCO),
    ("bugsmovie", "R10,C0,M1,S123..212,B123..170,NM"),
    ("globe", "R8,C0,M0,S163..223,B74..252,NM"),
    ("majority", "R4,C0,M1,S41..81,B41..81,NM"),
    ("majorly", "R7,C0,M1,S113..225,B113..225,NM"),
    ("modernart", "R10,C255,M1,S2..3,B3..3,NM"),
    ("waffle", "R7,C0,M1,S100..200,B75..170,NM"),
];
const BOSCO: &str = "R5,C0,M1,S34..58,B34..45,NM";

pub fn named(text: &str) -> Option<&'static str> {
    let name = text.to_ascii_lowercase().replace('\'', "");
    NAMES.iter().find(|&&(known, _)| known == name).map(|&(_, spelled)| spelled)
}

/// A rule as it is written.
struct Fields<'a> {
    range: i64,
    states: i64,
    /// 1 if the middle cell counts. HROT does not say.
    middle: Option<i64>,
    survivals: Sums,
    births: Sums,
    /// What follows the `N`.
    neighbourhood: &'a str,
}

/// Reads a rule in capitals.
pub fn parse(text: &str) -> Result<LargerThanLife, String> {
    let fields = Fields::of_evans(text).map_or_else(|| Fields::of_letters(text), Ok)?.normalised();
    let states = u16::try_from(fields.states.max(2)).ok().filter(|&states| states <= 256);
    let states = states.ok_or("a rule has at most 256 states")?;

    // The letter for the kind of grid comes last, even after the weights of the states.
    let (places, state_digits) = match fields.neighbourhood.split_once(',') {
        Some((places, rest)) => {
            let digits = rest.strip_suffix(['H', 'L']).unwrap_or(rest);
            (format!("{places}{}", &rest[digits.len()..]), Some(digits))
        }
        None => (fields.neighbourhood.into(), None),
    };
    let neighbourhood = Neighbourhood::parse(&places, fields.range)?;
    let state_weights = hexadecimal(state_digits.unwrap_or_default())?;
    if state_digits.is_some()
        && (!neighbourhood.is_weighted() || state_weights.len() != usize::from(states))
    {
        return Err(format!("only `NW` can end in a digit for each of the {states} states"));
    }

    let scale = i64::from(state_weights.iter().copied().max().unwrap_or(1));
    let weights = neighbourhood.offsets().map(|at| scale * i64::from(neighbourhood.weight(at)));
    let (least, most) =
        weights.fold((0, 0), |(least, most), w| (least + w.min(0), most + w.max(0)));
    let counts = fields.survivals.iter().chain(&fields.births);
    if let Some(count) = counts.map(|counts| *counts.end()).find(|&count| count > most + 1) {
        return Err(format!("a cell cannot have {count} neighbours"));
    }
    let offset = neighbourhood.survival_offset(fields.middle.unwrap_or(0));
    let survivals = fields.survivals.iter().map(|sums| sums.start() + offset..=sums.end() + offset);
    let rule = LargerThanLife {
        name: fields.spell(),
        states,
        neighbourhood,
        state_weights,
        births: merged(fields.births.clone()),
        survivals: merged(survivals.collect()),
        sums: least..=most,
    };
    if rule.uniform_plane_lives(0) && (states > 2 || state_digits.is_some()) {
        return Err("empty space can come to life only with two states that have no weights".into());
    }
    Ok(rule)
}

impl<'a> Fields<'a> {
    fn of_evans(text: &str) -> Option<Self> {
        let numbers: Vec<_> = text.split(',').map(number).collect::<Option<_>>()?;
        let [range, b1, b2, s1, s2] = numbers[..] else { return None };
        let (survivals, births) = (vec![s1..=s2], vec![b1..=b2]);
        let fields =
            Self { range, states: 2, middle: Some(1), survivals, births, neighbourhood: "M" };
        (b1 <= b2 && s1 <= s2).then_some(fields)
    }

    fn of_letters(text: &'a str) -> Result<Self, String> {
        let (front, neighbourhood) = text.split_once(",N").unwrap_or((text, "M"));
        let (mut range, mut states, mut middle) = (None, None, None);
        let (mut lists, mut open) = ([None, None], None);
        for field in front.split(',') {
            let unexpected = || format!("{} has no place in a rule such as {BOSCO}", quoted(field));
            let mut counts = field;
            match field.split_at_checked(1) {
                Some(("R", digits)) => range = Some(number(digits).ok_or_else(unexpected)?),
                Some(("C", digits)) => states = Some(number(digits).ok_or_else(unexpected)?),
                Some(("M", digit @ ("0" | "1"))) => middle = number(digit),
                Some(("S", rest)) => (open, counts) = (Some(0), rest),
                Some(("B", rest)) => (open, counts) = (Some(1), rest),
                _ if open.is_none() => return Err(unexpected()),
                _ => {}
            }
            if field.starts_with(['R', 'C', 'M']) && open.is_none() {
                continue;
            }
            let list: &mut Sums = lists[open.unwrap_or(0)].get_or_insert_default();
            if !counts.is_empty() {
                let ends = counts.split_once("..").or_else(|| counts.split_once('-'));
                let (first, last) = ends.unwrap_or((counts, counts));
                let ends = number(first).zip(number(last)).filter(|(first, last)| first <= last);
                list.push(ends.map(|(first, last)| first..=last).ok_or_else(unexpected)?);
            }
        }
        match (range, lists) {
            (Some(range), [Some(survivals), Some(births)]) => Ok(Self {
                range,
                states: states.unwrap_or(2),
                middle,
                survivals,
                births,
                neighbourhood,
            }),
            _ => Err(format!("a Larger than Life rule has an R, an S and a B, as in {BOSCO}")),
        }
    }

    /// A live cell that counts itself has at least 1, and Golly has come to refuse a lower count.
    fn normalised(mut self) -> Self {
        if self.middle == Some(1) && !self.neighbourhood.starts_with('W') {
            if self.survivals.len() > 1 || self.births.len() != 1 {
                self.survivals.retain(|sums| *sums.end() > 0);
            }
            for sums in &mut self.survivals {
                *sums = *sums.start().max(&1).min(sums.end())..=*sums.end();
            }
        }
        self
    }

    /// Golly's spelling: MCell's if the rule came in that and fits it, or else HROT.
    fn spell(&self) -> String {
        let Self { range, neighbourhood, .. } = self;
        let states = if self.states > 2 { self.states } else { 0 };
        if let (Some(middle), [s], [b]) = (self.middle, &self.survivals[..], &self.births[..]) {
            let (s1, s2, b1, b2) = (s.start(), s.end(), b.start(), b.end());
            return format!(
                "R{range},C{states},M{middle},S{s1}..{s2},B{b1}..{b2},N{neighbourhood}"
            );
        }
        let list = |sums: &Sums, less: i64| {
            let sums =
                merged(sums.iter().map(|sums| sums.start() - less..=sums.end() - less).collect());
            let item = |sums: std::ops::RangeInclusive<i64>| match sums.into_inner() {
                (first, last) if first == last => first.to_string(),
                (first, last) => format!("{first}-{last}"),
            };
            sums.into_iter().map(item).collect::<Vec<_>>().join(",")
        };
        let middle = if neighbourhood.starts_with('W') { 0 } else { self.middle.unwrap_or(0) };
        let (survivals, births) = (list(&self.survivals, middle), list(&self.births, 0));
        let ending =
            if *neighbourhood == "M" { String::new() } else { format!(",N{neighbourhood}") };
        format!("R{range},C{states},S{survivals},B{births}{ending}")
    }
}

fn number(digits: &str) -> Option<i64> {
    digits.parse::<u32>().ok().map(i64::from)
}

fn merged(mut sums: Sums) -> Sums {
    sums.sort_by_key(|sums| *sums.start());
    sums.dedup_by(|next, kept| {
        let touches = *next.start() <= kept.end() + 1;
        if touches {
            *kept = *kept.start()..=*kept.end().max(next.end());
        }
        touches
    });
    sums
}
