//! Whom an ability reaches, and how often, as far as its words say.

use beleaguer_blocks::re;
use beleaguer_blocks::words::{self, FAR};
use beleaguer_input::{Keys, quoted};
use regex::Regex;

use super::passage::Scan;

/// So many uses stand for no limit.
pub const AT_WILL: i32 = 99;

fn feet(scan: &Scan, pattern: &Regex) -> Option<i32> {
    let text = scan.group(pattern)?;
    words::number(text).or(words::distance(text)).map(|feet| feet.clamp(5, FAR))
}

/// How far off its target may be.
pub fn range(scan: &Scan) -> Option<i32> {
    let in_words =
        re!(r"\b(?:within|in) ((?:double )?near|far|close)\b|(?:^|[.,:] )((?:double )?near|far|close)(?: range|[.,])");
    let in_feet = re!(
        r"(\d+)(?:'| ?ft| feet) +range|range:? (?:of )?(?:up to )?(\d+)|(?:within|up to) (?:a )?(\d+)(?:'| ?ft| feet)"
    );
    feet(scan, in_words).or_else(|| feet(scan, in_feet))
}

/// Its area, if it has a shape. The sizes that are not given are those of a B/X dragon's breath.
pub fn area(scan: &Scan) -> Option<Keys> {
    let shape = scan.group(re!(r"\b(cone|line|cloud|cube|diameter|radius)\b|\b(area) \d+'"))?;
    let long = || {
        feet(
            scan,
            re!(
                r"(\d+)(?:'|-? ?(?:ft|foot|feet)) ?[ -](?:long|cone|line|cloud)|(?:cone|line|cloud),? \(?(\d+)|extending ((?:double )?near|far)"
            ),
        )
    };
    let wide = || feet(scan, re!(r"(\d+)(?:'| ?ft| feet) +wide"));
    let mut keys = Keys::default();
    match shape {
        "cone" | "area" => keys.put(
            "cone",
            format!("[{}, {}]", long().or(words::distance(&scan.text)).unwrap_or(60), wide().unwrap_or(30)),
        ),
        "line" => keys.put("line", long().unwrap_or(60)),
        "cloud" => match (long(), wide()) {
            (Some(long), Some(wide)) if long > 2 * wide => keys.put("cone", format!("[{long}, {wide}]")),
            (long, wide) => keys.put("cube", wide.or(long).unwrap_or(40)).put("range", long.unwrap_or(40) / 2 + 5),
        },
        "cube" => {
            let side = feet(scan, re!(r"((?:double )?near|close)- ?sized|(\d+)' cube"))?;
            let aimed = feet(scan, re!(r"cube[^.]* (?:within|in) ((?:double )?near|far)"));
            match scan.takes(re!(r"cent(e)?red on")) {
                true => keys.put("burst", (side / 2).max(5)),
                false => keys.put("cube", side).put("range", aimed.unwrap_or(side / 2 + 5)),
            }
        }
        round => {
            let size = feet(scan, re!(r"(\d+)(?:'|-? ?(?:ft|foot|feet)) ?[ -](?:diameter|radius)"))?;
            let range = feet(scan, re!(r"(\d+)(?:'| ?ft| feet) +range"));
            keys.put("burst", if round == "radius" { size } else { (size / 2).max(5) }).put("range", range.unwrap_or(0))
        }
    };
    keys.maybe("targets", scan.has(re!(r"enemies")).then_some(r#""foes""#));
    Some(keys)
}

/// Those around it whom it affects, as `foes` or `all`, and how near they must be.
pub fn crowd(scan: &Scan) -> Option<(&'static str, i32)> {
    let many = re!(
        r"\b(?:all|creatures|enemies|targets|anyone|anybody|any living creature|those)\b[^.]*?\b(?:within|in) (?:a )?((?:double )?near|far|close|melee|\d+)"
    );
    let within = scan.group(many)?;
    let feet = words::number(within).or(words::distance(within)).unwrap_or(5).clamp(5, FAR);
    Some((if scan.has(re!(r"enemies|targets|living")) { "foes" } else { "all" }, feet))
}

/// How many times it can be used in a fight, if there is a limit.
pub fn uses(scan: &Scan) -> Option<i32> {
    let daily = re!(r"\b(\d+|once|twice|thrice|one|two|three)(?: times| ?x)? ?(?:/ ?|per |a )(?:day|turn)");
    scan.group(daily).and_then(words::count).map(|uses| uses.clamp(1, AT_WILL))
}

/// Whom it spares.
pub fn limits(scan: &Scan) -> Keys {
    let mut keys = Keys::default();
    let level = re!(r"lv (\d{1,2}) or less|(\d{1,2}) (?:hd|hit dice) or (?:less|fewer|below)");
    keys.maybe("max_level", scan.group(level).and_then(words::number));
    keys.maybe("only", scan.takes(re!(r"one humanoid")).then_some(r#"["person"]"#));
    let spared = [
        (scan.takes(re!(r"living (creature|target)")), "undead"),
        (scan.takes(re!(r"elves[^.]*(unaffected|immune)")), "elf"),
    ];
    keys.list("except", &Vec::from_iter(spared.iter().filter(|(is, _)| *is).map(|(_, kind)| quoted(kind))));
    keys
}
