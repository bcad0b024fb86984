use crate::{Folder, manifest};

const RECIPE: &str = "[recipe.dig]\nlength = 1\noutputs = { ore = 1 }\n";

fn sample() -> Folder {
    Folder::with_mods(
        &["lib"],
        &[
            ("lib/content/a.toml", "[item.ore]\n"),
            (
                "m/mod.toml",
                &manifest("m", "dependencies.lib = '*'\nsettings.rate.default = 1\nsettings.mode.default = 'a'"),
            ),
            ("m/content/a.toml", RECIPE),
            ("m/main.lua", "function ore() return game.player():count('ore') end"),
            ("m/.env", "TOKEN=secret"),
        ],
    )
}

fn entries(folder: &Folder, path: &str) -> Vec<String> {
    let zip = zip::ZipArchive::new(std::fs::File::open(folder.path(path)).unwrap()).unwrap();
    zip.file_names().map(|name| name.unwrap().into()).collect()
}

#[test]
fn a_mods_zip_is_reproducible_and_holds_neither_litter_nor_itself() {
    let (one, other) = (sample(), sample());
    one.run("pack --mods-dir . --mod m --out out/a.zip").expect(0, &["wrote out/a.zip: m 1.0.0, 3 files"]);
    for _ in 0..2 {
        other.run("pack --mods-dir . --mod m --out m/b.zip").expect(0, &[]);
    }
    assert_eq!(std::fs::read(one.path("out/a.zip")).unwrap(), std::fs::read(other.path("m/b.zip")).unwrap());
    assert_eq!(entries(&one, "out/a.zip"), ["content/a.toml", "main.lua", "mod.toml"]);
    assert_eq!(one.eval("--mod ./lib --mod out/a.zip", "ore()"), 0);
}

#[test]
fn pack_alone_warns_of_bare_names_that_reach_into_a_dependency() {
    let folder = sample();
    folder
        .run("pack --mods-dir . --mod m --out a.zip")
        .expect(0, &["bare name `ore`", "\"lib:ore\"", "a.toml:3", "main.lua:1"]);
    assert_eq!(folder.run("check --mods-dir . --mod m").err, "");
}

#[test]
fn a_mod_with_errors_is_not_packed_and_the_last_zip_stays() {
    let folder = sample();
    folder.write("a.zip", "the last one");
    folder.write("m/main.lua", "error('no')");
    folder.run("pack --mods-dir . --mod m --out a.zip").expect(1, &["main.lua:1"]);
    assert_eq!(std::fs::read_to_string(folder.path("a.zip")).unwrap(), "the last one");
    folder.run("pack --mod ./lib --out lib/mod.toml").expect(2, &["must end in .zip"]);
}

#[test]
fn a_packs_zip_plays_the_same_game_with_nothing_else_installed() {
    let (author, player) = (sample(), Folder::with(&[("lib/mod.toml", "id = 'lib'\nversion = '1.5.0'")]));
    author.write("pack.toml", "name = 'A \"deep\"\tmine'\nmods = [{ id = 'm' }]\nsettings.m.rate = 4");
    let selection = "--pack pack.toml --set m.mode=\"b\\";
    author.run(&format!("pack {selection} --out a.zip")).expect(0, &["a pack of 2 mods"]);
    std::fs::copy(author.path("a.zip"), player.path("a.zip")).unwrap();
    assert_eq!(
        player.run("run --pack a.zip").expect(0, &[]).field("hash"),
        author.run(&format!("run {selection}")).field("hash")
    );
    player.run("pack --pack a.zip --out b.zip").expect(0, &[]);
    assert_eq!(std::fs::read(player.path("a.zip")).unwrap(), std::fs::read(player.path("b.zip")).unwrap());
}

#[test]
fn a_pin_survives_a_change_of_line_endings_and_no_other() {
    let folder = sample();
    folder.run("pack --mods-dir . --mod lib --mod m --out out/a.zip").expect(0, &[]);
    let mut zip = zip::ZipArchive::new(std::fs::File::open(folder.path("out/a.zip")).unwrap()).unwrap();
    folder.write("pack.toml", &std::io::read_to_string(zip.by_name("pack.toml").unwrap()).unwrap());
    folder.write("m/content/a.toml", &format!("\u{feff}{}", RECIPE.replace('\n', "\r\n")));
    folder.run("check --pack pack.toml").expect(0, &[]);
    folder.write("m/content/a.toml", &RECIPE.replace('1', "2"));
    folder.run("check --pack pack.toml").expect(1, &["the files of `m` do not match the hash", "pack.toml:"]);
    folder.write("lib/mod.toml", "id = 'lib'\nversion = '1.0.1'");
    folder.run("check --pack pack.toml").expect(1, &["the pack needs `lib` =1.0.0, but it is at 1.0.1"]);
}
