use serde_json::json;

use crate::Folder;

const CRATES: &str = "[item.crate]\nabstract = true\nstack = 10\ntags = ['box']
[item.small]\nextends = 'crate'\n[item.big]\nextends = 'crate'\nstack = 40
[recipe.fold]\nlength = 10\ninputs = { small = 2, big = 1 }";

fn patched(by_b: &str, by_c: &str) -> Folder {
    Folder::with_mods(
        &["a", "b a", "c a"],
        &[("a/content/a.toml", CRATES), ("b/content/b.toml", by_b), ("c/content/c.toml", by_c)],
    )
}

const ALL: &str = "--mods-dir . --mod b --mod c";

#[test]
fn patches_stack_and_explain_tells_the_story() {
    let folder = patched(
        "[patch.item.crate]\nadd.stack = 5\n[patch.item.small]\nmultiply.stack = 2",
        "[patch.item.'a:*']\nmultiply.stack = 10\n[patch.recipe.fold]\nmultiply.inputs = 1.5",
    );
    assert_eq!(folder.eval(ALL, "{game.def('item','small').stack,game.def('item','big').stack}"), json!([300, 400]));
    let explained = |what: &str| {
        let out = folder.run(&format!("explain {ALL} {what}")).expect(0, &[]).out;
        out.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ")).collect::<Vec<_>>()
    };
    assert_eq!(
        explained("item small stack"),
        [
            "item a:small",
            "stack = 300",
            "50 default engine",
            "10 defined in a:crate a a/content/a.toml:3",
            "15 add 5, patching crate b b/content/b.toml:2",
            "30 multiply by 2, patching small b b/content/b.toml:4",
            "300 multiply by 10, patching a:* c c/content/c.toml:2",
        ]
    );
    assert_eq!(
        explained("recipe a:fold inputs.small")[1..],
        [
            "inputs.a:small = 3",
            "2 defined in a:fold a a/content/a.toml:12",
            "3 multiply by 1.5, patching fold c c/content/c.toml:4",
        ]
    );
    assert_eq!(explained("item crate keep"), ["item a:crate is abstract", "keep is not set"]);
    folder.run(&format!("explain {ALL} item small stakc")).expect(1, &["did you mean `stack`?"]);
    folder.run(&format!("explain {ALL} item smal")).expect(1, &["did you mean `a:small`?"]);
}

#[test]
fn explain_lists_a_functions_overrides_in_order() {
    let wrap = "\ngame.override('effect', 'add_currency', function() end)";
    let folder = Folder::with_mods(&["b", "c"], &[("b/main.lua", wrap), ("c/main.lua", wrap)]);
    let out = folder.run("explain --mod ./c --mod ./b effect add_currency").expect(0, &["registered  engine"]).out;
    assert!(out.find("c/main.lua:2").unwrap() < out.find("b/main.lua:2").unwrap(), "{out}");
}

#[test]
fn unrelated_mods_that_set_one_field_are_warned_until_one_follows_the_other() {
    let folder = patched("[patch.item.big]\nset.stack = 2", "[patch.item.big]\nset.stack = 3");
    folder.run(&format!("run {ALL}")).expect(0, &["warning:", "b.toml:2", "c.toml:2", "load_after"]);
    assert_eq!(folder.eval("--mods-dir . --mod c --mod b", "game.def('item','big').stack"), 2);
    folder.write("c/mod.toml", &crate::manifest("c", "load_after = ['b']\ndependencies.a = '*'"));
    assert_eq!(folder.run(&format!("run {ALL}")).err, "");
}

#[test]
fn a_fault_is_blamed_on_the_mod_and_line_that_caused_it() {
    for (patch, status, cause) in [
        ("[patch.item.big]\nset.stack = 'many'", 1, "must be a whole number"),
        ("[patch.item.big]\nmultiply.stack = 0", 1, "must be at least 1"),
        ("[patch.item.big]\nstack = 5", 1, "write `set.stack`"),
        ("[patch.item.big]\nadd.keep = 5", 1, "no number at `keep`"),
        ("[patch.item.big]\ndelete = true", 1, "a.toml:12"),
        ("\n[patch.item.bgi]\nset.stack = 5", 1, "did you mean `a:big`?"),
        ("\n[patch.item.bgi]\noptional = true", 0, "is skipped"),
        ("[patch.item.big]\nremove.tags = ['absent']", 0, "nothing in `tags`"),
        ("[patch.recipe.fold]\nunset = ['length']", 1, "needs the field `length`"),
        ("\n[item.'a:big']", 1, "only a patch changes"),
        ("[item.loop]\nextends = 'loop'", 1, "forms a cycle"),
    ] {
        let ran = patched(patch, "").run(&format!("run {ALL}")).expect(status, &[cause]);
        let first_place = ran.err.lines().find(|line| line.contains("-->")).unwrap();
        assert!(first_place.contains("b/content/b.toml:2"), "{}", ran.err);
    }
}

