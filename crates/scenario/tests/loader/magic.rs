use beleaguer_state::Dice;
use beleaguer_state::setup::{Area, Effect, Limit, Power, Source, Targets};

use crate::support::{setup, unit, warnings};

fn spell(rules: &str, level: u8, name: &str) -> Power {
    unit(rules, &format!("level = {level}, spells = ['{name}']")).powers.remove(0)
}

fn words(effect: &Effect) -> String {
    beleaguer_rules::steps_in_words(&effect.steps)
}

fn dice(text: &str) -> Dice {
    text.parse().unwrap()
}

#[test]
fn spells_grow_with_their_caster() {
    assert_eq!([5, 6, 10, 11].map(|level| spell("bx", level, "magic missile").effects[0].repeats), [0, 2, 2, 4]);
    assert!(words(&spell("bx", 7, "Fireball").effects[0]).contains("takes 7d6 fire damage"));
    let cure = |level| words(&spell("shadowdark", level, "cure wounds").effects[0]);
    assert_eq!([1, 2, 5].map(cure), ["1d6", "2d6", "3d6"].map(|dice| format!("the other regains {dice} hit points")));
}

#[test]
fn a_choice_is_several_effects_that_share_the_spells_keys() {
    let hold = spell("bx", 4, "hold_person");
    let [group, one] = &hold.effects[..] else { panic!("{hold:?}") };
    assert_eq!((group.area, group.limit), (Area::Cube(20), Some(Limit::Creatures(dice("1d4")))));
    assert_eq!((one.area, words(one).contains("at -2")), (Area::One, true));
    for effect in [group, one] {
        assert_eq!((effect.range, effect.targets), (180, Targets::Foes));
        assert!(words(effect).contains("is paralysed"));
    }
}

#[test]
fn each_family_of_rules_has_its_own_version() {
    let missile = spell("shadowdark", 6, "magic missile");
    assert_eq!((missile.advantage, &*words(&missile.effects[0])), (true, "the other takes 1d4 damage"));
    let turning = &spell("shadowdark", 1, "turn undead").effects[0];
    assert!(words(turning).contains("checks CHA against DC (the casting roll)"));
    assert!(warnings("shadowdark", "", "{ spells = ['haste'] }").contains("its bx version is played"));
}

#[test]
fn a_spell_with_no_effect_on_a_fight_is_accepted() {
    assert!(spell("bx", 1, "detect magic").effects.is_empty());
    assert!(unit("bx", "spells = [{ name = 'light' }]").powers[0].effects.is_empty());
}

#[test]
fn repeating_a_name_gives_another_use() {
    let caster = unit("bx", "spells = ['sleep', 'Sleep'], items = ['potion of healing', 'healing potion']");
    let powers: Vec<_> = caster.powers.iter().map(|power| (power.source, power.uses)).collect();
    assert_eq!(powers, [(Source::Spell, 2), (Source::Item, 2)]);
}

#[test]
fn a_scroll_is_cast_at_no_less_than_its_spell_needs() {
    let scroll = unit("bx", "items = ['scroll of fire ball']").powers.remove(0);
    assert_eq!((scroll.name.as_str(), scroll.source), ("scroll of fire ball", Source::Scroll));
    assert!(words(&scroll.effects[0]).contains("takes 5d6 fire damage"));
}

#[test]
fn casters_know_spells_by_level() {
    let uses = |keys| unit("bx", keys).powers.iter().map(|power| power.uses).sum::<u8>();
    assert_eq!(["class = 'cleric'", "class = 'cleric', level = 2", "class = 'elf', level = 5"].map(uses), [0, 1, 5]);
    assert_eq!(uses("class = 'magic-user', level = 5, spells = []"), 0);
}

#[test]
fn a_trait_rides_on_one_attack_or_on_all() {
    let riders = |keys| unit("bx", keys).attacks.iter().map(|attack| attack.traits.len()).collect::<Vec<_>>();
    assert_eq!(riders("attacks = ['club', { like = 'mace', traits = ['poison'] }]"), [0, 1]);
    assert_eq!(riders("attacks = ['club', 'mace'], traits = ['poison']"), [1, 1]);
    let owlbear = unit("bx", "like = 'owl bear'");
    assert_eq!((&*owlbear.attacks[0].traits[0].label(), owlbear.attacks[1].traits.len()), ("hug 2d8", 0));
}

#[test]
fn traits_of_the_whole_creature_are_set() {
    let it = unit("bx", "traits = ['undead', 'charge', 'regeneration', 'immunity to plain weapons']");
    assert!(it.counts_as("undead") && !it.counts_as("person"));
    let labels = Vec::from_iter(it.traits.iter().map(|ability| ability.label()));
    assert_eq!(labels, ["undead", "charge", "regeneration 3", "immune to plain weapons"]);
}

#[test]
fn a_dragon_breathes_its_hit_points() {
    let breath = unit("bx", "like = 'red dragon'").powers.remove(0);
    assert_eq!((breath.source, breath.uses), (Source::Breath, 3));
    assert_eq!(breath.effects[0].area, Area::Cone(90, 30));
    assert!(words(&breath.effects[0]).contains("takes (its hit points) fire damage"));
}

#[test]
fn users_define_their_own_and_change_the_bundled_ones() {
    let top = "spell = [{ name = 'fire ball', like = 'fire ball', burst = 10 },
                        { name = 'frost', line = 30, damage = '1d4+1 per 2 levels', save = 'spells', halves = true }]";
    let caster = setup("bx", top, "{ level = 6, spells = ['frost', 'fire ball'] }").sides[0].units[0].clone();
    let (frost, fire) = (&caster.powers[0].effects[0], &caster.powers[1].effects[0]);
    assert_eq!((frost.range, frost.targets), (0, Targets::All));
    assert_eq!(
        words(frost),
        "the other saves against spells; on a failure the other takes 3d4+3 damage; a success halves the damage"
    );
    assert_eq!((fire.area, fire.range), (Area::Burst(10), 240));
}

#[test]
fn spells_on_an_animal_draw_a_warning() {
    assert!(warnings("bx", "", "{ like = 'wolf', spells = ['sleep'] }").contains("intelligent"));
}
