//! Engine functions in Lua. One Rust function gives the binding, its argument checks, its types and its reference.

use std::rc::Rc;
use std::sync::Arc;

use bevy_ecs::prelude::*;
use mlua::{Function, Value};
use modstead_content::{Diagnostic, Scope};

use super::{FromScript, Script, ToScript, Vm, budget, lend, shortcut};
use crate::functions::Running;
use crate::ui::Interface;
use crate::{GameWorld, Stream, verify};

/// What an engine call costs a script, in steps, before any work that the function charges for.
const CALL_STEPS: u64 = 3;

/// A value for the script, or an error that is raised at the script's line.
pub type ScriptResult<T> = Result<T, Diagnostic>;

/// When a function may be called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// In any script, at any time.
    Always,
    /// In `main.lua` and `ui.lua`, except at the top level.
    Read,
    /// In `main.lua`, except at the top level and in conditions.
    Write,
    /// At the top level of `main.lua`.
    Register,
    /// In `content.lua`.
    Content,
    /// At the top level of `ui.lua`.
    Panel,
    /// In `ui.lua`, except at the top level.
    Show,
    /// In a button's handler in `ui.lua`.
    Press,
    /// In `tests/*.lua`.
    Test,
}

impl Access {
    /// Where the function may be called, to finish "it can be used ...".
    pub fn describe(self) -> &'static str {
        match self {
            Self::Always => "anywhere",
            Self::Read => "in handlers, hooks and panels",
            Self::Write => "in handlers, effects and commands",
            Self::Register => "at the top level of main.lua",
            Self::Content => "in content.lua",
            Self::Panel => "at the top level of ui.lua",
            Self::Show => "in a panel or a button's handler",
            Self::Press => "in a button's handler",
            Self::Test => "in tests",
        }
    }

    #[inline]
    fn allows(self, vm: &Vm, world: &World) -> bool {
        let loading = vm.loading.get();
        match self {
            Self::Always => true,
            Self::Read => !loading,
            Self::Write => !loading && vm.script == Script::Main && !world.resource::<Running>().read_only,
            Self::Register => loading && vm.script == Script::Main,
            Self::Content => vm.script == Script::Content,
            Self::Test => crate::mod_tests::is_in_test(world),
            Self::Panel => loading && vm.script == Script::Ui,
            Self::Show => !loading && vm.script == Script::Ui,
            Self::Press => !loading && vm.script == Script::Ui && world.resource::<Interface>().is_pressing,
        }
    }

    pub(super) fn refusal(self, name: &str, vm: &Vm) -> Diagnostic {
        let error = Diagnostic::error(format!("`{name}` can only be used {}", self.describe()));
        match (self, vm.script) {
            (Self::Read | Self::Write, Script::Main) if vm.loading.get() => error
                .help("the top level runs again at every load and reload; move this into `game.on(\"start\", ...)`"),
            (Self::Write, Script::Main) => error.help("a condition may not change the game"),
            (Self::Write, Script::Ui) => error.help("a panel changes the game by sending a command with `ui.send`"),
            (Self::Register, Script::Main) => error.help("a function registered later would be lost at the next load"),
            _ => error,
        }
    }
}

/// The script that called an engine function, and the world that it runs in.
pub struct Caller<'a> {
    /// The game's world.
    pub world: &'a mut World,
    pub(crate) vm: &'a Rc<Vm>,
}

impl<'a> Caller<'a> {
    /// What the calling mod's bare names can reach.
    pub fn scope(&self) -> &'a Scope {
        self.vm.scope()
    }

    /// The calling mod's own random stream.
    pub fn random(&mut self) -> &mut Stream {
        self.world.random(&self.vm.scope().id)
    }

    /// Counts work against the script's budget. One step is about as much as one turn of a Lua loop.
    pub fn charge(&self, steps: usize) {
        budget::charge(steps as u64);
    }

    /// Suspends the calling mod, and gives the error to return. The reason's message finishes "the mod ...".
    pub fn overrun(&self, reason: Diagnostic) -> Diagnostic {
        self.vm.overrun(|| reason)
    }
}

type Maker = Box<dyn Fn(&Rc<Vm>) -> mlua::Result<Function> + Send + Sync>;

