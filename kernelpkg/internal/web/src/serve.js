// Answers requests to draw. A request is a line with the name of a form and some JSON, and so is its reply, without the name.
//
// Starting Node and ECharts takes several times as long as drawing a chart, and every cell is a new
// process. So a program that is given a socket stays for a while, and serves the kernel's next cells there.

/** @typedef {Record<string, (data: any, stop: AbortSignal) => object | Promise<object>>} Forms */

const STAY = 120_000; // milliseconds after the last cell
const MOST_MEMORY = 400e6; // bytes, above which it does not stay

/**
 * Replies to each line in order, and ends when the input does.
 * @param {Forms} forms @param {NodeJS.ReadableStream} input @param {NodeJS.WritableStream} output
 */
async function converse(forms, input, output) {
  const gone = new AbortController();
  const lines = require("node:readline").createInterface({ input });
  lines.on("close", () => gone.abort());
  output.on("error", () => lines.close());
  for await (const line of lines) {
    const space = line.indexOf(" ");
    let reply;
    try {
      reply = await forms[line.slice(0, space)](JSON.parse(line.slice(space)), gone.signal);
    } catch (error) {
      reply = { error: error instanceof Error ? error.message : String(error) };
    }
    await new Promise((sent) => output.write(`${JSON.stringify(reply)}\n`, sent));
  }
}

/** @param {number} id of a process */
function isRunning(id) {
  try {
    return process.kill(id, 0);
  } catch {
    return false;
  }
}

/** Serves standard input, and then any socket that the arguments name, for as long as the kernel that they name lives. @param {Forms} forms */
export function serve(forms) {
  const [socket, kernel] = process.argv.slice(2);
  let [cells, lastUsed] = [0, Date.now()];
  const serveCell = async (/** @type {NodeJS.ReadableStream} */ input, /** @type {NodeJS.WritableStream} */ output) => {
    cells++;
    await converse(forms, input, output).catch(() => {}); // the cell was stopped
    cells--;
    lastUsed = Date.now();
    if (!cells && (!socket || process.memoryUsage.rss() > MOST_MEMORY)) process.exit();
  };
  serveCell(process.stdin, process.stdout);
  if (!socket) return;

  const server = require("node:net").createServer((connection) => {
    serveCell(connection, connection);
    connection.write("{}\n"); // which tells the cell that this program is not busy
  });
  server.on("error", () => {}); // each cell then starts a program of its own
  server.listen(socket);
  setInterval(() => {
    if (!cells && (!server.listening || Date.now() - lastUsed > STAY || !isRunning(Number(kernel)))) process.exit();
  }, 250);
}
