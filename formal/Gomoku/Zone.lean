import Gomoku.Position
/-!
# Capping a zone's budgets

Under `depth` pass branches the defender has at most `depth` extra stones, so a window that lacks
more than that is left out.
-/
namespace Gomoku

/-- A budget for each cell. -/
abbrev Zone := Bytes

variable {r : Rules}

def lowerCells (cells : List Nat) (budget : Nat) (zone : Zone) : Zone :=
  cells.foldl (·.lower · budget) zone

@[inline] def capWindow (l : Layout r) (lacks : Bytes) (depth : Nat) (zone : Zone) (n : Nat) :
    Zone :=
  if lacks.get n ≤ depth then lowerCells (l.windows.get n).cells (lacks.get n - 1) zone else zone

def capThrough (l : Layout r) (p : Position) (depth i : Nat) (zone : Zone) : Zone :=
  (l.through.get i).foldl (capWindow l p.lacks depth) zone

def capBelow (l : Layout r) (lacks : Bytes) (depth : Nat) : Nat → Zone → Zone
  | 0, zone => zone
  | n + 1, zone => capBelow l lacks depth n (capWindow l lacks depth zone n)

/-- The zone with which a pass branch starts. -/
def capAll (l : Layout r) (p : Position) (depth : Nat) : Zone :=
  capBelow l p.lacks depth l.count l.full

variable {l : Layout r} {p : Position} {lacks : Bytes} {zone : Zone} {depth i n : Nat}
  {extra : List Nat}

private theorem capWindow_le (zone n) : capWindow l lacks depth zone n ≤ zone := by
  unfold capWindow; split
  · exact (Bytes.foldl_le (fun _ _ => Bytes.lower_le) _ _).1
  · exact Bytes.le_refl

theorem capThrough_le : capThrough l p depth i zone ≤ zone := (Bytes.foldl_le capWindow_le _ _).1

private theorem capBelow_eq :
    capBelow l lacks depth n zone =
      (List.range n).reverse.foldl (capWindow l lacks depth) zone := by
  induction n generalizing zone <;> simp [capBelow, List.range_succ, *]

variable (positive : 0 < r.length) (valid : p.Valid r) (few : extra.length ≤ depth)
include positive valid few

private theorem not_filled {windows : List Nat} (mem : n ∈ windows) (lt : n < r.windows.length)
    (fits : Fits (windows.foldl (capWindow l p.lacks depth) zone).get extra)
    (some : 0 < ((r.nth n).empties p.grid).length ∨ 0 < p.lacks.get n) :
    ¬ (r.nth n).filled (p.grid.add extra) .foe := by
  obtain ⟨before, -, le⟩ := (Bytes.foldl_le (capWindow_le (l := l)) windows zone).2 n mem
  refine (fits.mono le).not_filled (cells_nodup positive (mem_windows_nth.2 ⟨n, lt, rfl⟩)) some
    (valid n lt) fun near i hi => ?_
  rw [capWindow, if_pos (by omega), Table.get_eq]
  obtain ⟨_, -, le⟩ := (Bytes.foldl_le (fun _ _ => Bytes.lower_le) _ before).2 i hi
  exact Nat.le_trans (le i) (by rw [Bytes.get_lower, if_pos rfl]; exact Nat.min_le_right ..)

theorem capThrough_guards (fits : Fits (capThrough l p depth i zone).get extra)
    (unfilled : ∀ n ∈ l.through.get i, 0 < p.lacks.get n) :
    ∀ w ∈ r.windows, i ∈ w.cells → ¬ w.filled (p.grid.add extra) .foe := fun w mem through => by
  obtain ⟨n, lt, rfl⟩ := mem_windows_nth.1 mem
  have mem : n ∈ l.through.get i := by simp [mem_numbersWith, lt, through]
  exact not_filled positive valid few mem lt fits (.inr (unfilled n mem))

theorem capAll_guards (fits : Fits (capAll l p depth).get extra) (empty : p.grid i = .empty) :
    ∀ w ∈ r.windows, i ∈ w.cells → ¬ w.filled (p.grid.add extra) .foe := fun w mem through => by
  obtain ⟨n, lt, rfl⟩ := mem_windows_nth.1 mem
  rw [capAll, capBelow_eq] at fits
  exact not_filled positive valid few (by simp [l.count_eq, lt]) lt fits
    (.inl (List.length_pos_of_mem (List.mem_filter.2 ⟨through, decide_eq_true empty⟩)))

end Gomoku
