//! Random refactorings of random types. The types are data, and call what the derive calls.

use std::collections::BTreeMap;
use std::fmt;

use nuif_property::__private::{Draws, derived_enum, derived_struct, field};
use nuif_property::fixture::{Files, Format, FormatError, Provenance};
use nuif_property::prelude::*;

use crate::Store;

#[derive(Clone, Debug)]
enum Type {
    Number,
    Flag,
    List(Box<Type>),
    Struct(Vec<Member>),
    /// The type of each variant is a struct.
    Enum(Vec<Member>),
}

/// A parameter, a field or a variant. Its id outlives every refactoring.
#[derive(Clone, Debug)]
struct Member {
    id: usize,
    name: &'static str,
    is_wrapped: bool,
    of: Type,
}

/// Each choice of a value, by the ids and the indexes that lead to it.
type Leaves = BTreeMap<Vec<usize>, usize>;

/// It prints as a derived type would.
struct Value(String);

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

struct Text;

impl Format<Value> for Text {
    fn save(&self, value: &Value, _: &Provenance) -> Result<Files, FormatError> {
        Ok(Files::new().with("value", value.0.as_str()))
    }

    fn load(&self, files: &Files) -> Result<Value, FormatError> {
        Ok(Value(String::from_utf8(files.read("value")?.to_vec())?))
    }
}

struct Builder<'a>(&'a std::cell::RefCell<Leaves>);

impl Builder<'_> {
    fn leaf(&self, path: &[usize], value: usize) -> usize {
        self.0.borrow_mut().insert(path.to_vec(), value);
        value
    }

    fn member(&self, member: &Member, path: &[usize], src: &mut Source) -> Value {
        let plain =
            Call(|src: &mut Source| self.value(&member.of, &[path, &[member.id]].concat(), src));
        if member.is_wrapped {
            plain.filter(|_| true).stored_as(Text).generate(src)
        } else {
            plain.generate(src)
        }
    }

    fn fields(&self, name: &str, fields: &[Member], path: &[usize], src: &mut Source) -> String {
        let texts = fields.iter().map(|member| {
            field(src, member.name);
            format!("{}: {:?}", member.name, self.member(member, path, src))
        });
        format!("{name} {{ {} }}", Vec::from_iter(texts).join(", ")).replace(" {  }", "")
    }

    fn value(&self, of: &Type, path: &[usize], src: &mut Source) -> Value {
        Value(match of {
            Type::Number => self.leaf(path, ints(0..100).generate(src)).to_string(),
            Type::Flag => (self.leaf(path, src.chance(0.5).into()) == 1).to_string(),
            Type::List(element) => {
                let mut all = Vec::new();
                src.repeat(0..=2, |src| {
                    all.push(self.value(element, &[path, &[all.len()]].concat(), src))
                });
                self.leaf(path, all.len());
                format!("{all:?}")
            }
            Type::Struct(fields) => {
                derived_struct(src, "S", |src| self.fields("S", fields, path, src))
            }
            Type::Enum(variants) => {
                let names = Vec::from_iter(variants.iter().map(|it| it.name));
                derived_enum(
                    src,
                    &names,
                    &vec![1; names.len()],
                    || 0,
                    |src, index| {
                        let Member { id, name, of: Type::Struct(fields), .. } = &variants[index]
                        else {
                            panic!()
                        };
                        self.fields(name, fields, &[path, &[self.leaf(path, *id)]].concat(), src)
                    },
                )
            }
        })
    }
}

/// Unlike `from_fn`, it adds no span.
struct Call<F>(F);

impl<F: Fn(&mut Source) -> Value> Generator for Call<F> {
    type Value = Value;

    fn generate(&self, src: &mut Source) -> Value {
        self.0(src)
    }
}

fn draw(parameters: &[Member], src: &mut Source) -> Leaves {
    let leaves = Default::default();
    for member in parameters {
        src.draw_as(
            member.name,
            Call(|src: &mut Source| Builder(&leaves).member(member, &[], src)),
        );
    }
    leaves.into_inner()
}

/// Makes types, with a new id and name for each member.
struct Author(usize);

