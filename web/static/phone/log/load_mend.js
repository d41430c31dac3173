// Mending and games as files are left out of the first load.

import { ApiError, get } from "../core/api.js";
import { t } from "../core/words.js";

export async function loadMend() {
  const styles = document.querySelector('template[data-folder="phone/mend/"]');
  if (styles instanceof HTMLTemplateElement) document.head.append(styles.content);
  try {
    return await import("../mend/index.js");
  } catch {
    // A browser remembers a failed import, so only a reload can try it again.
    await get("/api/join");
    location.reload();
    throw new ApiError(0, { code: "page-outdated", message: t("Reloading.") });
  }
}
