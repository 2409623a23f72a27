//! Whom a page may choose to play against.

use beleaguer_arena::AgentSpec;

/// A page may choose only these, or the agent that it began with, since others read files or run programs.
const BUILT_IN: [&str; 6] = ["mcts", "learned", "greedy", "instinct", "brute", "random"];

#[derive(Clone)]
pub(super) struct Opponents {
    /// Each at its full skill.
    all: Vec<AgentSpec>,
    chosen: usize,
    playing: AgentSpec,
}

impl Opponents {
    pub fn new(named: AgentSpec) -> Self {
        let mut all = Vec::from_iter(BUILT_IN.iter().filter_map(|name| name.parse::<AgentSpec>().ok()));
        let own = named.with_skill(1.0).unwrap_or_else(|_| named.clone());
        let chosen = all.iter().position(|it| it.to_string() == own.to_string()).unwrap_or_else(|| {
            all.insert(0, own);
            0
        });
        Self { all, chosen, playing: named }
    }

    pub fn with(&self, name: &str, skill: f64) -> Result<Self, String> {
        let unknown = || format!("choose the agent from: {}", self.names().join(", "));
        let chosen = self.all.iter().position(|it| it.name() == name).ok_or_else(unknown)?;
        let playing = self.all[chosen].with_skill(skill).map_err(|cause| cause.to_string())?;
        Ok(Self { all: self.all.clone(), chosen, playing })
    }

    pub fn names(&self) -> Vec<&str> {
        self.all.iter().map(AgentSpec::name).collect()
    }

    /// Its name in that list.
    pub fn chosen(&self) -> &str {
        self.all[self.chosen].name()
    }

    pub fn playing(&self) -> &AgentSpec {
        &self.playing
    }
}

/// People share saved games, so one may not start a program.
pub(super) fn from_file(text: &str) -> Result<AgentSpec, String> {
    if AgentSpec::names_a_program(text) {
        return Err(format!("its opponent `{text}` would run a program, which a file may not do. Give --agent"));
    }
    text.parse().map_err(|cause| format!("its opponent cannot be used: {cause}"))
}

/// `None` if it needs a file or a program.
pub(super) fn for_file(opponent: &AgentSpec) -> Option<String> {
    let whole = opponent.to_string();
    let is_named_in_full = from_file(opponent.name()).is_ok_and(|it| it.to_string() == whole);
    let text = if is_named_in_full { opponent.name().into() } else { whole };
    let is_built_in = BUILT_IN.contains(&text.split(':').next()?) && !text.contains("weights=");
    is_built_in.then_some(text)
}
