// Back closes a sheet. For that, the history holds one more entry for the same address.

let isOnTop = history.state === "over";

/** Call as a sheet opens. */
export function catchBack() {
  if (history.state === "over") return;
  history.replaceState("under", "");
  history.pushState("over", "");
  isOnTop = true;
}

/** @param {() => HTMLDialogElement[]} openSheets */
export function closeOnBack(openSheets) {
  addEventListener("popstate", ({ state }) => {
    const wentBack = isOnTop && state === "under";
    isOnTop = state === "over";
    if (!wentBack) return;
    const sheets = openSheets();
    // The entry outlives its sheet: taking it away would race with whatever the sheet led to.
    if (sheets.length === 0) return history.back();
    sheets.pop()?.close();
    if (sheets.length > 0) catchBack();
  });
}
