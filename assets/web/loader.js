// Fetches the game with a progress bar, runs it, and explains why if it cannot or
// stops. The game reads the page's query string itself. Every address here is
// relative, so the page works from any folder of any host.
"use strict";

const element = (id) => document.getElementById(id);
const cover = element("cover");
const stamp = new URL(document.currentScript.src).searchParams.get("v");
const query = new URLSearchParams(location.search);
const headless = query.has("bot") || query.has("bench");

// What the game calls, through assets/web/page, and what a script that drives the page can wait for.
const ackack = window.ackack = {
  output: "",
  exitCode: null,
  atStake: false,
  reveal: () => cover.classList.toggle("lifted", ackack.exitCode === null),
  fetch: async (name) => new Uint8Array(await (await get(name, { cache: "no-cache" })).arrayBuffer()),
  spawn: null, // once the game is downloaded
};

// The cover

function say(status, advice = "", share = "") {
  if (ackack.exitCode !== null) {
    return; // one download may go on after the other has failed
  }
  element("status").textContent = status;
  element("advice").textContent = advice;
  element("share").textContent = share;
}

// A share outside 0 to 1 stands for a wait of unknown length.
function showProgress(share) {
  const bar = element("bar"), known = share >= 0 && share <= 1;
  bar.firstChild.style.transform = known ? `scaleX(${share})` : "";
  if (known) {
    bar.setAttribute("aria-valuenow", Math.floor(100 * share));
  } else {
    bar.removeAttribute("aria-valuenow");
  }
}

// The first reason stands, since one failure tends to bring on others.
function finish(exitCode, status, advice) {
  if (ackack.exitCode !== null) {
    return;
  }
  const wayBack = ackack.atStake ? " If your match could be kept, the menu offers the way back after reloading." : "";
  say(status, advice + wayBack);
  ackack.exitCode = exitCode;
  cover.className = exitCode === 0 ? "still ended" : "still ended failed";
  element("again").hidden = false;
  element("again").focus();
}

// A failure that the player can do something about.
class Trouble extends Error {
  constructor(status, advice) {
    super(advice);
    this.status = status;
  }
}

// Getting the game

function checkBrowser() {
  if (location.protocol === "file:") {
    throw new Trouble("This page needs a web server", "A browser lets no page load the game from a folder. Any static host will do.");
  }
  if (!window.WebAssembly?.compileStreaming) {
    throw new Trouble("No WebAssembly", "The game needs WebAssembly, which this browser lacks or has turned off, as a strict security mode does. Allow it for this site, or try another browser.");
  }
  if (!headless) {
    const gl = document.createElement("canvas").getContext("webgl2");
    if (!gl) {
      throw new Trouble("No WebGL 2", "The game draws with WebGL 2, which this browser lacks or has turned off. Turn on hardware acceleration in its settings, or try another browser.");
    }
    gl.getExtension("WEBGL_lose_context")?.loseContext(); // a page may have only a few
  }
}

async function get(address, options) {
  const response = await fetch(address, options).catch(() => {
    throw new Trouble("The host does not answer", "Is its game still open, and is this device on its network?");
  });
  if (!response.ok) {
    const explained = response.status === 503 && response.headers.get("Content-Type")?.startsWith("text/plain");
    const reason = explained ? await response.text() : `it answers ${response.status} for ${address.split("?")[0]}.`;
    throw new Trouble("The host cannot send the game", reason[0].toUpperCase() + reason.slice(1));
  }
  return response;
}

// The manifest is the one file that is never taken from a cache. It names the others by their content.
async function getManifest() {
  const slow = setTimeout(say, 1500, "Waiting for the host", "A host that runs from its source first builds the game for browsers. That takes about a minute, once.");
  try {
    return await (await get("build.json", { cache: "no-store" })).json().catch(() => {
      throw new Trouble("The host cannot send the game", "Its build.json is not the game's. A network that wants a login may answer in the host's place.");
    });
  } finally {
    clearTimeout(slow);
  }
}

