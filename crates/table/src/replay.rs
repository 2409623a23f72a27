use beleaguer_arena::{Briefing, Game};
use beleaguer_scenario::Scenario;
use serde_json::{Value, json};

use crate::chronicle::{Chronicle, Frame, Line};
use crate::page;

/// A game, with each die and its modifiers, and the chance of winning as it goes.
#[derive(Debug)]
pub struct Replay<'a> {
    scenario: &'a Scenario,
    title: String,
    agents: [&'a str; 2],
    frames: Vec<Frame>,
}

impl<'a> Replay<'a> {
    /// Plays a game of a tournament again.
    pub fn new(game: &Game<'a>) -> Self {
        let (encounter, [first, second]) = (game.scenario.encounter(), game.agents);
        let mut chronicle = Chronicle::new(encounter);
        let mut state = chronicle.start(encounter);
        game.steps.iter().for_each(|&step| chronicle.take(&mut state, step));
        if let (Some(reason), Some(decision)) = (&game.forfeit, state.decision()) {
            chronicle.remark(
                &state,
                Line::new("end", format!("forfeited by {} ({reason})", game.agents[decision.side.index()])),
            );
        }
        let title = format!("Game {}: {first} v {second}, in {}", game.number, game.scenario.name());
        Self { scenario: game.scenario, title, agents: game.agents, frames: chronicle.frames }
    }

    /// For a terminal, with the map and the chances as each round begins.
    pub fn text(&self) -> String {
        let sides = &self.scenario.encounter().setup().sides;
        let mut lines = vec![format!("{}, under {}", self.title, Briefing::new(self.scenario).rules_in_force)];
        let cast = sides.iter().zip(self.agents).zip('a'..);
        lines.extend(cast.map(|((side, agent), letter)| format!("  {letter}: {}, played by {agent}", side.name)));
        for frame in &self.frames {
            for line in &frame.lines {
                lines.push(match line.kind.as_str() {
                    "round" => {
                        let (name, chance) = (&sides[0].name, 100.0 * frame.chances[0]);
                        format!("\n{}. The chance of {name} is about {chance:.0}%\n{}", line.text, self.map(frame))
                    }
                    "end" => format!("\n{}", line.text),
                    "deed" => format!("  {}", line.text),
                    _ => format!("      {}", line.text),
                });
            }
        }
        lines.join("\n")
    }

    fn map(&self, frame: &Frame) -> String {
        let encounter = self.scenario.encounter();
        let mut rows: Vec<Vec<char>> = encounter.map().to_string().lines().map(|row| row.chars().collect()).collect();
        let mut roster = String::new();
        for unit in encounter.units() {
            let status = &frame.position["units"][unit.index()];
            let (name, letter) =
                (&encounter.creature(unit).name, char::from(b'a' + encounter.side_of(unit).index() as u8));
            let [column, row, size] =
                [&status["at"][0], &status["at"][1], &status["size"]].map(|it| it.as_u64().unwrap_or(0) as usize);
            for row in &mut rows[row..row + size] {
                row[column..column + size].fill(letter);
            }
            if size > 0 {
                let notes = ["conditions", "effects"].iter().filter_map(|key| status[key].as_array()).flatten();
                let notes: String = notes.filter_map(Value::as_str).map(|note| format!(", {note}")).collect();
                let (hp, most) = (&status["hp"], &status["max_hp"]);
                roster += &format!("    {letter} [{column}, {row}] {name}, {hp} of {most} hp{notes}\n");
            }
        }
        let columns: String = ('0'..='9').cycle().take(rows[0].len()).collect();
        let rows: String =
            rows.iter().enumerate().map(|(at, row)| format!("{at:5} {}\n", String::from_iter(row))).collect();
        format!("      {columns}\n{rows}{roster}")
    }

    /// Its frames: the `lines` of each, the `position` that they left, and each side's `chances` there.
    pub fn json(&self) -> Value {
        json!({ "scenario": Briefing::new(self.scenario), "agents": self.agents, "frames": self.frames })
    }

    /// One HTML file, which works offline. It links back to a report, if it is given the way there.
    pub fn page(&self, report: Option<&str>) -> String {
        let replay = json!({ "frames": self.frames, "players": self.agents, "report": report });
        page::of_replay(self.scenario, &self.title, replay)
    }
}
