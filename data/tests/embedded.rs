//! The lists of files match the folders.

use std::fs;
use std::path::Path;

use beleaguer_data::{DEFINITIONS, SCENARIOS};

#[test]
fn every_data_file_is_embedded_and_states_its_format() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let embedded = || DEFINITIONS.iter().chain(SCENARIOS);
    for folder in ["rules", "bx", "shadowdark", "scenarios"] {
        for entry in fs::read_dir(root.join(folder)).unwrap() {
            let path = entry.unwrap().path();
            let text = fs::read_to_string(&path).unwrap();
            assert!(embedded().any(|file| file.text == text), "add {} to src/lib.rs", path.display());
        }
    }
    for file in embedded() {
        assert!(file.text.lines().any(|line| line == "format = 1"), "{}", file.name);
    }
}
