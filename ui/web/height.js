// Tells a page of Streamlit's own widgets, whose heights are set in pixels, how tall its window is.
const NEAR_ENOUGH = 30; // pixels that are not worth a rerun

export default function ({ parentElement, data, setTriggerValue }) {
  let timer;
  const measure = () => {
    clearTimeout(timer);
    // A phone's height changes as it scrolls, and its panels stack anyway.
    const isOff = innerWidth > 700 && Math.abs(innerHeight - data) > NEAR_ENOUGH;
    if (isOff) timer = setTimeout(() => setTriggerValue("height", innerHeight), 300);
  };
  parentElement.listening?.abort();
  parentElement.listening = new AbortController();
  addEventListener("resize", measure, { signal: parentElement.listening.signal });
  measure();
  return () => parentElement.listening.abort();
}
