// All that is sent with each picture. The rest comes once, in the model that `code` names.

function load(code) {
  const id = "workbook-styles";
  const style = document.getElementById(id) ?? document.createElement("style");
  const textContent = code.get("sheet");
  if (style.textContent !== textContent) document.head.append(Object.assign(style, { id, textContent }));
  return import(`data:text/javascript,${encodeURIComponent(code.get("module"))}`);
}

export default () => {
  let started;
  return {
    initialize({ model }) {
      started = model.widget_manager
        .get_model(model.get("code"))
        .then((code) => (code.loaded ??= load(code)))
        .then(({ start }) => start(model));
      return () => started.then(({ close }) => close());
    },
    render: async ({ el }) => (await started).render(el),
  };
};
