//! Seeded random mods, held to plain models of the rules.

mod ordering;
mod patching;

use modstead_content::Diagnostics;
use modstead_content::mods::{ModSet, Selection};
use proptest::prelude::ProptestConfig;
use proptest::test_runner::RngSeed;

fn seeded() -> ProptestConfig {
    ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

/// Writes files into a folder of mods, and selects some of those.
fn resolve(
    files: &[(String, String)],
    selected: &[String],
    problems: &mut Diagnostics,
) -> (tempfile::TempDir, Option<ModSet>) {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in files {
        std::fs::create_dir_all(folder.path().join(path).parent().unwrap()).unwrap();
        std::fs::write(folder.path().join(path), text).unwrap();
    }
    let mods = selected.iter().map(Into::into).collect();
    let mods = Selection { mods, folders: vec![folder.path().into()], ..Selection::default() }.resolve(problems);
    (folder, mods)
}
