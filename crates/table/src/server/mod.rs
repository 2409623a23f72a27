//! The local server behind `beleaguer play`.

mod http;

use std::io;
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use beleaguer_arena::{AgentSpec, Error};
use beleaguer_scenario::Scenario;
use beleaguer_state::SideId;
use maud::html;
use serde_json::json;

use self::http::{Request, Response};
use crate::activity::Activity;
use crate::page::Page;
use crate::session::Session;

const ICON: &str =
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 2'><circle cx='1' cy='1' r='1' fill='#b8431d'/></svg>";

/// One game, served to a browser on this machine.
pub struct Table<'e> {
    scenario: &'e Scenario,
    session: Mutex<Session<'e>>,
    activity: Activity,
    at_table: bool,
    listener: TcpListener,
    port: u16,
}

impl<'e> Table<'e> {
    /// Listens on a port of 127.0.0.1, or with 0 on any that is free. The user plays `side`, or with `at_table`
    /// starts by setting the position up.
    pub fn open(
        scenario: &'e Scenario,
        side: SideId,
        opponent: AgentSpec,
        seed: u64,
        at_table: bool,
        port: u16,
    ) -> Result<Self, Error> {
        let refusal =
            |cause: io::Error| Error::BadInput(format!("cannot listen on port {port}: {cause}. Choose another --port"));
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(refusal)?;
        let port = listener.local_addr().map_err(refusal)?.port();
        let session = Session::new(scenario, side, opponent, seed).map_err(Error::BadInput)?;
        let activity = session.activity.clone();
        Ok(Self { scenario, session: Mutex::new(session), activity, at_table, listener, port })
    }

    /// The page's address.
    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }

    /// What the opponent is thinking about, if the user is waiting for it.
    pub fn activity(&self) -> Option<String> {
        self.activity.get()
    }

    /// Begins the game, and answers requests until the program ends. The page can load during the first turn.
    ///
    /// # Errors
    /// If the opponent fails before the user's first decision.
    pub fn serve(&self) -> Result<(), Error> {
        let has_failed = AtomicBool::new(false);
        std::thread::scope(|scope| {
            let mut session = self.session();
            scope.spawn(|| {
                for stream in self.listener.incoming().flatten().take_while(|_| !has_failed.load(Ordering::SeqCst)) {
                    // A connection that gets no thread, or that breaks, is the browser's to try again.
                    let _ = std::thread::Builder::new().spawn_scoped(scope, || self.converse(stream));
                }
            });
            session.begin(self.at_table).map_err(|cause| {
                has_failed.store(true, Ordering::SeqCst);
                // Only a connection wakes the listener.
                let _ = TcpStream::connect((Ipv4Addr::LOCALHOST, self.port));
                Error::Agent(cause)
            })
        })
    }

    fn converse(&self, mut stream: TcpStream) -> io::Result<()> {
        let answer = Request::read(&mut stream)
            .and_then(|request| self.check_origin(&request).and_then(|()| self.route(&request)));
        answer.unwrap_or_else(|refusal| refusal).send(&mut stream)
    }

    /// Another site can make a browser send requests here, also under a host name of its own.
    fn check_origin(&self, request: &Request) -> Result<(), Response> {
        let is_own = |host: &str| {
            let (name, port) = host.split_once(':').unwrap_or((host, "80"));
            ["127.0.0.1", "localhost"].contains(&name) && port == self.port.to_string()
        };
        let hosts: Vec<_> = request.header("host").collect();
        let is_foreign = !matches!(hosts[..], [host] if is_own(host))
            || request.header("origin").any(|origin| !origin.strip_prefix("http://").is_some_and(is_own))
            || request.path != "/"
                && request.header("sec-fetch-site").any(|site| !matches!(site, "same-origin" | "none"));
        if is_foreign {
            return Err(Response::error(
                "403 Forbidden",
                &format!("this table answers only its own page, at {}", self.url()),
            ));
        }
        Ok(())
    }

    fn session(&self) -> MutexGuard<'_, Session<'e>> {
        self.session.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn route(&self, request: &Request) -> Result<Response, Response> {
        let (json, bad) = ("application/json", |cause: String| Response::bad(&cause));
        Ok(match (request.method.as_str(), request.path.as_str()) {
            ("GET", "/") => Response::ok("text/html", self.page()),
            ("GET", "/favicon.ico") => Response::ok("image/svg+xml", ICON.into()),
            ("GET", "/activity") => Response::ok(json, json!(self.activity()).to_string()),
            ("GET", "/view") => Response::ok(json, self.session().view(0).to_string()),
            ("GET", "/position.toml") => Response::ok("text/plain", self.session().saved().map_err(bad)?),
            ("POST", "/request") if !request.header("content-type").any(|kind| kind.starts_with(json)) => {
                return Err(Response::error("415 Unsupported Media Type", "a request must be application/json"));
            }
            ("POST", "/request") => {
                let wish = serde_json::from_slice(&request.body)
                    .map_err(|cause| bad(format!("this is no request: {cause}")))?;
                Response::ok(json, self.session().handle(wish).map_err(bad)?.to_string())
            }
            _ => return Err(Response::error("404 Not Found", "there is no such page")),
        })
    }

    fn page(&self) -> String {
        let tools = html! {
            nav {
                button #mode-play { "Play" }
                button #mode-table { "Table mode" }
                button #undo { "Undo" }
                a #save.button href="/position.toml" download="position.toml" { "Save position" }
            }
        };
        let page = Page {
            scenario: self.scenario,
            title: self.scenario.name().into(),
            tools,
            controls: html! { p #notice role="alert" {} p #activity role="status" {} },
            panel: html! { section #choices {} section #advice hidden {} section #history { h2 { "What happened" } ol #log {} } },
            data: json!({}),
            scripts: &[
                include_str!("../../web/advice.js"),
                include_str!("../../web/choices.js"),
                include_str!("../../web/staging.js"),
                include_str!("../../web/play.js"),
            ],
        };
        page.render()
    }
}
