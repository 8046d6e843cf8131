#!/bin/sh
# Interesting: the only error is an assignment to an immutable variable.
errors=$(rustc --crate-type lib --emit metadata=- -Awarnings - <"$1" 2>&1 >/dev/null | grep '^error')
[ "$(echo "$errors" | grep -v aborting | cut -c 1-12)" = 'error[E0384]' ]
