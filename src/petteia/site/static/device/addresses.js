/** Where things are on a static site. A page's path is its query, as in ./?/tables/ID. */

/** @type {{python: string, lazy: string[], bytes: number, prebuilt: Record<string, string>}} */
export const build = JSON.parse(document.getElementById("build")?.textContent ?? "");
export const app = new URL("../../", import.meta.url).href;
export const root = new URL("../", app).href;

/** @param {string} path with any query and fragment */
export const pageUrl = (path) => root + (/^\/(#|$)/.test(path) ? path.slice(1) : `?${path}`);

/**
 * The path and query that an address stands for. What other sites add to a link is dropped.
 * @param {string} search
 */
export function targetOf(search) {
  const target = search.slice(1).replaceAll(/%2f/gi, "/");
  return target.startsWith("/") ? target.replace(/^([^?&=]*)[&=].*/, "$1") : "/";
}

export const here = () => targetOf(location.search).split("?")[0];

/** @param {string} path */
export function fileUrl(path) {
  if (path.startsWith("/static/")) return app + path.slice(1);
  return Object.hasOwn(build.prebuilt, path) ? app + build.prebuilt[path] : null;
}

/** @param {string} path */
export function urlOf(path) {
  const file = fileUrl(path);
  return file && !file.endsWith(".html") ? file : pageUrl(path);
}

/**
 * Point the links of HTML, or of HTML within JSON, into this site.
 * People's own text is never matched, since its quotes are escaped as HTML.
 * @param {string} text
 */
export const relinked = (text) =>
  text.replace(/(<[a-z][^<>]*?\s(?:href|src)=\\?")(\/(?!\/)[^"\\]*)/g, (_, before, path) => before + urlOf(path));
