// Asks the app for a file, and saves it when it comes with a later drawing of the page.
export default function ({ data, parentElement, setTriggerValue }) {
  const button = parentElement.querySelector("button");
  // Kept outside the button, which may be drawn anew before the file comes.
  const awaited = (window.awaitedFiles ??= new Set());
  Object.assign(button, { textContent: data.label, title: data.help });
  button.onclick = () => {
    const request = String(Math.random());
    awaited.add(request);
    setTriggerValue("request", request);
  };
  if (awaited.delete(data.request)) {
    const bytes = Uint8Array.from(atob(data.content), (letter) => letter.charCodeAt(0));
    const href = URL.createObjectURL(new Blob([bytes]));
    Object.assign(document.createElement("a"), { href, download: data.name }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
    setTriggerValue("request", "saved");
  }
}
