// Prints a page of its own from a hidden frame, in which no script can run.
export default function ({ data, parentElement }) {
  const button = parentElement.querySelector("button");
  button.textContent = data.label;
  button.onclick = () => {
    parentElement.querySelector("iframe")?.remove();
    const frame = Object.assign(document.createElement("iframe"), { sandbox: "allow-modals allow-same-origin" });
    frame.srcdoc = data.html;
    frame.onload = () => frame.contentWindow.print();
    button.after(frame);
  };
}
