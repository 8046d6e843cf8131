//! Removing a layer of indirection, both where it is defined and wherever it is used.

use crate::file::FileReduction;
use crate::file::edit::Edit;
use crate::file::text::{Definition, List, Phrase, Site, Text, scan};
use crate::file::tree::lift;

pub(in crate::file) fn remove(reduction: &mut FileReduction<'_>) {
    scan(reduction, |site| {
        let is_new_name = site.text.is_name(site.index) && site.leads().is_some();
        let definition = is_new_name.then(|| site.text.definition_around(site.index)).flatten();
        let Some(it) = &definition else { return Vec::new() };
        [Vec::from_iter(namespace(site, it)), base_class(site, it), parameters(site, it)].concat()
    });
}

/// Moves the members out, and deletes `name::` or `name.` before their uses.
fn namespace(site: &Site<'_>, Definition { whole, body }: &Definition) -> Option<Edit> {
    let text = site.text;
    let qualifier = |&at: &usize| match (text.token(at + 1), text.token(at + 2)) {
        (b":", b":") => Some(text.delete(at..at + 3)),
        (b".", _) => Some(text.delete(at..at + 2)),
        _ => None,
    };
    let mut qualifiers = site.uses_from(body.start).iter().filter_map(qualifier).peekable();
    qualifiers.peek()?;
    let members = lift(text.file, text.span(whole.clone()), text.span(body.clone()));
    Some(qualifiers.chain([members]).collect())
}

/// Moves the members into the definition whose heading holds the first use of the name.
fn base_class(site: &Site<'_>, base: &Definition) -> Vec<Edit> {
    let text = site.text;
    let Some(&name) = site.uses_from(base.whole.end).first() else { return Vec::new() };
    let Some(heir) = text.definition_around(name) else { return Vec::new() };
    let margin = &text.file[text.gap(heir.body.start)];
    let members = [margin, text.bytes(base.body.clone())].concat();
    let opener = text.span(heir.body.start - 1..heir.body.start).end;
    let moved = text.delete(base.whole.clone()).and(Edit::replace(opener..opener, members));
    // The clause begins as in `extends Base`, `(Base)` or `: public Base`, after the heir's own name.
    let starts = (heir.whole.start + 2..name).rev().take(2);
    starts.map(|start| moved.clone().and(text.delete(start..heir.body.start - 1))).collect()
}

/// Deletes a parameter of a function or a template from every list, and puts an argument in its place.
fn parameters(site: &Site<'_>, definition: &Definition) -> Vec<Edit> {
    let text = site.text;
    let lists = |name: usize| {
        let heading = text.atoms(text.statement_around(name).start..name).map(|atom| atom.start);
        heading.filter(|&at| text.token(at) == b"<").chain([name + 1])
    };
    let mut edits = Vec::new();
    for own in lists(site.index).filter(|&at| matches!(text.token(at), b"(" | b"<")) {
        let Some(parameters) = List::in_group(text, own) else { continue };
        let uses = site.uses_from(site.index + 1).iter().copied();
        let uses = uses.filter(|&name| text.token(name + 1) == text.token(own));
        for position in 0..parameters.items.len() {
            let Some(parameter) = parameters.parameter(text, position) else { continue };
            let item = |list| Some(List::in_group(text, list)?.items.get(position)?.clone());
            let mut arguments =
                uses.clone().filter_map(|name| item(name + 1)).map(|it| text.bytes(it));
            let Some(argument) = arguments.rfind(|it| *it != parameter) else { continue };

            // A later heading may declare the parameter again, as `impl<T> Name<T>` does.
            let declares = |&list: &usize| {
                List::in_group(text, list).and_then(|it| it.parameter(text, position))
                    == Some(parameter)
            };
            let repeats = uses.clone().filter(|&name| declares(&(name + 1)));
            let bodies = repeats.clone().filter_map(|name| text.definition_around(name));
            let scopes: Vec<Phrase> =
                bodies.map(|it| it.whole).chain([definition.whole.clone()]).collect();
            let all =
                uses.clone().map(|name| name + 1).chain(repeats.flat_map(lists).filter(declares));
            let all: Vec<usize> = all.chain([own]).collect();

            let deleted: Vec<Phrase> = all.iter().filter_map(|&list| item(list)).collect();
            let is_in = |phrases: &[Phrase], at: &usize| phrases.iter().any(|it| it.contains(at));
            let mut places = site.occurrences[parameter].clone();
            places.retain(|at| is_in(&scopes, at) && !is_in(&deleted, at));
            let deletions = all.iter().filter_map(|&list| delete_item(text, list, position));
            edits.push(deletions.chain([text.replace(&places, argument)]).collect());
        }
    }
    edits
}

/// Angle brackets go with their last item, and so does the keyword that announces them.
fn delete_item(text: &Text<'_>, opener: usize, position: usize) -> Option<Edit> {
    let list = List::in_group(text, opener)?;
    if list.items.len() > 1 || text.token(opener) != b"<" {
        return list.delete(text, position);
    }
    let start = opener - usize::from(text.token_before(opener) == b"template");
    Some(text.delete(start..text.group(opener)?.outer.end))
}
