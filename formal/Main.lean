import Gomoku.Checker
import Reader.File
/-! # `check-proof FILE`: prints the claim that was checked, so the reader need not be trusted -/
open Gomoku

def Gomoku.Player.name : Player → String
  | .black => "Black"
  | .white => "White"

def Gomoku.Claim.inWords (c : Claim) : String :=
  let stones (points : List Point) := " ".intercalate <| points.map fun (column, row) =>
    s!"{Char.ofNat ('a'.toNat + column.toNat)}{row + 1}"
  let { width, height, length, exact } := c.rules
  s!"{c.winner.name} wins with {if exact then "exactly" else "at least"} {length} in a row " ++
    s!"on {width}x{height}, from Black [{stones c.black}] and White [{stones c.white}], " ++
    s!"with {c.mover.name} to move"

/-- The memo has a slot for each byte of the file, up to what fits in about 6 GB. -/
def settings (c : Claim) (fileSize : Nat) : Settings where
  slots := min fileSize (3000000000 / (2 * c.rules.area + 200))
  hash bytes tag := (mixHash bytes.hash tag.toUInt64 >>> 16).toNat

def main (arguments : List String) : IO UInt32 := do
  let fail (code : UInt32) (message : String) := IO.eprintln message *> pure code
  let [path] := arguments | fail 2 "usage: check-proof FILE"
  match ← (IO.FS.readBinFile path).toBaseIO with
  | .error cause => fail 2 s!"error: {cause}"
  | .ok file =>
    match Reader.proof file with
    | .error cause => fail 2 s!"error: {path}: {cause}"
    | .ok (claim, strategy) =>
      let some moves := check (settings claim file.size) claim strategy
        | fail 1 s!"error: {path}: the strategy does not show that {claim.inWords}"
      IO.println s!"Proved: {claim.inWords}.\n{moves} moves were played."
      return 0
