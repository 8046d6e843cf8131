//! Short ways to write documents.

use nuif_document::{
    Authored, Direction, Document, Entity, EntityId, Family, Kind, Padding, Size, Text,
};

/// An entity and all that are below it. The first is the root.
pub(crate) struct Tree(Vec<Entity>);

pub(crate) fn entity(id: u128, kind: Kind) -> Tree {
    Tree(vec![Entity::new(EntityId(id), kind)])
}

pub(crate) fn container(id: u128) -> Tree {
    entity(id, Kind::Container)
}

pub(crate) fn instance(id: u128, component: u128) -> Tree {
    entity(id, Kind::Instance { component: EntityId(component) })
}

/// Each character is estimated to be 9 wide.
pub(crate) fn text(content: &str) -> Text {
    let mut text = Text::new(content);
    (text.size, text.line_height) = (15.0, 20.0);
    text
}

pub(crate) fn document(roots: impl IntoIterator<Item = Tree>) -> Document {
    let mut document = Document::default();
    for Tree(entities) in roots {
        document.roots.push(entities[0].id);
        document.entities.extend(entities.into_iter().map(|entity| (entity.id, entity)));
    }
    document
}

impl Tree {
    pub(crate) fn with(mut self, change: impl FnOnce(&mut Authored)) -> Self {
        change(&mut self.0[0].authored);
        self
    }

    pub(crate) fn named(mut self, name: &str) -> Self {
        self.0[0].name = Some(name.to_owned());
        self
    }

    pub(crate) fn sized(self, width: Size, height: Size) -> Self {
        self.with(|it| (it.width, it.height) = (width, height))
    }

    pub(crate) fn fixed(self, width: f64, height: f64) -> Self {
        self.sized(Size::Fixed(width), Size::Fixed(height))
    }

    pub(crate) fn saying(self, content: &str) -> Self {
        self.with(|it| it.text = Some(text(content)))
    }

    pub(crate) fn stack(self, direction: Direction) -> Self {
        self.with(|it| (it.layout.family, it.layout.direction) = (Family::Stack, direction))
    }

    pub(crate) fn spaced(self, gap: f64, padding: f64) -> Self {
        let padding = Padding::new(padding, padding, padding, padding);
        self.with(|it| (it.layout.gap, it.layout.padding) = (gap, padding))
    }

    pub(crate) fn holding(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        for Self(entities) in children {
            self.0[0].children.push(entities[0].id);
            self.0.extend(entities);
        }
        self
    }

    pub(crate) fn root(mut self) -> Entity {
        self.0.swap_remove(0)
    }
}
