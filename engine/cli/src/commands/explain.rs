//! `modstead explain`: how a definition came by its values, or a function by its overrides.

use modstead_content::{
    Content, Diagnostic, HistoryEntry, Node, OrderedMap, Origin, Role, Scope, local_name, short_name,
};
use modstead_runtime::Checked;

use super::{Finished, status};
use crate::arguments::Explain;
use crate::terminal;

pub fn explain(Explain { kind, id, field, scenario, select }: Explain) -> Finished {
    let checked = super::load(select, scenario)?;
    terminal::report(checked.warnings());
    let content = checked.definitions().content();
    let scope = content.vocabulary.mods.command_line_scope();
    let lines = match Role::named(&kind) {
        Some(role) => function(checked, &scope, role, &id)?,
        None => definition(content, &scope, content.vocabulary.kind(&scope, &kind)?, &id, field.as_deref())?,
    };
    lines.iter().for_each(|line| terminal::say(line.trim_end().replace(char::is_control, " ")));
    status(false)
}

/// Who wrote something, and where.
fn author(origin: &Origin) -> [String; 2] {
    origin.owner().map_or(["engine".into(), String::new()], |owner| [owner.to_string(), origin.to_string()])
}

/// Indented rows with their columns aligned.
fn table<const N: usize>(rows: &[[String; N]]) -> impl Iterator<Item = String> {
    let widths: [usize; N] =
        std::array::from_fn(|at| rows.iter().map(|row| row[at].chars().count()).max().unwrap_or(0));
    rows.iter()
        .map(move |row| row.iter().zip(widths).map(|(cell, width)| format!("  {cell:0$}", width.min(60))).collect())
}

fn function(checked: &Checked, scope: &Scope, role: Role, name: &str) -> Result<Vec<String>, Diagnostic> {
    let functions = checked.definitions().content().vocabulary.functions(role);
    let position = scope.resolve(role.name(), name, functions)?;
    let (id, signature) = functions.get_index(position).expect("just found");
    let row = |what: &str, origin| {
        let [owner, place] = author(origin);
        [what.to_owned(), owner, place]
    };
    let overrides = checked.overrides(role, position);
    let wrappers = overrides.iter().map(|origin| row("overridden", origin));
    let rows: Vec<_> = [row("registered", &signature.origin)].into_iter().chain(wrappers).collect();
    let heading = [format!("{} {id}({})", role.name(), signature.arg), signature.doc.clone()];
    Ok(heading.into_iter().filter(|line| !line.is_empty()).chain(table(&rows)).collect())
}

/// Whether one dotted path lies on the other. The asked one may quote its keys, and leave out their mods.
fn overlaps(asked: &str, field: &str) -> bool {
    let asked = asked.split('.').map(|key| key.trim_matches(['"', '\'']));
    asked.zip(field.split('.')).all(|(asked, key)| short_name(asked) == key || asked == local_name(key))
}

fn definition(
    content: &Content,
    scope: &Scope,
    kind: usize,
    name: &str,
    asked: Option<&str>,
) -> Result<Vec<String>, Diagnostic> {
    let (id, mut history) = content.history(scope, kind, name)?;
    let (kind_id, value) = (short_name(content.vocabulary.kind_id(kind)), content.get(kind, id));
    let mut lines = vec![match history.pop_if(|last| last.field.is_empty()) {
        Some(deletion) => format!("{kind_id} {id} is deleted by {}", author(&deletion.origin).join(" at ")),
        None if value.is_none() => format!("{kind_id} {id} is abstract"),
        None => format!("{kind_id} {id}"),
    }];

    // A write to a whole table, such as `multiply.inputs`, is part of the history of each of its keys.
    let mut fields = OrderedMap::<&str, Vec<(&HistoryEntry, Node)>>::default();
    for entry in &history {
        let inner = |field: &str| Some(field.strip_prefix(&entry.field)?.strip_prefix('.')?.to_owned());
        let mut is_told = false;
        for (rest, writes) in fields.iter_mut().filter_map(|(field, writes)| Some((inner(field)?, writes))) {
            writes.push((entry, at_path(&entry.value, &rest)));
            is_told = true;
        }
        if !is_told {
            fields.entry(&entry.field).or_default().push((entry, entry.value.clone()));
        }
    }
    let is_filled =
        |field: &str| history.iter().any(|it| it.field.strip_prefix(field).is_some_and(|it| it.starts_with('.')));
    fields.retain(|field, writes| !(is_filled(field) && writes.iter().all(|(entry, _)| entry.action == "default")));
    let known: Vec<&str> = fields.keys().copied().collect();
    fields.retain(|field, _| asked.is_none_or(|asked| overlaps(asked, field)));

    if let Some(asked) = asked.filter(|_| fields.is_empty()) {
        let declared = content.vocabulary.kinds[kind].record().fields.iter().map(|field| field.name.as_str());
        if !declared.clone().any(|field| field == asked) {
            let error = Diagnostic::error(format!("the {kind_id} `{id}` has no field `{asked}`"));
            let mut names: Vec<&str> = declared.chain(known).collect();
            names.sort_unstable();
            names.dedup();
            return Err(error.suggest(asked, names));
        }
        lines.push(format!("{asked} is not set"));
    }
    for (field, writes) in fields {
        // Linking has the last word on a hook's names.
        let last =
            value.map(|value| at_path(value, field)).or_else(|| Some(writes.last()?.1.clone())).unwrap_or_default();
        let row = |(entry, value): &(&HistoryEntry, Node)| {
            let [owner, place] = author(&entry.origin);
            [value.to_string(), entry.action.clone(), owner, place]
        };
        lines.push(format!("{field} = {last}"));
        lines.extend(table(&writes.iter().map(row).collect::<Vec<_>>()));
    }
    Ok(lines)
}

fn at_path(value: &Node, path: &str) -> Node {
    path.split('.').try_fold(value, Node::get).cloned().unwrap_or_default()
}
