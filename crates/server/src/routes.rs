//! The page's files, and the socket.

use std::io;

use axum::Router;
use axum::http::header::{
    CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE, REFERRER_POLICY, X_CONTENT_TYPE_OPTIONS,
};
use axum::routing::{MethodRouter, get};
use axum::serve::ListenerExt;
use narabe_page::{APP, File, POLICY, SHARED};

use crate::access::{self, Access};
use crate::socket::{self, Shared};

fn file(File { kind, text, .. }: File) -> MethodRouter<Shared> {
    let headers = [
        (CONTENT_TYPE, kind),
        (CONTENT_SECURITY_POLICY, POLICY),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (REFERRER_POLICY, "same-origin"),
        (CACHE_CONTROL, "no-cache"),
    ];
    get(async move || (headers.clone(), text))
}

pub(crate) async fn serve(
    listener: std::net::TcpListener,
    access: Access,
    shared: Shared,
) -> io::Result<()> {
    let routes = (APP.iter().chain(SHARED))
        .fold(Router::new(), |routes, own| routes.route(own.path, file(*own)))
        .route("/socket", get(socket::upgrade))
        .layer(axum::middleware::from_fn_with_state(access, access::guard));
    // Otherwise a small message may wait 40 ms for the one before it to be acknowledged.
    let listener =
        tokio::net::TcpListener::from_std(listener)?.tap_io(|stream| _ = stream.set_nodelay(true));
    axum::serve(listener, routes.with_state(shared)).await
}
