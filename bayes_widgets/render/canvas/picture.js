/** Shows frames: the readout over the panels. It needs no kernel and reports no input. */
import { css, element, refill, write } from "./dom.js";
import { PlotView, TableView } from "./panels.js";
import style from "./style.css";

/** @import { Frame, Readout, Theme } from "./types" */

export class Picture {
  /**
   * @param {Element} parent
   * @param {Theme} theme
   * @param {(views: PlotView[]) => void} [onPlots] called with the plots of each new layout, to attach input
   */
  constructor(parent, theme, onPlots) {
    this.theme = theme;
    this.onPlots = onPlots;
    this.root = element("div", "picture", parent);
    element("style", "", this.root).textContent = style;
    this.title = element("div", "headline", this.root);
    const top = element("div", "top", this.root);
    this.readout = element("div", "readout", top, { role: "status" });
    const gauge = element("div", "gauge", top);
    this.bar = element("div", "bar", gauge);
    this.scale = element("div", "scale", gauge);
    this.notes = element("div", "notes", this.root);
    const stage = element("div", "stage", this.root);
    this.grid = element("div", "grid", stage);
    this.error = element("div", "error", stage, { role: "alert" });
    /** @type {(PlotView | TableView)[]} */
    this.views = [];
    /** @type {Frame | null} */
    this.frame = null;
    this.look = { palette: theme.light, shapes: theme.shapes, font: "sans-serif", em: 13 };
    const restyle = () => {
      this.readLook();
      if (this.frame) this.show(this.frame);
    };
    this.themes = new MutationObserver(restyle);
    this.themes.observe(document.body, { attributeFilter: ["data-jp-theme-name", "data-theme", "class"] });
    // Styles can be read only once the picture is on the page, which is when it first has a size.
    this.sizes = new ResizeObserver(() => requestAnimationFrame(restyle));
    this.sizes.observe(this.root);
    this.readLook();
  }

  /** Follows the page: light text means a dark theme. */
  readLook() {
    const { color, fontFamily, fontSize } = getComputedStyle(this.root);
    const dark = Number(color.match(/[\d.]+/g)?.[1]) > 140;
    const palette = dark ? this.theme.dark : this.theme.light;
    for (const [name, value] of Object.entries(palette))
      this.root.style.setProperty(`--bayes-${name}`, value);
    const em = Number.parseFloat(fontSize) || 13;
    this.look = { palette, shapes: this.theme.shapes, font: fontFamily || "sans-serif", em };
  }

  /** @param {Frame} frame */
  show(frame) {
    if (frame.large !== (this.frame?.large ?? false)) {
      this.root.classList.toggle("bayes-large", frame.large);
      this.readLook();
    }
    if (frame.draft !== this.frame?.draft) {
      this.root.dataset.draft = String(frame.draft);
      this.readout.ariaBusy = String(frame.draft); // screen readers wait for the final numbers
    }
    this.frame = frame;
    write(this.title, frame.title);
    write(this.error, frame.error);
    this.showReadout(frame.readout);
    const layout = frame.columns.map((column) =>
      column.map((panel) => [panel.name, panel.kind === "plot" && [panel.short, !panel.tool]]),
    );
    const earlier = this.views;
    refill(this.grid, layout, () => this.layOut(frame));
    frame.columns.flat().forEach((panel, i) => {
      const view = this.views[i];
      if (panel.kind === "plot" && view instanceof PlotView) view.show(panel, this.look);
      else if (panel.kind === "table" && view instanceof TableView) view.show(panel, this.look);
    });
    if (this.views !== earlier) this.onPlots?.(this.views.filter((view) => view instanceof PlotView));
  }

  /** @param {Frame} frame */
  layOut({ columns }) {
    for (const view of this.views) view.close();
    const onlyPlots = columns.flat().every(({ kind }) => kind === "plot");
    this.grid.dataset.columns = String(columns.length === 3 && !onlyPlots ? 2 : columns.length);
    this.views = columns.flatMap((panels) => {
      const column = element("div", "column", this.grid);
      return panels.map(({ kind }) => (kind === "plot" ? new PlotView(column) : new TableView(column)));
    });
  }

  /** @param {Readout} readout */
  showReadout({ terms, scale, notes }) {
    const layout = terms.map(({ sign, label, colour }) => [sign, label, colour]);
    refill(this.readout, layout, () => {
      this.bar.replaceChildren();
      for (const { sign, label, colour } of terms) {
        const part = element("span", "part", this.readout);
        if (sign) element("span", "sign", part).textContent = ` ${sign} `;
        const term = element("span", "term", part);
        element("span", "label", term).textContent = `${label} `;
        element("span", "number", term).style.color = css(colour);
        element("span", "", this.bar).style.background = css(colour);
      }
    });
    const numbers = this.readout.querySelectorAll(".bayes-number");
    terms.forEach(({ text, share }, i) => {
      write(numbers[i], text);
      /** @type {HTMLElement} */ (this.bar.children[i]).style.width = `${100 * share}%`;
    });
    write(this.scale, scale);
    write(this.notes, notes.join("\n"));
  }

  close() {
    this.themes.disconnect();
    this.sizes.disconnect();
    for (const view of this.views) view.close();
    this.root.remove();
  }
}
