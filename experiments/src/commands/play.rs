use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use beleaguer_arena::{AgentSpec, Briefing};
use beleaguer_import::{Picture, Place, Source};
use beleaguer_scenario::Scenario;
use beleaguer_server::Server;
use beleaguer_state::mix;
use beleaguer_table::{Session, Wishes};
use serde_json::json;

use crate::failure::{Failure, Result};
use crate::{load, output, progress};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A scenario file, or a bundled scenario's name
    #[arg(value_hint = clap::ValueHint::FilePath, default_value = "goblin-mob")]
    scenario: String,
    /// The side that you play, by name or number [default: that of a saved game, or the first]
    #[arg(long, value_name = "S")]
    side: Option<String>,
    /// Who plays the other sides [default: that of a saved game, or mcts]
    #[arg(long, visible_alias = "against", value_name = "AGENT")]
    agent: Option<AgentSpec>,
    /// Start in table mode: set the position up by hand, and ask for advice
    #[arg(long)]
    table: bool,
    /// A virtual-tabletop map whose picture is shown [default: the scenario's map, if that is one]
    #[arg(long, value_name = "FILE", value_hint = clap::ValueHint::FilePath)]
    picture: Option<PathBuf>,
    /// The port on 127.0.0.1 [default: any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// The seed of the first game's dice [default: that of a saved game, or a new one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
}

pub(crate) fn run(args: Args) -> Result {
    // The server has it until the program ends.
    let scenario = &*Box::leak(Box::new(load::scenario(&args.scenario)?.valuing_lives()));
    let side = args.side.as_deref().map(|name| load::side(scenario, Some(name))).transpose()?;
    let wishes = Wishes { side, opponent: args.agent, at_table: args.table.then_some(true), seed: args.seed };
    let luck = mix(SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos() as u64, 0);
    let picture = picture(scenario, args.picture.as_deref())?;
    let server = Server::open(args.port.unwrap_or(0))?;
    let preparing = wishes.opponent.as_ref().map(|agent| format!("Getting {} ready for this fight", agent.name()));
    let seat = || Session::new(scenario, wishes, luck);
    let session = progress::narrated(|| preparing.clone(), seat).map_err(Failure::bad_input)?;
    let foes = scenario.encounter().sides().filter(|&foe| foe != session.side());
    foes.for_each(|foe| output::warn(session.opponent().warnings(scenario.encounter(), foe)));
    output::print(server.url())?;
    let briefing = Briefing::new(scenario);
    output::aside((output::briefing(&briefing) + &output::house_rules(&briefing)).trim_end());
    output::aside("Open that address in a browser. Ctrl-C ends the game, so save its position first if you want it.");
    let activity = session.activity();
    Ok(progress::narrated(|| activity.get(), || server.serve(session, json!(picture).to_string()))?)
}

fn picture(scenario: &Scenario, named: Option<&Path>) -> Result<Option<Picture>> {
    let Some(path) = named.or(scenario.map_file()) else { return Ok(None) };
    let (file, map) = (Place::file(&path.display().to_string()), scenario.encounter().map());
    let picture = Source::open(path, &file).and_then(|source| source.picture(&file)).map_err(Failure::bad_input)?;
    let fits = |it: &Picture| it.lanes.each_ref().map(Vec::len) == [map.width(), map.height()].map(usize::from);
    match picture.filter(fits) {
        None if named.is_some() => Err(Failure::bad_input(format_args!("{file} has no picture of this fight's map"))),
        picture => Ok(picture),
    }
}
