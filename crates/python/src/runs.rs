//! Work that takes a while. `beleaguer/_runs.py` gives these their public form.

use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use beleaguer_arena::{AgentSpec, Simulation, Sprt, Stop, Suite, Tournament, defaults};
use beleaguer_dataset::Dataset;
use beleaguer_report::remarks::forfeits;
use beleaguer_scenario::study::Design;
use beleaguer_solver::Solver;
use beleaguer_spaces::Stage;
use beleaguer_study::Study;
use beleaguer_table::advice::{Budget, Consultation};
use pyo3::prelude::*;
use serde_json::{Value, json};

use crate::cluster::Workers;
use crate::errors::{bad_input, failed, raised, to_python};
use crate::guest::Host;
use crate::scenario::{Scenario, Scenarios, Side};
use crate::state::State;
use crate::waiting::patiently;

type Object<'py> = Bound<'py, PyAny>;

/// What all runs take. A missing one has the command's default.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Common {
    games: Option<u64>,
    seed: Option<u64>,
    threads: Option<usize>,
    out: Option<PathBuf>,
    workers: Option<Py<PyAny>>,
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Format {
    suite: Option<String>,
    gauntlet: Option<String>,
    sprt: Option<String>,
    adjusted: bool,
    playouts: Option<u32>,
}

#[pyfunction]
pub fn simulate<'py>(
    py: Python<'py>,
    scenario: Scenario,
    agents: Vec<Object<'py>>,
    common: Common,
) -> PyResult<Object<'py>> {
    let scenario = Scenario(Stage::new(scenario.copy()?.valuing_lives()));
    let host = Host::new(std::slice::from_ref(&scenario));
    let mut simulation =
        Simulation::new(scenario.inner(), agents.iter().map(|it| host.spec(it)).collect::<PyResult<_>>()?);
    (simulation.games, simulation.seed) =
        (common.games.unwrap_or(simulation.games), common.seed.unwrap_or(simulation.seed));
    (simulation.threads, simulation.stop) = (common.threads, host.stop.clone());
    to_python(py, &host.result(patiently(py, &host.stop, || simulation.run(|| ()).map_err(raised)))?)
}

#[pyfunction]
pub fn tournament<'py>(
    py: Python<'py>,
    scenarios: Vec<Scenario>,
    agents: Vec<Object<'py>>,
    common: Common,
    format: Format,
) -> PyResult<Object<'py>> {
    let suite = format.suite.as_deref().map(str::parse::<Suite>).transpose().map_err(raised)?;
    let scenarios = Scenario::in_a_row(match (suite, scenarios.is_empty()) {
        (Some(_), false) => return Err(bad_input("a suite has its own scenarios")),
        (Some(suite), true) => suite.scenarios().map_err(raised)?,
        (None, false) => scenarios.iter().map(Scenario::copy).collect::<PyResult<_>>()?,
        (None, true) => defaults::scenarios().map_err(bad_input)?,
    });
    let (host, all) = (Host::new(&scenarios), scenarios[0].0.row());
    let agents = agents.iter().map(|it| host.spec(it)).collect::<PyResult<Vec<AgentSpec>>>()?;
    let mut test = format.sprt.as_deref().map(str::parse::<Sprt>).transpose().map_err(bad_input)?;
    test.iter_mut().for_each(|test| test.adjusted = format.adjusted);
    let mut tournament = Tournament::with_defaults(all, agents, suite, test).map_err(raised)?;
    (tournament.games, tournament.seed) =
        (common.games.unwrap_or(tournament.games), common.seed.unwrap_or(tournament.seed));
    (tournament.threads, tournament.out, tournament.stop) = (common.threads, common.out, host.stop.clone());
    (tournament.gauntlet, tournament.playouts) = (format.gauntlet, format.playouts.unwrap_or(tournament.playouts));
    let workers = common.workers.map(Workers);
    let play = || {
        let run = workers.iter().fold(tournament.open().map_err(raised)?, |run, workers| run.on(workers));
        let (folder, warning) = (run.folder().to_owned(), run.warning());
        let summary = run.play(|| ()).map_err(raised)?;
        beleaguer_report::write(&summary, &folder).map_err(failed)?;
        Ok((summary, folder, warning))
    };
    let (summary, folder, warning) = host.result(patiently(py, &host.stop, play))?;
    for warning in warning.into_iter().chain(forfeits(&summary)) {
        py.import("warnings")?.call_method1("warn", (warning, py.None(), 2))?;
    }
    in_folder(py, (summary, folder))
}

