//! TCP connections, and HTTP on them. `axum::serve` would neither count them nor time them out.

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpSocket, TcpStream};
use tokio::time::{interval, sleep, timeout};

use crate::address::{Address, is_proxy};
use crate::limits::Permit;
use crate::{Shared, routes};

const BACKLOG: u32 = 4096;
/// Left to itself, the kernel would hold megabytes for each client that does not read.
const SEND_BUFFER_BYTES: u32 = 128 << 10;
const MAX_HEAD_BYTES: usize = 16 << 10;
/// It also closes a connection that idles between requests.
const HEAD_TIMEOUT: Duration = Duration::from_secs(10);
/// For a connection that does not become a WebSocket.
const HTTP_LIFETIME: Duration = Duration::from_secs(600);

/// The other end of a request's connection.
#[derive(Clone)]
pub(crate) struct Peer {
    pub(crate) ip: IpAddr,
    _permit: Arc<Permit>,
}

pub(crate) fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4()? } else { TcpSocket::new_v6()? };
    #[cfg(unix)]
    {
        use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};
        // So that a restart need not wait for the old connections to time out.
        socket.set_reuseaddr(true)?;
        // The usual soft limit of 1,024 files would come long before the host's own.
        let Rlimit { maximum, .. } = getrlimit(Resource::Nofile);
        let _ = setrlimit(Resource::Nofile, Rlimit { current: maximum, maximum });
    }
    socket.set_send_buffer_size(SEND_BUFFER_BYTES)?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

pub(crate) async fn serve(listener: TcpListener, shared: Arc<Shared>) {
    let routes = routes::all(&shared);
    let mut tidying = interval(Duration::from_secs(60));
    loop {
        tokio::select! {
            _ = tidying.tick() => shared.limiter.forget_idle(),
            accepted = listener.accept() => match accepted {
                Ok((stream, peer)) => admit(stream, peer.ip(), &shared, &routes),
                // Most likely no file is left, until a connection closes.
                Err(_) => sleep(Duration::from_millis(50)).await,
            },
        }
    }
}

fn admit(stream: TcpStream, ip: IpAddr, shared: &Shared, routes: &Router) {
    let address = (!is_proxy(ip, &shared.proxies)).then(|| Address::of(ip));
    let Some(permit) = shared.limiter.connections.enter(address) else { return };
    let peer = Peer { ip, _permit: Arc::new(permit) };
    // Otherwise a small message may wait 40 ms for the one before it to be acknowledged.
    let _ = stream.set_nodelay(true);
    let routes = TowerToHyperService::new(routes.clone());
    let service = service_fn(move |mut request: hyper::Request<hyper::body::Incoming>| {
        request.extensions_mut().insert(peer.clone());
        routes.call(request)
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(HEAD_TIMEOUT)
        .max_buf_size(MAX_HEAD_BYTES)
        .serve_connection(TokioIo::new(stream), service)
        .with_upgrades();
    tokio::spawn(timeout(HTTP_LIFETIME, connection));
}
