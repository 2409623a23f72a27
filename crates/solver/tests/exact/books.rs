//! The books' abilities, each against a sum by hand. Red acts first, and the figure is its chance to put blue out.

use beleaguer_scenario::Scenario;
use beleaguer_solver::Solver;
use beleaguer_state::{SideId, State};

/// It neither moves nor strikes. Each of its saves, and each check against DC 11, fails half the time.
const DUMMY: &str =
    "speed = 0, attacks = [], saves = { death = 11, wands = 11, paralysis = 11, breath = 11, spells = 11 }";

struct Duel {
    rules: &'static str,
    top: String,
    map: &'static str,
    rounds: u8,
    red_side: &'static str,
    blue_side: &'static str,
}

fn bx() -> Duel {
    Duel { rules: "bx", top: String::new(), map: "rb", rounds: 1, red_side: "", blue_side: "" }
}

fn shadowdark() -> Duel {
    Duel { rules: "shadowdark", ..bx() }
}

impl Duel {
    fn rounds(self, rounds: u8) -> Self {
        Self { rounds, ..self }
    }

    fn on(self, map: &'static str) -> Self {
        Self { map, ..self }
    }

    fn dark(self) -> Self {
        Self { top: "light = 'dark'".into(), ..self }
    }

    #[track_caller]
    fn gives(&self, red: &str, blue: &str, expected: f64) {
        let Self { rules, top, map, rounds, red_side, blue_side } = self;
        let text = format!(
            "rules = '{rules}'\nhouse_rules = false\nmax_rounds = {rounds}\ninitiative = 'red'\nmap = ['{map}']\n{top}\n\
             options.morale = false\n[[side]]\nname = 'red'\n{red_side}\nunit = [{{ at = 'r', squares = 1, {red} }}]\n\
             [[side]]\ngoal = 'survive'\n{blue_side}\nunit = [{{ at = 'b', squares = 1, {DUMMY}, {blue} }}]"
        );
        let scenario = Scenario::parse(&text, "duel").unwrap_or_else(|error| panic!("{error}\n{text}"));
        let encounter = scenario.encounter();
        let solved = Solver::new(encounter).unwrap().score(&State::new(encounter), SideId::FIRST).unwrap();
        assert!((solved - expected).abs() < 1e-9, "{solved}, not {expected}: {red} against {blue}");
    }
}

/// A fighter who hits ascending AC 11 half the time.
fn striker(weapon: &str) -> String {
    format!("class = 'fighter', hp = 99, attack_bonus = 0, attacks = [{weapon}]")
}

fn caster(class: &str, level: u8, spell: &str) -> String {
    format!("class = '{class}', level = {level}, hp = 99, attacks = [], spells = ['{spell}']")
}

#[test]
fn poison_and_petrification_follow_a_hit_and_a_failed_save() {
    bx().gives("like = 'pit viper', hp = 9", "hp = 50, aac = 12", 0.5 * 0.5);
    bx().gives("like = 'pit viper', hp = 9", "hp = 50, aac = 12, traits = ['undead']", 0.0);
    bx().gives("like = 'cockatrice', hp = 9", "hp = 50, aac = 15", 0.5 * 0.5);
    shadowdark().gives("like = 'cockatrice'", "hp = 50, aac = 12", 0.5 * 0.55);
}

#[test]
fn looking_away_costs_two_points_of_armour_and_a_gaze_spares_the_blind() {
    bx().gives("like = 'medusa', hp = 9", "hp = 50, aac = 16", 0.5 * 0.5);
    bx().gives("like = 'medusa', hp = 9", "hp = 50, aac = 16, without = ['look-away']", 0.5 + 0.5 * 0.4 * 0.5);
    bx().gives(
        "like = 'medusa', hp = 9, attacks = []",
        "hp = 9, without = ['look-away'], traits = ['echolocation']",
        0.0,
    );
}

