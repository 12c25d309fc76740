import { addTo } from "../../text/lists.ts";
import type { Drawing } from "./source.ts";

export type Dot = Drawing["nodes"][number] & { x: number; y: number; vx?: number; vy?: number; home: Point };
type Point = { x: number; y: number };

const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const SPACING = 11;
const MARGIN = 22;

/**
 * Lays each topic out as a sunflower with its best linked entries in the middle, and the topics in rings around the
 * largest. It takes one pass, so it serves graphs too large to simulate, and gives the others a calm start.
 */
export function placeByTopic(nodes: Drawing["nodes"]): Dot[] {
  const groups = new Map<number | null, Drawing["nodes"]>();
  for (const node of nodes.toSorted((a, b) => b.degree - a.degree)) addTo(groups, node.topic, node);
  // `inner` and `outer` bound the ring that is being filled, and `angle` is how much of it is taken.
  let [inner, outer, angle] = [0, 0, 2 * Math.PI];
  return [...groups.values()]
    .sort((a, b) => b.length - a.length)
    .flatMap((group, number) => {
      const radius = SPACING * Math.sqrt(group.length) + MARGIN;
      const width = (): number => 2 * Math.asin(radius / (inner + radius));
      let home = { x: 0, y: 0 };
      if (number === 0) outer = radius;
      else {
        if (angle + width() > 2 * Math.PI) [inner, outer, angle] = [outer, outer + 2 * radius, 0];
        home = around(home, inner + radius, angle + width() / 2);
        angle += width();
      }
      return group.map((node, at) => ({
        ...node,
        home,
        ...around(home, SPACING * Math.sqrt(at + 0.5), at * GOLDEN_ANGLE),
      }));
    });
}

/** A force that keeps each entry near its topic, where entries without links would otherwise drift away. */
export function pullHome(dots: Dot[]): (alpha: number) => void {
  return (alpha) => {
    for (const dot of dots) {
      dot.vx = (dot.vx ?? 0) + (dot.home.x - dot.x) * alpha * 0.12;
      dot.vy = (dot.vy ?? 0) + (dot.home.y - dot.y) * alpha * 0.12;
    }
  };
}

function around({ x, y }: Point, distance: number, angle: number): Point {
  return { x: x + distance * Math.cos(angle), y: y + distance * Math.sin(angle) };
}
