import Gomoku.Checker
/-! # Whatever the checker accepts is won -/
namespace Gomoku

def Entry.Sound (r : Rules) (e : Entry) : Prop :=
  ∀ extra, extra.length ≤ e.depth → Fits e.zone.get extra → Survives r e.stones.grid false extra

/-- From `s` to `t` the memo stays sound, the zone only grows, and all that fits it has `P`. -/
def Leads (r : Rules) (depth : Nat) (s t : State) (P : List Nat → Prop) : Prop :=
  s.memo.All (Entry.Sound r) → t.memo.All (Entry.Sound r) ∧
    ∀ extra, extra.length ≤ depth → Fits t.zone.get extra → Fits s.zone.get extra ∧ P extra

def Ensures (r : Rules) (depth : Nat) (step : Step) (P : List Nat → Prop) : Prop :=
  ∀ s t, step s = some t → Leads r depth s t P

def Walk.Sound (r : Rules) (walk : Walk) : Prop :=
  ∀ turn strategy symmetry depth p, p.Valid r →
    Ensures r depth (walk turn strategy symmetry depth p) (Survives r p.grid turn)

variable {r : Rules} {l : Layout r} {depth symmetry i : Nat} {s t u : State} {p : Position}
  {P Q : List Nat → Prop} {extra : List Nat}

theorem Leads.refl (h : ∀ extra, P extra) : Leads r depth s s P :=
  fun memo => ⟨memo, fun extra _ fits => ⟨fits, h extra⟩⟩

theorem Leads.imp (h : Leads r depth s t P) (imp : ∀ extra, P extra → Q extra) :
    Leads r depth s t Q :=
  fun memo => (h memo).imp_right fun h extra few fits => (h extra few fits).imp_right (imp extra)

theorem Leads.trans (first : Leads r depth s t P) (second : Leads r depth t u Q) :
    Leads r depth s u fun extra => P extra ∧ Q extra := by
  unfold Leads at *; grind

theorem Leads.lower {zone moves} (le : zone ≤ s.zone) :
    Leads r depth s { s with zone, moves } fun extra =>
      extra.length ≤ depth ∧ Fits zone.get extra :=
  fun memo => ⟨memo, fun _ few fits => ⟨fits.mono le, few, fits⟩⟩

theorem each_ensures {α} {step : α → Step} {P : α → List Nat → Prop}
    (h : ∀ x, Ensures r depth (step x) (P x)) (list) :
    Ensures r depth (each step list) fun extra => ∀ x ∈ list, P x extra := by
  induction list with
  | nil => rintro s _ ⟨⟩; exact .refl (by simp)
  | cons x list ih =>
    intro s u ok
    obtain ⟨t, first, second⟩ := Option.bind_eq_some_iff.1 ok
    exact ((h x s t first).trans (ih t u second)).imp (by simp)

theorem fits_join {spent other zone} (few : extra.length ≤ depth)
    (fits : Fits (join depth spent other zone).get extra) :
    Fits zone.get extra ∧ Fits (other.get · - spent) extra := by
  unfold join at fits; split at fits
  · constructor <;> intro j hj <;> omega
  · constructor <;> refine fits.mono fun i => ?_ <;> have := @Bytes.get_past_end zone i <;>
      rw [Bytes.get_meet] <;> split <;> omega

theorem mem_uncovered {stones zone n found} : i ∈ uncovered stones zone n found ↔
    i < n ∧ zone.get i = 0 ∧ stones.grid i = .empty ∨ i ∈ found := by
  induction n generalizing found <;> grind [uncovered]

