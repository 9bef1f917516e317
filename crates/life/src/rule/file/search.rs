//! Finding the file of a rule that is known only by its name.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::{env, fs, io};

use gridwright_base::text::{decoded, printable};

use super::{MAX_BYTES, RuleFile};

const WIREWORLD: &str = include_str!("WireWorld.rule");

/// Whether `text` could name a file, and no path that leads out of the folders searched.
pub fn is_name(text: &str) -> bool {
    (1..=250).contains(&text.len())
        && !text.contains(|c: char| c.is_control() || "/\\:,".contains(c))
}

/// Looks in `folders`, among our own rules, and then where Golly keeps its.
pub fn find(name: &str, folders: &[PathBuf]) -> Result<Option<&'static RuleFile>, String> {
    match find_in(name, folders)? {
        None if name.eq_ignore_ascii_case("WireWorld") => {
            Ok(Some(RuleFile::parse("WireWorld", WIREWORLD, 1).expect("our own rule is sound")))
        }
        None => find_in(name, &gollys_folders()),
        found => Ok(found),
    }
}

/// Where [`find`] looks, in words.
pub fn searched(folders: &[PathBuf]) -> String {
    let folders = [folders, &gollys_folders()].concat();
    Vec::from_iter(folders.iter().map(|folder| shown(folder))).join(" or ")
}

/// The rule in the first of `folders` that has a file of this name.
pub fn find_in(name: &str, folders: &[PathBuf]) -> Result<Option<&'static RuleFile>, String> {
    let Some(path) = path_in(name, folders) else { return Ok(None) };
    let text = read(&path).map_err(|error| format!("{}: {error}", shown(&path)))?;
    let file = RuleFile::parse(name, &text, 1);
    file.map(Some).map_err(|error| format!("{}: {error}", shown(&path)))
}

pub fn path_in(name: &str, folders: &[PathBuf]) -> Option<PathBuf> {
    let paths = |folder: &PathBuf| ["rule", "RULE"].map(|end| folder.join(format!("{name}.{end}")));
    folders.iter().flat_map(paths).find(|path| path.is_file())
}

fn read(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    decoded(fs::File::open(path)?).take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_BYTES {
        return Err(io::Error::other(format!("a rule is at most {} MiB", MAX_BYTES >> 20)));
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// The user's own rules, and then those that come with Golly.
fn gollys_folders() -> Vec<PathBuf> {
    let (own, installed): (_, &[&str]) = if cfg!(windows) {
        (env::var_os("APPDATA").map(|data| Path::new(&data).join("Golly")), &[])
    } else if cfg!(target_os = "macos") {
        let own = env::home_dir().map(|home| home.join("Library/Application Support/Golly"));
        (own, &["/Applications/Golly"])
    } else {
        let own = env::home_dir().map(|home| home.join(".golly"));
        (own, &["/usr/local/share/golly", "/usr/share/golly"])
    };
    let folders = own.into_iter().chain(installed.iter().map(PathBuf::from));
    folders.map(|folder| folder.join("Rules")).collect()
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}
