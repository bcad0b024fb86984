use serde_json::json;

use crate::{Folder, manifest};

#[test]
fn the_base_game_runs_the_same_on_any_thread_count_and_through_a_save() {
    let folder = Folder::with(&[]);
    let hash = |arguments: &str| folder.run(&format!("run {arguments}")).expect(0, &[]).field("hash");
    let expected = hash("--seed 1 --ticks 600 --threads 1");
    assert_eq!(hash("--seed 1 --ticks 600 --threads 2"), expected);
    assert_ne!(hash("--seed 2 --ticks 600"), expected);
    hash("--seed 1 --ticks 250 --save saves/a.save");
    assert_eq!(hash("--load saves/a.save --ticks 350"), expected);
}

#[test]
fn prints_and_the_result_go_to_standard_output_and_problems_to_standard_error() {
    let script = "game.on('tick', function() print('tick ' .. game.tick())\nassert(game.tick() ~= 1, 'first') end)";
    let folder = Folder::with(&[("m/mod.toml", &manifest("m", "")), ("m/main.lua", script)]);
    let ran = folder.run("run --mod ./m --ticks 2 --save a.save --eval {game.tick(),'é'}").expect(1, &[]);
    assert!(ran.out.starts_with("tick 1\ntick 2\n{\"tick\": 2, \"hash\": \""), "{}", ran.out);
    assert_eq!(ran.field("result"), json!([2, "é"]));
    assert!(ran.err.starts_with("error: ") && ran.err.contains("m/main.lua:2"), "{}", ran.err);
    assert!(folder.path("a.save").exists());
}

#[test]
fn after_an_error_in_loading_nothing_runs_and_nothing_is_written() {
    let folder = Folder::with(&[("m/mod.toml", &manifest("m", "")), ("m/content/a.toml", "item.ore.stakc = 1")]);
    assert_eq!(folder.run("run --mod ./m --save a.save").expect(1, &["m/content/a.toml:1"]).out, "");
    folder.run("play --mod ./m").expect(1, &[]);
    assert!(!folder.path("a.save").exists());
}

#[test]
fn a_save_names_its_mods() {
    let folder = Folder::with(&[("all/m/mod.toml", &manifest("m", ""))]);
    folder.run("run --mod all/m --save a.save").expect(0, &[]);
    folder.run("run --load a.save").expect(1, &["`m` is not installed, and the save needs it"]);
    assert_eq!(
        folder.run("run --load a.save --mods-dir all --eval #game.defs('item')").expect(0, &[]).field("result"),
        json!(0)
    );
}

#[test]
fn a_wrong_command_line_has_status_2() {
    for arguments in [
        "run --load a --seed 1",
        "run --load a --scenario b",
        "run --ticks many",
        "run --threads 0",
        "check --set x",
        "fly",
    ] {
        Folder::with(&[]).run(arguments).expect(2, &["error:"]);
    }
}

#[test]
#[cfg(any(target_os = "linux", not(feature = "client")))]
fn with_no_display_it_points_to_run() {
    Folder::with(&[]).run("").expect(1, &["cannot open a window", "`modstead run`"]);
}

#[test]
fn a_copy_of_the_binary_has_the_base_game_inside_it() {
    // A hard link, since a file just written cannot be run while another test's child process holds it open.
    let (folder, elsewhere) = (Folder::with(&[]), tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap());
    let copy = elsewhere.path().join(format!("modstead{}", std::env::consts::EXE_SUFFIX));
    std::fs::hard_link(env!("CARGO_BIN_EXE_modstead"), &copy).unwrap();
    assert_eq!(folder.run_program(&copy, "run --ticks 50").expect(0, &[]).out, folder.run("run --ticks 50").out);
    folder.write("m/mod.toml", &manifest("m", "dependencies.base = '^9'"));
    folder.run_program(&copy, "mods --mod ./m").expect(1, &["<bundled>/base_game/mod.toml"]);
}

#[test]
fn the_headless_build_has_no_renderer() {
    let arguments =
        "tree --locked --offline -p modstead --no-default-features --edges normal --prefix none --format {p}";
    let tree = std::process::Command::new(env!("CARGO")).args(arguments.split(' ')).output().unwrap();
    let crates: Vec<_> =
        str::from_utf8(&tree.stdout).unwrap().lines().filter_map(|line| line.split(' ').next()).collect();
    assert!(crates.contains(&"bevy_ecs") && crates.contains(&"mlua"), "{}", String::from_utf8_lossy(&tree.stderr));
    for renderer in ["bevy", "bevy_render", "bevy_window", "wgpu", "wgpu-types", "winit", "egui", "modstead-client"] {
        assert!(!crates.contains(&renderer), "{renderer} is in the headless build");
    }
}
