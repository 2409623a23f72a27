use std::time::{SystemTime, UNIX_EPOCH};

use beleaguer_arena::{AgentSpec, Briefing};
use beleaguer_server::Server;
use beleaguer_table::Session;

use crate::failure::{Failure, Result};
use crate::{load, output, progress};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A scenario file, or a bundled scenario's name
    #[arg(value_hint = clap::ValueHint::FilePath, default_value = "goblin-mob")]
    scenario: String,
    /// The side that you play, by name or number
    #[arg(long, value_name = "S", default_value = "1")]
    side: String,
    /// Who plays the other sides
    #[arg(long, visible_alias = "against", value_name = "AGENT", default_value = "mcts")]
    agent: AgentSpec,
    /// Start in table mode: set the position up by hand, and ask for advice
    #[arg(long)]
    table: bool,
    /// The port on 127.0.0.1 [default: any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The seed of the first game's dice [default: a new one each time]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

pub(crate) fn run(args: Args) -> Result {
    // The server has it until the program ends.
    let scenario = &*Box::leak(Box::new(load::scenario(&args.scenario)?.valuing_lives()));
    let side = load::side(scenario, Some(&args.side))?;
    let seed =
        args.seed.unwrap_or_else(|| SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos() as u64);
    let foes = scenario.encounter().sides().filter(|&foe| foe != side);
    foes.for_each(|foe| output::warn(args.agent.warnings(scenario.encounter(), foe)));
    let preparing = format!("Getting {} ready for this fight", args.agent.name());
    let server = Server::open(args.port.unwrap_or(0))?;
    let seat = || Session::new(scenario, side, args.agent, seed);
    let session = progress::narrated(|| Some(preparing.clone()), seat).map_err(Failure::bad_input)?;
    output::print(server.url())?;
    let briefing = Briefing::new(scenario);
    output::aside((output::briefing(&briefing) + &output::house_rules(&briefing)).trim_end());
    output::aside("Open that address in a browser. Ctrl-C ends the game, so save its position first if you want it.");
    let activity = session.activity();
    Ok(progress::narrated(|| activity.get(), || server.serve(session, args.table))?)
}
