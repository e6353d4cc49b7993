#!/usr/bin/env bash
# Install Gramend outside the checkout, from a built wheel and from a git URL, and use it there.
set -euo pipefail

checkout=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
python3 -m venv venv
pip() { venv/bin/pip --quiet --disable-pip-version-check "$@"; }

printf '%s\n' "% start S" "S -> NP VP" "VP -> V" \
    "NP -> 'John' | 'Mary'" "V -> 'sees' | 'sleeps'" > small.cfg
printf '%s\n' "John sleeps" "John sees Mary" "Mary sees John" "Mary sees Mary" > corpus.txt

use_it() {
    venv/bin/gramend demo > demo.txt
    venv/bin/gramend learn small.cfg corpus.txt --output mended.cfg > learn.txt
    venv/bin/gramend test mended.cfg corpus.txt > test.txt
    rm mended.cfg
    echo "Installed from $1: demo and learn work."
}

pip wheel --no-deps --wheel-dir wheel "$checkout"
pip install wheel/gramend-*.whl
use_it "a wheel"

pip uninstall --yes gramend
pip install "git+file://$checkout"
use_it "a git URL"
