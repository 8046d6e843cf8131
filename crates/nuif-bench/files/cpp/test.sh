#!/bin/sh
# An ambiguous call is the only error.
errors=$(g++ -fsyntax-only "$1" 2>&1 | grep 'error:')
[ "$(echo "$errors" | wc -l)" = 1 ] && echo "$errors" | grep -q 'call of overloaded.*ambiguous'
