import Gomoku.Memo
import Gomoku.Strategy
/-! # The checker: a walk through a strategy, as `docs/proofs.md` lays it down -/
namespace Gomoku

/-- The theorem holds for any of these. Without slots there is no memo. -/
structure Settings where
  slots : Nat := 0
  hash : ByteArray → Nat → Nat := fun _ _ => 0

structure State where
  /-- That of the innermost pass branch, as far as it has been walked. -/
  zone : Zone
  memo : Memo
  moves : Nat

/-- A part of the check. It gives nothing if it finds a flaw. -/
abbrev Step := State → Option State

/-- Checks a strategy, under a symmetry and inside `depth` pass branches. -/
abbrev Walk := (proverMoves : Bool) → Strategy → (symmetry depth : Nat) → Position → Step

@[specialize] def each {α : Type} (step : α → Step) : List α → Step
  | [], s => some s
  | x :: list, s => (step x s).bind (each step list)

variable {r : Rules}

@[inline] def attack (l : Layout r) (walk : Walk) (i : Nat) (next : Strategy)
    (symmetry depth : Nat) (p : Position) : Step := fun s =>
  if i < r.area ∧ p.grid i = .empty then
    let p := p.putOwn l i
    let s := { s with zone := s.zone.lower i 0, moves := s.moves + 1 }
    if p.winsAt l i then some s else walk false next symmetry depth p s
  else none

/-- A reply that is not legal needs no answer. -/
@[inline] def reply (l : Layout r) (i depth : Nat) (p : Position) (answer : Position → Step) :
    Step := fun s =>
  if i < r.area ∧ p.grid i = .empty then
    let p := p.putFoe l i
    if (l.through.get i).all (0 < p.lacks.get ·) then
      answer p { s with zone := capThrough l p depth i s.zone, moves := s.moves + 1 }
    else none
  else some s

/-- The cells that block the fours through a reply. -/
def blocks (l : Layout r) (p : Position) (i : Nat) : List Nat :=
  (((l.through.get i).filter (p.lacks.get · = 1)).flatMap
    fun n => (l.windows.get n).empties p.grid).eraseDups

/-- Answers a reply that is not listed. Of several blocks, only one that wins at once can hold. -/
@[inline] def unlisted (l : Layout r) (walk : Walk) (i : Nat) (again rest : Strategy)
    (symmetry depth : Nat) (p : Position) : Step := fun s =>
  match blocks l p i with
  | [] => walk true rest symmetry depth p s
  | [block] => attack l walk block again symmetry depth p s
  | several =>
    let wins := several.filter fun block => (p.putOwn l block).winsAt l block
    if wins.isEmpty then none else each (attack l walk · .stop symmetry depth p) wins s

/-- Joins another zone, with `spent` stones set aside from its budgets. -/
def join (depth spent : Nat) (other zone : Zone) : Zone :=
  if depth = 0 then zone else zone.meet (fun i => other.get i - spent) zone.bytes.size

/-- Checks a pass branch, and gives its zone. -/
@[inline] def pass (walk : Walk) (branch : Strategy) (symmetry depth : Nat)
    (p : Position) (start : Zone) : State → Option (Zone × State)
  | ⟨outer, memo, moves⟩ =>
    (walk true branch symmetry (depth + 1) p ⟨start, memo, moves + 1⟩).map
      fun ⟨zone, memo, moves⟩ => (zone, ⟨join depth 1 zone outer, memo, moves⟩)

/-- The empty cells, of the first `n`, that a zone does not cover. -/
def uncovered (stones : Bytes) (zone : Zone) : (n : Nat) → List Nat → List Nat
  | 0, found => found
  | n + 1, found =>
    uncovered stones zone n (if zone.get n = 0 ∧ stones.grid n = .empty then n :: found else found)

/-- Checks more pass branches, and goes on with the replies that they leave open. -/
@[specialize] def narrow (check : Strategy → State → Option (Zone × State))
    (goOn : List Nat → Step) : List Strategy → List Nat → Step
  | [], left, s => goOn left s
  | branch :: more, left, s =>
    (check branch s).bind fun (zone, s) => narrow check goOn more (left.filter (zone.get · = 0)) s

