import Gomoku.Symmetry
/-! # The board as numbered cells, seen from the prover's side -/
namespace Gomoku

@[inline] def Rules.area (r : Rules) : Nat := r.width * r.height
def Rules.cell (r : Rules) (p : Point) : Nat := p.1.toNat + r.width * p.2.toNat
def Rules.point (r : Rules) (i : Nat) : Point := ((i % r.width : Nat), (i / r.width : Nat))

variable {r : Rules} {p q : Point} {i : Nat} {c : Player}

theorem cell_lt (h : r.Contains p) : r.cell p < r.area := by
  obtain ⟨_, _, _, _⟩ := h
  have := Nat.mul_le_mul_left r.width (show p.2.toNat + 1 ≤ r.height by omega)
  simp only [Rules.cell, Rules.area, Nat.mul_add] at *; omega

theorem point_cell (h : r.Contains p) : r.point (r.cell p) = p := by
  obtain ⟨_, _, _, _⟩ := h
  have column : p.1.toNat < r.width := by omega
  rw [Rules.point, Rules.cell, Nat.add_mul_mod_self_left, Nat.add_mul_div_left _ _ (by omega),
    Nat.mod_eq_of_lt column, Nat.div_eq_of_lt column]
  ext <;> simp only <;> omega

theorem cell_point : r.cell (r.point i) = i := by
  simp only [Rules.cell, Rules.point, Int.toNat_natCast, Nat.mod_add_div]

theorem contains_point (h : i < r.area) : r.Contains (r.point i) :=
  ⟨Int.natCast_nonneg _, Int.ofNat_lt.2 (Nat.mod_lt _ (Nat.pos_of_lt_mul_right h)),
    Int.natCast_nonneg _, Int.ofNat_lt.2 (Nat.div_lt_of_lt_mul h)⟩

theorem cell_inj (hp : r.Contains p) (hq : r.Contains q) (h : r.cell p = r.cell q) : p = q := by
  rw [← point_cell hp, h, point_cell hq]

/-- `own` is the prover's, and `foe` the defender's. -/
inductive Stone | empty | own | foe
  deriving DecidableEq

def Stone.colour (prover : Player) : Stone → Option Player
  | empty => none
  | own => some prover
  | foe => some prover.other

theorem Stone.colour_inj {s t : Stone} : s.colour c = t.colour c ↔ s = t := by
  cases s <;> cases t <;> simp [colour]

abbrev Grid := Nat → Stone

def Grid.put (g : Grid) (i : Nat) (s : Stone) : Grid := fun j => if j = i then s else g j

def Grid.board (g : Grid) (r : Rules) (prover : Player) : Board :=
  fun p => if r.Contains p then (g (r.cell p)).colour prover else none

variable {g : Grid} {s : Stone} {d : Player}

theorem Grid.board_eq_some (hs : s.colour c = some d) :
    g.board r c p = some d ↔ r.Contains p ∧ g (r.cell p) = s := by
  unfold board; split
  next on => rw [← hs, Stone.colour_inj, and_iff_right on]
  next off => simp [off]

theorem Grid.free_iff : Free r (g.board r c) p ↔ r.Contains p ∧ g (r.cell p) = .empty :=
  and_congr_right fun h => by rw [board, if_pos h]; exact Stone.colour_inj (t := .empty)

theorem Grid.board_put (hp : r.Contains p) (hs : s.colour c = some d) :
    (g.put (r.cell p) s).board r c = (g.board r c).put p d := by
  funext q
  have := @cell_inj r q p
  simp only [board, put, Board.put]; grind

def Rules.turnCell (r : Rules) (symmetry i : Nat) : Nat := r.cell (turn r symmetry (r.point i))

theorem Grid.board_turn {turned : Grid} {symmetry}
    (h : ∀ i < r.area, turned i = g (r.turnCell symmetry i)) :
    turned.board r c = g.board r c ∘ turn r symmetry := by
  funext p
  simp only [board, Function.comp, contains_turn]
  split
  next on => rw [h _ (cell_lt on), Rules.turnCell, point_cell on]
  next => rfl

end Gomoku
