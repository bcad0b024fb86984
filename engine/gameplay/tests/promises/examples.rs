//! The mods in `examples/`, whose own tests use each part of the grid.

use std::path::Path;

use modstead_content::Diagnostics;
use modstead_runtime::testing::TestMods;

fn examples() -> impl Iterator<Item = (String, impl Fn() -> TestMods)> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples");
    folder.read_dir().unwrap().map(move |entry| {
        let (id, folder) = (entry.unwrap().file_name().into_string().unwrap(), folder.clone());
        (id.clone(), move || {
            let mut mods = TestMods::new(modstead_gameplay::engine(), &[]);
            (mods.launch.selection.mods, mods.launch.selection.folders) =
                (vec![id.clone().into()], vec![folder.clone()]);
            mods
        })
    })
}

#[test]
fn each_checks_cleanly_and_passes_its_own_tests() {
    for (id, mods) in examples() {
        assert_eq!(mods().check().to_string(), "");
        let mut results = Vec::new();
        modstead_runtime::run_tests(&mods().launch, "", &mut |result| results.push(result)).unwrap();
        let errors: Diagnostics = results.iter().flat_map(|result| result.errors.clone()).collect();
        assert!(!results.is_empty() && errors.is_empty(), "{id}: {errors}");
    }
}

#[test]
fn saves_reloads_and_snapshots_do_not_change_how_each_goes() {
    for (id, mods) in examples() {
        let (mut steady, mut disturbed) = (mods().start(), mods().start());
        for round in 0..30 {
            steady.advance(31);
            disturbed.advance(31);
            match round % 3 {
                0 => drop(disturbed.save_and_load()),
                1 => disturbed.game.reload().unwrap(),
                _ => assert_eq!(disturbed.game.snapshot().panels.len(), 1),
            }
            assert_eq!(steady.game.hash(), disturbed.game.hash(), "{id}, round {round}");
        }
        assert!(!disturbed.game.conclude(), "{}", disturbed.mods.said());
    }
}
