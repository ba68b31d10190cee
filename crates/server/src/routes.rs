//! The page's three files, and the socket.

use std::io;

use axum::Router;
use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, REFERRER_POLICY, X_CONTENT_TYPE_OPTIONS,
};
use axum::routing::{MethodRouter, get};
use axum::serve::ListenerExt;

use crate::access::{self, Access};
use crate::socket::{self, Shared};

/// Even a comment that got into the page as markup could run nothing and send nothing.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data: blob:; \
                      connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

fn file(kind: &'static str, content: &'static str) -> MethodRouter<Shared> {
    let headers = [
        (CONTENT_TYPE, kind),
        (CONTENT_SECURITY_POLICY, POLICY),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (REFERRER_POLICY, "same-origin"),
        (CACHE_CONTROL, "no-cache"),
    ];
    get(async move || (headers.clone(), content))
}

pub(crate) async fn serve(
    listener: std::net::TcpListener,
    access: Access,
    shared: Shared,
) -> io::Result<()> {
    let routes = Router::new()
        .route("/", file("text/html; charset=utf-8", include_str!("../assets/index.html")))
        .route("/app.js", file("text/javascript; charset=utf-8", include_str!("../assets/app.js")))
        .route("/app.css", file("text/css; charset=utf-8", include_str!("../assets/app.css")))
        .route("/socket", get(socket::upgrade))
        .layer(axum::middleware::from_fn_with_state(access, access::guard));
    // Otherwise a small message may wait 40 ms for the one before it to be acknowledged.
    let listener =
        tokio::net::TcpListener::from_std(listener)?.tap_io(|stream| _ = stream.set_nodelay(true));
    axum::serve(listener, routes.with_state(shared)).await
}
