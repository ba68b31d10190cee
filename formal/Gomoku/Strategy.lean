/-! # The nodes of a proof of a win -/
namespace Gomoku

/-- A move is the number of a cell: its column, plus its row times the board's width. -/
inductive Strategy
  /-- Fails, unless the game is over. -/
  | stop
  | attack (cell : Nat) (next : Strategy)
  /-- The memo knows it by its number, and is asked only if it is heavy. -/
  | defend (number : Nat) (heavy : Bool) (replies : List (Nat × Strategy)) (passes : List Strategy)
      (rest : Strategy)
  | turned (symmetry : Nat) (next : Strategy)

/-- The symmetry that applies `inner`, and then `outer`. A fault here could only lose a proof. -/
def compose (inner outer : Nat) : Nat :=
  inner ^^^ if inner < 4 then outer else (outer &&& 4) + outer % 2 * 2 + outer / 2 % 2

end Gomoku
