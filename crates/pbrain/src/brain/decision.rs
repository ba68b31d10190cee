//! Acting in a whole `Game`: a turn at any level, or the steps of an opening protocol.

use narabe_engine::{Control, Decision, Level, Limits};
use narabe_protocol::Reply;
use narabe_rules::{Action, Game, Opening, Point, RuleSet, Status, write_actions};

use super::{Answer, Brain};
use crate::display;
use crate::inbox::Activity;

impl Brain {
    /// `GAME`.
    pub(super) fn start_named(&mut self, rules: RuleSet, opening: Opening) -> Answer {
        Game::with_opening(rules, opening).map_err(|cause| cause.to_string())?;
        self.named_game = Some((rules, opening));
        self.new_game(&rules);
        Ok(Some(Reply::Ok))
    }

    /// `POSITION`.
    pub(super) fn act(&mut self, position: &str) -> Answer {
        let (rules, opening) = self.named_game.ok_or("there is no game yet: send GAME first")?;
        let game = Game::parse_with_opening(rules, opening, position);
        let actions = self.decide(&game.map_err(|cause| cause.to_string())?)?;
        Ok(actions.map(|actions| Reply::Actions(write_actions(actions))))
    }

    pub(super) fn new_game(&mut self, rules: &RuleSet) {
        self.settings.start_game();
        self.engine.clear();
        self.engine.prepare(rules);
    }

    /// The engine's actions; none if `END` came meanwhile.
    pub(super) fn decide(&mut self, game: &Game) -> Result<Option<Vec<Action>>, String> {
        self.apply_settings(game.rules(), self.level)?;
        let limits = self.limits(1);
        let seed = self.next_seed();
        let own = self.book.as_mut().and_then(|book| book.book_move(game));
        let chosen = own.or_else(|| narabe_book::proposal(game, seed)).inspect(display::show_book);
        let mut actions = chosen.map_or(vec![], |chosen| chosen.actions);
        let mut rest = game.clone();
        actions
            .iter()
            .try_for_each(|&action| rest.play(action))
            .map_err(|cause| cause.to_string())?;
        // A book may end within a turn.
        if actions.is_empty() || rest.status() == Status::Ongoing && rest.actor() == game.actor() {
            actions.extend(match self.level {
                Level::FULL => self.decide_at_full_strength(&rest, &limits)?,
                _ => self.decide_at_level(&rest, &limits)?,
            });
        }
        self.settings.spend(self.asked_at.elapsed());
        Ok((!self.inbox.has_ended()).then_some(actions))
    }

    fn decide_at_full_strength(
        &mut self,
        game: &Game,
        limits: &Limits,
    ) -> Result<Vec<Action>, String> {
        let seed = self.next_seed();
        let elapsed = &|| self.asked_at.elapsed();
        let stop = self.inbox.start(Activity::Thinking);
        let control = Control { elapsed, stop, report: &mut |_| {} };
        let Decision { actions, continuation, score, depth, nodes, .. } =
            self.engine.decide(game, limits, control, seed).map_err(|cause| cause.to_string())?;
        if !self.inbox.has_ended() {
            let line = write_actions(actions.iter().copied().chain(continuation));
            display::show(depth, score, nodes, elapsed(), &line);
        }
        Ok(actions)
    }

    /// A level may give a turn stone by stone, and the protocols want it whole.
    pub(super) fn decide_at_level(
        &mut self,
        game: &Game,
        limits: &Limits,
    ) -> Result<Vec<Action>, String> {
        let mut game = game.clone();
        let mut actions = vec![];
        let actor = game.actor();
        let color = game.to_move();
        loop {
            let seed = self.next_seed();
            let elapsed = &|| self.asked_at.elapsed();
            let stop = self.inbox.start(Activity::Thinking);
            let control = Control { elapsed, stop, report: &mut |_| {} };
            let decided = self.engine.decide_at(self.level, &game, limits, control, seed);
            for action in decided.map_err(|cause| cause.to_string())? {
                game.play(action).map_err(|cause| cause.to_string())?;
                actions.push(action);
            }
            let is_mid_turn = game.status() == Status::Ongoing
                && !game.is_in_opening()
                && (game.actor(), game.to_move()) == (actor, color);
            if !is_mid_turn {
                return Ok(actions);
            }
        }
    }

    fn next_seed(&mut self) -> u64 {
        self.seed = self.seed.wrapping_add(1);
        self.seed
    }
}

pub(super) fn stones(actions: &[Action]) -> impl Iterator<Item = Point> {
    actions.iter().filter_map(|action| action.as_move()?.point())
}
