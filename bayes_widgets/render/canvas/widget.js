/** Joins a picture to its kernel. `Picture` and `decode` are exported for pages that have none. */
import { element } from "./dom.js";
import { decode } from "./frame.js";
import { listen } from "./input.js";
import { Link } from "./link.js";
import { Picture } from "./picture.js";

/** @import { Model, Theme } from "./types" */

export { decode, Picture };

const SETTLE_AFTER_MS = 110;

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
  const link = new Link((message) => model.send(message));
  const picture = new Picture(el, /** @type {Theme} */ (model.get("theme")), (view) =>
    listen(view, (report) => link.send(report)),
  );
  const closing = new AbortController();
  let pressed = false;
  let timer = 0;
  let [received, shown] = [0, 0];

  // A slider does not tell the kernel of its release, so the page asks for the final picture.
  /** @param {number} delay */
  function settleAfter(delay) {
    clearTimeout(timer);
    timer = setTimeout(() => {
      const held = pressed || picture.views.some((view) => "held" in view && view.held);
      if (picture.frame?.draft && link.idle && !held) link.send({ type: "settle" });
    }, delay);
  }

  async function showFrame() {
    const order = ++received;
    const frame = await decode(/** @type {BufferSource} */ (model.get("frame")));
    link.acknowledge(frame.receipt);
    if (order < shown || closing.signal.aborted) return;
    shown = order;
    picture.show(frame);
    for (const { area, plot } of picture.views.filter((view) => "area" in view)) {
      if (area.tabIndex < 0 && plot?.tool) area.tabIndex = 0;
    }
    if (frame.draft) settleAfter(SETTLE_AFTER_MS);
  }

  /** @param {{code?: string}} content */
  const onMessage = ({ code }) => code && offerCode(picture.root, code);

  for (const type of ["pointerdown", "pointerup", "pointercancel"]) {
    const track = () => {
      pressed = type === "pointerdown";
      if (!pressed) settleAfter(20);
    };
    window.addEventListener(type, track, { capture: true, signal: closing.signal });
  }
  model.on("change:frame", showFrame);
  model.on("msg:custom", onMessage);
  showFrame();
  link.send({ type: "hello" });
  return () => {
    closing.abort();
    clearTimeout(timer);
    model.off("change:frame", showFrame);
    model.off("msg:custom", onMessage);
    picture.close();
  };
}

export default { render };
