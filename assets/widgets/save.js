// Saves a chart or a table from within the browser: its numbers, or its picture by the Plotly that Streamlit has loaded.
export default function ({ data, parentElement }) {
  const [opener, ...choices] = parentElement.querySelectorAll("button");
  const list = parentElement.querySelector("span");
  const title = parentElement.querySelector("input");
  const warning = parentElement.querySelector("p");
  Object.assign(opener, { textContent: data.words.opener, ariaLabel: data.words.spoken });
  if (warning) warning.textContent = data.words.warning;
  list.querySelector("[value=csv]").textContent = data.words.csv;
  if (title) title.ariaLabel = title.placeholder = data.words.title;
  opener.onclick = () => {
    list.hidden = !list.hidden;
    if (warning) warning.hidden = list.hidden;
    opener.ariaExpanded = !list.hidden;
  };
  // Her own title lasts until the chart becomes another.
  if (title && title.defaultValue !== data.title) title.value = title.defaultValue = data.title;
  for (const choice of choices) {
    choice.onclick = async () => {
      const format = choice.value;
      const link = Object.assign(document.createElement("a"), { download: `${data.name}.${format}` });
      if (format in data) {
        link.href = `data:text/${format};charset=utf-8,${encodeURIComponent(data[format])}`;
      } else {
        const figure = JSON.parse(data.figure);
        const { width, height } = figure.layout;
        const heading = title.value.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
        figure.layout.title.text = data.backwards ? `\u2067${heading}\u2069` : heading;
        link.href = await window.Plotly.toImage(figure, { format, width, height, scale: format === "png" ? 3 : 1 });
      }
      link.click();
    };
  }
}
