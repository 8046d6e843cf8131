#!/bin/sh
# Interesting: the program ends by dividing by zero.
python3 -IS "$1" 2>&1 >/dev/null </dev/null | tail -n 1 | grep -q '^ZeroDivisionError'
