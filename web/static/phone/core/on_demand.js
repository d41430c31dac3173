// Loading the folders that the first load leaves out. The template lists each one's styles.

import { ApiError, get } from "./api.js";
import { t } from "./words.js";

/** @type {Map<string, Promise<unknown>>} */
const styled = new Map();

/**
 * For what draws again and again: gives the module once it has come, and `arrived` is then called.
 * @template Module
 * @param {() => Promise<Module>} loader
 * @param {() => void} arrived
 * @returns {(online: boolean) => Module | null}
 */
export function whenLoaded(loader, arrived) {
  /** @type {Module | null} */
  let module = null;
  let loading = false;
  return (online) => {
    if (module || loading || !online) return module;
    loading = true;
    loader().then(
      (loaded) => {
        module = loaded;
        arrived();
      },
      () => {
        loading = false;
      },
    );
    return null;
  };
}

/**
 * @template Module
 * @param {string} folder
 * @param {Promise<Module>} module
 */
export async function load(folder, module) {
  if (!styled.has(folder)) styled.set(folder, addStyles(folder));
  try {
    return (await Promise.all([module, styled.get(folder)]))[0];
  } catch {
    // A browser remembers a failed import, so only a reload can try it again.
    await get("/api/join");
    location.reload();
    throw new ApiError(0, { code: "page-outdated", message: t("Reloading.") });
  }
}

/** @param {string} folder */
function addStyles(folder) {
  const template = document.querySelector(`template[data-folder="${folder}"]`);
  const links = template instanceof HTMLTemplateElement ? [...template.content.children] : [];
  /** @param {Element} link */
  const add = (link) =>
    new Promise((loaded, failed) => {
      link.addEventListener("load", loaded);
      link.addEventListener("error", failed);
      document.head.append(link);
    });
  return Promise.all(links.map(add));
}
