// The colours of cells and the keys that name them. Go's side is solvers/automata/legend.go.
import { mix, rampKey, squareKey } from "./marks.js";

/** @typedef {{ states: number, colors?: string[], names?: string[], counted?: string }} Legend */

export const FLICKER_COLOR = "#c2307f";
/** The inks of a grid of two states. The last are shades for dots in which few or many cells are alive. */
export const [GROUND, EMPTY, ALIVE, DIED, BORN, FLICKERS, FIRST_SHADE] = [0, 1, 2, 3, 4, 5, 6];
export const SHADES = 8;
const MOST_KEYS = 14;

/** Returns the colour of each of those inks. @param {Theme} theme @param {boolean} isRoom */
export function twoStateColors(theme, isRoom) {
  // They differ in lightness too, so that they can be told apart in grey.
  const [empty, alive, died] = theme.dark ? ["#343c47", "#56b4e9", "#7d561f"] : ["#adb8c4", "#0b5c94", "#f7ddb0"];
  const shades = Array.from({ length: SHADES }, (_, i) => (isRoom ? mix(empty, alive, (i + 1) / SHADES) : mix(theme.tray, alive, 0.3 + (0.7 * i) / (SHADES - 1))));
  return [isRoom ? theme.paper : theme.tray, empty, alive, died, theme.dark ? "#ffb52e" : "#d97800", FLICKER_COLOR, ...shades];
}

/** Returns the names of those inks. @param {boolean} isRoom */
export const twoStateNames = (isRoom) => (isRoom ? ["floor", "empty", "taken", "just left", "just taken", "flickers"] : ["dead", "", "alive", "just died", "just born"]);

/** @param {Theme} theme @param {boolean} isRoom @param {boolean} flickers */
export function twoStateKeys(theme, isRoom, flickers) {
  const [colors, names] = [twoStateColors(theme, isRoom), twoStateNames(isRoom)];
  return [...(isRoom ? [EMPTY] : []), ALIVE, DIED, BORN, ...(flickers ? [FLICKERS] : [])].map((ink) => squareKey(names[ink], colors[ink]));
}

/** Whether a grid is painted by its states, and not by what changed. @param {Legend} legend */
export const isPaintedByState = ({ states, colors, names }) => states > 2 || Boolean(colors ?? names);

/** Returns the colour of each state. @param {Legend} legend @param {Theme} theme */
export function stateColors({ states, colors = [] }, theme) {
  const usual = twoStateColors(theme, false);
  return Array.from({ length: states }, (_, state) => colors[state] || usual[state ? ALIVE : GROUND]);
}

/** Returns a state's number, with its name if it has one. @param {Legend} legend @param {number} state */
export const stateName = ({ names }, state) => (names?.[state] ? `${state} ${names[state]}` : `state ${state}`);

/** Returns a key for each of some states, or a scale of them if they are many. @param {Legend} legend @param {number[]} states in order, from 0 @param {Theme} theme */
export function stateKeys(legend, states, theme) {
  const colors = stateColors(legend, theme);
  const alone = states.length <= MOST_KEYS ? states : states.slice(0, legend.names ? 2 : 1);
  const keys = alone.map((state) => {
    const key = squareKey(legend.names ? stateName(legend, state) : String(state), colors[state]);
    return { ...key, draw: (/** @type {import("./marks.js").Point} */ p) => key.draw(p).replace("/>", ` stroke="${theme.faint}" stroke-width=".5"/>`) }; // a white one needs a rim
  });
  if (alone === states) return keys;
  const [first, last] = [states[alone.length], states[states.length - 1]];
  const scale = Array.from({ length: 16 }, (_, i) => colors[Math.round(first + ((last - first) * i) / 15)]);
  return [...keys, rampKey(String(first), scale, legend.names ? stateName(legend, last) : String(last), theme)];
}