#[test]
fn a_bare_name_that_two_dependencies_share_names_both() {
    let folder = Folder::with_mods(
        &["a", "b", "m a b"],
        &[
            ("a/content/a.toml", "[item.ore]"),
            ("b/content/b.toml", "[item.ore]"),
            ("m/content/m.toml", "[recipe.dig]\nlength = 1\noutputs = { ore = 1 }"),
        ],
    );
    folder.run("check --mods-dir . --mod m").expect(1, &["m.toml:3", "`ore` could mean `a:ore` or `b:ore`"]);
}

#[test]
fn list_entries_are_edited_and_hooks_gain_entries() {
    let folder = patched(
        "drop_table.rock.drops = [{ item = 'small', max = 2 }, { item = 'big' }]
         action.one.length = 1\naction.two = { length = 1, prereq.has_currency = 5 }
         patch.drop_table.rock.edit.drops = [{ match = { item = 'big' }, set.max = 9 }]
         patch.action.two.append.prereq = [{ has_completed_action = 'one' }]
         patch.action.two.edit.prereq = [{ match = { has_currency = 5 }, multiply.has_currency = 1.5 }]",
        "",
    );
    let values = "{game.def('drop_table','rock').drops[1].max,game.def('drop_table','rock').drops[2].max,game.def('action','two').prereq}";
    let expected = json!([2, 9, [{ "engine:has_currency": 8 }, { "engine:has_completed_action": "b:one" }]]);
    assert_eq!(folder.eval("--mods-dir . --mod b", values), expected);
}

#[test]
fn a_mods_own_kinds_and_components_are_defaulted_patched_and_checked() {
    let declarations =
        "kind.disease.fields = { severity = { type = 'integer', default = 1 }, cure = 'item', lasts = 'duration?' }
        component.ward.fields.treats = 'list<disease>'
        disease.flu = { cure = 'small', lasts = '2s' }\nbuilding.clinic.ward.treats = ['flu']";
    let folder = patched(declarations, "[patch.'b:disease'.'b:flu']\nadd.severity = 2");
    let values = folder.eval(ALL, "{game.def('b:disease','b:flu'),game.def('building','b:clinic')['b:ward']}");
    assert_eq!(values, json!([{ "cure": "a:small", "lasts": 60, "severity": 3 }, { "treats": ["b:flu"] }]));
    folder.write("c/content/c.toml", "['b:disease'.pox]\ncure = 'smal'\n[building.hut]\n'b:ward'.traets = []");
    folder.run(&format!("check {ALL}")).expect(1, &["c.toml:2", "`a:small`?", "c.toml:4", "`treats`?", "2 errors"]);
}

#[test]
fn content_lua_sees_later_mods_and_is_checked_and_blamed_like_toml() {
    let script = "for _, id in ipairs(game.defs('item')) do
        content.define('recipe', 'crush_' .. id:gsub(':', '_'), { inputs = { [id] = 2 }, length = 5 }) end
        content.finally(function() content.patch('recipe', '*', { add = { length = 1 } }) end)";
    let folder =
        Folder::with_mods(&["m", "later"], &[("m/content.lua", script), ("later/content/a.toml", "[item.can]")]);
    let both = "--mod ./m --mod ./later";
    assert_eq!(folder.eval(both, "game.def('recipe','m:crush_later_can').length"), 6);
    folder.run(&format!("explain {both} recipe crush_later_can length")).expect(0, &["content.lua:2", "content.lua:3"]);
    assert!(!folder.run(&format!("check {both}")).err.contains("declared dependency"));
    folder.write(
        "m/content.lua",
        "\ncontent.define('item', 'x', { stakc = 1 })\ncontent.patch('item', 'x', { set = { stack = 'a' } })",
    );
    folder.run("check --mod ./m").expect(1, &["content.lua:2", "`stack`?", "content.lua:3", "2 errors"]);
}
