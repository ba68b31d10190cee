import type { JSX } from "preact";
import { type Layout, MARGIN, range, type Size } from "./geometry";
import type { Look } from "./look";
import { Label } from "./pieces";

/** The wood, the paper or the rack, its lines, and its letters and numbers. */
export function Ground({ layout, look }: { layout: Layout; look: Look }): JSX.Element {
  const { width, height } = layout;
  const isPaper = look === "paper";
  const whole = {
    x: -MARGIN,
    y: -MARGIN,
    width: width + 2 * MARGIN,
    height: height + 2 * MARGIN,
    rx: 0.18,
  };
  // Lines go through the points of a board, and between those of paper.
  const [inset, extra] = isPaper ? [0, 1] : [0.5, 0];
  const upright = range(width + extra).map((x) => `M${x + inset} ${inset}V${height - inset}`);
  const level = range(height + extra).map((y) => `M${inset} ${y + inset}H${width - inset}`);
  const fourths = (side: number) => (side >= 11 ? [3.5, side - 3.5] : []);
  const stars = fourths(width).flatMap((x) => fourths(height).map((y) => [x, y]));
  if (width % 2 === 1 && height % 2 === 1) stars.push([width / 2, height / 2]);
  return (
    <g>
      <defs>
        <linearGradient id="wood" x1="0" y1="0" x2="1" y2="1">
          <stop offset="0" class="wood-light" />
          <stop offset="1" class="wood-dark" />
        </linearGradient>
        <radialGradient id="black" cx="0.36" cy="0.3" r="0.75">
          <stop offset="0" stop-color="#686a70" />
          <stop offset="0.4" stop-color="#27282c" />
          <stop offset="1" stop-color="#0b0b0d" />
        </radialGradient>
        <radialGradient id="white" cx="0.38" cy="0.32" r="0.78">
          <stop offset="0" stop-color="#ffffff" />
          <stop offset="0.6" stop-color="#f1eee6" />
          <stop offset="1" stop-color="#c6c1b3" />
        </radialGradient>
        <radialGradient id="shadow">
          <stop offset="0.72" stop-color="#2a1703" stop-opacity="0.45" />
          <stop offset="1" stop-color="#2a1703" stop-opacity="0" />
        </radialGradient>
      </defs>
      <rect class="ground" {...whole} />
      {look === "rack" && <Holes width={width} height={height} />}
      {look === "wood" && <Grain width={width} height={height} />}
      <path class="grid" d={[...upright, ...level].join("")} />
      <rect
        class="frame"
        x={inset}
        y={inset}
        width={width - 2 * inset}
        height={height - 2 * inset}
      />
      {look === "wood" &&
        stars.map(([x, y]) => <circle key={`${x} ${y}`} class="star" cx={x} cy={y} r="0.085" />)}
      <g class="letters">
        {range(width).map((x) => (
          <g key={x} transform={`translate(${x + 0.5} ${height + 0.25})`}>
            <Label text={layout.nameBelow(x + 0.5)} size={0.31} />
          </g>
        ))}
        {range(height).map((y) => (
          <g key={y} transform={`translate(-0.26 ${y + 0.5})`}>
            <Label text={layout.nameBeside(y + 0.5)} size={0.31} />
          </g>
        ))}
      </g>
    </g>
  );
}

function Holes({ width, height }: Size): JSX.Element {
  const hole = (x: number, y: number) =>
    `M${x + 0.08} ${y + 0.5}a.42 .42 0 0 0 .84 0a.42 .42 0 0 0 -.84 0`;
  const holes = range(width).flatMap((x) => range(height).map((y) => hole(x, y)));
  return <path class="holes" d={holes.join("")} />;
}

/** Long faint curves: cheaper to draw than a filter, and the same at every size. */
function Grain({ width, height }: Size): JSX.Element {
  const scatter = (index: number, salt: number) => ((index + 1) * salt) % 1;
  const [top, length] = [0.03 - MARGIN, height + 2 * MARGIN - 0.06];
  return (
    <g class="grain">
      {range(4 * width).map((index) => {
        const x = (index + scatter(index, 0.618)) / 4 + (index / (4 * width) - 0.5) * 0.5;
        const sway = 0.3 * Math.sin(index / 5) + 0.15 * scatter(index, 0.414);
        const d = `M${x} ${top}c${sway} ${length / 3} ${-sway} ${(2 * length) / 3} ${sway / 3} ${length}`;
        return <path key={index} d={d} stroke-width={0.012 + 0.11 * scatter(index, 0.732) ** 3} />;
      })}
    </g>
  );
}
