/** Turns pointer, wheel and keyboard on one plot into reports. */
import { element } from "./dom.js";

/** @import { PlotView } from "./panels.js" */
/** @import { Point, Report } from "./types" */

/** @type {Record<string, Point>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const ZOOM_STEP = 1.4;
const WHEEL_PAUSE_MS = 150;
let gestures = 0;

/** Moves show a release too, which a menu or another window can swallow. */
export const POINTER_EVENTS = /** @type {const} */ ([
  "pointerdown",
  "pointermove",
  "pointerup",
  "pointercancel",
]);

export const newGesture = () => ++gestures;

/** @param {number} u */
const inside = (u) => Math.min(1, Math.max(0, u));

/**
 * @param {PlotView} view
 * @param {(report: Report) => void} send
 * @param {boolean} withButtons whether this plot carries the zoom buttons, which serve them all
 */
export function listen(view, send, withButtons) {
  const { area } = view;
  if (view.plot?.tool) area.tabIndex = 0;
  /** @type {Report | null} the latest report of the gesture under way */
  let current = null;
  let pause = 0;
  /** @type {Point} where the arrow keys have taken the brush */
  let brush = [0.5, 0.5];

  /** @param {Report} report */
  function advance(report) {
    if (current && (current.type !== report.type || current.handle !== report.handle)) finish();
    current = { ...report, gesture: current?.gesture ?? newGesture() };
    send({ ...current });
  }

  function finish() {
    clearTimeout(pause);
    if (current) send({ ...current, done: true });
    current = view.held = null;
  }

  /** @param {Report} report */
  function once(report) {
    finish();
    send({ ...report, gesture: newGesture(), done: true });
  }

  /**
   * @param {MouseEvent} event
   * @returns {Point}
   */
  function locate({ clientX, clientY }, box = area.getBoundingClientRect()) {
    return [(clientX - box.left) / box.width, 1 - (clientY - box.top) / box.height];
  }

  /**
   * @param {HTMLElement} handle
   * @returns {Point}
   */
  const position = ({ style }) => [
    Number.parseFloat(style.left) / 100,
    1 - Number.parseFloat(style.top) / 100,
  ];

  /**
   * @param {HTMLElement} handle
   * @param {Point} to
   */
  function drag(handle, [u, v]) {
    /** @type {Point} */
    const at = [inside(u), handle.dataset.free === "true" ? inside(v) : position(handle)[1]];
    advance({ type: "drag", handle: handle.dataset.handle, points: [at] });
    view.held = handle;
    view.place(handle, at);
  }

  /** @param {Event} event */
  const buttonOf = ({ target }) => /** @type {HTMLElement} */ (target).closest("button");
  /** @param {Event} event */
  const handleOf = (event) => (buttonOf(event)?.dataset.role === "switch" ? null : buttonOf(event));

  area.addEventListener("click", (event) => {
    const { role, handle } = buttonOf(event)?.dataset ?? {};
    if (role === "switch") once({ type: "drag", handle, points: [[0, 0]] });
  });

  area.addEventListener("pointerdown", (down) => {
    const handle = handleOf(down);
    const tool = down.shiftKey && view.plot?.tool ? "pan" : view.plot?.tool;
    if (down.button || !down.isPrimary || !(handle || tool)) return;
    finish();
    const box = area.getBoundingClientRect();
    const start = locate(down, box);
    const origin = handle ? position(handle) : start;
    let previous = start;
    /** @param {PointerEvent} event */
    const move = (event) => {
      if (event.pointerId !== down.pointerId) return;
      const at = locate(event, box);
      if (handle) drag(handle, [origin[0] + at[0] - start[0], origin[1] + at[1] - start[1]]);
      else if (tool === "pan") advance({ type: "pan", points: [start, at] });
      else if (tool === "paint") advance({ type: "paint", points: [previous, at] });
      else advance({ type: "drag", handle: "probe", points: [[inside(at[0]), inside(at[1])]] });
      previous = at;
    };
    const target = handle ?? area;
    const release = () => {
      target.removeEventListener("pointermove", /** @type {EventListener} */ (move));
      finish();
    };
    target.setPointerCapture(down.pointerId);
    target.addEventListener("pointermove", /** @type {EventListener} */ (move));
    target.addEventListener("lostpointercapture", release, { once: true });
    if (!handle && tool !== "pan") move(down);
  });

  let hovering = false;
  /** @param {Point[]} points */
  function hover(points) {
    if (points.length || hovering) send({ type: "hover", points });
    hovering = points.length > 0;
  }
  area.addEventListener("pointermove", (event) => {
    if (view.plot?.tool !== "probe" || event.buttons || current) return;
    hover(handleOf(event) ? [] : [locate(event)]);
  });
  area.addEventListener("pointerleave", () => hover([]));

  // A plain wheel scrolls the page. A pinch on a touchpad arrives as a wheel with Ctrl.
  area.addEventListener(
    "wheel",
    (event) => {
      if (!(event.ctrlKey || event.metaKey) || !view.plot?.tool) return;
      event.preventDefault();
      const soFar = current?.type === "zoom" ? current : { factor: 1, points: [locate(event)] };
      const turn = Math.max(-30, Math.min(30, event.deltaY));
      advance({ type: "zoom", points: soFar.points, factor: (soFar.factor ?? 1) * Math.exp(-turn / 150) });
      clearTimeout(pause);
      pause = setTimeout(finish, WHEEL_PAUSE_MS);
    },
    { passive: false },
  );

  /** @type {[string, string, string, Report][]} */
  const commands = [
    ["+", "+", "Zoom in (or Ctrl and the wheel)", { type: "zoom", points: [[0.5, 0.5]], factor: ZOOM_STEP }],
    ["-", "−", "Zoom out", { type: "zoom", points: [[0.5, 0.5]], factor: 1 / ZOOM_STEP }],
    ["0", "fit", "Zoom to fit the classes", { type: "fit" }],
  ];
  const buttons = element("div", "zoom", withButtons ? view.root : undefined);
  for (const [, text, title, report] of commands) {
    const button = element("button", "", buttons, { type: "button", title, "aria-label": title });
    button.textContent = text;
    button.addEventListener("click", () => once(report));
  }

  const tip = element("div", "brush", area);
  /**
   * @param {KeyboardEvent} event
   * @param {Point} direction
   */
  function arrow(event, [du, dv]) {
    const handle = handleOf(event);
    const step = handle && !event.shiftKey ? 0.01 : 0.05;
    /** @type {(from: Point) => Point} */
    const moved = ([u, v]) => [inside(u + step * du), inside(v + step * dv)];
    if (handle) drag(handle, moved(position(handle)));
    else if (view.plot?.tool === "paint") {
      if (event.shiftKey) advance({ type: "paint", points: [brush, moved(brush)] });
      brush = moved(brush);
      view.place(tip, brush);
    } else once({ type: "pan", points: [moved([0.5, 0.5]), [0.5, 0.5]] });
  }

  area.dataset.lmSuppressShortcuts = "true"; // or JupyterLab takes the arrows to move between cells
  area.addEventListener("keydown", (event) => {
    const modified = event.ctrlKey || event.metaKey;
    const command = commands.find(([key]) => key === event.key.replace("=", "+"));
    if (modified && event.key === "z") once({ type: "undo" });
    else if (modified || !(handleOf(event) || view.plot?.tool)) return;
    else if (event.key in ARROWS) arrow(event, ARROWS[event.key]);
    else if (command) once(command[3]);
    else return;
    event.preventDefault();
    event.stopPropagation();
  });
  area.addEventListener("keyup", ({ key }) => key in ARROWS && finish());
  area.addEventListener("focusout", ({ target }) => target === view.held && finish());
}
