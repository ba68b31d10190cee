//! "Invite a friend", on loopback.

use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::path::{Path, PathBuf};

use narabe_server::{Server, Settings};
use serde_json::{Value, json};
use tokio_tungstenite::tungstenite;

fn server(folder: &Path) -> Server {
    let host = Ipv4Addr::LOCALHOST.into();
    let library = folder.join("library.db");
    Server::bind(Settings { engines: vec![], host, port: 0, invite_host: Some(host), library })
        .unwrap()
}

fn call(link: &str, name: &str, with: Value) -> Value {
    let stream = TcpStream::connect(link.trim_start_matches("http://").trim_end_matches('/'));
    let url = format!("{}socket", link.replacen("http", "ws", 1));
    let (mut socket, _) = tungstenite::client(url, stream.unwrap()).unwrap();
    socket.send(json!({ "id": 1, "call": name, "with": with }).to_string().into()).unwrap();
    serde_json::from_str(socket.read().unwrap().to_text().unwrap()).unwrap()
}

fn port_file(folder: &Path) -> PathBuf {
    folder.join("library.db.host/port")
}

#[test]
fn an_invitation_starts_one_host_that_has_none_of_the_librarys_calls() {
    let folder = tempfile::tempdir().unwrap();
    let server = server(folder.path());
    let app = server.link();
    assert_eq!(server.resume_invitations(), None);
    std::thread::spawn(|| server.run());
    let invitation = call(&app, "invite", Value::Null);
    assert_eq!(call(&app, "invite", Value::Null), invitation);
    let host = invitation["reply"]["link"].as_str().unwrap();
    assert_ne!(host, app);
    let port = std::fs::read_to_string(port_file(folder.path())).unwrap();
    assert_eq!(host, format!("http://127.0.0.1:{port}/"));
    assert_eq!(call(&app, "gameUnderWay", Value::Null).get("reply"), Some(&Value::Null));
    for name in ["gameUnderWay", "invite"] {
        assert_eq!(call(host, name, Value::Null)["problem"]["code"], "bad-input");
    }
}

#[test]
fn a_game_under_way_goes_on_at_its_port_when_the_app_starts_again() {
    let folder = tempfile::tempdir().unwrap();
    let data = folder.path().join("library.db.host");
    let settings = narabe_host::Settings::new((Ipv4Addr::LOCALHOST, 0).into(), data);
    let earlier = narabe_host::Host::start(settings).unwrap();
    let link = format!("http://{}/", earlier.address());
    let terms = json!({ "rules": "standard", "size": "", "opening": "none" });
    let created = call(&link, "createGame", json!({ "terms": terms, "name": "one" }));
    let game = json!({ "game": created["reply"]["game"], "name": "two" });
    call(&link, "joinGame", game.clone());
    drop(earlier);
    // Below the ports that the system hands out, which any other program might be given meanwhile.
    let is_free = |&port: &u16| TcpListener::bind((Ipv4Addr::LOCALHOST, port)).is_ok();
    let port = (20_000..30_000).find(is_free).unwrap();
    std::fs::write(port_file(folder.path()), port.to_string()).unwrap();
    let again = server(folder.path());
    let link = again.resume_invitations().unwrap();
    assert_eq!(link, format!("http://127.0.0.1:{port}/"));
    assert!(call(&link, "sgf", game)["reply"]["text"].as_str().unwrap().contains("[two]"));
}
