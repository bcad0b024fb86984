use serde_json::json;

use crate::{Folder, manifest};

#[test]
fn a_mod_loads_the_same_however_it_was_saved_or_zipped() {
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let files = [
        ("mod.toml", manifest("m", "")),
        ("content/é 茶.toml", "[item.tea]\nname = \"\"\"\nThé\n茶\"\"\"\n".into()),
        ("main.lua", "-- Tea.\nname = require('scripts.tea')\n".into()),
        ("scripts/tea.lua", "return game.def('item', 'tea').name .. [[\n\n]]\n".into()),
    ];
    let litter =
        [".DS_Store", "content/._a.toml", "content/a.toml~", "content/.#a.toml", "content/a.toml.bak", ".git/a.lua"];
    let folder = Folder::with(&[]);
    for (wrapper, slash) in [("", "/"), ("m-main/", "/"), ("./", "/"), ("My Mods\\m\\", "\\")] {
        let own = files.iter().map(|(path, text)| (format!("{wrapper}{}", path.replace('/', slash)), windows(text)));
        let junk = litter.iter().map(|path| format!("{wrapper}{path}")).chain(["__MACOSX/m/mod.toml".into()]);
        let entries: Vec<_> = own.chain(junk.map(|path| (path, "\0\u{5}".into()))).collect();
        folder.zip("m.ZIP", &entries.iter().map(|(path, text)| (&**path, &**text)).collect::<Vec<_>>());
        assert_eq!(folder.eval("--mod m.ZIP", "name"), json!("Thé\n茶\n"), "{wrapper}");
    }
    files.iter().for_each(|(path, text)| folder.write(&format!("[ü]/m/{path}"), &windows(text)));
    litter.iter().for_each(|path| folder.write(&format!("[ü]/m/{path}"), "\0"));
    assert_eq!(folder.eval("--mod ./[ü]", "name"), json!("Thé\n茶\n"));
}

#[test]
fn a_file_in_another_encoding_is_read_or_named() {
    let folder = Folder::with_mods(&["m"], &[("m/content/a.toml", "")]);
    let utf16: Vec<u8> = "\u{feff}item.tea.name = 'Thé'".encode_utf16().flat_map(u16::to_le_bytes).collect();
    std::fs::write(folder.path("m/content/a.toml"), utf16).unwrap();
    assert_eq!(folder.eval("--mod ./m", "game.name('item','tea')"), json!("Thé"));
    std::fs::write(folder.path("m/content/a.toml"), b"\nitem.tea.name = 'Th\xe9'").unwrap();
    folder.run("check --mod ./m").expect(1, &["is not UTF-8", "a.toml:2"]);
}

#[test]
fn what_leads_out_of_a_mod_is_refused() {
    let folder = Folder::with_mods(&["m"], &[("secret.toml", "")]);
    for entry in ["../outside.toml", "content\\..\\..\\outside.toml", "/outside.toml", "C:\\outside.toml"] {
        folder.zip("m.zip", &[("mod.toml", &manifest("m", "")), (entry, "")]);
        folder.run("check --mod m.zip").expect(1, &["outside.toml", "leads out"]);
    }
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink("mod.toml", folder.path("m/inside.txt")).unwrap();
        folder.run("check --mod ./m").expect(0, &[]);
        std::os::unix::fs::symlink("../secret.toml", folder.path("m/outside.txt")).unwrap();
        folder.run("check --mod ./m").expect(1, &["outside.txt", "leads out"]);
    }
}

#[test]
fn input_past_a_limit_is_refused_by_name() {
    let folder = Folder::with_mods(&["m"], &[]);
    std::fs::File::create(folder.path("m/main.lua")).unwrap().set_len(33 << 20).unwrap();
    folder.run("check --mod ./m").expect(1, &["main.lua", "limit of 32 MiB"]);
    folder.zip("deep.zip", &[("mod.toml", &manifest("m", "")), (&format!("{}a.txt", "a/".repeat(40)), "")]);
    folder.run("check --mod deep.zip").expect(1, &["limit of 32 nested folders"]);
    folder.write("m/main.lua", &format!("return {}", "(".repeat(100_000)));
    folder.write("m/content/a.toml", &format!("item.a.tags = {}", "[".repeat(100_000)));
    folder.run("check --mod ./m").expect(1, &["main.lua:1", "a.toml:1"]);
    folder.write("cut.zip", "PK\u{3}\u{4}");
    folder.run("check --mod cut.zip").expect(1, &["cannot read `cut.zip` as a zip"]);
}

#[test]
fn a_file_whose_name_keeps_it_from_being_read_is_pointed_out() {
    let folder = Folder::with_mods(&["m"], &[("m/Main.lua", ""), ("m/content/a.toml.txt", ""), ("n/mod.toml.txt", "")]);
    folder.run("check --mod ./m").expect(0, &["rename it to `main.lua`", "rename it to `content/a.toml`"]);
    folder.run("check --mod ./n").expect(1, &["rename `mod.toml.txt` to `mod.toml`"]);
}

#[test]
fn any_mod_translates_any_text_and_what_is_left_falls_back() {
    let folder = Folder::with_mods(
        &["m", "t m"],
        &[
            ("m/content/a.toml", "item.tea = { name = 'Tea', description = 'Hot.' }\nitem.dry_leaf = {}"),
            ("m/locale/en.ftl", "text-cups = { $n ->\n [one] a cup\n *[other] { $n } cups\n} of { $item }"),
            ("m/locale/pt.ftl", "item-tea = Erva\n  .description = Quente."),
            ("t/locale/pt-BR.ftl", "item-m-tea = Chá"),
        ],
    );
    let texts = "{game.name('item','tea'),game.name('item','tea','description'),game.name('item','dry_leaf'),\
                 game.text('cups',{n=1,item={item='tea'}})}";
    let in_language = |code: &str| folder.eval(&format!("--mods-dir . --mod t --language {code}"), texts);
    assert_eq!(in_language("pt_br"), json!(["Chá", "Quente.", "dry leaf", "a cup of Chá"]));
    assert_eq!(in_language("fi"), json!(["Tea", "Hot.", "dry leaf", "a cup of Tea"]));
    folder.write("t/locale/de.ftl", "item-m-tea = Tee\nitem-m-dry_leaf Blatt");
    folder.run("check --mods-dir . --mod t").expect(1, &["invalid Fluent", "de.ftl:2"]);
}
