use crate::testing::mods;

fn warnings(content: &str, on_start: &str) -> Vec<String> {
    mods(content, on_start).check().iter().map(|warning| warning.message().to_owned()).collect()
}

#[test]
fn a_missing_source_is_followed_to_everything_that_it_blocks() {
    let content = "item.gem = {}
        action.polish = { length = 1, price.gem = 1 }
        action.shine = { length = 1, prereq.has_completed_action = 'polish' }
        building.shrine = { construction.cost.gem = 1 }
        building.temple = { prereq.has_buildings.shrine = 1 }";
    assert_eq!(
        warnings(content, ""),
        [
            "nothing yields the item `m:gem`",
            "the action `m:polish` can never start: it needs `m:gem`, which nothing yields",
            "the action `m:shine` can never start: it needs `m:polish`, which can never start",
            "the building `m:shrine` can never be afforded: it needs `m:gem`, which nothing yields",
            "the building `m:temple` can never be placed: it needs `m:shrine`, which can never be built",
        ]
    );
}

#[test]
fn any_way_in_opens_a_loop_that_feeds_itself() {
    let content = "item.plank = {}
        recipe.saw = { length = 1, outputs.plank = 1 }
        building.mill = { construction.cost.plank = 1, production.recipes = ['saw'] }\n";
    let report = mods(content, "").check().to_string();
    assert!(report.contains("the recipe `m:saw` would, but it needs `m:mill`, which can never be built"), "{report}");
    assert!(report.contains("`m:mill` can never be afforded"), "{report}");
    for (more, on_start) in [
        ("scenario.s.start.add_items.plank = 1", ""),
        ("drop_table.crate.drops = [{ item = 'plank', chance = 0.1 }]", ""),
        ("action.beg = { length = 1, complete.add_items.plank = 1 }", ""),
        ("building.pit.production.recipes = ['saw']", ""),
        (
            "kind.gift.fields.item = 'item'\ngift.one.item = 'plank'",
            "player:give({ [game.def('gift', 'one').item] = 1 })",
        ),
        ("", "player:give({ plank = 1 })"),
        ("", "player:place_building('mill', 5, 5, { finished = true })"),
    ] {
        assert_eq!(warnings(&format!("{content}{more}"), on_start), [""; 0], "{more}{on_start}");
    }
    for (more, on_start) in [
        ("drop_table.crate.drops = [{ item = 'plank', chance = 0 }]", ""),
        ("kind.wish.fields.item = 'item'\nwish.one.item = 'plank'", ""),
        ("", "-- player:give({ plank = 1 })\n"),
    ] {
        assert_eq!(warnings(&format!("{content}{more}"), on_start).len(), 2, "{more}{on_start}");
    }
}

#[test]
fn a_price_needs_something_that_gives_currency() {
    let content = "action.buy = { length = 1, price = 5 }\n";
    assert_eq!(warnings(content, ""), ["the action `m:buy` can never start: it needs currency, which nothing gives"]);
    assert_eq!(warnings(content, "player:add_currency(1)"), [""; 0]);
    assert_eq!(warnings(&format!("{content}action.work = {{ length = 1, complete.add_currency = 1 }}"), ""), [""; 0]);
}

#[test]
fn a_choice_is_fine_until_something_needs_both_sides() {
    let choice = "action.war = { length = 1, prereq.not.has_started_action = 'peace' }
        action.peace = { length = 1, prereq.not.has_started_action = 'war' }
        action.army = { length = 1, prereq.has_completed_action = 'war' }
        action.end.length = 1\naction.end.prereq = ";
    for (prereq, expected) in [
        ("{ any = [{ has_completed_action = 'army' }, { has_completed_action = 'peace' }] }", None),
        ("{ has_started_action = 'war', not.has_completed_action = 'war' }", None),
        ("[{ has_completed_action = 'army' }, { has_completed_action = 'peace' }]", Some("which rule each other out")),
        (
            "{ has_completed_action = 'army', not.has_completed_action = 'war' }",
            Some("both needs and rules out `m:war`"),
        ),
    ] {
        let found = warnings(&format!("{choice}{prereq}"), "");
        assert_eq!(found.len(), expected.iter().len(), "{found:?}");
        assert!(found.iter().zip(expected).all(|(found, expected)| found.contains(expected)), "{found:?}");
    }
}
