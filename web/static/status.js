const show = (id, text) => {
  document.getElementById(id).textContent = text;
};
let names = { game: null };

new EventSource("/api/stream").addEventListener("state", async (event) => {
  const state = JSON.parse(event.data);
  if (names.game !== state.game) {
    names = { game: state.game, box: fetch("/api/box").then((response) => response.json()) };
  }
  const box = await names.box;
  const { heading, title, steps, question, caveat } = state.text.instruction;
  const cured = Object.keys(state.cures).filter((colour) => state.cures[colour] !== "none");
  show("heading", heading);
  show("title", title);
  show("steps", [...steps, question, caveat].filter(Boolean).join("\n"));
  show("outbreaks", `${state.outbreaks} / ${state.settings.outbreak_limit}`);
  show("rate", state.rate);
  show("turns-left", state.turns_left);
  show("cures", cured.map((colour) => box.colours[colour]).join(", ") || "–");
  show("discards", state.infection.discard.map((city) => box.cities[city].name).join(", ") || "–");
});
