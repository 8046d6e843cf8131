#!/bin/sh
sqlite3 -safe -bail :memory: <"$1" 2>&1 | grep -q 'UNIQUE constraint failed'
