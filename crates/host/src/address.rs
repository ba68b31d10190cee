//! Whom a request counts against.

use std::net::{IpAddr, Ipv6Addr};

use axum::http::HeaderMap;

/// An IPv4 address, or the /64 of an IPv6 address, since one subscriber has all of that.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Address(pub(crate) IpAddr);

impl Address {
    pub(crate) fn of(ip: IpAddr) -> Address {
        Address(match ip.to_canonical() {
            IpAddr::V6(ip) => Ipv6Addr::from_bits(ip.to_bits() >> 64 << 64).into(),
            ip => ip,
        })
    }

    /// Each proxy appends its own peer, so the list is true only from its end, and only as far as
    /// the named proxies wrote it.
    pub(crate) fn of_request(peer: IpAddr, headers: &HeaderMap, proxies: &[IpAddr]) -> Address {
        let lines = headers.get_all("x-forwarded-for").into_iter();
        let hops = lines.flat_map(|line| line.as_bytes().split(|&byte| byte == b','));
        let mut hops = hops.rev().map(|hop| str::from_utf8(hop).ok()?.trim().parse().ok());
        let mut client = peer;
        while is_proxy(client, proxies)
            && let Some(Some(hop)) = hops.next()
        {
            client = hop;
        }
        Address::of(client)
    }
}

pub(crate) fn is_proxy(ip: IpAddr, proxies: &[IpAddr]) -> bool {
    proxies.iter().any(|proxy| proxy.to_canonical() == ip.to_canonical())
}
