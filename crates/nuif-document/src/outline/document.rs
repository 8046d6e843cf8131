//! A document as an indented outline.

use std::collections::BTreeSet;
use std::fmt::{self, Debug, Display, Formatter};

use super::show::{Fields, Show, changed, heading, words};
use crate::{Document, EntityId};

/// An indented outline that leaves out defaults and loses nothing, even of an invalid document.
impl Display for Document {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let base = Self::default();
        f.write_str(&words("document".into(), changed!(self, base, id, schema_version)))?;
        for field in changed!(self, base, extension_declarations, extensions) {
            line(f, 1, field)?;
        }
        for (key, token) in &self.tokens {
            line(f, 1, format!("token {}{}", token.show(), misfiled(key, &token.id)))?;
        }
        for (key, asset) in &self.assets {
            line(f, 1, format!("asset {}{}", asset.show(), misfiled(key, &asset.id)))?;
        }

        let mut shown = BTreeSet::new();
        for &root in &self.roots {
            tree(f, self, root, 1, &mut shown)?;
        }
        for &key in self.entities.keys() {
            if !shown.contains(&key) {
                line(f, 1, "unreachable")?;
                tree(f, self, key, 2, &mut shown)?;
            }
        }
        self.relations.iter().try_for_each(|link| line(f, 1, format!("relation {}", link.show())))
    }
}

/// The same outline as `Display`, so that a failed `assert_eq!` can be read.
impl Debug for Document {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

fn tree(
    f: &mut Formatter<'_>,
    document: &Document,
    root: EntityId,
    depth: usize,
    shown: &mut BTreeSet<EntityId>,
) -> fmt::Result {
    let mut pending = vec![(root, depth)];
    while let Some((key, depth)) = pending.pop() {
        match document.entities.get(&key) {
            None => line(f, depth, format!("{key} (missing)"))?,
            Some(_) if !shown.insert(key) => line(f, depth, format!("{key} (again)"))?,
            Some(entity) => {
                line(f, depth, heading(entity) + &misfiled(&key, &entity.id))?;
                for field in entity.fields() {
                    line(f, depth + 1, field)?;
                }
                pending.extend(entity.children.iter().rev().map(|&child| (child, depth + 1)));
            }
        }
    }
    Ok(())
}

fn misfiled<Id: PartialEq + Display>(key: &Id, id: &Id) -> String {
    if key == id { String::new() } else { format!(" (under key {key})") }
}

fn line(f: &mut Formatter<'_>, depth: usize, text: impl Display) -> fmt::Result {
    write!(f, "\n{}{text}", "  ".repeat(depth))
}
