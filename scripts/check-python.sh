#!/bin/sh
# Lints, format-checks and type-checks the Python of the tests, against the Home Assistant that they run.
set -eu
cd "$(dirname "$0")/.."
python=$(npx tsx test/real-home-assistant/install.ts)
cache="$(dirname "$python")/../checks"
cd test/real-home-assistant/python
"$python" -m ruff check --no-cache .
"$python" -m ruff format --no-cache --check .
"$python" -m mypy --cache-dir "$cache" .
