#!/bin/sh
# Interesting: a value is defined in terms of itself.
python3 -IS - "$1" 2>&1 <<'END' | grep -q '^configparser.InterpolationDepthError'
import configparser, sys
config = configparser.ConfigParser()
config.read(sys.argv[1])
[dict(section) for section in config.values()]
END
