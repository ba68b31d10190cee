import Gomoku.Grid
import Gomoku.Strategy
import Reader.Input
/-! # A proof's nodes, as a strategy -/
namespace Reader
open Gomoku

structure Node where
  strategy : Strategy := .stop
  /-- How many nodes it would have if none were shared, up to `heavy`. -/
  weight : Nat := 0
  deriving Inhabited

/-- A lighter strategy is quicker to check again than to look up. -/
def heavy : Nat := 64

structure Nodes where
  all : Array Node := #[{}]
  stack : List Node := []

abbrev ReadNodes := StateT Nodes Read

/-- A pass is never legal here, so it counts as a cell off the board. -/
def move (r : Rules) : Read Nat := do
  let code + 1 ← number 1024 "a move" | return r.area
  let (column, row) := (code % 32, code / 32)
  if 26 ≤ max column row then throw "no board has this point"
  return if column < r.width ∧ row < r.height then column + r.width * row else r.area

def link : ReadNodes Node := do
  match ← number (← get).all.size "a link, which must lead to an earlier node," with
  | 0 => return {}
  | 1 =>
    let top :: stack := (← get).stack | throw "a link finds the stack empty"
    modify ({ · with stack })
    return top
  | n + 1 => return (← get).all[n]!

/-- Turns that follow each other count as one. -/
def turned (outer : Nat) : Strategy → Strategy
  | .turned inner next => .turned (compose inner outer) next
  | next => .turned outer next

/-- A board that is not square lacks half of the symmetries. -/
def Node.on (node : Node) (r : Rules) : Strategy :=
  match node.strategy with
  | .turned symmetry _ => if symmetry < 4 ∨ r.width = r.height then node.strategy else .stop
  | other => other

def weigh (children : List Node) : Nat := min heavy (1 + (children.map (·.weight)).sum)

def node (r : Rules) (id : Nat) : ReadNodes Node := do
  match ← number 4 "a node's kind" with
  | 0 =>
    let cell ← move r
    let next ← link
    return ⟨.attack cell (next.on r), weigh [next]⟩
  | 1 =>
    let replies := List.range (← number 1024 "the number of replies")
    let passes := List.range (← number 1024 "the number of passes")
    let cells ← replies.mapM fun _ => move r
    let answers ← replies.mapM fun _ => link
    let branches ← passes.mapM fun _ => link
    let rest ← link
    let weight := weigh (rest :: answers ++ branches)
    return ⟨.defend id (weight = heavy) (cells.zip (answers.map (·.on r))) (branches.map (·.on r))
      (rest.on r), weight⟩
  | 2 =>
    let symmetry ← number 7 "a symmetry"
    let next ← link
    return ⟨turned symmetry next.strategy, weigh [next]⟩
  | kind =>
    -- `block` and `pair` are for draws, and fail in a proof of a win.
    if kind = 4 then discard (move r *> move r)
    link *> pure {}

def strategy (r : Rules) : Read Strategy := StateT.run' (s := ({} : Nodes)) do
  for id in [:← number 50000000 "the number of nodes"] do
    let node ← node r id
    modify fun { all, stack } => { all := all.push node, stack := node :: stack }
  if (← number 50000000 "the number of roots") ≠ 1 then throw "a win or a loss has one root"
  return (← link).on r

end Reader
