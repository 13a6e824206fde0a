// All that our scripts know of Streamlit's page. ui/streamlit_private.py is the server's half.
const find = (selector) => document.querySelector(selector);

export const app = () => find(".stApp");
export const scroller = () => find(".stMain");
export const content = () => find(".stMainBlockContainer");
export const keyed = (key) => find(`.st-key-${key}`);
export const hasOpenMenu = () => Boolean(find("[data-testid=stPopoverBody]"));
export const isConnected = () => app().dataset.testConnectionState === "CONNECTED";
export const isIdle = () => app().dataset.testScriptState === "notRunning";
export const downloadButtons = () => [...document.querySelectorAll(".stDownloadButton button")];
export const hasFailedToDownload = (button) =>
  Boolean(button.closest(".stDownloadButton").querySelector("[data-testid=stDownloadButtonError]"));

// The key of the widget that an element is part of.
export const widgetOf = (element) =>
  element?.closest?.(".stElementContainer[class*=st-key-]")?.className.match(/st-key-(\S+)/)[1];

// `changed` hears of the connection and of the theme.
export function watchApp(changed) {
  const changes = new MutationObserver(changed);
  changes.observe(app(), { attributeFilter: ["class", "data-test-connection-state"] });
  return changes;
}
