// The positions of the lessons. What may be played on them is for the referee to say.

import type { Position } from "../../api";

function setUp(rules: string, size: string, start: string): Position {
  return { terms: { rules, size, opening: "none" }, start, moves: "" };
}

function opening(rules: string, protocol: string): Position {
  return { terms: { rules, size: "11", opening: protocol }, start: "", moves: "" };
}

export const LESSONS = {
  freestyle: setUp("freestyle", "9", "d5,e5,f5/d4,e6,f4/b"),
  standard: setUp("standard", "9", "b5,c5,d5,f5,g5,c4,e6,f7/a5,h5,b3,d4,e4,d6,f6,g6/b"),
  renju: setUp("renju", "9", "c5,d5,e3,e4,b8,c8,d8,f8,g8/a1,b2,h2,i1,h4,i6,b6,g6,g1/b"),
  caro: setUp("caro", "9", "c5,d5,e5,f5,d4,e3/b5,h5,d6,e6,e4,g3/b"),
  caro5: setUp("caro5", "9", "b5,c5,d5,f5,g5,c3,d3,e3,f3/b3,h3,d6,e6,e4,d4,c7,g7,h8/b"),
  omok: setUp("omok", "9", "c5,d5,e3,e4/b2,g6,g7,c7/b"),
  pente: setUp("pente", "9", "c5,e3,f7/d5,e5,f4/b"),
  ninuki: setUp("ninuki", "9", "c5,d5,e5,f5,d4/b5,d3,g7,h7,c8/b"),
  connect6: setUp("connect6", "11", "d6,e6,f6,g6,e4/d5,e7,f5,g8,h4,c8/b"),
  connect4: setUp("connect4", "7x6", "c1,d1/c2,d2/b"),
  formula: setUp("mnk:3,3,3", "", ""),
  swap2: opening("standard", "swap2"),
  "taraguchi-10": opening("renju", "taraguchi-10"),
};

/** From Allis, van den Herik and Huntjens, "Go-Moku and Threat-Space Search" (1993). */
export const EXAMPLE = {
  start: "h8 g8 g7 f7 h7 f6 g6 f8 f5 i8 i7 j7 h9 h6 g9 j6 g5 g4 h5 e5 i9".split(" "),
  lines: [
    "f9 f10 e11 h10 h11 j10 k11 i10 g10 l10 k10 k9 j9 j8 m11 g11 f12 k7".split(" "),
    "j9 j10 k11 h10 h11 f10 e11 g11 j8 j5 i5 e9 f9 d8 c7 h12".split(" "),
  ],
};
