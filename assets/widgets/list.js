// Radio buttons, so that the keyboard and screen readers work. Every text is set as text.
export default function ({ data, parentElement, setTriggerValue }) {
  const list = parentElement.querySelector("[role]");
  list.ariaLabel = data.label;
  list.style.setProperty("--height", `${data.height}px`);

  // A line with fenced names was put together for this page, and may have no other letters to take its direction from.
  const direction = (text) => (text.includes("\u2068") ? "" : "auto");
  const part = (tag, text) => Object.assign(document.createElement(tag), { textContent: text, dir: direction(text) });
  const content = JSON.stringify(data.items);
  if (list.content !== content) {
    list.content = content;
    list.replaceChildren(
      ...data.items.map(([value, title, detail, figure]) => {
        const row = document.createElement("label");
        const radio = Object.assign(document.createElement("input"), { type: "radio", name: "item", value });
        row.append(radio, part("span", title), part("b", figure), part("small", detail));
        return row;
      }),
    );
  }
  for (const radio of list.querySelectorAll("input")) {
    radio.onclick = () => setTriggerValue("pick", radio.value);
    radio.checked = radio.value === data.selected;
  }

  // Only the list scrolls; scrollIntoView would move the page too.
  const row = list.querySelector(":checked")?.parentElement;
  if (row && (row.offsetTop + row.offsetHeight < list.scrollTop || row.offsetTop > list.scrollTop + list.clientHeight - 30)) {
    list.scrollTop = row.offsetTop;
  }
}