theorem narrow_ensures {check goOn} {P : Nat → List Nat → Prop}
    (checks : ∀ branch s zone t, check branch s = some (zone, t) →
      Leads r depth s t fun extra => ∀ i, zone.get i ≠ 0 → P i extra)
    (goes : ∀ left, Ensures r depth (goOn left) fun extra => ∀ i ∈ left, P i extra) (more left) :
    Ensures r depth (narrow check goOn more left) fun extra => ∀ i ∈ left, P i extra := by
  induction more generalizing left with
  | nil => exact goes left
  | cons branch more ih =>
    intro s u ok
    obtain ⟨⟨zone, t⟩, first, second⟩ := Option.bind_eq_some_iff.1 ok
    exact ((checks _ _ _ _ first).trans (ih _ t u second)).imp (by grind)

variable (positive : 0 < r.length)
include positive

theorem survives_key (few : extra.length ≤ depth) :
    Survives r (key l symmetry depth p).grid false extra ↔ Survives r p.grid false extra := by
  unfold key; split
  · obtain rfl : extra = [] := List.eq_nil_of_length_eq_zero (by omega)
    exact Survives.turn_iff positive fun i on => by rw [l.grid_pack on, l.place_eq on]
  · rfl

theorem memoised_ensures {settings number step}
    (h : Ensures r depth step (Survives r p.grid false)) :
    Ensures r depth (memoised settings l number symmetry depth p step)
      (Survives r p.grid false) := by
  intro ⟨outer, memo, before⟩ t ok sound
  simp only [memoised] at ok; split at ok
  next e found =>
    cases ok
    obtain ⟨known, deep, same⟩ := sound.find found
    refine ⟨sound, fun extra few fits => (fits_join few fits).imp_right fun fits => ?_⟩
    exact (survives_key positive few).1 (same ▸ known extra (Nat.le_trans few deep) fits)
  next =>
    obtain ⟨own, walked, rfl⟩ := Option.map_eq_some_iff.1 ok
    obtain ⟨sound, won⟩ := h _ _ walked sound
    exact ⟨sound.insert fun extra few fits => (survives_key positive few).2 (won extra few fits).2,
      fun extra few fits => (fits_join few fits).imp_right fun fits => (won extra few fits).2⟩

section
variable (valid : p.Valid r)
include valid

theorem reply_ensures {answer}
    (answers : ∀ q : Position, q.Valid r → Ensures r depth (answer q) (Survives r q.grid true)) :
    Ensures r depth (reply l i depth p answer) (Answered r p.grid i) := by
  intro s t ok
  simp only [reply] at ok; split at ok
  next legal =>
    have valid := valid.putFoe (l := l) positive legal.2
    obtain ⟨unfilled, ok⟩ := Option.ite_none_right_eq_some.1 ok
    refine ((Leads.lower capThrough_le).trans (answers _ valid _ _ ok)).imp ?_
    intro extra ⟨⟨few, fits⟩, won⟩ _ _ foe
    have guards := capThrough_guards positive valid few fits (by simpa using unfilled)
    simp only [Survives, Position.grid_putFoe legal.2, Grid.add_put_foe] at won guards
    exact won (Grid.no_row_put foe guards)
  next illegal => cases ok; exact .refl fun _ on empty => absurd ⟨on, empty⟩ illegal

variable {walk : Walk} (sound : walk.Sound r)
include sound

theorem attack_ensures {next} :
    Ensures r depth (attack l walk i next symmetry depth p) (Survives r p.grid true) := by
  intro s t ok
  obtain ⟨⟨on, empty⟩, ok⟩ := Option.ite_none_right_eq_some.1 ok
  have after : Leads r depth { s with zone := s.zone.lower i 0, moves := s.moves + 1 } t
      (Survives r (p.putOwn l i).grid false) := by
    simp only at ok; split at ok
    next wins => cases ok; exact .refl fun _ => .of_row positive (Position.row_of_winsAt wins)
    next => exact sound _ _ _ _ _ (valid.putOwn empty) _ _ ok
  exact ((Leads.lower Bytes.lower_le).trans after).imp fun extra ⟨⟨_, fits⟩, won⟩ =>
    .of_move positive on empty (fits.not_mem (by simp [Bytes.get_lower]))
      (Position.grid_putOwn empty ▸ won)

