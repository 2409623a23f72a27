//! Enters an agent of its own in the standard suite: `cargo run --release [GAMES [PLAYOUTS]]`.

use beleaguer_agent::Agent;
use beleaguer_arena::{AgentSpec, Suite};
use beleaguer_heuristic::Brute;
use beleaguer_state::{Action, State};

/// Makes the attack that is likeliest to fell a foe, and otherwise moves as `brute` does.
struct Finisher {
    brute: Brute,
    actions: Vec<Action>,
}

impl Agent for Finisher {
    fn choose(&mut self, state: &State) -> Action {
        state.actions(&mut self.actions);
        let attacks = self.actions.iter().filter_map(|&action| {
            let blow = state.blow_of(action).filter(|blow| state.all_standing().contains(blow.target))?;
            let odds = state.forecast(blow, 0);
            Some((odds.kill + odds.damage / 100.0, action))
        });
        let best = attacks.max_by(|one, other| one.0.total_cmp(&other.0));
        best.map_or_else(|| self.brute.choose(state), |(_, action)| action)
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let finisher = AgentSpec::own("finisher", |encounter| {
        Box::new(Finisher { brute: Brute::new(encounter), actions: Vec::new() })
    });
    let suite: Suite = "standard-1".parse()?;
    let scenarios = suite.scenarios()?;
    let mut tournament = suite.tournament(&scenarios, vec![finisher])?;
    let mut arguments = std::env::args().skip(1);
    tournament.games = arguments.next().map_or(Ok(tournament.games), |games| games.parse())?;
    tournament.playouts = arguments.next().map_or(Ok(tournament.playouts), |playouts| playouts.parse())?;

    let run = tournament.open()?;
    println!("Playing into {}, of which `beleaguer report` makes a page", run.folder().display());
    for rating in run.play(|| ())?.suite.iter().flat_map(|suite| &suite.ratings) {
        let interval = rating.interval.map_or(String::new(), |[low, high]| format!(" ({low:+.0} to {high:+.0})"));
        println!("{:10} {:+.0}{interval}", rating.name, rating.elo);
    }
    Ok(())
}
