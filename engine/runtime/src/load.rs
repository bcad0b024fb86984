//! A load, from the selection to linked definitions and scripts. It touches no running game, which is what makes a
//! reload a transaction: scripts' top levels run against a world of their own.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use modstead_content::locale::Translations;
use modstead_content::mods::{ModSet, Selection};
use modstead_content::{Diagnostics, Draft, Id, OrderedMap, Origin, ParseCache, Role, Text, uses};
use rayon::prelude::*;

use crate::definitions::Loaded;
use crate::engine::EngineRef;
use crate::functions::Running;
use crate::output::Reports;
use crate::profile::Profiler;
use crate::scenario::{self, Choice};
use crate::script::{self, Library, Scripts};
use crate::{Definitions, Engine, Launch, Scenario, Sink, Survey};

/// A load that succeeded, ready to be put into a world.
pub(crate) struct Staged {
    pub definitions: Definitions,
    pub scripts: Scripts,
    pub scenario: Option<Id<Scenario>>,
    pub warnings: Diagnostics,
}

/// Hears of the mods before their content is read, so that a watcher misses no edit.
pub(crate) type Found<'a> = &'a mut (dyn FnMut(&ModSet) + Send);

/// Loads one selection of mods, again and again, parsing and compiling only the files that changed.
#[derive(Clone)]
pub(crate) struct Loader {
    pub engine: Arc<Engine>,
    pub selection: Selection,
    pub sink: Sink,
    pub language: Text,
    pub profile: Option<Profiler>,
    /// Whether the mods' tests are compiled too.
    pub with_tests: bool,
    parsed: ParseCache,
    library: Arc<Library>,
}

impl Loader {
    pub(crate) fn new(engine: &Arc<Engine>, selection: Selection, sink: &Sink) -> Self {
        Self {
            engine: engine.clone(),
            selection,
            sink: sink.clone(),
            language: Text::default(),
            profile: None,
            with_tests: false,
            parsed: ParseCache::default(),
            library: Arc::default(),
        }
    }

    pub(crate) fn of(launch: &Launch) -> Self {
        let (language, profile) = (launch.language.clone(), launch.aids.profile.then(Profiler::default));
        Self { language, profile, ..Self::new(&launch.engine, launch.selection.clone(), &launch.sink) }
    }

    /// A copy whose games say nothing, and are not profiled.
    pub(crate) fn silent(&self) -> Self {
        Self { sink: Arc::new(|_| {}), profile: None, ..self.clone() }
    }

    pub(crate) fn load(&mut self, choice: &Choice, found: Found<'_>) -> Result<Staged, Diagnostics> {
        let mut problems = Diagnostics::default();
        let staged = self.selection.resolve(&mut problems).map(|mods| {
            found(&mods);
            self.stage(&Arc::new(mods), choice, &mut problems)
        });
        problems.tidy();
        match staged {
            Some(staged) if !problems.has_errors() => Ok(Staged { warnings: problems, ..staged }),
            _ => Err(problems),
        }
    }

    /// Each step runs even after errors, so that one load reports every mistake.
    fn stage(&mut self, mods: &Arc<ModSet>, choice: &Choice, problems: &mut Diagnostics) -> Staged {
        let engine = &self.engine;
        let mut world = World::new();
        let mut reports = Reports::new(&self.sink, "");
        reports.hold();
        world.insert_resource(reports);
        world.insert_resource(EngineRef(engine.clone()));
        world.init_resource::<Running>();
        self.profile.iter().for_each(|profiler| world.insert_resource(profiler.clone()));

        let mut draft = Draft::read(&engine.vocabulary, mods, &mut self.parsed, problems);
        self.library = Arc::new(self.library.update(mods, self.with_tests, problems));
        // `content.lua` reads durations, and may itself define or patch the scenario.
        scenario::choose(&mut draft, choice).ok();
        let mut draft = script::run_content_scripts(&mut world, draft, &self.library);
        let scenario = scenario::choose_or_report(&mut draft, choice, problems);
        let content = draft.finish(problems);
        let translations = Translations::read(&engine.texts, mods, problems);

        world.insert_resource(Definitions(Arc::new(Loaded {
            content,
            translations,
            tables: OrderedMap::default(),
            offerings: engine.offerings.clone(),
            texts: self.parsed.files().chain(self.library.files()).cloned().collect(),
        })));
        let registered = script::run_top_levels(&mut world, &self.library);
        let definitions = world.remove_resource::<Definitions>().expect("inserted above");
        let mut loaded = Arc::into_inner(definitions.0).expect("no script call outlives the top level");
        problems.extend(world.resource_mut::<Reports>().take_held());
        let scripts = registered.link(engine, &mut loaded.content.vocabulary, problems);
        loaded.content.link(problems);

        let build = |table: &crate::definitions::TableBuilder| {
            let mut found = Diagnostics::default();
            (table(&loaded.content, &mut found), found)
        };
        let (tables, found): (Vec<_>, Vec<_>) = engine.tables.par_iter().map(build).unzip();
        problems.extend(found.into_iter().flatten());
        loaded.tables = tables.into_iter().collect();
        for declared in engine.vocabulary.kinds.len()..loaded.content.vocabulary.kinds.len() {
            loaded.content.read_kind(declared, problems, |_, _, _| None::<()>).for_each(drop);
        }
        let definitions = Definitions(Arc::new(loaded));
        engine.checks.iter().for_each(|check| check(&definitions, problems));
        Staged { definitions, scripts, scenario, warnings: Diagnostics::default() }
    }
}

/// Mods that loaded without errors, with no game started.
pub struct Checked {
    engine: Arc<Engine>,
    staged: Staged,
}

/// Loads and validates everything, scripts' top levels too. `scenario` names the one whose day is used.
pub fn check(
    engine: &Arc<Engine>,
    selection: Selection,
    scenario: Option<String>,
    sink: &Sink,
) -> Result<Checked, Diagnostics> {
    let staged =
        Loader::new(engine, selection, sink).load(&scenario.map_or(Choice::Default, Choice::Named), &mut |_| {})?;
    Ok(Checked { engine: engine.clone(), staged })
}

impl Checked {
    /// What the mods define.
    pub fn definitions(&self) -> &Definitions {
        &self.staged.definitions
    }

    /// The load's warnings.
    pub fn warnings(&self) -> &Diagnostics {
        &self.staged.warnings
    }

    /// The load's warnings, and those about game design. In the mods that `is_packed` picks, it also warns of bare
    /// names that reach into a dependency.
    pub fn lint(&self, is_packed: impl Fn(&str) -> bool) -> Diagnostics {
        let (mut warnings, content) = (self.staged.warnings.clone(), self.definitions().content());
        let survey = Survey::new(&self.engine, self.definitions(), &self.staged.scripts, &mut warnings);
        self.engine.lints.iter().for_each(|lint| lint(&survey, &mut warnings));
        let (all, mods) = ([content.uses(), survey.script_uses].concat(), &content.vocabulary.mods);
        warnings.extend(uses::undeclared_dependencies(&all, mods));
        warnings.extend(uses::missing_assets(&all, mods));
        warnings.extend(uses::bare_names(&all, is_packed));
        warnings.tidy();
        warnings
    }

    /// Where a function is overridden, in load order.
    pub fn overrides(&self, role: Role, position: usize) -> Vec<Origin> {
        self.staged.scripts.layers(role, position).iter().filter_map(|layer| layer.as_override()).collect()
    }
}