/// One engine function.
pub struct Binding {
    /// Such as `game.tick` or `Faction:currency`.
    pub(crate) name: &'static str,
    pub(crate) access: Access,
    pub(crate) doc: &'static str,
    /// Names and LuaLS types, without a method's receiver.
    pub(crate) parameters: Vec<(&'static str, String)>,
    pub(crate) returns: Vec<String>,
    pub(super) make: Maker,
}

/// A signature such as `game.on(event, handler: fun(event: any)) -> boolean`, taken apart.
struct Signature {
    name: &'static str,
    /// With a method's receiver, and with a type where one is stated.
    parameters: Vec<(&'static str, Option<&'static str>)>,
    returns: Option<&'static str>,
}

impl Signature {
    fn parse(text: &'static str) -> Self {
        let (call, returns) = text.split_once(" -> ").map_or((text, None), |(call, returns)| (call, Some(returns)));
        let (name, list) =
            call.strip_suffix(')').and_then(|call| call.split_once('(')).expect("a signature has parentheses");
        let mut depth = 0;
        let is_separator = |c: char| {
            depth += i32::from("(<{".contains(c)) - i32::from(")>}".contains(c));
            c == ',' && depth == 0
        };
        let listed = list.split(is_separator).map(str::trim).filter(|parameter| !parameter.is_empty());
        let typed =
            listed.map(|parameter| parameter.split_once(": ").map_or((parameter, None), |(name, ty)| (name, Some(ty))));
        Self {
            name,
            parameters: name.contains(':').then_some(("self", None)).into_iter().chain(typed).collect(),
            returns,
        }
    }
}

/// A Rust function that can be called from Lua: one that takes a [`Caller`] and then [`FromScript`] arguments.
pub trait IntoBinding<Arguments> {
    /// Describes the function, and prepares to put it in each VM.
    fn into_binding(self, signature: &'static str, access: Access, doc: &'static str) -> Binding;
}

macro_rules! bind_arity {
    ($($argument:ident $index:tt),*) => {
        impl<Body, Returned, $($argument),*> IntoBinding<(Returned, $($argument,)*)> for Body
        where
            Body: Fn(&mut Caller<'_>, $($argument),*) -> ScriptResult<Returned> + Send + Sync + 'static,
            Returned: ToScript,
            $($argument: FromScript,)*
        {
            #[allow(unused_variables, reason = "a function may take no arguments")]
            fn into_binding(self, signature: &'static str, access: Access, doc: &'static str) -> Binding {
                let Signature { name, parameters, returns } = Signature::parse(signature);
                let types: Vec<String> = vec![$($argument::lua_type()),*];
                assert_eq!(types.len(), parameters.len(), "the signature of {name} names each argument");
                let shared = Arc::new((self, parameters.iter().map(|(name, _)| *name).collect::<Vec<_>>()));
                let make: Maker = Box::new(move |vm| {
                    let (weak, held) = (Rc::downgrade(vm), shared.clone());
                    let general = move |_: &mlua::Lua, values: ($(bind_arity!(@value $argument),)*)| {
                        let (vm, (body, names)) = (weak.upgrade().ok_or(mlua::Error::CallbackDestructed)?, &*held);
                        vm.unraised.take().map_or(Ok(()), |error| Err(vm.raise(&error)))?;
                        budget::charge(CALL_STEPS);
                        let result = lend::borrow(|world| {
                            if !access.allows(&vm, world) {
                                return Err(access.refusal(name, &vm));
                            } else if access == Access::Write {
                                verify::trace(world, &vm, name, &[$(&values.$index),*]);
                            }
                            let caller = &mut Caller { world, vm: &vm };
                            let arguments = ($($argument::from_script(values.$index, names[$index], caller).map_err(|error| within(name, &error))?,)*);
                            body(caller, $(arguments.$index),*)
                        });
                        result.ok_or(mlua::Error::CallbackDestructed)?.map_err(|error| vm.raise(&error))?.to_script(&vm)
                    };
                    if !(Returned::IS_PLAIN $(&& $argument::IS_PLAIN)*) {
                        return vm.lua.create_function(general);
                    }
                    let (weak, held) = (Rc::downgrade(vm), shared.clone());
                    let attempt = move |given: &shortcut::Arguments| {
                        let vm = weak.upgrade()?;
                        let arguments = ($($argument::from_plain(given.get($index), &vm)?,)*);
                        lend::borrow(|world| {
                            if !access.allows(&vm, world) || (access == Access::Write && verify::is_tracing(world)) {
                                return None;
                            }
                            budget::charge(CALL_STEPS);
                            let result = (held.0)(&mut Caller { world, vm: &vm }, $(arguments.$index),*);
                            result.map(|result| result.to_plain()).map_err(|error| vm.unraised.set(Some(error))).ok()
                        })?
                    };
                    shortcut::wrap(&vm.lua, attempt, general)
                });
                let stated = parameters.into_iter().zip(types).map(|((name, stated), ty)| (name, stated.map_or(ty, Into::into)));
                let returns = returns.map_or_else(Returned::lua_types, |stated| vec![stated.into()]);
                Binding { name, access, doc, parameters: stated.filter(|(name, _)| *name != "self").collect(), returns, make }
            }
        }
    };
    (@value $argument:ident) => { Value };
}

bind_arity!();
bind_arity!(A 0);
bind_arity!(A 0, B 1);
bind_arity!(A 0, B 1, C 2);
bind_arity!(A 0, B 1, C 2, D 3);
bind_arity!(A 0, B 1, C 2, D 3, E 4);
bind_arity!(A 0, B 1, C 2, D 3, E 4, F 5);

fn within(function: &str, error: &Diagnostic) -> Diagnostic {
    Diagnostic::error(format!("{function}: {}", error.summary()))
}
