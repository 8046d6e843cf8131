//! Deleting what looks like the definition of a name, while replacing its later uses.

use crate::file::FileReduction;
use crate::file::edit::Edit;
use crate::file::text::{Definition, List, Phrase, Site, Text, scan};

/// How many other names are tried in the place of one.
const MAX_SYNONYMS: usize = 4;

/// A name is taken to be defined where it first occurs, and wherever it is assigned to.
pub(in crate::file) fn inline(reduction: &mut FileReduction<'_>) {
    scan(reduction, |site| {
        let Site { text, index, .. } = *site;
        let is_first = site.leads().is_some();
        if !text.is_name(index) || !is_first && text.token(index + 1) != b"=" {
            return Vec::new();
        }
        let statement = text.statement_around(index);
        let uses = site.uses_from(statement.end);
        if uses.is_empty() {
            return Vec::new();
        }
        let values = values(text, statement.clone(), index).map(|it| replace_uses(text, uses, it));
        let aliases = if is_first { synonyms(site) } else { Vec::new() };
        let edits = values.chain(aliases.into_iter().map(|alias| text.replace(uses, alias)));
        let edits = edits.map(|edit| edit.and(text.delete(statement.clone())));
        calls(site).into_iter().chain(edits).collect()
    });
}

/// What follows the name, as in `name = 1;`, and what precedes it, as in `typedef long name;`.
fn values<'a>(text: &Text<'a>, statement: Phrase, name: usize) -> impl Iterator<Item = &'a [u8]> {
    let Phrase { start, end } = text.without_semicolon(statement);
    let is_sign =
        |&at: &usize| text.token(at) == b"=" || text.token(at).eq_ignore_ascii_case(b"as");
    let sign = (name..end).find(is_sign).unwrap_or(name);
    let phrases = [sign + 1..end, start + 1..name].into_iter().filter(|it| !it.is_empty());
    phrases.map(|phrase| text.bytes(phrase))
}

/// A use includes the sign of a variable, as in `$name` and `${name}`.
fn replace_uses(text: &Text<'_>, uses: &[usize], value: &[u8]) -> Edit {
    let phrase = |at: usize| match text.token_before(at) {
        b"$" => at - 1..at + 1,
        b"{" if text.token_before(at - 1) == b"$" && text.token(at + 1) == b"}" => at - 2..at + 2,
        _ => at..at + 1,
    };
    uses.iter().map(|&at| Edit::replace(text.span(phrase(at)), value)).collect()
}

/// Deletes a function, and replaces each call by its body.
fn calls(site: &Site<'_>) -> Option<Edit> {
    let text = site.text;
    let Definition { whole, body } = text.definition_around(site.index)?;
    let Phrase { start, end } = text.without_semicolon(body);
    let body = start + usize::from(text.token(start) == b"return")..end;
    let parameters = List::in_group(text, site.index + 1);
    let uses = site.uses_from(whole.end);
    let calls = uses.iter().map(|&name| {
        let lists = parameters.as_ref().zip(List::in_group(text, name + 1));
        let bindings = lists.map(|(parameters, arguments)| bind(text, parameters, &arguments));
        let end = text.group(name + 1).map_or(name + 1, |group| group.outer.end);
        let has_receiver = name > 1 && text.token(name - 1) == b"." && text.is_name(name - 2);
        let call = text.span(if has_receiver { name - 2..end } else { name..end });
        Edit::replace(call, expand(text, body.clone(), &bindings.unwrap_or_default()))
    });
    let is_function = parameters.is_some() && !uses.is_empty();
    is_function.then(|| calls.chain([text.delete(whole)]).collect())
}

type Binding<'a> = (&'a [u8], &'a [u8]);

/// Pairs parameters with arguments from the last, since the first may be a receiver such as `self`.
fn bind<'a>(text: &Text<'a>, parameters: &List, arguments: &List) -> Vec<Binding<'a>> {
    let pairs = (0..parameters.items.len()).rev().zip(arguments.items.iter().rev());
    let pairs = pairs.filter(|(_, argument)| !argument.is_empty());
    pairs
        .filter_map(|(at, it)| Some((parameters.parameter(text, at)?, text.bytes(it.clone()))))
        .collect()
}

fn expand(text: &Text<'_>, body: Phrase, bindings: &[Binding<'_>]) -> Vec<u8> {
    let pieces = body.clone().flat_map(|at| {
        let binding = bindings.iter().find(|(name, _)| *name == text.token(at));
        let gap = if at > body.start { &text.file[text.gap(at)] } else { &[] };
        [gap, binding.map_or(text.token(at), |(_, value)| value)]
    });
    pieces.flatten().copied().collect()
}

/// The simplest other names of the file.
fn synonyms<'a>(site: &Site<'a>) -> Vec<&'a [u8]> {
    let others = site.occurrences.iter().filter(|(_, all)| site.text.is_name(all[0]));
    let mut words: Vec<&[u8]> = others.map(|(word, _)| *word).collect();
    words.retain(|word| *word != site.text.token(site.index));
    words.sort_by_key(|word| (word.len(), *word));
    words.truncate(MAX_SYNONYMS);
    words
}
