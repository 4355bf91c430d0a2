// Translate the strings that Sphinx and its theme leave in English, or blank, in a Spanish book.
if (document.documentElement.lang === "es") {
  const formatResults = (pages) => `La búsqueda encontró ${pages}.`;
  const labels = {
    "Link to this heading": "Enlace a esta sección",
    "Search...": "Buscar...",
    "Toggle primary sidebar": "Capítulos",
    "Toggle secondary sidebar": "En esta página",
    Main: "Capítulos",
    Page: "En esta página",
  };
  document.addEventListener("readystatechange", () => {
    Object.assign(Documentation.TRANSLATIONS, {
      "Search finished, found one page matching the search query.":
        ["un resultado", "${resultCount} resultados", "${resultCount} resultados"].map(formatResults),
      "Your search did not match any documents. Please make sure that all words are spelled correctly and that you've selected enough categories.":
        "No hay resultados. Revisa cómo escribiste las palabras, o prueba con menos.",
    });
    for (const name of ["title", "placeholder", "aria-label"])
      for (const [english, spanish] of Object.entries(labels))
        for (const node of document.querySelectorAll(`[${name}="${english}"]`))
          node.setAttribute(name, spanish);
  }, { once: true });
}
