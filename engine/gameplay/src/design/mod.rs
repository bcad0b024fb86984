//! Mistakes of game design, for `modstead check`: what no play could ever reach.
//!
//! Whatever a script might do is taken to be possible, so what is reported is stuck for sure, unless a script works
//! out its names as it runs.

mod exclusions;
mod supply;
#[cfg(test)]
mod tests;

use modstead_content::{Diagnostic, Diagnostics};
use modstead_runtime::{DefinitionId, Engine, Survey};

use crate::actions::Action;
use crate::buildings::Building;
use crate::items::Item;
use supply::{Lack, Supply, Thing};

pub(crate) fn register(engine: &mut Engine) {
    engine.lint(find_dead_ends);
}

fn find_dead_ends(survey: &Survey<'_>, warnings: &mut Diagnostics) {
    let (definitions, supply) = (survey.definitions, Supply::of(survey));
    let items = definitions.all::<Item>().keys().map(|id| DefinitionId::from(*id));
    for item in items.filter(|item| !supply.has(Thing::Defined(*item))) {
        let warning =
            Diagnostic::warning(format!("nothing yields the item `{}`", item.id)).at(&definitions.origin(item, ""));
        warnings.push(match supply.source(item) {
            Some((source, lack)) => warning.related(
                &definitions.origin(source, lack.field),
                format!("the {} `{}` would, but {}", source.kind, source.id, lack.reason),
            ),
            None => warning.help("make it a recipe's output, a drop, or part of an `add_items`"),
        });
    }
    let actions = definitions.all::<Action>().keys().map(|id| DefinitionId::from(*id));
    for stuck in actions.chain(definitions.all::<Building>().keys().map(|id| DefinitionId::from(*id))) {
        let Some(Lack { field, reason }) = supply.lack(stuck) else { continue };
        let verdict = match (stuck.kind.as_str(), field) {
            ("action", _) => "start",
            (_, "prereq") => "be placed",
            _ => "be afforded",
        };
        let warning = Diagnostic::warning(format!("the {} `{}` can never {verdict}: {reason}", stuck.kind, stuck.id));
        warnings.push(warning.at(&definitions.origin(stuck, field)));
    }
}
