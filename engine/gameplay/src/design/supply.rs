//! Everything that a game can come to have, worked out from what it starts with. Amounts are ignored.

use modstead_content::schema::Type;
use modstead_content::{Call, Conditions, Entry, Id, Kind, Node, OrderedMap, Scope, short_name};
use modstead_runtime::{DefinitionId, Definitions, Survey};

use super::exclusions::contradictions;
use crate::actions::reachability::{Requirement, asked_action};
use crate::actions::{Action, Price};
use crate::buildings::Building;
use crate::crafting::{Production, Recipe};
use crate::drop_tables::DropTable;
use crate::items::Item;

/// Fields that give nothing, or whose gifts the rules below account for.
const MODELLED: [&str; 15] = [
    "emits",
    "placement",
    "burner",
    "name",
    "description",
    "tags",
    "model",
    "prereq",
    "victory",
    "defeat",
    "price",
    "inputs",
    "construction",
    "production",
    "gathering",
];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Thing {
    Currency,
    /// An item in stock, a building that stands, a recipe that can be worked or an action that has completed.
    Defined(DefinitionId),
}

fn thing<K: Kind>(id: Id<K>) -> Thing {
    Thing::Defined(id.into())
}

fn things<K: Kind>(counts: &modstead_content::IdMap<K, u32>) -> Vec<Thing> {
    counts.iter().filter(|(_, count)| **count > 0).map(|(id, _)| thing(*id)).collect()
}

/// What one of the engine's conditions needs in order to hold.
fn needs_of(call: &Call) -> Vec<Thing> {
    match call.function.as_str() {
        "engine:has_items" => things::<Item>(&call.arg.to().unwrap_or_default()),
        "engine:has_buildings" => things::<Building>(&call.arg.to().unwrap_or_default()),
        "engine:has_currency" if call.arg.as_f64().is_some_and(|amount| amount > 0.0) => vec![Thing::Currency],
        _ => asked_action(call).map(|(id, _)| thing(id)).into_iter().collect(),
    }
}

/// How one definition is reached, and what it then gives.
struct Rule {
    prereq: Requirement,
    /// With the field that holds it.
    cost: (&'static str, Vec<Thing>),
    /// One of these must stand, if there are any.
    places: Vec<Thing>,
    contradiction: Option<String>,
    gives: Vec<Thing>,
}

/// Why a definition cannot be reached.
pub(super) struct Lack {
    pub field: &'static str,
    pub reason: String,
}

#[derive(Default)]
pub(super) struct Supply {
    had: OrderedMap<Thing, ()>,
    /// The rules that can never be met.
    stuck: OrderedMap<DefinitionId, Rule>,
    /// By thing, the first of those rules that would give it.
    stuck_sources: OrderedMap<Thing, DefinitionId>,
}

impl Supply {
    pub(super) fn of(survey: &Survey<'_>) -> Self {
        let mut supply = Self { stuck: rules(survey.definitions), ..Self::default() };
        supply.had.extend(free_things(survey).into_iter().map(|thing| (thing, ())));
        let mut followers = OrderedMap::<Thing, Vec<DefinitionId>>::default();
        for (id, rule) in &supply.stuck {
            let asked = rule.prereq.wanted().into_iter().flat_map(needs_of);
            for needed in asked.chain(rule.cost.1.iter().chain(&rule.places).copied()).chain([Thing::Defined(*id)]) {
                followers.entry(needed).or_default().push(*id);
            }
        }
        let mut queue: Vec<DefinitionId> = supply.stuck.keys().copied().collect();
        while let Some(id) = queue.pop() {
            if supply.stuck.get(&id).is_some_and(|rule| supply.has(Thing::Defined(id)) || supply.unmet(rule).is_none())
            {
                let gives = supply.stuck.swap_remove(&id).map(|rule| rule.gives).unwrap_or_default();
                for given in gives.into_iter().chain([Thing::Defined(id)]) {
                    supply.had.insert(given, ());
                    queue.extend(followers.swap_remove(&given).unwrap_or_default());
                }
            }
        }
        for (id, rule) in &supply.stuck {
            rule.gives.iter().for_each(|given| _ = supply.stuck_sources.entry(*given).or_insert(*id));
        }
        supply
    }

    pub(super) fn has(&self, thing: Thing) -> bool {
        self.had.contains_key(&thing)
    }

    /// The field of a rule that is not met, and a thing that it waits for if that is the cause.
    fn unmet(&self, rule: &Rule) -> Option<(&'static str, Option<Thing>)> {
        let absent = |all: &[Thing]| all.iter().copied().find(|thing| !self.has(*thing));
        if rule.contradiction.is_some() {
            Some(("prereq", None))
        } else if !rule.prereq.can_hold(&|call| absent(&needs_of(call)).is_none()) {
            Some(("prereq", rule.prereq.wanted().into_iter().find_map(|call| absent(&needs_of(call)))))
        } else if let Some(thing) = absent(&rule.cost.1) {
            Some((rule.cost.0, Some(thing)))
        } else {
            rule.places.first().filter(|_| !rule.places.iter().any(|it| self.has(*it))).map(|it| ("", Some(*it)))
        }
    }

    pub(super) fn lack(&self, id: DefinitionId) -> Option<Lack> {
        let rule = self.stuck.get(&id)?;
        let (field, thing) = self.unmet(rule)?;
        let reason = match thing {
            Some(Thing::Currency) => "it needs currency, which nothing gives".into(),
            Some(Thing::Defined(DefinitionId { kind, id })) => match kind.as_str() {
                Item::NAME => format!("it needs `{id}`, which nothing yields"),
                Action::NAME => format!("it needs `{id}`, which can never start"),
                _ => format!("it needs `{id}`, which can never be built"),
            },
            None => rule.contradiction.clone().unwrap_or_else(|| "an `any` in its prerequisites is empty".into()),
        };
        Some(Lack { field, reason })
    }

