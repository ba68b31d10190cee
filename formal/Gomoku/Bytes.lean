/-! # Small numbers in bytes, which are quick to copy and to compare -/
namespace Gomoku

structure Bytes where
  bytes : ByteArray
  deriving DecidableEq

namespace Bytes

/-- It is 0 past the end. Every use makes that the safe value, so no proof needs a size. -/
@[inline] def get (b : Bytes) (i : Nat) : Nat :=
  (if h : i < b.bytes.size then b.bytes[i] else 0).toNat

@[inline] def set (b : Bytes) (i value : Nat) : Bytes := ⟨b.bytes.set! i value.toUInt8⟩

@[inline] def lower (b : Bytes) (i value : Nat) : Bytes :=
  if value < b.get i then b.set i value else b

def zero : Bytes := ⟨.empty⟩

def full (size : Nat) : Bytes := ⟨⟨(List.replicate size 255).toArray⟩⟩

/-- Lowers each of the first `n` to the value of `f`. -/
@[specialize] def meet (f : Nat → Nat) : (n : Nat) → Bytes → Bytes
  | 0, b => b
  | n + 1, b => meet f n (b.lower n (f n))

variable {b : Bytes} {i j n value : Nat}

private theorem get_eq : b.get i = (b.bytes.data[i]?.getD 0).toNat := by
  rw [get, ← Array.getD_eq_getD_getElem?]; rfl

@[simp] theorem get_zero : zero.get i = 0 := by rw [get_eq]; rfl

theorem get_past_end (out : b.bytes.size ≤ i) : b.get i = 0 := by
  rw [get_eq, Array.getElem?_eq_none out]; rfl

theorem get_full : (full n).get i = if i < n then 255 else 0 := by
  simp only [get_eq, full, List.getElem?_toArray, List.getElem?_replicate]; split <;> rfl

theorem get_set_ne (ne : j ≠ i) : (b.set i value).get j = b.get j := by
  simp [get_eq, set, ByteArray.set!, Array.getElem?_setIfInBounds_ne ne.symm]

theorem get_lower : (b.lower i value).get j = if j = i then min (b.get i) value else b.get j := by
  unfold lower
  by_cases same : j = i
  · subst same
    split
    next less =>
      have small : b.get j < 256 := UInt8.toNat_lt _
      have inside : j < b.bytes.data.size := Nat.lt_of_not_le fun out => by
        simp [get_past_end out] at less
      rw [get_eq, if_pos rfl]
      simp only [set, ByteArray.set!, Array.set!_eq_setIfInBounds,
        Array.getElem?_setIfInBounds_self_of_lt inside, Option.getD_some, Nat.toUInt8,
        UInt8.toNat_ofNat']
      omega
    next => rw [if_pos rfl]; omega
  · split <;> simp [get_set_ne same]

theorem get_meet {f} : (meet f n b).get i = if i < n then min (b.get i) (f i) else b.get i := by
  induction n generalizing b with
  | zero => rfl
  | succ n ih => rw [meet, ih, get_lower]; grind

instance : LE Bytes := ⟨fun a b => ∀ i, a.get i ≤ b.get i⟩

theorem le_refl : b ≤ b := fun _ => Nat.le_refl _

theorem le_trans {a b c : Bytes} (ab : a ≤ b) (bc : b ≤ c) : a ≤ c :=
  fun i => Nat.le_trans (ab i) (bc i)

theorem lower_le : b.lower i value ≤ b := fun j => by rw [get_lower]; grind

/-- Steps that only lower leave all that any of them has brought about. -/
theorem foldl_le {α} {f : Bytes → α → Bytes} (lowers : ∀ b x, f b x ≤ b) (list : List α) (b) :
    list.foldl f b ≤ b ∧ ∀ x ∈ list, ∃ before, before ≤ b ∧ list.foldl f b ≤ f before x := by
  induction list generalizing b with
  | nil => exact ⟨le_refl, nofun⟩
  | cons x list ih =>
    obtain ⟨le, each⟩ := ih (f b x)
    refine ⟨le_trans le (lowers b x), List.forall_mem_cons.2 ⟨⟨b, le_refl, le⟩, fun y hy => ?_⟩⟩
    exact (each y hy).imp fun _ h => ⟨le_trans h.1 (lowers b x), h.2⟩

end Bytes
end Gomoku
