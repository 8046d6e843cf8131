//! Deleting folders and files.

use std::collections::HashSet;
use std::path::Path;

use super::reference::{Graph, splice};
use super::{Project, ProjectReduction, Role};
use crate::Candidate;

/// Sweeps over the entries of the top folder, then over those of the folders that are left, and so on.
pub(super) fn by_level(reduction: &mut ProjectReduction<'_>) {
    for depth in 1.. {
        let project = reduction.best();
        let optional = project.entries.iter().filter(|(_, entry)| entry.role == Role::Optional);
        let deep_enough = optional.map(|(path, _)| &**path).filter(|it| it.iter().count() >= depth);
        let paths: Vec<&Path> = deep_enough.collect();
        if paths.is_empty() || reduction.is_stopped() {
            return;
        }
        let parts: Vec<_> =
            paths.chunk_by(|a, b| a.iter().take(depth).eq(b.iter().take(depth))).collect();
        let graph = Graph::of(&project);
        reduction.sweep(parts.len(), |kept| {
            let gone = kept.complement(parts.len());
            Some(without(&project, &graph, &gone.of(&parts).copied().flatten().copied().collect()))
        });
    }
}

/// A file takes with it each `mod` and `#include` that names it, which would be an error without it.
fn without(project: &Project, graph: &Graph<'_>, gone: &HashSet<&Path>) -> Project {
    let mut rest = project.clone();
    rest.entries.retain(|path, _| !gone.contains(&**path));
    for (host, references) in graph.hosts().filter(|(host, _)| !gone.contains(host)) {
        let dangling = references.iter().filter(|it| gone.contains(&*it.target));
        let removals: Vec<_> = dangling.map(|it| it.mention.removal()).collect();
        if !removals.is_empty() {
            rest.rewrite(host, Candidate::new(splice(&project.entries[host].content, removals)));
        }
    }
    rest
}
