//! A program of its own, so that no other test's memory is counted.

use std::alloc::System;
use std::path::Path;

use modstead_content::mods::Bundled;
use modstead_runtime::Past;
use modstead_runtime::testing::TestMods;
use stats_alloc::{INSTRUMENTED_SYSTEM, StatsAlloc};

#[global_allocator]
static ALLOCATOR: &StatsAlloc<System> = &INSTRUMENTED_SYSTEM;

#[test]
fn a_thousand_reloads_leave_memory_flat() {
    let mut mods = TestMods::new(
        modstead_gameplay::engine(),
        &[("m/mod.toml", "id = 'm'\nversion = '1.0.0'\ndependencies.base = '*'")],
    );
    mods.launch.selection.bundled =
        vec![Bundled::Folder(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../base_game"))];
    mods.launch.aids.past = Past::Recent;
    let mut game = mods.start();
    // The first paths and tasks take memory that is then kept for the next.
    game.advance(3010);
    // The least of a hundred readings, since the last load is freed on another thread.
    let least_by_hundreds: Vec<usize> = (0..10)
        .map(|hundred| {
            let reload = |number: usize| {
                game.mods.write("m/content/a.toml", &format!("item.ore.stack = {}", 1 + number));
                game.edit(
                    "m/main.lua",
                    &format!("game.on('reload', function() game.import('base'); error('edit {number}') end)"),
                );
                game.advance(u32::from(number.is_multiple_of(10))).game.snapshot();
                assert!(game.mods.said().contains(&format!("edit {number}")));
                ALLOCATOR.stats().bytes_allocated - ALLOCATOR.stats().bytes_deallocated
            };
            (hundred * 100..hundred * 100 + 100).map(reload).min().unwrap()
        })
        .collect();
    // The game plays on, and another thread may take scratch memory once. A leak would show in most hundreds.
    let growing = least_by_hundreds.array_windows().filter(|[before, after]| *after > before + 12_500).count();
    assert!(growing < 6 && least_by_hundreds[9] < least_by_hundreds[1] + 300_000, "{least_by_hundreds:?}");
}
