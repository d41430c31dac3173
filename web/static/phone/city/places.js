// Crowded regions are spread so that, in every shipped language, no name meets another name, a
// link or a city. The browser tests check that after any change here.

/** @typedef {"n" | "ne" | "e" | "se" | "s" | "sw" | "w" | "nw"} Side */

/** @type {Record<string, [x: number, y: number, nameSide: Side]>} */
export const PLACES = {
  algiers: [689, 328, "s"],
  atlanta: [277, 316, "s"],
  baghdad: [922, 310, "e"],
  bangkok: [1214, 463, "e"],
  beijing: [1277, 201, "w"],
  bogota: [349, 483, "e"],
  "buenos-aires": [428, 703, "s"],
  cairo: [821, 362, "sw"],
  chennai: [1122, 503, "w"],
  chicago: [249, 203, "n"],
  delhi: [1105, 305, "e"],
  essen: [716, 145, "n"],
  "ho-chi-minh-city": [1299, 518, "se"],
  "hong-kong": [1291, 388, "ne"],
  istanbul: [837, 254, "e"],
  jakarta: [1253, 605, "w"],
  johannesburg: [818, 675, "s"],
  karachi: [1026, 379, "sw"],
  khartoum: [834, 459, "e"],
  kinshasa: [748, 561, "w"],
  kolkata: [1191, 370, "w"],
  lagos: [677, 483, "n"],
  lima: [305, 582, "e"],
  london: [617, 164, "n"],
  "los-angeles": [149, 328, "e"],
  madrid: [580, 294, "w"],
  manila: [1396, 482, "e"],
  "mexico-city": [222, 408, "w"],
  miami: [357, 356, "e"],
  milan: [764, 219, "s"],
  montreal: [355, 173, "n"],
  moscow: [919, 158, "w"],
  mumbai: [1056, 450, "w"],
  "new-york": [450, 213, "n"],
  osaka: [1458, 314, "w"],
  paris: [677, 224, "w"],
  riyadh: [923, 396, "s"],
  "san-francisco": [132, 236, "n"],
  santiago: [333, 697, "s"],
  "sao-paulo": [500, 618, "e"],
  seoul: [1381, 206, "n"],
  shanghai: [1322, 288, "w"],
  "st-petersburg": [845, 91, "n"],
  sydney: [1480, 720, "s"],
  taipei: [1409, 374, "e"],
  tehran: [1008, 255, "w"],
  tokyo: [1489, 240, "n"],
  washington: [389, 287, "e"],
};

/** @param {Box} box */
export function hasMap({ cities }) {
  const all = Object.entries(cities);
  const placed = all.filter(([id, city]) => city.latitude !== null || Object.hasOwn(PLACES, id));
  return placed.length * 2 > all.length;
}
