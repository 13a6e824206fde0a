// Presses a download button once, so that a file which took a while needs no second click.
import { keyed } from "./streamlit.js";

export default function ({ data: key }) {
  const waiting = setInterval(() => {
    const button = keyed(key)?.querySelector("button");
    if (!button) return;
    clearInterval(waiting);
    button.click();
  }, 50);
  return () => clearInterval(waiting);
}
