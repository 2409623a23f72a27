//! Small fights whose answers under default settings are known. Each states its own, in `# expect:` lines.

use std::fs;
use std::path::Path;

use serde_json::Value;

use crate::program::json;

fn figure(odds: &Value, path: &str) -> f64 {
    let pointer = format!("/{}", path.replace('.', "/"));
    match pointer.strip_suffix("/count") {
        Some(list) => odds.pointer(list).unwrap().as_array().unwrap().len() as f64,
        None => odds.pointer(&pointer).unwrap().as_f64().unwrap(),
    }
}

#[test]
fn each_fight_meets_its_expectations() {
    let mut checked = 0;
    for file in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/faults")).unwrap() {
        let path = file.unwrap().path();
        let odds = json(&["simulate", path.to_str().unwrap(), "--games", "1000"]);
        for line in fs::read_to_string(&path).unwrap().lines().filter_map(|line| line.strip_prefix("# expect: ")) {
            let [key, sign, limit] = line.split(' ').collect::<Vec<_>>()[..] else { panic!("{line}") };
            let (found, limit) = (figure(&odds, key), limit.parse::<f64>().unwrap());
            let holds = match sign {
                "<=" => found <= limit,
                ">=" => found >= limit,
                _ => found == limit,
            };
            assert!(holds, "{}: {line}, but it is {found}", path.display());
            checked += 1;
        }
    }
    assert!(checked >= 6);
}
