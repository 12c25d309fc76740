import ForceGraph from "force-graph";
import { h } from "./dom.ts";
import { type Dot, placeByTopic, pullHome } from "./graph-layout.ts";
import { type Picture, paint, radiusOf } from "./graph-paint.ts";
import type { Drawing } from "./source.ts";

/** With more entries than this, settling the forces would stall the page. */
const MOST_SIMULATED = 600;
const SETTLING_TICKS = 60;
const TOPICS_NAMED = 40;
const PAN_PIXELS = 80;
const PANS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const ZOOMS: Record<string, number> = { "+": 1.4, "=": 1.4, "-": 1 / 1.4 };

/** The graph on a canvas that can be moved and zoomed, by pointer or by keys. */
export class GraphCanvas {
  readonly element = h("div", {
    class: "canvas",
    tabindex: 0,
    role: "application",
    "aria-label": "Link graph. Arrows move it, plus and minus zoom, j and k go through the entries.",
  });
  picture: Picture = { dots: [], lines: [], topics: [], colourOf: ({ type }) => type };
  private readonly graph = new ForceGraph<Dot>(this.element);
  /** Until it is moved, the graph keeps filling its space. */
  private fitted: Dot[] | undefined;

  constructor(open: (dot: Dot) => void) {
    const { graph, element } = this;
    graph.nodeVisibility(false).linkVisibility(false).enablePointerInteraction(false).maxZoom(8);
    graph.warmupTicks(SETTLING_TICKS).cooldownTicks(0).d3AlphaDecay(0.06).d3Force("center", null);
    graph.onEngineStop(() => this.fitted && this.fit(this.fitted));
    graph.onRenderFramePost((context, scale) => {
      const [from, to] = [
        graph.screen2GraphCoords(-20, -20),
        graph.screen2GraphCoords(graph.width() + 20, graph.height() + 20),
      ];
      const isVisible = ({ x, y }: Dot): boolean => x >= from.x && x <= to.x && y >= from.y && y <= to.y;
      context.save();
      paint({ context, scale, isVisible }, this.picture);
      context.restore();
    });
    new ResizeObserver(() => {
      if (element.clientWidth === 0) return;
      graph.width(element.clientWidth).height(element.clientHeight);
      if (this.fitted) this.fit(this.fitted);
    }).observe(element);
    addEventListener("themechange", () => this.update({}));
    element.addEventListener("wheel", () => this.release(), { capture: true, passive: true });
    element.addEventListener("pointermove", (event) => {
      if (event.buttons) return this.release();
      const hovered = this.dotAt(event);
      element.classList.toggle("pointing", hovered !== undefined);
      if (hovered !== this.picture.hovered) this.update({ hovered });
    });
    element.addEventListener("pointerleave", () => this.update({ hovered: undefined }));
    element.addEventListener("click", (event) => {
      const dot = event.isTrusted && this.dotAt(event);
      if (dot) open(dot);
    });
    element.addEventListener("keydown", (event) => this.press(event));
  }

  draw({ nodes, edges, topics }: Drawing): void {
    const dots = placeByTopic(nodes).sort((a, b) => b.degree - a.degree);
    const byId = new Map(dots.map((dot) => [dot.id, dot]));
    const lines = edges.flatMap(({ source, target }): [Dot, Dot][] => {
      const [from, to] = [byId.get(source), byId.get(target)];
      return from && to ? [[from, to]] : [];
    });
    const simulated = dots.length <= MOST_SIMULATED;
    const links = lines.map(([source, target]) => ({ source, target }));
    this.graph.d3Force("home", pullHome(simulated ? dots : []));
    this.graph.graphData(simulated ? { nodes: dots, links } : { nodes: [], links: [] });
    const largest = topics
      .slice(0, TOPICS_NAMED)
      .map(({ label }, at) => ({ label, members: dots.filter(({ topic }) => topic === at) }));
    this.update({ dots, lines, topics: largest, hovered: undefined });
    this.fit(dots);
  }

  update(changes: Partial<Picture>): void {
    Object.assign(this.picture, changes);
    // force-graph has no call to repaint, but does so when a property of its drawing is set.
    this.graph.nodeRelSize(this.graph.nodeRelSize());
  }

  fit(dots: Dot[]): void {
    this.fitted = dots;
    if (dots.length === 0) return;
    const span = (axis: "x" | "y") => {
      const values = dots.map((dot) => dot[axis]).sort((a, b) => a - b);
      const [least = 0, most = 0] = [values[0], values.at(-1)];
      return { middle: (least + most) / 2, size: most - least + 1 };
    };
    const [x, y] = [span("x"), span("y")];
    const [width, height] = [this.graph.width() * 0.8, this.graph.height() * 0.85];
    this.graph.centerAt(x.middle, y.middle).zoom(Math.min(width / x.size, height / y.size, 2.5));
  }

  reveal({ x, y }: Dot): void {
    const at = this.graph.graph2ScreenCoords(x, y);
    if (at.x > 0 && at.y > 0 && at.x < this.graph.width() && at.y < this.graph.height()) return;
    this.release();
    this.graph.centerAt(x, y);
  }

  private release(): void {
    this.fitted = undefined;
  }

  private dotAt({ offsetX, offsetY }: MouseEvent): Dot | undefined {
    const { x, y } = this.graph.screen2GraphCoords(offsetX, offsetY);
    let [nearest, gap]: [Dot | undefined, number] = [undefined, 6 / this.graph.zoom()];
    for (const dot of this.picture.dots) {
      const distance = Math.hypot(dot.x - x, dot.y - y) - radiusOf(dot);
      if (distance < gap) [nearest, gap] = [dot, distance];
    }
    return nearest;
  }

  private press(event: KeyboardEvent): void {
    const [pan, factor, zoom, { x, y }] = [PANS[event.key], ZOOMS[event.key], this.graph.zoom(), this.graph.centerAt()];
    if (event.ctrlKey || event.metaKey || event.altKey || !(pan || factor || event.key === "0")) return;
    event.preventDefault();
    this.release();
    if (pan) this.graph.centerAt(x + (pan[0] * PAN_PIXELS) / zoom, y + (pan[1] * PAN_PIXELS) / zoom);
    else if (factor) this.graph.zoom(zoom * factor);
    else this.fit(this.picture.dots);
  }
}
