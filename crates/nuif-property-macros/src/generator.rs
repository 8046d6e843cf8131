//! The expression that names a generator, in `#[from(..)]` or `#[generate(from = ..)]`.

use syn::{Error, Expr, ExprRange, Lit, Result};

/// Refuses a bare range or pattern, which other tools take for a generator, and names the call that
/// makes one of it.
pub(crate) fn checked(generator: Expr) -> Result<Expr> {
    let message = match bare(&generator) {
        Expr::Range(ExprRange { start, end, .. }) => {
            let call = match start.iter().chain(end).find_map(|bound| literal(bound)) {
                Some(Lit::Float(_)) => "`floats(..)`",
                Some(Lit::Char(_)) => "`chars([..])`",
                Some(_) => "`ints(..)`",
                None => "`ints(..)` or `floats(..)`",
            };
            format!("a range is not a generator; put it in {call}")
        }
        other if matches!(literal(other), Some(Lit::Str(_))) => {
            "a string is not a generator; put it in `regex(..)` for its matches, or in `just(..)` for itself"
                .to_owned()
        }
        _ => return Ok(generator),
    };
    Err(Error::new_spanned(generator, message))
}

/// Without a sign, parentheses, or the invisible ones around an `$expr` of `macro_rules!`.
fn bare(expression: &Expr) -> &Expr {
    match expression {
        Expr::Group(group) => bare(&group.expr),
        Expr::Paren(group) => bare(&group.expr),
        Expr::Unary(signed) => bare(&signed.expr),
        _ => expression,
    }
}

fn literal(expression: &Expr) -> Option<&Lit> {
    if let Expr::Lit(literal) = bare(expression) { Some(&literal.lit) } else { None }
}
