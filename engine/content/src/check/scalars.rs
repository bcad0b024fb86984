//! Checks for single values: numbers, text, durations, colours, assets and references.

use crate::names::qualify;
use crate::schema::{Bounds, Type};
use crate::{Checker, Color, Diagnostic, Node, TICKS_PER_SECOND, Value};

impl Checker<'_> {
    pub(super) fn scalar(&mut self, node: &Node, ty: &Type, label: &str) -> Value {
        match (ty, &node.value) {
            (Type::Boolean, Value::Bool(_))
            | (Type::String, Value::String(_))
            | (Type::Object(_), Value::Object(_)) => node.value.clone(),
            (Type::Color, Value::String(text)) if Color::parse(text).is_some() => node.value.clone(),
            (Type::Choice(choices), _) if choices.contains(node) => node.value.clone(),
            (Type::Integer(bounds), _) if let Some(number) = whole(node) => {
                self.bounded(Value::Integer(number), node, *bounds, label)
            }
            (Type::Number(bounds), _) if let Some(number) = node.as_f64().filter(|number| number.is_finite()) => {
                self.bounded(Value::Float(number), node, *bounds, label)
            }
            (Type::Duration, _) if let Some(ticks) = self.ticks(node) => match ticks {
                Ok(ticks) => {
                    let bounds = Bounds { min: Some(0.0), max: Some(u32::MAX.into()) };
                    self.bounded(Value::Integer(ticks), node, bounds, label)
                }
                Err(error) => self.invalid(error.at(&node.origin)),
            },
            (Type::Asset, Value::String(written)) => {
                let (owner, path) = written.split_once(':').unwrap_or((&self.scope_of(&node.origin).id, written));
                let path = path.replace('\\', "/");
                let id = qualify(owner, path.trim_start_matches("./").trim_start_matches("assets/"));
                self.note_use("asset", written, &id, &node.origin);
                Value::String(id)
            }
            (Type::Reference(kind_id), Value::String(name)) => {
                let Some(kind) = self.vocabulary.kinds.get_index_of(kind_id) else {
                    return self.invalid(Diagnostic::error(format!("the kind `{kind_id}` is not registered")));
                };
                match self.vocabulary.reference(self.scope_of(&node.origin), kind, name) {
                    Ok(id) => {
                        self.note_use(kind_id, name, id, &node.origin);
                        self.warn_if_outdated(kind, name, &node.origin);
                        Value::String(id.clone())
                    }
                    Err(error) => {
                        self.unresolved(error, name, &node.origin);
                        Value::Invalid
                    }
                }
            }
            _ => self.mismatch(node, label, &ty.expectation()),
        }
    }

    fn bounded(&mut self, value: Value, written: &Node, bounds: Bounds, label: &str) -> Value {
        let number = Node::from(value);
        if number.as_f64().is_some_and(|number| bounds.contains(number)) {
            return number.value;
        }
        // The limits of a 32-bit field are noise to someone who wrote a negative count.
        let low = bounds.min.zip(number.as_f64()).is_some_and(|(min, number)| number < min);
        let broken =
            if low && bounds.max.is_some_and(|max| max > 1e9) { Bounds { max: None, ..bounds } } else { bounds };
        let message = format!("`{label}` must be {}, not {number}", broken.describe());
        self.invalid(Diagnostic::error(message).at(&written.origin))
    }

    /// A duration in ticks, which may be negative; `None` if the value is not shaped like one.
    pub(crate) fn ticks(&self, node: &Node) -> Option<Result<i64, Diagnostic>> {
        let Some(text) = node.as_str() else { return whole(node).map(Ok) };
        let text = text.trim();
        let (amount, unit) = text.split_at(text.find(char::is_alphabetic)?);
        let amount: f64 = amount.trim().parse().ok()?;
        let day = f64::from(self.vocabulary.day.0);
        let per_unit = match unit.to_lowercase().as_str() {
            "s" => f64::from(TICKS_PER_SECOND),
            "h" => day / 24.0,
            "d" => day,
            _ => {
                let error = Diagnostic::error(format!("unknown unit `{unit}` in the duration \"{text}\""));
                return Some(Err(error.help("use s for seconds, h for the game's hours or d for its days")));
            }
        };
        let ticks = (amount * per_unit).round() as i64;
        Some(Ok(if amount > 0.0 { ticks.max(1) } else { ticks }))
    }
}

fn whole(node: &Node) -> Option<i64> {
    match node.value {
        Value::Integer(number) => Some(number),
        Value::Float(number) if number.fract() == 0.0 => Some(number as i64),
        Value::Computed(number) if number.is_finite() => Some(number.round() as i64),
        _ => None,
    }
}
