//! The agents use what the books give, though none of it is named in their code.

use beleaguer_agent::{Observer, play};
use beleaguer_arena::AgentSpec;
use beleaguer_scenario::Scenario;
use beleaguer_state::{Action, Decision, KeyedDice, SideId, State};

const GAMES: u64 = 40;

/// What the first side did, in words.
#[derive(Default)]
struct Deeds(Vec<String>);

impl Observer for Deeds {
    fn decided(&mut self, state: &State, decision: Decision, action: Action) {
        self.0.extend((decision.side == SideId::FIRST).then(|| state.encounter().describe(decision.unit, action)));
    }
}

/// The first side's mean score against `greedy`, the share of games in which it did the deed, and its deaths a game.
fn trial(agent: &str, top: &str, party: &str, foes: &str, deed: &str) -> [f64; 3] {
    let text = format!("{top}\n[[side]]\nunit = [{party}]\n[[side]]\nunit = [{foes}]");
    let scenario = Scenario::parse(&text, "fight").unwrap_or_else(|error| panic!("{error}\n{text}"));
    let encounter = scenario.encounter();
    let mut agents = [agent, "greedy"].map(|it| it.parse::<AgentSpec>().unwrap().prepare(encounter).unwrap().agent());
    let mut sums = [0.0; 3];
    for seed in 0..GAMES {
        let (mut state, mut deeds) = (State::new(encounter), Deeds::default());
        agents.iter_mut().for_each(|agent| agent.begin(seed));
        sums[0] += play(&mut state, &mut agents, &mut KeyedDice::new(seed), &mut deeds).score(SideId::FIRST);
        sums[1] += f64::from(deeds.0.iter().any(|it| it.contains(deed)));
        let is_dead = |unit| state.fate(unit) == Some(beleaguer_state::Fate::Dead);
        sums[2] += encounter.members(SideId::FIRST).filter(is_dead).len() as f64;
    }
    sums.map(|sum| sum / GAMES as f64)
}

const BOTH: [&str; 2] = ["rules = 'bx'", "rules = 'shadowdark'"];
const AGENTS: [&str; 2] = ["greedy", "mcts:sims=30"];

#[test]
fn they_bring_fire_to_a_troll() {
    let party = "{ class = 'fighter', level = 3, count = 4, attacks = ['sword'], spare = ['torch'] }";
    assert!(trial("greedy", BOTH[1], party, "'troll'", "torch")[1] > 0.8);
    assert!(trial("greedy", BOTH[1], party, "'ogre'", "torch")[1] < 0.1);
    // A B/X troll regains too little for a torch to beat a sword, but oil does.
    let party = "{ class = 'fighter', level = 4, count = 4, attacks = ['sword'], missiles = ['long bow', 'oil'] }";
    assert!(trial("greedy", BOTH[0], party, "'troll'", "oil")[1] > 0.8);
}

#[test]
fn they_look_away_from_a_medusa() {
    let party = "{ class = 'fighter', level = 6, count = 3, attacks = ['sword'] }";
    for (top, agent) in BOTH.into_iter().flat_map(|top| AGENTS.map(|agent| (top, agent))) {
        let looked_away = trial(agent, top, party, "'medusa'", "look")[1];
        assert!(looked_away > 0.9, "{agent}, {top}: {looked_away}");
    }
}

#[test]
fn they_throw_holy_water_at_the_undead_and_not_at_the_living() {
    let party = "{ class = 'fighter', level = 3, count = 3, attacks = ['sword'], missiles = ['holy water'] }";
    for top in BOTH {
        assert!(trial("greedy", top, party, "'wight'", "holy water")[1] > 0.9, "{top}");
        assert_eq!(trial("greedy", top, party, "'ogre'", "holy water")[1], 0.0, "{top}");
    }
}

#[test]
fn they_leave_a_fight_that_they_cannot_win() {
    let party = "{ class = 'fighter', level = 3, count = 3, near = 'p', attacks = ['sword'] }";
    for top in BOTH {
        let top = format!("{top}\nmap = '''\nE...........\nE..p......g.\nE...........\n'''");
        let deaths = |agent| trial(agent, &top, party, "{ like = 'gargoyle', at = 'g' }", "")[2];
        assert!(deaths("brute") > 1.2, "{top}");
        AGENTS.iter().for_each(|agent| assert!(deaths(agent) < 0.6, "{agent}, {top}"));
    }
}

#[test]
fn they_make_light_in_the_dark() {
    let party =
        "{ class = 'priest', level = 3, wis = 16, spells = ['light'] }, { class = 'fighter', level = 3, count = 2 }";
    let cast = |top: &str| trial("greedy", &format!("rules = 'shadowdark'\n{top}"), party, "'ogre'", "light")[1];
    assert!(cast("light = 'dark'") > 0.9);
    assert_eq!(cast(""), 0.0);
}

#[test]
fn they_do_not_feed_a_golem_the_fire_that_heals_it() {
    let party = "{ class = 'wizard', level = 5, int = 18, hp = 60, spells = ['fireball', 'magic missile'] }";
    assert_eq!(trial("greedy", BOTH[1], party, "'iron golem'", "fireball")[1], 0.0);
    assert!(trial("greedy", BOTH[1], party, "'ogre'", "fireball")[1] > 0.5);
}

#[test]
fn a_routine_that_has_begun_is_not_given_up_for_a_move() {
    let party = "{ hp = 40, attacks = [{ name = 'claw', damage = 1, count = 5, to_hit = 30, qualities = ['reach'] }], \
        missiles = [{ damage = 1, count = 4, range = 30, to_hit = 0 }], maneuvers = ['move', 'attack', 'fire'] }";
    let top = format!("{}\nmax_rounds = 1\nmap = '......'", BOTH[1]);
    assert!(trial("greedy", &top, party, "{ hp = 3, aac = 19, speed = 0 }", "")[0] > 0.95);
}