#[pyfunction]
pub fn study(py: Python<'_>, file: PathBuf, allow_exec: bool, common: Common) -> PyResult<Object<'_>> {
    let design = Design::load(&file.to_string_lossy()).map_err(bad_input)?;
    let mut study = if allow_exec { Study::allowing_programs(&design) } else { Study::new(&design) }.map_err(raised)?;
    (study.games, study.seed) = (common.games.unwrap_or(study.games), common.seed.unwrap_or(study.seed));
    (study.threads, study.out) = (common.threads, common.out);
    let workers = common.workers.map(Workers);
    let finish = || {
        let run = workers.iter().fold(study.open().map_err(raised)?, |run, workers| run.on(workers));
        let (folder, findings) = (run.folder().to_owned(), run.finish(|_| ()).map_err(raised)?);
        beleaguer_report::study::write(&findings, &folder).map_err(failed)?;
        Ok((json!(findings), folder))
    };
    in_folder(py, patiently(py, &study.stop, finish)?)
}

#[pyfunction]
pub fn data<'py>(
    py: Python<'py>,
    scenarios: Scenarios,
    agent: &str,
    against: Option<&str>,
    common: Common,
) -> PyResult<Object<'py>> {
    let mut dataset = Dataset::new(scenarios.source().map_err(raised)?, agent.parse().map_err(raised)?);
    dataset.against = against.map(str::parse).transpose().map_err(raised)?;
    dataset.games = common.games.unwrap_or(dataset.games);
    dataset.seed = common.seed.unwrap_or(dataset.seed);
    dataset.threads = common.threads;
    dataset.out = common.out;
    let workers = common.workers.map(Workers);
    let finish = || {
        let run = workers.iter().fold(dataset.open().map_err(raised)?, |run, workers| run.on(workers));
        let folder = run.folder().to_owned();
        Ok((run.finish(|| ()).map_err(raised)?, folder))
    };
    in_folder(py, patiently(py, &dataset.stop, finish)?)
}

fn in_folder(py: Python<'_>, (summary, folder): (impl serde::Serialize, PathBuf)) -> PyResult<Object<'_>> {
    let summary = to_python(py, &summary)?;
    summary.set_item("folder", folder)?;
    Ok(summary)
}

#[pyfunction]
pub fn solve<'py>(py: Python<'py>, state: &State, memory: Option<u64>) -> PyResult<Object<'py>> {
    let (stop, position, most) = (Stop::default(), state.inner(), Solver::HIGHEST_CAP >> 20);
    if let Some(memory) = memory.filter(|memory| !(1..=most).contains(memory)) {
        return Err(bad_input(format!("memory must be from 1 to {most} MiB, not {memory}")));
    }
    let solve = || -> Result<Value, beleaguer_solver::SolveError> {
        let (encounter, stop) = (position.encounter(), stop.clone());
        let watch = move |_| if stop.is_requested() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        let solver = Solver::new(encounter)?.watched_by(watch);
        let mut solver = memory.map(|it| it << 20).into_iter().fold(solver, Solver::with_cap);
        let side = |side| Ok(json!({ "name": encounter.side(side).name, "score": solver.score(position, side)? }));
        let sides = encounter.sides().map(side).collect::<Result<Vec<_>, _>>()?;
        let unit = position.decision().map(|it| it.unit).unwrap_or_default();
        let choice = |(action, score)| json!({ "text": encounter.describe(unit, action), "score": score });
        let choices: Vec<_> = solver.choices(position)?.into_iter().map(choice).collect();
        Ok(json!({ "positions": solver.progress().positions, "sides": sides, "choices": choices }))
    };
    let name = state.owner().inner().name();
    to_python(py, &patiently(py, &stop, || solve().map_err(|cause| bad_input(format!("{name}: {cause}"))))?)
}

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Thought {
    seconds: f64,
    sims: Option<u32>,
    in_character: bool,
}

#[pyfunction]
pub fn advise<'py>(
    py: Python<'py>,
    state: &State,
    side: Side,
    thought: Thought,
    common: Common,
) -> PyResult<Object<'py>> {
    let time = Duration::try_from_secs_f64(thought.seconds).ok().filter(|time| time.as_secs() <= 60);
    let time = time.ok_or_else(|| bad_input(format!("seconds must be from 0 to 60, not {}", thought.seconds)))?;
    let mut consultation = Consultation::new(state.owner().side_id(&side)?);
    consultation.budget = thought.sims.map_or(Budget::Time(time), Budget::Simulations);
    consultation.in_character = thought.in_character;
    consultation.seed = common.seed.unwrap_or(consultation.seed);
    consultation.threads = common.threads;
    let scenario = state.owner().copy()?.valuing_lives();
    let position = state.inner().copy_within(scenario.encounter());
    to_python(py, &py.detach(|| consultation.advise(&position)).map_err(raised)?)
}
