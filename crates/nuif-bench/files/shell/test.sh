#!/bin/sh
# The script parses, and divides by zero. It can start no program and write no file.
bash=$(command -v bash)
"$bash" -n "$1" && PATH= "$bash" -r "$1" 2>&1 </dev/null | head -c 10000 | grep -q 'division by 0'
