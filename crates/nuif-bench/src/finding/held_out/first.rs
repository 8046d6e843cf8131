//! Reducing a well-typed lambda term must keep its type.
//!
//! The idea of planting bugs in shifting and substitution is from ETNA (Shi et al., ICFP 2023).

use nuif_property::Generate;

use self::Term::{Apply, Constant, If, Lambda, Variable};
use crate::Verdict;
use crate::finding::tester::Subject;
use crate::finding::{Task, Tester};

#[derive(Clone, Debug, PartialEq, Generate)]
enum Type {
    Bool,
    Function(Box<Type>, Box<Type>),
}

#[derive(Clone, Debug, Generate)]
enum Term {
    Constant(bool),
    /// A de Bruijn index: 0 is the parameter of the nearest lambda.
    Variable(usize),
    Lambda(Type, Box<Term>),
    Apply(Box<Term>, Box<Term>),
    If(Box<Term>, Box<Term>, Box<Term>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Bug {
    NothingSubstituted,
    ResultNotShifted,
    ArgumentNotShifted,
    CutoffNotRaised,
    IndexNotRaised,
    VariableCaptured,
    ElseNotSubstituted,
    OperandNotShifted,
}

const BUGS: [Bug; 8] = [
    Bug::NothingSubstituted,
    Bug::ResultNotShifted,
    Bug::ArgumentNotShifted,
    Bug::CutoffNotRaised,
    Bug::IndexNotRaised,
    Bug::VariableCaptured,
    Bug::ElseNotSubstituted,
    Bug::OperandNotShifted,
];

pub(super) fn tasks(tester: Tester) -> Vec<Task> {
    let task = |bug| Task::new(format!("{bug:?}"), tester.input(), move |it| judge(Some(bug), it));
    BUGS.map(task).into()
}

fn judge(bug: Option<Bug>, term: &Term) -> Verdict {
    let Some(before) = type_of(term, &[]) else { return Verdict::Reject };
    Verdict::of(type_of(&Reducer(bug).reduce(term), &[]) == Some(before))
}

fn type_of(term: &Term, scope: &[&Type]) -> Option<Type> {
    match term {
        Constant(_) => Some(Type::Bool),
        Variable(index) => scope.get(*index).copied().cloned(),
        Lambda(parameter, body) => {
            Some(function(parameter.clone(), type_of(body, &[&[parameter], scope].concat())?))
        }
        Apply(operator, operand) => match type_of(operator, scope)? {
            Type::Function(from, to) => (*from == type_of(operand, scope)?).then_some(*to),
            Type::Bool => None,
        },
        If(test, then, otherwise) => {
            let result = type_of(then, scope)?;
            (type_of(test, scope)? == Type::Bool && type_of(otherwise, scope)? == result)
                .then_some(result)
        }
    }
}

struct Reducer(Option<Bug>);

impl Reducer {
    /// Contracts every redex once, from the inside out.
    fn reduce(&self, term: &Term) -> Term {
        match term {
            Constant(_) | Variable(_) => term.clone(),
            Lambda(parameter, body) => lambda(parameter.clone(), self.reduce(body)),
            Apply(operator, operand) => match (self.reduce(operator), self.reduce(operand)) {
                (Lambda(_, body), operand) => self.call(&body, &operand),
                (operator, operand) => apply(operator, operand),
            },
            If(test, then, otherwise) => match self.reduce(test) {
                Constant(holds) => self.reduce(if holds { then } else { otherwise }),
                test => branch(test, self.reduce(then), self.reduce(otherwise)),
            },
        }
    }

    fn call(&self, body: &Term, argument: &Term) -> Term {
        let argument = self.shift(argument, self.one_unless(Bug::ArgumentNotShifted), 0);
        let result = self.substitute(body, 0, &argument);
        self.shift(&result, -self.one_unless::<isize>(Bug::ResultNotShifted), 0)
    }

    /// Adds to the free variables, which are those from `cutoff` on.
    fn shift(&self, term: &Term, by: isize, cutoff: usize) -> Term {
        let shift = |term| self.shift(term, by, cutoff);
        match term {
            Variable(index) if *index >= cutoff => Variable(index.wrapping_add_signed(by)),
            Constant(_) | Variable(_) => term.clone(),
            Lambda(parameter, body) => {
                let cutoff = cutoff + self.one_unless::<usize>(Bug::CutoffNotRaised);
                lambda(parameter.clone(), self.shift(body, by, cutoff))
            }
            Apply(operator, operand) if self.has(Bug::OperandNotShifted) => {
                apply(shift(operator), Term::clone(operand))
            }
            Apply(operator, operand) => apply(shift(operator), shift(operand)),
            If(test, then, otherwise) => branch(shift(test), shift(then), shift(otherwise)),
        }
    }

    fn substitute(&self, term: &Term, index: usize, value: &Term) -> Term {
        let within = |term| self.substitute(term, index, value);
        match term {
            Variable(own) if *own == index && !self.has(Bug::NothingSubstituted) => value.clone(),
            Constant(_) | Variable(_) => term.clone(),
            Lambda(parameter, body) => {
                let index = index + self.one_unless::<usize>(Bug::IndexNotRaised);
                let value = self.shift(value, self.one_unless(Bug::VariableCaptured), 0);
                lambda(parameter.clone(), self.substitute(body, index, &value))
            }
            Apply(operator, operand) => apply(within(operator), within(operand)),
            If(test, then, otherwise) if self.has(Bug::ElseNotSubstituted) => {
                branch(within(test), within(then), Term::clone(otherwise))
            }
            If(test, then, otherwise) => branch(within(test), within(then), within(otherwise)),
        }
    }

    fn has(&self, bug: Bug) -> bool {
        self.0 == Some(bug)
    }

    fn one_unless<N: From<bool>>(&self, bug: Bug) -> N {
        N::from(!self.has(bug))
    }
}

fn function(from: Type, to: Type) -> Type {
    Type::Function(Box::new(from), Box::new(to))
}

fn lambda(parameter: Type, body: Term) -> Term {
    Lambda(parameter, Box::new(body))
}

fn apply(operator: Term, operand: Term) -> Term {
    Apply(Box::new(operator), Box::new(operand))
}

fn branch(test: Term, then: Term, otherwise: Term) -> Term {
    If(Box::new(test), Box::new(then), Box::new(otherwise))
}

impl Subject for Term {
    /// Indexes are kept small, since proptest's `usize` would never name a variable in scope.
    #[cfg(feature = "peers")]
    fn strategy() -> proptest::strategy::BoxedStrategy<Self> {
        use proptest::prelude::*;

        let types = Just(Type::Bool).prop_recursive(3, 8, 2, |inner| {
            (inner.clone(), inner).prop_map(|(from, to)| function(from, to))
        });
        let leaves = prop_oneof![any::<bool>().prop_map(Constant), (0..4usize).prop_map(Variable)];
        let terms = leaves.prop_recursive(5, 16, 2, move |inner| {
            let term = || inner.clone();
            prop_oneof![
                (types.clone(), term()).prop_map(|(parameter, body)| lambda(parameter, body)),
                (term(), term()).prop_map(|(operator, operand)| apply(operator, operand)),
                (term(), term(), term()).prop_map(|(a, b, c)| branch(a, b, c)),
            ]
        });
        terms.boxed()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every term of this many nodes, over two types and three variables.
    fn terms(size: usize) -> Vec<Term> {
        if size == 1 {
            return [Constant(true)].into_iter().chain((0..3).map(Variable)).collect();
        }
        let mut all = Vec::new();
        for parameter in [Type::Bool, function(Type::Bool, Type::Bool)] {
            all.extend(terms(size - 1).into_iter().map(|body| lambda(parameter.clone(), body)));
        }
        for left in 1..size - 1 {
            for first in terms(left) {
                let rest = size - 1 - left;
                all.extend(terms(rest).into_iter().map(|second| apply(first.clone(), second)));
                for middle in 1..rest {
                    for second in terms(middle) {
                        let close = |third| branch(first.clone(), second.clone(), third);
                        all.extend(terms(rest - middle).into_iter().map(close));
                    }
                }
            }
        }
        all
    }

    #[test]
    fn the_correct_code_passes() {
        let verdicts: Vec<_> = (1..=7).flat_map(terms).map(|term| judge(None, &term)).collect();
        assert!(verdicts.contains(&Verdict::Pass) && !verdicts.contains(&Verdict::Fail));
    }

    #[test]
    fn each_bug_has_a_witness() {
        let of_bool = |body| lambda(Type::Bool, body);
        let of_function = |body| lambda(function(Type::Bool, Type::Bool), body);
        let call = |body| apply(of_bool(body), Constant(true));
        for bug in BUGS {
            let witness = match bug {
                Bug::NothingSubstituted => call(Variable(0)),
                Bug::ResultNotShifted => of_bool(call(Variable(1))),
                Bug::ArgumentNotShifted => of_bool(apply(of_bool(Variable(0)), Variable(0))),
                Bug::CutoffNotRaised => call(of_bool(Variable(0))),
                Bug::IndexNotRaised => call(of_function(Variable(0))),
                Bug::VariableCaptured => {
                    of_bool(apply(of_bool(of_function(Variable(1))), Variable(0)))
                }
                Bug::ElseNotSubstituted => call(branch(Variable(0), Constant(true), Variable(0))),
                Bug::OperandNotShifted => {
                    of_function(of_bool(call(apply(Variable(2), Variable(1)))))
                }
            };
            assert_eq!(judge(None, &witness), Verdict::Pass, "{bug:?}");
            assert_eq!(judge(Some(bug), &witness), Verdict::Fail, "{bug:?}");
        }
    }
}
