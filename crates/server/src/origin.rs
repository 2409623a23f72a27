//! Another site can make a browser send requests here, also under a host name of its own.

use axum::body::HttpBody;
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::middleware::Next;
use axum::response::Response;

pub fn url(port: u16) -> String {
    format!("http://127.0.0.1:{port}/")
}

pub async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    // Refused before any of it is waited for.
    if request.body().size_hint().lower() > crate::MOST_BYTES as u64 {
        return crate::too_large(StatusCode::PAYLOAD_TOO_LARGE);
    }
    if is_foreign(&request, port) {
        let cause = format!("this table answers only its own page, at {}", url(port));
        return crate::refusal(StatusCode::FORBIDDEN, &cause);
    }
    next.run(request).await
}

fn is_foreign(request: &Request, own_port: u16) -> bool {
    let values = |name| {
        let all = request.headers().get_all(name).iter();
        Vec::from_iter(all.map(|value| value.to_str().unwrap_or_default().to_lowercase()))
    };
    let is_own = |host: &str| {
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        ["127.0.0.1", "localhost"].contains(&name) && port == own_port.to_string()
    };
    let is_cross_site = values("sec-fetch-site").iter().any(|site| site != "same-origin" && site != "none");
    !matches!(&values("host")[..], [host] if is_own(host))
        || values("origin").iter().any(|origin| !origin.strip_prefix("http://").is_some_and(is_own))
        || request.uri().path() != "/" && is_cross_site
}
