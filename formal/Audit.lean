import Gomoku.Examples
import Lean.Compiler.ExternAttr
import Lean.Compiler.ImplementedByAttr
import Lean.Elab.Command
/-! # Prints the theorems' axioms, and fails if anything under them escapes the kernel -/
open Lean

/-- All that a declaration rests on, in Lean's own library too. -/
def under (env : Environment) (root : Name) : Array ConstantInfo := Id.run do
  let mut seen : NameSet := {root}
  let mut pending := [root]
  let mut found := #[]
  repeat
    let name :: rest := pending | break
    pending := rest
    let some info := env.find? name | continue
    found := found.push info
    for used in info.getUsedConstantsAsSet do
      if !seen.contains used then
        seen := seen.insert used
        pending := used :: pending
  return found

def standardAxioms : List Name := [``propext, ``Classical.choice, ``Quot.sound]

/-- Parts of Lean's own library that nothing avoids: names in the syntax of default arguments, the
text of a panic, and a marker in proofs of termination. -/
def unavoidable : List Name :=
  [``Name.anonymous, ``Name.str, ``Name.num, ``Nat.repr, ``String.Internal.append, ``opaqueId]

def fault (env : Environment) (info : ConstantInfo) : Option String :=
  let isLeans := (env.getModuleIdxFor? info.name).any fun i =>
    env.header.moduleNames[i.toNat]!.getRoot == `Init
  if unavoidable.contains info.name then none
  -- `sorry` is an axiom too.
  else if info matches .axiomInfo _ && !standardAxioms.contains info.name then "an axiom"
  else if info.isUnsafe then "unsafe"
  else if (Compiler.getImplementedBy? env info.name).isSome then "implemented_by"
  -- The kernel sees a `partial` definition as an opaque one.
  else if info.isPartial || info matches .opaqueInfo _ then "partial or opaque"
  else if isExtern env info.name && !isLeans then "extern"
  else none

/-! The audit must first find each of these. -/
namespace Planted
axiom assumed : Nat
unsafe def unchecked : Nat := 0
partial def endless (n : Nat) : Nat := endless (n + 1)
def other : Nat := 1
@[implemented_by other] def replaced : Nat := 0
@[extern "abs"] def foreign (n : UInt32) : UInt32 := n
def above : Nat := replaced + 1
end Planted

open Planted in
run_cmd
  let env ← getEnv
  for name in [``sorryAx, ``assumed, ``unchecked, ``endless, ``foreign, ``above] do
    if (under env name).all (fault env · |>.isNone) then throwError "the audit overlooks {name}"

open Gomoku in
run_cmd
  let env ← getEnv
  for name in [``check_sound, ``first_player_wins, ``first_player_wins_4_3_3, ``lost_is_not_won,
      ``overline_wins_freestyle, ``overline_draws_standard] do
    let all := under env name
    let axioms := (all.filter (· matches .axiomInfo _)).map (·.name)
    logInfo m!"{name} has the axioms {axioms.qsort Name.lt}"
    for info in all do
      if let some fault := fault env info then logError m!"{name} rests on {info.name}: {fault}"
