//! Mods' settings: their declarations, and which source gives each its value.

use std::collections::BTreeMap;
use std::str::FromStr;

use schemars::JsonSchema;

use super::Mod;
use super::manifest::check_alone;
use crate::schema::{Bounds, Type};
use crate::{Diagnostic, Diagnostics, Entry, NameMap, Node, Origin, Text, Value};

/// Values by mod and then by setting, as a save keeps them.
pub type Settings = BTreeMap<Text, BTreeMap<Text, Node>>;

/// One setting of a mod.
#[derive(JsonSchema)]
#[expect(dead_code, reason = "declares the format")]
pub(super) struct SettingFile {
    /// The value when nothing sets it: a boolean, a number or a string. Other values must be of the same type.
    default: Node,
    /// The least that a number may be.
    min: Option<f64>,
    /// The greatest that a number may be.
    max: Option<f64>,
    /// The only values allowed.
    choices: Option<Vec<Node>>,
    /// What it changes, for players.
    doc: Option<String>,
}

#[derive(Clone, Debug)]
pub(super) struct Setting {
    ty: Type,
    default: Node,
    origin: Origin,
}

impl Setting {
    pub(super) fn read(Entry { key, key_origin, node }: &Entry, problems: &mut Diagnostics) -> Self {
        let default = node.get("default").cloned().unwrap_or_else(|| Value::Invalid.into());
        let bound = |name: &str| node.get(name).and_then(Node::as_f64);
        let ty = match (&default.value, node.get("choices")) {
            (Value::Nil | Value::List(_) | Value::Table(_), _) => {
                Type::Either(vec![Type::Boolean, Type::Number(Bounds::default()), Type::String])
            }
            (_, Some(choices)) => Type::Choice(choices.items().to_vec()),
            (Value::Bool(_), _) => Type::Boolean,
            (Value::String(_), _) => Type::String,
            _ => Type::Number(Bounds { min: bound("min"), max: bound("max") }),
        };
        check_alone(&default, &ty, &format!("{key}.default"), problems);
        Self { ty, default, origin: key_origin.clone() }
    }

    /// Text from the command line, as a value of this setting's type if it reads as one.
    fn parse(&self, text: &str) -> Node {
        let value = match self.default.value {
            Value::Bool(_) => text.to_lowercase().parse().map(Value::Bool).ok(),
            Value::String(_) => None,
            _ => text.parse().map(Value::Integer).or_else(|_| text.parse().map(Value::Float)).ok(),
        };
        value.map_or_else(|| text.into(), Node::from)
    }

    fn check(&self, value: &Node, label: &str) -> Result<(), Diagnostic> {
        let mut problems = Diagnostics::default();
        check_alone(value, &self.ty, label, &mut problems);
        problems.into_iter().next().map_or(Ok(()), |error| Err(error.related(&self.origin, "the setting")))
    }
}

/// `MOD.SETTING=VALUE`, from the command line.
#[derive(Clone, Debug)]
pub struct Assignment {
    pub(super) owner: Text,
    name: Text,
    value: String,
}

impl FromStr for Assignment {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let parts = text.split_once('=').and_then(|(setting, value)| Some((setting.split_once('.')?, value)));
        let ((owner, name), value) = parts.ok_or("write it as MOD.SETTING=VALUE")?;
        Ok(Self { owner: owner.trim().into(), name: name.trim().into(), value: value.trim().into() })
    }
}

/// Gives each setting its default, then the save's value, then the pack's, then the command line's.
pub(super) fn assign(
    mods: &mut NameMap<Mod>,
    saved: &Settings,
    pack: &[Entry],
    assignments: &[Assignment],
    problems: &mut Diagnostics,
) {
    for Mod { manifest, settings, .. } in mods.values_mut() {
        for (name, setting) in &manifest.settings {
            let kept = saved.get(&manifest.id).and_then(|values| values.get(name)).filter(|value| {
                let unfit = setting.check(value, &format!("{}.{name}", manifest.id)).err();
                let fits = unfit.is_none();
                problems.extend(unfit.map(|why| why.into_warning().note("the save's value gives way to the default")));
                fits
            });
            settings.insert(name.clone(), kept.unwrap_or(&setting.default).clone());
        }
    }
    for owner in pack {
        for entry in owner.node.entries() {
            problems.keep(set(mods, (&owner.key, &owner.key_origin), (&entry.key, &entry.key_origin), |_| {
                entry.node.clone()
            }));
        }
    }
    let nowhere = Origin::default();
    for Assignment { owner, name, value } in assignments {
        let result = set(mods, (owner, &nowhere), (name, &nowhere), |setting| setting.parse(value));
        problems.keep(result.map_err(|error| error.note(format!("in --set {owner}.{name}={value}"))));
    }
}

fn set(
    mods: &mut NameMap<Mod>,
    (owner, owner_origin): (&Text, &Origin),
    (name, name_origin): (&Text, &Origin),
    value: impl FnOnce(&Setting) -> Node,
) -> Result<(), Diagnostic> {
    let Some(target) = mods.get_mut(owner) else {
        let error = Diagnostic::error(format!("a setting is given for `{owner}`, which is not enabled"));
        return Err(error.at(owner_origin).suggest(owner, mods.keys().map(Text::as_str)));
    };
    target.setting(name).map_err(|error| error.at(name_origin))?;
    let setting = &target.manifest.settings[name];
    let value = value(setting);
    setting.check(&value, &format!("{owner}.{name}"))?;
    target.settings.insert(name.clone(), value);
    Ok(())
}
