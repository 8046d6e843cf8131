//! How a case is reduced.

use nuif_document::{Document, EntityId, Package, Patch};

use super::passes::{self, Freedom};
use super::reduced::{Journal, ReducedCase};
use super::resources::Resources;
use super::rules::Rules;
use super::{Case, Change, isolate};
use crate::{Oracle, Outcome, Reduced, Reduction, Refusal};

/// Reduces a case with the default [`Settings`]. `test` returns an [`Outcome`], or `true` if a case shows
/// the failure.
pub fn reduce<O: Into<Outcome>>(
    case: Case,
    test: impl FnMut(&Case) -> O,
) -> Result<ReducedCase, Refusal> {
    Settings::new().reduce(case, Oracle::new(test))
}

/// What a reduction may change, and passes of your own.
///
/// ```
/// use nuif_document::{ApplyError, Document, EntityId, Operation, Patch};
/// use nuif_reduce::Oracle;
/// use nuif_reduce::nuif::{Case, Settings};
///
/// let patch = Patch::new([7, 8].map(|id| Operation::Remove { entity: EntityId(id) }));
/// let case = Case::new(Document::default(), patch);
/// assert!(Settings::new().reduce(case.clone(), Oracle::new(|_: &Case| true)).is_err());
///
/// let reduced = Settings::new().keep_refusal().reduce(case, Oracle::new(|_: &Case| true))?;
/// assert_eq!(reduced.case.patch, Patch::new([Operation::Remove { entity: EntityId(7) }]));
/// # Ok::<(), nuif_reduce::Refusal>(())
/// ```
#[derive(Default)]
#[must_use]
pub struct Settings {
    keeps_ancestors: bool,
    keeps_refusal: bool,
    keeps_document: bool,
    base: Option<Case>,
    passes: Vec<(&'static str, Pass)>,
}

type Pass = Box<dyn Fn(&mut Reduction<'_, Case>)>;

impl Settings {
    /// Every pass is on, and the patch must apply.
    pub fn new() -> Self {
        Self::default()
    }

    /// No child takes its parent's place or moves up beside it, so the entities that stay keep their
    /// ancestors.
    pub fn keep_ancestors(self) -> Self {
        Self { keeps_ancestors: true, ..self }
    }

    /// Accepts an input whose patch does not apply. Every candidate is then refused with the same error:
    /// the same code about the same ids or, for an invalid result, the same set of diagnostic codes.
    pub fn keep_refusal(self) -> Self {
        Self { keeps_refusal: true, ..self }
    }

    /// First [isolates](isolate()) the failure from a document that passes, and tries to keep only the
    /// entities that the difference is about. The base is tested with the input's patch if that applies to
    /// it, and otherwise with none.
    pub fn base(self, base: Document) -> Self {
        Self { base: Some(base.into()), ..self }
    }

    /// A [`base`](Self::base) with resources that the input may lack.
    pub fn base_package(self, base: Package) -> Self {
        Self { base: Some(base.into()), ..self }
    }

    /// Changes only the patches. A [`base`](Self::base) is then of no use, and is ignored.
    pub fn keep_document(self) -> Self {
        Self { keeps_document: true, ..self }
    }

    /// Adds a pass to the end of every round. Its candidates are held to the same rules and the same
    /// [order](super#what-is-simpler) as all others.
    ///
    /// ```
    /// use nuif_document::{Document, Token, TokenId, Value};
    /// use nuif_reduce::Oracle;
    /// use nuif_reduce::nuif::{Case, Settings};
    ///
    /// let with_colour = |colour: &str| {
    ///     let mut document = Document::default();
    ///     let token = Token::new(TokenId(1), "", Value::String(colour.into()));
    ///     document.tokens.insert(token.id, token);
    ///     Case::from(document)
    /// };
    /// let settings = Settings::new().pass("short-colours", move |reduction| {
    ///     reduction.attempt(with_colour("red"));
    /// });
    /// let is_red = Oracle::new(|case: &Case| ["#ff0000", "red"].map(with_colour).contains(case));
    /// assert_eq!(settings.reduce(with_colour("#ff0000"), is_red)?.case, with_colour("red"));
    /// # Ok::<(), nuif_reduce::Refusal>(())
    /// ```
    pub fn pass(
        mut self,
        name: &'static str,
        pass: impl Fn(&mut Reduction<'_, Case>) + 'static,
    ) -> Self {
        self.passes.push((name, Box::new(pass)));
        self
    }

    /// Reduces a case, or refuses it if it is invalid or does not fail.
    pub fn reduce(&self, case: Case, oracle: Oracle<'_, Case>) -> Result<ReducedCase, Refusal> {
        let mut journal = Journal::start(&case)?;
        let rules = Rules {
            refusal: self.keeps_refusal.then(|| case.refusal()).flatten(),
            fixed: self.keeps_document.then(|| case.document.clone()),
            resources: Resources::of([&case].into_iter().chain(&self.base)),
        };
        let oracle = oracle
            .valid_if(|case| rules.check(case))
            .on_step(|pass, case| journal.record(pass, case));
        let reduced = self.run(case, oracle, &rules)?;
        Ok(journal.finish(reduced))
    }

    fn run(
        &self,
        mut case: Case,
        mut oracle: Oracle<'_, Case>,
        rules: &Rules,
    ) -> Result<Reduced<Case>, Refusal> {
        let mut reducer = passes::reducer(rules, self.freedom());
        for (name, pass) in &self.passes {
            reducer = reducer.pass(name, pass);
        }
        if let Some(base) = self.base.as_ref().filter(|_| !self.keeps_document) {
            let mut passing =
                rules.rebased(Case { document: base.document.clone(), ..case.clone() });
            if rules.check(&passing).is_err() {
                passing.patches_mut().for_each(|patch| *patch = Patch::default());
            }
            let isolated = isolate::narrow(&passing, &case, rules, &mut oracle)?;
            let suspects: Vec<EntityId> =
                isolated.changes.iter().flat_map(Change::entities).collect();
            case = isolated.failing;
            reducer = reducer.first_pass("suspects", move |reduction| {
                reduction.attempt(passes::keep_only(
                    &reduction.best(),
                    suspects.iter().copied(),
                    rules,
                ));
            });
        }
        reducer.run(case, oracle)
    }

    fn freedom(&self) -> Freedom {
        match self {
            Self { keeps_document: true, .. } => Freedom::Patch,
            Self { keeps_ancestors: true, .. } => Freedom::Document,
            Self { .. } => Freedom::Lifting,
        }
    }
}
