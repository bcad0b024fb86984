//! Lua source as tokens, for the few things that are read from a script's text rather than by running it.

use std::borrow::Cow;
use std::ops::Range;

use logos::{Lexer, Logos};

#[derive(Logos, Clone, Copy, Debug, PartialEq)]
#[logos(skip r"[ \t\n\r\f]+")]
pub(super) enum Class {
    #[regex("[A-Za-z_][A-Za-z0-9_]*")]
    Name,
    #[regex(r"[0-9][0-9A-Za-z_.]*|\.[0-9][0-9A-Za-z_]*")]
    Number,
    #[regex(r#""([^"\\]|\\(.|\n))*"|'([^'\\]|\\(.|\n))*'"#)]
    Quoted,
    /// A long or an interpolated string.
    #[regex(r"\[=*\[", |lexer| close_bracket(lexer, lexer.slice().len() - 2))]
    #[token("`", close_backtick)]
    OtherString,
    #[token("--", end_comment)]
    Comment,
    #[regex(r"\.\.\.?|[=~<>]=|[^A-Za-z0-9_ \t\n\r\f]", priority = 1)]
    Symbol,
}

fn close_bracket(lexer: &mut Lexer<'_, Class>, level: usize) {
    let (rest, closer) = (lexer.remainder(), format!("]{}]", "=".repeat(level)));
    lexer.bump(rest.find(&closer).map_or(rest.len(), |at| at + closer.len()));
}

fn end_comment(lexer: &mut Lexer<'_, Class>) {
    let rest = lexer.remainder();
    match rest.strip_prefix('[').map(|inner| (inner, inner.trim_start_matches('='))) {
        Some((inner, after)) if after.starts_with('[') => close_bracket(lexer, inner.len() - after.len()),
        _ => lexer.bump(rest.find('\n').unwrap_or(rest.len())),
    }
}

/// An interpolated string holds expressions in braces, which may hold strings of any sort.
fn close_backtick(lexer: &mut Lexer<'_, Class>) {
    let (rest, mut open) = (lexer.remainder(), vec![b'`']);
    let mut bytes = rest.bytes().enumerate();
    while let Some(((at, byte), &innermost)) = bytes.next().zip(open.last()) {
        match (innermost, byte) {
            (b'{', b'}') => drop(open.pop()),
            (b'{', b'{' | b'`' | b'"' | b'\'') | (b'`', b'{') => open.push(byte),
            (b'{', _) => {}
            (_, b'\\') => drop(bytes.next()),
            _ if byte == innermost => drop(open.pop()),
            _ => {}
        }
        if open.is_empty() {
            return lexer.bump(at + 1);
        }
    }
    lexer.bump(rest.len());
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'s> {
    pub class: Class,
    pub text: &'s str,
    pub start: usize,
}

impl<'s> Token<'s> {
    pub(super) fn bytes(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    /// 1 for an opening bracket, and -1 for a closing one.
    fn nesting(&self) -> i32 {
        i32::from(["(", "{", "["].contains(&self.text)) - i32::from([")", "}", "]"].contains(&self.text))
    }

    /// What is between the quotes of a quoted string.
    pub(super) fn literal(&self) -> Option<&'s str> {
        (self.class == Class::Quoted).then(|| &self.text[1..self.text.len() - 1])
    }
}

/// A script's tokens, without its comments.
pub(super) fn tokens(text: &str) -> Vec<Token<'_>> {
    let all = Class::lexer(text)
        .spanned()
        .filter_map(|(class, bytes)| Some(Token { class: class.ok()?, start: bytes.start, text: text.get(bytes)? }));
    all.filter(|token| token.class != Class::Comment).collect()
}

/// A call of a named function.
pub(super) struct Call<'s> {
    /// The table before the dot, as in `game.on`; `":"` for a method; empty for a plain function.
    pub receiver: &'s str,
    pub name: &'s str,
    /// Its first few arguments, each if it is just a quoted string.
    pub literals: Vec<Option<Token<'s>>>,
}

