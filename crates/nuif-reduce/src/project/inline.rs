//! Putting a file in the place of the `mod` or `#include` that names it.
//!
//! Only a file that one other file names is inlined. A header that several share waits until all but
//! one have lost their need for it.

use std::collections::HashSet;
use std::path::Path;

use super::reference::{Graph, splice};
use super::{Project, ProjectReduction, Role};
use crate::Candidate;

/// Inlines as many at once as it can, since that seldom changes what a program means.
pub(super) fn optional_files(reduction: &mut ProjectReduction<'_>) {
    let project = reduction.best();
    let graph = Graph::of(&project);
    let guests = guests(&project, &graph, Role::Optional);
    reduction.sweep(guests.len(), |skipped| {
        let chosen = skipped.complement(guests.len());
        Some(inlined(&project, &graph, &chosen.of(&guests).copied().collect()))
    });
}

/// Inlines files that have to stay. Each step changes one file only.
pub(super) fn one_by_one(reduction: &mut ProjectReduction<'_>, role: Role) {
    loop {
        let project = reduction.best();
        let graph = Graph::of(&project);
        let build = |&guest: &&Path| Some(inlined(&project, &graph, &HashSet::from([guest])));
        if reduction.first(guests(&project, &graph, role), build).is_none() {
            return;
        }
    }
}

fn guests<'a>(project: &Project, graph: &'a Graph<'_>, role: Role) -> Vec<&'a Path> {
    let mut guests = graph.named_by_one();
    guests.retain(|&path| project.entries[path].role == role && !project.entries[path].is_inlined);
    guests
}

fn inlined(project: &Project, graph: &Graph<'_>, guests: &HashSet<&Path>) -> Project {
    let mut result = project.clone();
    for (host, references) in graph.hosts().filter(|(host, _)| !guests.contains(host)) {
        if references.iter().any(|it| guests.contains(&*it.target)) {
            result.rewrite(host, Candidate::new(expand(project, graph, guests, host)));
        }
    }
    result.entries.retain(|path, entry| {
        entry.is_inlined |= guests.contains(&**path);
        !(entry.is_inlined && entry.role == Role::Optional)
    });
    result
}

/// A file with its guests in it, and theirs in them. Each guest has one host, so no cycle of guests
/// can be reached from outside it.
fn expand(project: &Project, graph: &Graph<'_>, guests: &HashSet<&Path>, host: &Path) -> Vec<u8> {
    let mut seen = HashSet::new();
    let references = graph.from(host).iter().filter(|it| guests.contains(&*it.target));
    let splices = references.map(|it| match seen.insert(&it.target) {
        false if it.mention.is_include() => it.mention.removal(),
        _ => it.mention.inlining(&expand(project, graph, guests, &it.target)),
    });
    splice(&project.entries[host].content, splices)
}
