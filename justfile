# List the tasks
default:
    @just --list

# Play the default tournament, or one with these arguments
tournament *args:
    cargo run --release -- tournament {{ args }}

# Run the tests
test *args:
    cargo test --workspace {{ args }}

# Run all that CI does
ci:
    .ci/run

# Format the code
fmt:
    cargo fmt --all

# Build the static page into target/web, and the npm package into target/npm
web:
    cargo run --locked --manifest-path crates/web/pack/Cargo.toml

# Rewrite the golden playthroughs, after a change of the rules
playthroughs:
    UPDATE_PLAYTHROUGHS=1 cargo test --workspace --test rules playthrough

# Measure speeds beside their yardsticks, and then fights, decisions, copies and simulations a second
bench:
    cargo bench -p beleaguer-benches --bench ratios
    cargo bench -p beleaguer-benches --bench engine

# Measure the static page's size, and its speed in Chromium beside the program's
bench-web: web
    cargo build --release -p beleaguer -p beleaguer-embed --bins --example timed
    npm ci
    node benches/web.js

# Play the matches behind docs/performance.md that are named, or list them
matches *names:
    cargo run --release -p beleaguer-benches --example matches -- {{ names }}

# Train the policy and the evaluation from nothing, in about an hour, and embed them; the signature test then needs renewing
weights:
    #!/usr/bin/env bash
    set -euo pipefail
    out=$(mktemp -d)
    cargo run --release -- train --out "$out"
    cp "$out/weights.json" data/weights.json
    cp "$out/learning-curve.svg" docs/plots/

# Check that the stronger agents are stronger; it takes up to 15 minutes on two cores
strength:
    cargo run --release -p beleaguer-arena --example strength

# Rate the suites' references against their anchors, for `Suite::ALL`; each release does, in about ten minutes
references:
    cargo run --release -- tournament --suite standard-1 --games 20 --seed 2026
    cargo run --release -- tournament --suite standard-2 --games 20 --seed 2026

# Check the first advice against the solver in 200 positions; it takes about 20 minutes
advice:
    cargo run --release -p beleaguer-table --example advice

# Run the studies behind docs/findings.md into results/findings, and renew that page's plots
findings:
    #!/usr/bin/env bash
    set -euo pipefail
    for study in experiments/findings/*.toml; do
        cargo run --release -- study "$study" --out "results/findings/$(basename "$study" .toml)"
    done
    for plot in $(grep -o 'plots/[0-9][^)]*' docs/findings.md); do
        name=${plot#plots/}
        cp "results/findings/${name%%.*}/plots/${name#*.}" "docs/$plot"
    done
