import Gomoku.Grid
/-! # Windows: the places for a row -/
namespace Gomoku

structure Window where
  cells : List Nat
  /-- The cells just past it that would make an overline. There are none if overlines win. -/
  ends : List Nat

def Rules.window (r : Rules) (p d : Point) : Window where
  cells := (List.range r.length).map fun i : Nat => r.cell (step p d i)
  ends := ([step p d (-1), step p d r.length].filter fun q => r.exact ∧ r.Contains q).map r.cell

def Rules.windows (r : Rules) : List Window :=
  directions.flatMap fun d =>
    (((List.range r.area).map r.point).filter fun p =>
      (List.range r.length).all fun i : Nat => r.Contains (step p d i)).map (r.window · d)

@[inline] def Window.filled (w : Window) (g : Grid) (s : Stone) : Bool :=
  w.cells.all (g · = s) && w.ends.all (g · ≠ s)

def Grid.Row (g : Grid) (r : Rules) (s : Stone) : Prop := ∃ w ∈ r.windows, w.filled g s

variable {r : Rules} {w : Window} {g : Grid} {s : Stone} {c d : Player}

theorem Window.filled_iff : w.filled g s ↔ (∀ i ∈ w.cells, g i = s) ∧ ∀ i ∈ w.ends, g i ≠ s := by
  simp [filled]

theorem mem_windows (positive : 0 < r.length) : w ∈ r.windows ↔
    ∃ p, ∃ d ∈ directions,
      (∀ i < r.length, r.Contains (step p d (i : Nat))) ∧ r.window p d = w := by
  simp only [Rules.windows, List.mem_flatMap, List.mem_map, List.mem_filter, List.mem_range,
    List.all_eq_true, decide_eq_true_eq]
  refine ⟨fun ⟨d, hd, p, ⟨_, on⟩, h⟩ => ⟨p, d, hd, on, h⟩, fun ⟨p, d, hd, on, h⟩ => ?_⟩
  have start : r.Contains p := by simpa [step] using on 0 positive
  exact ⟨d, hd, p, ⟨⟨_, cell_lt start, point_cell start⟩, on⟩, h⟩

theorem cells_nodup (positive : 0 < r.length) (h : w ∈ r.windows) : w.cells.Nodup := by
  obtain ⟨p, d, hd, on, rfl⟩ := (mem_windows positive).1 h
  refine List.pairwise_map.2 (List.nodup_range.imp_of_mem fun {i j} hi hj ne same => ne ?_)
  have := cell_inj (on i (List.mem_range.1 hi)) (on j (List.mem_range.1 hj)) same
  simp only [directions, List.mem_cons, List.not_mem_nil, or_false] at hd
  rcases hd with rfl | rfl | rfl | rfl <;> simp only [step, Prod.mk.injEq] at this <;> omega

theorem rowAt_iff {p e} (hs : s.colour c = some d) : RowAt r (g.board r c) d p e ↔
    (∀ i < r.length, r.Contains (step p e (i : Nat))) ∧ (r.window p e).filled g s := by
  simp only [RowAt, ne_eq, Grid.board_eq_some hs, Window.filled, Rules.window, List.all_map,
    List.all_filter, List.all_cons, List.all_nil, Bool.and_eq_true, List.all_eq_true,
    List.mem_range, Function.comp]
  grind

theorem hasRow_iff (positive : 0 < r.length) (hs : s.colour c = some d) :
    HasRow r (g.board r c) d ↔ g.Row r s := by
  simp only [HasRow, Grid.Row, rowAt_iff hs, mem_windows positive]
  exact ⟨fun ⟨p, e, he, on, h⟩ => ⟨_, ⟨p, e, he, on, rfl⟩, h⟩,
    fun ⟨_, ⟨p, e, he, on, eq⟩, h⟩ => ⟨p, e, he, on, eq ▸ h⟩⟩

end Gomoku