#[test]
fn kinds_of_damage_meet_immunities() {
    let pudding = "like = 'black pudding', hp = 1, aac = 11";
    bx().gives(&striker("'sword +1'"), pudding, 0.0);
    bx().gives(&striker("'torch'"), pudding, 0.5);
    let golem = "like = 'flesh golem', hp = 1, aac = 12";
    shadowdark().gives(&striker("{ like = 'longsword', training = 0 }"), golem, 0.0);
    shadowdark().gives(&striker("{ like = 'longsword', training = 0, magic = 1 }"), golem, 0.5);
    bx().gives(&caster("magic-user", 5, "fire ball"), "like = 'fire giant', hp = 1", 0.0);
    bx().on("r........b").gives(&caster("magic-user", 1, "sleep"), "like = 'wood golem', hp = 9", 0.0);
    bx().on("r........b").gives(&caster("magic-user", 1, "sleep"), "like = 'orc', hp = 9", 1.0);
}

#[test]
fn a_half_is_rounded_down_to_no_less_than_one() {
    let wraith = |hp: u8| format!("like = 'wraith', hp = {hp}, aac = 11");
    bx().gives(&striker("{ damage = 5, kind = 'silver' }"), &wraith(2), 0.5);
    bx().gives(&striker("{ damage = 5, kind = 'silver' }"), &wraith(3), 0.0);
    bx().gives(&striker("{ damage = 1, kind = 'silver' }"), &wraith(1), 0.5);
}

#[test]
fn oil_and_holy_water_burn_for_two_rounds() {
    let thrower = |flask: &str| format!("{}, missiles = ['{flask}']", striker(""));
    let duel = bx().on("rXXXb").rounds(2);
    // Medium range, and then 8 on both dice.
    duel.gives(&thrower("burning oil"), "hp = 16, aac = 11", 0.5 / 64.0);
    duel.gives(&thrower("holy water"), "hp = 16, aac = 11, traits = ['undead']", 0.5 / 64.0);
    duel.gives(&thrower("holy water"), "hp = 1, aac = 11", 0.0);
}

#[test]
fn a_python_squeezes_at_once_and_then_without_a_roll() {
    bx().gives("like = 'rock python', hp = 9", "hp = 12, aac = 15", 0.5 / 64.0);
    bx().rounds(2).gives("like = 'rock python', hp = 9", "hp = 20, aac = 15", 0.5 / 64.0 / 16.0);
}

#[test]
fn a_worm_swallows_on_a_margin_of_four() {
    let worm = "like = 'purple worm', hp = 9, attacks = [{ damage = 1, to_hit = 0, traits = \
        [{ like = 'swallow whole', on_margin = 4, digestion = 10 }] }]";
    bx().gives(worm, "hp = 11, aac = 11", 0.3);
}

#[test]
fn a_blink_frees_what_has_been_swallowed() {
    let worm = "hp = 9, attacks = [{ damage = 0, to_hit = 30, traits = [{ name = 'gulp', grip = 'swallows', \
        part = { when = 'turn ends', kills = true } }] }], maneuvers = ['attack']";
    let blink = "items = [{ name = 'blink', range = 'self', flee = 30, blinks = true }]";
    bx().on("rb....").gives(worm, "hp = 9", 0.95);
    bx().on("rb....").gives(worm, &format!("hp = 9, {blink}"), 0.0);
}

#[test]
fn a_hellhound_breathes_in_one_round_of_three() {
    bx().gives("like = 'hellhound', hd = 3, hp = 9, attacks = []", "hp = 18", 0.5 / 216.0 / 3.0);
}

#[test]
fn fire_keeps_a_troll_from_healing() {
    let troll = "like = 'troll', hp = 4, aac = 11, traits = ['troll regeneration']";
    let blow = |kind: &str| striker(&format!("{{ damage = 2, to_hit = 30, training = 0, kind = '{kind}' }}"));
    // A natural 1 misses, and a natural 20 doubles only dice.
    shadowdark().rounds(2).gives(&blow("fire"), troll, 0.95 * 0.95);
    shadowdark().rounds(2).gives(&blow("cutting"), troll, 0.0);
}

#[test]
fn a_spell_that_is_not_fire_does_a_pudding_no_harm() {
    let pudding = "like = 'black pudding', hp = 1";
    let zap = |kind: &str| {
        format!("hp = 9, attacks = [], items = [{{ name = 'zap', range = 30, damage = 1, kind = '{kind}' }}]")
    };
    bx().gives(&zap("lightning"), pudding, 0.0);
    bx().gives(&zap("fire"), pudding, 1.0);
}

