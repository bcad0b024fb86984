use std::sync::Arc;

use modstead_content::{Diagnostics, Draft, Kind, ParseCache, Scope, Vocabulary};
use proptest::prelude::*;
use schemars::JsonSchema;
use serde::Deserialize;

const THINGS: usize = 4;

#[derive(Clone, Debug, PartialEq, Deserialize, JsonSchema)]
struct Thing {
    #[serde(default = "seven")]
    count: i64,
    #[serde(default)]
    tags: Vec<String>,
}

fn seven() -> i64 {
    7
}

impl Kind for Thing {
    const NAME: &'static str = "thing";
}

#[derive(Clone, Debug)]
struct Definition {
    /// Taken modulo its own number, so that there is no cycle.
    parent: Option<usize>,
    count: Option<i64>,
    tags: Option<Vec<String>>,
}

#[derive(Clone, Debug)]
struct Patch {
    /// `None` for a pattern that matches all.
    target: Option<usize>,
    only_tagged: Option<String>,
    unset: bool,
    set: Option<i64>,
    add: Option<i64>,
    multiply: Option<f64>,
    remove: Option<String>,
    append: Option<String>,
}

fn line<T: std::fmt::Debug>(key: &str, value: Option<T>) -> String {
    value.map(|value| format!("{key} = {value:?}\n")).unwrap_or_default()
}

impl Patch {
    /// The operators are written last first, since their order in the file must not matter.
    fn toml(&self) -> String {
        [
            format!("[[patch.thing.'{}']]\n", self.target.map_or("a:*".into(), |target| format!("t{target}"))),
            line("append.tags", self.append.as_ref().map(|tag| [tag])),
            line("remove.tags", self.remove.as_ref().map(|tag| [tag])),
            line("multiply.count", self.multiply),
            line("add.count", self.add),
            line("set.count", self.set),
            line("unset", self.unset.then_some(["count"])),
            line("tag", self.only_tagged.as_ref()),
        ]
        .concat()
    }

    fn apply(&self, thing: &mut Thing) {
        if self.only_tagged.as_ref().is_none_or(|tag| thing.tags.contains(tag)) {
            let count = self.set.unwrap_or(if self.unset { seven() } else { thing.count }) + self.add.unwrap_or(0);
            thing.count = (count as f64 * self.multiply.unwrap_or(1.0)).round() as i64;
            thing.tags.retain(|tag| Some(tag) != self.remove.as_ref());
            thing.tags.extend(self.append.clone());
        }
    }
}

/// Defaults, then what it inherits, then its own fields, then its patches. Patterns are never inherited.
fn model(number: usize, definitions: &[Definition], patches: &[Patch], with_patterns: bool) -> Thing {
    let Definition { parent, count, tags } = &definitions[number];
    let inherited =
        parent.and_then(|parent| parent.checked_rem(number)).map(|parent| model(parent, definitions, patches, false));
    let inherited = inherited.unwrap_or(Thing { count: seven(), tags: Vec::new() });
    let mut thing = Thing { count: count.unwrap_or(inherited.count), tags: tags.clone().unwrap_or(inherited.tags) };
    let applies = |patch: &&Patch| patch.target.map_or(with_patterns, |target| target == number);
    patches.iter().filter(applies).for_each(|patch| patch.apply(&mut thing));
    thing
}

fn sometimes<S: Strategy>(value: S) -> impl Strategy<Value = Option<S::Value>> {
    prop::option::weighted(0.35, value)
}

prop_compose! {
    fn definition()(
        parent in prop::option::of(0..THINGS), count in sometimes(-50i64..50), tags in sometimes(prop::collection::vec("[xyz]", 0..3)),
    ) -> Definition {
        Definition { parent, count, tags }
    }
}

prop_compose! {
    fn patch()(
        target in prop::option::weighted(0.7, 0..THINGS), only_tagged in sometimes("[xy]"), unset in prop::bool::weighted(0.15),
        set in sometimes(-50i64..50), add in sometimes(-9i64..9), multiply in sometimes(prop::sample::select(&[0.5, 1.5, 3.0][..])),
        remove in sometimes("[xyz]"), append in sometimes("[xyz]"),
    ) -> Patch {
        Patch { target, only_tagged, unset, set, add, multiply, remove, append }
    }
}

proptest! {
    #![proptest_config(crate::seeded())]

    #[test]
    fn values_and_their_histories_follow_the_manual(
        definitions in prop::collection::vec(definition(), THINGS),
        patches in prop::collection::vec(prop::collection::vec(patch(), 0..4), 3),
    ) {
        let defined = definitions.iter().enumerate().rev().map(|(number, Definition { parent, count, tags })| {
            let parent = parent.and_then(|parent| parent.checked_rem(number)).map(|parent| format!("t{parent}"));
            format!("[thing.t{number}]\n{}{}{}", line("extends", parent), line("count", *count), line("tags", tags.as_ref()))
        });
        let mut files = vec![("a/content/z.toml".to_owned(), defined.collect::<String>())];
        // The selection gives an order that is not that of the ids.
        let ids = ["a", "c", "b"].map(String::from);
        for (id, patches) in ids.iter().zip(&patches) {
            let needs = if id == "a" { "" } else { "dependencies.a = '*'" };
            files.push((format!("{id}/mod.toml"), format!("id = '{id}'\nversion = '1.0'\n{needs}")));
            files.push((format!("{id}/content/patches.toml"), patches.iter().map(Patch::toml).collect()));
        }
        let (mut problems, mut vocabulary) = (Diagnostics::default(), Vocabulary::default());
        vocabulary.add_kind::<Thing>();
        let (_folder, mods) = crate::resolve(&files, &ids, &mut problems);
        let draft = Draft::read(&vocabulary, &Arc::new(mods.unwrap()), &mut ParseCache::default(), &mut problems);
        let content = draft.finish(&mut problems);
        prop_assert!(!problems.has_errors(), "{}", problems);

        for number in 0..THINGS {
            let (id, expected) = (format!("a:t{number}"), model(number, &definitions, &patches.concat(), true));
            let value = content.get(0, &id).unwrap();
            prop_assert_eq!(value.to::<Thing>().unwrap(), expected, "{}", id);
            let (_, history) = content.history(&Scope::engine(), 0, &id).unwrap();
            for field in ["count", "tags"] {
                let (last, now) = (history.iter().rfind(|entry| entry.field == field).unwrap(), value.get(field).unwrap());
                prop_assert_eq!((&last.value, last.origin.to_string()), (now, now.origin.to_string()));
            }
        }
    }
}
