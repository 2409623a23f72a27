//! Advice, from the solver and from the search.

use std::time::Duration;

use beleaguer_scenario::Scenario;
use beleaguer_state::{SideId, State};
use beleaguer_table::advice::{Advice, Budget, Consultation};

fn advise(text: &str, side: &str, may_solve: bool) -> Result<Advice, String> {
    let scenario = Scenario::parse(text, "test").unwrap();
    let mut consultation = Consultation::new(scenario.side(side).unwrap());
    (consultation.budget, consultation.may_solve, consultation.threads) =
        (Budget::Simulations(8000), may_solve, Some(2));
    consultation.advise(&State::new(scenario.encounter())).map_err(|error| error.to_string())
}

/// One blow fells either foe, and then the other strikes back. Only the brute's blow can kill.
const CHOICE: &str = r#"
    rules = "bx"
    map = "bac"
    max_rounds = 3
    maneuvers = ["attack"]
    [[side]]
    name = "hero"
    unit = [{ name = "hero", at = "a", hp = 5, attacks = [{ name = "sword", damage = 4 }] }]
    [[side]]
    name = "foes"
    unit = [
        { name = "rat", at = "b", hp = 1, attacks = [{ damage = 1 }] },
        { name = "brute", at = "c", hp = 4, attacks = [{ damage = 5 }] },
    ]
"#;

#[test]
fn the_solver_and_the_search_agree_on_a_clear_choice() {
    let [solved, searched] = [true, false].map(|may_solve| advise(CHOICE, "hero", may_solve).unwrap());
    assert!(solved.exact && !searched.exact);
    for advice in [&solved, &searched] {
        assert_eq!((advice.options[0].text.as_str(), advice.too_close), ("attack brute with sword", false));
        assert_eq!(advice.round[0].text, "Hero attacks brute with sword.");
        assert_eq!(advice.assumed, ["The initiative goes to hero."]);
    }
    let ([low, high], truth) = (searched.options[0].interval, solved.options[0].score);
    assert!(low < truth && truth < high, "{truth} is not within {low} to {high}");
}

#[test]
fn equal_options_are_too_close_to_call() {
    let twins = CHOICE.replace("hp = 1, attacks = [{ damage = 1 }]", "hp = 4, attacks = [{ damage = 5 }]");
    for may_solve in [true, false] {
        let advice = advise(&twins, "hero", may_solve).unwrap();
        assert!(advice.too_close && advice.verdict().contains("The first 2 are"), "{advice:?}");
    }
}

#[test]
fn it_starts_from_the_position_that_is_given() {
    let under_way = format!("{CHOICE}[now]\nround = 2\nturn = 'hero'\nunit.brute.hp = 0");
    let advice = advise(&under_way, "hero", true).unwrap();
    assert_eq!(
        (advice.in_round, advice.options[0].text.as_str(), advice.assumed.len()),
        (2, "attack rat with sword", 0)
    );
    assert!(advise(&format!("{under_way}\nunit.rat.hp = 0"), "hero", true).unwrap_err().contains("the fight is over"));
}

#[test]
fn it_says_when_a_spell_can_no_longer_be_declared() {
    let fight = "rules = 'bx'\nmap = 'a......b'\nside = [\
        { name = 'party', unit = [{ name = 'Ann', class = 'magic-user', hp = 3, at = 'a', spells = ['sleep'] }] },\
        { name = 'orcs', unit = [{ like = 'orc', hp = 5, at = 'b' }] }]\n[now]\nturn = 'party'\n";
    let lost = "Declarations are over, and Ann declared no spell, so can cast none this round.";
    assert_eq!(advise(fight, "party", false).unwrap().assumed, [lost]);
    let early = advise(&format!("{fight}phase = 'declarations'"), "party", false).unwrap();
    assert!(early.assumed.is_empty() && early.round[0].text.starts_with("Ann casts sleep"), "{early:?}");
}

#[test]
fn options_are_whole_strategies_and_it_says_what_not_to_do() {
    let advice = advise(Scenario::load("goblin-mob").unwrap().source(), "goblins", false).unwrap();
    let (first, last) = (&advice.options[0], advice.options.last().unwrap());
    assert!(first.score - last.score > 0.1 && !last.close, "{advice:?}");
    assert!(advice.avoid.is_some_and(|it| it.starts_with("Do not hold your ground")) && advice.until_round > Some(1));
}

/// Unhurried, one playout of this fight takes many seconds.
#[test]
fn with_no_time_at_all_a_large_fight_still_gets_a_plan() {
    let side = "[[side]]\nunit = [{ like = 'orc', count = 20, missiles = ['bow'] }]\n";
    let text = format!("rules = 'combined'\nmap = {:?}\n{}", vec![".".repeat(100); 100], side.repeat(2));
    let scenario = Scenario::parse(&text, "large").unwrap();
    let mut consultation = Consultation::new(SideId::FIRST);
    consultation.budget = Budget::Time(Duration::ZERO);
    let advice = consultation.advise(&State::new(scenario.encounter())).unwrap();
    assert!(!advice.options.is_empty() && !advice.round.is_empty() && advice.avoid.is_none(), "{advice:?}");
}

#[test]
fn a_foregone_fight_is_called_so_and_who_goes_first_is_no_option() {
    let rout = "rules = 'shadowdark'\nside = [{ name = 'few', unit = ['goblin', 'goblin'] }, { unit = ['ogre', 'ogre', 'troll', 'troll'] }]";
    let advice = advise(rout, "few", false).unwrap();
    assert_eq!(advice.verdict(), "The fight is as good as lost, whichever is taken.", "{advice:?}");
    assert!(advice.options.iter().all(|option| !option.words.contains("goes next")), "{advice:?}");
}

#[test]
fn a_gaze_at_dawn_does_not_stand_in_for_the_sides_plan() {
    let text = "rules = 'bx'\nside = [{ name = 'party', unit = [{ class = 'magic-user' }, { class = 'fighter', count = 3 }] }, \
        { unit = ['medusa'] }]";
    let advice = advise(text, "party", false).unwrap();
    let assumed = advice.assumed.join(" ");
    assert!(!advice.question.contains("look") && assumed.contains("look away"), "{advice:?}");
    assert!(!assumed.contains("declared no spell"), "{assumed}");
}
