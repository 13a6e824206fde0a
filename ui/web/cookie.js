// Keeps a value in a cookie, which the server reads when a tab connects. An empty value removes it.
const LIFE = 12 * 3600; // seconds

export default function ({ data: { name, value } }) {
  const secure = location.protocol === "https:" ? "; Secure" : "";
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store needs HTTPS, which a laptop in a room lacks
  document.cookie = `${name}=${value}; Path=/; Max-Age=${value ? LIFE : 0}; SameSite=Strict${secure}`;
}