// A static host sends the program as a gzip file, which it may or may not have the browser unpack.
async function unpacked(response) {
  const reader = response.clone().body.getReader();
  const { value } = await reader.read();
  reader.cancel();
  if (value?.[0] !== 0x1f) {
    return response.body;
  }
  if (!window.DecompressionStream) {
    throw new Trouble("This browser is too old", "It cannot unpack the game. Update it, or open the link of a friend's lobby, which needs no unpacking.");
  }
  return response.body.pipeThrough(new DecompressionStream("gzip"));
}

let received = 0; // of both programs

async function countBytes(stream, total) {
  const reader = stream.getReader();
  for (let chunk; !(chunk = await reader.read()).done;) {
    received += chunk.value.length;
    showProgress(received / total);
    say("Downloading", "", `${Math.floor(100 * received / total)}%`);
  }
}

async function compile(program, size) {
  let response = await get(program);
  // A browser keeps the compiled code for the next visit only if it is handed the response as it came.
  if (response.headers.get("Content-Type") !== "application/wasm") {
    response = new Response(await unpacked(response), { headers: { "Content-Type": "application/wasm" } });
  }
  try {
    const [, module] = await Promise.all([countBytes(response.clone().body, size), WebAssembly.compileStreaming(response)]);
    return module;
  } catch (error) {
    if (error instanceof WebAssembly.CompileError) {
      throw new Trouble("The game cannot be loaded", `The download is damaged, or this browser is too old for it.\n${error.message}`);
    }
    throw new Trouble("The download broke off", "Check the connection, and that the host's game is still open.");
  }
}

function loadScript(src) {
  return new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src, onload: resolve });
    script.onerror = () => reject(new Trouble("The download broke off", `${src.split("?")[0]} did not load.`));
    document.head.append(script);
  });
}

// Making the page behave like a window

function guardPage() {
  addEventListener("beforeunload", (event) => {
    if (ackack.atStake && ackack.exitCode === null) {
      event.preventDefault();
      event.returnValue = true; // which older browsers go by
    }
  });
  // The canvas refuses most of these itself, but only once it has the pointer. Safari zooms whatever the viewport says.
  for (const type of ["contextmenu", "wheel", "gesturestart"]) {
    addEventListener(type, (event) => cover.classList.contains("lifted") && event.preventDefault(), { passive: false });
  }
  // Ebitengine would reload without a word, and on a weak graphics card again and again.
  addEventListener("webglcontextlost", (event) => {
    event.stopPropagation();
    finish(1, "The graphics were lost", "The browser took the graphics card away from this page, as it may when memory is short.");
  }, { capture: true });
}

// Ebitengine has made its canvas, and a viewport that would overrule the page's.
function adoptCanvas(canvas) {
  document.querySelectorAll("meta[name=viewport]").forEach((meta, i) => i > 0 && meta.remove());

  // At a ratio such as 1.25 the page is no whole number of CSS pixels, and stretching to it would blur every letter.
  const fit = () => {
    canvas.style.width = `${canvas.width / devicePixelRatio}px`;
    canvas.style.height = `${canvas.height / devicePixelRatio}px`;
  };
  new MutationObserver(fit).observe(canvas, { attributeFilter: ["width", "height"] });
  fit();

  // The whole page fills the screen, so that the cover and text entry still show. An iPhone can do neither.
  canvas.requestFullscreen = async () => {
    const page = document.documentElement;
    await (page.requestFullscreen ?? page.webkitRequestFullscreen)?.call(page, { navigationUI: "hide" });
    // Only a phone is turned, and only where the browser allows it.
    if (Math.min(screen.width, screen.height) < 600) screen.orientation?.lock?.("landscape").catch(() => {});
    await navigator.keyboard?.lock(["Escape"]); // it cancels orders; held, it still leaves
  };
}

