import Gomoku.Rules
/-! # First consequences of the rules -/
namespace Gomoku

instance (r : Rules) (p : Point) : Decidable (r.Contains p) := by
  unfold Rules.Contains; infer_instance

@[simp] theorem Player.other_ne (c : Player) : c.other ≠ c := by cases c <;> decide
@[simp] theorem Player.ne_other (c : Player) : c ≠ c.other := by cases c <;> decide
@[simp] theorem Player.other_other (c : Player) : c.other.other = c := by cases c <;> rfl
theorem Player.eq_or_other (c d : Player) : d = c ∨ d = c.other := by
  cases c <;> cases d <;> decide

variable {r : Rules} {b : Board} {c mover : Player}

theorem Ongoing.of {p} (own : ¬ HasRow r b c) (foe : ¬ HasRow r b c.other) (free : Free r b p) :
    Ongoing r b :=
  ⟨fun d => by rcases c.eq_or_other d with rfl | rfl <;> assumption, p, free⟩

theorem CanWin.no_row (h : CanWin r c b mover) : ¬ HasRow r b c.other := by
  cases h with
  | won _ h => exact h
  | move _ h | reply h => exact h.1 _

theorem CanWin.row_or_ongoing (h : CanWin r c b mover) : HasRow r b c ∨ Ongoing r b := by
  cases h with
  | won h => exact .inl h
  | move _ h | reply h => exact .inr h

/-- The players cannot both force a win. -/
theorem CanWin.exclusive (h : CanWin r c b mover) : ¬ CanWin r c.other b mover := by
  suffices ∀ m, CanWin r c.other b m → m ≠ mover from fun h => this _ h rfl
  induction h with
  | won row => exact fun _ h => absurd row (by simpa using h.no_row)
  | move p ongoing free _ ih =>
    intro _ h
    cases h with
    | won row => exact absurd row (ongoing.1 _)
    | move => simp
    | reply _ all => exact absurd rfl (ih c.other (by simpa using all p free))
  | reply ongoing _ ih =>
    intro _ h
    cases h with
    | won row => exact absurd row (ongoing.1 _)
    | move p _ free next => exact absurd rfl (ih p free c (by simpa using next))
    | reply => simp

end Gomoku
