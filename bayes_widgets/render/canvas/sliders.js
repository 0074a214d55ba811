/** The explorer's ipywidgets sliders: names for screen readers, and a quicker way to the kernel. */
import { newGesture } from "./input.js";

/** @import { Report } from "./types" */

/**
 * @param {Element} explorer
 * @param {(report: Report) => void} send
 * @param {AbortSignal} signal
 */
export function attendToSliders(explorer, send, signal) {
  const names = new MutationObserver(() => nameSliders(explorer));
  names.observe(explorer, { childList: true, subtree: true });
  signal.addEventListener("abort", () => names.disconnect());
  nameSliders(explorer);
  explorer.addEventListener("pointerdown", (down) => follow(down, send), { capture: true, signal });
}

/**
 * ipywidgets gives a slider's handle no name, so give each its label.
 * @param {Element} explorer
 */
function nameSliders(explorer) {
  for (const handle of explorer.querySelectorAll("[role=slider]:not([aria-label])")) {
    handle.ariaLabel = handle.closest(".widget-slider")?.querySelector("label")?.textContent || null;
  }
}

/**
 * ipywidgets waits for each answer before it sends again. Reports do not, so a slider in the hand is
 * reported as a handle is.
 * @param {Event} down
 * @param {(report: Report) => void} send
 */
function follow({ target }, send) {
  const slider = /** @type {Element} */ (target).closest(".widget-slider");
  const handle = [...(slider?.classList ?? [])].find((name) => name.startsWith("bayes-slider-"));
  const knob = slider?.querySelector("[aria-valuenow]");
  if (!handle || !knob) return;
  const read = () => Number(knob.ariaValueNow);
  const report = { type: "slide", handle, gesture: newGesture(), position: read() };
  let hasMoved = false;
  const moves = new MutationObserver(() => {
    if (read() === report.position) return;
    report.position = read();
    hasMoved = true;
    send({ ...report });
  });
  moves.observe(knob, { attributeFilter: ["aria-valuenow"] });
  const held = new AbortController();
  /** @param {PointerEvent} event */
  const release = ({ buttons }) => {
    if (buttons) return;
    held.abort();
    moves.disconnect();
    if (hasMoved) send({ ...report, done: true });
  };
  for (const type of /** @type {const} */ (["pointermove", "pointerup", "pointercancel"])) {
    window.addEventListener(type, release, { capture: true, signal: held.signal });
  }
}
