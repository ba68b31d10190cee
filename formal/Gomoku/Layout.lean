import Gomoku.Bytes
import Gomoku.Table
import Gomoku.Window
/-! # The tables of a board -/
namespace Gomoku

def Rules.nth (r : Rules) (n : Nat) : Window := r.windows.getD n ⟨[], []⟩

/-- The numbers of the windows that have a cell in this part of theirs. -/
def numbersWith (windows : List Window) (part : Window → List Nat) (i : Nat) : List Nat :=
  (windows.zipIdx.filter fun (w, _) => i ∈ part w).map (·.2)

/-- A cell that is off the board stays off it. -/
def Rules.place (r : Rules) (key : Nat) : Nat :=
  if key / 8 < r.area then r.turnCell (key % 8) (key / 8) else r.area

structure Layout (r : Rules) where
  count : Nat
  count_eq : count = r.windows.length
  windows : Table r.nth
  through : Table (numbersWith r.windows (·.cells))
  beside : Table (numbersWith r.windows (·.ends))
  places : Table r.place
  /-- 255 for each cell. -/
  full : Bytes
  full_eq : full = .full r.area

def Layout.of (r : Rules) : Layout r where
  count := r.windows.length
  count_eq := rfl
  windows := .of r.windows.length
  through := .of r.area
  beside := .of r.area
  places := .of (8 * r.area)
  full := .full r.area
  full_eq := rfl

variable {r : Rules} {w : Window} {i n : Nat}

@[inline] def Layout.place (l : Layout r) (symmetry i : Nat) : Nat :=
  l.places.get (8 * i + symmetry % 8)

theorem Layout.place_eq (l : Layout r) {symmetry} (on : i < r.area) :
    l.place symmetry i = r.turnCell (symmetry % 8) i := by
  have cell : (8 * i + symmetry % 8) / 8 = i := by omega
  simp [place, Rules.place, cell, on]

theorem mem_numbersWith {part} :
    n ∈ numbersWith r.windows part i ↔ n < r.windows.length ∧ i ∈ part (r.nth n) := by
  simp only [numbersWith, Rules.nth, List.mem_map, List.mem_filter, Prod.exists,
    List.mk_mem_zipIdx_iff_getElem?]
  constructor
  · grind
  · exact fun ⟨lt, h⟩ => ⟨r.windows[n], n, by grind⟩

theorem mem_windows_nth : w ∈ r.windows ↔ ∃ n < r.windows.length, r.nth n = w := by
  rw [List.mem_iff_getElem]
  exact exists_congr fun n => by by_cases lt : n < r.windows.length <;> simp [Rules.nth, lt]

end Gomoku
