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

# Rewrite the golden playthroughs, after a change of the rules
playthroughs:
    UPDATE_PLAYTHROUGHS=1 cargo test --workspace --test rules playthrough

# Measure fights, decisions, copies and simulations a second
bench *args:
    cargo bench -p beleaguer-benches -- {{ args }}

# Check that the stronger agents are stronger; it takes up to 15 minutes on two cores
strength:
    cargo run --release -p beleaguer-arena --example strength
