//! Where the user's files and the bundled mods are.

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use modstead_content::mods::Bundled;

/// The mod that is played when none is selected.
pub const DEFAULT_MOD: &str = "base";
const BASE_FOLDER: &str = "base_game";
static BASE_FILES: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/../../base_game");

/// The user's folder for mods and saves.
pub fn home() -> Option<PathBuf> {
    let chosen = std::env::var_os("MODSTEAD_HOME").filter(|path| !path.is_empty()).map(PathBuf::from);
    chosen.or_else(|| Some(directories::ProjectDirs::from("", "", "Modstead")?.data_dir().into()))
}

/// The folder of the quick save and the autosaves.
pub fn saves() -> Option<PathBuf> {
    home().map(|home| home.join("saves"))
}

/// The checkout that this binary was built from, if the binary is still where Cargo put it or is run from inside that
/// checkout. An installed copy does not follow edits to a checkout that its user may have forgotten.
fn checkout() -> Option<&'static Path> {
    let root =
        Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).filter(|root| root.join(BASE_FOLDER).is_dir())?;
    let is_in_target = std::env::current_exe().is_ok_and(|program| program.with_file_name(".cargo-lock").exists());
    (is_in_target || std::env::current_dir().is_ok_and(|here| here.starts_with(root))).then_some(root)
}

/// The mods that ship with the program: their folders in a checkout, and else the copies inside the binary.
pub fn bundled() -> Vec<Bundled> {
    fn list(folder: &Dir<'static>) -> Vec<(&'static str, &'static [u8])> {
        let files =
            folder.entries().iter().filter_map(|entry| Some((entry.path().to_str()?, entry.as_file()?.contents())));
        files.chain(folder.dirs().flat_map(list)).collect()
    }
    vec![checkout().map_or_else(
        || Bundled::Embedded(BASE_FOLDER, list(&BASE_FILES)),
        |root| Bundled::Folder(root.join(BASE_FOLDER)),
    )]
}
