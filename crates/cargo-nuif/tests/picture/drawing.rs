//! Runs the command, and checks what must hold for every picture.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use nuif_document::{Document, Patch};
use roxmltree::Node;
use tempfile::{TempDir, tempdir};

pub(crate) struct Drawing {
    pub(crate) svg: String,
    pub(crate) panels: Vec<Panel>,
    /// All the text that can be seen, a line for each element.
    pub(crate) text: String,
}

pub(crate) struct Panel {
    pub(crate) title: String,
    /// The heading and the facts of each line of the list.
    pub(crate) entities: Vec<(String, String)>,
    /// The text within the wireframe.
    pub(crate) labels: Vec<String>,
}

impl Panel {
    pub(crate) fn facts(&self) -> Vec<&str> {
        self.entities.iter().map(|(_, facts)| facts.as_str()).collect()
    }

    /// Such as "#1 removed", for each entity that has a mark.
    pub(crate) fn marks(&self) -> Vec<String> {
        let mark = |(heading, facts): &(String, String)| {
            Some(format!("{} {}", heading.split(' ').next()?, facts.split_once(':')?.0))
        };
        self.entities.iter().filter_map(mark).collect()
    }

    #[track_caller]
    pub(crate) fn assert_lists(&self, document: &Document) {
        let ids = self.entities.iter().map(|(heading, _)| heading.split(' ').next().unwrap());
        let mut ids = Vec::from_iter(ids.map(|id| u128::from_str_radix(&id[1..], 16).unwrap()));
        ids.sort_unstable();
        assert_eq!(ids, Vec::from_iter(document.entities.keys().map(|id| id.0)));
    }
}

pub(crate) fn show(paths: &[impl AsRef<Path>], options: &[&str]) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_cargo-nuif"));
    command.args(["nuif", "show", "--svg"]).args(paths.iter().map(AsRef::as_ref));
    command.args(options).output().unwrap()
}

pub(crate) fn file(directory: &TempDir, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
    let path = directory.path().join(name);
    fs::write(&path, content).unwrap();
    path
}

impl Drawing {
    /// The document may be invalid.
    #[track_caller]
    pub(crate) fn of(document: &Document, patches: &[Patch], options: &[&str]) -> Self {
        let directory = tempdir().unwrap();
        let mut paths = vec![file(&directory, "document", serde_json::to_vec(document).unwrap())];
        for (index, patch) in patches.iter().enumerate() {
            paths.push(file(&directory, &index.to_string(), patch.to_json().unwrap()));
        }
        Self::of_paths(&paths, options)
    }

    #[track_caller]
    pub(crate) fn of_paths(paths: &[impl AsRef<Path>], options: &[&str]) -> Self {
        let output = show(paths, options);
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
        let svg = String::from_utf8(output.stdout).unwrap();
        let xml = roxmltree::Document::parse(&svg).unwrap();
        xml.descendants().filter(Node::is_element).for_each(assert_is_sound);
        let panels = of_class(xml.root(), "panel").map(read_panel).collect();
        let text = texts(xml.root()).join("\n");
        Self { svg, panels, text }
    }

    pub(crate) fn titles(&self) -> Vec<&str> {
        self.panels.iter().map(|panel| panel.title.as_str()).collect()
    }
}

fn assert_is_sound(element: Node) {
    let name = element.tag_name().name();
    assert!(["svg", "g", "rect", "circle", "path", "text", "title"].contains(&name), "{name}");
    for attribute in element.attributes() {
        let (name, value) = (attribute.name(), attribute.value());
        assert!(!value.contains("NaN") && !value.contains("inf"), "{element:?}");
        assert!(!(["width", "height"].contains(&name) && value.starts_with('-')), "{element:?}");
    }
}

fn read_panel(panel: Node) -> Panel {
    let entity = |line: Node| {
        let (heading, facts) =
            line.first_child().unwrap().text().unwrap().split_once('\n').unwrap();
        assert!(!facts.contains("NaN"), "{heading}: {facts}");
        (heading.to_owned(), facts.to_owned())
    };
    Panel {
        title: texts(panel).swap_remove(0),
        entities: of_class(panel, "entity").map(entity).collect(),
        labels: texts(panel.children().find(|child| child.has_tag_name("svg")).unwrap()),
    }
}

fn of_class<'a, 'i>(within: Node<'a, 'i>, class: &str) -> impl Iterator<Item = Node<'a, 'i>> {
    within.descendants().filter(move |node| node.attribute("class") == Some(class))
}

fn texts(within: Node) -> Vec<String> {
    let texts = within.descendants().filter(|node| node.has_tag_name("text"));
    texts.map(|text| text.text().unwrap_or_default().to_owned()).collect()
}
