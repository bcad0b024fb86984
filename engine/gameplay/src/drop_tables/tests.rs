use serde_json::json;

use crate::testing::mods;

#[test]
fn rolls_cover_the_range_evenly_and_honour_the_chance() {
    let content = "item.ore = {}\nitem.gem = {}\nitem.myth = {}
        drop_table.rock.drops = [{ item = 'ore', min = 2, max = 5 }, { item = 'gem', chance = 0.25 }, { item = 'myth', chance = 0 }]";
    let rolls = "local seen = {}
        for _ = 1, 8000 do
          for item, count in pairs(game.roll('rock')) do seen[item .. count] = (seen[item .. count] or 0) + 1 end
        end
        return seen";
    let seen = mods(content, "").start().eval(rolls);
    let seen = seen.as_object().unwrap();
    assert_eq!(seen.keys().collect::<Vec<_>>(), ["m:gem1", "m:ore2", "m:ore3", "m:ore4", "m:ore5"]);
    assert!(seen.values().all(|count| (1850..2150).contains(&count.as_i64().unwrap())), "{seen:?}");
}

#[test]
fn an_item_listed_twice_adds_up() {
    let content = "item.ore = {}\ndrop_table.rock.drops = [{ item = 'ore', min = 2 }, { item = 'ore', min = 3 }]";
    assert_eq!(mods(content, "").start().eval("game.roll('rock')"), json!({ "m:ore": 5 }));
}

#[test]
fn a_backwards_range_or_a_percentage_is_an_error_at_its_line() {
    let content = "[item.ore]\n[drop_table.a]\ndrops = [{ item = 'ore', min = 5, max = 2 }]\n[drop_table.b]\ndrops = [{ item = 'ore', chance = 25 }]";
    let report = mods(content, "").check().to_string();
    assert!(report.contains("`min` is 5, which is more than `max`, 2") && report.contains("a.toml:3"), "{report}");
    assert!(report.contains("`chance` must be from 0 to 1, not 25") && report.contains("a.toml:5"), "{report}");
}
