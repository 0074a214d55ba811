/** Joins a picture to its kernel. `Picture` and `decode` are exported for pages that have none. */
import { element } from "./dom.js";
import { decode } from "./frame.js";
import { listen, POINTER_EVENTS } from "./input.js";
import { Link } from "./link.js";
import { Picture } from "./picture.js";
import { followSliders, nameSliders } from "./sliders.js";

/** @import { Frame, Model, Theme } from "./types" */

export { decode, Picture };

const SETTLE_AFTER_MS = 110;
const NO_KERNEL = "The kernel has stopped, so this picture cannot change. Run its cell again.";

/**
 * Shows the code over the picture, and copies it where the browser allows.
 * @param {HTMLElement} root
 * @param {string} code
 */
async function offerCode(root, code) {
  root.querySelector(".bayes-code")?.remove();
  const box = element("div", "code", root, { "data-lm-suppress-shortcuts": "true" });
  const status = element("span", "", box, { role: "status" });
  const close = element("button", "", box, { type: "button" });
  close.textContent = "Close";
  close.addEventListener("click", () => box.remove());
  const text = element("textarea", "", box, {
    readonly: "",
    "aria-label": "Python that rebuilds this state",
  });
  text.value = code;
  try {
    await navigator.clipboard.writeText(code);
    status.textContent = "Copied to the clipboard";
  } catch {
    status.textContent = "Press Ctrl+C to copy";
    text.select();
  }
}

/** @param {{model: Model, el: HTMLElement}} context */
function render({ model, el }) {
  const link = new Link((message) => {
    try {
      model.send(message);
    } catch {
      // Or a handle would still follow the hand, over numbers that no longer do.
      if (picture.frame) picture.show({ ...picture.frame, draft: false, error: NO_KERNEL });
    }
  });
  const picture = new Picture(el, /** @type {Theme} */ (model.get("theme")), (views) => {
    const first = views.find((view) => view.plot?.tool);
    for (const view of views) listen(view, (report) => link.send(report), view === first);
  });
  const closing = new AbortController();
  let pressed = false;
  let releasedAt = -Infinity;
  let timer = 0;
  /** @type {Element | null} */
  let explorer = null;
  let [received, decoded] = [0, 0];
  /** @type {Frame[]} */
  const due = [];

  // The kernel cannot tell when changes have stopped coming, so the page asks for the final picture.
  /** @param {number} delay */
  function settleAfter(delay) {
    clearTimeout(timer);
    timer = setTimeout(() => {
      const held = pressed || picture.views.some((view) => "held" in view && view.held);
      if (picture.frame?.draft && link.idle && !held) link.send({ type: "settle" });
    }, delay);
  }

  async function receive() {
    const order = ++received;
    const frame = await decode(/** @type {BufferSource} */ (model.get("frame")));
    link.acknowledge(frame.receipt);
    if (order < decoded) return;
    decoded = order;
    // Frames come in bursts. Showing one a refresh, at most two behind, makes the motion even.
    if (due.push(frame) === 1) requestAnimationFrame(showNext);
    due.splice(0, due.length - 3);
  }

  function showNext() {
    const frame = due.shift();
    if (!frame || closing.signal.aborted) return;
    if (due.length) requestAnimationFrame(showNext);
    picture.show(frame);
    if (!explorer) {
      explorer = el.closest(".bayes-explorer");
      if (explorer) nameSliders(explorer, closing.signal);
    }
    explorer?.classList.toggle("bayes-large-controls", frame.large);
    const justReleased = performance.now() - releasedAt < 2 * SETTLE_AFTER_MS;
    if (frame.draft) settleAfter(justReleased || frame.filling ? 0 : SETTLE_AFTER_MS);
  }

  /** @param {{code?: string}} content */
  const onMessage = ({ code }) => code && offerCode(picture.root, code);

  /** @param {PointerEvent} event */
  function track({ buttons }) {
    if (pressed && !buttons) {
      releasedAt = performance.now();
      settleAfter(0);
    }
    pressed = buttons > 0;
  }
  const { signal } = closing;
  followSliders(String(model.get("marker")), (report) => link.send(report), signal);
  for (const type of POINTER_EVENTS) window.addEventListener(type, track, { capture: true, signal });
  model.on("change:frame", receive);
  model.on("msg:custom", onMessage);
  receive();
  link.send({ type: "hello" });
  return () => {
    closing.abort();
    clearTimeout(timer);
    model.off("change:frame", receive);
    model.off("msg:custom", onMessage);
    picture.close();
  };
}

export default { render };
