/-! # Functions that are computed ahead -/
namespace Gomoku

/-- The first values of `f`. Proofs see only `f`. -/
structure Table {α : Type} (f : Nat → α) where
  values : Array α
  correct : ∀ i (h : i < values.size), values[i] = f i

variable {α : Type} {f : Nat → α}

def Table.of (size : Nat) : Table f := ⟨((List.range size).map f).toArray, by simp⟩

@[macro_inline] def Table.get (t : Table f) (i : Nat) : α :=
  if h : i < t.values.size then t.values[i] else f i

@[simp] theorem Table.get_eq (t : Table f) (i : Nat) : t.get i = f i := by
  unfold get; split <;> simp [t.correct]

end Gomoku
