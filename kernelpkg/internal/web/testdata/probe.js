// Answers a test's questions with the browser's own code. Its input is a list of pictures, and it prints one answer for each.
import { drawerOf, prepared } from "./drawers.js";
import { pngBitmapper } from "./png.js";
import { WAITING } from "./recording.js";
import { LIGHT } from "./theme.js";

const QUESTIONS = {
  /** For each frame, the rows of the table, and the states of all the nodes that are drawn as waiting. */
  frontiers({ lanes: [{ playback, nameOf }] }) {
    return Array.from({ length: playback.last + 1 }, (_, frame) => {
      const { values: { g, h, f }, fates, depth } = playback.seek(frame);
      const entry = (node) => ({ state: nameOf(node), depth: depth[node], g: g[node], h: Math.min(h[node], 1e300), f: Math.min(f[node], 1e300) });
      return { rows: playback.rows.map(entry), waiting: [...fates.keys()].filter((node) => fates[node] === WAITING).map(nameOf) };
    });
  },

  /** Presses the keys that came with a picture, and gives the text below it and its SVG after each. */
  presses(data, picture) {
    const drawer = drawerOf(picture);
    const [tools, ui] = [drawer.tools(data), { width: 700 }];
    return data.keys.map((key) => {
      tools.find((tool) => tool.keys.includes(key)).use(ui);
      return { text: drawer.text(data, ui), svg: drawer.draw(data, 0, LIGHT, ui).replace(/ d="[^"]*"/g, "") };
    });
  },

  /** The last frame on a sheet of A4. */
  printed: (data, picture) => drawerOf(picture).draw(data, picture.start ?? 0, LIGHT, { width: 670, still: true, paper: true, bitmap: pngBitmapper }),

  /** The same in one column of a paper. */
  inAColumn: (data, picture) => drawerOf(picture).draw(data, picture.start ?? 0, LIGHT, { width: 316, still: true, paper: true, bitmap: pngBitmapper }),

  /** For the first two frames of a grid's player and its last, all that the pointer is told as it goes over the panel. */
  glances(data, picture) {
    const [drawer, last, ui] = [drawerOf(picture), (picture.frames ?? 1) - 1, { width: 820, still: false, bitmap: { density: 1, draw: () => "" } }];
    return [...new Set([0, Math.min(1, last), last])].map((frame) => {
      drawer.draw(data, frame, LIGHT, ui);
      const [{ width, height, pitch }, status] = [ui.lens, new Set()];
      const step = Math.max(Math.floor(pitch), 11);
      for (let y = 1; y < height; y += step) for (let x = 1; x < width; x += step) status.add(ui.describe({ x, y }));
      return { caption: drawer.caption(data, frame), pitch, status: [...status].filter(Boolean) };
    });
  },

  /** The text that an editor gives before anything is drawn. */
  text: (data, picture) => drawerOf(picture).text(data, {}),

  /** The last frame at the widths of a phone, a narrow window and a wide one. */
  drawings: (data, picture) => [350, 700, 1100].map((width) => drawerOf(picture).draw(data, picture.start ?? 0, LIGHT, { width, still: false, bitmap: pngBitmapper })),
};

Promise.all(JSON.parse(require("node:fs").readFileSync(0, "utf8")).map(async (picture) => {
  const data = await prepared(picture, async () => (process.argv[3] ? require(process.argv[3]) : undefined));
  return QUESTIONS[process.argv[2]](data, picture);
})).then((answers) => process.stdout.write(JSON.stringify(answers)));
