//! A host on loopback, with a clock that the tests move.

mod access;
mod club;
mod limits;
mod play;
mod storage;
mod support;
