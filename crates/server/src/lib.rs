//! The local server behind `beleaguer play`.

mod origin;

use std::net::{Ipv4Addr, TcpListener};
use std::sync::{Arc, Mutex, PoisonError};

use axum::Router;
use axum::body::Bytes;
use axum::extract::rejection::BytesRejection;
use axum::extract::{DefaultBodyLimit, State};
use axum::http::StatusCode;
use axum::http::header::{self, HeaderMap};
use axum::middleware::{from_fn_with_state, map_response};
use axum::response::{Html, IntoResponse, Response};
use axum::routing::{get, post};
use beleaguer_runs::Error;
use beleaguer_table::{Activity, Session};
use serde_json::json;

const MOST_BYTES: usize = 1 << 16;
const JSON: &str = "application/json; charset=utf-8";
const ICON: &str =
    "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 2 2'><circle cx='1' cy='1' r='1' fill='#b8431d'/></svg>";
/// The page has its own scripts and styles, talks only to the table, and may not be framed.
const POLICY: &str = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src 'self' data:; \
    connect-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'";

type Shared = Arc<Mutex<Session<'static>>>;

/// Serves one game to a browser on this machine.
pub struct Server {
    listener: TcpListener,
    port: u16,
}

impl Server {
    /// Listens on a port of 127.0.0.1, or with 0 on any that is free.
    pub fn open(port: u16) -> Result<Self, Error> {
        let refusal = |cause| Error::BadInput(format!("cannot listen on port {port}: {cause}. Choose another --port"));
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(refusal)?;
        listener.set_nonblocking(true).map_err(refusal)?;
        let port = listener.local_addr().map_err(refusal)?.port();
        Ok(Self { listener, port })
    }

    /// The page's address.
    pub fn url(&self) -> String {
        origin::url(self.port)
    }

    /// Begins the game, and answers requests until the program ends. The page can load during the first turn.
    /// `picture` is the map's, as JSON.
    ///
    /// # Errors
    /// If the opponent fails before the user's first decision.
    pub fn serve(self, session: Session<'static>, picture: String) -> Result<(), Error> {
        let failure = |cause: std::io::Error| Error::Threads(cause.to_string());
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().map_err(failure)?;
        let routes = routes(session.page(), picture, session.activity(), self.port);
        let shared = Arc::new(Mutex::new(session));
        // Requests that need the game wait for this lock.
        let mut session = shared.lock().unwrap_or_else(PoisonError::into_inner);
        let routes = routes.with_state(shared.clone());
        let answer = async { axum::serve(tokio::net::TcpListener::from_std(self.listener)?, routes).await };
        let serving = std::thread::spawn(move || runtime.block_on(answer));
        session.begin().map_err(Error::Agent)?;
        drop(session);
        serving.join().unwrap_or(Ok(())).map_err(failure)
    }
}

fn routes(page: String, picture: String, activity: Activity, port: u16) -> Router<Shared> {
    let view = |session: &mut Session| Ok(session.view().to_string());
    Router::new()
        .route("/", get(Html(page)))
        .route("/favicon.ico", get(([(header::CONTENT_TYPE, "image/svg+xml")], ICON)))
        .route("/picture", get(([(header::CONTENT_TYPE, JSON)], Bytes::from(picture))))
        .route("/activity", get(move || async move { answer(JSON, json!(activity.get()).to_string()) }))
        .route("/view", get(move |State(shared)| consult(shared, JSON, view)))
        .route("/position.toml", get(|State(shared)| consult(shared, "text/plain; charset=utf-8", |it| it.saved())))
        .route("/request", post(request))
        .fallback(async || refusal(StatusCode::NOT_FOUND, "there is no such page"))
        .method_not_allowed_fallback(async || refusal(StatusCode::NOT_FOUND, "there is no such page"))
        .layer(DefaultBodyLimit::max(MOST_BYTES))
        .layer(from_fn_with_state(port, origin::guard))
        .layer(map_response(secured))
}

async fn request(State(shared): State<Shared>, headers: HeaderMap, body: Result<Bytes, BytesRejection>) -> Response {
    let kind = headers.get(header::CONTENT_TYPE).map(|kind| kind.as_bytes().to_ascii_lowercase());
    if !kind.is_some_and(|kind| kind.starts_with(b"application/json")) {
        return refusal(StatusCode::UNSUPPORTED_MEDIA_TYPE, "a request must be application/json");
    }
    match body {
        Ok(body) => consult(shared, JSON, move |session| Ok(session.handle(&body)?.to_string())).await,
        Err(cause) => too_large(cause.status()),
    }
}

/// The game may think for long, so it does that on a thread of its own.
async fn consult(
    shared: Shared,
    kind: &'static str,
    ask: impl FnOnce(&mut Session) -> Result<String, String> + Send + 'static,
) -> Response {
    let work = move || ask(&mut shared.lock().unwrap_or_else(PoisonError::into_inner));
    match tokio::task::spawn_blocking(work).await {
        Ok(Ok(text)) => answer(kind, text),
        Ok(Err(cause)) => refusal(StatusCode::BAD_REQUEST, &cause),
        Err(cause) => refusal(StatusCode::INTERNAL_SERVER_ERROR, &cause.to_string()),
    }
}

fn answer(kind: &'static str, text: String) -> Response {
    ([(header::CONTENT_TYPE, kind)], text).into_response()
}

fn too_large(status: StatusCode) -> Response {
    refusal(status, &format!("a request must be whole, and may have {MOST_BYTES} bytes"))
}

fn refusal(status: StatusCode, cause: &str) -> Response {
    (status, answer(JSON, json!({ "error": cause }).to_string())).into_response()
}

async fn secured(response: Response) -> impl IntoResponse {
    let headers = [
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::CACHE_CONTROL, "no-store"),
        (header::CONNECTION, "close"),
    ];
    (headers, response)
}
