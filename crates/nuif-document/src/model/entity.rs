//! The nodes of a document.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::wire::{is_default, unique_keys, words};
use crate::{
    Color, EntityId, ImagePaint, Layout, Override, Payload, Placement, Point, SCHEMA_VERSION, Size,
    Text, Unknown, Value,
};

/// One node of the forest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Entity {
    /// At most [`SCHEMA_VERSION`], unless the kind is unknown.
    pub schema_version: u32,
    /// Equal to the entity's key in the document.
    pub id: EntityId,
    /// A label for people.
    pub name: Option<String>,
    /// What the entity is. No operation changes it.
    pub kind: Kind,
    /// The entities directly inside this one, in order.
    #[serde(default)]
    pub children: Vec<EntityId>,
    /// Geometry, paint and free-form values.
    #[serde(default)]
    pub authored: Authored,
    /// What assistive technology is told.
    #[serde(default)]
    pub semantics: Semantics,
    /// Opaque data by namespace.
    #[serde(default, deserialize_with = "unique_keys")]
    pub extensions: BTreeMap<String, Payload>,
}

impl Entity {
    /// A childless entity with every property at its default.
    pub fn new(id: EntityId, kind: Kind) -> Self {
        Self {
            schema_version: SCHEMA_VERSION,
            id,
            name: None,
            kind,
            children: Vec::new(),
            authored: Authored::default(),
            semantics: Semantics::default(),
            extensions: BTreeMap::new(),
        }
    }
}

/// What an entity is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", content = "data", rename_all = "snake_case", deny_unknown_fields)]
#[non_exhaustive]
pub enum Kind {
    /// A page or screen.
    Surface,
    /// A plain group.
    #[default]
    Container,
    /// A run of text.
    Text,
    /// The only kind that may hold an [`ImagePaint`].
    Image,
    /// A definition that instances refer to.
    Component,
    /// A geometric figure.
    Shape(Shape),
    /// A use of a component.
    Instance {
        /// An entity of kind [`Kind::Component`].
        component: EntityId,
    },
    /// A kind from an extension, kept as it is.
    Unknown(Unknown),
}

words! {
    /// The figure that a [`Kind::Shape`] draws.
    #[derive(Default)]
    Shape {
        #[default]
        Rectangle = "rectangle",
        Ellipse = "ellipse",
        Path = "path",
    }
}

/// The properties that an author sets on an entity.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Authored {
    /// The horizontal size.
    pub width: Size,
    /// The vertical size.
    pub height: Size,
    /// The offset within the parent.
    pub position: Point,
    /// How the children are arranged.
    pub layout: Layout,
    /// The cells taken in the parent's grid. Under any other parent it must be the default.
    #[serde(default, skip_serializing_if = "is_default")]
    pub grid_placement: Placement,
    /// The background.
    pub fill: Option<Color>,
    /// Text content, allowed on any kind.
    pub text: Option<Text>,
    /// Image content, allowed on [`Kind::Image`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub image: Option<ImagePaint>,
    /// Changes that hold in some viewports.
    #[serde(default)]
    pub responsive: Vec<Override>,
    /// Free-form values by identifier.
    #[serde(default, deserialize_with = "unique_keys")]
    pub values: BTreeMap<String, Value>,
}

/// An entity's meaning for assistive technology.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Semantics {
    /// An identifier such as `button`.
    pub role: Option<String>,
    /// What a screen reader says.
    pub accessible_name: Option<String>,
    /// Flags by identifier, such as `checked`.
    #[serde(default, deserialize_with = "unique_keys")]
    pub states: BTreeMap<String, bool>,
}
