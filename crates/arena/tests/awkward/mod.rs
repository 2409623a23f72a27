//! Fights on ground that keeps the sides apart, between units that may be unable to harm each other.

use beleaguer_scenario::Scenario;
use beleaguer_state::mix;

const BARRIERS: [&str; 8] = ["X", "XX", "XXXXXXXX", "T", "#", "~~", "3", "."];
const UNITS: [&str; 20] = [
    "class = 'fighter', level = 3",
    "class = 'fighter', level = 3, str = 17",
    "class = 'fighter', level = 5, attacks = ['sword'], spare = ['sword +1']",
    "class = 'fighter', level = 2, attacks = [], missiles = ['sling']",
    "class = 'fighter', level = 3, attacks = ['spear'], missiles = ['javelin']",
    "class = 'thief', level = 3",
    "class = 'cleric', level = 4",
    "class = 'magic-user', level = 2",
    "class = 'magic-user', level = 5",
    "class = 'magic-user', level = 3, spells = [], missiles = ['sling']",
    "like = 'goblin', missiles = ['sling']",
    "like = 'goblin'",
    "like = 'orc', missiles = ['bow']",
    "like = 'ogre'",
    "like = 'wolf'",
    "like = 'ghoul'",
    "like = 'harpy'",
    "like = 'skeleton'",
    "like = 'bx/gargoyle'",
    "like = 'bx/hellhound'",
];

pub fn fight(seed: u64) -> Scenario {
    (0..).find_map(|attempt| Scenario::parse(&text(mix(seed, attempt)), &format!("awkward-{seed}")).ok()).unwrap()
}

fn text(mut seed: u64) -> String {
    let mut below = |limit: usize| {
        seed = mix(seed, 1);
        (seed % limit as u64) as usize
    };
    let rules = ["bx", "becmi", "shadowdark", "combined"][below(4)];
    let (west, east, height) = (2 + below(40), 2 + below(6), 2 + below(5));
    let barrier = BARRIERS[below(BARRIERS.len())];
    // Half of the barriers have no gap.
    let gap = below(2 * height);
    let mut rows = Vec::new();
    for row in 0..height {
        let middle = if row == gap { ".".repeat(barrier.len()) } else { barrier.into() };
        let mut squares: Vec<_> = format!("{}{middle}{}", ".".repeat(west), ".".repeat(east)).chars().collect();
        let pillar = below(2 * west);
        if pillar < west {
            squares[pillar] = '#';
        }
        rows.push(String::from_iter(squares));
    }
    let mut side = |column: usize| {
        let unit = |_| format!("{{ {}, count = {}, near = [{column}, 0] }}", UNITS[below(UNITS.len())], 1 + below(2));
        let kinds = 1 + column % 2;
        format!("{{ unit = [{}] }}", Vec::from_iter((0..kinds).map(unit)).join(", "))
    };
    let sides = [side(west % 2), side(west + barrier.len() + east - 1)];
    format!("rules = '{rules}'\nmap = {rows:?}\nside = [{}]", sides.join(", "))
}
