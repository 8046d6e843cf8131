//! The picture in the manual is what the command draws today.

use std::fs;
use std::path::Path;

use nuif_document::Direction::Column;
use nuif_document::Size::Fill;
use nuif_document::{Anchor, Color, EntityId, Grid, Kind, Layout, Operation, Patch, Track};

use crate::build::{container, document, entity, text};
use crate::drawing::Drawing;

#[test]
fn the_album_is_current() {
    let photo = |id, name| {
        let sky = Color::new(0.4, 0.7, 0.9, 1.0);
        entity(id, Kind::Image).named(name).sized(Fill, Fill).with(|it| it.fill = Some(sky))
    };
    let share = Track::Fraction(1.0);
    let grid = Layout::grid(Grid::new(vec![share; 2], vec![share; 2]));
    let photos = container(3).sized(Fill, Fill).with(|it| it.layout = grid).spaced(8.0, 18.0);
    let album = entity(1, Kind::Surface).named("Album").sized(Fill, Fill).stack(Column);
    let album = album.spaced(8.0, 20.0).holding([
        entity(2, Kind::Text).named("Title").saying("Untitled"),
        photos.holding([photo(4, "Harbour"), photo(5, "Dunes"), photo(6, "Pier")]),
    ]);
    let patch = Patch::new([
        Operation::SetText { entity: EntityId(2), value: Some(text("By the sea")) },
        Operation::Remove { entity: EntityId(4) },
        Operation::Insert {
            parent: Some(EntityId(3)),
            anchor: Anchor::After(EntityId(6)),
            entity: photo(7, "Cliffs").root(),
        },
    ]);
    let drawn = Drawing::of(&document([album]), &[patch], &["--viewport=376x240"]).svg;

    let fresh = Path::new(env!("CARGO_TARGET_TMPDIR")).join("album.svg");
    fs::write(&fresh, &drawn).unwrap();
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/album.svg");
    let is_current = fs::read_to_string(stored).is_ok_and(|it| it.lines().eq(drawn.lines()));
    assert!(is_current, "look at {}, and copy it to docs/album.svg", fresh.display());
}
