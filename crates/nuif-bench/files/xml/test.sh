#!/bin/sh
# Interesting: the document is well formed, and two elements share an id.
python3 -IS - "$1" 2>/dev/null <<'END'
import pyexpat, sys
ids, parser = [], pyexpat.ParserCreate()
parser.StartElementHandler = lambda _, it: "id" in it and ids.append(it["id"])
parser.ParseFile(open(sys.argv[1], "rb"))
sys.exit(len(set(ids)) == len(ids))
END
