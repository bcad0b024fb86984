//! Luau's standard library, less what reaches outside, and with what differs between runs replaced.

use std::rc::Rc;
use std::sync::{Arc, LazyLock};

use mlua::{AnyUserData, Function, Lua, Value};
use modstead_content::Diagnostic;

use super::library::{self, candidates};
use super::values::Handle;
use super::{Vm, budget, errors, lend};
use crate::Output;
use crate::output::Reports;

const REMOVED: [&str; 6] = ["collectgarbage", "gcinfo", "getfenv", "loadstring", "newproxy", "setfenv"];

type Formula = fn(f64, Option<f64>) -> f64;

/// The C library's versions of these round differently from one platform to the next.
pub(super) const PORTABLE_MATH: [(&str, Formula); 14] = [
    ("acos", |x, _| libm::acos(x)),
    ("asin", |x, _| libm::asin(x)),
    ("atan", |y, x| x.map_or_else(|| libm::atan(y), |x| libm::atan2(y, x))),
    ("atan2", |y, x| libm::atan2(y, x.unwrap_or(1.0))),
    ("cos", |x, _| libm::cos(x)),
    ("cosh", |x, _| libm::cosh(x)),
    ("exp", |x, _| libm::exp(x)),
    ("log", logarithm),
    ("log10", |x, _| libm::log10(x)),
    ("pow", |x, power| libm::pow(x, power.unwrap_or(f64::NAN))),
    ("sin", |x, _| libm::sin(x)),
    ("sinh", |x, _| libm::sinh(x)),
    ("tan", |x, _| libm::tan(x)),
    ("tanh", |x, _| libm::tanh(x)),
];

fn logarithm(x: f64, base: Option<f64>) -> f64 {
    match base {
        None => libm::log(x),
        Some(2.0) => libm::log2(x),
        Some(10.0) => libm::log10(x),
        Some(base) => libm::log(x) / libm::log(base),
    }
}

pub(super) fn install(vm: &Rc<Vm>) -> mlua::Result<()> {
    /// Each builds on those before it. The last returns the function that lists the tables within a small one.
    static PRELUDE: LazyLock<[Arc<[u8]>; 3]> = LazyLock::new(|| {
        [include_str!("prelude/words.lua"), include_str!("prelude/bounds.lua"), include_str!("prelude/order.lua")]
            .map(|text| library::compile_as_written(text).expect("valid Lua"))
    });
    let (lua, globals) = (&vm.lua, vm.lua.globals());
    REMOVED.iter().try_for_each(|name| globals.raw_set(*name, Value::Nil))?;
    let math: mlua::Table = globals.raw_get("math")?;
    for (name, formula) in PORTABLE_MATH {
        math.raw_set(
            name,
            lua.create_function(move |_, (first, second): (f64, Option<f64>)| Ok(formula(first, second)))?,
        )?;
    }

    let host = lua.create_table()?;
    let weak = Rc::downgrade(vm);
    host.raw_set(
        "find_module",
        lua.create_function(move |_, name: Value| {
            let vm = weak.upgrade().ok_or(mlua::Error::CallbackDestructed)?;
            find_module(&vm, &name).map_err(|error| vm.raise(&error))
        })?,
    )?;
    let weak = Rc::downgrade(vm);
    host.raw_set(
        "load_module",
        lua.create_function(move |_, chunk: String| {
            let vm = weak.upgrade().ok_or(mlua::Error::CallbackDestructed)?;
            load_module(&vm, &chunk)
        })?,
    )?;
    host.raw_set("globals", globals)?;
    host.raw_set("print", lua.create_function(print)?)?;
    host.raw_set("round", lua.create_function(|_, ()| Ok(budget::round()))?)?;
    host.raw_set(
        "object_id",
        lua.create_function(|_, data: AnyUserData| Ok(data.borrow::<Handle>().map_or(0, |handle| handle.0.0)))?,
    )?;
    host.raw_set("error_text", lua.create_function(|_, error: Value| Ok(error.as_error().map(errors::words)))?)?;
    host.raw_set("find_plain", lua.create_function(find_plain)?)?;
    for part in PRELUDE.iter() {
        let returned: Option<Function> = vm.load("engine", part)?.call(&host)?;
        returned.map(|function| vm.tables_within.set(function));
    }
    Ok(())
}

/// Luau's own search takes time in proportion to both lengths, and cannot be interrupted.
fn find_plain(_: &Lua, (text, wanted, from): (mlua::LuaString, mlua::LuaString, usize)) -> mlua::Result<Option<usize>> {
    let (text, wanted) = (text.as_bytes(), wanted.as_bytes());
    let found = text.get(from.saturating_sub(1)..).and_then(|rest| memchr::memmem::find(rest, &wanted));
    budget::charge((found.unwrap_or(text.len()) + wanted.len()) as u64 / 64);
    Ok(found.map(|at| at + from))
}

/// The chunk that a `require` means. A dependency's file that requires a bare name gets that dependency's file.
fn find_module(vm: &Vm, name: &Value) -> Result<String, Diagnostic> {
    let name = name.as_string().map(|name| name.to_string_lossy());
    let name = name.ok_or_else(|| Diagnostic::error("`require` needs a name such as \"scripts.oven\""))?;
    let requirer = vm.running_line().and_then(|(chunk, _)| chunk.split('/').next()).unwrap_or(&vm.scope().id);
    let chunks = candidates(requirer, &name);
    let (owner, path) = chunks[0].split_once('/').unwrap_or_default();
    let source =
        vm.mods.get(owner).filter(|_| vm.mods.scope(requirer).is_some_and(|scope| scope.reaches(owner))).ok_or_else(
            || {
                let error = Diagnostic::error(format!("`{owner}` is not an enabled dependency of `{requirer}`"));
                error.help("list it under [dependencies] in mod.toml")
            },
        )?;
    chunks.iter().find(|chunk| vm.library.modules.contains_key(chunk.as_str())).cloned().ok_or_else(|| {
        // The error must not show where the mod is installed.
        let summary = source.files.missing(path).summary().replacen(&source.files.show(path), &chunks[0], 1);
        Diagnostic::error(format!("cannot require \"{name}\": {summary}"))
    })
}

fn load_module(vm: &Vm, chunk: &str) -> mlua::Result<Function> {
    let module = &vm.library.modules[chunk];
    match (&module.compiled, module.syntax_error()) {
        (Ok(bytecode), _) => vm.load(chunk, bytecode),
        (_, error) => Err(vm.raise(&error.expect("it did not compile"))),
    }
}

fn print(_: &Lua, line: mlua::LuaString) -> mlua::Result<()> {
    budget::charge(2000 + line.as_bytes().len() as u64);
    lend::borrow(|world| world.resource::<Reports>().send(Output::Print(line.to_string_lossy())));
    Ok(())
}
