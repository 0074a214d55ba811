// A prebuilt JupyterLab extension, written by hand so that installing needs no build. JupyterLab calls
// init() with the modules that it shares, then get() for our plugin.
(() => {
  const FIRST_CELL = "import bayes_widgets as bw\n\nbw.explore()";
  const COMMAND = "bayes-widgets:new-explorer";
  const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 52 52" fill-opacity=".3" stroke-width="2.5">
    <path d="M2 43C12 43 12 10 19 10S26 43 37 43" fill="#0072b2" stroke="#0072b2"/>
    <path d="M15 43C26 43 26 17 33 17S40 43 50 43" fill="#e69f00" stroke="#e69f00"/></svg>`;

  let shared;
  async function load(name) {
    const [provider] = Object.values(shared[name] ?? {});
    return provider ? (await provider.get())() : {};
  }

  async function isReady(panel) {
    await Promise.all([panel.context.ready, panel.sessionContext.ready]);
    await panel.sessionContext.session?.kernel?.info;
  }

  function run(app, panel, index) {
    app.shell.activateById(panel.id);
    panel.content.activeCellIndex = index;
    return app.commands.execute("notebook:run-cell");
  }

  async function newExplorer(app, cwd) {
    const panel = await app.commands.execute("notebook:create-new", { cwd, kernelName: "python3" });
    await isReady(panel);
    panel.model.cells.get(0).sharedModel.setSource(FIRST_CELL);
    await run(app, panel, 0);
  }

  // Only a server started by `bayes-widgets lab` names a tour, and only our own cell is ever run unasked.
  async function startTour(app, panel) {
    await Promise.all([app.restored, isReady(panel)]);
    const index = [...panel.model.cells].findIndex((cell) => cell.sharedModel.getSource() === FIRST_CELL);
    if (index >= 0 && app.shell.currentWidget === panel) await run(app, panel, index);
  }

  async function plugin() {
    const [{ ILauncher }, { INotebookTracker }, { PageConfig }] = await Promise.all(
      ["launcher", "notebook", "coreutils"].map((name) => load(`@jupyterlab/${name}`)),
    );
    return {
      id: "bayes-widgets:launcher",
      autoStart: true,
      requires: [INotebookTracker],
      optional: ILauncher ? [ILauncher] : [], // Notebook 7 and Voilà have no launcher
      activate(app, notebooks, launcher) {
        app.commands.addCommand(COMMAND, {
          label: "Bayes explorer",
          caption: "A new notebook with the Bayes explorer running",
          execute: ({ cwd }) => newExplorer(app, cwd),
        });
        const kernelIconUrl = `data:image/svg+xml,${encodeURIComponent(ICON)}`;
        launcher?.add({ command: COMMAND, category: "Notebook", rank: 10, kernelIconUrl });
        notebooks.widgetAdded.connect((_, panel) => {
          if (panel.context.path === PageConfig.getOption("bayesWidgetsTour")) startTour(app, panel);
        });
      },
    };
  }

  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["bayes-widgets"] = {
    init(scope) {
      shared = scope;
    },
    async get() {
      const exports = { __esModule: true, default: await plugin() };
      return () => exports;
    },
  };
})();
