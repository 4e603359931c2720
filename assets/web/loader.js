// Fetches the game with a progress bar, runs it, and shows what it prints if it
// ends or plays as a bot. The game reads the page's query string itself.
"use strict";

const element = (id) => document.getElementById(id);
const say = (text) => { element("status").textContent = text; };

// What a script that drives the page can wait for.
const ackack = window.ackack = { output: "", exitCode: null };

function finish(text, exitCode) {
  say(text);
  ackack.exitCode = exitCode;
  element("cover").hidden = false;
  element("cover").classList.toggle("failed", exitCode !== 0);
  element("progress").hidden = true;
  element("again").hidden = false;
}

function checkBrowser(isBot) {
  if (!window.WebAssembly) {
    throw new Error("This browser cannot run WebAssembly, which the game needs.");
  }
  if (!isBot && !document.createElement("canvas").getContext("webgl2")) {
    throw new Error("This browser has no WebGL 2, which the game needs. Turn on hardware acceleration, or try another browser.");
  }
}

async function download() {
  const slow = setTimeout(say, 1500, "The host is building the game for browsers. The first time takes about a minute.");
  const response = await fetch("ackack.wasm")
    .catch(() => { throw new Error("The host does not answer. Is its lobby still open?"); })
    .finally(() => clearTimeout(slow));
  if (!response.ok) {
    throw new Error(await response.text());
  }

  const total = Number(response.headers.get("Unpacked-Length"));
  let received = 0;
  const counter = new TransformStream({
    transform(chunk, next) {
      received += chunk.length;
      if (total > 0) {
        element("progress").value = received / total;
        say(`Loading… ${Math.floor(100 * received / total)}%`);
      }
      next.enqueue(chunk);
    },
  });
  return WebAssembly.compileStreaming(new Response(response.body.pipeThrough(counter), { headers: { "Content-Type": "application/wasm" } }));
}

function loadScript(src) {
  return new Promise((resolve, reject) => {
    const script = Object.assign(document.createElement("script"), { src, onload: resolve });
    script.onerror = () => reject(new Error(`${src} did not load.`));
    document.head.append(script);
  });
}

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
    log.scrollTop = log.scrollHeight;
    return toConsole(fd, bytes);
  };
}

async function main() {
  element("again").onclick = () => location.reload();
  const isBot = new URLSearchParams(location.search).has("bot");
  checkBrowser(isBot);
  const module = await download();
  await loadScript("wasm_exec.js");
  captureOutput();

  const go = new Go();
  go.exit = (code) => finish(code === 0 ? "The game has ended." : "The game has stopped.", code);
  const instance = await WebAssembly.instantiate(module, go.importObject);
  say("A computer player has this seat.");
  element("progress").hidden = true;
  element("cover").hidden = !isBot;
  await go.run(instance);
}

main().catch((error) => finish(error.message, 1));
