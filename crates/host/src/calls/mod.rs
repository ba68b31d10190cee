//! The list of calls. `web/src/host/api.ts` is made from it: see the test below.

mod act;
mod clubs;
mod games;
mod look;
mod players;
mod watch;

use narabe_view::{Answer, Code, Problem};
use serde::Serialize;
use serde::de::DeserializeOwned;
use ts_rs::TS;

use crate::audience::Topic;
use crate::context::Context;
use crate::secret::Secret;

/// Work for the referee, which gives the reply as JSON.
pub(crate) type Job = Box<dyn FnOnce(&mut Context) -> Answer<String> + Send>;

/// A call, by where it runs and which limit it counts against.
pub(crate) enum Task {
    Echo,
    /// It needs no database, and is told whether a site is served.
    Draw(Box<dyn FnOnce(bool) -> Answer<String> + Send>),
    Read(Job),
    Change(Job),
    Watch(Topic, Option<Secret>),
}

/// What the page asks.
trait Call: DeserializeOwned + TS + Send + 'static {
    type Reply: TS + 'static;
    type Update: TS + 'static;

    fn task(self) -> Task;
}

/// A call that may change the database.
trait Change: DeserializeOwned + TS + Send + 'static {
    type Reply: Serialize + TS + 'static;

    fn run(self, context: &mut Context) -> Answer<Self::Reply>;
}

impl<T: Change> Call for T {
    type Reply = <T as Change>::Reply;
    type Update = ();

    fn task(self) -> Task {
        Task::Change(Box::new(|context| write(self.run(context)?)))
    }
}

fn write(reply: impl Serialize) -> Answer<String> {
    serde_json::to_string(&reply).map_err(Problem::failed)
}

fn not_now(message: &str) -> Problem {
    Problem::new(Code::NotNow, message)
}

pub(crate) fn fault() -> Problem {
    Problem::failed("a fault in narabe")
}

/// For a problem that several must hear of.
pub(crate) fn copy(problem: &Problem) -> Problem {
    serde_json::to_value(problem).and_then(serde_json::from_value).unwrap_or_else(|_| fault())
}

macro_rules! api {
    ($($name:literal: $Call:ty,)*) => {
        pub(crate) fn read(name: &str, with: &str) -> Answer<Task> {
            match name {
                $($name => serde_json::from_str(with).map(<$Call>::task).map_err(Problem::bad_input),)*
                _ => Err(Problem::bad_input(format_args!("there is no call {name:?}"))),
            }
        }

        #[cfg(test)]
        fn declare_calls(types: &mut narabe_view::typescript::Types) -> String {
            [$(types.call::<$Call, <$Call as Call>::Reply, <$Call as Call>::Update>($name)),*].concat()
        }
    };
}

api! {
    "ping": look::Ping,
    "catalogue": look::GetCatalogue,
    "look": look::Look,
    "createGame": games::CreateGame,
    "joinGame": games::JoinGame,
    "watchGame": watch::WatchGame,
    "act": act::Act,
    "sgf": games::GetSgf,
    "moveSeat": players::MoveSeat,
    "claimSeat": players::ClaimSeat,
    "createClub": clubs::CreateClub,
    "joinClub": clubs::JoinClub,
    "watchClub": watch::WatchClub,
    "organise": clubs::Organise,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pages_types_are_those_of_the_host() {
        let mut types = narabe_view::typescript::Types::default();
        let calls = declare_calls(&mut types);
        types.add::<Problem>();
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../web/src/host/api.ts");
        types.assert_in_file(&format!("export type Calls = {{\n{calls}}};\n"), path);
    }
}
