import Gomoku.Layout
import Gomoku.Lemma
/-! # The checker's board -/
namespace Gomoku

/-- An empty cell has the greatest code, so that a stone lowers it. -/
@[inline] def Stone.code : Stone → Nat
  | empty => 2
  | own => 1
  | foe => 0

@[inline] def Bytes.grid (b : Bytes) : Grid :=
  fun i => if b.get i = 0 then .foe else if b.get i = 1 then .own else .empty

variable {r : Rules} {l : Layout r} {g : Grid} {i : Nat}

theorem Bytes.grid_lower {b : Bytes} {s : Stone} (empty : b.grid i = .empty) :
    (b.lower i s.code).grid = b.grid.put i s := by
  funext j
  cases s <;> simp only [grid, get_lower, Grid.put, Stone.code] at * <;> grind

@[inline] def Layout.pack (l : Layout r) (g : Grid) : Bytes :=
  l.full.meet (fun i => (g i).code) r.area

theorem Layout.grid_pack (on : i < r.area) : (l.pack g).grid i = g i := by
  simp only [Bytes.grid, pack, Bytes.get_meet, l.full_eq, Bytes.get_full, if_pos on]
  cases g i <;> rfl

structure Position where
  stones : Bytes
  /-- For each live window, the stones that the defender lacks. A dead one has a large number. -/
  lacks : Bytes

namespace Position

@[inline] def grid (p : Position) : Grid := p.stones.grid

/-- Soundness needs only that `lacks` never says too much. -/
def Valid (r : Rules) (p : Position) : Prop :=
  ∀ n < r.windows.length, (r.nth n).live p.grid → p.lacks.get n ≤ ((r.nth n).empties p.grid).length

def of (l : Layout r) (stones : Bytes) : Position where
  stones
  lacks := (Bytes.full l.count).meet (n := l.count) fun n =>
    let w := l.windows.get n
    if w.live stones.grid then (w.empties stones.grid).length else 255

def kill (lacks : Bytes) (windows : List Nat) : Bytes := windows.foldl (·.set · 255) lacks

def advance (lacks : Bytes) (windows : List Nat) : Bytes :=
  windows.foldl (fun lacks n => lacks.lower n (lacks.get n - 1)) lacks

def putOwn (l : Layout r) (p : Position) (i : Nat) : Position :=
  ⟨p.stones.lower i Stone.own.code, kill p.lacks (l.through.get i)⟩

def putFoe (l : Layout r) (p : Position) (i : Nat) : Position :=
  ⟨p.stones.lower i Stone.foe.code, kill (advance p.lacks (l.through.get i)) (l.beside.get i)⟩

/-- Whether the prover has a row through a cell. -/
def winsAt (l : Layout r) (p : Position) (i : Nat) : Bool :=
  (l.through.get i).any fun n => (l.windows.get n).filled p.grid .own

variable {p : Position}

theorem row_of_winsAt (h : p.winsAt l i) : p.grid.Row r .own := by
  simp only [winsAt, Table.get_eq, List.any_eq_true, mem_numbersWith] at h
  obtain ⟨n, ⟨lt, _⟩, filled⟩ := h
  exact ⟨_, mem_windows_nth.2 ⟨n, lt, rfl⟩, filled⟩

theorem grid_putOwn (empty : p.grid i = .empty) : (p.putOwn l i).grid = p.grid.put i .own :=
  Bytes.grid_lower empty

theorem grid_putFoe (empty : p.grid i = .empty) : (p.putFoe l i).grid = p.grid.put i .foe :=
  Bytes.grid_lower empty

private theorem get_kill {lacks windows n} (h : n ∉ windows) :
    (kill lacks windows).get n = lacks.get n := by
  induction windows generalizing lacks with
  | nil => rfl
  | cons m windows ih =>
    rw [List.mem_cons, not_or] at h
    exact (ih h.2).trans (Bytes.get_set_ne h.1)

private theorem get_advance {lacks windows n} :
    (advance lacks windows).get n ≤ lacks.get n - windows.count n := by
  induction windows generalizing lacks with
  | nil => exact Nat.le_refl _
  | cons m windows ih => exact Nat.le_trans ih (by clear ih; rw [Bytes.get_lower]; grind)

private theorem empties_put {w : Window} {s} :
    (w.empties g).length ≤ (w.empties (g.put i s)).length + w.cells.count i := by
  simp only [Window.empties, Grid.put]
  induction w.cells <;> grind

theorem valid_of {stones} : (of l stones).Valid r := fun n lt live => by
  simp only [of, grid, Bytes.get_meet, l.count_eq, Table.get_eq] at live ⊢
  simp only [lt, live, if_true]; omega

theorem Valid.putOwn (valid : p.Valid r) (empty : p.grid i = .empty) : (p.putOwn l i).Valid r := by
  intro n lt live
  rw [grid_putOwn empty] at live ⊢
  simp only [Window.live_iff, Grid.put] at live
  have outside : i ∉ (r.nth n).cells := by grind
  have := valid n lt (Window.live_iff.2 (by grind))
  have := @empties_put p.grid i (r.nth n) .own
  rw [List.count_eq_zero.2 outside] at this
  rw [Position.putOwn, get_kill (by simp [mem_numbersWith, outside])]; omega

theorem Valid.putFoe (positive : 0 < r.length) (valid : p.Valid r) (empty : p.grid i = .empty) :
    (p.putFoe l i).Valid r := by
  intro n lt live
  rw [grid_putFoe empty] at live ⊢
  simp only [Window.live_iff, Grid.put] at live
  have apart : i ∉ (r.nth n).ends := by grind
  have := valid n lt (Window.live_iff.2 (by grind))
  have := @empties_put p.grid i (r.nth n) .foe
  have := @get_advance p.lacks (l.through.get i) n
  have : (r.nth n).cells.count i ≤ (l.through.get i).count n := by
    rw [(cells_nodup positive (mem_windows_nth.2 ⟨n, lt, rfl⟩)).count]
    split <;> simp [mem_numbersWith, *]
  rw [Position.putFoe, get_kill (by simp [mem_numbersWith, apart])]; omega

end Position
end Gomoku
