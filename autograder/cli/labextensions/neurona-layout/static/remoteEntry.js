// A prebuilt JupyterLab extension. It imports nothing, so it needs no build step.
// On a narrow screen, it collapses the file browser whenever a notebook becomes the current widget.
(() => {
  const narrowScreen = matchMedia("(max-width: 1024px)");

  const plugin = {
    id: "neurona-layout:plugin",
    autoStart: true,
    activate({ shell, restored }) {
      const collapseSidebar = () => {
        if (narrowScreen.matches && shell.currentWidget?.hasClass("jp-NotebookPanel")) {
          shell.collapseLeft();
        }
      };
      restored.then(() => {
        collapseSidebar();
        shell.currentChanged.connect(collapseSidebar);
        narrowScreen.addEventListener("change", collapseSidebar);
      });
    },
  };

  // The container interface of webpack's module federation, which JupyterLab loads.
  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB["neurona-layout"] = {
    init() {},
    get: async () => () => ({ __esModule: true, default: plugin }),
  };
})();
