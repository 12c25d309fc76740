import { addTo } from "../../text/lists.ts";
import { printable } from "../../text/printable.ts";
import type { Dot } from "./graph-layout.ts";

/** What is drawn. `dots` has the best linked first, so that they get the labels. */
export interface Picture {
  dots: Dot[];
  lines: [Dot, Dot][];
  /** The largest first. */
  topics: { label: string; members: Dot[] }[];
  /** The name of a dot's colour in theme.css. */
  colourOf: (dot: Dot) => string;
  /** When given, the other entries fade. */
  matches?: Set<string>;
  open?: Dot;
  hovered?: Dot;
}

export interface Frame {
  context: CanvasRenderingContext2D;
  scale: number;
  isVisible: (dot: Dot) => boolean;
}

const MOST_LINES = 3000;
const MOST_LABELS = 40;
const LABEL_CANDIDATES = 300;
const LABEL_CHARACTERS = 34;
const LABEL_PIXELS = 12;
/** Further out, dots are too close for labels to say which is meant, so topics are named instead. */
const LABEL_SCALE = 2;

export function radiusOf({ degree }: Dot): number {
  return Math.min(4 + Math.sqrt(degree), 9);
}

/** Paints only what is in view, colour by colour, which force-graph's own painting is too slow for in a large store. */
export function paint(frame: Frame, picture: Picture): void {
  const { context, scale, isVisible } = frame;
  const { dots, lines, matches, open, hovered } = picture;
  const style = getComputedStyle(document.documentElement);
  const colour = (name: string): string => style.getPropertyValue(`--${name}`);
  const stroke = (some: [Dot, Dot][], name: string, alpha: number): void => {
    Object.assign(context, { strokeStyle: colour(name), globalAlpha: alpha, lineWidth: 1 / scale });
    for (const [from, to] of some) {
      context.beginPath();
      context.moveTo(from.x, from.y);
      context.lineTo(to.x, to.y);
      context.stroke();
    }
  };
  const marked = [hovered, open].flatMap((dot) => dot ?? []);
  const some = lines.length <= MOST_LINES ? lines : lines.filter((ends) => ends.every(isVisible));
  if (some.length <= MOST_LINES) stroke(some, "faint", matches ? 0.12 : 0.35);
  const markedLines = lines.filter((ends) => ends.some((end) => marked.includes(end)));
  stroke(markedLines, "accent", 0.9);

  const visible = dots.filter(isVisible);
  const byColour = new Map<string, Dot[]>();
  for (const dot of visible) addTo(byColour, picture.colourOf(dot), dot);
  for (const [name, group] of byColour) {
    context.fillStyle = colour(name);
    for (const dot of group) {
      const radius = radiusOf(dot);
      context.globalAlpha = matches && !matches.has(dot.id) ? 0.13 : dot.state ? 0.45 : 1;
      if (radius * scale < 2.5) context.fillRect(dot.x - radius, dot.y - radius, 2 * radius, 2 * radius);
      else context.fill(circle(dot, radius));
    }
  }

  Object.assign(context, { globalAlpha: 1, strokeStyle: colour("text"), lineWidth: 2 / scale });
  for (const dot of marked) context.stroke(circle(dot, radiusOf(dot) + 3 / scale));

  const others = matches ? visible.filter(({ id }) => matches.has(id)) : scale >= LABEL_SCALE ? visible : [];
  Object.assign(context, { fillStyle: colour("text"), strokeStyle: colour("back"), lineWidth: 4 / scale });
  const labels = [...new Set([...marked, ...(scale >= LABEL_SCALE ? markedLines.flat() : []), ...others])]
    .slice(0, LABEL_CANDIDATES)
    .map((dot) => ({ title: dot.title, x: dot.x, y: dot.y + radiusOf(dot) + 5 / scale }));
  const captions = (matches || scale >= LABEL_SCALE ? [] : picture.topics).map(({ label, members }) => ({
    title: label,
    x: members.reduce((sum, { x }) => sum + x, 0) / members.length,
    y: members.reduce((top, dot) => Math.min(top, dot.y - radiusOf(dot)), Infinity) - (LABEL_PIXELS + 5) / scale,
    colour: colour("faint"),
  }));
  paintLabels(frame, [...labels, ...captions]);
}

function circle({ x, y }: Dot, radius: number): Path2D {
  const path = new Path2D();
  path.arc(x, y, radius, 0, 2 * Math.PI);
  return path;
}

/** In order, leaving out any label that would cover an earlier one. */
function paintLabels(
  { context, scale }: Frame,
  labels: { title: string; x: number; y: number; colour?: string }[],
): void {
  const height = (LABEL_PIXELS + 6) / scale;
  const font = `${LABEL_PIXELS / scale}px system-ui, sans-serif`;
  Object.assign(context, { font, textAlign: "center", textBaseline: "top", lineJoin: "round" });
  const taken: { x: number; y: number; width: number }[] = [];
  for (const label of labels) {
    const letters = [...printable(label.title)];
    const text = letters.slice(0, LABEL_CHARACTERS).join("") + (letters.length > LABEL_CHARACTERS ? "…" : "");
    const box = { x: label.x, y: label.y, width: context.measureText(text).width + height };
    if (taken.some(({ x, y, width }) => Math.abs(y - box.y) < height && 2 * Math.abs(x - box.x) < width + box.width))
      continue;
    if (label.colour) context.fillStyle = label.colour;
    context.strokeText(text, box.x, box.y);
    context.fillText(text, box.x, box.y);
    if (taken.push(box) === MOST_LABELS) return;
  }
}
