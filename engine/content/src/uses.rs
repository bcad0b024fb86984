//! Names as mods wrote them, and the warnings about those that load today but may not tomorrow.

use crate::mods::ModSet;
use crate::{Diagnostic, Diagnostics, ENGINE, OrderedMap, Origin, Text, owner_of};

/// One place where a mod names something.
#[derive(Clone, Debug)]
pub struct Use {
    /// What is named: a kind's short name, `component`, `asset`, `effect` and so on.
    pub what: Text,
    /// Its full id.
    pub id: Text,
    /// Whether it was written without its mod.
    pub is_bare: bool,
    /// Whether what it is part of copes with the absence of the mod that it names.
    pub is_guarded: bool,
    /// Where it is written.
    pub origin: Origin,
}

impl Use {
    /// A use of `id`, by the name `written`.
    pub fn new(what: &str, written: &str, id: &str, origin: &Origin) -> Self {
        let is_bare = !written.contains(':');
        Self { what: what.into(), id: id.into(), is_bare, is_guarded: false, origin: origin.clone() }
    }

    /// The mod that wrote it and the mod that it names, if those are two mods.
    fn crossing(&self) -> Option<(&str, &str)> {
        let (user, used) = (self.origin.owner()?, owner_of(&self.id)?);
        (used != user && used != ENGINE).then_some((user, used))
    }
}

/// One warning for each group of uses, at its first.
fn warn_once_each<'u, K: std::hash::Hash + Eq>(
    uses: impl Iterator<Item = (K, &'u Use)>,
    warning: impl Fn(K, &Use) -> Diagnostic,
) -> Diagnostics {
    let mut groups = OrderedMap::<K, Vec<&Use>>::default();
    uses.for_each(|(key, one)| groups.entry(key).or_default().push(one));
    let warnings = groups.into_iter().map(|(key, group)| {
        let first = warning(key, group[0]).at(&group[0].origin);
        let mut lines: Vec<String> = group.iter().map(|one| one.origin.to_string()).collect();
        lines.dedup();
        match &lines[1..] {
            [] => first,
            others @ ([_] | [_, _] | [_, _, _]) => first.note(format!("also at {}", others.join(", "))),
            others => first.note(format!("also at {} and {} more places", others[0], others.len() - 1)),
        }
    });
    warnings.collect()
}

/// Warns where a mod relies on another that its manifest does not require.
pub fn undeclared_dependencies(uses: &[Use], mods: &ModSet) -> Diagnostics {
    let risky = uses.iter().filter(|one| !one.is_guarded).filter_map(|one| {
        let (user, used) = one.crossing().filter(|(_, used)| mods.get(used).is_some())?;
        let declared = mods.get(user)?.manifest.dependencies.iter().find(|needed| needed.id == used);
        // A script can ask whether an optional dependency is there, in more ways than a search could know.
        let is_safe = declared.is_some_and(|needed| !needed.optional || one.origin.is_in_script());
        (!is_safe).then_some(((user, used, declared.is_some()), one))
    });
    warn_once_each(risky, |(user, used, is_optional), Use { what, id, .. }| {
        let subject = if what == "mod" { format!("the mod `{used}`") } else { format!("the {what} `{id}`") };
        if is_optional {
            Diagnostic::warning(format!("`{user}` uses {subject}, and will not load without its optional dependency"))
                .help(format!("add `when = \"{used}\"` here, or make `{used}` a required dependency"))
        } else {
            Diagnostic::warning(format!("`{user}` uses {subject}, but `{used}` is not a declared dependency"))
                .help(format!("add `{used} = \"*\"` under [dependencies] in the mod.toml of `{user}`"))
        }
    })
}

/// Warns of each asset that is named but is not there.
pub fn missing_assets(uses: &[Use], mods: &ModSet) -> Diagnostics {
    let missing = uses.iter().filter(|one| one.what == "asset").filter_map(|Use { id, origin, .. }| {
        let (owner, path) = id.split_once(':')?;
        let path = format!("assets/{path}");
        let cause = match mods.get(owner) {
            Some(holder) if holder.files.contains(&path) => return None,
            Some(holder) => holder.files.missing(&path).summary(),
            None => format!("no mod `{owner}` is enabled"),
        };
        Some(Diagnostic::warning(format!("the asset `{id}` is missing")).at(origin).note(cause))
    });
    missing.collect()
}

/// Warns of bare names that reach into a dependency, in the mods that `is_packed` picks.
pub fn bare_names(uses: &[Use], is_packed: impl Fn(&str) -> bool) -> Diagnostics {
    let reaching = uses.iter().filter(|one| one.is_bare).filter_map(|one| {
        let (user, _) = one.crossing().filter(|(user, _)| is_packed(user))?;
        Some(((user, &one.what, &one.id), one))
    });
    warn_once_each(reaching, |(user, what, id), _| {
        let name = crate::local_name(id);
        Diagnostic::warning(format!("the bare name `{name}` in `{user}` means a dependency's {what}, `{id}`"))
            .help(format!("write \"{id}\", which no update of another mod can make ambiguous"))
    })
}
