// Saves a chart from within the browser: its picture by the Plotly that Streamlit has loaded, or its numbers.
export default function ({ data, parentElement }) {
  const [opener, ...choices] = parentElement.querySelectorAll("button");
  const list = parentElement.querySelector("span");
  opener.ariaLabel = `Save the chart: ${data.title}`;
  opener.onclick = () => {
    list.hidden = !list.hidden;
    opener.ariaExpanded = !list.hidden;
  };
  for (const choice of choices) {
    choice.onclick = async () => {
      const format = choice.value;
      const link = Object.assign(document.createElement("a"), { download: `${data.name}.${format}` });
      if (format === "csv") {
        link.href = `data:text/csv;charset=utf-8,${encodeURIComponent(data.csv)}`;
      } else {
        const figure = JSON.parse(data.figure);
        const { width, height } = figure.layout;
        link.href = await window.Plotly.toImage(figure, { format, width, height, scale: format === "png" ? 3 : 1 });
      }
      link.click();
    };
  }
}
