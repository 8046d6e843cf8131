#!/bin/sh
node "$1" 2>&1 | grep -q 'Maximum call stack size exceeded'
