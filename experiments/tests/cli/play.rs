//! The table's server. Its page is tested in a browser, from tests/browser.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use serde_json::{Value, json};

use crate::program::{command, refusal, with_file};

struct Server(Child, String);

impl Server {
    fn start(scenario: &str) -> Self {
        Self::against("brute", scenario)
    }

    fn against(agent: &str, scenario: &str) -> Self {
        let mut command = command(&["play", scenario, "--agent", agent, "--seed", "1"]);
        let (mut child, mut url) =
            (command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap(), String::new());
        BufReader::new(child.stdout.take().unwrap()).read_line(&mut url).unwrap();
        Self(child, url.trim().trim_start_matches("http://").trim_end_matches('/').into())
    }

    /// The status and the body. `HOST` stands for its own.
    fn raw(&self, request: &str) -> (u16, String) {
        let (mut stream, mut answer) = (TcpStream::connect(&self.1).unwrap(), String::new());
        stream.write_all(request.replace("HOST", &self.1).as_bytes()).unwrap();
        stream.read_to_string(&mut answer).unwrap();
        (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.into())
    }

    fn post(&self, headers: &str, body: &str) -> (u16, String) {
        self.raw(&format!("POST /request HTTP/1.1\r\n{headers}Content-Length: {}\r\n\r\n{body}", body.len()))
    }

    fn ask(&self, request: &Value) -> (u16, String) {
        self.post(OWN, &request.to_string())
    }

    fn get(&self, path: &str) -> String {
        self.raw(&format!("GET {path} HTTP/1.1\r\nHost: HOST\r\n\r\n")).1
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        _ = (self.0.kill(), self.0.wait());
    }
}

const OWN: &str = "Host: HOST\r\nOrigin: http://HOST\r\nContent-Type: application/json\r\n";

