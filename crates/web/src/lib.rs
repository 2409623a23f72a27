//! What the static page asks of the engine. The requests are JSON, and may change in any release.

#[cfg(target_family = "wasm")]
mod bindings;
mod measures;
mod shelf;

use beleaguer_scenario::Scenario;
use beleaguer_state::setup::Rules;
use beleaguer_table::{Session, Wishes};
use serde::Deserialize;
use serde_json::{Value, json};

pub use self::shelf::{import, text_of};

/// Is told how long work is going: a note, and the share that is done if that is known.
pub type Progress = fn(&str, Option<f64>);

self_cell::self_cell!(
    struct Table {
        owner: Scenario,
        #[not_covariant]
        dependent: Session,
    }
);

/// The page's engine. It holds one game.
pub struct Workshop {
    table: Option<Table>,
    progress: Progress,
}

/// A `text` is a scenario's.
#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "lowercase", deny_unknown_fields)]
enum Request {
    /// The bundled scenarios, and a rule set's creatures and classes.
    Catalog {
        rules: String,
    },
    /// A scenario's text, from what the `load` of an embedded engine takes and any tables of definitions.
    Compose {
        scenario: Value,
        definitions: Vec<String>,
    },
    Odds {
        text: String,
        games: Option<u64>,
    },
    Card {
        text: String,
        side: usize,
        effort: f64,
    },
    /// `frames` are the log of a game that was saved.
    Open {
        text: String,
        at_table: Option<bool>,
        seed: Option<u64>,
        luck: u64,
        frames: Value,
    },
    View {},
    /// For the game.
    Table {
        request: Value,
    },
    Save {},
}

impl Workshop {
    /// With no game.
    pub fn new(progress: Progress) -> Self {
        Self { table: None, progress }
    }

    /// Answers a request. One that is refused changes nothing.
    pub fn ask(&mut self, request: &str) -> Result<Value, String> {
        let no_game = "no fight is open";
        match serde_json::from_str(request).map_err(|cause| format!("this is no request: {cause}"))? {
            Request::Catalog { rules } => {
                Ok(shelf::catalog(Rules::from_name(&rules).ok_or("there are no such rules")?))
            }
            Request::Compose { scenario, definitions } => shelf::compose(&scenario, &definitions),
            Request::Odds { text, games } => measures::odds(&parse(&text)?.valuing_lives(), games, self.progress),
            Request::Card { text, side, effort } => measures::card(&parse(&text)?, side, effort, self.progress),
            Request::Open { text, at_table, seed, luck, frames } => {
                self.open(&text, Wishes { at_table, seed, ..Wishes::default() }, luck, frames)
            }
            Request::View {} => Ok(self.table.as_mut().ok_or(no_game)?.with_dependent_mut(|_, it| it.view())),
            Request::Table { request } => self
                .table
                .as_mut()
                .ok_or(no_game)?
                .with_dependent_mut(|_, it| it.handle(request.to_string().as_bytes())),
            Request::Save {} => self.table.as_ref().ok_or(no_game)?.with_dependent(|_, it| it.saved()).map(Value::from),
        }
    }

    fn open(&mut self, text: &str, wishes: Wishes, luck: u64, frames: Value) -> Result<Value, String> {
        let progress = self.progress;
        let table = Table::try_new(parse(text)?.valuing_lives(), |scenario| {
            let mut session = Session::new(scenario, wishes, luck)?;
            session.activity().tell(move |note| progress(note, None));
            session.recall(frames);
            session.begin().map(|()| session)
        })?;
        Ok(self.table.insert(table).with_dependent(|_, session| json!(session.briefing())))
    }
}

fn parse(text: &str) -> Result<Scenario, String> {
    Scenario::parse(text, "fight").map_err(|cause| cause.to_string())
}
