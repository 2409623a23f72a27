//! Fights that between them give any ability its chance.

use beleaguer_scenario::Scenario;
use beleaguer_state::setup::{Creature, Rules};

/// Water for those that need it, within reach of the bank.
const POOL: &str = "map = '''
..............
.p.........~~~
......m...w~~~
...........~~~
..............
..............
'''";
const LAKE: &str = "map = '''
~~~~~~~~~~~~
~p~~~~m~~w~~
~~~~~~~~~~~~
~~~~~~~~~~~~
'''";
const HALL: &str = "map = '''
......................
.p..............m..w..
......................
......................
'''";
const FIELD: &str = "map = '''
....................
....................
....................
....................
....................
....................
....................
.........p..........
.........m..........
....................
....................
....................
....................
....................
....................
....................
'''";

/// Something to throw at every defence, for a caster that lasts.
const ARSENAL: &str = "
spell = [
    { name = 'flame', range = 60, damage = '1d4', kind = 'fire', save = 'spells', halves = true, uses = 9 },
    { name = 'frost', like = 'flame', kind = 'cold' },
    { name = 'spark', like = 'flame', kind = 'lightning' },
    { name = 'etch', like = 'flame', kind = 'acid' },
    { name = 'venom', like = 'flame', kind = 'poison' },
    { name = 'fume', like = 'flame', kind = 'gas' },
    { name = 'hex', range = 60, bonus = { to_hit = -1 }, uses = 9 },
    { name = 'hush', range = 60, do = { name = 'silenced', bonus = { no_spells = true } }, uses = 9 },
    { name = 'lull', range = 60, kind = 'sleep', condition = 'asleep', rounds = 1, uses = 9 },
    { name = 'beguile', like = 'lull', kind = 'charm', condition = 'charmed' },
]";
const WIZARDS: &str = "{ class = 'magic-user', level = 3, hp = 60, near = 'p', count = 2, attacks = [], casting = 6, \
    traits = ['echolocation'], spells = ['flame', 'frost', 'spark', 'etch', 'venom', 'fume', 'hex', 'hush', 'lull', 'beguile'] }";
const VETERANS: &str = "{ class = 'fighter', level = 12, hp = 900, str = 18, near = 'p', count = 4, swim = 30, \
    attacks = [{ like = 'bx/flaming sword', natural = true }, 'mace +3'], missiles = ['long bow +3'] }";
const MILITIA: &str = "{ class = 'fighter', level = 1, hp = 60, near = 'p', aac = 13, weight = 60, count = 3, swim = 30, \
    attacks = ['sword', 'bx/torch', 'silver dagger'], missiles = ['bx/burning oil', 'long bow'] }";
const ENCHANTED: &str = "{ class = 'fighter', level = 5, hp = 60, near = 'p', aac = 14, count = 3, swim = 30, \
    attacks = ['sword +1'], missiles = ['long bow +1'], tags = 'holy weapon', \
    traits = [{ like = 'regeneration', regeneration = 1 }] }";
const ODDITIES: &str = "
    { near = 'p', hp = 60, fly = 60, swim = 30, tags = 'cold-based', traits = ['bx/heat aura', 'bx/petrifying gaze'] },
    { class = 'thief', level = 2, hp = 40, near = 'p', traits = ['invisible'], attacks = ['sword +1'] }";
const MENAGERIE: &str = "
    { near = 'p', hp = 200, weight = 60, swim = 30, aac = 11, tags = ['killer bee', 'continual light'], class = 'thief', \
      attacks = [{ damage = 1, natural = true, magic = 1, kind = 'fire', traits = ['poison'] }, { damage = 1, magic = 1, kind = 'cold' }] },
    { near = 'p', hp = 200, swim = 30, aac = 12, class = 'priest', traits = ['shadowdark/troll regeneration'], \
      spells = [{ name = 'mend', range = 60, healing = 1, uses = 9 }] }";

#[derive(Clone, Copy)]
pub struct Setting {
    map: &'static str,
    light: &'static str,
    rounds: u16,
    party: &'static str,
    /// Whether each side is surprised.
    surprised: [bool; 2],
    /// How many of the creature there are.
    count: usize,
    /// Further keys for it, and further units beside it.
    extras: [&'static str; 2],
}

const USUAL: Setting =
    Setting { map: POOL, light: "lit", rounds: 12, party: MILITIA, surprised: [false; 2], count: 2, extras: ["", ""] };

/// A party that can beat anything.
pub const TO_THE_END: Setting = Setting { rounds: 100, party: VETERANS, count: 1, ..USUAL };

pub const ALL: &[Setting] = &[
    USUAL,
    Setting { party: ENCHANTED, ..USUAL },
    Setting { party: WIZARDS, count: 1, ..USUAL },
    Setting { party: ENCHANTED, surprised: [true, false], ..USUAL },
    Setting { party: ENCHANTED, surprised: [false, true], rounds: 2, ..USUAL },
    Setting { map: HALL, light: "dark", party: ENCHANTED, extras: [", missiles = ['long bow']", ""], ..USUAL },
    Setting { map: LAKE, light: "daylight", count: 4, extras: ["", ", { tags = 'leader', hp = 99 }"], ..USUAL },
    Setting { light: "dark", party: ODDITIES, ..USUAL },
    Setting { party: MENAGERIE, rounds: 20, count: 1, ..USUAL },
    Setting { map: FIELD, rounds: 3, count: 20, ..USUAL },
    Setting { map: FIELD, party: MENAGERIE, rounds: 3, count: 8, ..USUAL },
];

impl Setting {
    /// The party is the first side.
    pub fn with(self, creature: &Creature, rules: Rules) -> Scenario {
        let Self { map, light, rounds, party, surprised: [first, second], count, extras: [keys, allies] } = self;
        let is_fish = creature.speed == 0 && creature.fly.is_none() && creature.swim.is_some();
        let (map, mark) = if is_fish { (if map == POOL { POOL } else { LAKE }, 'w') } else { (map, 'm') };
        let count = if creature.squares > 1 && map != FIELD { 1 } else { count };
        let surprise = if rules.is_classic() { "options.surprise = true" } else { "" };
        let text = format!(
            "rules = '{rules}'\nlight = '{light}'\nmax_rounds = {rounds}\n{surprise}\n{map}\n{ARSENAL}\n\
             [[side]]\nsurprised = {first}\nunit = [{party}]\n\
             [[side]]\nsurprised = {second}\nunit = [{{ like = {:?}, near = '{mark}', count = {count}{keys} }}{allies}]",
            creature.name
        );
        Scenario::parse(&text, &creature.name).unwrap_or_else(|error| panic!("{error}"))
    }
}
