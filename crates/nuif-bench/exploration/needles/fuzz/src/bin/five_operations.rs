//! `arbitrary` has no pools, so entities are named by position. Eight kinds of operation stand for 23.

#![no_main]

use arbitrary::Arbitrary;
use nuif_document::{Anchor, Document, Entity, EntityId, Kind, Operation, Patch, Point, Value};

#[derive(Arbitrary, Debug)]
enum Step {
    Insert { parent: Option<u8> },
    Remove(u8),
    Move(u8, Option<u8>),
    Rename(u8, Option<String>),
    SetPosition(u8, i16, i16),
    SetValue(u8, String, bool),
    RemoveValue(u8, String),
    ClearFill(u8),
}

fn operation(step: Step, document: &Document, new_id: EntityId) -> Option<Operation> {
    let ids = &document.entities;
    let id = |index: u8| ids.keys().nth(usize::from(index).checked_rem(ids.len())?).copied();
    let anchor = Anchor::Start;
    Some(match step {
        Step::Insert { parent } => {
            let entity = Entity::new(new_id, Kind::Container);
            Operation::Insert { parent: parent.and_then(id), anchor, entity }
        }
        Step::Remove(index) => Operation::Remove { entity: id(index)? },
        Step::Move(index, parent) => {
            Operation::Move { entity: id(index)?, new_parent: parent.and_then(id), anchor }
        }
        Step::Rename(index, name) => Operation::Rename { entity: id(index)?, name },
        Step::SetPosition(index, x, y) => {
            Operation::SetPosition { entity: id(index)?, value: Point::new(x.into(), y.into()) }
        }
        Step::SetValue(index, key, flag) => {
            Operation::SetValue { entity: id(index)?, key, value: Value::Boolean(flag) }
        }
        Step::RemoveValue(index, key) => Operation::RemoveValue { entity: id(index)?, key },
        Step::ClearFill(index) => Operation::SetFill { entity: id(index)?, value: None },
    })
}

libfuzzer_sys::fuzz_target!(|steps: Vec<Step>| {
    let mut document = Document::default();
    let operations = (1..).zip(steps).filter_map(|(number, step)| {
        let operation = operation(step, &document, EntityId(number))?;
        document.apply(&Patch::new([operation.clone()])).is_ok().then_some(operation)
    });
    needles::five_operations(&Patch::new(operations));
});
