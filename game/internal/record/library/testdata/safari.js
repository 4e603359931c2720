// A stand-in for as much of Safari as the library uses. It has its habits:
//
//   - In the background it closes IndexedDB connections without an event. A transaction that is under way aborts
//     with UnknownError, a new one throws InvalidStateError, and the next opening may fail too.
//   - It erases a site's storage, unless that was granted persistence.
//   - Its file picker greys out every file if "accept" has only extensions that the system does not know.
(() => {
  const fault = name => new DOMException("", name);
  const fire = (target, type) => {
    const event = new Event(type);
    target["on" + type]?.(event);
    target.dispatchEvent(event);
  };
  const rank = key => Array.isArray(key) ? 2 : typeof key === "string" ? 1 : 0;
  const compare = (a, b) => {
    if (rank(a) !== rank(b)) return rank(a) - rank(b);
    if (!Array.isArray(a)) return a < b ? -1 : a > b ? 1 : 0;
    for (let i = 0; i < Math.min(a.length, b.length); i++) {
      const order = compare(a[i], b[i]);
      if (order) return order;
    }
    return a.length - b.length;
  };
  const matches = (query, key) =>
    query.low ? compare(query.low, key) <= 0 && compare(key, query.high) <= 0 : compare(query, key) === 0;

  let stores = null; // by name: lists of [key, value]
  let connections = [];

  const safari = {
    failedOpenings: 0, // still to come
    interrupt: false, // the next writing transaction meets the background
    grants: false,
    asked: 0,
    file: null, // that the player picks
    downloads: [],
    background() {
      connections.forEach(c => { c.closed = true; });
      connections = [];
    },
    erase() {
      this.background();
      stores = null;
    },
  };

  class Transaction extends EventTarget {
    steps = [];
    error = null;

    constructor(connection, mode) {
      super();
      setTimeout(() => {
        if (safari.interrupt && mode === "readwrite") {
          safari.interrupt = false;
          safari.background();
        }
        try {
          if (connection.closed) throw fault("UnknownError");
          const draft = structuredClone(stores);
          this.steps.forEach(step => step(draft));
          stores = draft;
          fire(this, "complete");
        } catch (error) {
          this.error = error;
          fire(this, "abort");
        }
      });
    }

    objectStore(name) {
      const request = act => (...args) => {
        const answer = {};
        this.steps.push(draft => { answer.result = act(draft, ...args); });
        return answer;
      };
      const find = (draft, query) => draft[name].filter(([key]) => matches(query, key));
      const remove = (draft, query) => { draft[name] = draft[name].filter(([key]) => !matches(query, key)); };
      const put = (draft, value, key) => {
        remove(draft, key);
        draft[name].push([key, value]);
        draft[name].sort(([a], [b]) => compare(a, b));
      };
      return {
        get: request((draft, key) => find(draft, key)[0]?.[1]),
        getAll: request((draft, query) => find(draft, query).map(([, value]) => value)),
        getAllKeys: request((draft, query) => find(draft, query).map(([key]) => key)),
        delete: request(remove),
        put: request(put),
        add: request((draft, value, key) => {
          if (find(draft, key).length) throw fault("ConstraintError");
          put(draft, value, key);
        }),
      };
    }
  }

  class Connection {
    closed = false;
    createObjectStore(name) { stores[name] = []; }
    close() { this.closed = true; }
    transaction(_names, mode) {
      if (this.closed) throw fault("InvalidStateError");
      return new Transaction(this, mode);
    }
  }

  const open = () => {
    const request = new EventTarget();
    setTimeout(() => {
      if (safari.failedOpenings > 0) {
        safari.failedOpenings--;
        request.error = fault("UnknownError");
        return fire(request, "error");
      }
      request.result = new Connection();
      connections.push(request.result);
      if (!stores) {
        stores = {};
        fire(request, "upgradeneeded");
      }
      fire(request, "success");
    });
    return request;
  };

  class Input extends EventTarget {
    files = [];
    remove() {}
    click() {
      const greyed = this.accept && !/\*|\//.test(this.accept);
      this.files = greyed ? [] : [safari.file];
      setTimeout(() => fire(this, greyed ? "cancel" : "change"));
    }
  }

  class FileReader extends EventTarget {
    async readAsArrayBuffer(blob) {
      this.result = await blob.arrayBuffer();
      fire(this, "load");
    }
  }

  const link = () => ({ click() { safari.downloads.push(this.download); } });
  const persist = async () => {
    safari.asked++;
    return safari.grants;
  };
  const globals = {
    safari, FileReader,
    indexedDB: { open },
    IDBKeyRange: { bound: (low, high) => ({ low, high }) },
    navigator: { storage: { persist } },
    document: { body: { append() {} }, createElement: tag => tag === "input" ? new Input() : link() },
  };
  for (const [name, value] of Object.entries(globals)) {
    Object.defineProperty(globalThis, name, { value, configurable: true, writable: true });
  }
  return safari;
})();
