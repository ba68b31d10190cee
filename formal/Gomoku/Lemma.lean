import Gomoku.Won
/-!
# The lemma of relevance zones

A zone here gives each cell one budget: 0 on the zone's points, and elsewhere the least budget of
the windows through the cell. The defender's extra stones are the replies that pass branches stand
for, the innermost first.
-/
namespace Gomoku

/-- Each extra stone lies where the budget is greater than the number of stones before it. -/
def Fits (budget : Nat → Nat) (extra : List Nat) : Prop :=
  ∀ j (h : j < extra.length), j < budget extra[j]

def Grid.add (g : Grid) (extra : List Nat) : Grid :=
  fun i => if g i = .empty ∧ i ∈ extra then .foe else g i

/-- The extra stones do not spoil the win, unless they make a row already. -/
def Survives (r : Rules) (g : Grid) (proverMoves : Bool) (extra : List Nat) : Prop :=
  ¬ (g.add extra).Row r .foe → Won r (g.add extra) proverMoves

/-- The defender might yet fill it. -/
@[inline] def Window.live (w : Window) (g : Grid) : Bool :=
  w.cells.all (g · ≠ .own) && w.ends.all (g · ≠ .foe)

@[inline] def Window.empties (w : Window) (g : Grid) : List Nat := w.cells.filter (g · = .empty)

variable {r : Rules} {g : Grid} {w : Window} {budget : Nat → Nat} {extra : List Nat} {i : Nat}
  {turn : Bool}

theorem Window.live_iff : w.live g ↔ (∀ i ∈ w.cells, g i ≠ .own) ∧ ∀ i ∈ w.ends, g i ≠ .foe := by
  simp [live]

@[simp] theorem Grid.add_nil : g.add [] = g := by funext i; simp [add]

theorem Fits.mono {more : Nat → Nat} (h : Fits budget extra) (le : ∀ i, budget i ≤ more i) :
    Fits more extra := fun j hj => Nat.lt_of_lt_of_le (h j hj) (le _)

theorem Fits.not_mem (h : Fits budget extra) (spent : budget i = 0) : i ∉ extra := fun mem => by
  obtain ⟨j, hj, rfl⟩ := List.getElem_of_mem mem
  have := h j hj; omega

/-- A covered reply fits a pass branch, along with whatever fits budgets of one less. -/
theorem Fits.cons (h : Fits (budget · - 1) extra) (covered : 0 < budget i) :
    Fits budget (i :: extra)
  | 0, _ => covered
  | j + 1, hj => Nat.add_lt_of_lt_sub (h j (Nat.lt_of_succ_lt_succ hj))

/-- Stones that fit cannot fill a window whose cells' budgets are below what it lacks. -/
theorem Fits.not_filled (fits : Fits budget extra) (nodup : w.cells.Nodup) {lack : Nat}
    (some : 0 < (w.empties g).length ∨ 0 < lack) (lacks : w.live g → lack ≤ (w.empties g).length)
    (capped : lack ≤ extra.length → ∀ i ∈ w.cells, budget i ≤ lack - 1) :
    ¬ w.filled (g.add extra) .foe := by
  rw [Window.filled_iff]
  intro ⟨cells, ends⟩
  simp only [Grid.add] at cells ends
  have lacks := lacks (Window.live_iff.2 (by grind))
  have distinct : (w.empties g).Nodup := nodup.filter _
  have added : ∀ i ∈ w.empties g, i ∈ w.cells ∧ i ∈ extra := by
    simp only [Window.empties, List.mem_filter]; grind
  have capped := capped (Nat.le_trans lacks (distinct.length_le_of_subset fun i h => (added i h).2))
  have early : w.empties g ⊆ extra.take (lack - 1) := fun i h => by
    obtain ⟨j, hj, rfl⟩ := List.getElem_of_mem (added i h).2
    have := fits j hj
    have := capped _ (added _ h).1
    exact List.mem_take_iff_getElem.2 ⟨j, by omega, rfl⟩
  have := distinct.length_le_of_subset early
  rw [List.length_take] at this; omega

/-- A new row of the defender's runs through the new stone. -/
theorem Grid.no_row_put (before : ¬ g.Row r .foe)
    (through : ∀ w ∈ r.windows, i ∈ w.cells → ¬ w.filled (g.put i .foe) .foe) :
    ¬ (g.put i .foe).Row r .foe := fun ⟨w, mem, filled⟩ => by
  refine before ⟨w, mem, ?_⟩
  have := fun h => through w mem h filled
  simp only [Window.filled_iff, put] at filled ⊢; grind

theorem Grid.add_put_foe : (g.put i .foe).add extra = (g.add extra).put i .foe := by
  funext j; simp only [add, put]; grind

theorem Grid.add_cons (empty : g i = .empty) : g.add (i :: extra) = (g.add extra).put i .foe := by
  funext j; simp only [add, put]; grind

variable (positive : 0 < r.length)
include positive

theorem Survives.of_row (row : g.Row r .own) : Survives r g turn extra :=
  have ⟨w, mem, filled⟩ := row
  Won.of_row positive ⟨w, mem, by simp only [Window.filled_iff, Grid.add] at filled ⊢; grind⟩

theorem Survives.of_move (on : i < r.area) (empty : g i = .empty) (spared : i ∉ extra)
    (next : Survives r (g.put i .own) false extra) : Survives r g true extra := fun foe => by
  have swap : (g.put i .own).add extra = (g.add extra).put i .own := by
    funext j; simp only [Grid.add, Grid.put]; grind
  have still : g.add extra i = .empty := by simp [Grid.add, spared, empty]
  rw [Survives, swap] at next
  refine .of_move positive foe on still (next fun ⟨w, mem, filled⟩ => foe ⟨w, mem, ?_⟩)
  simp only [Window.filled_iff, Grid.put] at filled ⊢; grind

/-- The reply on this cell, played after the extra stones, loses. -/
def Answered (r : Rules) (g : Grid) (i : Nat) (extra : List Nat) : Prop :=
  i < r.area → g i = .empty → ¬ (g.add extra).Row r .foe → Won r ((g.add extra).put i .foe) true

/-- The game is not drawn for want of an empty cell. -/
def Undrawn (r : Rules) (g : Grid) (extra : List Nat) : Prop :=
  ¬ (g.add extra).Row r .foe → (g.add extra).Row r .own ∨ ∃ i < r.area, g.add extra i = .empty

theorem Survives.undrawn (h : Survives r g turn extra) : Undrawn r g extra :=
  fun foe => (h foe).row_or_empty positive

theorem Survives.of_replies (undrawn : Undrawn r g extra) (all : ∀ i, Answered r g i extra) :
    Survives r g false extra := fun foe =>
  .of_replies positive foe (undrawn foe) fun i on empty =>
    all i on (by simp only [Grid.add] at empty; grind) foe

theorem Survives.turn_iff {turned : Grid} {symmetry}
    (h : ∀ i < r.area, turned i = g (r.turnCell symmetry i)) :
    Survives r turned turn [] ↔ Survives r g turn [] := by
  simp only [Survives, Grid.add_nil, Grid.row_turn_iff positive h, Won.turn_iff h]

end Gomoku
