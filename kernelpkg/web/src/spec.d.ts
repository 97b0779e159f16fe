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
}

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
}

/** A drawer knows one kind of picture. The player and the stills are the same for all. */
interface Drawer {
  /** Returns a frame as SVG. Elements that keep their place in it glide from frame to frame. */
  draw(data: any, frame: number, theme: Theme, ui: any): string;
  /** Says in words what a frame shows. */
  caption(data: any, frame: number): string;
  /** Takes the pointer, in the SVG's own units. It may note things in ui, and returns whether to draw again. */
  react?(data: any, frame: number, pointer: Pointer, ui: any): boolean;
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

// web.go defines these before the modules.
declare const STYLE: string;
declare const PALETTE: string[];
declare const SHADING: string[];