#[test]
fn a_cut_jelly_is_two_foes() {
    let jelly = "like = 'ochre jelly', hp = 4, aac = 11";
    let blows = |kind: &str| striker(&format!("{{ damage = 2, count = 2, training = 0, kind = '{kind}' }}"));
    shadowdark().on(".rb").gives(&blows("crushing"), jelly, 0.25);
    shadowdark().on(".rb").gives(&blows("cutting"), jelly, 0.0);
}

#[test]
fn what_cannot_be_seen_is_harder_to_hit() {
    let sword = striker("{ damage = 1, training = 0 }");
    bx().dark().gives(&sword, "hp = 1, aac = 11", 0.3);
    bx().dark().gives(&format!("{sword}, items = ['torch']"), "hp = 1, aac = 11", 0.5);
    bx().dark().gives(&sword.replace("fighter", "dwarf"), "hp = 1, aac = 11", 0.5);
    bx().gives(&sword, "like = 'invisible stalker', hp = 1, aac = 11", 0.3);
    shadowdark().dark().gives(&sword, "hp = 1, aac = 11", 0.25);
    shadowdark().gives(&sword, "like = 'invisible stalker', hp = 1, aac = 11", 0.25);
}

#[test]
fn reinforcements_act_from_their_round() {
    let late = format!("attacks = [] }}, {{ at = 'l', arrives = 2, {}", striker("{ damage = 1 }"));
    bx().on("rXlb").rounds(2).gives(&late, "hp = 1, aac = 11", 0.5);
    bx().on("rXlb").rounds(3).gives(&late, "hp = 1, aac = 11", 0.75);
}

#[test]
fn a_backstab_needs_a_foe_off_its_guard() {
    let thief = "class = 'thief', level = 2, hp = 9, attack_bonus = 0, attacks = [{ damage = '1d2' }]";
    let unaware = |duel| Duel { blue_side: "surprised = true", ..duel };
    bx().gives(thief, "hp = 4, aac = 15", 0.0);
    unaware(bx()).gives(thief, "hp = 4, aac = 15", 0.5 * 0.5);
    // Three dice; or six on a natural 20, which cannot show less than 6.
    unaware(shadowdark()).gives(thief, "hp = 6, aac = 11", 0.45 / 8.0 + 0.05);
}

#[test]
fn luck_and_ancestries_count() {
    let fighter = |keys: &str| format!("{}, {keys}", striker("{ damage = 1, training = 0 }"));
    shadowdark().gives(&fighter("traits = ['luck']"), "hp = 1, aac = 11", 0.75);
    shadowdark().gives(&fighter("ancestry = 'half-orc'"), "hp = 2, aac = 11", 0.55);
    shadowdark().gives(&fighter("talents = ['+1 to attacks']"), "hp = 1, aac = 11", 0.55);
}

#[test]
fn strength_adds_nothing_to_a_bx_throw() {
    let thrower = format!("{}, str = 18, missiles = [{{ damage = 1, range = 30, thrown = 1 }}]", striker(""));
    bx().on("rXXb").gives(&thrower, "hp = 2, aac = 11", 0.0);
    bx().on("rXXb").gives(&thrower, "hp = 1, aac = 11", 0.5);
}

#[test]
fn a_holy_weapon_is_magic() {
    let priest = "class = 'priest', hp = 9, attacks = [{ damage = 1 }], spells = ['holy weapon']";
    shadowdark().rounds(2).gives(priest, "like = 'gargoyle', hp = 1, aac = 12", 0.5 * 0.5);
}

#[test]
fn spells_do_what_their_books_say() {
    let far = || bx().on("rXXXb");
    far().gives(&caster("cleric", 9, "finger of death"), "hp = 99", 0.5);
    far().gives(&caster("cleric", 4, "hold person"), "hp = 99, traits = ['person']", 0.6);
    far().gives(&caster("cleric", 4, "hold person"), "hp = 99", 0.0);
    far().gives(&caster("magic-user", 11, "flesh to stone"), "hp = 99", 0.5);
    shadowdark().gives(&caster("wizard", 9, "power word kill"), "hp = 99, level = 9", 0.3);
    shadowdark().gives(&caster("wizard", 9, "power word kill"), "hp = 99, level = 10", 0.0);
    shadowdark().gives(&caster("wizard", 3, "acid arrow"), "hp = 6", 0.45 / 6.0);
}