// Running the game

// Go's glue writes standard output and error to the console only.
function captureOutput() {
  const toConsole = fs.writeSync.bind(fs);
  const decoder = new TextDecoder();
  const log = element("log");
  fs.writeSync = (fd, bytes) => {
    const text = decoder.decode(bytes, { stream: true });
    if (fd === 1) {
      ackack.output += text;
    }
    log.textContent = (log.textContent + text).slice(-20000);
    if (headless) {
      log.scrollTop = log.scrollHeight;
    }
    return toConsole(fd, bytes);
  };
}

async function run(module) {
  const go = new Go();
  go.exit = (code) => finish(code, code === 0 ? "The game has ended" : "The game has stopped", code === 0 ? "" : "It gives its reason below.");
  // A trap, such as running out of stack, ends no Go program in good order: it is thrown at whatever event came last.
  const resume = go._resume.bind(go);
  go._resume = () => {
    if (go.exited) {
      go._scheduledTimeouts.clear(); // the glue resumes for as long as a timer that has rung is listed
      return; // an event that the program had asked for
    }
    try {
      resume();
    } catch (error) {
      go.exited = true;
      finish(1, "The game has crashed", `${error}.`);
      throw error; // or the glue would try again, for ever
    }
  };
  const ended = go.run(await WebAssembly.instantiate(module, go.importObject));
  adoptCanvas(document.querySelector("body > canvas"));
  await ended;
}

// spawn starts a worker, and returns the game's port to it. Closing that ends the worker.
// If the worker ends by itself, the port's last message is null, and the game decides what is lost.
function spawn(script, module, name) {
  const worker = new Worker(script, { name });
  const { port1, port2 } = new MessageChannel();
  worker.onerror = (event) => {
    fs.writeSync(2, new TextEncoder().encode(`${name}: ${event.message ?? "the worker did not start"}\n`));
    port1.dispatchEvent(new MessageEvent("message", { data: null }));
  };
  worker.onmessage = ({ data: { fd, bytes } }) => fs.writeSync(fd, bytes);
  worker.postMessage({ module, name, port: port2 }, [port2]);
  port1.close = () => {
    MessagePort.prototype.close.call(port1);
    worker.terminate();
  };
  return port1;
}

// runWorker is all of a worker's script but Go's glue. Its text is copied there, so it can use nothing of this file.
function runWorker() {
  fs.writeSync = (fd, bytes) => {
    postMessage({ fd, bytes: bytes.slice() });
    return bytes.length;
  };
  onmessage = ({ data }) => {
    self.task = data;
    const go = new Go();
    go.exit = () => data.port.postMessage(null);
    WebAssembly.instantiate(data.module, go.importObject).then((instance) => go.run(instance)).catch(reportError);
  };
}

async function main() {
  element("again").onclick = () => location.reload();
  checkBrowser();
  guardPage();
  const manifest = await getManifest();
  // A static host lets a browser keep this page for a while. Reloading asks for the new one.
  if (manifest.page !== stamp && performance.getEntriesByType("navigation")[0]?.type !== "reload") {
    return location.reload();
  }
  // Everything that a worker needs is fetched now, since the host may be gone by the time that one starts.
  const [module, workerModule, glue] = await Promise.all([
    compile(manifest.program, manifest.size),
    compile(manifest.worker, manifest.size),
    get(manifest.glue).then((response) => response.text()),
    loadScript(manifest.glue),
  ]);
  const script = URL.createObjectURL(new Blob([glue, `\n(${runWorker})();`], { type: "text/javascript" }));
  ackack.spawn = (name) => spawn(script, workerModule, name);
  captureOutput();
  showProgress(NaN);
  say(query.has("bench") ? "Measuring" : headless ? "A computer player has this seat" : "Starting");
  cover.classList.toggle("still", headless);
  await run(module);
}

main().catch((error) => finish(1, error.status ?? "The game cannot start", error.message));
