//! Tiny random scenarios, with all of their rule set's maneuvers on.

use beleaguer_state::mix;
use beleaguer_state::setup::Rules;

/// The first side stands on `a`, and the second on `b`.
const MAPS: [&str; 8] = ["ab", "a.b", ".ab", "abX", "ab:", "a,b", "aab", "abb"];
const WEAPONS: [&str; 5] = [
    "{ name = 'blade', damage = '1d4' }",
    "{ name = 'maul', damage = '2d2', qualities = ['slow'] }",
    "{ name = 'dart', damage = '1d3', range = 20, thrown = 1 }",
    "{ name = 'claw', damage = '1d2', count = 2, natural = true }",
    "{ name = 'pike', damage = '1d3', qualities = ['reach', 'brace'] }",
];

struct Draws(u64);

impl Draws {
    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        self.0 = mix(self.0, 1);
        options[(self.0 % options.len() as u64) as usize]
    }

    fn unit(&mut self, mark: char) -> String {
        let keys = [
            ("class", self.pick(&["'fighter'", "'thief'", "'monster'"])),
            ("hp", self.pick(&["1", "2", "3", "'1d3'"])),
            ("aac", self.pick(&["10", "12", "15"])),
            ("attack_bonus", self.pick(&["0", "2", "5"])),
            ("str", self.pick(&["9", "13"])),
            ("dex", self.pick(&["8", "14"])),
            ("weight", self.pick(&["60", "170", "400"])),
            ("shield", self.pick(&["false", "'medium'"])),
        ];
        let keys = keys.map(|(key, value)| format!("{key} = {value}")).join(", ");
        format!("{{ at = '{mark}', {keys}, attacks = [{}] }}", self.pick(&WEAPONS))
    }
}

/// A scenario's text, the same for the same seed.
pub fn tiny(rules: Rules, seed: u64) -> String {
    let mut draws = Draws(mix(seed, rules as u64));
    let map = draws.pick(&MAPS);
    // A third unit costs the solver about as much as another round, as does room to move with every maneuver on.
    let rounds = if map.matches(['a', 'b']).count() > 2 || rules == Rules::Combined && map.len() > 2 { 1 } else { 2 };
    let (first, second, goal) = (draws.unit('a'), draws.unit('b'), draws.pick(&["defeat", "survive"]));
    format!(
        "rules = '{rules}'\nmap = '{map}'\nmax_rounds = {rounds}\n\
         [[side]]\nunit = [{first}]\n\
         [[side]]\ngoal = '{goal}'\nunit = [{second}]\n"
    )
}

/// A tiny fight under two random house rules, with few of the rule set's own maneuvers so that it stays small.
pub fn with_random_rules(seed: u64) -> String {
    let rules = [Rules::Bx, Rules::Shadowdark][seed as usize % 2];
    let house_rules = beleaguer_generate::random_rules(seed, 2);
    format!("house_rules = false\n{house_rules}{}", tiny(rules, seed))
}

/// So many seeds, unless `BELEAGUER_FIGHTS` asks for more.
pub fn seeds(usual: u64) -> std::ops::Range<u64> {
    0..std::env::var("BELEAGUER_FIGHTS").map_or(usual, |given| given.parse().expect("a number of fights"))
}