    /// A definition that would give an item, with why it cannot.
    pub(super) fn source(&self, item: DefinitionId) -> Option<(DefinitionId, Lack)> {
        self.stuck_sources.get(&Thing::Defined(item)).and_then(|id| Some((*id, self.lack(*id)?)))
    }
}

fn rules(definitions: &Definitions) -> OrderedMap<DefinitionId, Rule> {
    let rule = |id: DefinitionId, prereq: &Conditions, cost| {
        let mut gives = Vec::new();
        definitions
            .node(id)
            .and_then(|it| it.get("complete"))
            .into_iter()
            .for_each(|it| gifts(definitions, it, &mut gives));
        Rule { prereq: Requirement::of(prereq), cost, places: Vec::new(), contradiction: None, gives }
    };
    let (mut rules, mut contradictions) = (OrderedMap::default(), contradictions(definitions));
    for (&id, action) in definitions.all::<Action>() {
        let price = match &action.price {
            Price::Currency(amount) => (*amount > 0).then_some(Thing::Currency).into_iter().collect(),
            Price::Items(items) => things(items),
        };
        let contradiction = contradictions.swap_remove(&id);
        rules.insert(id.into(), Rule { contradiction, ..rule(id.into(), &action.prereq, ("price", price)) });
    }
    for (&id, building) in definitions.all::<Building>() {
        let cost = ("construction.cost", things(&building.construction.cost));
        rules.insert(id.into(), rule(id.into(), &building.prereq, cost));
    }
    for (&id, recipe) in definitions.all::<Recipe>() {
        let mut rule = rule(id.into(), &recipe.prereq, ("inputs", things(&recipe.inputs)));
        rule.gives.extend(things(&recipe.outputs));
        rules.insert(id.into(), rule);
    }
    // A recipe that no building lists may be meant for a script, or for a mod that builds on this one.
    for (building, production) in definitions.parts::<Production>() {
        production.recipes.iter().for_each(|id| rules[&DefinitionId::from(*id)].places.push(Thing::Defined(building)));
    }
    rules
}

/// The currency and the items that a value names, any of which it may give.
fn gifts(definitions: &Definitions, node: &Node, found: &mut Vec<Thing>) {
    let vocabulary = &definitions.content().vocabulary;
    let scope = node.origin.owner().and_then(|owner| vocabulary.mods.scope(owner));
    let names = node.entries().iter().map(|entry| entry.key.as_str()).chain(node.as_str());
    found.extend(names.filter_map(|name| item_named(definitions, scope?, name)));
    for Entry { key, node, .. } in node.entries() {
        found.extend((key == "engine:add_currency" && node.as_f64() > Some(0.0)).then_some(Thing::Currency));
        gifts(definitions, node, found);
    }
    node.items().iter().for_each(|item| gifts(definitions, item, found));
}

fn item_named(definitions: &Definitions, scope: &Scope, name: &str) -> Option<Thing> {
    let content = definitions.content();
    let (id, _) = content.find(scope, content.engine_kind(Item::NAME)?, name).ok()??;
    Some(thing(Id::<Item>::new(id)))
}

/// What needs nothing first: drops, what scenarios give, and whatever a script or a mod's own field may give.
fn free_things(survey: &Survey<'_>) -> Vec<Thing> {
    let (definitions, content) = (survey.definitions, survey.definitions.content());
    let drops = definitions.all::<DropTable>().values().flat_map(|table| &table.drops);
    let mut found: Vec<Thing> = drops.filter(|drop| drop.is_possible()).map(|drop| thing(drop.item)).collect();

    let mentions = |words: &std::collections::BTreeSet<&str>, wanted: &[&str]| {
        wanted.iter().any(|word| words.contains(word) || words.contains(&*format!("engine:{word}")))
    };
    let mut scripts_give = false;
    for (owner, words) in &survey.words {
        found.extend(mentions(words, &["add_currency"]).then_some(Thing::Currency));
        scripts_give |= mentions(words, &["give", "add_items", "apply"]);
        if let Some(scope) = content.vocabulary.mods.scope(owner).filter(|_| mentions(words, &["give", "add_items"])) {
            found.extend(words.iter().filter_map(|word| item_named(definitions, scope, word)));
        }
    }
    let placed = survey.script_uses.iter().filter(|one| one.what == Building::NAME);
    found.extend(placed.map(|one| thing(Id::<Building>::new(&one.id))));

    for (position, kind) in content.vocabulary.kinds.keys().enumerate() {
        let has_rule = [Action::NAME, Building::NAME, Recipe::NAME].contains(&short_name(kind));
        let is_read = |field: &str| match field {
            // Only a script can act on a mod's own kind or component.
            _ if short_name(kind) == kind || field.contains(':') => scripts_give,
            "complete" | "outputs" => !has_rule,
            _ => !MODELLED.contains(&field) && short_name(kind) != DropTable::NAME,
        };
        let record = content.vocabulary.kinds[position].record();
        if record.carrier.is_none()
            && !record.fields.iter().any(|field| is_read(&field.name) && may_name_items(&field.ty))
        {
            continue;
        }
        for entry in content.definitions(position).flat_map(|(_, node)| node.entries()).filter(|it| is_read(&it.key)) {
            gifts(definitions, &entry.node, &mut found);
        }
    }
    found
}

fn may_name_items(ty: &Type) -> bool {
    !matches!(ty, Type::Boolean | Type::Integer(_) | Type::Number(_) | Type::Duration | Type::Color)
}
