//! What the files beside a raster are called. An extension may be in either case.

use std::path::{Path, PathBuf};

fn existing(name: impl Fn(&str) -> PathBuf, extension: &str) -> Option<PathBuf> {
    let cases = [extension.to_ascii_lowercase(), extension.to_ascii_uppercase()];
    cases.iter().map(|extension| name(extension)).find(|path| path.is_file())
}

fn added(path: &Path, extension: &str) -> Option<PathBuf> {
    existing(|extension| path.with_added_extension(extension), extension)
}

fn replaced(path: &Path, extension: &str) -> Option<PathBuf> {
    existing(|extension| path.with_extension(extension), extension).filter(|other| other != path)
}

/// Where GDAL keeps what a raster's format cannot hold.
pub fn aux_path(path: &Path) -> PathBuf {
    path.with_added_extension("aux.xml")
}

pub fn aux(path: &Path) -> Option<PathBuf> {
    added(path, "aux.xml")
}

pub fn prj(path: &Path) -> Option<PathBuf> {
    replaced(path, "prj")
}

pub fn mask(path: &Path) -> Option<PathBuf> {
    added(path, "msk")
}

/// For `map.png`: `map.pgw` or `map.pngw`.
fn own_world_files(path: &Path) -> impl Iterator<Item = PathBuf> {
    let extension = path.extension().and_then(|it| it.to_str()).filter(|it| !it.is_empty());
    let names = extension.map(|extension| {
        let ends = extension.chars().take(1).chain(extension.chars().last());
        [String::from_iter(ends) + "w", format!("{extension}w")]
    });
    names.into_iter().flatten().filter_map(|extension| replaced(path, &extension))
}

pub fn world_file(path: &Path) -> Option<PathBuf> {
    own_world_files(path).next().or_else(|| replaced(path, "wld"))
}

/// MapInfo's or Erdas's file, which may place the raster and is not read.
pub fn unread_place(path: &Path) -> Option<PathBuf> {
    replaced(path, "tab").or_else(|| replaced(path, "aux")).or_else(|| added(path, "aux"))
}

/// The files beside a raster that reading it may heed.
pub fn sidecars(path: &Path) -> Vec<PathBuf> {
    [aux(path), prj(path), mask(path), world_file(path)].into_iter().flatten().collect()
}

/// The files that would make a new raster at `path` show as the one before it: statistics, overviews,
/// a mask and, if there is a raster to replace, its world file. Those that another raster may share,
/// such as a `.prj`, are not among them.
pub fn stale_sidecars(path: &Path) -> Vec<PathBuf> {
    let extensions = ["aux.xml", "ovr", "ovr.aux.xml", "msk", "msk.ovr", "msk.aux.xml", "aux"];
    let own = extensions.into_iter().filter_map(|extension| added(path, extension));
    own.chain(own_world_files(path).filter(|_| path.is_file())).collect()
}
