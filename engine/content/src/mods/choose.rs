//! Picks one copy of each wanted mod and of what it requires, and explains why when that cannot be done.

use semver::Version;

use super::catalog::{Catalog, Copy};
use super::manifest::{Requirement, parse_version};
use crate::{Diagnostic, Diagnostics, NameMap, Origin, Text};

/// A choice can change the requirements on other mods, so choosing repeats until nothing changes.
const MAX_ROUNDS: usize = 64;

/// A mod that the user, a pack or a save asks for.
#[derive(Clone, Debug)]
pub(super) struct Wanted {
    pub requirement: Requirement,
    pub hash: Option<String>,
    pub by: &'static str,
}

impl Wanted {
    pub(super) fn any(id: Text, by: &'static str) -> Self {
        Self { requirement: Requirement::any(id, &Origin::default()), hash: None, by }
    }
}

/// One thing that is asked of a mod.
#[derive(Clone, Copy)]
enum Demand<'a> {
    Selected(&'a Wanted),
    Dependency(&'a Copy, &'a Requirement),
    Conflict(&'a Copy, &'a Requirement),
}

impl Demand<'_> {
    fn accepts(self, copy: &Copy) -> bool {
        let version = &copy.manifest.version;
        match self {
            Self::Selected(Wanted { requirement, hash, .. }) => {
                requirement.matches(version) && hash.as_deref().is_none_or(|pin| has_hash(copy, pin))
            }
            Self::Dependency(_, requirement) => requirement.matches(version),
            Self::Conflict(_, conflict) => !conflict.matches(version),
        }
    }

    fn requirement(&self) -> &Requirement {
        match self {
            Self::Selected(wanted) => &wanted.requirement,
            Self::Dependency(_, requirement) | Self::Conflict(_, requirement) => requirement,
        }
    }

    fn author(self) -> String {
        match self {
            Self::Selected(wanted) => wanted.by.into(),
            Self::Dependency(copy, _) | Self::Conflict(copy, _) => format!("`{}`", copy.manifest.id),
        }
    }
}

fn has_hash(copy: &Copy, pin: &str) -> bool {
    let digits = |hash: &str| hash.trim().trim_start_matches("sha256:").to_lowercase();
    copy.files().and_then(|files| files.hash()).is_ok_and(|hash| digits(&hash) == digits(pin))
}

/// The enabled copies by id. Any error in `problems` makes them unusable.
pub(super) fn choose<'a>(wanted: &'a [Wanted], catalog: &'a Catalog, problems: &mut Diagnostics) -> NameMap<&'a Copy> {
    let mut demands: NameMap<Vec<Demand<'a>>> = NameMap::default();
    let mut chosen: NameMap<Option<&Copy>> = NameMap::default();
    for _ in 0..MAX_ROUNDS {
        let next = enable(wanted, catalog, &demands);
        let address = |(id, copy): (&Text, &Option<&Copy>)| (id.clone(), copy.map(std::ptr::from_ref));
        if next.iter().map(address).eq(chosen.iter().map(address)) {
            break;
        }
        chosen = next;
        demands = demands_on(wanted, &chosen);
    }
    for (id, copy) in &chosen {
        let mut broken =
            catalog.broken.iter().filter(|broken| broken.may_be(id)).flat_map(|broken| broken.problems.iter());
        match copy {
            Some(copy) => {
                problems.extend(faults(copy, &demands[id], catalog));
                let passed_over = broken.next().filter(|first| first.origin().file().is_some() && !copy.named_by_path);
                let note = format!("this copy of `{id}` is passed over for the one at {}", copy.manifest.origin);
                problems.extend(passed_over.map(|first| first.clone().into_warning().note(note)));
            }
            None => {
                let note = format!("so `{id}` cannot load, and {} needs it", demands[id][0].author());
                let causes: Vec<_> = broken.map(|cause| cause.clone().note(&note)).collect();
                problems.extend(if causes.is_empty() { vec![not_found(id, &demands, catalog)] } else { causes });
            }
        }
    }
    chosen.into_iter().filter_map(|(id, copy)| Some((id, copy?))).collect()
}

/// The wanted mods and all that they require, each as its best copy.
fn enable<'a>(
    wanted: &[Wanted],
    catalog: &'a Catalog,
    demands: &NameMap<Vec<Demand<'_>>>,
) -> NameMap<Option<&'a Copy>> {
    let best = |id: &Text| match &catalog.copies.get(id)?[..] {
        [only] => Some(only),
        // `max_by_key` takes the last of equals, and the first that was found should win.
        copies => copies.iter().rev().max_by_key(|copy| {
            let fits = demands.get(id).is_none_or(|all| all.iter().all(|demand| demand.accepts(copy)));
            (copy.named_by_path, fits, engine_is_too_old(copy).is_none(), &copy.manifest.version, copy.is_folder())
        }),
    };
    let mut chosen: NameMap<_> =
        wanted.iter().map(|one| (one.requirement.id.clone(), best(&one.requirement.id))).collect();
    let mut next = 0;
    while let Some((_, &copy)) = chosen.get_index(next) {
        for needed in copy.iter().flat_map(|copy| &copy.manifest.dependencies).filter(|needed| !needed.optional) {
            chosen.entry(needed.id.clone()).or_insert_with(|| best(&needed.id));
        }
        next += 1;
    }
    chosen
}

