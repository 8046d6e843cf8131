//! Syntax trees from tree-sitter.

use std::ops::ControlFlow;
use std::path::Path;

use tree_sitter::{ParseOptions, ParseState};

use super::languages::{LANGUAGES, Language};
use super::{Node, Tree};

/// Each candidate is parsed, so a larger file is first reduced along its outline.
const MAX_BYTES: usize = 256 << 10;

pub(super) struct Parser {
    language: &'static Language,
    parser: tree_sitter::Parser,
}

impl Parser {
    /// One for each language that a file of this name may be in.
    pub(super) fn for_path(path: &Path) -> impl Iterator<Item = Self> {
        let extension = path.extension().unwrap_or_default();
        let fits = move |it: &&Language| it.extensions.iter().any(|it| extension == *it);
        LANGUAGES.iter().filter(fits).filter_map(|language| {
            let mut parser = tree_sitter::Parser::new();
            parser.set_language(&(language.grammar)()).ok()?;
            Some(Self { language, parser })
        })
    }

    pub(super) fn accepts(&mut self, file: &[u8]) -> bool {
        self.parse(file).is_some()
    }

    /// The named nodes of a file that parses.
    pub(super) fn tree(&mut self, file: &[u8]) -> Option<Tree> {
        let parsed = self.parse(file)?;
        let mut cursor = parsed.walk();
        let root = Some(parsed.root_node()).filter(has_bytes)?;
        Some(Tree::grow(root, |node| {
            let children = node.named_children(&mut cursor).filter(has_bytes).collect();
            let (kind, fillers) = (Some(node.kind_id()), self.language.fillers(node.kind()));
            (Node { span: node.byte_range(), children: 0..0, kind, fillers }, children)
        }))
    }

    fn parse(&mut self, file: &[u8]) -> Option<tree_sitter::Tree> {
        if file.len() > MAX_BYTES {
            return None;
        }
        // Recovering from an error is slow, and of no use here.
        let mut stop_at_error = |state: &ParseState| match state.has_error() {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        };
        let options = ParseOptions::new().progress_callback(&mut stop_at_error);
        let mut read = |offset, _| file.get(offset..).unwrap_or_default();
        self.parser.reset();
        let tree = self.parser.parse_with_options(&mut read, None, Some(options))?;
        (!tree.root_node().has_error()).then_some(tree)
    }
}

fn has_bytes(node: &tree_sitter::Node<'_>) -> bool {
    !node.byte_range().is_empty()
}
