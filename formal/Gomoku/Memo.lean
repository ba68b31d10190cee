import Gomoku.Zone
/-! # What the checker remembers -/
namespace Gomoku

/-- A position that is won with the defender to move. -/
structure Entry where
  stones : Bytes
  /-- Names the strategy, so that a faulty one is not excused by another. -/
  tag : Nat
  /-- The zone holds under this many pass branches. -/
  depth : Nat
  zone : Zone
  /-- The moves that it took to check. -/
  work : Nat

/-- A hash table. Each slot keeps its latest entry, and the costliest one before that. -/
structure Memo where
  slots : Array (List Entry)

namespace Memo

def find (m : Memo) (slot : Nat) (stones : Bytes) (tag depth : Nat) : Option Entry :=
  (m.slots.getD slot []).find? fun e => e.tag = tag && depth ≤ e.depth && e.stones = stones

def costliest : List Entry → List Entry
  | [a, b] => if a.work < b.work then [b] else [a]
  | entries => entries

def insert (m : Memo) (slot : Nat) (e : Entry) : Memo :=
  ⟨m.slots.setIfInBounds slot (e :: costliest (m.slots.getD slot []))⟩

def blank (slots : Nat) : Memo := ⟨.replicate slots []⟩

def All (m : Memo) (P : Entry → Prop) : Prop := ∀ slot, ∀ e ∈ m.slots.getD slot [], P e

variable {m : Memo} {P : Entry → Prop} {e : Entry}

theorem all_blank {slots} : (blank slots).All P := by
  simp only [All, blank, Array.getD_eq_getD_getElem?]; grind

theorem All.find {slot stones tag depth} (all : m.All P)
    (h : m.find slot stones tag depth = some e) : P e ∧ depth ≤ e.depth ∧ e.stones = stones :=
  ⟨all slot e (List.mem_of_find?_eq_some h), by have := List.find?_some h; grind⟩

theorem All.insert {slot} (all : m.All P) (new : P e) : (m.insert slot e).All P := by
  have kept (entries) : ∀ e ∈ costliest entries, e ∈ entries := by unfold costliest; grind
  intro other
  have := all other
  simp only [Memo.insert, Array.getD_eq_getD_getElem?, Array.getElem?_setIfInBounds] at *
  grind

end Memo
end Gomoku
