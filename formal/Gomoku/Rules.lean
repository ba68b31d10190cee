/-!
# The rules of Gomoku, and what it is to force a win

This file imports nothing, and is all that one must agree with to believe a checked claim.
-/
namespace Gomoku

/-- A row is `length` stones in a line. If `exact`, a longer line does not count. -/
structure Rules where
  width : Nat
  height : Nat
  length : Nat
  exact : Bool

def freestyle (width height : Nat) : Rules := { width, height, length := 5, exact := false }
def standard (width height : Nat) : Rules := { width, height, length := 5, exact := true }
def mnk (m n k : Nat) : Rules := { width := m, height := n, length := k, exact := false }

inductive Player | black | white
  deriving DecidableEq

def Player.other : Player → Player
  | black => white
  | white => black

/-- A column and a row, from 0. -/
abbrev Point := Int × Int

def Rules.Contains (r : Rules) (p : Point) : Prop :=
  0 ≤ p.1 ∧ p.1 < r.width ∧ 0 ≤ p.2 ∧ p.2 < r.height

/-- Whose stone, if any, lies on each point. -/
abbrev Board := Point → Option Player

def Board.put (b : Board) (p : Point) (c : Player) : Board :=
  fun q => if q = p then some c else b q

def Free (r : Rules) (b : Board) (p : Point) : Prop := r.Contains p ∧ b p = none

def directions : List Point := [(1, 0), (0, 1), (1, 1), (1, -1)]

/-- The point `i` steps from `p` in the direction `d`. -/
def step (p d : Point) (i : Int) : Point := (p.1 + i * d.1, p.2 + i * d.2)

/-- A row of `c`'s starts at `p`, and runs in the direction `d`. -/
def RowAt (r : Rules) (b : Board) (c : Player) (p d : Point) : Prop :=
  (∀ i : Nat, i < r.length → b (step p d i) = some c) ∧
  (r.exact → b (step p d (-1)) ≠ some c ∧ b (step p d r.length) ≠ some c)

def HasRow (r : Rules) (b : Board) (c : Player) : Prop := ∃ p, ∃ d ∈ directions, RowAt r b c p d

/-- The game goes on until someone has a row, or the board is full. -/
def Ongoing (r : Rules) (b : Board) : Prop := (∀ c, ¬ HasRow r b c) ∧ ∃ p, Free r b p

/-- `CanWin r c b mover`: on the board `b`, with `mover` to play, `c` can force a win.
It is the least relation with these three properties. -/
inductive CanWin (r : Rules) (c : Player) : Board → Player → Prop
  /-- The game is over, and `c` alone has a row. -/
  | won {b mover} : HasRow r b c → ¬ HasRow r b c.other → CanWin r c b mover
  /-- It is `c`'s turn, and some move keeps the win. -/
  | move {b} (p) : Ongoing r b → Free r b p → CanWin r c (b.put p c) c.other → CanWin r c b c
  /-- It is the opponent's turn, and every move leaves `c` the win. -/
  | reply {b} : Ongoing r b → (∀ p, Free r b p → CanWin r c (b.put p c.other) c) →
      CanWin r c b c.other

/-- Black, who moves first, can force a win from the empty board. -/
def FirstPlayerWins (r : Rules) : Prop := CanWin r .black (fun _ => none) .black

/-- What a proof file asserts: with these stones and `mover` to play, `winner` can force a win. -/
structure Claim where
  rules : Rules
  black : List Point
  white : List Point
  mover : Player
  winner : Player

def Claim.board (c : Claim) : Board :=
  fun p => if p ∈ c.black then some .black else if p ∈ c.white then some .white else none

def Claim.Holds (c : Claim) : Prop := CanWin c.rules c.winner c.board c.mover

end Gomoku
