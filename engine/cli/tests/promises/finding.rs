use crate::{Folder, manifest};

fn order(folder: &Folder, mods: &str) -> String {
    let selection: String = mods.split(' ').map(|id| format!(" --mod {id}")).collect();
    folder.run(&format!("mods --mods-dir .{selection}")).expect(0, &[]).out.replace(" 1.0.0", "").replace('\n', " ")
}

#[test]
fn dependencies_come_first_and_a_broken_mod_that_is_not_enabled_stops_nothing() {
    let folder = Folder::with_mods(&["z", "y b a", "a", "b", "unused"], &[("broken/mod.toml", "id = ")]);
    assert_eq!(order(&folder, "z y"), "z a b y ");
    folder.run("mods --mods-dir . --mod broken").expect(1, &["broken/mod.toml:1"]);
}

#[test]
fn each_failure_leads_with_its_cause_and_offers_a_remedy() {
    let folder = Folder::with_mods(&["needy absent", "outer needy", "lib", "hen egg", "egg hen"], &[]);
    for (id, rest) in [
        ("picky", "dependencies.lib = '>=2.1'"),
        ("hopeful", "dependencies.lib = { version = '^2', optional = true }"),
        ("rival", "conflicts.lib = '*'"),
        ("future", "engine = '99'"),
        ("typo", "dependencies.lbi = '*'"),
    ] {
        folder.write(&format!("{id}/mod.toml"), &manifest(id, rest));
    }
    for (selection, first_line, rest) in [
        ("outer", "the mod `absent` is not installed, and `needy` needs it", "because `outer` needs it"),
        ("picky", "`picky` needs `lib` >=2.1, but it is at 1.0.0", "install a version"),
        ("hopeful --mod lib", "`hopeful` needs `lib` ^2, but it is at 1.0.0", "install a version"),
        ("rival --mod lib", "`rival` conflicts with `lib` 1.0.0", "disable one"),
        ("hen", "required dependencies form a cycle: hen -> egg -> hen", "optional = true"),
        ("future", "`future` needs Modstead 99.0.0 or newer", "update Modstead"),
        ("typo", "the mod `lbi` is not installed", "did you mean `lib`?"),
    ] {
        let ran =
            folder.run(&format!("check --mods-dir . --mod {selection}")).expect(1, &[rest, "mod.toml:3", "1 error"]);
        assert!(ran.err.starts_with(&format!("error: {first_line}")), "{}", ran.err);
    }
    assert_eq!(order(&folder, "hopeful rival"), "hopeful rival ");
}

#[test]
fn an_optional_link_orders_mods_unless_it_lies_on_a_cycle() {
    let folder = Folder::with_mods(&["a b", "early"], &[]);
    folder.write("b/mod.toml", &manifest("b", "dependencies.a.optional = true"));
    folder.write("late/mod.toml", &manifest("late", "load_after = ['early', 'absent']"));
    assert_eq!(
        [order(&folder, "b"), order(&folder, "b a"), order(&folder, "late early")],
        ["b ", "b a ", "early late "]
    );
    folder.run("mods --mods-dir . --mod b --mod a").expect(0, &["warning:", "lies on a cycle"]);
}

#[test]
fn of_several_copies_a_path_wins_then_the_highest_that_fits_then_a_folder() {
    let version = |version: &str| format!("id = 'lib'\nversion = '{version}'");
    let folder =
        Folder::with(&[("m/mod.toml", &manifest("m", "dependencies.lib = '^1'")), ("old/mod.toml", &version("1.9"))]);
    folder.zip("a.zip", &[("mod.toml", &version("1.10.0")), ("main.lua", "print('zipped')")]);
    folder.zip("b.zip", &[("mod.toml", &version("2.0.0"))]);
    assert_eq!([order(&folder, "m"), order(&folder, "lib")], ["lib 1.10.0 m ", "lib 2.0.0 "]);
    assert_eq!(order(&folder, "m ./old"), "lib 1.9.0 m ");
    folder.run("run --mods-dir . --mod m").expect(0, &["zipped"]);
    folder.write("new/mod.toml", &version("1.10"));
    assert!(!folder.run("run --mods-dir . --mod m").expect(0, &[]).out.contains("zipped"));
}

#[test]
fn a_setting_comes_from_the_command_line_then_the_pack_then_the_save() {
    let folder = Folder::with(&[
        ("m/mod.toml", &manifest("m", "settings.rate = { default = 1, max = 10 }")),
        ("pack.toml", "mods = [{ id = 'm' }]\nsettings.m.rate = 4"),
    ]);
    let rate = |selection: &str| folder.eval(selection, "game.setting('rate')");
    assert_eq!([rate("--mod ./m"), rate("--mod ./m --set m.rate=2 --save a.save")], [1, 2]);
    assert_eq!([rate("--mod ./m --load a.save"), rate("--pack pack.toml --load a.save")], [2, 4]);
    assert_eq!(rate("--pack pack.toml --load a.save --set m.rate=7"), 7);
    folder.run("run --pack pack.toml --set m.rate=11").expect(1, &["`m.rate` must be at most 10"]);
    folder.run("run --pack pack.toml --set m.rtae=1").expect(1, &["did you mean `rate`?"]);
}
