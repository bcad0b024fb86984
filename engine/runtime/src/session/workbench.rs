//! The engine's own panel, which no mod can replace or press: rewinding, the profile, what is parked, and the mods.

use std::collections::BTreeSet;
use std::sync::Arc;

use modstead_content::{TICKS_PER_SECOND, Text, owner_of};

use super::Session;
use crate::tick::Act;
use crate::ui::{Anchor, Button, Label, Panel, TextStyle, Widget};
use crate::{Game, Input, Message, Output, Parked};

const REWIND_SECONDS: [u32; 4] = [10, 30, 60, 300];
const PROFILED_MODS: usize = 4;
const PROFILED_HANDLERS: usize = 3;
const PARKED_LINES: usize = 8;

/// Something that a player asks of the workbench.
#[derive(Clone, Debug, PartialEq)]
pub enum Chore {
    /// Opens or closes it.
    Toggle,
    /// Goes back so many seconds of game time.
    Rewind(u32),
    /// Goes back to where the last rewind went, or else ten seconds.
    RewindAgain,
    /// Asks whether to purge what is parked of a mod; a second time, does it.
    Purge(Text),
    /// Switches a mod on or off.
    Switch(Text, bool),
}

#[derive(Default)]
pub(super) struct Workbench {
    is_open: bool,
    /// Whether the profile is the workbench's own, and so ends as that closes.
    is_profiling: bool,
    rewound_to: Option<u64>,
    asked_to_purge: Option<Text>,
}

impl Session {
    pub(super) fn do_chore(&mut self, chore: Chore) {
        let (bench, now) = (&mut self.workbench, self.game.tick());
        let back = |seconds: u32| now.saturating_sub(u64::from(seconds) * u64::from(TICKS_PER_SECOND));
        let asked = bench.asked_to_purge.take();
        match chore {
            Chore::Toggle => {
                bench.is_open = !bench.is_open;
                if bench.is_profiling || self.game.loader.profile.is_none() {
                    bench.is_profiling = bench.is_open;
                    self.game.set_profiling(bench.is_open);
                }
                let parked = self.game.parked();
                self.game.world.insert_resource(parked);
            }
            Chore::Rewind(seconds) => self.rewind(back(seconds)),
            Chore::RewindAgain => {
                let tick = bench.rewound_to.filter(|tick| *tick <= now).unwrap_or(back(REWIND_SECONDS[0]));
                self.rewind(tick);
            }
            Chore::Purge(id) if asked.as_ref() != Some(&id) => bench.asked_to_purge = Some(id),
            Chore::Purge(id) => {
                self.note_change();
                self.end_series();
                self.game.purge(&id);
                self.note_change();
            }
            Chore::Switch(id, on) => {
                let before = self.game.loader.selection.switches.clone();
                self.game.loader.selection.switches.insert(id, on);
                if !self.reload() {
                    self.game.loader.selection.switches = before;
                }
            }
        }
    }

    fn rewind(&mut self, tick: u64) {
        // It clears the problems that are on show, which belong to the game that is left.
        self.game.send(Output::Reloaded(self.game.words(&Message::new("rewinding"))));
        match self.game.rewind(tick) {
            Ok(()) => self.workbench.rewound_to = Some(self.game.tick()),
            Err(problems) => problems.into_iter().for_each(|problem| self.game.send(Output::Problem(problem))),
        }
    }
}

fn label(text: String, style: TextStyle) -> Widget {
    Widget::Label(text, Label { style, tip: None })
}

fn button(text: String, options: Button, chore: Chore) -> Widget {
    Widget::Button(text, options, Input::Workbench(chore))
}

fn shared(widgets: impl IntoIterator<Item = Widget>) -> Vec<Arc<Widget>> {
    widgets.into_iter().map(Arc::new).collect()
}

