//! The search's numbers. Depths are in sixteenths of a ply; margins, promises and gaps are in
//! 256ths of a logit. A move's *gap* is how much less it promises than the position's best.

/// One ply of depth.
pub(crate) const PLY: i32 = 16;

#[derive(Clone, Copy)]
pub(crate) struct Tuning {
    /// The depth that a defence costs; other moves cost a ply, and a forced block nothing.
    pub(crate) defence_cost: i32,
    pub(crate) aspiration_window: i32,

    /// An estimate this far above beta, and so much more for each ply, is trusted.
    pub(crate) standing_margin: i32,
    pub(crate) standing_margin_per_ply: i32,
    /// The same below alpha.
    pub(crate) hopeless_margin: i32,
    pub(crate) hopeless_margin_per_ply: i32,
    /// A null move is tried when the estimate is this far above beta.
    pub(crate) null_move_margin: i32,
    pub(crate) null_move_reduction: i32,
    /// Taken off a node that should be good but has no move in the hash table.
    pub(crate) unguided_reduction: i32,

    /// What a killer, a counter-move and the greatest history add to a move's promise.
    pub(crate) killer_promise: i32,
    pub(crate) reply_promise: i32,
    pub(crate) history_promise: i32,
    pub(crate) history_bonus_per_ply: i32,

    /// Moves with a greater gap than this, and so much more for each ply, are pruned.
    pub(crate) gap_limit: i32,
    pub(crate) gap_limit_per_ply: i32,
    /// So are moves after this many, and so many more for each ply; both in sixteenths.
    pub(crate) move_limit: i32,
    pub(crate) move_limit_per_ply: i32,
    /// On a vast board, no more losing moves than this are tried.
    pub(crate) patience: i32,
    pub(crate) patience_per_ply_squared: i32,

    /// The reduction for each unit of log(depth) × log(move number), and for each logit of gap.
    pub(crate) late_reduction: i32,
    pub(crate) gap_reduction: i32,
    pub(crate) cut_node_reduction: i32,
    /// How much less is taken off on the principal variation, and off a defence.
    pub(crate) principal_relief: i32,
    pub(crate) defence_relief: i32,
}

pub(crate) const TUNING: Tuning = Tuning {
    defence_cost: 10,
    aspiration_window: 50,
    standing_margin: 30,
    standing_margin_per_ply: 70,
    hopeless_margin: 200,
    hopeless_margin_per_ply: 150,
    null_move_margin: 300,
    null_move_reduction: 48,
    unguided_reduction: 12,
    killer_promise: 150,
    reply_promise: 80,
    history_promise: 250,
    history_bonus_per_ply: 150,
    gap_limit: 450,
    gap_limit_per_ply: 130,
    move_limit: 48,
    move_limit_per_ply: 32,
    patience: 10,
    patience_per_ply_squared: 3,
    late_reduction: 6,
    gap_reduction: 7,
    cut_node_reduction: 10,
    principal_relief: 10,
    defence_relief: 6,
};