impl Author {
    fn name(&mut self) -> &'static str {
        self.0 += 1;
        format!("n{}", self.0).leak()
    }

    fn member(&mut self, is_variant: bool, depth: u32, src: &mut Source) -> Member {
        let of = if is_variant {
            Type::Struct(self.members(false, 0, depth, src))
        } else {
            self.of(depth, src)
        };
        Member { name: self.name(), id: self.0, is_wrapped: false, of }
    }

    fn members(
        &mut self,
        are_variants: bool,
        min: usize,
        depth: u32,
        src: &mut Source,
    ) -> Vec<Member> {
        let mut members = Vec::new();
        src.repeat(min..=3, |src| members.push(self.member(are_variants, depth, src)));
        members
    }

    fn of(&mut self, depth: u32, src: &mut Source) -> Type {
        src.variant(&[3, 1, depth, depth, depth], |src, kind| match kind {
            0 => Type::Number,
            1 => Type::Flag,
            2 => Type::List(self.of(depth - 1, src).into()),
            3 => Type::Struct(self.members(false, 1, depth - 1, src)),
            _ => Type::Enum(self.members(true, 1, depth - 1, src)),
        })
    }

    /// Changes some list of members, at any depth, and says how.
    fn refactor(
        &mut self,
        members: &mut Vec<Member>,
        are_variants: bool,
        src: &mut Source,
    ) -> &'static str {
        let count = members.len();
        let [one, other] = [(); 2].map(|()| ints(0..count.max(1)).generate(src));
        let mut inner = members.get_mut(one).map(|member| &mut member.of);
        while let Some(Type::List(element)) = inner {
            inner = Some(element);
        }
        match (inner, src.branch(10)) {
            (Some(Type::Struct(fields)), 5..) => return self.refactor(fields, false, src),
            (Some(Type::Enum(variants)), 5..) => return self.refactor(variants, true, src),
            (Some(_), 0 | 5) => members.swap(one, other),
            (Some(_), 1 | 6) => members[one].name = self.name(),
            (Some(_), 2 | 7) if !are_variants => members[one].is_wrapped = true,
            (Some(_), 3 | 8) if count > 1 => {
                members.remove(one);
                return if are_variants { "removes a variant" } else { "removes" };
            }
            _ => members.insert(ints(0..=count).generate(src), self.member(are_variants, 1, src)),
        }
        "keeps"
    }
}

/// Whether a path still leads to something.
fn survives(members: &[Member], path: &[usize]) -> bool {
    let Some(member) = members.iter().find(|member| member.id == path[0]) else { return false };
    let (mut of, mut rest) = (&member.of, &path[1..]);
    while let (Type::List(element), [_, tail @ ..]) = (of, rest) {
        (of, rest) = (element, tail);
    }
    match of {
        Type::Struct(inner) | Type::Enum(inner) if !rest.is_empty() => survives(inner, rest),
        _ => true,
    }
}

#[test]
fn no_refactoring_changes_a_stored_case_silently() {
    let runner = Runner::new().seed(1).cases(1_500).cover("reported", 0.01).cover("replayed", 0.8);
    runner.check(|src| {
        let mut author = Author(0);
        let before = author.members(false, 1, 2, src);
        let (mut after, mut changes) = (before.clone(), Vec::new());
        src.repeat(1..=2, |src| changes.push(author.refactor(&mut after, false, src)));
        src.note(format_args!("{before:?}\n{after:?}"));

        // The case is left as it was found, so that its values are not all at their simplest.
        let (store, mut old, mut cases) = (Store(tempfile::tempdir().unwrap()), Leaves::new(), 0..);
        let finder = store.runner().seed(any().generate(src)).shrink_time(Default::default());
        let _ = finder.run(|src| {
            let leaves = draw(&before, src);
            if old.is_empty() && cases.next() == Some(3) {
                old = leaves.clone();
            }
            assert!(leaves != old || old.is_empty());
        });
        src.assume(!old.is_empty());

        let mut new = Leaves::new();
        let keep = |leaves, _: &mut Source| {
            new = leaves;
            None
        };
        let report =
            store.runner().cases(0).run_stages(Draws::First, |src| draw(&after, src), &[], keep);
        src.note(format_args!("{old:?}\n{new:?}\n{report}"));
        if !report.warnings().is_empty() {
            // One change can always be followed, unless it takes the chosen variant away.
            assert!(changes.len() > 1 || changes == ["removes a variant"]);
            return src.label("reported");
        }
        src.label("replayed");
        for (path, value) in old.iter().filter(|(path, _)| survives(&after, path)) {
            // A variant that is added in the place of a removed one passes for a rename.
            let was_replaced = changes.contains(&"removes a variant")
                && !survives(&after, &[path, &[*value][..]].concat());
            assert!(new.get(path) == Some(value) || was_replaced, "at {path:?}");
        }
    });
}
