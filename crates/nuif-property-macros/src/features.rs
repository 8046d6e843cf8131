//! The cargo features of the crate that is being compiled.
//!
//! A macro runs inside the compiler, so it can read the compiler's command line. An editor that
//! expands the macro has no such command line, and then there are simply no features.

use std::{env, fs};

#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Features {
    pub(crate) enabled: Vec<String>,
    declared: Vec<String>,
}

impl Features {
    pub(crate) fn of_this_build() -> Self {
        let arguments = env::args_os().filter_map(|argument| argument.into_string().ok());
        Self::parse(arguments.flat_map(expanded))
    }

    fn parse(arguments: impl Iterator<Item = String>) -> Self {
        let mut features = Self::default();
        for argument in arguments {
            let value = argument.trim_start_matches("--cfg=").trim_start_matches("--check-cfg=");
            let names = value.split('"').skip(1).step_by(2).map(str::to_owned);
            if value.starts_with("feature=\"") {
                features.enabled.extend(names);
            } else if value.starts_with("cfg(feature,") {
                features.declared.extend(names);
            }
        }
        // `RUSTFLAGS` can set a feature that cargo does not know, and would refuse.
        features.enabled.retain(|name| features.declared.contains(name));
        features
    }

    pub(crate) fn lacks_default(&self) -> bool {
        let has_default = |names: &[String]| names.iter().any(|name| name == "default");
        has_default(&self.declared) && !has_default(&self.enabled)
    }
}

/// `@path` stands for the lines of that file. Rustdoc passes a doctest's features this way.
fn expanded(argument: String) -> Vec<String> {
    match argument.strip_prefix('@').map(fs::read_to_string) {
        Some(Ok(text)) => text.lines().map(str::to_owned).collect(),
        _ => vec![argument],
    }
}

#[cfg(test)]
mod tests {
    use super::Features;

    fn parse(arguments: &[&str]) -> Features {
        Features::parse(arguments.iter().map(|argument| (*argument).to_owned()))
    }

    #[test]
    fn only_features_that_cargo_declares_count() {
        let features = parse(&[
            "--cfg",
            r#"feature="a""#,
            r#"--cfg=feature="b-c""#,
            r#"--cfg=feature="unknown""#,
            r#"--cfg=target_feature="d""#,
            r#"--check-cfg=cfg(feature, values("a", "b-c", "d", "default"))"#,
        ]);
        assert_eq!(features.enabled, ["a", "b-c"]);
        assert!(features.lacks_default());
    }

    #[test]
    fn an_editor_has_no_features() {
        let features = parse(&["rust-analyzer-proc-macro-srv"]);
        assert!(features.enabled.is_empty() && !features.lacks_default());
    }
}