theorem unlisted_ensures {again rest} :
    Ensures r depth (unlisted l walk i again rest symmetry depth p) (Survives r p.grid true) := by
  intro s t ok
  simp only [unlisted] at ok; split at ok
  · exact sound _ _ _ _ _ valid _ _ ok
  · exact attack_ensures positive valid sound _ _ ok
  · obtain ⟨some, ok⟩ := Option.ite_none_left_eq_some.1 ok
    obtain ⟨block, mem⟩ := List.exists_mem_of_ne_nil _ (mt List.isEmpty_iff.2 some)
    exact (each_ensures (fun _ => attack_ensures positive valid sound) _ _ _ ok).imp
      fun _ all => all block mem

/-- The heart of the lemma: a covered reply is one more extra stone for the pass branch. -/
theorem pass_leads {branch zone}
    (ok : pass walk branch symmetry depth p (capAll l p (depth + 1)) s = some (zone, t)) :
    Leads r depth s t fun extra =>
      Undrawn r p.grid extra ∧ ∀ i, zone.get i ≠ 0 → Answered r p.grid i extra := by
  obtain ⟨own, walked, ⟨⟩⟩ := Option.map_eq_some_iff.1 ok
  refine fun memo => (sound _ _ _ _ _ valid _ _ walked memo).imp_right fun won extra few fits => ?_
  obtain ⟨outer, fits⟩ := fits_join few fits
  refine ⟨outer, (won extra (by omega) (fits.mono (by simp))).2.undrawn positive, ?_⟩
  intro i covered _ empty foe
  have few : (i :: extra).length ≤ depth + 1 := Nat.succ_le_succ few
  obtain ⟨capped, won⟩ := won (i :: extra) few (fits.cons (Nat.pos_of_ne_zero covered))
  have guards := capAll_guards positive valid few capped empty
  simp only [Survives, Grid.add_cons empty] at won guards
  exact won (Grid.no_row_put foe guards)

theorem cover_ensures {passes goOn}
    (goes : ∀ left, Ensures r depth (goOn left) fun extra =>
      ∀ i ∈ left, Answered r p.grid i extra) :
    Ensures r depth (cover l walk passes symmetry depth p goOn) (Survives r p.grid false) := by
  intro s u ok
  simp only [cover] at ok; split at ok
  · obtain ⟨some, ok⟩ := Option.ite_none_left_eq_some.1 ok
    obtain ⟨free, mem⟩ := List.exists_mem_of_ne_nil _ (mt List.isEmpty_iff.2 some)
    obtain ⟨on, -, empty⟩ := (mem_uncovered.1 mem).resolve_right List.not_mem_nil
    refine ((Leads.lower (zone := .zero) fun _ => by simp).trans (goes _ _ _ ok)).imp ?_
    intro extra ⟨⟨_, fits⟩, all⟩
    refine .of_replies positive (fun _ => .inr ⟨free, on, ?_⟩) fun i on empty =>
      all i (mem_uncovered.2 (.inl ⟨on, Bytes.get_zero, empty⟩)) on empty
    exact (if_neg fun h => fits.not_mem Bytes.get_zero h.2).trans empty
  · obtain ⟨⟨zone, t⟩, first, more⟩ := Option.bind_eq_some_iff.1 ok
    have more := narrow_ensures
      (fun _ _ _ _ ok => (pass_leads positive valid sound ok).imp fun _ h => h.2) goes _ _ _ _ more
    refine ((pass_leads positive valid sound first).trans more).imp ?_
    refine fun extra ⟨⟨undrawn, covered⟩, all⟩ => .of_replies positive undrawn fun i on empty => ?_
    by_cases spent : zone.get i = 0
    · exact all i (mem_uncovered.2 (.inl ⟨on, spent, empty⟩)) on empty
    · exact covered i spent on empty

