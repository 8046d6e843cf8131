//! The results as JUnit's XML, for `--format junit`.

use super::entry::Outcome;
use crate::text::printable;

/// One line, as libtest writes it, so that the documents of several targets can be told apart.
pub(super) fn document(outcomes: &[Outcome], ignored: u64) -> String {
    let tests = outcomes.len() as u64 + ignored;
    let failures = outcomes.iter().filter(|it| it.verdict.is_err()).count();
    let cases: String = outcomes.iter().map(test_case).collect();
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?><testsuites><testsuite name=\"test\" \
         package=\"test\" id=\"0\" errors=\"0\" failures=\"{failures}\" tests=\"{tests}\" \
         skipped=\"{ignored}\">{cases}</testsuite></testsuites>"
    )
}

fn test_case(Outcome { name, test, time, verdict }: &Outcome) -> String {
    let failure = verdict.as_ref().err().map(|failed| {
        let message = escaped(failed.message().unwrap_or_default());
        format!(r#"<failure type="assert" message="{message}"/>"#)
    });
    format!(
        r#"<testcase classname="{}" name="{}" time="{:.3}">{}</testcase>"#,
        escaped(test.package.unwrap_or_default()),
        escaped(name),
        time.as_secs_f64(),
        failure.unwrap_or_default()
    )
}

fn escaped(text: &str) -> String {
    let escape = |c: char| match c {
        '<' | '>' | '&' | '"' | '\n' | '\t' => format!("&#{};", u32::from(c)),
        // XML has no way to write these.
        '\u{fffe}' | '\u{ffff}' => c.escape_unicode().to_string(),
        _ => c.to_string(),
    };
    printable(text).chars().map(escape).collect()
}
