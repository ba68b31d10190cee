import Gomoku.Soundness
/-! # Small games that the kernel settles alone, to show that the definitions mean what they say -/
namespace Gomoku

private def win (cell : Nat) : Strategy := .attack cell .stop

/-- Two threats: each pass branch covers the reply that spoils the other. -/
private def fork (a b : Nat) : Strategy := .defend 0 false [] [win a, win b] .stop

/-- One threat, and what follows its block. -/
private def threat (cell : Nat) (next : Strategy) : Strategy :=
  .defend 0 false [(cell, next)] [win cell] .stop

/-- Three in a row on a board 4 wide and 3 high. -/
theorem first_player_wins_4_3_3 : FirstPlayerWins (mnk 4 3 3) :=
  first_player_wins (settings := {}) (strategy := .attack 5 <| .defend 0 false
    [(4, .attack 6 (threat 7 (.attack 1 (fork 9 11)))),
      (7, .attack 6 (threat 4 (.attack 1 (fork 9 11)))),
      (6, .attack 0 (threat 10 (.attack 2 (fork 1 8))))]
    [.attack 6 (fork 4 7)] .stop) (by decide +kernel)

/-- Tic-tac-toe after `a1 b1 b2 c3 a2`: Black has two threats, and White is to move. -/
def forked (winner : Player) : Claim :=
  ⟨mnk 3 3 3, [(0, 0), (1, 1), (0, 1)], [(1, 0), (2, 2)], .white, winner⟩

theorem lost_is_not_won : ¬ (forked .white).Holds :=
  CanWin.exclusive (c := .black) <|
    check_sound (settings := {}) (c := forked .black) (strategy := fork 5 6) (by decide +kernel)

/-- `X X X . X X` on a board of one line, with Black to move. -/
def gap (r : Rules) : Claim := ⟨r, [(0, 0), (1, 0), (2, 0), (4, 0), (5, 0)], [], .black, .black⟩

theorem overline_wins_freestyle : (gap (freestyle 6 1)).Holds :=
  check_sound (settings := {}) (strategy := win 3) (by decide +kernel)

/-- The only move fills the board and makes no row, and a draw is not a win. -/
theorem overline_draws_standard : ¬ (gap (standard 6 1)).Holds := by
  let c := gap (standard 6 1)
  have board : c.grid.board c.rules .black = c.board := c.board_eq (fun _ _ => rfl) (by decide)
  have noRow (g : Grid) (h : c.rules.windows.any (·.filled g .own) = false) :
      ¬ HasRow c.rules (g.board c.rules .black) .black :=
    fun row => Bool.eq_false_iff.1 h (List.any_eq_true.2 ((hasRow_iff (by decide) rfl).1 row))
  suffices ∀ mover, CanWin c.rules .black (c.grid.board c.rules .black) mover → mover ≠ .black from
    fun h => this _ (board ▸ h) rfl
  intro _ h
  cases h with
  | won row => exact absurd row (noRow _ (by decide +kernel))
  | reply => decide
  | move p _ free next =>
    obtain ⟨on, empty⟩ := Grid.free_iff.1 free
    have only : ∀ i < c.rules.area, c.grid i = .empty → i = 3 := by decide +kernel
    have full : ∀ i < c.rules.area, c.grid.put 3 .own i ≠ .empty := by decide +kernel
    rw [← Grid.board_put (s := .own) on rfl, only _ (cell_lt on) empty] at next
    obtain row | ⟨-, _, free⟩ := next.row_or_ongoing
    · exact absurd row (noRow _ (by decide +kernel))
    · exact absurd (Grid.free_iff.1 free).2 (full _ (cell_lt free.1))

end Gomoku
