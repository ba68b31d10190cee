import Gomoku.Window
/-! # The rules again, for cells and windows -/
namespace Gomoku

/-- The prover can force a win, whichever colour that is. -/
def Won (r : Rules) (g : Grid) (proverMoves : Bool) : Prop :=
  ∀ c, CanWin r c (g.board r c) (if proverMoves then c else c.other)

variable {r : Rules} {g : Grid} {i : Nat} {turn : Bool}

theorem Won.turn_iff {turned : Grid} {symmetry}
    (h : ∀ i < r.area, turned i = g (r.turnCell symmetry i)) :
    Won r turned turn ↔ Won r g turn := by
  simp only [Won, Grid.board_turn h, canWin_turn]

variable (positive : 0 < r.length)
include positive

theorem Grid.row_turn_iff {turned : Grid} {symmetry}
    (h : ∀ i < r.area, turned i = g (r.turnCell symmetry i)) :
    turned.Row r .foe ↔ g.Row r .foe := by
  simp only [← hasRow_iff positive (s := .foe) (c := .black) rfl, Grid.board_turn h, hasRow_turn]

theorem Won.of_row (own : g.Row r .own) (foe : ¬ g.Row r .foe) : Won r g turn :=
  fun _ => .won ((hasRow_iff positive rfl).2 own) (mt (hasRow_iff positive rfl).1 foe)

theorem Won.row_or_empty (h : Won r g turn) : g.Row r .own ∨ ∃ i < r.area, g i = .empty :=
  (h .black).row_or_ongoing.imp (hasRow_iff positive rfl).1 fun ⟨_, _, free⟩ =>
    ⟨_, cell_lt free.1, (Grid.free_iff.1 free).2⟩

private theorem ongoing {c} (own : ¬ g.Row r .own) (foe : ¬ g.Row r .foe) (on : i < r.area)
    (empty : g i = .empty) : Ongoing r (g.board r c) :=
  .of (c := c) (mt (hasRow_iff positive rfl).1 own) (mt (hasRow_iff positive rfl).1 foe)
    (Grid.free_iff.2 ⟨contains_point on, cell_point.symm ▸ empty⟩)

theorem Won.of_move (foe : ¬ g.Row r .foe) (on : i < r.area) (empty : g i = .empty)
    (next : Won r (g.put i .own) false) : Won r g true := by
  by_cases own : g.Row r .own
  · exact .of_row positive own foe
  refine fun c => .move (r.point i) (ongoing positive own foe on empty)
    (Grid.free_iff.2 ⟨contains_point on, cell_point.symm ▸ empty⟩) ?_
  rw [← Grid.board_put (s := .own) (contains_point on) rfl, cell_point]
  exact next c

theorem Won.of_replies (foe : ¬ g.Row r .foe) (room : g.Row r .own ∨ ∃ i < r.area, g i = .empty)
    (next : ∀ i < r.area, g i = .empty → Won r (g.put i .foe) true) : Won r g false := by
  by_cases own : g.Row r .own
  · exact .of_row positive own foe
  obtain ⟨i, on, empty⟩ := room.resolve_left own
  refine fun c => .reply (ongoing positive own foe on empty) fun p free => ?_
  rw [← Grid.board_put (s := .foe) free.1 rfl]
  exact next _ (cell_lt free.1) (Grid.free_iff.1 free).2 c

end Gomoku
