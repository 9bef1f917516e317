//! The nicknames of rules, as LifeViewer knows them.

/// A name, a tab and its rule on each line.
const ALIASES: &str = include_str!("aliases.tsv");

/// The rule that `name` stands for. Case, spaces and punctuation matter only between names that
/// differ in nothing else.
pub fn find(name: &str) -> Option<&'static str> {
    let letters =
        |name: &'_ str| name.to_ascii_lowercase().replace([' ', '\t', '&', '\'', '-', '_'], "");
    let aliases = || ALIASES.lines().filter_map(|line| line.split_once('\t'));
    let found = aliases().find(|alias| alias.0 == name);
    let found = found.or_else(|| aliases().find(|alias| alias.0.eq_ignore_ascii_case(name)));
    let wanted = letters(name);
    found.or_else(|| aliases().find(|alias| letters(alias.0) == wanted)).map(|alias| alias.1)
}