#[test]
fn a_bad_or_foreign_request_gets_a_clear_error_and_loses_no_game() {
    let server = Server::start("goblin-mob");
    assert!(server.1.starts_with("127.0.0.1:"));
    assert_eq!(server.ask(&json!({ "do": "act", "id": 0, "serial": 0 })).0, 200);
    let (before, undo) = (server.get("/view"), r#"{"do":"undo"}"#);
    let edit = json!({ "do": "edit", "edit": { "set": "hp", "unit": 0, "hp": 1 } });
    for ((status, body), expected, cause) in [
        (server.post(&OWN.replacen("HOST", "elsewhere.test", 1), undo), 403, "only its own page"),
        (server.post(&OWN.replace("//HOST", "//elsewhere.test"), undo), 403, "only its own page"),
        (server.post(&OWN.replace("//HOST", "//127.0.0.1:1"), undo), 403, "only its own page"),
        (server.post(&format!("{OWN}Sec-Fetch-Site: cross-site\r\n"), undo), 403, "only its own page"),
        (server.post(&OWN.replace("application/json", "text/plain"), undo), 415, "application/json"),
        (server.raw("GET /../Cargo.toml HTTP/1.1\r\nHost: HOST\r\n\r\n"), 404, "no such page"),
        (server.raw("POST /request HTTP/1.1\r\nContent-Length: 99999999999999\r\n\r\n"), 413, "65536 bytes"),
        (server.post(OWN, "{"), 400, "this is no request"),
        (server.ask(&json!({ "do": "act", "id": 0, "serial": 0 })), 400, "has moved on"),
        (server.ask(&json!({ "do": "act", "id": 12345, "serial": 1 })), 400, "not on offer"),
        (server.ask(&json!({ "do": "advise", "side": 9, "in_character": false })), 400, "no side 9"),
        (
            server.ask(&json!({ "do": "play", "side": 1, "agent": "exec:true", "skill": 1, "restart": true })),
            400,
            "choose the agent",
        ),
        (
            server.ask(&json!({ "do": "play", "side": 1, "agent": "brute", "skill": 7, "restart": true })),
            400,
            "from 0 to 1",
        ),
        (server.ask(&edit), 400, "only in table mode"),
    ] {
        assert!(status == expected && body.contains(cause), "{cause}: {status} {body}");
    }
    assert_eq!(server.raw("\u{1}\u{2} nonsense\r\n\r\n").0, 400);
    assert_eq!(server.get("/view"), before);
    assert!(refusal(&["play", "--port", server.1.rsplit(':').next().unwrap()]).contains("another --port"));
}

#[test]
fn edits_are_checked_undone_and_saved() {
    let server = Server::start("goblin-mob");
    let edit = |edit: Value| server.ask(&json!({ "do": "edit", "edit": edit }));
    server.ask(&json!({ "do": "table" }));
    let before = server.get("/position.toml");
    assert!(edit(json!({ "set": "at", "unit": 0, "at": [0, 0] })).1.contains("fighter cannot stand at [0, 0]"));
    assert_eq!(edit(json!({ "set": "hp", "unit": 200, "hp": 1 })).0, 400);
    assert_eq!(edit(json!({ "set": "hp", "unit": 1, "hp": -1 })).0, 400);
    assert_eq!(server.get("/position.toml"), before);

    edit(json!({ "set": "condition", "unit": 0, "condition": "prone", "holds": true }));
    edit(json!({ "set": "clock", "round": 4, "side": 1, "begins_round": false }));
    let saved = server.get("/position.toml");
    assert!(
        ["round = 4", "order = [\"fighter\", \"goblins\"]", "conditions = [\"prone\"]"]
            .iter()
            .all(|it| saved.contains(it)),
        "{saved}"
    );
    assert_eq!(with_file(&saved, |file| crate::program::json(&["advise", file, "--sims", "50"]))["in_round"], 4);
    (0..2).for_each(|_| assert_eq!(server.ask(&json!({ "do": "undo" })).0, 200));
    assert_eq!(server.get("/position.toml"), before);
}

#[test]
fn table_mode_keeps_the_initiative_and_takes_spells_wounds_and_flight() {
    let server = Server::start("bx-cave");
    let view = |request: Value| serde_json::from_str::<Value>(&server.ask(&request).1).unwrap();
    let edit = |edit: Value| view(json!({ "do": "edit", "edit": edit }));
    let order = serde_json::from_str::<Value>(&server.get("/view")).unwrap()["position"]["order"].take();
    let table = view(json!({ "do": "table" }));
    assert_eq!(table["position"]["order"], order);

    let caster = table["switches"].as_array().unwrap().iter().position(|it| it["spells"] != json!([])).unwrap();
    let spell = &table["switches"][caster]["spells"][0];
    edit(json!({ "set": "clock", "round": 2, "side": 0, "begins_round": false }));
    assert_eq!(
        &edit(json!({ "set": "casting", "unit": caster, "power": spell }))["switches"][caster]["casting"],
        spell
    );
    let shrunk = &edit(json!({ "set": "max-hp", "unit": 0, "hp": 2 }))["position"]["units"][0];
    assert_eq!([&shrunk["hp"], &shrunk["max_hp"]], [2, 2]);
    assert_eq!(edit(json!({ "set": "fled", "unit": 0 }))["position"]["units"][0]["fate"], "fled");
    assert!(edit(json!({ "set": "hp", "unit": 0, "hp": 1 }))["position"]["units"][0]["fate"].is_null());
}

#[cfg(unix)]
const FOES_FIRST: &str = "rules = 'bx'\ninitiative = 'foes'\nmaneuvers = ['attack', 'move']\n\
                          side = [{ unit = ['orc'] }, { name = 'foes', unit = ['goblin'] }]";

#[cfg(unix)]
#[test]
fn the_page_and_the_terminal_tell_of_a_long_first_turn() {
    let mut server = with_file(FOES_FIRST, |path| Server::against("slow=exec:sleep 60", path));
    let note = "Round 1: slow is choosing for goblin";
    let mut said = BufReader::new(server.0.stderr.take().unwrap()).lines();
    assert!(said.any(|line| line.unwrap().contains(note)));
    assert!(server.get("/").contains("id=\"fight\"") && server.get("/activity").contains(note));
}

#[cfg(unix)]
#[test]
fn an_opponent_that_fails_in_its_first_turn_ends_the_command() {
    let output = with_file(FOES_FIRST, |path| command(&["play", path, "--agent", "exec:false"]).output().unwrap());
    assert!(!output.status.success() && String::from_utf8_lossy(&output.stderr).contains("failed: crash"));
}
