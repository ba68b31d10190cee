//! Which manager is at the other end. None names itself, so this follows from what it sends.

use narabe_protocol::{DatabaseCommand, Dialect, Request};

#[derive(Clone, Copy, Default)]
pub(crate) struct Manager {
    /// Only `yxshowinfo` puts rows first: scripts that send other extensions write `x,y`.
    pub(crate) dialect: Dialect,
    uses_extensions: bool,
    starts_with_two_sides: bool,
    is_fork: bool,
}

impl Manager {
    pub(crate) fn observe(&mut self, request: &Request) {
        self.uses_extensions |= request.is_yixin_extension();
        match request {
            Request::ShowInfo => self.dialect = Dialect::Yixin,
            Request::Start(_) => self.starts_with_two_sides = false,
            Request::YixinStart(_) => self.starts_with_two_sides = true,
            Request::Database(DatabaseCommand::QueryMoves { and_text: true }, _) => {
                self.is_fork = true
            }
            _ => {}
        }
    }

    /// Whether it is accreator's Yixin-Board. Until June 2025 Rapfi's fork also sent two sides
    /// with `START`, but it opens with a query of its own unless its database is off.
    pub(crate) fn is_original_board(self) -> bool {
        self.starts_with_two_sides && !self.is_fork
    }

    /// Whose numbers `INFO rule` has: Yixin's protocol has no continuous game, and 2 is renju.
    pub(crate) fn rule_dialect(self) -> Dialect {
        if self.uses_extensions { Dialect::Yixin } else { Dialect::Gomocup }
    }

    /// The nodes that 1 stands for in `INFO max_node`.
    pub(crate) fn node_unit(self) -> u64 {
        if self.is_original_board() { 1000 } else { 1 }
    }

    /// Whether it may be sent `INFO` lines, which the others would take for moves.
    pub(crate) fn reads_info_lines(self) -> bool {
        self.uses_extensions && !self.is_original_board()
    }
}