/// The calls among some tokens.
pub(super) fn calls<'s>(tokens: &[Token<'s>]) -> impl Iterator<Item = Call<'s>> {
    /// Names come early in a call, before any long table or function.
    const LOOKAHEAD: usize = 64;
    let text = |at: usize| tokens.get(at).map_or("", |token| token.text);
    tokens.iter().enumerate().filter(|(_, token)| token.class == Class::Name).filter_map(move |(at, name)| {
        let literals = match tokens.get(at + 1)? {
            only if only.class == Class::Quoted => vec![Some(*only)],
            open if open.text == "(" => {
                let (mut depth, mut arguments) = (0, vec![Vec::new()]);
                for token in tokens[at + 2..].iter().take(LOOKAHEAD) {
                    depth += token.nesting();
                    match token.text {
                        _ if depth < 0 => break,
                        "," if depth == 0 => arguments.push(Vec::new()),
                        _ => arguments.last_mut()?.push(*token),
                    }
                }
                arguments
                    .iter()
                    .map(|all| all.first().filter(|it| all.len() == 1 && it.class == Class::Quoted).copied())
                    .collect()
            }
            _ => return None,
        };
        let receiver = match text(at.wrapping_sub(1)) {
            "." => text(at.wrapping_sub(2)),
            ":" => ":",
            _ => "",
        };
        Some(Call { receiver, name: name.text, literals })
    })
}

/// Each string that a script gives as the first argument of a function such as `require` or `game.emit`.
pub(super) fn first_literals<'s>(text: &'s str, function: &str) -> Vec<&'s str> {
    let (receiver, name) = function.split_once('.').unwrap_or(("", function));
    if !text.contains(name) {
        return Vec::new();
    }
    let tokens = tokens(text);
    let wanted = calls(&tokens).filter(|call| (call.receiver, call.name) == (receiver, name));
    wanted.filter_map(|call| call.literals[0]?.literal()).collect()
}

/// Luau's `for k, v in t do` walks a table in the order of its memory, which a load changes, and no hook can catch it.
/// So what follows each `in` is passed through the prelude's `__in_order`. A `next` that is only tested for nil is spared the
/// search for the first key. Lines stay where they are.
pub(super) fn with_ordered_loops(text: &str) -> Cow<'_, str> {
    if !text.contains("for") && !text.contains("next") {
        return text.into();
    }
    let (tokens, mut insertions) = (tokens(text), Vec::new());
    // For each loop whose `do` is still to come: its depth in brackets, and the position of its `in`.
    let (mut depth, mut open) = (0, Vec::new());
    for (at, token) in tokens.iter().enumerate() {
        depth += token.nesting();
        match token.text {
            "in" => open.push((depth, at)),
            "next" if is_test_for_keys(&tokens, at) => {
                insertions.extend([(token.start, "(next == __next and __any_key or "), (token.bytes().end, ")")])
            }
            "do" | "function" if let Some((_, start)) = open.pop_if(|(level, _)| *level == depth) => {
                let words = |offset: usize| tokens.get(start + offset).map(|token| token.text);
                let is_plain = matches!((words(1), words(2)), (Some("pairs" | "ipairs"), Some("(")));
                if token.text == "do" && !is_plain && at > start + 1 {
                    insertions.extend([(tokens[start].bytes().end, " __in_order("), (tokens[at - 1].bytes().end, ")")]);
                }
            }
            _ => {}
        }
    }
    insertions.sort_by_key(|(at, _)| *at);
    let (mut rewritten, mut copied) = (String::with_capacity(text.len()), 0);
    for (at, addition) in insertions {
        rewritten.extend([&text[std::mem::replace(&mut copied, at)..at], addition]);
    }
    (rewritten + &text[copied..]).into()
}

/// Whether the `next` at a position is called as in `if next(t) then`, `not next(t)` or `next(t) == nil`.
fn is_test_for_keys(tokens: &[Token<'_>], at: usize) -> bool {
    let (text, mut depth) = (|at: usize| tokens.get(at).map_or("", |token| token.text), 0);
    let closes = |token: &Token<'_>| {
        depth += token.nesting();
        depth == 0
    };
    let Some(length) = tokens[at + 1..].iter().take(32).position(closes).filter(|_| text(at + 1) == "(") else {
        return false;
    };
    match [text(at.wrapping_sub(1)), text(at + length + 2), text(at + length + 3)] {
        ["if" | "elseif" | "while", "then" | "do", _] | ["not", "then" | "do" | "and" | "or" | "end" | ")" | "", _] => {
            true
        }
        [before, "==" | "~=", "nil"] => {
            ["if", "elseif", "while", "until", "return", "and", "or", "=", "(", ",", "{"].contains(&before)
        }
        _ => false,
    }
}
