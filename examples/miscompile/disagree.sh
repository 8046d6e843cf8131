#!/bin/sh
# Interesting: both builds are free of warnings and of undefined behaviour, and print different things.
set -e
# A shortcut may go but not change, or `FAST ? 1 : 0` would do.
if grep -a FAST "$1" | grep -qvxFf "$(dirname "$0")/ledger.c"; then exit 1; fi
for fast in 0 1; do
    gcc -x c -DFAST=$fast -O1 -Wall -Wextra -Werror -pedantic-errors \
        -fsanitize=undefined -fsanitize-undefined-trap-on-error "$1" -o build$fast
    timeout 2 ./build$fast >output$fast
done
# A program that prints an address disagrees with itself.
timeout 2 ./build0 | cmp -s - output0
! cmp -s output0 output1
