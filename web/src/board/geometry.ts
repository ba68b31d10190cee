// A point takes a square of side 1, and the letters and numbers lie in a margin around them all.

export const MARGIN = 0.55;

export type Size = { width: number; height: number };

/** A way to turn the view. From the lowest bit: mirror the columns, mirror the rows, exchange the two. */
export type Turn = number;

export const MIRROR: Turn = 1;
export const HALF_TURN: Turn = 3;
export const QUARTER_TURN: Turn = 5;

/** One turn, and then another. */
export function compose(first: Turn, second: Turn): Turn {
  const crossed = (second & 4) | ((second & 1) << 1) | ((second & 2) >> 1);
  return first ^ (first & 4 ? crossed : second);
}

export function pointAt(column: number, row: number): string {
  return String.fromCharCode(97 + column) + (row + 1);
}

/** The column and the row, from 0 at the bottom left. */
export function coordinates(point: string): [number, number] {
  return [point.charCodeAt(0) - 97, Number(point.slice(1)) - 1];
}

export function isPoint(word: string): boolean {
  return /^[a-z]\d+$/.test(word);
}

export function range(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}

/** A board as it lies on the screen. */
export class Layout {
  readonly width: number;
  readonly height: number;

  constructor(
    private size: Size,
    readonly turn: Turn,
  ) {
    this.width = turn & 4 ? size.height : size.width;
    this.height = turn & 4 ? size.width : size.height;
  }

  private mirrored(column: number, row: number): [number, number] {
    const { width, height } = this.size;
    return [this.turn & 1 ? width - 1 - column : column, this.turn & 2 ? height - 1 - row : row];
  }

  /** A point's centre, from the top left. */
  centre(point: string): [number, number] {
    const [column, row] = this.mirrored(...coordinates(point));
    const [across, up] = this.turn & 4 ? [row, column] : [column, row];
    return [across + 0.5, this.height - up - 0.5];
  }

  /** A transform that brings the origin to a point. */
  at(point: string): string {
    return `translate(${this.centre(point).join(" ")})`;
  }

  /** A path from point to point. */
  through(points: string[]): string {
    return `M${points.map((point) => this.centre(point).join(" ")).join("L")}`;
  }

  pointUnder(x: number, y: number): string | undefined {
    if (!(x >= 0 && x < this.width && y > 0 && y <= this.height)) return undefined;
    const across = Math.floor(x);
    const up = Math.floor(this.height - y);
    return pointAt(...(this.turn & 4 ? this.mirrored(up, across) : this.mirrored(across, up)));
  }

  /** The letter or the number of the upright line through x. */
  nameBelow(x: number): string {
    const point = this.pointUnder(x, 0.5) ?? "";
    return this.turn & 4 ? point.slice(1) : point.charAt(0);
  }

  /** That of the level line through y. */
  nameBeside(y: number): string {
    const point = this.pointUnder(0.5, y) ?? "";
    return this.turn & 4 ? point.charAt(0) : point.slice(1);
  }
}

/** The last word of an action: its point, if it has one, as in "offer h8". */
export function pointOf(action: string): string {
  return action.split(" ").at(-1) ?? "";
}