theorem defend_ensures {number replies passes rest} :
    Ensures r depth (defend l walk number replies passes rest symmetry depth p)
      (Survives r p.grid false) := by
  refine cover_ensures positive valid sound fun left s u ok => ?_
  obtain ⟨t, listed, others⟩ := Option.bind_eq_some_iff.1 ok
  have listed := each_ensures (P := fun x : _ × _ => Answered r p.grid (l.place symmetry x.1))
    (fun _ => reply_ensures positive valid (sound _ _ _ _)) _ _ _ listed
  have others := each_ensures (r := r) (depth := depth)
    (P := fun i extra => replies.any (l.place symmetry ·.1 = i) ∨ Answered r p.grid i extra)
    (fun i s t ok => by
      split at ok
      next isListed => cases ok; exact .refl fun _ => .inl isListed
      next => exact (reply_ensures positive valid
        (fun _ valid => unlisted_ensures positive valid sound) _ _ ok).imp fun _ => .inr)
    _ _ _ others
  exact (listed.trans others).imp (by grind)

end

theorem walk_sound {settings} (fuel) : (walk settings l fuel).Sound r := by
  induction fuel with
  | zero => intro _ _ _ _ _ _ _ _ ok; simp [walk] at ok
  | succ fuel ih =>
    intro turn strategy symmetry depth p valid s t ok
    cases strategy <;> cases turn <;> simp only [walk, reduceCtorEq] at ok
    · exact attack_ensures positive valid ih _ _ ok
    · split at ok
      · exact memoised_ensures positive (ih _ _ _ _ _ valid) _ _ ok
      · exact defend_ensures positive valid ih _ _ ok
    all_goals exact ih _ _ _ _ _ valid _ _ ok

omit positive

theorem Claim.board_eq {c : Claim} {g : Grid} (same : ∀ i < c.rules.area, g i = c.grid i)
    (inside : ∀ p ∈ c.black ++ c.white, c.rules.Contains p) :
    g.board c.rules c.winner = c.board := by
  funext p
  unfold Grid.board; split
  next on =>
    rw [same _ (cell_lt on), grid, point_cell on]
    cases c.board p with
    | none => rfl
    | some player => cases player <;> cases c.winner <;> rfl
  next => unfold board; grind

/-- **The theorem.** If the checker accepts a strategy for a claim, the claim holds. -/
theorem check_sound {settings : Settings} {c : Claim} {strategy : Strategy}
    (accepted : (check settings c strategy).isSome) : c.Holds := by
  obtain ⟨_, ok⟩ := Option.isSome_iff_exists.1 accepted
  obtain ⟨⟨positive, inside, foe⟩, ok⟩ := Option.ite_none_right_eq_some.1 ok
  let start := (Layout.of c.rules).pack c.grid
  have survives : Survives c.rules start.grid (c.mover = c.winner) [] := by
    split at ok
    next own => exact .of_row positive (List.any_eq_true.1 own)
    next =>
      obtain ⟨t, ok, -⟩ := Option.map_eq_some_iff.1 ok
      have leads := walk_sound positive _ _ _ _ _ _ Position.valid_of _ _ ok
      exact ((leads Memo.all_blank).2 [] (Nat.le_refl _) nofun).2
  rw [Survives, Grid.add_nil] at survives
  rw [Bool.not_eq_true', Bool.eq_false_iff] at foe
  simp only [List.all_eq_true, decide_eq_true_eq] at inside
  have won := survives (mt List.any_eq_true.2 foe) c.winner
  rw [c.board_eq (fun _ => Layout.grid_pack) inside] at won
  rcases c.winner.eq_or_other c.mover with same | other <;> simpa [Claim.Holds, *] using won

/-- The same, for the claim that the committed proofs make. -/
theorem first_player_wins {settings : Settings} {r : Rules} {strategy : Strategy}
    (accepted : (check settings ⟨r, [], [], .black, .black⟩ strategy).isSome) : FirstPlayerWins r :=
  check_sound accepted

end Gomoku