/// What is asked of each mod. The first demand on an enabled mod is the one that brought it in.
fn demands_on<'a>(wanted: &'a [Wanted], chosen: &NameMap<Option<&'a Copy>>) -> NameMap<Vec<Demand<'a>>> {
    let copies = || chosen.values().flatten().copied();
    let dependencies = |optional: bool| {
        copies().flat_map(move |copy| {
            let listed = copy.manifest.dependencies.iter().filter(move |needed| needed.optional == optional);
            listed.map(move |needed| Demand::Dependency(copy, needed))
        })
    };
    let conflicts = copies().flat_map(|copy| copy.manifest.conflicts.iter().map(move |it| Demand::Conflict(copy, it)));
    let mut demands = NameMap::<Vec<_>>::default();
    for demand in
        wanted.iter().map(Demand::Selected).chain(dependencies(false)).chain(dependencies(true)).chain(conflicts)
    {
        demands.entry(demand.requirement().id.clone()).or_default().push(demand);
    }
    demands
}

fn engine_is_too_old(copy: &Copy) -> Option<Diagnostic> {
    let ours: Version = parse_version(env!("CARGO_PKG_VERSION")).ok()?;
    let (needed, origin) = copy.manifest.engine.as_ref().filter(|(needed, _)| *needed > ours)?;
    let id = &copy.manifest.id;
    let error = Diagnostic::error(format!("`{id}` needs Modstead {needed} or newer, and this is {ours}")).at(origin);
    Some(error.help(format!("update Modstead, or use an older version of `{id}`")))
}

/// Why the best copy of a mod will not do.
fn faults(copy: &Copy, demands: &[Demand<'_>], catalog: &Catalog) -> Vec<Diagnostic> {
    let (id, version) = (&copy.manifest.id, &copy.manifest.version);
    let explain = |demand: &Demand<'_>| {
        let (author, Requirement { versions, origin, .. }) = (demand.author(), demand.requirement());
        let error = match demand {
            Demand::Conflict(..) => Diagnostic::error(format!("{author} conflicts with `{id}` {version}"))
                .note(format!("`{id}` is enabled because {} asks for it", demands[0].author()))
                .help("disable one of the two"),
            Demand::Selected(wanted) if wanted.requirement.matches(version) => {
                let hash = copy.files().and_then(|files| files.hash()).unwrap_or_else(|error| error.summary());
                Diagnostic::error(format!("the files of `{id}` do not match the hash that {author} pins"))
                    .note(format!("they hash to \"{hash}\""))
                    .help("install the copy that the pack was made with, or update or remove the pin")
            }
            _ => {
                let error = Diagnostic::error(format!("{author} needs `{id}` {versions}, but it is at {version}"));
                let fitting = catalog.copies[id].iter().find(|other| demand.accepts(other));
                let rival = fitting.and_then(|other| demands.iter().find(|rival| !rival.accepts(other)));
                match (fitting, rival) {
                    (Some(_), _) if copy.named_by_path => error.help(format!("select `{id}` by its id, not by a path")),
                    (Some(other), Some(rival)) => error
                        .related(&rival.requirement().origin, format!("this rules out {}", other.manifest.version))
                        .help(format!("no version suits both; update or disable {author} or {}", rival.author())),
                    _ => error.help(format!("install a version of `{id}` that matches {versions}")),
                }
            }
        };
        error.at(origin).related(&copy.manifest.origin, "the copy in use")
    };
    demands.iter().filter(|demand| !demand.accepts(copy)).map(explain).chain(engine_is_too_old(copy)).collect()
}

fn not_found(id: &Text, demands: &NameMap<Vec<Demand<'_>>>, catalog: &Catalog) -> Diagnostic {
    let first = demands[id][0];
    let mut error = Diagnostic::error(format!("the mod `{id}` is not installed, and {} needs it", first.author()));
    let needs = |demand: &&Demand<'_>| matches!(demand, Demand::Dependency(_, needed) if !needed.optional);
    let others: Vec<String> = demands[id][1..].iter().filter(needs).map(|demand| demand.author()).collect();
    if !others.is_empty() {
        error = error.note(format!("so does {}", others.join(", ")));
    }
    if let Demand::Dependency(parent, _) = first
        && let bringer @ Demand::Dependency(..) = demands[&parent.manifest.id][0]
    {
        error = error.note(format!("{} is enabled because {} needs it", first.author(), bringer.author()));
    }
    let help = match crate::nearest(id, catalog.copies.keys().map(Text::as_str)) {
        Some(near) => format!("did you mean `{near}`? If not, install `{id}`"),
        None => "put its folder or zip in one of those, or name the folder that has it with --mods-dir".into(),
    };
    error.at(&first.requirement().origin).note(format!("searched: {}", catalog.searched.join(", "))).help(help)
}
