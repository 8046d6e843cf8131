use nuif_document::*;

use crate::{A, B, C, chain, entity, insert, sample};

#[test]
fn a_document_leaves_out_its_defaults() {
    let expected = r#"document id=#c
  extension_declarations={used=["charts"]}
  token #1 name="steps" value=[-1, 1.0]
  asset #1 image{width=2 height=1 decoder_profile="png"}
  asset #2 font{decoder_profile="ttf" coverage=[32..=255]}
  #1 component "Card"
    width=fixed(320.0)
    height=min_content
    position={y=0.1}
    layout={family=grid grid={columns=[fraction(1.0)] rows=[fixed(9.0), fixed(9.0)]}}
    fill={red=0.95 alpha=1.0}
    text={content="Café" font="Sans" font_asset=#2 size=12.0 line_height=16.0}
    responsive=[{when={max_width=600.0} gap=4.0}]
    values={"aa": bytes(00ff), "z": token(#1)}
    semantics={role="group" states={"open": true}}
    #2 image
      grid_placement={column=0 row=1}
      image={asset=#1 fit=cover crop={width=0.5}}
    #3 unknown{namespace="charts" kind="pie" schema_version=4 payload=octets(07)}
  relation #2 -> #3 "labels""#;
    assert_eq!(sample().to_string(), expected);
    assert_eq!(format!("{:#?}", sample()), expected);
}

#[test]
fn an_invalid_document_is_shown_whole_and_escaped() {
    let mut document = chain(2);
    document.roots = vec![C];
    entity(&mut document, A).name = Some("\u{1b}[2J\n\u{202e}".into());
    entity(&mut document, B).children.push(A);
    entity(&mut document, B).id = EntityId(9);
    let expected = r#"document
  #3 (missing)
  unreachable
    #1 container "\u{1b}[2J\n\u{202e}"
      #9 container (under key #2)
        #1 (again)"#;
    assert_eq!(document.to_string(), expected);
}

#[test]
fn a_patch_has_one_operation_a_line() {
    let relocate = Operation::Move { entity: A, new_parent: Some(B), anchor: Anchor::After(C) };
    let mut patch = Patch::new([insert(A, None), relocate]);
    let expected = "patch\n  insert #1 container into roots at start\n  move #1 into #2 after #3";
    assert_eq!(patch.to_string(), expected);

    patch.transactions[0] = Transaction::new(7, [Operation::Rename { entity: A, name: None }]);
    assert_eq!(format!("{patch:?}"), "patch\n  transaction 7\n    rename #1 none");
}