impl Workbench {
    pub(super) fn panel(&self, game: &Game) -> Option<Panel> {
        let sections = self.is_open.then(|| {
            [
                ("rewind", rewinding(game)),
                ("mods", switches(game)),
                ("parked", self.parked(game)),
                ("profile", profile(game)),
            ]
        })?;
        let shown = sections.into_iter().filter(|(_, widgets)| !widgets.is_empty()).flat_map(|(key, widgets)| {
            let heading = label(game.words(&Message::new(&format!("workbench_{key}"))), TextStyle::Strong);
            [Widget::Separator, heading].into_iter().chain(widgets)
        });
        let (title, content) = (Some(game.words(&Message::new("workbench"))), Arc::new(Widget::Column(shared(shown))));
        Some(Panel { id: "engine:workbench".into(), title, anchor: Anchor::Floating, content })
    }

    fn parked(&self, game: &Game) -> Vec<Widget> {
        let parked = game.world.resource::<Parked>();
        let owners: BTreeSet<&str> = parked.0.keys().map(|(name, _)| owner_of(name).unwrap_or(name)).collect();
        let purge = |id: &&str| {
            let selected = self.asked_to_purge.as_deref() == Some(*id);
            let words = game.words(&Message::new(if selected { "purge_confirm" } else { "purge" }).with("mod", *id));
            button(words, Button { selected, ..Button::default() }, Chore::Purge((*id).into()))
        };
        let lines = parked.lines().take(PARKED_LINES).chain((parked.0.len() > PARKED_LINES).then(|| "…".into()));
        let buttons = (!owners.is_empty()).then(|| Widget::Row(shared(owners.iter().map(purge))));
        lines.map(|line| label(line, TextStyle::Normal)).chain(buttons).collect()
    }
}

fn rewinding(game: &Game) -> Vec<Widget> {
    let Some(history) = &game.history else { return Vec::new() };
    let back = |seconds: u32| {
        let words = game.words(&Message::new("rewind_by").with("seconds", i64::from(seconds)));
        button(words, Button::default(), Chore::Rewind(seconds))
    };
    let again = button(game.words(&Message::new("rewind_again")), Button::default(), Chore::RewindAgain);
    let commands = history.future.iter().filter(|act| **act != Act::Tick).count();
    let ahead = (commands > 0)
        .then(|| label(game.words(&Message::new("replaying").with("count", commands as i64)), TextStyle::Good));
    vec![Widget::Row(shared(REWIND_SECONDS.map(back).into_iter().chain([again]).chain(ahead)))]
}

fn switches(game: &Game) -> Vec<Widget> {
    let definitions = game.definitions();
    let mods = &definitions.content().vocabulary.mods;
    let switch = |id: &Text| {
        let selected = mods.get(id).is_some();
        let requires = |other: &&modstead_content::mods::Mod| {
            other.manifest.dependencies.iter().any(|it| it.id == *id && !it.optional)
        };
        let tip = mods
            .iter()
            .find(requires)
            .map(|other| game.words(&Message::new("required_by").with("mod", other.id().as_str())));
        button(id.to_string(), Button { disabled: tip.is_some(), selected, tip }, Chore::Switch(id.clone(), !selected))
    };
    vec![Widget::Row(shared(mods.installed.iter().map(switch)))]
}

fn profile(game: &Game) -> Vec<Widget> {
    let Some(profile) = game.profile() else { return Vec::new() };
    let heading = ["handler", "calls", "time", "per_tick", "worst", "allocated", "memory"]
        .map(|key| label(game.words(&Message::new(&format!("profile_{key}"))), TextStyle::Weak));
    let rows = profile
        .mods
        .iter()
        .take(PROFILED_MODS)
        .flat_map(|one| profile.rows(one).into_iter().take(1 + PROFILED_HANDLERS).enumerate());
    let cells = rows
        .flat_map(|(at, row)| row.map(|cell| label(cell, if at == 0 { TextStyle::Strong } else { TextStyle::Normal })));
    vec![Widget::Grid(heading.len(), shared(heading.into_iter().chain(cells)))]
}
