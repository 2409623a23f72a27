use crate::program::{json, refusal, text, with_file};

#[test]
fn the_json_has_the_promised_keys() {
    let odds = json(&["simulate", "sword-duel", "--agent", "brute", "--games", "20"]);
    assert_eq!((&odds["games"], &odds["rules"]), (&20.into(), &"becmi".into()));
    let of_a_side =
        "wins score interval/1 usage/attack/chosen any_death wiped_out mean_deaths units/0/died units/0/mean_hp_left";
    for key in of_a_side.split(' ').map(|key| format!("/sides/1/{key}")).chain(["/draws".into(), "/mean_rounds".into()])
    {
        assert!(odds.pointer(&key).is_some_and(serde_json::Value::is_number), "{key}");
    }
}

#[test]
fn with_no_agent_it_plays_plain_and_clever_foes() {
    let arguments = ["simulate", "three-way-ruin", "--games", "4"];
    let odds = json(&arguments);
    let agents = |case: &str| [0, 1, 2].map(|side| odds["against"][case]["sides"][side]["agent"].clone());
    assert_eq!(agents("plain"), ["learned", "brute", "brute"]);
    assert_eq!(agents("clever"), ["learned"; 3]);
    assert_eq!(odds["sides"], odds["against"]["clever"]["sides"]);
    let printed = text(&arguments);
    assert!(
        ["under combined", "plain foes", "clever foes", "Any death"].iter().all(|words| printed.contains(words)),
        "{printed}"
    );
}

#[test]
fn a_wrong_number_of_agents_or_games_is_refused() {
    assert!(refusal(&["simulate", "three-way-ruin", "--agent", "brute", "--agent", "greedy"]).contains("has 3 sides"));
    assert!(refusal(&["simulate", "sword-duel", "--games", "0"]).contains("from 1 to"));
}

#[test]
fn it_says_which_house_rules_are_on_and_how_to_turn_them_off() {
    let fight = "rules = 'bx'\nside = [{ unit = [{ class = 'fighter' }] }, { unit = ['orc', 'orc'] }]";
    let page = |fight: &str| with_file(fight, |path| text(&["simulate", path, "--games", "2"]));
    let (on, off) = (page(fight), page(&format!("house_rules = false\n{fight}")));
    assert!(on.contains("House rules are on: cautious, press") && on.contains("house_rules = false"), "{on}");
    assert!(!off.contains("House rules are on"), "{off}");
}

#[test]
fn it_tells_who_fled_what_plain_foes_leave_unused_and_that_thralls_are_lost() {
    let fight = |foe: &str| {
        format!(
            "rules = 'bx'\nside = [{{ unit = [{{ class = 'fighter', level = 3, count = 2 }}] }}, {{ unit = [{foe}] }}]"
        )
    };
    let said = |foe: &str| with_file(&fight(foe), |path| text(&["simulate", path, "--games", "20"]));
    assert!(said("'wight'").contains("Mean fled"));
    assert!(said("'red dragon'").contains("never use: fire breath."));
    let charmer = "{ hp = 99, attacks = [], traits = [{ like = 'harpy song', save_bonus = -20 }] }";
    let odds = with_file(&fight(charmer), |path| json(&["simulate", path, "--games", "20"]));
    assert_eq!(odds["sides"][0]["wiped_out"], 1.0);
}
