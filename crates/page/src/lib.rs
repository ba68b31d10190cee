//! The files that `npm run build` makes of `web/`. They are committed, so that Rust alone builds narabe.
//!
//! It is a part of narabe's programs, and its API may change in any version.

/// A file to serve.
#[derive(Clone, Copy)]
pub struct File {
    /// From the root of the site, with its slash.
    pub path: &'static str,
    /// Its content type.
    pub kind: &'static str,
    /// Its content.
    pub text: &'static str,
}

const HTML: &str = "text/html; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";
const JSON: &str = "application/json";

macro_rules! file {
    ($name:literal, $kind:expr) => {
        file!($name, $kind, concat!("/", $name))
    };
    ($name:literal, $kind:expr, $path:expr) => {
        File { path: $path, kind: $kind, text: include_str!(concat!("../assets/", $name)) }
    };
}

/// The local app's own.
pub const APP: &[File] = &[file!("index.html", HTML, "/"), file!("app.js", SCRIPT)];

/// Those of a host of games between people.
pub const HOST: &[File] = &[file!("host.html", HTML, "/"), file!("host.js", SCRIPT)];

/// Those that both need.
pub const SHARED: &[File] = &[
    file!("app.css", "text/css; charset=utf-8"),
    file!("icon.svg", "image/svg+xml"),
    file!("text/es.json", JSON),
    file!("text/ja.json", JSON),
    file!("text/ko.json", JSON),
    file!("text/ru.json", JSON),
    file!("text/vi.json", JSON),
    file!("text/zh.json", JSON),
];

/// Even a comment or a name that got into a page as markup could run nothing and send nothing.
pub const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; \
                          connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";