/-- Checks all pass branches, and goes on with the replies that none covers. -/
@[inline] def cover (l : Layout r) (walk : Walk) (passes : List Strategy) (symmetry depth : Nat)
    (p : Position) (goOn : List Nat → Step) : Step := fun s =>
  match passes with
  | [] =>
    let left := uncovered p.stones .zero r.area []
    if left.isEmpty then none else goOn left { s with zone := .zero }
  | first :: more =>
    let start := capAll l p (depth + 1)
    let check := (pass walk · symmetry depth p start)
    (check first s).bind fun (zone, s) =>
      narrow check goOn more (uncovered p.stones zone r.area []) s

@[inline] def defend (l : Layout r) (walk : Walk) (number : Nat) (replies : List (Nat × Strategy))
    (passes : List Strategy) (rest : Strategy) (symmetry depth : Nat) (p : Position) : Step :=
  cover l walk passes symmetry depth p fun left s =>
    let listed := fun (i, next) =>
      reply l (l.place symmetry i) depth p (walk true next symmetry depth)
    -- Fours can come in any order, so the node is always worth looking up after a block.
    let again := .defend number true replies passes rest
    let other i s :=
      if replies.any (l.place symmetry ·.1 = i) then some s
      else reply l i depth p (unlisted l walk i again rest symmetry depth) s
    (each listed replies s).bind (each other left)

/-- Outside pass branches the board is turned back, so that mirror images share an entry. -/
def key (l : Layout r) (symmetry depth : Nat) (p : Position) : Bytes :=
  if depth = 0 then l.pack fun i => p.grid (l.place symmetry i) else p.stones

@[inline] def memoised (settings : Settings) (l : Layout r) (number symmetry depth : Nat)
    (p : Position) (step : Step) : Step := fun ⟨outer, memo, before⟩ =>
  let stones := key l symmetry depth p
  let tag := 9 * number + if depth = 0 then 8 else symmetry
  let slot := settings.hash stones.bytes tag % settings.slots
  match memo.find slot stones tag depth with
  | some e => some ⟨join depth 0 e.zone outer, memo, before⟩
  | none =>
    (step ⟨if depth = 0 then .zero else l.full, memo, before⟩).map fun ⟨zone, memo, moves⟩ =>
      let memo := memo.insert slot { stones, tag, depth, zone, work := moves - before }
      ⟨join depth 0 zone outer, memo, moves⟩

/-- `fuel` bounds the length of a line. -/
def walk (settings : Settings) (l : Layout r) : (fuel : Nat) → Walk
  | fuel + 1, turn, .turned inner next, symmetry, depth, p, s =>
    walk settings l fuel turn next (compose inner symmetry) depth p s
  | fuel + 1, true, .attack i next, symmetry, depth, p, s =>
    attack l (walk settings l fuel) (l.place symmetry i) next symmetry depth p s
  | fuel + 1, false, .defend number heavy replies passes rest, symmetry, depth, p, s =>
    if heavy ∧ settings.slots ≠ 0 then
      memoised settings l number symmetry depth p
        (walk settings l fuel false (.defend number false replies passes rest) symmetry depth p) s
    else defend l (walk settings l fuel) number replies passes rest symmetry depth p s
  | _, _, _, _, _, _, _ => none

def Claim.grid (c : Claim) : Grid := fun i =>
  match c.board (c.rules.point i) with
  | none => .empty
  | some player => if player = c.winner then .own else .foe

/-- The number of moves that it played, if the strategy bears the claim out. -/
def check (settings : Settings) (c : Claim) (strategy : Strategy) : Option Nat :=
  let r := c.rules
  let l := Layout.of r
  let p := Position.of l (l.pack c.grid)
  let hasRow stone := r.windows.any (·.filled p.grid stone)
  if 0 < r.length ∧ (c.black ++ c.white).all (r.Contains ·) ∧ !hasRow .foe then
    if hasRow .own then some 0
    else
      -- For each stone of the prover's: an attack, a defence, its look-up and a turn of each.
      (walk settings l (5 * r.area + 5) (c.mover = c.winner) strategy 0 0 p
        ⟨.zero, .blank settings.slots, 0⟩).map (·.moves)
  else none

end Gomoku
