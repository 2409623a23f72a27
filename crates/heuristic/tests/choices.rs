//! Positions in which any sensible player does the same.

use beleaguer_agent::{Agent, play};
use beleaguer_heuristic::{Brute, Greedy, Instinct};
use beleaguer_scenario::Scenario;
use beleaguer_state::{Action, Encounter, KeyedDice, Roller, SideId, State};

/// Every attack hits, for the least damage.
struct Glancing;

impl Roller for Glancing {
    fn roll(&mut self, roll: &beleaguer_state::Roll) -> Option<i16> {
        roll.needs().into_iter().chain(1..100).find(|&value| roll.allows(value))
    }
}

/// What the first side does in round 1, in which it goes first and its foes stand idle.
fn first_round<A: Agent>(agent: fn(&Encounter) -> A, rules: &str, map: &str, ours: &str, theirs: &str) -> String {
    first_round_with("", agent, rules, map, ours, theirs)
}

fn first_round_with<A: Agent>(
    definitions: &str,
    agent: fn(&Encounter) -> A,
    rules: &str,
    map: &str,
    ours: &str,
    theirs: &str,
) -> String {
    let rows: Vec<_> = map.split('/').collect();
    let text = format!(
        "rules = '{rules}'\nmap = {rows:?}\ninitiative = 'us'\n\
         [[side]]\nname = 'us'\nunit = [{ours}]\n[[side]]\nunit = [{theirs}]\n{definitions}"
    );
    let scenario = Scenario::parse(&text, "test").unwrap_or_else(|error| panic!("{error}"));
    let encounter = scenario.encounter();
    let (mut state, mut agent, mut deeds, mut actions) = (State::new(encounter), agent(encounter), vec![], vec![]);
    state.roll_dice(&mut Glancing, &mut ());
    while let Some(decision) = state.decision().filter(|_| state.round() == 1) {
        state.actions(&mut actions);
        let action = if decision.side == SideId::FIRST { agent.choose(&state) } else { *actions.last().unwrap() };
        deeds.extend((decision.side == SideId::FIRST).then(|| encounter.describe(decision.unit, action)));
        state.act(action, &mut ()).unwrap();
        state.roll_dice(&mut Glancing, &mut ());
    }
    deeds.join("; ")
}

/// Both of the agents that weigh their moves do this.
#[track_caller]
fn both_do(deed: &str, rules: &str, map: &str, ours: &str, theirs: &str) {
    for deeds in
        [first_round(Greedy::new, rules, map, ours, theirs), first_round(Instinct::new, rules, map, ours, theirs)]
    {
        assert!(deeds.contains(deed), "{deeds}");
    }
}

const FIGHTER: &str =
    "{ class = 'fighter', level = 3, hp = 15, at = 'f', attacks = [{ name = 'sword', damage = '1d8' }] }";

#[test]
fn brute_walks_up_and_strikes_the_weakest() {
    let foes = "{ name = 'big', hp = 9, at = 'x' }, { name = 'small', hp = 3, at = 'y' }";
    let deeds = first_round(Brute::new, "bx", "####x/f...y", FIGHTER, foes);
    assert_eq!(deeds, "done; move to [3, 1]; attack small with sword");
}

#[test]
fn a_foe_on_the_brink_is_pushed_over() {
    both_do("advance east", "shadowdark", "##./fxX/##.", FIGHTER, "{ like = 'bugbear', at = 'x' }");
}

#[test]
fn a_second_fighter_goes_round_to_flank() {
    let ours = format!("{FIGHTER}, {{ name = 'anvil', hp = 15, speed = 0, at = 'a' }}");
    both_do("move to [3, 1]", "shadowdark", "..f../.ax../.....", &ours, "{ like = 'zombie', hp = 30, at = 'x' }");
}

#[test]
fn an_archer_shoots_and_does_not_close() {
    let archer = "{ class = 'thief', dex = 16, hp = 6, at = 'f', attacks = ['dagger'], missiles = ['short bow'] }";
    let deeds = first_round(Greedy::new, "bx", "......f....x", archer, "{ like = 'zombie', hp = 12, at = 'x' }");
    assert!(
        deeds.contains("fire short bow") && (7..11).all(|near| !deeds.contains(&format!("[{near}, 0]"))),
        "{deeds}"
    );
}

