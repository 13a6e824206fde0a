// A button that copies a text. Streamlit's own is hidden along with its other exports.
function copy(text, button) {
  // A page on plain http has no `navigator.clipboard`. The older way works everywhere.
  const put = (event) => {
    event.clipboardData.setData("text/plain", text);
    event.preventDefault();
  };
  getSelection().selectAllChildren(button); // Safari copies only if something is selected
  document.addEventListener("copy", put);
  const isCopied = document.execCommand("copy");
  document.removeEventListener("copy", put);
  getSelection().removeAllRanges();
  button.textContent = isCopied ? "Copied" : "Select the link to copy it";
}

export default function ({ parentElement, data }) {
  const button = parentElement.querySelector("button") ?? parentElement.appendChild(document.createElement("button"));
  Object.assign(button, { className: "sw-button", ariaLive: "polite", textContent: "Copy the link" });
  button.onclick = () => copy(data.text, button);
}
