import Gomoku.Game
/-! # A win stays a win when the board is turned or mirrored -/
namespace Gomoku

variable {r : Rules} {b : Board} {c mover : Player}

theorem RowAt.reverse {p d} (h : RowAt r b c p d) :
    RowAt r b c (step p d (r.length - 1)) (-d.1, -d.2) := by
  have back (i j : Int) (sum : i + j = r.length - 1) :
      step (step p d (r.length - 1)) (-d.1, -d.2) i = step p d j := by
    simp only [step, ← sum, Int.add_mul, Int.mul_neg, Prod.mk.injEq]; omega
  refine ⟨fun i hi => ?_, fun exact => ?_⟩
  · rw [back i (r.length - 1 - i : Nat) (by omega)]; exact h.1 _ (by omega)
  · rw [back (-1) r.length (by omega), back r.length (-1) (by omega)]; exact (h.2 exact).symm

/-- A map that undoes itself, and keeps the board and its lines. -/
structure Reflection (r : Rules) (f : Point → Point) : Prop where
  twice : ∀ p, f (f p) = p
  contains : ∀ p, r.Contains p → r.Contains (f p)
  lines : ∀ d ∈ directions, ∃ e : Point, (e ∈ directions ∨ (-e.1, -e.2) ∈ directions) ∧
    ∀ p i, f (step (f p) e i) = step p d i

namespace Reflection
variable {f : Point → Point} (hf : Reflection r f)
include hf

theorem comp_twice : (b ∘ f) ∘ f = b := by funext p; simp [hf.twice]

theorem contains_iff {p} : r.Contains (f p) ↔ r.Contains p :=
  ⟨fun h => hf.twice p ▸ hf.contains _ h, hf.contains p⟩

theorem hasRow (h : HasRow r b c) : HasRow r (b ∘ f) c := by
  obtain ⟨p, d, hd, row⟩ := h
  obtain ⟨e, he, line⟩ := hf.lines d hd
  have row : RowAt r (b ∘ f) c (f p) e := by simpa only [RowAt, Function.comp, line] using row
  exact he.elim (⟨_, _, ·, row⟩) (⟨_, _, ·, row.reverse⟩)

theorem hasRow_iff : HasRow r (b ∘ f) c ↔ HasRow r b c :=
  ⟨fun h => hf.comp_twice (b := b) ▸ hf.hasRow h, hf.hasRow⟩

theorem free {p} (h : Free r b p) : Free r (b ∘ f) (f p) :=
  ⟨hf.contains p h.1, by simp [hf.twice, h.2]⟩

theorem ongoing (h : Ongoing r b) : Ongoing r (b ∘ f) :=
  ⟨fun c => mt hf.hasRow_iff.1 (h.1 c), h.2.elim fun _ free => ⟨_, hf.free free⟩⟩

theorem put {p} : b.put p c ∘ f = Board.put (b ∘ f) (f p) c := by
  funext q
  have : f q = p ↔ q = f p := by constructor <;> rintro rfl <;> simp [hf.twice]
  simp [Board.put, this]

theorem canWin (h : CanWin r c b mover) : CanWin r c (b ∘ f) mover := by
  induction h with
  | won own foe => exact .won (hf.hasRow own) (mt hf.hasRow_iff.1 foe)
  | move p ongoing free _ ih => exact .move (f p) (hf.ongoing ongoing) (hf.free free) (hf.put ▸ ih)
  | reply ongoing _ ih =>
    refine .reply (hf.ongoing ongoing) fun p free => ?_
    simpa only [hf.put, hf.twice] using ih (f p) ⟨hf.contains p free.1, free.2⟩

theorem canWin_iff : CanWin r c (b ∘ f) mover ↔ CanWin r c b mover :=
  ⟨fun h => hf.comp_twice (b := b) ▸ hf.canWin h, hf.canWin⟩

theorem when (flag : Bool) : Reflection r (if flag then f else id) := by
  cases flag
  · exact ⟨fun _ => rfl, fun _ h => h, fun d hd => ⟨d, .inl hd, fun _ _ => rfl⟩⟩
  · exact hf

end Reflection

def mirrorColumns (r : Rules) (p : Point) : Point := (r.width - 1 - p.1, p.2)
def mirrorRows (r : Rules) (p : Point) : Point := (p.1, r.height - 1 - p.2)
def exchange (r : Rules) (p : Point) : Point := if r.width = r.height then (p.2, p.1) else p

theorem mirrorColumns_reflection : Reflection r (mirrorColumns r) where
  twice p := by ext <;> simp only [mirrorColumns]; omega
  contains p := by simp only [Rules.Contains, mirrorColumns]; omega
  lines d hd := ⟨(-d.1, d.2), by revert d; decide, fun p i => by
    ext <;> simp only [mirrorColumns, step, Int.mul_neg]; omega⟩

theorem mirrorRows_reflection : Reflection r (mirrorRows r) where
  twice p := by ext <;> simp only [mirrorRows]; omega
  contains p := by simp only [Rules.Contains, mirrorRows]; omega
  lines d hd := ⟨(d.1, -d.2), by revert d; decide, fun p i => by
    ext <;> simp only [mirrorRows, step, Int.mul_neg]; omega⟩

theorem exchange_reflection : Reflection r (exchange r) := by
  unfold exchange
  by_cases square : r.width = r.height <;> simp only [square, if_true, if_false]
  · exact ⟨fun _ => rfl, fun p => by simp only [Rules.Contains]; omega,
      fun d hd => ⟨(d.2, d.1), by revert d; decide, fun _ _ => rfl⟩⟩
  · exact mirrorRows_reflection.when false

/-- The symmetry that has this number in a proof file. -/
def turn (r : Rules) (symmetry : Nat) : Point → Point :=
  (if symmetry.testBit 2 then exchange r else id) ∘
  (if symmetry.testBit 1 then mirrorRows r else id) ∘
  (if symmetry.testBit 0 then mirrorColumns r else id)

theorem contains_turn {s p} : r.Contains (turn r s p) ↔ r.Contains p :=
  (exchange_reflection.when _).contains_iff.trans <|
    (mirrorRows_reflection.when _).contains_iff.trans (mirrorColumns_reflection.when _).contains_iff

theorem hasRow_turn {s} : HasRow r (b ∘ turn r s) c ↔ HasRow r b c :=
  ((mirrorColumns_reflection.when _).hasRow_iff.trans
    (mirrorRows_reflection.when _).hasRow_iff).trans (exchange_reflection.when _).hasRow_iff

theorem canWin_turn {s} : CanWin r c (b ∘ turn r s) mover ↔ CanWin r c b mover :=
  ((mirrorColumns_reflection.when _).canWin_iff.trans
    (mirrorRows_reflection.when _).canWin_iff).trans (exchange_reflection.when _).canWin_iff

end Gomoku