#[test]
fn no_stance_is_taken_that_rules_out_a_breath_after_the_move() {
    let foes = "{ class = 'fighter', level = 7, hp = 38, count = 3, near = 'x' }, { class = 'magic-user', level = 5, at = 'y' }";
    let map = "..................../................xy../....................";
    let deeds = first_round(Greedy::new, "combined", map, "{ like = 'green dragon', hp = 30, at = [0, 0] }", foes);
    assert!(deeds.starts_with("done") && deeds.contains("gas breath"), "{deeds}");
}

#[test]
fn a_fire_ball_is_placed_to_spare_a_friend() {
    let mage = "{ class = 'magic-user', level = 5, hp = 12, at = 'm', spells = ['fire ball'] }";
    let ours = format!("{mage}, {{ name = 'friend', hp = 6, speed = 0, at = 'f' }}");
    both_do("release fire ball at [12, 0]", "bx", "m......fxxx......", &ours, "{ like = 'gnoll', hp = 9, at = 'x' }");
}

#[test]
fn greedy_beleaguers_a_foe_that_single_blows_can_hardly_hit() {
    let deeds = first_round(
        Greedy::new,
        "bx",
        "ggg/gxg",
        "{ like = 'goblin', hp = 4, at = 'g' }",
        "{ hp = 30, ac = -1, at = 'x' }",
    );
    assert!(deeds.contains("all beleaguer"), "{deeds}");
}

#[test]
fn instinct_follows_each_temperament() {
    let habit = |temperament: &str, map| {
        let ours = format!("{{ hp = 6, weight = 60, temperament = '{temperament}', at = 'f' }}");
        first_round(Instinct::new, "bx", map, &ours, "{ hp = 20, weight = 500, at = 'x' }")
    };
    for (temperament, map, deed) in [
        ("pack", "fxf", "all beleaguer"),
        ("harrier", ".fx...f", "dodge"),
        ("wary", "fx", "cautious"),
        ("fierce", "fx", "press"),
    ] {
        assert!(habit(temperament, map).starts_with(deed), "{temperament}: {}", habit(temperament, map));
    }
}

#[test]
fn a_side_that_must_survive_digs_in_only_if_it_can_last() {
    for (rounds, declaration) in [(2, "full-parry"), (50, "done")] {
        let text = format!(
            "rules = 'becmi'\nmap = 'fo'\nmax_rounds = {rounds}\ninitiative = 'them'\nmaneuvers = ['attack', 'full-parry']\n\
             [[side]]\ngoal = 'survive'\nunit = [{FIGHTER}]\n\
             [[side]]\nname = 'them'\nunit = [{{ at = 'o', hd = 3, hp = 60, attacks = ['sword'] }}]"
        );
        let scenario = Scenario::parse(&text, "test").unwrap();
        let (encounter, state) = (scenario.encounter(), State::new(scenario.encounter()));
        let choice = Greedy::new(encounter).choose(&state);
        assert_eq!(encounter.describe(state.decision().unwrap().unit, choice), declaration);
    }
}

#[test]
fn a_weapon_is_staked_on_stopping_a_deadly_hit() {
    let text = "rules = 'bx'\nhouse_rules = false\nmap = 'fx'\ninitiative = 'them'\n\
        maneuver = [{ name = 'bind', use = 'reaction', when = 'is hit', check = 'dex', dc = 20, pass.cancel = true, fail.lose = 'weapon' }]\n\
        side = [{ unit = [{ class = 'fighter', hp = 1, at = 'f' }] }, { name = 'them', unit = [{ like = 'orc', at = 'x' }] }]";
    let scenario = Scenario::parse(text, "test").unwrap();
    let encounter = scenario.encounter();
    let (mut state, mut greedy) = (State::new(encounter), Greedy::new(encounter));
    loop {
        state.roll_dice(&mut Glancing, &mut ());
        let action = greedy.choose(&state);
        if let beleaguer_state::Prompt::React(bind) = state.decision().unwrap().prompt {
            return assert_eq!(action, beleaguer_state::Action::React(bind));
        }
        state.act(action, &mut ()).unwrap();
    }
}

struct Hasty(Greedy);

