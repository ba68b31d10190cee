import Gomoku.Game
/-! # A proof's heading, as a claim -/
namespace Reader
open Gomoku

private def fields (text : String) (separator : String) : Option (List Nat) :=
  (text.splitOn separator).mapM (·.toNat?)

def rules (name size : String) : Except String Rules := do
  let some [width, height] := fields size "x" | throw s!"{size} is no size"
  if 26 < max width height then throw s!"the board {size} is too large"
  match name.splitOn ":" with
  | ["freestyle"] => return freestyle width height
  | ["standard"] => return standard width height
  | ["mnk", formula] =>
    if let some [m, n, k] := fields formula "," then
      if (m, n) ≠ (width, height) ∨ max m n < k then throw s!"{name} does not fit {size}"
      return mnk m n k
  | _ => pure ()
  throw s!"only freestyle, standard and mnk are formalised, and not {name}"

/-- Numbers that stand alone count the moves. -/
def points (r : Rules) (text : String) : Except String (List Point) := do
  let mut rest := text.toList
  let mut found := #[]
  while !rest.isEmpty do
    let letter := rest.head!
    let (digits, after) := rest.tail.span Char.isDigit
    rest := after
    if letter.isLower then
      let row := (String.ofList digits).toNat?.getD 0
      let point : Point := (letter.toNat - 'a'.toNat, row - 1)
      if ¬ r.Contains point then
        throw s!"{String.ofList (letter :: digits)} is no point of the board"
      found := found.push point
    else if !(letter.isDigit || letter.isWhitespace || ",;.:-–()\"、。".contains letter) then
      throw s!"the position has a stray {letter}"
  return found.toList

/-- Small letters, for capitals and full-width forms. -/
private def plain (c : Char) : Char :=
  if c = '\u3000' then ' '
  else (if '！' ≤ c ∧ c ≤ '～' then Char.ofNat (c.toNat - 0xFEE0) else c).toLower

/-- Black's stones, White's, and the side to move. -/
def position (r : Rules) (text : String) : Except String (List Point × List Point × Player) := do
  match (text.map plain).splitOn "/" with
  | [moves] =>
    let moves := (← points r moves).zipIdx
    let (black, white) := moves.partition (·.2 % 2 = 0)
    return (black.map (·.1), white.map (·.1), if moves.length % 2 = 0 then .black else .white)
  | [black, white, mover] =>
    let mover ← match mover.trimAscii.toString with
      | "b" | "black" => pure .black
      | "w" | "white" => pure .white
      | other => throw s!"{other} is no side"
    return (← points r black, ← points r white, mover)
  | _ => throw "the position is neither moves nor a plain set-up"

def claim (heading : String) : Except String Claim := do
  let name :: size :: opening :: result :: lines@(_ :: _) := heading.splitOn "\n"
    | throw "the heading must have five lines"
  let rules ← rules name size
  if opening ≠ "none" then throw s!"the opening {opening} is not formalised"
  let (black, white, mover) ← position rules ("\n".intercalate lines)
  if ¬ (black ++ white).Nodup then throw "the position has two stones on a point"
  match result with
  | "win" => return { rules, black, white, mover, winner := mover }
  | "loss" => return { rules, black, white, mover, winner := mover.other }
  | _ => throw s!"only a win or a loss is formalised, and not a {result}"

end Reader
