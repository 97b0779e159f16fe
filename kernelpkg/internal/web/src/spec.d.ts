// What a cell sends to the browser. Go's side is kernelpkg/internal/output and internal/display.

interface Spec {
  chart?: ChartSpec;
  card?: Card;
  table?: Table;
  gallery?: Spec[];
  column?: boolean;
  text?: string;
  html?: string;
}

interface ChartSpec {
  option: any;
  height: number;
  /** That of a saved file, if the chart chose one. */
  width?: number;
  /** The name of a go-echarts theme. */
  theme?: string;
  /** JavaScript to run on the live chart. */
  scripts?: string[];
}

interface Card {
  headline?: string;
  tone?: "good" | "partial" | "bad";
  facts?: { name: string; value: string }[];
  note?: string;
  picture?: Picture;
  stacked?: boolean;
}

interface Picture {
  drawer: string;
  data: any;
  frames?: number;
  start?: number;
  library?: string;
}

/** Gives a library that a picture names, or undefined where it cannot be had. */
type LoadLibrary = (name: "dagre") => Promise<any>;

interface Table {
  caption?: string;
  columns: string[];
  rows: (string | number | null)[][] | null;
}

interface Theme {
  dark: boolean;
  text: string;
  faint: string;
  line: string;
  paper: string;
  tray: string;
  tile: string;
  accent: string;
  /** The page is being printed: draw at once, with no animation and no controls. */
  print?: boolean;
}

/** A drawer knows one kind of picture. The player and the stills are the same for all. */
interface Drawer {
  /**
   * Returns a frame as SVG, laid out to be no wider than ui.width if it can be. An SVG with text is never
   * scaled: if it is too wide, it scrolls. Elements that keep their place in it glide from frame to frame.
   */
  draw(data: any, frame: number, theme: Theme, ui: any): string;
  /** Says in words what a frame shows. */
  caption(data: any, frame: number): string;
  /** Whether it leaves out some steps, so that a frame's number does not say which one it shows. */
  skips?(data: any): boolean;
  /** Takes the pointer, in the SVG's own units. It may note things in ui, and returns whether to draw again. */
  react?(data: any, frame: number, pointer: Pointer, ui: any): boolean;
  /** The frames a second that the player starts with, if not 4. It must be one that the player offers. */
  speed?: number | ((data: any) => number);
  /** Works out once what the other methods take as their data. Without it they take the picture's own. */
  prepare?(picture: Picture, library: any): Promise<any>;
  /** The picture takes the whole width, with no words beside it. The ports that it notes in ui can be zoomed and panned. */
  fluid?: boolean;
  /** Gives the picture more buttons, choices and keys. */
  tools?(data: any): Tool[];
  /** Takes a drag within a port, in place of panning. */
  drag?(data: any, pointer: Pointer, isFirst: boolean, ui: any): void;
  /** Returns a text for the reader to copy, which is shown below the picture. */
  text?(data: any, ui: any): string;
  /** Gives the player a second, longer kind of step. */
  strides?(data: any): Strides | undefined;
}

/** The names of a player's two kinds of step, and the frames, in order, at which the longer ones stop. */
interface Strides {
  fine: string;
  coarse: string;
  frames: number[];
}

/** What a drawer finds in its ui at first. */
interface Host {
  /** The room that the picture has, in pixels. */
  width: number;
  /** Nobody can work the picture, so it should show all that it can. */
  still: boolean;
  /** It is printed or saved for a paper, where it cannot even scroll. */
  paper?: boolean;
  bitmap: Bitmapper;
}

/** A choice if it has options, a button if it has a label, and otherwise only keys, which are listed under its name, if it has one, when the picture has the focus. */
interface Tool {
  name: string;
  keys?: string[];
  label?: string;
  options?: string[];
  chosen?: number;
  use(ui: any, choice: number): void;
}

/** Each pixel, row by row, is a place in the palette. */
interface Bitmap {
  pixels: Uint8Array;
  width: number;
  height: number;
  palette: string[];
}

interface Bitmapper {
  /** How many of a bitmap's pixels should go to one of the picture's. */
  density: number;
  /** Returns the SVG that shows a bitmap at some size. */
  draw(bitmap: Bitmap, width: number, height: number): string;
}

interface Pointer {
  clicked: boolean;
  x: number;
  y: number;
  target: Element;
}

/** Something on the page that follows the theme until it is disposed of. */
interface Mounted {
  paint(theme: Theme): void;
  dispose?(): void;
}

type ECharts = typeof import("echarts");

// web.go has the bundler define these.
declare const STYLE: string;
declare const PALETTE: string[];
declare const SHADING: string[];
