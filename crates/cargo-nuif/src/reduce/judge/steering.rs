//! Inputs that come from no pass: a result to resume from, the user's edit, and a formatted result.

use std::borrow::Cow;
use std::time::Duration;

use super::Judge;
use super::bar::Ruling;
use super::sample::Sample;
use crate::reduce::error::Error;
use crate::reduce::options::Steering;
use crate::reduce::output::Stamp;
use crate::reduce::subject::Subject;

/// How often to look for an edit while nothing is gained.
const GLANCE: Duration = Duration::from_millis(500);
/// If the output changes while more edits than this in a row are tested, no person is changing it.
const MOST_REWRITES: usize = 4;

/// Whether someone else has written to the output.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Watch {
    #[default]
    Untouched,
    /// The output is left alone until the edit has been tested.
    Edited,
    /// The script itself writes there, so a change means nothing.
    Off,
}

/// What the script made of an input.
enum Verdict {
    Interesting(Sample),
    Dull(Sample),
    /// We were stopped first.
    Untested,
}

impl<S: Subject> Judge<'_, S> {
    /// Gives the output its first content, unless it has it already.
    pub(crate) fn steer(&mut self, steering: &Steering) -> Result<(), Error> {
        self.trials.passes.left_out.clone_from(&steering.skip_pass);
        self.trials.progress.offer_keys();
        let original = self.subject.contents(self.subject.original())?;
        self.trials.progress.show_best(&original);
        if self.is_in_place() {
            Ok(())
        } else if steering.resume && self.paths()[0].exists() {
            self.resume()
        } else {
            self.save(&original)
        }
    }

    fn resume(&mut self) -> Result<(), Error> {
        let mut paths = self.paths();
        let input = self.subject.reload(&paths)?;
        let path = paths.remove(0);
        match self.examine(&input)? {
            Verdict::Interesting(sample) => {
                self.trials.progress.note(&format!("resuming from {}", path.display()));
                self.given = Some((input.clone(), sample.clone()));
                self.continue_from(input, sample)
            }
            Verdict::Dull(sample) => {
                Err(Error::NotInteresting(path, self.trials.evidence(&sample)))
            }
            Verdict::Untested => Err(Error::StoppedEarly),
        }
    }

    /// Looks at the output if it is time to.
    pub(super) fn glance_at_output(&mut self) {
        if self.trials.progress.elapsed() >= self.next_glance {
            self.look_at_output();
        }
    }

    pub(super) fn look_at_output(&mut self) {
        if self.watch != Watch::Off {
            let is_edited = Stamp::of(&self.paths()).is_edit_of(&self.stamp);
            self.watch = if is_edited { Watch::Edited } else { Watch::Untouched };
        }
        self.next_glance = self.trials.progress.elapsed() + GLANCE;
    }

    /// Adopts or sets aside whatever the user has written to the output. It says whether the best
    /// input is now theirs.
    pub(super) fn settle_edits(&mut self) -> Result<bool, Error> {
        let (mut is_adopted, mut rewrites) = (false, 0);
        self.look_at_output();
        while self.watch == Watch::Edited {
            self.trials.progress.begin_pass("checking your edit");
            self.stamp = Stamp::of(&self.paths());
            let edit = self.examine_edit()?;
            self.look_at_output();
            match edit {
                // If they have saved again meanwhile, only the later edit counts.
                _ if self.watch == Watch::Edited && rewrites < MOST_REWRITES => rewrites += 1,
                _ if self.watch == Watch::Edited => self.stop_watching()?,
                // An editor may have saved the same text.
                Ok((input, _)) if input == *self.start => {}
                Ok((input, sample)) => {
                    self.adopt_edit(input, sample)?;
                    is_adopted = true;
                }
                Err(reason) => self.refuse_edit(&reason)?,
            }
        }
        // The script's last run may have written over the best input.
        if self.watch == Watch::Off {
            self.save_best()?;
        }
        Ok(is_adopted)
    }

    fn stop_watching(&mut self) -> Result<(), Error> {
        self.trials.progress.note(
            "warning: the output changes during every run, so the script seems to write to it. \
             From now on an edit is overwritten",
        );
        self.watch = Watch::Off;
        self.set_edit_aside()
    }

    /// The edit and its runs, or else why it will not do.
    fn examine_edit(&mut self) -> Result<Result<(S::Input, Sample), String>, Error> {
        let input = match self.subject.reload(&self.paths()) {
            Ok(input) => input,
            Err(cause) => return Ok(Err(format!("cannot be used: {cause}"))),
        };
        Ok(match self.examine(&input)? {
            Verdict::Interesting(sample) => Ok((input, sample)),
            Verdict::Dull(sample) => Err(format!("is not interesting: {}", sample.transcript)),
            Verdict::Untested => Err("came too late to be tested".to_owned()),
        })
    }

    fn adopt_edit(&mut self, input: S::Input, sample: Sample) -> Result<(), Error> {
        self.trials.progress.note("your edit is interesting, so the reduction goes on from it");
        // Otherwise the backup of the original would be a copy of the edit.
        if self.is_in_place() && self.output.iter().all(|it| it.backups().is_empty()) {
            self.set_edit_aside()?;
        }
        self.given = Some((input.clone(), sample.clone()));
        self.continue_from(input, sample)
    }

    fn refuse_edit(&mut self, reason: &str) -> Result<(), Error> {
        self.trials.progress.note(&format!("your edit {reason}"));
        self.set_edit_aside()?;
        if self.is_in_place() && *self.start == *self.subject.original() {
            return Ok(());
        }
        self.save_best()
    }

    fn save_best(&mut self) -> Result<(), Error> {
        let best = self.start.clone();
        self.save(&self.subject.contents(&best)?)
    }

    /// Puts the original in its place.
    fn set_edit_aside(&mut self) -> Result<(), Error> {
        let Some(output) = &mut self.output else { return Ok(()) };
        for path in output.set_aside(&self.subject.as_written())? {
            self.trials.progress.note(&format!("your edit is kept as {}", path.display()));
        }
        self.stamp = Stamp::of(&output.paths());
        Ok(())
    }

    /// Replaces the result by what `format` makes of it, if that is still interesting. The last
    /// step is brief, so it is taken even when `--time` is up.
    pub(crate) fn lay_out(
        &mut self,
        what: &str,
        format: impl FnOnce(&S::Input) -> Result<S::Input, Error>,
    ) -> Result<(), Error> {
        let time = self.trials.time.take();
        self.trials.progress.begin_pass("formatting");
        let failure = match self.trials.stop().is_none().then(|| format(&self.start)) {
            None => Some("the reduction was stopped".to_owned()),
            Some(Err(cause)) => Some(cause.to_string()),
            Some(Ok(input)) if input == *self.start => None,
            Some(Ok(input)) => match self.examine(&input)? {
                Verdict::Interesting(sample) => self.continue_from(input, sample).map(|()| None)?,
                Verdict::Dull(_) => Some("it would no longer be interesting".to_owned()),
                Verdict::Untested => Some("the reduction was stopped".to_owned()),
            },
        };
        if let Some(failure) = failure {
            self.trials.progress.note(&format!("warning: {what} is not formatted: {failure}"));
        }
        self.settle_edits()?;
        self.trials.time = time;
        Ok(())
    }

    /// Runs an input as often as the bar asks. It may be larger than the best, but not score worse.
    fn examine(&mut self, input: &S::Input) -> Result<Verdict, Error> {
        let contents = self.subject.contents(input)?;
        let mut sample = Sample::default();
        loop {
            match self.bar.rule(&sample.outcomes) {
                Ruling::Needs(_) if self.trials.stop().is_some() => return Ok(Verdict::Untested),
                Ruling::Needs(more) => {
                    let runs = sample.outcomes.len() + more;
                    sample = self.trials.repeat(&contents, sample, runs)?;
                }
                Ruling::Clears if self.is_no_worse(&sample) => {
                    return Ok(Verdict::Interesting(sample));
                }
                _ => return Ok(Verdict::Dull(sample)),
            }
        }
    }

    /// Makes an input the best, whatever its size.
    pub(super) fn continue_from(&mut self, input: S::Input, sample: Sample) -> Result<(), Error> {
        self.save(&self.subject.contents(&input)?)?;
        (self.start, self.best) = (Cow::Owned(input), sample);
        Ok(())
    }

    fn is_in_place(&self) -> bool {
        self.output.iter().all(|output| output.is_in_place())
    }
}
