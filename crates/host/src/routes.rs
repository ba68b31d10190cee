//! The page's files, the static app and the socket, behind one guard.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, HOST, ORIGIN, REFERRER_POLICY,
    X_CONTENT_TYPE_OPTIONS,
};
use axum::http::{HeaderMap, HeaderValue, StatusCode};
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use axum::{Extension, Router};
use narabe_page::{File, POLICY, SHARED};
use tower_http::services::ServeDir;

use crate::address::Address;
use crate::listener::Peer;
use crate::{Shared, socket};

const SITE: &str = "/app/";

pub(crate) fn all(shared: &Arc<Shared>) -> Router {
    let mut routes = Router::new().route("/socket", get(socket::upgrade));
    for &File { path, kind, text } in narabe_page::HOST.iter().chain(SHARED) {
        routes = routes.route(path, get(async move || ([(CONTENT_TYPE, kind)], text)));
    }
    if let Some(site) = &shared.site {
        routes = routes
            .route("/app", get(async || Redirect::temporary(SITE)))
            .nest_service(SITE, ServeDir::new(site));
    }
    routes.layer(from_fn_with_state(shared.clone(), guard)).with_state(shared.clone())
}

/// The static app compiles WebAssembly in Workers, and can be installed.
fn site_policy() -> HeaderValue {
    let policy = POLICY
        .replace("script-src 'self'", "script-src 'self' 'wasm-unsafe-eval'")
        .replace("connect-src 'self'", "connect-src 'self' blob:");
    let policy = format!("{policy}; worker-src 'self'; manifest-src 'self'");
    policy.try_into().expect("a policy is ASCII")
}

async fn guard(
    State(shared): State<Arc<Shared>>,
    Extension(peer): Extension<Peer>,
    mut request: Request,
    next: Next,
) -> Response {
    let address = Address::of_request(peer.ip, request.headers(), &shared.proxies);
    let is_site = request.uri().path().starts_with(SITE);
    let mut response = if shared.limiter.requests.admit(address, 1).is_err() {
        (StatusCode::TOO_MANY_REQUESTS, "Too many requests. Try again later.").into_response()
    } else if is_foreign(request.headers()) {
        (StatusCode::FORBIDDEN, "Another site may not use this host.").into_response()
    } else {
        request.extensions_mut().insert(address);
        next.run(request).await
    };
    let policy = if is_site { site_policy() } else { HeaderValue::from_static(POLICY) };
    response.headers_mut().extend([
        (CONTENT_SECURITY_POLICY, policy),
        (X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff")),
        (REFERRER_POLICY, HeaderValue::from_static("same-origin")),
        (CACHE_CONTROL, HeaderValue::from_static("no-cache")),
    ]);
    response
}

/// A browser names the origin of every WebSocket. Other programs need not, and gain nothing by it.
fn is_foreign(headers: &HeaderMap) -> bool {
    let host = headers.get(HOST).map(HeaderValue::as_bytes);
    headers.get(ORIGIN).is_some_and(|origin| {
        let origin = origin.as_bytes();
        let name = origin.strip_prefix(b"https://").or(origin.strip_prefix(b"http://"));
        name.is_none() || name != host
    })
}