impl Agent for Hasty {
    fn choose(&mut self, state: &State) -> Action {
        self.0.choose_hastily(state)
    }
}

#[test]
fn the_rollout_policy_takes_a_rule_of_the_users_own_when_it_pays() {
    let hasty = |encounter: &Encounter| Hasty(Greedy::new(encounter));
    let ways =
        [("bx", "use = 'declared'\nbonus = { damage = N }"), ("shadowdark", "use = 'attack'\nbonus = { damage = N }")];
    for (rules, rule) in ways {
        for (damage, pays) in [("6", true), ("-3", false)] {
            let rule = format!("[[maneuver]]\nname = 'flourish'\n{}", rule.replace('N', damage));
            let foe = "{ like = 'ogre', squares = 1, hp = 30, at = 'x' }";
            let deeds = first_round_with(&rule, hasty, rules, "fx", FIGHTER, foe);
            assert_eq!(deeds.contains("flourish"), pays, "{deeds}");
        }
    }
}

struct Thorough(Greedy);

impl Agent for Thorough {
    fn choose(&mut self, state: &State) -> Action {
        self.0.best_of(state, |_| true).unwrap_or(Action::Done)
    }
}

/// `choose` goes by reflex and skips what it takes to be hopeless, where `appraise` weighs it all.
#[test]
fn greedy_plays_no_worse_for_its_shortcuts() {
    let (mut points, mut games) = (0.0, 0.0);
    for scenario in beleaguer_scenario::bundled().map(|name| Scenario::bundled(name).unwrap()) {
        let encounter = scenario.encounter();
        let mut agents: [Box<dyn Agent>; 2] =
            [Box::new(Greedy::new(encounter)), Box::new(Thorough(Greedy::new(encounter)))];
        for game in (0..80).filter(|_| encounter.sides().len() == 2) {
            let outcome = play(&mut State::new(encounter), &mut agents, &mut KeyedDice::new(game / 2), &mut ());
            points += outcome.score(encounter.sides().nth(game as usize % 2).unwrap());
            games += 1.0;
            agents.swap(0, 1);
        }
    }
    assert!(games > 2000.0 && points > 0.48 * games, "{points} of {games}");
}

#[test]
fn a_cleric_turns_the_undead_rather_than_shoot_at_one() {
    let cleric = "{ class = 'cleric', level = 3, hp = 12, at = 'f', missiles = ['sling'], spells = [] }";
    both_do("turn-undead", "bx", "f...xx", cleric, "{ like = 'ghoul', hp = 9, at = 'x' }");
}

#[test]
fn a_short_breath_is_no_reason_to_leave_the_fight_to_an_ally() {
    let ours = "{ like = 'hellhound', hp = 16, at = 'h' }, { like = 'stirge', hp = 8, at = 's' }";
    let foes = "{ class = 'fighter', level = 5, hp = 24, missiles = [], at = 'x' }";
    for map in ["x.......h/xs.......", "x..................h/xs.................."] {
        both_do("move to", "bx", map, &ours.replace("hp = 8", "hp = 8, speed = 0, fly = 0"), foes);
    }
}

#[test]
fn a_caster_with_spells_left_does_not_walk_up_to_stab() {
    let text = "rules = 'bx'\n\
        [[side]]\nname = 'us'\n\
        unit = [{ class = 'fighter', hp = 6, at = [4, 2] }, \
        { class = 'magic-user', level = 5, hp = 10, at = [1, 2], missiles = [], spells = ['fire ball', 'magic missile'] }]\n\
        [[side]]\nunit = [{ like = 'ghoul', hp = 9, at = [5, 2] }]\n\
        [now]\nround = 3\nturn = 'us'";
    let scenario = Scenario::parse(text, "test").unwrap();
    let (encounter, mut state) = (scenario.encounter(), State::new(scenario.encounter()));
    let (mut greedy, mage) = (Greedy::new(encounter), encounter.units().nth(1).unwrap());
    state.roll_dice(&mut Glancing, &mut ());
    while state.decision().is_some_and(|decision| decision.side == SideId::FIRST) {
        state.act(greedy.choose(&state), &mut ()).unwrap();
        assert!(state.engagers(mage).is_empty());
        state.roll_dice(&mut Glancing, &mut ());
    }
}
